// The keys and orders are those that the mod managers TKMM and UKMM use.

#include "formats/byml/tables/rules.h"

#include <algorithm>
#include <numeric>

#include "base/spelling.h"
#include "formats/byml/tables/save_sizes.h"
#include "formats/byml/tables/tag_table.h"

namespace lw::byml {
namespace {

template <size_t Count>
constexpr TableRule holding(std::string_view name, const std::array<TableRule, Count>& children,
                            ListKey key = {}, RowOrder order = RowOrder::Kept) {
  return {name, key, order, children.data(), Count};
}

constexpr TableRule derived(std::string_view name) { return {.name = name, .isDerived = true}; }

constexpr std::array kRowTables = {
    TableRule{"", {"__RowId"}, RowOrder::ByKey}, TableRule{"", {"FullTagId"}, RowOrder::ByKey},
    TableRule{"", {"NameHash"}, RowOrder::ByKey}, TableRule{"", {"Name"}, RowOrder::ByKey}};
// The others have keys that any file might.
constexpr size_t kRowTablesKnownByContent = 2;

constexpr std::array kTagsOfActor = {TableRule{"*", {kItself}, RowOrder::Free}};
constexpr std::array kTagParts = {holding(kActorTags, kTagsOfActor), derived(kTagList)};
constexpr TableRule kTagRule = holding("", kTagParts);

constexpr std::array kFlagFields = {TableRule{"*", {}, RowOrder::Slots}};
constexpr std::array kFlagRows = {holding("*", kFlagFields)};
constexpr std::array kStructFields = {TableRule{"DefaultValue", {"Hash"}}};
constexpr std::array kStructRows = {holding("*", kStructFields)};
constexpr std::array kFlagLists = {holding("Struct", kStructRows, {"Hash"}, RowOrder::Free),
                                   holding("BoolExp", kFlagRows, {"Hash"}, RowOrder::Free),
                                   holding("*", kFlagRows, {"Hash"}, RowOrder::ByKey)};
constexpr std::array kSaveFields = {derived(kAllSaveOffset), derived(kAllSaveSize),
                                    derived(kSaveOffsets), derived(kSaveSizes),
                                    TableRule{"*", {}, RowOrder::Slots}};
constexpr std::array kGameDataParts = {holding("Data", kFlagLists),
                                       holding("MetaData", kSaveFields)};
constexpr TableRule kGameDataRule = holding("", kGameDataParts);

constexpr std::array kActorInfoParts = {TableRule{"Actors", {"name"}, RowOrder::ByCrc},
                                        derived("Hashes")};
constexpr TableRule kActorInfoRule = holding("", kActorInfoParts);

constexpr std::array kMapUnitParts = {TableRule{"Objs", {"HashId"}, RowOrder::ByKey},
                                      TableRule{"Rails", {"HashId"}, RowOrder::ByKey}};
constexpr TableRule kMapUnitRule = holding("", kMapUnitParts);

constexpr std::array kSceneParts = {TableRule{"Actors", {"Hash"}}};
constexpr TableRule kSceneRule = holding("", kSceneParts);

constexpr std::array kRecipeCardParts = {TableRule{"RecipeArray", {}, RowOrder::Slots}};
constexpr TableRule kRecipeCardRule = holding("", kRecipeCardParts);

// One row that has lost its key does not make it another kind of file.
bool hasRowsWith(Value list, std::string_view field) {
  return list.type() == Type::Array && (canIdentify(list.at(0).find(field).type()) ||
                                        canIdentify(list.at(list.size() - 1).find(field).type()));
}

bool mayHoldRowsWith(Value list, std::string_view field) {
  return list.type() == Type::Array && (list.size() == 0 || hasRowsWith(list, field));
}

}  // namespace

const TableRule& TableRule::under(std::string_view childKey) const {
  if (isDerived) return *this;
  for (const TableRule& child : std::span(children, childCount)) {
    if (child.name == childKey || child.name == "*") return child;
  }
  return kNoRule;
}

const TableRule& ruleOf(Value root, std::string_view fileName) {
  fileName.remove_prefix(fileName.find_last_of("/\\") + 1);
  const size_t rowTables =
      containsIgnoringCase(fileName, ".rstbl") ? kRowTables.size() : kRowTablesKnownByContent;
  for (const TableRule& rule : std::span(kRowTables).first(rowTables)) {
    if (hasRowsWith(root, rule.key.field)) return rule;
  }
  if (root.type() != Type::Dictionary) return kNoRule;
  if (isReadableTagTable(root)) return kTagRule;
  if (isGameDataList(root)) return kGameDataRule;
  const Value actors = root.find("Actors");
  if (root.find("Hashes").type() == Type::Array && mayHoldRowsWith(actors, "name")) {
    return kActorInfoRule;
  }
  if (mayHoldRowsWith(root.find("Objs"), "HashId") &&
      mayHoldRowsWith(root.find("Rails"), "HashId")) {
    return kMapUnitRule;
  }
  if (containsIgnoringCase(fileName, ".bcett") ||
      (hasRowsWith(actors, "Hash") && hasRowsWith(actors, "Gyaml"))) {
    return kSceneRule;
  }
  return containsIgnoringCase(fileName, "game__cooking__RecipeCardTable") ? kRecipeCardRule
                                                                          : kNoRule;
}

bool isActorInfoRule(const TableRule& rule) { return &rule == &kActorInfoRule; }
bool isGameDataRule(const TableRule& rule) { return &rule == &kGameDataRule; }

bool hasOrder(Value container, const TableRule& rule) {
  if (container.type() == Type::Array) return rule.keepsOrder();
  return container.type() == Type::Dictionary && container.node().form == kOrderedForm;
}

ListKey keyUnder(const TableRule& rule, std::span<const Value> versions) {
  if (versions[0].type() != Type::Array || rule.order == RowOrder::Slots) return {};
  return rule.key ? rule.key : findListKey(versions);
}

std::vector<uint32_t> matchChildren(Value from, Value to, const TableRule& rule,
                                    const ListKey& key) {
  if (isMap(from.type())) return matchEntries(from, to);
  if (rule.order != RowOrder::Slots) return matchItems(from, to, key);
  std::vector<uint32_t> matches(from.size(), kUnmatched);
  std::iota(matches.begin(), matches.begin() + std::min(from.size(), to.size()), 0U);
  return matches;
}

std::string sortingName(Value field) {
  if (field.type() == Type::String || !canIdentify(field.type())) {
    return std::string(field.string());
  }
  std::string name;
  for (unsigned shift = 64; shift != 0; shift -= 8) {
    name += static_cast<char>(field.node().bits >> (shift - 8));
  }
  return name;
}

Node sortedBy(Document& document, Value container, const std::function<std::string(Value)>& name) {
  std::vector<std::pair<std::string, NodeId>> names;
  names.reserve(container.size());
  for (const Value child : container) names.emplace_back(name(child), child.id());
  const Node node = container.node();
  if (std::ranges::is_sorted(names)) return node;
  std::ranges::sort(names);
  std::vector<Node> children;
  children.reserve(names.size());
  for (const auto& entry : names) children.push_back(document.nodes()[entry.second]);
  return document.keyed(container.key(), document.container(node.type, children, node.form));
}

Meaning::Meaning(const Document& document, std::string_view fileName) : document_(&document) {
  if (isReadableTagTable(document.root())) {
    // A text may have its tags in any order, and twice.
    Document stored;
    stored.setRoot(storeTagTable(document.root(), stored));
    readable_ = readTagTable(stored.root());
  } else {
    readable_ = readTagTable(document.root());
  }
  rule_ = &ruleOf(root(), fileName);
}

}  // namespace lw::byml
