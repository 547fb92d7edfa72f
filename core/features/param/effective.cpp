#include "features/param/effective.h"

#include <algorithm>
#include <charconv>

namespace lw::param {
namespace {

size_t indexNamed(std::string_view key) {
  size_t index = 0;
  const char* end = key.data() + key.size();
  const std::from_chars_result read = std::from_chars(key.data(), end, index);
  return read.ec == std::errc() && read.ptr == end ? index : SIZE_MAX;
}

}  // namespace

const Effective::Child* Effective::find(std::string_view key) const {
  const size_t index = kind == Kind::Buffer
                           ? indexNamed(key)
                           : std::ranges::find(children, key, &Child::key) - children.begin();
  return index < children.size() ? &children[index] : nullptr;
}

std::string Effective::keyAt(size_t index) const {
  return kind == Kind::Buffer ? std::to_string(index) : std::string(children[index].key);
}

const Effective* findByKeys(const Effective& root, const Keys& keys) {
  const Effective* at = &root;
  for (const std::string& key : keys) {
    const Effective::Child* child = at->find(key);
    if (child == nullptr) return nullptr;
    at = child->node;
  }
  return at;
}

byml::Value findByKeys(byml::Value root, const Keys& keys) {
  for (const std::string& key : keys) {
    root = root.type() == byml::Type::Array ? root.at(indexNamed(key)) : root.find(key);
  }
  return root;
}

Keys keysInFile(const Effective& node) {
  if (node.holder == nullptr) return {};
  Keys keys = keysInFile(*node.holder);
  keys.push_back(node.holder->kind == Effective::Kind::Buffer
                     ? std::to_string(node.written.id() - node.holder->written.at(0).id())
                     : std::string(node.written.key()));
  return keys;
}

bool isKnownToMerge(const Effective& node) {
  return node.holder != nullptr && node.holder->className == "engine__actor__ActorParam" &&
         node.written.key() == "Components";
}

Doubts allDoubts(const Effective& node) {
  Doubts doubts = node.doubts;
  for (const Effective::Child& child : node.children) {
    doubts = doubts | child.doubts | allDoubts(*child.node);
  }
  return doubts;
}

bool sameEffect(const Effective& a, const Effective& b) {
  if (a.kind != b.kind || a.className != b.className) return false;
  if (a.kind == Effective::Kind::Value) return sameValue(a.written, b.written);
  const auto counting = [](const Effective& node) {
    std::vector<Effective::Child> children = node.children;
    std::erase_if(children, [](const Effective::Child& child) { return child.node->ignored; });
    return children;
  };
  return std::ranges::equal(counting(a), counting(b), [](const auto& left, const auto& right) {
    return left.key == right.key && sameEffect(*left.node, *right.node);
  });
}

std::string describeType(const Effective& node) {
  if (node.kind == Effective::Kind::Object) return std::string(node.className);
  if (node.member == nullptr) return "";
  if (!node.isElement) return describe(*node.member);
  return node.member->holdsObjects() ? node.member->className : describe(node.member->type);
}

Span Finding::span() const {
  if (!file->isText()) return {file->offsets[at.id()], 0};
  const byml::Place& place = file->parsed.placeOf(at);
  const bool isLong = place.style == byml::Style::Block || place.value.length == 0;
  return (onKey || isLong) && place.key.length > 0 ? place.key : place.value;
}

}  // namespace lw::param
