#pragma once

#include "base/hash_map.h"
#include "formats/xlink/values.h"

namespace lw::xlink {

using NodeId = uint32_t;

// A node's name, or its GUID.
struct Label {
  bool isGuid = false;
  uint32_t value = 0;

  static Label ofName(StringId name) { return {false, static_cast<uint32_t>(name)}; }
  static Label ofGuid(Guid guid) { return {true, guid}; }
};

// The nodes that have had a label under a parent. Nothing is ever taken out, so its user must check
// that each still has.
class ChildIndex {
 public:
  bool covers(NodeId parent) const { return parent < covered_.size() && covered_[parent]; }

  void cover(NodeId parent) {
    if (parent >= covered_.size()) covered_.resize(parent + 1);
    covered_[parent] = true;
  }

  void add(NodeId parent, Label label, NodeId child) {
    uint32_t& latest = latest_.try_emplace(keyOf(parent, label), kNone).first->second;
    links_.push_back({child, latest});
    latest = static_cast<uint32_t>(links_.size() - 1);
  }

  // Calls `visit` with each until that gives false.
  template <typename Visit>
  void forEach(NodeId parent, Label label, Visit visit) const {
    const auto latest = latest_.find(keyOf(parent, label));
    uint32_t link = latest != latest_.end() ? latest->second : kNone;
    while (link != kNone && visit(links_[link].child)) link = links_[link].earlier;
  }

 private:
  struct Link {
    NodeId child;
    uint32_t earlier;
  };

  static uint64_t keyOf(NodeId parent, Label label) {
    return (uint64_t{parent} << 33U) | (uint64_t{label.isGuid} << 32U) | label.value;
  }

  std::vector<bool> covered_;
  HashMap<uint64_t, uint32_t> latest_;
  std::vector<Link> links_;
};

}  // namespace lw::xlink
