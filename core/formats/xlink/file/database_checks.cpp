// What is wrong with a database, each finding at its place in the file.

#include <algorithm>

#include "base/advice.h"
#include "base/format.h"
#include "formats/xlink/check/hidden_keys.h"
#include "formats/xlink/file/database_model.h"
#include "formats/xlink/limits.h"

namespace lw::xlink {

using Warnings = UserChecker::Warnings;

class DatabaseModel::Checker {
 public:
  Checker(const DatabaseModel& model, Aim aim, const Database* former)
      : model_(model),
        aim_(std::move(aim)),
        former_(former),
        format_(aim_.format(model.database().module)),
        database_(model.databaseIn(format_.encoding, rehashed_)),
        parse_(model.text_ ? &model.parsed() : nullptr) {}

  void checkReading(Warnings warnings, bool withFlaws) {
    if (parse_ != nullptr) {
      for (const Diagnostic& one : parse_->diagnostics) {
        if (warnings != Warnings::None || one.severity == Severity::Error) found_.push_back(one);
      }
      std::ranges::copy(parse_->notices, std::back_inserter(found_));
    } else if (model_.baseline_) {
      found_ = model_.baseline_->changes;
      if (withFlaws) std::ranges::copy(model_.baseline_->flaws, std::back_inserter(found_));
    }
  }

  void checkGame() {
    if (!aim_.base || aim_.base->format.version == format_.version ||
        database_.defines != aim_.base->database.defines) {
      return;
    }
    addToDefines({.message = lw::format(
                      "its ParamDefines are those of another game than {}, which would misread "
                      "them; use {}, with that game's own database as the base",
                      aim_.edition.game->title, advice("'xlink port'", "“Convert”"))});
  }

  void checkDefines(bool againstFormer, bool withHints) {
    if (parse_ != nullptr && !parse_->definesAreWhole) return;
    for (const Finding& one : findDefineErrors(database_.defines, format_, model_.store(), former_))
      addToDefines(one);
    if (former_ == nullptr || !againstFormer) return;
    for (const Finding& one : findDefineChanges(database_.defines, former_->defines)) {
      if (withHints || one.severity != Severity::Hint) addToDefines(one);
    }
  }

  void checkUsers(Warnings warnings, bool withHints) {
    const Store& store = model_.store();
    const UserChecker checker(format_, former_, store);
    HashMap<uint32_t, const User*> seen(database_.users.size());
    size_t errors = 0;
    for (size_t i = 0; i < database_.users.size() && errors < kMaxErrors; ++i) {
      const User& user = database_.users[i];
      const auto add = [&](const Findings& findings) {
        for (const Finding& finding : findings) {
          errors += finding.severity == Severity::Error ? 1 : 0;
          found_.push_back(locateIn(model_, finding, i));
        }
      };
      if (parse_ == nullptr || parse_->sources[i].whole) {
        add(checker.check(user, warnings));
        if (withHints) add(checker.hints(user, database_.defines, warnings));
      }
      if (model_.baseline_ && warnings == Warnings::All) {
        add(findHiddenKeys(user, model_.baseline_->users[i].sortedIndex, store));
      }
      if (const auto [first, added] = seen.emplace(user.hash, &user); !added) {
        add({repeatedUser(user, *first->second, store)});
      }
    }
  }

  // Only a closing brace shows that a text is whole.
  void checkLosses(bool mayWarn) {
    if (!aim_.base || countErrors(found_) > 0) return;
    const std::vector<User>& before = aim_.base->database.users;
    const size_t lost = countLostUsers(aim_.base->database, database_);
    if (lost == 0) return;
    const std::string lacks = lw::format("this lacks {} of the {} of {}", lost,
                                         counted(before.size(), "user"), lw::quoted(aim_.baseName));
    const std::string_view text = parse_ != nullptr ? std::string_view(model_.text_->text) : "";
    const auto end = static_cast<uint32_t>(text.size());
    const bool endsEarly =
        parse_ != nullptr && text.find("Users {") == std::string_view::npos &&
        database_.users.size() + lost == before.size() &&
        std::ranges::equal(database_.users, std::span(before).first(database_.users.size()), {},
                           &User::hash, &User::hash);
    if (endsEarly) {
      found_.push_back({Severity::Error,
                        {end},
                        lacks + ", all from its end, so it may have been cut short; to remove "
                                "them, use a patch or a text with braces"});
    } else if (mayWarn && lost > 1) {
      found_.push_back({Severity::Warning, {end}, lacks + ", which are removed"});
    }
  }

  Problems take() { return toProblems(model_, std::move(found_)); }

  static Problems toProblems(const DatabaseModel& model, Diagnostics diagnostics) {
    if (model.text_) return problemsInText(model.name(), model.text_->text, std::move(diagnostics));
    Problems problems = problemsInBinary(model.name(), diagnostics);
    for (Problem& problem : problems) {
      if (model.edited_) problem.offset.reset();
    }
    return problems;
  }

  static Diagnostic locateIn(const DatabaseModel& model, const Finding& finding, size_t user) {
    const Places* places = model.baseline_ ? &model.baseline_->users[user].places : nullptr;
    if (model.text_) places = &model.parsed().sources[user].places;
    const bool placed = places != nullptr && !(*places)[PartKind::User].empty();
    const uint32_t offset = placed ? (*places)[finding.part.kind][finding.part.index] : 0;
    if (model.text_ && placed) return locate(finding, model.text_->text, offset);
    // With no text to show, the message has to say where it is.
    return {finding.severity,
            {offset},
            lw::format("{}{}: {}",
                       describePlace(model.database().users[user], finding.part, model.store()),
                       model.text_ ? " of the base" : "", finding.message)};
  }

 private:
  void addToDefines(const Finding& finding) {
    if (parse_ != nullptr) {
      found_.push_back(locate(finding, model_.text_->text, parse_->definesAt));
    } else if (model_.baseline_) {
      found_.push_back({finding.severity, {model_.baseline_->definesAt}, finding.message});
    } else {
      found_.push_back({finding.severity, {}, "in ParamDefines: " + finding.message});
    }
  }

  const DatabaseModel& model_;
  Aim aim_;
  const Database* former_;
  Format format_;
  std::optional<Database> rehashed_;
  const Database& database_;
  const Parse* parse_;
  Diagnostics found_;
};

Problems DatabaseModel::check(const Target& target, Scrutiny scrutiny) const {
  const Aim aim = aimFor(target);
  aim.requireModule(database().module, {.file = name()});
  // An edit has been checked already, for what it was made from.
  if (edited_ && scrutiny == Scrutiny::Errors && aim.format(edited_->module) == layout()) return {};

  const bool hasBase = aim.base != nullptr && aim.base != baseline_;
  Warnings warnings = scrutiny == Scrutiny::Errors ? Warnings::None : Warnings::New;
  if (scrutiny == Scrutiny::All || (scrutiny == Scrutiny::Advice && !hasBase))
    warnings = Warnings::All;
  // A game's own file has hundreds of hints, and only a base tells them from new ones.
  const bool withHints = scrutiny == Scrutiny::All || (scrutiny == Scrutiny::Advice && hasBase);

  Checker checker(*this, aim, aim.baseDatabase());
  checker.checkReading(warnings, scrutiny != Scrutiny::Errors);
  checker.checkGame();
  checker.checkDefines(true, withHints);
  checker.checkUsers(warnings, withHints);
  if (hasBase && !edited_) checker.checkLosses(scrutiny != Scrutiny::Errors);
  return checker.take();
}

Problems DatabaseModel::checkEdit(const Database& former, bool keepsDefines) const {
  Checker checker(*this, aim_, &former);
  checker.checkDefines(keepsDefines, false);
  checker.checkUsers(Warnings::New, false);
  return checker.take();
}

Problem DatabaseModel::place(const Finding& finding, size_t user) const {
  return Checker::toProblems(*this, {Checker::locateIn(*this, finding, user)}).front();
}

Finding repeatedUser(const User& user, const User& other, const Store& store) {
  const std::string name = quoted(displayName(other, store));
  return {.message = user.name == other.name
                         ? lw::format("there is already a user {}", name)
                         : lw::format("user {} has the same hash, {}, and the game knows users by "
                                      "hash alone; rename one",
                                      name, hashText(user.hash))};
}

size_t countLostUsers(const Database& before, const Database& after) {
  HashSet<uint32_t> kept(after.users.size());
  for (const User& user : after.users) {
    kept.insert(user.hash);
    if (user.origin) kept.insert(*user.origin);
  }
  return static_cast<size_t>(std::ranges::count_if(
      before.users, [&](const User& user) { return !kept.contains(user.hash); }));
}

}  // namespace lw::xlink
