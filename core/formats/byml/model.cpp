#include "formats/byml/model.h"

#include <algorithm>

namespace lw::byml {
namespace {

std::vector<Value> sortedRun(const Storage* storage, NodeId first, uint32_t count) {
  std::vector<Value> run(count);
  for (uint32_t i = 0; i < count; ++i) run[i] = {storage, first + i};
  std::ranges::stable_sort(run, [](Value a, Value b) {
    const int order = a.key().compare(b.key());
    return order != 0 ? order < 0 : a.id() < b.id();
  });
  return run;
}

constexpr StringId kUnknown = 0xFFFFFFFF;

struct Comparer {
  bool sameString(StringId x, StringId y) {
    if (x < knownInB.size() && knownInB[x] == y) return true;
    if (a->strings[x] != b->strings[y]) return false;
    if (x < knownInB.size()) knownInB[x] = y;
    return true;
  }

  bool same(const Node& x, const Node& y) {
    if (x.type != y.type || x.form != y.form || x.high() != y.high()) return false;
    if (isContainer(x.type)) return sameChildren(x, y);
    return hasBytes(x.type) ? sameString(x.low(), y.low()) : x.low() == y.low();
  }

  bool sameChildren(const Node& x, const Node& y) {
    for (uint32_t i = 0; i < x.high(); ++i) {
      const Node& left = a->nodes[x.low() + i];
      const Node& right = b->nodes[y.low() + i];
      if (!sameString(left.key, right.key)) {
        const bool anyOrder =
            x.type == Type::HashMap || (x.type == Type::Dictionary && x.form != kOrderedForm);
        return anyOrder && sameOnceSorted(x.low() + i, y.low() + i, x.high() - i);
      }
      if (!same(left, right)) return false;
    }
    return true;
  }

  bool sameOnceSorted(NodeId firstOfA, NodeId firstOfB, uint32_t count) {
    return std::ranges::equal(
        sortedRun(a, firstOfA, count), sortedRun(b, firstOfB, count),
        [this](Value x, Value y) { return x.key() == y.key() && same(x.node(), y.node()); });
  }

  const Storage* a;
  const Storage* b;
  std::vector<StringId> knownInB;  // by string of `a`; only worth having for a whole document
};

}  // namespace

std::string_view describe(Type type) {
  switch (type) {
    case Type::HashMap: return "a hash map";
    case Type::String: return "a string";
    case Type::Binary: return "binary data (!!binary)";
    case Type::AlignedBinary: return "aligned binary data (!!file)";
    case Type::Array: return "an array";
    case Type::Dictionary: return "a dictionary";
    case Type::Bool: return "a bool";
    case Type::Int: return "an integer";
    case Type::Float: return "a float";
    case Type::UInt: return "an unsigned integer (!u)";
    case Type::Int64: return "a 64-bit integer (!l)";
    case Type::UInt64: return "an unsigned 64-bit integer (!ul)";
    case Type::Double: return "a 64-bit float (!f64)";
    default: return "null";
  }
}

Value Value::find(std::string_view key) const {
  if (!isMap(type())) return {};
  for (const Value child : *this) {
    if (child.key() == key) return child;
  }
  return {};
}

int64_t Value::integer() const {
  switch (type()) {
    case Type::Int: return static_cast<int32_t>(node().low());
    case Type::UInt:
    case Type::Int64:
    case Type::UInt64: return static_cast<int64_t>(node().bits);
    default: return 0;
  }
}

double Value::number() const {
  switch (type()) {
    case Type::Float: return std::bit_cast<float>(node().low());
    case Type::Double: return std::bit_cast<double>(node().bits);
    case Type::UInt64: return static_cast<double>(node().bits);
    default: return static_cast<double>(integer());
  }
}

Document::Document() : storage_(std::make_unique<Storage>()) { storage_->nodes.emplace_back(); }

Node Document::alignedBinary(ByteView bytes, uint32_t alignment) {
  return {Type::AlignedBinary, 0, 0, intern(bytes) | uint64_t{alignment} << 32U};
}

Node Document::keyed(std::string_view key, Node node) {
  node.key = intern(key);
  return node;
}

Node Document::container(Type type, std::span<const Node> children, uint8_t form) {
  std::vector<Node>& nodes = storage_->nodes;
  const uint64_t first = nodes.size();
  nodes.insert(nodes.end(), children.begin(), children.end());
  return {type, form, 0, first | uint64_t{children.size()} << 32U};
}

Node Document::copy(Value value) {
  Node node = value.node();
  node.key = 0;
  if (hasBytes(node.type)) node.bits = intern(value.string()) | uint64_t{node.high()} << 32U;
  if (!isContainer(node.type)) return node;
  std::vector<Node> children;
  children.reserve(value.size());
  for (const Value child : value) children.push_back(keyed(child.key(), copy(child)));
  return container(node.type, children, node.form);
}

Value Document::add(Node node) {
  storage_->nodes.push_back(node);
  return (*this)[static_cast<NodeId>(storage_->nodes.size() - 1)];
}

bool sameValue(Value a, Value b) {
  Comparer comparer{a.storage_, b.storage_};
  if (a && a.id() == Document::kRoot)
    comparer.knownInB.resize(a.storage_->strings.size(), kUnknown);
  return comparer.same(a.node(), b.node());
}

std::vector<Value> sortedByKey(Value map) {
  return sortedRun(map.storage_, map.node().low(), map.size());
}

}  // namespace lw::byml
