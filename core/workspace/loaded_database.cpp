#include "workspace/loaded_database.h"

#include <algorithm>

#include "base/format.h"
#include "base/spelling.h"
#include "formats/xlink/binary/writer.h"
#include "formats/xlink/check/hidden_keys.h"
#include "formats/xlink/edit/origin.h"
#include "formats/xlink/limits.h"

namespace lw {

using xlink::PartKind;

LoadedDatabase::LoadedDatabase(Workspace& workspace, OpenedFile file, Target target,
                               Warnings warnings)
    : workspace_(&workspace),
      file_(std::move(file)),
      target_(std::move(target)),
      warnings_(warnings) {
  if (file_.text) {
    loadText();
  } else {
    loadBinary();
  }
  check();
  problems_ = toProblems(std::move(diagnostics_));
}

void LoadedDatabase::loadText() {
  requireNoPatch(*file_.text);
  const xlink::Baseline* baseline = target_.baseline();
  xlink::ParsedText parsed = xlink::parseText(file_.text->text, workspace_->store(),
                                              {target_.encoding(), target_.baseDatabase()});
  const Span moduleType = parsed.moduleType.value_or(Span{});
  requireModuleOfBase(target_, parsed.database.module,
                      toProblems({{Severity::Error, moduleType, {}}}).front());

  diagnostics_ = std::move(parsed.diagnostics);
  if (warnings_ == Warnings::None) {
    std::erase_if(diagnostics_,
                  [](const Diagnostic& one) { return one.severity != Severity::Error; });
  }
  isFragment_ = parsed.isFragment();
  if (isFragment_ && baseline == nullptr && countErrors(diagnostics_) == 0) {
    diagnostics_.push_back(
        {Severity::Error, {}, lw::format("{}; give it with --base", kFragmentNeedsBase)});
  }
  definesAreWhole_ = !isFragment_ && std::ranges::none_of(diagnostics_, [&](const Diagnostic& one) {
    return one.severity == Severity::Error && one.span.offset < parsed.defineSections.back().end();
  });
  if (!isFragment_) definesAt_ = parsed.defineSections.front().offset;
  std::ranges::move(parsed.notices, std::back_inserter(diagnostics_));

  sources_ = std::move(parsed.users);
  if (isFragment_ && baseline != nullptr) {
    layOverBase(std::move(parsed.database));
  } else {
    own_ = std::move(parsed.database);
  }
  if (baseline != nullptr) xlink::inferOrigins(own_->users, baseline->database.users);
}

// A fragment's users replace those of the base, in their places, or follow them.
void LoadedDatabase::layOverBase(xlink::Database fragment) {
  own_ = target_.baseline()->database;
  xlink::rehashUsers(own_->users, target_.encoding(), workspace_->store());
  std::vector<xlink::UserSource> sources(own_->users.size());
  HashMap<uint32_t, size_t> unreplaced;
  for (size_t i = 0; i < own_->users.size(); ++i) unreplaced.emplace(own_->users[i].hash, i);
  for (size_t i = 0; i < fragment.users.size(); ++i) {
    xlink::User& user = fragment.users[i];
    size_t at = own_->users.size();
    if (const auto found = unreplaced.find(user.hash); found != unreplaced.end()) {
      at = found->second;
      unreplaced.erase(found);
      if (!user.name) user.name = own_->users[at].name;
    } else {
      own_->users.emplace_back();
      sources.emplace_back();
    }
    own_->users[at] = std::move(user);
    sources[at] = std::move(sources_[i]);
  }
  sources_ = std::move(sources);
}

void LoadedDatabase::loadBinary() {
  const xlink::Baseline& baseline = file_.binary->baseline;
  requireModuleOfBase(target_, baseline.format.module, {.file = name()});
  if (target_.base == nullptr) target_.base = file_.binary;
  if (target_.encoding() != baseline.format.encoding) {
    own_ = baseline.database;
    xlink::rehashUsers(own_->users, target_.encoding(), workspace_->store());
  }
  definesAt_ = baseline.definesAt;
  diagnostics_ = baseline.changes;
}

void LoadedDatabase::check() {
  const xlink::Database& checked = database();
  const xlink::Store& store = workspace_->store();
  if (definesAreWhole_) {
    for (const xlink::Finding& finding : xlink::findDefineErrors(
             checked.defines, target_.format(checked.module), store, target_.baseDatabase())) {
      diagnostics_.push_back(placeInDefines(finding));
    }
  }

  const xlink::UserChecker checker(target_.format(checked.module), target_.baseDatabase(), store);
  HashMap<uint32_t, const xlink::User*> seen(checked.users.size());
  size_t errors = 0;
  for (size_t i = 0; i < checked.users.size() && errors < xlink::kMaxErrors; ++i) {
    const xlink::User& user = checked.users[i];
    xlink::Findings findings;
    if (!file_.text || sources_[i].whole) findings = checker.check(user, warnings_);
    if (file_.binary && warnings_ == Warnings::All) {
      const xlink::Findings hidden =
          findHiddenKeys(user, file_.binary->baseline.users[i].sortedIndex, store);
      findings.insert(findings.end(), hidden.begin(), hidden.end());
    }
    if (const auto [first, added] = seen.emplace(user.hash, &user); !added) {
      findings.push_back(repeatedUser(user, *first->second, store));
    }
    for (const xlink::Finding& finding : findings) {
      errors += finding.severity == Severity::Error ? 1 : 0;
      add(finding, i, diagnostics_);
    }
  }
}

Problems LoadedDatabase::advice() const {
  const xlink::Database& checked = database();
  const xlink::Database* base = target_.baseDatabase();
  Diagnostics diagnostics;
  if (definesAreWhole_ && base != nullptr) {
    for (const xlink::Finding& finding : xlink::findDefineChanges(checked.defines, base->defines)) {
      diagnostics.push_back(placeInDefines(finding));
    }
  }
  const xlink::UserChecker checker(format(), base, workspace_->store());
  for (size_t i = 0; i < checked.users.size(); ++i) {
    if (file_.text && !sources_[i].whole) continue;
    for (const xlink::Finding& finding :
         checker.hints(checked.users[i], checked.defines, warnings_)) {
      add(finding, i, diagnostics);
    }
  }
  return toProblems(std::move(diagnostics));
}

Diagnostic LoadedDatabase::placeInDefines(const xlink::Finding& finding) const {
  return file_.text ? xlink::locate(finding, file_.text->text, definesAt_)
                    : Diagnostic{finding.severity, {definesAt_}, finding.message};
}

void LoadedDatabase::add(const xlink::Finding& finding, size_t user,
                         Diagnostics& diagnostics) const {
  const xlink::Places& places =
      file_.text ? sources_[user].places : file_.binary->baseline.users[user].places;
  const bool placed = !places[PartKind::User].empty();
  const uint32_t offset = placed ? places[finding.part.kind][finding.part.index] : 0;
  if (file_.text && placed) {
    diagnostics.push_back(xlink::locate(finding, file_.text->text, offset));
    return;
  }
  // With no text to show, the message has to say where it is.
  const std::string place =
      xlink::describePlace(database().users[user], finding.part, workspace_->store());
  diagnostics.push_back(
      {finding.severity,
       {offset},
       lw::format("{}{}: {}", place, placed ? "" : " of the base", finding.message)});
}

Problems LoadedDatabase::toProblems(Diagnostics diagnostics) const {
  return file_.text ? problemsInText(name(), file_.text->text, std::move(diagnostics))
                    : problemsInBinary(name(), diagnostics);
}

void LoadedDatabase::requireValid() const {
  if (countErrors(problems_) > 0) throw InvalidFile(problems_);
}

xlink::User LoadedDatabase::findUser(std::string_view userName) const {
  const std::vector<xlink::User>& users = database().users;
  xlink::Store& store = workspace_->store();
  for (const uint32_t hash : xlink::hashesFor(userName, target_.encoding())) {
    const auto found = std::ranges::find(users, hash, &xlink::User::hash);
    if (found == users.end()) continue;
    xlink::User user = *found;
    if (xlink::hashName(userName, target_.encoding()) == hash) user.name = store.intern(userName);
    return user;
  }
  std::vector<std::string_view> names;
  for (const xlink::User& user : users) {
    if (user.name) names.push_back(store[*user.name]);
  }
  throw InvalidFile(name(), Error(lw::format("there is no user {}{}", lw::quoted(userName),
                                             didYouMean(userName, names))));
}

Bytes LoadedDatabase::buildBinary() const {
  requireValid();
  try {
    return lw::buildBinary(database(), format(), target_.baseline(), workspace_->store());
  } catch (const xlink::UnwritableUser& error) {
    Diagnostics diagnostics;
    add({.part = error.part, .message = error.what()}, error.user, diagnostics);
    throw InvalidFile(toProblems(std::move(diagnostics)));
  } catch (const Error& error) {
    throw InvalidFile(name(), error);
  }
}

void LoadedDatabase::showNames() {
  if (own_) workspace_->applyNames(own_->users, target_.encoding());
}

}  // namespace lw
