#include "formats/byml/binary/writer.h"

#include "base/byte_io.h"
#include "base/error.h"
#include "base/format.h"
#include "formats/byml/binary/node_types.h"
#include "formats/byml/binary/plan.h"
#include "formats/byml/hash_key.h"
#include "formats/byml/limits.h"

namespace lw::byml {
namespace {

class Writer {
 public:
  Writer(const Document& document, const Format& format, Layout layout, Plan plan)
      : document_(&document),
        format_(format),
        layout_(std::move(layout)),
        plan_(std::move(plan)),
        slotValues_(plan_.items.size()) {}

  Bytes run() {
    const size_t headerSize = format_.hasBlobTable ? kLongHeaderSize : kHeaderSize;
    bytes_ = format_.order == ByteOrder::Big ? "BY" : "YB";
    bytes_.resize(headerSize);
    put(2, format_.version, 2);
    appendTable(4, kStringTable, plan_.keys.items, layout_.hasEmptyKeyTable);
    appendTable(8, kStringTable, plan_.strings.items, layout_.hasEmptyStringTable);
    if (format_.hasBlobTable) appendTable(12, kBlobTable, takeBlobs(), false);

    uint64_t end = bytes_.size();
    for (const uint32_t item : plan_.order) end = allot(item, end);
    bytes_.resize(static_cast<size_t>(end));
    for (const uint32_t item : plan_.order) write(plan_.items[item], slotValues_[item]);
    if (!plan_.items.empty()) put(headerSize - 4, slotValues_[0]);
    bytes_ += layout_.trailer;
    return std::move(bytes_);
  }

 private:
  const Node& nodeOf(NodeId id) const { return document_->nodes()[id]; }
  ByteView bytesOf(const Node& node) const { return document_->strings()[node.low()]; }
  void put(size_t at, size_t value, size_t size = 4) {
    storeNarrow(bytes_.data() + at, value, size, format_.order);
  }

  void appendTable(size_t slot, uint8_t type, std::span<const Bytes> items, bool evenIfEmpty) {
    if (items.empty() && !evenIfEmpty) return;
    const size_t start = bytes_.size();
    put(slot, start);
    bytes_.resize(start + 8 + 4 * items.size());
    put(start, type, 1);
    put(start + 1, items.size(), 3);
    for (size_t i = 0; i < items.size(); ++i) {
      put(start + 4 + 4 * i, bytes_.size() - start);
      bytes_ += items[i];
      if (type == kStringTable) bytes_ += '\0';
    }
    put(start + 4 + 4 * items.size(), bytes_.size() - start);
    bytes_.resize(roundUp(bytes_.size(), 4));
  }

  std::vector<Bytes> takeBlobs() {
    std::vector<Bytes> blobs;
    for (const uint32_t item :
         plan_.extract([](Type type) { return type == Type::Binary; }, *document_)) {
      slotValues_[item] = static_cast<uint32_t>(blobs.size());
      blobs.emplace_back(bytesOf(nodeOf(plan_.items[item].node)));
    }
    return blobs;
  }

  // Gives an item the first place that suits it from `at` on, and returns its end.
  uint64_t allot(uint32_t item, uint64_t at) {
    const Node& node = nodeOf(plan_.items[item].node);
    const auto up = [](uint64_t n, uint64_t step) { return (n + step - 1) / step * step; };
    if (node.type != Type::Binary || layout_.valuesAmongContainers) at = up(at, 4);
    if (node.type == Type::AlignedBinary && node.high() > 1) at = up(at + 8, node.high()) - 8;
    slotValues_[item] = static_cast<uint32_t>(at);
    at += isContainer(node.type) ? containerSize(node) : valueSize(node, *document_);
    if (at > kMaxOutputSize) throw Error("the BYML file would be larger than 1 GiB");
    return at;
  }

  void write(const Plan::Item& item, size_t at) {
    const Node& node = nodeOf(item.node);
    if (is64Bits(node.type)) {
      store(bytes_.data() + at, node.bits, format_.order);
    } else if (isBlob(node.type)) {
      const ByteView data = bytesOf(node);
      put(at, data.size());
      if (node.type == Type::AlignedBinary) put(at + 4, node.high());
      data.copy(bytes_.data() + at + (node.type == Type::Binary ? 4 : 8), data.size());
    } else {
      put(at, typeByteOf(node), 1);
      put(at + 1, node.high(), 3);
      const auto slots = std::span(plan_.slots).subspan(item.firstSlot, node.high());
      if (node.type == Type::Array) writeArray(node, slots, at + 4);
      if (node.type == Type::Dictionary) writeDictionary(node, slots, at + 4);
      if (node.type == Type::HashMap) writeHashMap(node, slots, at + 4);
    }
  }

  void writeSlot(const Plan::Slot& slot, size_t typeAt, size_t valueAt) {
    const Node& node = nodeOf(slot.node);
    uint32_t value = node.low();
    if (node.type == Type::String) value = plan_.strings.indexOf[value];
    if (isOutOfLine(node.type)) value = slotValues_[slot.item];
    bytes_[typeAt] = static_cast<char>(typeByteOf(node));
    store(bytes_.data() + valueAt, value, format_.order);
  }

  void writeArray(const Node& node, std::span<const Plan::Slot> slots, size_t body) {
    const bool uniform = node.form == kUniformForm;
    const size_t values = body + (uniform ? 4 : roundUp(slots.size(), 4));
    if (uniform) put(body, static_cast<uint8_t>(Type::Null), 1);
    for (size_t i = 0; i < slots.size(); ++i) {
      if (uniform && typeByteOf(nodeOf(slots[i].node)) != typeByteOf(nodeOf(slots[0].node))) {
        throw Error("an array of one type holds several");
      }
      writeSlot(slots[i], body + (uniform ? 0 : i), values + 4 * i);
    }
  }

  void writeDictionary(const Node& node, std::span<const Plan::Slot> slots, size_t body) {
    const size_t indexSize = orderIndexSize(slots.size());
    for (size_t i = 0; i < slots.size(); ++i) {
      const size_t entry = body + 8 * i;
      put(entry, plan_.keys.indexOf[nodeOf(slots[i].node).key], 3);
      writeSlot(slots[i], entry + 3, entry + 4);
      if (node.form != kOrderedForm) continue;
      put(body + 8 * slots.size() + indexSize * (slots[i].node - node.low()), i, indexSize);
    }
  }

  void writeHashMap(const Node& node, std::span<const Plan::Slot> slots, size_t body) {
    const size_t keySize = hashKeySize(node.form);
    for (size_t i = 0; i < slots.size(); ++i) {
      const size_t entry = body + (keySize + 4) * i;
      const std::string_view text = (*document_)[slots[i].node].key();
      const std::optional<Bytes> key = parseHashKey(text, keySize, format_.order);
      if (!key) throw Error(format("{} is not a key that this hash map can have", quoted(text)));
      key->copy(bytes_.data() + entry, keySize);
      writeSlot(slots[i], body + (keySize + 4) * slots.size() + i, entry + keySize);
    }
  }

  const Document* document_;
  Format format_;
  Layout layout_;
  Plan plan_;
  std::vector<uint32_t> slotValues_;  // by item: its offset, or its index in the blob table
  Bytes bytes_;
};

}  // namespace

Bytes writeBinary(const Document& document, const Format& format, const Baseline* base,
                  bool shareByDefault) {
  const Type root = document.root().type();
  if (!isContainer(root) && root != Type::Null) {
    throw Error(lw::format("a BYML file holds a dictionary or an array, not {}", describe(root)));
  }
  return Writer(document, format, base != nullptr ? base->layout : Layout(),
                planFile(document, format.encoding, base, shareByDefault))
      .run();
}

}  // namespace lw::byml
