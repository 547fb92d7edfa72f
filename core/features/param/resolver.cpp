// How each kind of member inherits. Classes and parents are found in resolver_links.cpp.

#include "features/param/resolver.h"

#include <algorithm>

namespace lw::param {
namespace {

using byml::Type;
using Kind = Effective::Kind;

constexpr size_t kMaxDepth = 200;
constexpr size_t kMaxNodes = 1'000'000;
constexpr Doubts kAssumed = {.assumed = true};

bool isDirective(std::string_view key) { return key == kParentKey || key == kTypeKey; }

Kind kindOf(const Member& member, bool isElement) {
  if (isElement || member.shape == Shape::Prop || member.shape == Shape::Embed) {
    return member.holdsObjects() ? Kind::Object : Kind::Value;
  }
  return member.shape == Shape::Buffer ? Kind::Buffer : Kind::Map;
}

// What is not written as its member asks stays as it is, for the checks to report.
Kind kindOf(byml::Value written, const Member* member, bool isElement) {
  if (member == nullptr) {
    if (written.type() == Type::Array) return Kind::Buffer;
    return written.type() == Type::Dictionary && !looksLikeOneValue(written) ? Kind::Object
                                                                             : Kind::Value;
  }
  const Kind kind = kindOf(*member, isElement);
  const Type expected = kind == Kind::Buffer ? Type::Array : Type::Dictionary;
  return written.type() == expected ? kind : Kind::Value;
}

// Whether a file wrote it, so that the way in which it is inherited makes a difference.
bool hasWrittenChildren(const Effective* node) {
  return node != nullptr && std::ranges::any_of(node->children, [](const Effective::Child& child) {
           return child.node->file != nullptr;
         });
}

bool isSameMember(const Member& ours, const Effective& theirs) {
  if (theirs.ignored) return false;
  return theirs.member == nullptr ||
         (theirs.member->shape == ours.shape && theirs.member->type.kind == ours.type.kind);
}

Doubts doubtsOfParent(const Effective::Child& parent) {
  return parent.node != nullptr ? parent.doubts | parent.node->doubts : parent.doubts;
}

}  // namespace

// Children by key, in the order in which they first came.
class Resolver::Entries {
 public:
  Entries() = default;
  explicit Entries(const Child& parent) : absent_(doubtsOfParent(parent)) {
    if (parent.node == nullptr || parent.node->kind == Kind::Buffer) return;
    for (const Child& child : parent.node->children) {
      put({child.key, child.node, child.doubts | parent.doubts});
    }
  }

  Child find(std::string_view key) const {
    const auto found = byKey_.find(key);
    return found != byKey_.end() ? found->second : Child{key, nullptr, absent_};
  }
  bool has(std::string_view key) const { return byKey_.contains(key); }
  void put(const Child& child) { byKey_[child.key] = child; }

  std::vector<Child> list() const {
    std::vector<Child> children;
    children.reserve(byKey_.size());
    for (const auto& [key, child] : byKey_) children.push_back(child);
    return children;
  }

  std::vector<Child> sorted() const {
    std::vector<Child> children = list();
    std::ranges::stable_sort(children, {}, &Child::key);
    return children;
  }

 private:
  HashMap<std::string_view, Child> byKey_;
  Doubts absent_;
};

void Resolver::spend(size_t nodes) {
  if (nodes > 4 * kMaxNodes - spent_) throw Error("its effective values are too many to list");
  spent_ += nodes;
}

Effective& Resolver::create(Kind kind, const Member* member, bool isElement) {
  spend(4);
  Effective& node = nodes_.emplace_back();
  node.kind = kind;
  node.member = member;
  node.isElement = isElement;
  if (kind == Kind::Object && member != nullptr) node.className = member->className;
  return node;
}

Effective& Resolver::createIn(const Effective& holder, byml::Value written, const Member* member) {
  const bool isElement = holder.kind != Kind::Object;
  Effective& node = create(kindOf(written, member, isElement), member, isElement);
  node.file = holder.file;
  node.written = written;
  node.holder = &holder;
  return node;
}

const Effective& Resolver::defaultOf(const Member& member, bool isElement) {
  const Effective*& known = (isElement ? elementDefaults_ : resolved_)[&member];
  if (known == nullptr) {
    Effective& node = create(kindOf(member, isElement), &member, isElement);
    if (node.kind == Kind::Value) node.written = member.fallback;
    known = &fill(node, {});
  }
  return *known;
}

const Effective& Resolver::resolve(const File& file) {
  if (const auto known = resolved_.find(&file); known != resolved_.end()) return *known->second;
  Effective& root = create(Kind::Object, nullptr, false);
  root.file = &file;
  if (file.root().type() == Type::Dictionary) root.written = file.root();
  root.className = classOfRoot(file);
  inProgress_.push_back(&file);
  fill(root, {});
  inProgress_.pop_back();
  resolved_[&file] = &root;
  return root;
}

const Effective& Resolver::fill(Effective& node, Child parent) {
  if (++depth_ > kMaxDepth) throw Error("its effective values are nested too deeply");
  node.replaces = parent.node;
  switch (node.kind) {
    case Kind::Object: fillObject(node, parent); break;
    case Kind::Buffer: fillBuffer(node, parent); break;
    case Kind::Map: fillMap(node, parent); break;
    case Kind::Value: break;
  }
  --depth_;
  spend(node.children.size() + (parent.node != nullptr ? parent.node->children.size() : 0));
  for (const Child& child : node.children) {
    node.weight += child.node->weight;
    node.height = std::max(node.height, child.node->height + 1);
    if (node.weight > kMaxNodes) throw Error("its effective values are too many to list");
  }
  if (node.height > kMaxDepth) throw Error("its effective values are nested too deeply");
  return node;
}

void Resolver::fillObject(Effective& node, Child parent) {
  chooseClass(node);
  const byml::Value path = node.written.find(kParentKey);
  if (path && (path.type() != Type::String || !path.string().empty())) {
    parent = followParent(node, path);
  } else if (node.member == nullptr && !isKnownToMerge(node)) {
    // It may be a map that replaces its parent's.
    parent = asDictionary(parent);
    if (hasWrittenChildren(parent.node)) parent.doubts.assumed = true;
  }
  if (node.type != nullptr) {
    fillMembers(node, parent);
  } else {
    fillWithoutClass(node, parent);
  }
}

void Resolver::fillMembers(Effective& node, Child parent) {
  const Entries inherited(parent);
  Entries entries;
  for (const byml::Value written : node.written) {
    const std::string_view key = written.key();
    if (isDirective(key) || entries.has(key)) continue;
    const Member* member = node.type->find(key);
    Effective& child = createIn(node, written, member);
    Child before = inherited.find(key);
    if (member == nullptr && !node.type->skips(key)) {
      child.kind = Kind::Value;
      child.ignored = true;
    }
    if (child.ignored ||
        (member != nullptr && before.node != nullptr && !isSameMember(*member, *before.node))) {
      before.node = nullptr;
    }
    entries.put({key, &fill(child, before)});
  }
  for (const Member& member : node.type->members) {
    if (entries.has(member.name)) continue;
    Child child = inherited.find(member.name);
    if (child.node == nullptr || !isSameMember(member, *child.node)) {
      child.node = &defaultOf(member, false);
    }
    entries.put(child);
  }
  spend(node.type->skipped.size());
  for (const std::string& name : node.type->skipped) {
    if (!entries.has(name) && inherited.has(name)) entries.put(inherited.find(name));
  }
  node.doubts.incomplete = doubtsOfParent(parent).incomplete;
  node.children = entries.sorted();
}

void Resolver::fillWithoutClass(Effective& node, Child parent) {
  Entries entries(parent);
  for (const byml::Value written : node.written) {
    const Child before = entries.find(written.key());
    if (isDirective(before.key) || (before.node != nullptr && node.holds(before))) continue;
    entries.put({written.key(), &fill(createIn(node, written, nullptr), before)});
  }
  node.doubts = doubtsOfParent(parent);
  node.children = entries.sorted();
}

// Without a schema, a child may give just a part of what looked like a vector.
Resolver::Child Resolver::asDictionary(Child parent) {
  const Effective* value = parent.node;
  if (value == nullptr || value->kind != Kind::Value || value->written.type() != Type::Dictionary) {
    return parent;
  }
  Effective& dictionary = create(Kind::Object, nullptr, false);
  dictionary.file = value->file;
  dictionary.written = value->written;
  dictionary.holder = value->holder;
  parent.node = &fill(dictionary, {});
  return parent;
}

void Resolver::fillBuffer(Effective& node, Child parent) {
  const Member* member = node.member;
  const bool isKnown = member != nullptr && member->inheritance.has_value();
  const bool adds = member != nullptr && member->assumedInheritance() == Inheritance::Add;
  if (adds || !isKnown) node.doubts = doubtsOfParent(parent);
  if (hasWrittenChildren(parent.node) && parent.node->kind == Kind::Buffer) {
    if (!isKnown) node.doubts.assumed = true;
    for (const Child& child : adds ? std::span(parent.node->children) : std::span<const Child>()) {
      node.children.push_back({"", child.node, child.doubts | parent.doubts});
    }
  }
  for (const byml::Value written : node.written) {
    node.children.push_back({"", &fill(createIn(node, written, member), {}), node.doubts});
  }
  if (node.file == nullptr && member != nullptr && member->count > 0) {
    spend(member->count);
    node.children.assign(member->count, {"", &defaultOf(*member, true)});
  }
}

void Resolver::fillMap(Effective& node, Child parent) {
  const Member& member = *node.member;
  const Inheritance inheritance = member.assumedInheritance();
  if (inheritance == Inheritance::Replace) parent = {};
  if (!member.inheritance && !isKnownToMerge(node) && hasWrittenChildren(parent.node)) {
    parent.doubts = parent.doubts | kAssumed;
  }
  node.doubts = doubtsOfParent(parent);

  Entries entries(parent);
  for (const byml::Value written : node.written) {
    const Child before = entries.find(written.key());
    if (before.node != nullptr && node.holds(before)) continue;
    Effective& child = createIn(node, written, &member);
    fill(child, inheritance == Inheritance::Merge ? before : Child());
    child.replaces = before.node;
    entries.put({written.key(), &child});
  }

  Entries ordered;
  for (const std::string& key : member.keys) {
    const Child child = entries.find(key);
    const bool isSet = child.node != nullptr && child.node->file != nullptr;
    const Doubts unread = {.incomplete = node.doubts.incomplete};
    ordered.put(isSet ? child : Child{key, &defaultOf(member, true), unread});
  }
  for (const Child& child : entries.sorted()) {
    if (!ordered.has(child.key)) ordered.put(child);
  }
  node.children = ordered.list();
}

}  // namespace lw::param
