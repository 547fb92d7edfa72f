#pragma once

#include <tuple>

#include "formats/xlink/check/check.h"

namespace lw::xlink {

// Collects findings of one severity, each with what it is about. That stays the same when other
// parts move, so a user's findings can be compared with those of its former self.
class Linter {
 public:
  explicit Linter(Severity severity) : severity_(severity) {}

  void moveTo(Part part, uint32_t identity) {
    part_ = part;
    identity_ = identity;
  }

  void moveToTable(const User& user, uint32_t index) {
    moveTo({PartKind::Table, index}, user.tables[index].guid);
  }

  void report(std::string_view word, std::string message, std::string_view rule = {});

  bool empty() const { return findings_.empty(); }

  // Takes the findings that `known` does not have.
  Findings takeExcept(const Linter& known);

 private:
  using Identity = std::tuple<PartKind, uint32_t, std::string>;

  Severity severity_;
  Part part_;
  uint32_t identity_ = 0;
  Findings findings_;
  std::vector<Identity> identities_;
};

// Runs `lint(user, linter)`, and leaves out what it finds in `former` too.
template <typename Lint>
Findings findNew(Severity severity, const User& user, const User* former, Lint lint) {
  Linter now(severity);
  Linter before(severity);
  if (former == nullptr || static_cast<const UserContent&>(user) != *former) lint(user, now);
  if (former != nullptr && !now.empty()) lint(*former, before);
  return now.takeExcept(before);
}

}  // namespace lw::xlink
