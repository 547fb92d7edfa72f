#include "features/param/override.h"

#include "base/format.h"

namespace lw::param {
namespace {

using byml::Node;
using byml::Type;
using Child = Effective::Child;
using Kind = Effective::Kind;
using Way = std::span<const std::string>;

const Child* nextOn(const Effective& node, Way way) {
  return way.empty() ? nullptr : node.find(way.front());
}

// What is written under an assumption must be right if the assumption is wrong.
bool surelyInherits(const Effective& collection, Inheritance least) {
  const Member* member = collection.member;
  return member != nullptr && (member->inheritance || isKnownToMerge(collection)) &&
         member->assumedInheritance() >= least;
}

[[noreturn]] void refuseElement(const Effective& buffer) {
  throw Error(format("a child can only add to {}; change this element in the file that sets it",
                     buffer.member->name));
}

// Each of these gives a node that states what `way` leads to.
class Restater {
 public:
  byml::Document& document() { return document_; }

  // For a child that its container inherits.
  Node inherited(const Effective& container, const Effective& child, Way way) {
    if (container.kind == Kind::Buffer) refuseElement(container);
    const bool continues =
        container.kind == Kind::Object || surelyInherits(container, Inheritance::Merge);
    return continues ? continuing(child, way) : whole(child, way);
  }

 private:
  // For a place where the rest of the node is still inherited.
  Node continuing(const Effective& node, Way way) {
    const bool inherits = node.kind == Kind::Object || surelyInherits(node, Inheritance::Add);
    if (node.kind == Kind::Value || !inherits || node.file == nullptr) return whole(node, way);
    std::vector<Node> children = classEntry(node);
    if (const Child* next = nextOn(node, way)) {
      children.push_back(document_.keyed(next->key, inherited(node, *next->node, way.subspan(1))));
    }
    return container(node, children);
  }

  // For a place that inherits nothing.
  Node whole(const Effective& node, Way way) {
    if (node.kind == Kind::Value) {
      if (!node.written) throw Error("the schema does not give its default, so type it yourself");
      return document_.copy(node.written);
    }
    if (node.kind == Kind::Object && !node.written.find(kParentKey).string().empty()) {
      return extended(node, way);
    }
    std::vector<Node> children = classEntry(node);
    const Child* next = nextOn(node, way);
    for (const Child& child : node.children) {
      if (&child != next && child.node->file == nullptr && node.kind != Kind::Buffer) continue;
      const Node stated = whole(*child.node, &child == next ? way.subspan(1) : Way());
      children.push_back(document_.keyed(child.key, stated));
    }
    return container(node, children);
  }

  // As its file writes it, for a place where it has the same parent as there.
  Node extended(const Effective& node, Way way) {
    const Child* next = nextOn(node, way);
    if (next == nullptr) return document_.copy(node.written);
    const bool isHeld = node.holds(*next);
    std::vector<Node> children;
    for (const byml::Value written : node.written) {
      const bool isNext = isHeld && written.id() == next->node->written.id();
      children.push_back(document_.keyed(
          written.key(), isNext ? extended(*next->node, way.subspan(1)) : document_.copy(written)));
    }
    if (!isHeld) {
      children.push_back(document_.keyed(next->key, inherited(node, *next->node, way.subspan(1))));
    }
    return container(node, children);
  }

  // A `$type` is not inherited.
  std::vector<Node> classEntry(const Effective& node) {
    if (node.kind != Kind::Object || node.statedClass().empty()) return {};
    return {document_.keyed(kTypeKey, document_.string(node.statedClass()))};
  }

  Node container(const Effective& node, const std::vector<Node>& children) {
    return document_.container(node.kind == Kind::Buffer ? Type::Array : Type::Dictionary,
                               children);
  }

  byml::Document document_;
};

}  // namespace

byml::TextEdit overrideEdit(const Effective& root, const Keys& keys) {
  if (findByKeys(root, keys) == nullptr) throw Error("there is no such value");
  const Effective* node = &root;
  for (Way way = keys; !way.empty(); way = way.subspan(1)) {
    const Child& next = *nextOn(*node, way);
    if (!node->holds(next)) {
      Restater restater;
      const Node stated = restater.inherited(*node, *next.node, way.subspan(1));
      return byml::addEntry(root.file->text, root.file->parsed, node->written, next.key,
                            restater.document().add(stated));
    }
    node = next.node;
  }
  throw Error("this file already sets it");
}

}  // namespace lw::param
