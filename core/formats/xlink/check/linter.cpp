#include "formats/xlink/check/linter.h"

#include <set>

namespace lw::xlink {

void Linter::report(std::string_view word, std::string message, std::string_view rule) {
  identities_.emplace_back(part_.kind, identity_, message);
  findings_.push_back({severity_, part_, word, std::move(message), rule});
}

Findings Linter::takeExcept(const Linter& known) {
  const std::set<Identity> old(known.identities_.begin(), known.identities_.end());
  Findings added;
  for (size_t i = 0; i < findings_.size(); ++i) {
    if (!old.contains(identities_[i])) added.push_back(std::move(findings_[i]));
  }
  return added;
}

}  // namespace lw::xlink
