#include "features/param/guide.h"

#include <algorithm>

namespace lw::param {
namespace {

using byml::Type;
using Kind = Effective::Kind;

// `below` is the way on from a prop or an element, into its parts.
Type declaredWithin(const ValueType& type, std::span<const byml::Value> below) {
  // Files have bytes as either kind of integer.
  if (type.isDoubtful || type.kind == ValueKind::U8) return Type::Null;
  if (below.empty()) return nodeTypeOf(type.kind);
  const std::string_view key = below[0].key();
  const std::span<const std::string_view> parts = componentsOf(type.kind);
  if (std::ranges::find(parts, key) == parts.end()) return Type::Null;
  if (key == kCurveData && below.size() == 1) return Type::Array;
  const size_t depth = key == kCurveData ? 2 : 1;
  return below.size() == depth ? nodeTypeOf(componentType(type.kind, key).kind) : Type::Null;
}

Type declaredAt(const Effective& node, std::span<const byml::Value> below) {
  const Member* member = node.member;
  if (member == nullptr) return Type::Null;
  if (member->shape == Shape::Prop || (node.isElement && !member->holdsObjects())) {
    return declaredWithin(member->type, below);
  }
  if (!below.empty()) return Type::Null;
  return member->shape == Shape::Buffer && !node.isElement ? Type::Array : Type::Dictionary;
}

bool holdsFloat(byml::Value value) {
  bool holds = value.type() == Type::Float;
  for (const byml::Value part : value) holds = holds || holdsFloat(part);
  return holds;
}

// A parent that is read from a text may have a whole number where its own parent has a float.
byml::Value modelFor(const Effective& nearest) {
  for (const Effective* one = &nearest;
       one != nullptr && one->file != nullptr && one->kind == Kind::Value; one = one->replaces) {
    if (holdsFloat(one->written)) return one->written;
  }
  return nearest.written;
}

}  // namespace

const Effective* Guide::childOf(const Effective& node, byml::Value parent,
                                byml::Value child) const {
  if (node.kind == Kind::Value || node.written.type() != parent.type()) return nullptr;
  if (node.kind == Kind::Buffer) {
    // Its own elements come after those that it inherits.
    const size_t own = child.id() - parent.at(0).id();
    const size_t count = node.written.size();
    return own < count ? node.children[node.children.size() - count + own].node : nullptr;
  }
  auto& entries = entries_[&node];
  if (entries.empty()) {
    for (const Effective::Child& entry : node.children) entries.try_emplace(entry.key, entry.node);
  }
  const auto found = entries.find(child.key());
  return found != entries.end() ? found->second : nullptr;
}

Guide::Answer Guide::at(std::span<const byml::Value> way) const {
  Answer answer;
  const Effective* node = root_;
  size_t depth = 0;
  while (true) {
    if (node->replaces != nullptr && node->replaces->file != nullptr) {
      answer.inherited = modelFor(*node->replaces);
      answer.inheritedAt = depth;
    }
    const Effective* next =
        depth + 1 < way.size() ? childOf(*node, way[depth], way[depth + 1]) : nullptr;
    if (next == nullptr) break;
    node = next;
    ++depth;
  }
  answer.declared = declaredAt(*node, way.subspan(depth + 1));
  return answer;
}

}  // namespace lw::param
