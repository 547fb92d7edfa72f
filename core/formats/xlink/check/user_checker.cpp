#include "formats/xlink/check/user_checker.h"

#include <algorithm>

#include "formats/xlink/check/linter.h"
#include "formats/xlink/compare.h"
#include "formats/xlink/limits.h"
#include "formats/xlink/table_index.h"

namespace lw::xlink {
namespace {

Findings findAll(Severity severity, const User& user,
                 const std::function<void(const User&, Linter&)>& lint) {
  Linter all(severity);
  lint(user, all);
  return all.takeExcept(Linter(severity), [](Guid, uint64_t) { return false; });
}

}  // namespace

UserChecker::UserChecker(const Format& format, const Database* former, const Store& store)
    : format_(format), former_(former), store_(&store) {
  if (former == nullptr) return;
  for (const User& user : former->users) formerUsers_.emplace(user.hash, &user);
}

const User* UserChecker::formerOf(const User& user) const {
  if (former_ == nullptr) return nullptr;
  auto found = formerUsers_.find(user.hash);
  if (found == formerUsers_.end() && user.origin) found = formerUsers_.find(*user.origin);
  if (found != formerUsers_.end()) return found->second;
  if (!origins_) origins_.emplace(former_->users, [](const User&) { return false; });
  return origins_->find(user);
}

const HashSet<uint64_t>& UserChecker::formerLikenesses(Severity severity, const Lint& lint) const {
  const auto [entry, added] = likenesses_.try_emplace(severity);
  for (size_t i = 0; added && i < former_->users.size(); ++i) {
    Linter found(severity);
    lint(former_->users[i], found);
    for (const std::optional<uint64_t>& likeness : found.likenesses()) {
      if (likeness) entry->second.insert(*likeness);
    }
  }
  return entry->second;
}

// Leaves out what `former` has too, and what a call table brought along from any former user.
Findings UserChecker::findNew(Severity severity, const User& user, const User* former,
                              const Lint& lint) const {
  if (former_ == nullptr) return findAll(severity, user, lint);
  if (former != nullptr && (former == &user || sameContent(user, *former))) return {};
  Linter now(severity);
  lint(user, now);
  if (now.empty()) return {};
  Linter before(severity);
  if (former != nullptr) lint(*former, before);
  const TableIndex had(former != nullptr ? former->tables : std::span<const CallTable>());
  return now.takeExcept(before, [&](Guid guid, uint64_t likeness) {
    return had.find(guid) == kNone && formerLikenesses(severity, lint).contains(likeness);
  });
}

Findings UserChecker::hints(const User& user, const ParamDefines& defines, Warnings which) const {
  if (which == Warnings::None) return {};
  const Lint lint = [&](const User& one, Linter& out) {
    lintHints(one, defines, format_, *store_, out);
  };
  return which == Warnings::All ? findAll(Severity::Hint, user, lint)
                                : findNew(Severity::Hint, user, formerOf(user), lint);
}

Findings UserChecker::check(const User& user, Warnings warnings) const {
  const User* former = formerOf(user);
  Findings findings = findErrors(user, format_, *store_, former);
  const auto add = [&](Findings more) { std::ranges::move(more, std::back_inserter(findings)); };

  // With nothing to compare with, a NaN may be the game's own.
  if (former_ != nullptr) {
    add(findNew(Severity::Error, user, former, [&](const User& one, Linter& out) {
      lintNumbers(one, former_->defines.user, *store_, out);
    }));
    findings.resize(std::min(findings.size(), kMaxErrors));
  }

  const Lint lint = [&](const User& one, Linter& out) {
    lintWarnings(one, format_.module, *store_, out);
  };
  if (warnings == Warnings::All) add(findAll(Severity::Warning, user, lint));
  if (warnings == Warnings::New) add(findNew(Severity::Warning, user, former, lint));
  return findings;
}

}  // namespace lw::xlink
