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

// Lists of nodes by key. Nothing says when a node loses a key: that is found out on looking.
class NodeLists {
 public:
  void add(uint64_t key, NodeId id) {
    uint32_t& latest = latest_.try_emplace(key, kNone).first->second;
    if (latest != kNone && links_[latest].id == id) return;
    links_.push_back({id, latest});
    latest = static_cast<uint32_t>(links_.size() - 1);
  }

  // Up to `most` different nodes that `stillHas` the key, in no order. Forgets the others it meets.
  template <typename StillHas>
  std::vector<NodeId> find(uint64_t key, size_t most, StillHas stillHas) {
    std::vector<NodeId> found;
    const auto latest = latest_.find(key);
    if (latest == latest_.end()) return found;
    for (uint32_t* link = &latest->second; *link != kNone && found.size() < most;) {
      auto& [id, earlier] = links_[*link];
      if (id >= taken_.size()) taken_.resize(2 * size_t{id} + 1);
      if (taken_[id] || !stillHas(id)) {
        *link = earlier;
        continue;
      }
      taken_[id] = true;
      found.push_back(id);
      link = &earlier;
    }
    for (const NodeId id : found) taken_[id] = false;
    return found;
  }

 private:
  struct Link {
    NodeId id;
    uint32_t earlier;
  };

  HashMap<uint64_t, uint32_t> latest_;
  std::vector<Link> links_;
  std::vector<bool> taken_;  // all false between searches
};

// The children of some parents, by label.
class ChildIndex : public NodeLists {
 public:
  bool covers(NodeId parent) const { return parent < covered_.size() && covered_[parent]; }

  void cover(NodeId parent) {
    if (parent >= covered_.size()) covered_.resize(parent + 1);
    covered_[parent] = true;
  }

  static uint64_t keyOf(NodeId parent, Label label) {
    return (uint64_t{parent} << 33U) | (uint64_t{label.isGuid} << 32U) | label.value;
  }

 private:
  std::vector<bool> covered_;
};

}  // namespace lw::xlink
