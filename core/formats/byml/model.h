#pragma once

// What a BYML file or its YAML says. All nodes are in one array, with each container's children
// side by side. Containers may share their children, so to edit, build anew.

#include <bit>
#include <memory>
#include <span>
#include <vector>

#include "base/intern_table.h"

namespace lw::byml {

// The values are the type bytes of the format.
enum class Type : uint8_t {
  HashMap = 0x20,
  String = 0xA0,
  Binary = 0xA1,
  AlignedBinary = 0xA2,
  Array = 0xC0,
  Dictionary = 0xC1,
  Bool = 0xD0,
  Int = 0xD1,
  Float = 0xD2,
  UInt = 0xD3,
  Int64 = 0xD4,
  UInt64 = 0xD5,
  Double = 0xD6,
  Null = 0xFF
};

constexpr bool isMap(Type type) { return type == Type::Dictionary || type == Type::HashMap; }
constexpr bool isContainer(Type type) { return type == Type::Array || isMap(type); }
constexpr bool isBlob(Type type) { return type == Type::Binary || type == Type::AlignedBinary; }
constexpr bool hasBytes(Type type) { return type == Type::String || isBlob(type); }

// For messages: "a float", "an unsigned integer (!u)".
std::string_view describe(Type type);

using NodeId = uint32_t;
using StringId = uint32_t;

// Node::form of a dictionary that stores the order of its keys, and of an array of one type. That
// of a hash map is the number of 32-bit words in a key, less one.
constexpr uint8_t kOrderedForm = 1;
constexpr uint8_t kUniformForm = 1;

struct Node {
  Type type = Type::Null;
  uint8_t form = 0;
  // In a map. A hash map's is the number as lower-case hexadecimal of full width: "0x0000002a".
  StringId key = 0;
  // A number's bits, not sign-extended. Otherwise two halves: a string and, above it, a blob's
  // alignment; or a container's first child and, above it, their count.
  uint64_t bits = 0;

  uint32_t low() const { return static_cast<uint32_t>(bits); }
  uint32_t high() const { return static_cast<uint32_t>(bits >> 32U); }

  static Node of(bool value) { return {Type::Bool, 0, 0, value ? 1U : 0U}; }
  static Node of(int32_t value) { return {Type::Int, 0, 0, static_cast<uint32_t>(value)}; }
  static Node of(uint32_t value) { return {Type::UInt, 0, 0, value}; }
  static Node of(int64_t value) { return {Type::Int64, 0, 0, static_cast<uint64_t>(value)}; }
  static Node of(uint64_t value) { return {Type::UInt64, 0, 0, value}; }
  static Node of(float value) { return {Type::Float, 0, 0, std::bit_cast<uint32_t>(value)}; }
  static Node of(double value) { return {Type::Double, 0, 0, std::bit_cast<uint64_t>(value)}; }
  static Node of(const char*) = delete;  // see Document::string
};

// The part of a Document that stays where it is when the document moves.
struct Storage {
  std::vector<Node> nodes;
  InternTable strings;
};

// A node of a document, or none. It is valid while the document lives, even if that moves or
// grows. None reads as a null without children, so look-ups can be chained.
class Value {
 public:
  class Iterator;

  Value() = default;
  Value(const Storage* storage, NodeId id) : storage_(storage), id_(id) {}

  explicit operator bool() const { return storage_ != nullptr; }
  NodeId id() const { return id_; }
  // With the id, it tells this from the values of other documents.
  const void* owner() const { return storage_; }
  Node node() const { return storage_ != nullptr ? storage_->nodes[id_] : Node(); }
  Type type() const { return node().type; }
  std::string_view key() const { return storage_ != nullptr ? storage_->strings[node().key] : ""; }

  // A container's children, in the order of the file or the text. A repeated key is there twice.
  uint32_t size() const { return isContainer(type()) ? node().high() : 0; }
  Iterator begin() const;
  Iterator end() const;
  Value at(size_t index) const {
    return index < size() ? Value(storage_, node().low() + static_cast<NodeId>(index)) : Value();
  }
  // The first child of a map with this key. It looks at each in turn.
  Value find(std::string_view key) const;

  // A string or a blob, and otherwise "".
  std::string_view string() const {
    return hasBytes(type()) ? storage_->strings[node().low()] : "";
  }
  uint32_t alignment() const { return type() == Type::AlignedBinary ? node().high() : 0; }
  bool boolean() const { return type() == Type::Bool && node().bits != 0; }
  // Any kind of integer, and otherwise 0. Cast a UInt64's back to unsigned.
  int64_t integer() const;
  // Any kind of number, and otherwise 0.
  double number() const;

 private:
  friend bool sameValue(Value a, Value b);
  friend std::vector<Value> sortedByKey(Value map);

  const Storage* storage_ = nullptr;
  NodeId id_ = 0;
};

class Value::Iterator {
 public:
  explicit Iterator(Value at) : at_(at) {}

  Value operator*() const { return at_; }
  bool operator==(const Iterator& other) const { return at_.id_ == other.at_.id_; }
  Iterator& operator++() {
    ++at_.id_;
    return *this;
  }

 private:
  Value at_;
};

inline Value::Iterator Value::begin() const { return Iterator({storage_, node().low()}); }
inline Value::Iterator Value::end() const { return Iterator({storage_, node().low() + size()}); }

// Built from the leaves up:
//   const std::array entries = {document.keyed("Life", Node::of(10))};
//   document.setRoot(document.container(Type::Dictionary, entries));
class Document {
 public:
  static constexpr NodeId kRoot = 0;

  // The root starts as null, which is what an empty file holds.
  Document();

  Value root() const { return (*this)[kRoot]; }
  Value operator[](NodeId id) const { return {storage_.get(), id}; }
  std::span<const Node> nodes() const { return storage_->nodes; }
  const InternTable& strings() const { return storage_->strings; }

  StringId intern(std::string_view text) { return storage_->strings.intern(text); }
  Node string(std::string_view text) { return {Type::String, 0, 0, intern(text)}; }
  Node binary(ByteView bytes) { return {Type::Binary, 0, 0, intern(bytes)}; }
  Node alignedBinary(ByteView bytes, uint32_t alignment);
  Node keyed(std::string_view key, Node node);
  // The children get the next ids. They must not be a part of nodes().
  Node container(Type type, std::span<const Node> children, uint8_t form = 0);
  // All of a value from any document, without its own key.
  Node copy(Value value);

  // Gives a node an id, so that it can be read or printed without being in a container.
  Value add(Node node);
  void setRoot(Node node) { storage_->nodes[kRoot] = node; }
  // Keeps the node's key. It changes every container that shares the node.
  void replace(NodeId id, Node node) {
    node.key = storage_->nodes[id].key;
    storage_->nodes[id] = node;
  }
  void reserve(size_t nodes) { storage_->nodes.reserve(nodes); }

 private:
  std::unique_ptr<Storage> storage_;
};

// Equal types and bits throughout. The order of keys counts only in an ordered dictionary.
bool sameValue(Value a, Value b);

// A map's children by key. Equal keys keep their order.
std::vector<Value> sortedByKey(Value map);

}  // namespace lw::byml
