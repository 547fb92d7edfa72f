#include "formats/byml/binary/plan.h"

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "base/format.h"
#include "base/hash_map.h"
#include "formats/byml/binary/node_types.h"
#include "formats/byml/counterpart.h"
#include "formats/byml/limits.h"

namespace lw::byml {
namespace {

constexpr uint32_t kNotInBase = 0xFFFFFFFF;

enum class Sharing : uint8_t { None, All, AsInBase };

// Numbers the nodes that are stored out of line, so that equal ones have equal numbers.
struct Identities {
  explicit Identities(const Document& document)
      : of(document.nodes().size()), nodes_(document.nodes()) {
    firstWithHash_.reserve(of.size() / 8);
    // Children come before their container, and the root is made last.
    for (NodeId id = 1; id < of.size(); ++id) {
      if (isOutOfLine(nodes_[id].type)) number(id);
    }
    if (isOutOfLine(nodes_[Document::kRoot].type)) number(Document::kRoot);
  }

  std::vector<NodeId> of;  // the first node that is equal
  size_t distinctContainers = 0;

 private:
  using Entry = std::pair<uint64_t, uint64_t>;

  static bool hasAnyOrder(const Node& node) {
    return isMap(node.type) && typeByteOf(node) != kOrderedDictionary;
  }

  static uint64_t mix(uint64_t a, uint64_t b) {
    const uint64_t sum = (a + 1) * 0x9E3779B97F4A7C15U + b;
    const uint64_t product = (sum ^ sum >> 32U) * 0xD6E8FEB86659FD93U;
    return product ^ product >> 32U;
  }

  Entry entryOf(NodeId id) const {
    const Node& node = nodes_[id];
    return {uint64_t{node.key} << 16U | static_cast<uint64_t>(node.type) << 8U | node.form,
            isContainer(node.type) ? of[id] : node.bits};
  }

  uint64_t hashOf(const Node& node) const {
    if (!isContainer(node.type)) return mix(typeByteOf(node), node.bits);
    const bool anyOrder = hasAnyOrder(node);
    uint64_t hash = typeByteOf(node);
    for (uint32_t i = 0; i < node.high(); ++i) {
      const auto [head, value] = entryOf(node.low() + i);
      hash += mix(anyOrder ? head : head + (uint64_t{i} << 40U), value);
    }
    return hash;
  }

  std::vector<Entry> entriesByKey(const Node& map) const {
    std::vector<NodeId> ids(map.high());
    std::iota(ids.begin(), ids.end(), map.low());
    std::ranges::stable_sort(ids, {}, [this](NodeId id) { return std::pair(nodes_[id].key, id); });
    std::vector<Entry> entries(ids.size());
    std::ranges::transform(ids, entries.begin(), [this](NodeId id) { return entryOf(id); });
    return entries;
  }

  bool equal(const Node& a, const Node& b) const {
    if (a.type != b.type || a.form != b.form || a.high() != b.high()) return false;
    if (a.bits == b.bits || !isContainer(a.type)) return a.bits == b.bits;
    for (uint32_t i = 0; i < a.high(); ++i) {
      if (entryOf(a.low() + i) == entryOf(b.low() + i)) continue;
      return hasAnyOrder(a) && entriesByKey(a) == entriesByKey(b);
    }
    return true;
  }

  void number(NodeId id) {
    for (uint64_t hash = hashOf(nodes_[id]);; ++hash) {
      const auto [found, isNew] = firstWithHash_.try_emplace(hash, id);
      of[id] = found->second;
      if (isNew && isContainer(nodes_[id].type)) ++distinctContainers;
      if (isNew || equal(nodes_[id], nodes_[of[id]])) return;
    }
  }

  std::span<const Node> nodes_;
  HashMap<uint64_t, NodeId> firstWithHash_;
};

Sharing sharingOf(const Baseline* base, bool shareByDefault) {
  const Sharing byDefault = shareByDefault ? Sharing::All : Sharing::None;
  if (base == nullptr) return byDefault;
  const bool storesEqualOnes =
      Identities(base->document).distinctContainers < base->layout.containers;
  if (base->layout.sharesContainers) return storesEqualOnes ? Sharing::AsInBase : Sharing::All;
  return storesEqualOnes ? Sharing::None : byDefault;
}

// `used` is by StringId.
StringTable makeTable(const InternTable& strings, std::vector<uint32_t> used, Encoding encoding) {
  StringTable table;
  InternTable encoded;
  std::vector<std::pair<ByteView, StringId>> sorted;
  for (StringId id = 0; id < used.size(); ++id) {
    if (used[id] == 0) continue;
    const std::string_view text = strings[id];
    ByteView stored = text;
    if (encoding != Encoding::Utf8) {
      const std::optional<Bytes> bytes = toShiftJis(text);
      if (!bytes) throw Error(format("{} has a character that Shift-JIS lacks", quoted(text)));
      stored = encoded[encoded.intern(*bytes)];
    }
    if (text.find('\0') != std::string_view::npos) {
      throw Error(format("{} has a NUL character, which would end the string", quoted(text)));
    }
    sorted.emplace_back(stored, id);
  }
  if (sorted.size() > kMaxCount) throw Error("there are more strings than a BYML file can hold");
  std::ranges::stable_sort(sorted, {}, [](const auto& item) { return item.first; });
  table.indexOf = std::move(used);
  table.items.reserve(sorted.size());
  for (const auto& [stored, id] : sorted) {
    table.indexOf[id] = static_cast<uint32_t>(table.items.size());
    table.items.emplace_back(stored);
  }
  return table;
}

// An unused string that is not valid UTF-8 settles the encoding. This one sorts after all that are.
void markAsShiftJis(Plan& plan) {
  Bytes all;
  for (const StringTable* table : {&plan.keys, &plan.strings}) {
    for (const Bytes& item : table->items) all += item + '\0';
  }
  if (wouldBeMisreadAsUtf8(all)) plan.strings.items.emplace_back("\xFC\x4B");
}

class Planner {
 public:
  Planner(const Document& document, const Baseline* base, bool shareByDefault)
      : document_(&document),
        base_(base),
        layout_(base != nullptr ? base->layout : Layout()),
        sharing_(sharingOf(base, shareByDefault)) {
    if (sharing_ != Sharing::None || layout_.sharesValues) identities_ = Identities(document).of;
  }

  Plan run(Encoding encoding) {
    const InternTable& strings = document_->strings();
    std::vector<uint32_t> keys(strings.size());
    std::vector<uint32_t> values(strings.size());
    markStrings(document_->root().node(), keys, values);
    plan_.keys = makeTable(strings, std::move(keys), encoding);
    plan_.strings = makeTable(strings, std::move(values), encoding);
    if (encoding == Encoding::ShiftJis) markAsShiftJis(plan_);
    if (document_->root().type() == Type::Null) return std::move(plan_);

    plan_.slots.reserve(document_->nodes().size());
    if (sharing_ != Sharing::None) placed_.reserve(document_->nodes().size() / 8);
    place(document_->root(), base_ != nullptr ? base_->document.root() : Value());
    plan_.order.resize(plan_.items.size());
    std::iota(plan_.order.begin(), plan_.order.end(), 0);
    if (!layout_.valuesAmongContainers) moveValuesToFront();
    return std::move(plan_);
  }

 private:
  struct Pending {
    uint64_t rank;
    size_t slot;
    Value base;
  };

  void markStrings(const Node& parent, std::span<uint32_t> keys, std::span<uint32_t> values) const {
    if (!isContainer(parent.type)) return;
    for (const Node& node : document_->nodes().subspan(parent.low(), parent.high())) {
      if (parent.type == Type::Dictionary) keys[node.key] = 1;
      if (node.type == Type::String) values[node.low()] = 1;
      if (isContainer(node.type)) markStrings(node, keys, values);
    }
  }

  uint32_t offsetOf(Value base) const {
    return isOutOfLine(base.type()) ? base_->offsets[base.id()] : kNotInBase;
  }

  Sharing sharingFor(Type type) const {
    if (isContainer(type)) return sharing_;
    return layout_.sharesValues ? Sharing::All : Sharing::None;
  }

  uint32_t place(Value value, Value base) {
    const auto item = static_cast<uint32_t>(plan_.items.size());
    const Sharing sharing = sharingFor(value.type());
    if (sharing != Sharing::None) {
      const uint64_t where = sharing == Sharing::AsInBase ? offsetOf(base) : 0;
      const auto [found, isNew] = placed_.try_emplace(where << 32U | identities_[value.id()], item);
      if (!isNew) return found->second;
    }
    plan_.items.push_back({value.id(), offsetOf(base), static_cast<uint32_t>(plan_.slots.size())});
    if (isContainer(value.type())) placeChildren(value, base);
    return item;
  }

  void addSlots(Value parent) {
    if (parent.size() > kMaxCount) throw Error("a container has more children than BYML can hold");
    plan_.slots.resize(plan_.slots.size() + parent.size());
    const std::span<Plan::Slot> slots = std::span(plan_.slots).last(parent.size());
    NodeId child = parent.node().low();
    for (Plan::Slot& slot : slots) slot.node = child++;
    if (parent.type() == Type::Array) return;
    const std::span<const Node> nodes = document_->nodes();
    const bool byIndex = parent.type() == Type::Dictionary;
    const auto before = [&](const Plan::Slot& a, const Plan::Slot& b) {
      const StringId x = nodes[a.node].key;
      const StringId y = nodes[b.node].key;
      if (x == y) return a.node < b.node;
      return byIndex ? plan_.keys.indexOf[x] < plan_.keys.indexOf[y]
                     : document_->strings()[x] < document_->strings()[y];
    };
    if (!std::ranges::is_sorted(slots, before)) std::ranges::stable_sort(slots, before);
  }

  // Children follow their container in the order that the base has them in, and new ones last.
  void placeChildren(Value parent, Value base) {
    const size_t firstSlot = plan_.slots.size();
    addSlots(parent);
    const size_t first = pending_.size();
    const std::span<const Node> nodes = document_->nodes();
    for (size_t slot = firstSlot; slot < plan_.slots.size(); ++slot) {
      if (!isOutOfLine(nodes[plan_.slots[slot].node].type)) continue;
      const Value child = (*document_)[plan_.slots[slot].node];
      const Value former = counterpart(base, parent, child);
      // Matched by index, the items of an edited array have other items' offsets.
      const bool byIndex = parent.type() == Type::Array && !layout_.valuesAmongContainers;
      pending_.push_back({uint64_t{byIndex ? 0 : offsetOf(former)} << 32U | slot, slot, former});
    }
    const size_t end = pending_.size();
    std::ranges::stable_sort(std::span(pending_).subspan(first), {}, &Pending::rank);
    for (size_t i = first; i < end; ++i) {
      const Pending next = pending_[i];
      const uint32_t item = place((*document_)[plan_.slots[next.slot].node], next.base);
      plan_.slots[next.slot].item = item;
    }
    pending_.resize(first);
  }

  void moveValuesToFront() {
    const std::vector<uint32_t> values =
        plan_.extract([](Type type) { return !isContainer(type); }, *document_);
    plan_.order.insert(plan_.order.begin(), values.begin(), values.end());
  }

  const Document* document_;
  const Baseline* base_;
  Layout layout_;
  Sharing sharing_;
  std::vector<uint32_t> identities_;
  HashMap<uint64_t, uint32_t> placed_;
  std::vector<Pending> pending_;
  Plan plan_;
};

}  // namespace

std::vector<uint32_t> Plan::extract(bool (*wanted)(Type), const Document& document) {
  std::vector<uint64_t> ranked;
  std::erase_if(order, [&](uint32_t item) {
    if (!wanted(document[items[item].node].type())) return false;
    ranked.push_back(uint64_t{items[item].offsetInBase} << 32U | item);
    return true;
  });
  std::ranges::sort(ranked);
  std::vector<uint32_t> taken(ranked.size());
  std::ranges::transform(ranked, taken.begin(),
                         [](uint64_t one) { return static_cast<uint32_t>(one); });
  return taken;
}

Plan planFile(const Document& document, Encoding encoding, const Baseline* base,
              bool shareByDefault) {
  return Planner(document, base, shareByDefault).run(encoding);
}

}  // namespace lw::byml
