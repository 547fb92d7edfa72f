#pragma once

#include <functional>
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
    tables_ = {};
  }

  void moveToTable(const User& user, uint32_t index) {
    moveTo({PartKind::Table, index}, user.tables[index].guid);
    tables_ = std::span(user.tables).subspan(index);
  }

  void report(std::string_view word, std::string message, std::string_view rule = {});

  bool empty() const { return findings_.empty(); }

  // Takes the findings that `known` does not have, nor `isCopied(guid, likeness)` accepts.
  Findings takeExcept(const Linter& known, const std::function<bool(Guid, uint64_t)>& isCopied);

  // For each finding about a call table, what a copy of that has too, though its GUID is new.
  std::span<const std::optional<uint64_t>> likenesses() const { return likenesses_; }

 private:
  using Identity = std::tuple<PartKind, uint32_t, std::string>;

  Severity severity_;
  Part part_;
  uint32_t identity_ = 0;
  std::span<const CallTable> tables_;  // from the current one on
  Findings findings_;
  std::vector<Identity> identities_;
  std::vector<std::optional<uint64_t>> likenesses_;
};

}  // namespace lw::xlink
