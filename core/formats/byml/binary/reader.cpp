#include "formats/byml/binary/reader.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"
#include "base/format.h"
#include "base/hash_map.h"
#include "formats/byml/binary/node_types.h"
#include "formats/byml/binary/tables.h"
#include "formats/byml/hash_key.h"
#include "formats/byml/limits.h"

namespace lw::byml {
namespace {

constexpr size_t kMostFlaws = 100;

struct TypeByte {
  Type type = Type::Null;
  uint8_t form = 0;
  bool known = false;
};

constexpr auto kTypeBytes = [] {
  std::array<TypeByte, 256> table;
  for (size_t byte = 0; byte < table.size(); ++byte) {
    if (const auto node = nodeOfTypeByte(static_cast<uint8_t>(byte))) {
      table[byte] = {node->type, node->form, true};
    }
  }
  return table;
}();

class Reader {
 public:
  explicit Reader(ByteView bytes)
      : bytes_(bytes), tables_(readTables(bytes, out_)), in_(bytes, out_.format.order) {}

  Baseline run() {
    rootOffset_ = in_.read<uint32_t>(tables_.rootSlot, "the BYML header");
    out_.offsets.push_back(rootOffset_);
    if (rootOffset_ == 0) return std::move(out_);
    in_.slice(rootOffset_, 4, "the root");
    if (!isContainer(typeAt(rootOffset_).type)) {
      throw Error(rootOffset_, "the root is not an array, a dictionary or a hash map");
    }
    out_.document.reserve(bytes_.size() / 8);
    out_.offsets.reserve(bytes_.size() / 8);
    stored_.reserve(bytes_.size() / 128);
    out_.document.setRoot(readContainer(rootOffset_, 1));
    out_.layout.trailer = bytes_.substr(std::min(std::max(end_, tables_.end), bytes_.size()));
    return std::move(out_);
  }

 private:
  struct Stored {
    Node node;  // null while it is being read
    uint64_t weight = 0;
    size_t height = 0;
  };

  uint32_t wordAt(size_t at) const { return load<uint32_t>(bytes_.data() + at, in_.order()); }
  uint32_t narrowAt(size_t at, size_t size) const {
    return loadNarrow(bytes_.data() + at, size, in_.order());
  }

  Node typeAt(size_t at) const {
    const auto [type, form, known] = kTypeBytes[static_cast<uint8_t>(bytes_[at])];
    if (!known) failType(at);
    return {type, form};
  }

  [[noreturn]] void failType(size_t at) const {
    const auto byte = static_cast<uint8_t>(bytes_[at]);
    if ((byte & 0xF0U) == 0x30) {
      throw Error(at, format("a hash map with an order table (type 0x{:02X}) is not supported, "
                             "since its layout is not known",
                             byte));
    }
    throw Error(at, format("0x{:02X} is not the type of a BYML value; the file is damaged", byte));
  }

  void addWeight(uint64_t weight, size_t at) {
    weight_ += weight;
    if (weight_ > kMaxWeight) failWeight(at);
  }

  [[noreturn]] static void failWeight(size_t at) {
    throw Error(at, format("with its shared parts written out, this file is larger than {} MiB",
                           kMaxWeight >> 20U));
  }

  void reach(size_t depth, size_t at) {
    deepest_ = std::max(deepest_, depth);
    if (depth > kMaxDepth) throw Error(at, format("containers nest more than {} deep", kMaxDepth));
  }

  static void checkIndex(size_t index, size_t count, size_t at, std::string_view what) {
    if (index >= count) failIndex(index, count, at, what);
  }

  [[noreturn]] static void failIndex(size_t index, size_t count, size_t at, std::string_view what) {
    throw Error(
        at, format("there is no {} {} in a table of {}; the file is damaged", what, index, count));
  }

  Node readContainer(uint32_t offset, size_t depth) {
    const auto [found, isNew] = stored_.try_emplace(offset);
    const auto index = found - stored_.begin();
    if (!isNew) {
      const Stored& stored = found->second;
      if (stored.node.type == Type::Null) {
        throw Error(offset, "this container holds itself, which no text can show");
      }
      out_.layout.sharesContainers = true;
      addWeight(stored.weight, offset);
      reach(depth + stored.height, offset);
      return stored.node;
    }
    const uint64_t weightBefore = weight_;
    const size_t deepestBefore = std::exchange(deepest_, 0);
    reach(depth, offset);
    ++out_.layout.containers;

    Node node = typeAt(offset);
    const size_t count = narrowAt(size_t{offset} + 1, 3);
    // Each child takes a slot, unless containers overlap.
    slots_ += count;
    if (slots_ > bytes_.size() / 4) {
      throw Error(offset,
                  "this container has more children than fit; the file is cut short or damaged");
    }
    const size_t first = children_.size();
    if (node.type == Type::Array) readArray(size_t{offset} + 4, count, node.form, depth);
    if (node.type == Type::Dictionary) readDictionary(size_t{offset} + 4, count, node.form, depth);
    if (node.type == Type::HashMap) readHashMap(size_t{offset} + 4, count, node.form, depth);
    node = out_.document.container(node.type, std::span(children_).subspan(first), node.form);
    out_.offsets.insert(out_.offsets.end(), offsets_.begin() + first, offsets_.end());
    end_ = std::max(end_, offset + containerSize(node));
    children_.resize(first);
    offsets_.resize(first);

    stored_.begin()[index].second = {node, weight_ - weightBefore, deepest_ - depth};
    deepest_ = std::max(deepest_, deepestBefore);
    return node;
  }

  void readArray(size_t body, size_t count, uint8_t form, size_t depth) {
    const bool uniform = form == kUniformForm;
    const size_t slots = body + (uniform ? 4 : roundUp(count, 4));
    in_.slice(body, slots - body + 4 * count, "an array");
    for (size_t i = 0; i < count; ++i) readChild(0, body + (uniform ? 0 : i), slots + 4 * i, depth);
  }

  void readDictionary(size_t body, size_t count, uint8_t form, size_t depth) {
    in_.slice(body, 8 * count, "a dictionary");
    const std::vector<uint32_t> order =
        form == kOrderedForm ? readOrder(body + 8 * count, count) : std::vector<uint32_t>();
    bool ascends = true;
    for (size_t i = 0; i < count; ++i) {
      const size_t entry = body + 8 * (order.empty() ? i : order[i]);
      const uint32_t key = narrowAt(entry, 3);
      checkIndex(key, tables_.keys.size(), entry, "key");
      ascends = ascends && (entry == body || narrowAt(entry - 8, 3) < key);
      readChild(tables_.keys[key], entry + 3, entry + 4, depth);
    }
    if (!ascends || !tables_.keysAreSorted) reportKeys(body - 4, count, ascends);
  }

  // One library writes every index with four bytes.
  std::vector<uint32_t> readOrder(size_t at, size_t count) const {
    for (const size_t size : {orderIndexSize(count), size_t{4}}) {
      in_.slice(at, size * count, "the order of a dictionary");
      std::vector<uint32_t> order;
      std::vector<bool> seen(count);
      while (order.size() < count) {
        const uint32_t index = narrowAt(at + size * order.size(), size);
        if (index >= count || seen[index]) break;
        seen[index] = true;
        order.push_back(index);
      }
      if (order.size() == count) return order;
    }
    throw Error(at, "the order of a dictionary does not list each key once; the file is damaged");
  }

  void readHashMap(size_t body, size_t count, uint8_t form, size_t depth) {
    const size_t keySize = hashKeySize(form);
    const size_t types = body + (keySize + 4) * count;
    in_.slice(body, types - body + count, "a hash map");
    bool ascends = true;
    std::string last;
    for (size_t i = 0; i < count; ++i) {
      const size_t entry = body + (keySize + 4) * i;
      std::string key = hashKeyOf(bytes_.substr(entry, keySize), in_.order());
      ascends = ascends && last < key;
      readChild(out_.document.intern(key), types + i, entry + keySize, depth);
      last = std::move(key);
    }
    if (!ascends) reportKeys(body - 4, count, false);
  }

  // About the map whose children were read last.
  void reportKeys(size_t offset, size_t count, bool ascends) {
    const auto warn = [&](std::string message) {
      if (out_.flaws.size() == kMostFlaws) return;
      out_.flaws.push_back(
          {Severity::Warning, {static_cast<uint32_t>(offset), 4}, std::move(message)});
    };
    HashMap<uint32_t, uint32_t> uses;
    for (const Node& child : std::span(children_).last(count)) {
      if (++uses[child.key] != 2) continue;
      warn(
          format("the key {} is repeated here; the text shows every one, and can be built once "
                 "only one is left",
                 quoted(out_.document.strings()[child.key])));
    }
    if (!ascends && uses.size() == count) {
      warn("the keys here are not sorted, so a game may not find them; saving an edit sorts them");
    }
  }

  [[gnu::always_inline]] void readChild(StringId key, size_t typeOffset, size_t slot,
                                        size_t depth) {
    Node node = typeAt(typeOffset);
    const uint32_t value = wordAt(slot);
    const auto offset = static_cast<uint32_t>(isOutOfLine(node.type) ? value : slot);
    if (node.type >= Type::Int && node.type <= Type::UInt) {
      node.bits = value;
    } else if (isContainer(node.type)) {
      in_.slice(value, 4, "a container");
      if (typeAt(value).type != node.type) {
        throw Error(slot, format("this should point to {}, and does not; the file is damaged",
                                 describe(node.type)));
      }
      node = readContainer(value, depth + 1);
    } else if (node.type == Type::String) {
      checkIndex(value, tables_.strings.size(), slot, "string");
      node.bits = tables_.strings[value];
    } else if (node.type == Type::Binary && out_.format.hasBlobTable) {
      checkIndex(value, tables_.blobs.size(), slot, "blob");
      node = out_.document.binary(tables_.blobs[value]);
      if (!blobs_.insert(value).second) out_.layout.sharesValues = true;
    } else if (isOutOfLine(node.type)) {
      node = readOutOfLine(node.type, value);
      end_ = std::max(end_, value + valueSize(node, out_.document));
    } else if (node.type == Type::Bool) {
      node.bits = std::min(value, 1U);
    }
    node.key = key;
    const InternTable& strings = out_.document.strings();
    addWeight(
        kNodeWeight + strings[key].size() + (hasBytes(node.type) ? strings[node.low()].size() : 0),
        slot);
    children_.push_back(node);
    offsets_.push_back(offset);
  }

  Node readOutOfLine(Type type, uint32_t offset) {
    if (offset > rootOffset_) out_.layout.valuesAmongContainers = true;
    if (!values_.insert(offset).second) out_.layout.sharesValues = true;
    if (is64Bits(type)) return {type, 0, 0, in_.read<uint64_t>(offset, "a 64-bit value")};
    constexpr std::string_view kWhat = "binary data";
    const auto length = in_.read<uint32_t>(offset, kWhat);
    const uint64_t rest = uint64_t{offset} + 4;
    if (type == Type::Binary) return out_.document.binary(in_.slice(rest, length, kWhat));
    const auto alignment = in_.read<uint32_t>(rest, kWhat);
    if (alignment > kMaxAlignment) throw Error(static_cast<size_t>(rest), kAlignmentTooLarge);
    return out_.document.alignedBinary(in_.slice(rest + 4, length, kWhat), alignment);
  }

  ByteView bytes_;
  Baseline out_;
  Tables tables_;
  ByteReader in_;
  uint32_t rootOffset_ = 0;
  HashMap<uint32_t, Stored> stored_;
  HashSet<uint32_t> values_;  // by offset
  HashSet<uint32_t> blobs_;   // by index in their table
  // Of the containers that are being read.
  std::vector<Node> children_;
  std::vector<uint32_t> offsets_;
  uint64_t weight_ = 0;
  size_t slots_ = 0;
  size_t end_ = 0;  // of the last node
  size_t deepest_ = 0;
};

}  // namespace

bool looksLikeByml(ByteView bytes) {
  if (bytes.size() < 4) return false;
  // The version is a small number, so its high byte is one that no text has.
  return (bytes.starts_with("BY") && bytes[2] == 0) || (bytes.starts_with("YB") && bytes[3] == 0);
}

Baseline readBinary(ByteView bytes) { return Reader(bytes).run(); }

}  // namespace lw::byml
