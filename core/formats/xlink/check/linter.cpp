#include "formats/xlink/check/linter.h"

#include <set>

#include "formats/xlink/rules.h"

namespace lw::xlink {
namespace {

// A copy may have another key, so that counts only where there is nothing else to go by.
uint64_t likenessOf(std::span<const CallTable> tables, std::string_view message) {
  const CallTable& table = tables.front();
  StringId key = table.params == SetId::Empty ? table.key : StringId::Empty;
  if (table.descendants > 0) key = tables[1].key;
  return hashParts(hashBytes(message), key, table.body, table.params, table.subject.name,
                   table.descendants);
}

}  // namespace

void Linter::report(std::string_view word, std::string message, std::string_view rule) {
  // These two come of the user that a call table is put in.
  const bool travels = !tables_.empty() && rule != rules::kUndeclared &&
                       (rule != rules::kRepeatedKey || severity_ == Severity::Hint);
  likenesses_.push_back(travels ? std::optional(likenessOf(tables_, message)) : std::nullopt);
  identities_.emplace_back(part_.kind, identity_, message);
  findings_.push_back({severity_, part_, word, std::move(message), rule});
}

Findings Linter::takeExcept(const Linter& known,
                            const std::function<bool(Guid, uint64_t)>& isCopied) {
  const std::set<Identity> old(known.identities_.begin(), known.identities_.end());
  Findings added;
  for (size_t i = 0; i < findings_.size(); ++i) {
    const std::optional<uint64_t> likeness = likenesses_[i];
    if (old.contains(identities_[i])) continue;
    if (likeness && isCopied(std::get<uint32_t>(identities_[i]), *likeness)) continue;
    added.push_back(std::move(findings_[i]));
  }
  return added;
}

}  // namespace lw::xlink
