#include "formats/xlink/assist/snippets.h"

#include "base/format.h"
#include "formats/xlink/assist/values.h"
#include "formats/xlink/edit/draft.h"
#include "formats/xlink/text/literals.h"
#include "formats/xlink/words.h"

namespace lw::xlink::assist {
namespace {

// A placeholder has no way to hold these.
bool fitsTemplate(std::string_view text) {
  return text.find_first_of("{}\\\t") == std::string_view::npos;
}

constexpr std::array kBodiesByUse = {Body::Asset,   Body::Random,   Body::RandomNoRepeat,
                                     Body::Blend,   Body::Sequence, Body::Switch,
                                     Body::BlendBy, Body::Grid,     Body::Jump};

const WordInfo& infoOf(Body body) { return bodyWords()[static_cast<size_t>(body)]; }

}  // namespace

std::string block(std::string_view heading, std::string_view body) {
  std::string text = format("{} {{\n\t", heading);
  for (const char c : body) {
    text += c;
    if (c == '\n') text += '\t';
  }
  return text + "\n}";
}

std::string randomText(std::string_view min, std::string_view max) {
  return block("RANDOM", format("Type = Linear\nMin = {}\nMax = {}", min, max));
}

std::string curveText(std::string_view property, std::string_view low, std::string_view high) {
  return block("CURVE",
               format("Type = Standard\nProperty = {}\nUpdateType = LocalVolatile\n{}", property,
                      block("Points =", format("(0.0, {})\n(1.0, {})", low, high))));
}

std::string someProperty(const Syntax& syntax) {
  for (const Item* property : syntax.itemsIn(List::LocalProperties)) {
    const std::string name = nameText(syntax.name(property->name));
    if (fitsTemplate(name)) return "Local::" + name;
  }
  return "Local::Property";
}

void Snippets::add(std::string_view label, std::string_view help, std::string text) {
  out_.push_back(
      {CompletionKind::Snippet, std::string(label), std::move(text), "", std::string(help), true});
  holes_ = 0;
}

// Placeholders are visited in the order of these calls, so no expression holds two of them.
std::string Snippets::hole(std::string_view text) {
  return format("${{{}{}{}}}", ++holes_, text.empty() ? "" : ":", text);
}

std::string Snippets::someTarget() {
  // The last is the likeliest to be new.
  std::string target = "Key[0x00000000]";
  for (const Item* table : syntax_.itemsIn(List::Tables)) {
    if (syntax_.containerOf(*table) != nullptr || !syntax_.guidAfter(table->name)) continue;
    std::string reference = referenceTo(syntax_, *table);
    if (fitsTemplate(reference)) target = std::move(reference);
  }
  return hole(target);
}

std::string Snippets::selection(Body parent, size_t child) {
  switch (conditionKindUnder(parent)) {
    case ConditionKind::Weight: return hole("1.0") + " => ";
    case ConditionKind::Compare:
      return child == 0 ? format("(<value> == {}) => ", hole("0")) : "(_) => ";
    case ConditionKind::Range: {
      const std::string min = hole(child == 0 ? "0.0" : "0.4");
      return format("([Min: {}, Op: None], [Max: {}, Op: None]) => ", min,
                    hole(child == 0 ? "0.6" : "1.0"));
    }
    default: return "";
  }
}

std::string Snippets::table(Body body, const std::string& key, const std::string& tableGuid) {
  return block(format("{}[{}]", key, tableGuid), "Execute = " + execute(body, key));
}

std::string Snippets::grid(const std::string& key) {
  const std::string rows = hole("Row");
  const std::string columns = hole("Column");
  const std::string row = hole("A");
  const std::string column = hole("B");
  const std::string child = key + "_00";
  const std::string childGuid = guid();
  const std::string cell =
      format("({}::{}, {}::{}) => {}[{}]", rows, row, columns, column, child, childGuid);
  return block(
      format("Grid (Local::{}, Local::{})", rows, columns),
      block("Cases", cell) + "\n" + block("Children", table(Body::Asset, child, childGuid)));
}

std::string Snippets::execute(Body body, const std::string& key) {
  if (body == Body::Jump) return "Jump => " + hole("<null>");
  if (body == Body::Grid) return grid(key);
  if (body == Body::Asset) {
    const auto defined = [&](std::string_view name) {
      const Param* define = context_.findDefine(List::AssetParams, name);
      return define != nullptr && define->kind == ValueKind::String;
    };
    const std::string name = defined("AssetName") ? format("AssetName = \"{}\"\n", key) : "";
    return block("Asset",
                 name + (defined("RuntimeAssetName") ? format("RuntimeAssetName = \"{}\"", hole(""))
                                                     : hole("")));
  }
  std::string heading(infoOf(body).word);
  if (hasSubject(body)) heading += format(" ({})", hole(someProperty(syntax_)));
  const bool weighted = conditionKindUnder(body) == ConditionKind::Weight;
  std::string children;
  for (size_t i = 0; i < (weighted ? 3U : 2U); ++i) {
    if (i > 0) children += '\n';
    children += weighted ? "1.0 => " : selection(body, i);
    children += table(Body::Asset, format("{}_0{}", key, i), guid());
  }
  return block(heading, children);
}

void Snippets::addTables(const Item& item) {
  const Item* container = syntax_.containerOf(item);
  const Body parent = syntax_.bodyOf(container).value_or(Body::Asset);
  const bool selected = item.name != item.first;
  const bool subjectless =
      parent == Body::Switch && syntax_.subjectAt(container->value + 2).scope == Scope::None;
  const std::string key = fresh_.key("NewKey");
  for (const Body body : kBodiesByUse) {
    const WordInfo& info = infoOf(body);
    if (info.since > context_.format.generation) continue;
    const std::string before = selected ? "" : selection(parent, subjectless ? 1 : 0);
    add(info.word, info.help, before + table(body, hole(key), guid()));
  }
}

void Snippets::addBodies(const Item& execute) {
  std::string key = syntax_.name(syntax_.parent(execute)->name);
  if (needsQuotes(key) || !fitsTemplate(key)) key = fresh_.key("NewKey");
  for (const Body body : kBodiesByUse) {
    const WordInfo& info = infoOf(body);
    if (info.since <= context_.format.generation)
      add(info.word, info.help, this->execute(body, key));
  }
}

std::string Snippets::triggerEnd(std::string_view hashField) {
  return format("{} = {}\nAsset = {}", hashField, usualOverwriteHash(context_.users), someTarget());
}

std::string Snippets::actionTrigger(TriggerType type) {
  std::string fields = format("Type = {}\n", words::of(words::kTriggerTypes, type));
  if (type == TriggerType::FrameWindow) fields += format("Start = {}\n", hole("0"));
  if (type == TriggerType::Previous) fields += format("PreviousAction = {}\n", hole("Action"));
  return block(guid(), fields + triggerEnd("Unknown2"));
}

std::string Snippets::propertyTrigger() {
  const std::string heading = format("if <value> {} => {}", hole("> 0.0"), guid());
  return block(heading, triggerEnd("Unknown"));
}

std::string Snippets::alwaysTrigger() { return block(guid(), triggerEnd("Unknown")); }

std::string Snippets::action() {
  const std::string name = hole("Action");
  return block(name, actionTrigger(TriggerType::FrameWindow));
}

std::string Snippets::slot() {
  const std::string name = hole("Slot");
  return block(name, action());
}

std::string Snippets::watch() {
  const std::string property = hole(someProperty(syntax_));
  return block(property, propertyTrigger());
}

std::string Snippets::group() {
  const std::string name = hole("Group");
  return block(name, "LimitType = PriorityThenOldest\nThreshold = " + hole("1"));
}

void Snippets::addItems(const Item& item) {
  const auto addOne = [&](List list, std::string text) {
    const WordInfo info = describeItemsOf(list);
    add(info.word, info.help, std::move(text));
  };
  switch (item.in) {
    case List::Tables: addTables(item); break;
    case List::UserItems:
      addOne(List::ActionTriggers, block("ActionSlots", slot()));
      addOne(List::PropertyTriggers, block("Properties", watch()));
      addOne(List::AlwaysTriggers, block("AlwaysTriggers", alwaysTrigger()));
      break;
    case List::Slots: addOne(item.in, slot()); break;
    case List::Actions: addOne(item.in, action()); break;
    case List::Watches: addOne(item.in, watch()); break;
    case List::PropertyTriggers: addOne(item.in, propertyTrigger()); break;
    case List::AlwaysTriggers: addOne(item.in, alwaysTrigger()); break;
    case List::Groups: addOne(item.in, group()); break;
    case List::Points: addOne(item.in, "(${1:0.0}, ${2:0.0})"); break;
    case List::ActionTriggers: {
      const WordInfos types = findField(List::ActionTriggerFields, "Type")->choices;
      for (size_t i = 0; i < types.size(); ++i) {
        add(types[i].word, types[i].help, actionTrigger(static_cast<TriggerType>(i)));
      }
      break;
    }
    default: break;
  }
}

void Snippets::addValues(const Param& define) {
  const auto addOne = [&](std::string_view word, std::string text) {
    add(word, findWord(valueWords(), word)->help, std::move(text));
  };
  if (define.kind == ValueKind::Arrange) addOne("ARRANGE", block("ARRANGE", group()));
  if (define.kind != ValueKind::Float) return;
  addOne("RANDOM", randomText("${1:0.0}", "${2:1.0}"));
  addOne("CURVE", curveText(hole(someProperty(syntax_)), "${2:0.0}", "${3:1.0}"));
}

}  // namespace lw::xlink::assist
