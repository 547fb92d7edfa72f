#pragma once

// The type bytes, and what the reader and the writer both know of the layouts.

#include <optional>

#include "formats/byml/model.h"

namespace lw::byml {

inline constexpr size_t kHeaderSize = 16;
inline constexpr size_t kLongHeaderSize = 20;
inline constexpr uint16_t kLastVersion = 7;

inline constexpr uint8_t kStringTable = 0xC2;
inline constexpr uint8_t kBlobTable = 0xC3;
inline constexpr uint8_t kOrderedDictionary = 0xC4;
inline constexpr uint8_t kRelocatedTable = 0xC5;
inline constexpr uint8_t kUniformArray = 0xC8;

constexpr uint8_t typeByteOf(const Node& node) {
  if (node.type == Type::Dictionary && node.form == kOrderedForm) return kOrderedDictionary;
  if (node.type == Type::Array && node.form == kUniformForm) return kUniformArray;
  return static_cast<uint8_t>(static_cast<uint8_t>(node.type) + node.form);
}

// A node with only its type and form, if the byte is that of a value.
constexpr std::optional<Node> nodeOfTypeByte(uint8_t byte) {
  if ((byte & 0xF0U) == 0x20) return Node{Type::HashMap, static_cast<uint8_t>(byte & 0x0FU)};
  if (byte == kOrderedDictionary) return Node{Type::Dictionary, kOrderedForm};
  if (byte == kUniformArray) return Node{Type::Array, kUniformForm};
  const bool known = (byte >= 0xA0 && byte <= 0xA2) || byte == 0xC0 || byte == 0xC1 ||
                     (byte >= 0xD0 && byte <= 0xD6) || byte == 0xFF;
  return known ? std::optional(Node{static_cast<Type>(byte)}) : std::nullopt;
}

constexpr bool is64Bits(Type type) { return type >= Type::Int64 && type <= Type::Double; }

// Whether the slot holds an offset.
constexpr bool isOutOfLine(Type type) {
  return isContainer(type) || isBlob(type) || is64Bits(type);
}

constexpr size_t hashKeySize(uint8_t form) { return 4 * (size_t{form} + 1); }

// Of an index in the order table of a dictionary.
constexpr size_t orderIndexSize(size_t count) {
  if (count < 0x100) return 1;
  return count < 0x10000 ? 2 : 4;
}

inline size_t containerSize(const Node& node) {
  const size_t count = node.high();
  if (node.type == Type::HashMap) {
    return 4 + (hashKeySize(node.form) + 4) * count + roundUp(count, 4);
  }
  if (node.type == Type::Array) {
    return 4 + (node.form == kUniformForm ? 4 : roundUp(count, 4)) + 4 * count;
  }
  return 4 + 8 * count +
         (node.form == kOrderedForm ? roundUp(orderIndexSize(count) * count, 4) : 0);
}

// Of a 64-bit value or a blob.
inline size_t valueSize(const Node& node, const Document& document) {
  return (node.type == Type::Binary ? 4 : 8) +
         (isBlob(node.type) ? document.strings()[node.low()].size() : 0);
}

// Numbers of one to four bytes. Unchecked.
inline uint32_t loadNarrow(const char* at, size_t size, ByteOrder order) {
  uint32_t value = 0;
  for (size_t i = 0; i < size; ++i) {
    value = value << 8U | static_cast<uint8_t>(at[order == ByteOrder::Big ? i : size - 1 - i]);
  }
  return value;
}

inline void storeNarrow(char* at, size_t value, size_t size, ByteOrder order) {
  for (size_t i = 0; i < size; ++i) {
    at[order == ByteOrder::Big ? size - 1 - i : i] = static_cast<char>(value >> (8 * i));
  }
}

}  // namespace lw::byml
