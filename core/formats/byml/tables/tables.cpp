#include "formats/byml/tables/tables.h"

#include <algorithm>

#include "base/crc32.h"
#include "formats/byml/edit/value_numbers.h"
#include "formats/byml/tables/rules.h"
#include "formats/byml/tables/save_sizes.h"
#include "formats/byml/tables/tag_table.h"

namespace lw::byml {
namespace {

// Of two values that are not the same.
bool sameUnder(const TableRule& rule, Value a, Value b, RowComparer& comparer) {
  if (rule.isDerived) return true;
  if (rule.childCount == 0 && rule.keepsOrder()) return false;
  if (!isContainer(a.type()) || a.type() != b.type() || a.node().form != b.node().form ||
      a.size() != b.size()) {
    return false;
  }
  const bool isInOrder = hasOrder(a, rule);
  const std::vector<uint32_t> matches = matchChildren(a, b, rule, rule.key);
  for (uint32_t i = 0; i < a.size(); ++i) {
    if (matches[i] == kUnmatched || (isInOrder && matches[i] != i)) return false;
    const Value x = a.at(i);
    const Value y = b.at(matches[i]);
    if (!comparer.same(x, y) && !sameUnder(rule.under(x.key()), x, y, comparer)) return false;
  }
  return true;
}

// The same container, if `change` gives each child back.
template <typename Change>
Node withChildren(Document& document, Value container, const Change& change) {
  std::vector<Node> children;
  bool differs = false;
  for (const Value child : container) {
    children.push_back(document.keyed(child.key(), change(child)));
    differs = differs || children.back().bits != child.node().bits ||
              children.back().type != child.type();
  }
  const Node node = container.node();
  return differs ? document.container(node.type, children, node.form) : node;
}

Node withRowsSorted(Document& document, Value value, const TableRule& rule) {
  if (isMap(value.type()) && rule.childCount != 0) {
    return withChildren(document, value, [&](Value child) {
      return withRowsSorted(document, child, rule.under(child.key()));
    });
  }
  if (value.type() != Type::Array || rule.keepsOrder() || rule.order == RowOrder::Free) {
    return value.node();
  }
  return sortedBy(document, value, [&](Value row) {
    const Value key = keyField(row, rule.key.field);
    return sortingName(rule.order == RowOrder::ByCrc ? document.add(Node::of(crc32(key.string())))
                                                     : key);
  });
}

Node actorHashes(Document& document, Value actors) {
  std::vector<Node> hashes;
  for (const Value actor : actors) {
    const uint32_t hash = crc32(actor.find("name").string());
    hashes.push_back(hash >> 31U == 0 ? Node::of(static_cast<int32_t>(hash)) : Node::of(hash));
  }
  return document.container(Type::Array, hashes);
}

Node withPart(Document& document, Value root, std::string_view key, Node part) {
  if (sameValue(root.find(key), document.add(part))) return root.node();
  return withChildren(document, root,
                      [&](Value child) { return child.key() == key ? part : child.node(); });
}

Node tidyRoot(Document& document, std::string_view fileName) {
  if (isReadableTagTable(document.root())) return storeTagTable(document.root(), document);
  if (const std::optional<Document> readable = readTagTable(document.root())) {
    const Node stored = storeTagTable(readable->root(), document);
    return sameValue(document.add(stored), document.root()) ? document.root().node() : stored;
  }
  const TableRule& rule = ruleOf(document.root(), fileName);
  if (&rule == &kNoRule) return document.root().node();
  const Value root = document.add(withRowsSorted(document, document.root(), rule));
  if (isActorInfoRule(rule)) {
    return withPart(document, root, "Hashes", actorHashes(document, root.find("Actors")));
  }
  if (isGameDataRule(rule)) {
    return withPart(document, root, "MetaData", computeMetaData(document, root));
  }
  return root.node();
}

}  // namespace

bool sameMeaning(const Document& a, const Document& b, std::string_view fileName) {
  if (sameValue(a.root(), b.root())) return true;
  const Meaning first(a, fileName);
  const Meaning second(b, fileName);
  RowComparer comparer;
  return &first.rule() == &second.rule() &&
         sameUnder(first.rule(), first.root(), second.root(), comparer);
}

bool tidy(Document& document, std::string_view fileName) {
  const Node root = tidyRoot(document, fileName);
  const bool changes = root.bits != document.root().node().bits;
  document.setRoot(root);
  return changes;
}

std::optional<Document> readableForm(const Document& document) {
  return readTagTable(document.root());
}

}  // namespace lw::byml
