#include "formats/byml/edit/value_numbers.h"

#include "base/crc32.h"
#include "formats/byml/edit/matching.h"

namespace lw::byml {
namespace {

void appendForChecksum(Bytes& out, Value value, bool isOutline) {
  const auto appendNumber = [&](uint64_t number) {
    for (unsigned shift = 0; shift < 64; shift += 8) out += static_cast<char>(number >> shift);
  };
  const auto appendText = [&](std::string_view text) {
    appendNumber(text.size());
    out += text;
  };
  const auto appendChild = [&](Value child) {
    if (isOutline && !isOneValue(child)) {
      out += static_cast<char>(child.type());
    } else {
      appendForChecksum(out, child, false);
    }
  };
  const Node node = value.node();
  out += static_cast<char>(node.type);
  out += static_cast<char>(node.form);
  appendNumber(isContainer(node.type) || hasBytes(node.type) ? node.high() : node.bits);
  if (hasBytes(node.type)) appendText(value.string());
  if (node.type == Type::Array) {
    for (const Value item : value) appendChild(item);
  } else if (isMap(node.type)) {
    for (const Value entry : sortedByKey(value)) {
      appendText(entry.key());
      appendChild(entry);
    }
  }
}

}  // namespace

uint32_t checksumOf(Value value) {
  Bytes bytes;
  appendForChecksum(bytes, value, false);
  return crc32(bytes);
}

uint32_t outlineChecksumOf(Value value) {
  Bytes bytes = "outline";
  appendForChecksum(bytes, value, true);
  return crc32(bytes);
}

bool RowComparer::same(Value a, Value b) {
  const Node x = a.node();
  const Node y = b.node();
  if (x.type != y.type || x.form != y.form || x.high() != y.high()) return false;
  if (!isContainer(x.type)) return hasBytes(x.type) ? a.string() == b.string() : x.bits == y.bits;
  Value::Iterator other = b.begin();
  for (const Value child : a) {
    const std::pair keys(child.node().key, (*other).node().key);
    auto& known = known_[keys.first % known_.size()];
    if (known != keys && child.key() != (*other).key()) return sameValue(a, b);
    known = keys;
    if (!same(child, *other)) return false;
    ++other;
  }
  return true;
}

uint64_t fingerprint(Value value) {
  const Node node = value.node();
  uint64_t hash = hashNumber(static_cast<uint64_t>(node.type) << 8U | node.form);
  if (hasBytes(node.type)) return hashNumber(hash + hashBytes(value.string()) + node.high());
  if (!isContainer(node.type)) return hashNumber(hash + hashNumber(node.bits));
  for (const Value child : value) {
    const uint64_t part = fingerprint(child);
    // A sum, because the order of a map's keys does not count.
    hash = node.type == Type::Array ? hashNumber(hash + part)
                                    : hash + hashNumber(hashBytes(child.key()) ^ part);
  }
  return hashNumber(hash);
}

uint32_t ValueNumbers::of(Value value) {
  for (uint64_t hash = fingerprint(value);; ++hash) {
    const auto [entry, isNew] = byFingerprint_.try_emplace(hash, static_cast<uint32_t>(size()));
    if (isNew) values_.push_back(value);
    if (isNew || sameValue(values_[entry->second], value)) return entry->second;
  }
}

}  // namespace lw::byml
