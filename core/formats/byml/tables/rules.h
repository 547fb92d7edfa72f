#pragma once

// What the data of a table cannot show about it.

#include <functional>
#include <optional>

#include "formats/byml/edit/matching.h"

namespace lw::byml {

enum class RowOrder : uint8_t {
  Kept,   // it is a part of the meaning
  Slots,  // and so is each item's index
  Free,
  ByKey,  // derived: strings by their bytes, numbers as unsigned
  ByCrc   // derived, from the CRC-32 of the key
};

// For one place in a table, and those under it.
struct TableRule {
  std::string_view name;  // the key of the place, or "*" for any other key and for items
  ListKey key;
  RowOrder order = RowOrder::Kept;
  const TableRule* children = nullptr;
  size_t childCount = 0;
  bool isDerived = false;

  const TableRule& under(std::string_view childKey) const;
  bool keepsOrder() const { return order == RowOrder::Kept || order == RowOrder::Slots; }
};

inline constexpr TableRule kNoRule;

// That of a whole file. Tag must be in its readable form.
const TableRule& ruleOf(Value root, std::string_view fileName);
bool isActorInfoRule(const TableRule& rule);
bool isGameDataRule(const TableRule& rule);

// Whether the order of a container's children means something.
bool hasOrder(Value container, const TableRule& rule);

// The key of a list: the rule's, or else one that is worked out from its versions.
ListKey keyUnder(const TableRule& rule, std::span<const Value> versions);

// For each child of `from`, its index in `to`, or kUnmatched. Both are containers of one type.
std::vector<uint32_t> matchChildren(Value from, Value to, const TableRule& rule,
                                    const ListKey& key);

// Bytes that sort as a string or an integer does in a table.
std::string sortingName(Value field);

// A container of `document` with its children in the order of their names. Equal names keep theirs.
Node sortedBy(Document& document, Value container, const std::function<std::string(Value)>& name);

// A document as paths, patches and merges see it. The document must outlive this.
class Meaning {
 public:
  Meaning(const Document& document, std::string_view fileName);

  const Document& document() const { return readable_ ? *readable_ : *document_; }
  Value root() const { return document().root(); }
  const TableRule& rule() const { return *rule_; }

 private:
  const Document* document_;
  std::optional<Document> readable_;
  const TableRule* rule_;
};

}  // namespace lw::byml
