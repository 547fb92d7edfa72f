#include "formats/xlink/edit/fields.h"

#include <algorithm>

#include "base/format.h"
#include "base/index_of.h"
#include "base/spelling.h"
#include "formats/xlink/edit/conform.h"
#include "formats/xlink/text/user_parser.h"
#include "formats/xlink/words.h"

namespace lw::xlink {

struct FieldSpec {
  enum class Type : uint8_t { S16, S32, U16, U32, Bits8, Bool, Guid, Name, TriggerType, Other };

  std::string_view name;
  uint32_t kinds;  // a bit for each NodeKind that has it
  Type type = Type::Other;
  uint32_t (*get)(const NodeContent&) = nullptr;
  void (*set)(NodeContent&, uint32_t) = nullptr;
};

namespace {

using Type = FieldSpec::Type;

constexpr uint32_t bit(NodeKind kind) { return 1U << static_cast<uint32_t>(kind); }

template <auto Group, auto Member>
constexpr FieldSpec field(std::string_view name, uint32_t kinds, Type type) {
  return {name, kinds, type,
          [](const NodeContent& node) { return static_cast<uint32_t>(node.*Group.*Member); },
          [](NodeContent& node, uint32_t value) {
            auto& member = node.*Group.*Member;
            member = static_cast<std::remove_reference_t<decltype(member)>>(value);
          }};
}

template <auto Member>
constexpr FieldSpec tableField(std::string_view name, Type type) {
  return field<&NodeContent::table, Member>(name, bit(NodeKind::Table), type);
}

template <auto Member>
constexpr FieldSpec triggerField(std::string_view name, uint32_t kinds, Type type) {
  return field<&NodeContent::trigger, Member>(name, kinds, type);
}

constexpr uint32_t kOnAction = bit(NodeKind::ActionTrigger);
constexpr uint32_t kOnProperty = bit(NodeKind::PropertyTrigger);
constexpr uint32_t kAlways = bit(NodeKind::AlwaysTrigger);
constexpr uint32_t kAnyTrigger = kOnAction | kOnProperty | kAlways;

constexpr auto kSpecs = std::to_array<FieldSpec>({
    field<&NodeContent::plain, &Plain::unknown>("Unknown", bit(NodeKind::User), Type::S16),
    field<&NodeContent::plain, &Plain::prefix>("@Prefix", bit(NodeKind::Action), Type::Bool),
    tableField<&CallTable::key>(kKeyField, Type::Name),
    tableField<&CallTable::guid>(kGuidField, Type::Guid),
    {kCaseField, bit(NodeKind::Table) | kOnProperty},
    tableField<&CallTable::emitCount>("EmitCount", Type::S32),
    tableField<&CallTable::oneshot>("Oneshot", Type::Bool),
    tableField<&CallTable::noPause>("NoPause", Type::Bool),
    tableField<&CallTable::userFlags>("UserFlags", Type::Bits8),
    {kBodyField, bit(NodeKind::Table)},
    tableField<&CallTable::unknown>("@Unknown", Type::S32),
    triggerField<&Trigger::guid>(kGuidField, kAnyTrigger, Type::Guid),
    triggerField<&Trigger::type>("Type", kOnAction, Type::TriggerType),
    triggerField<&Trigger::start>("Start", kOnAction, Type::S32),
    triggerField<&Trigger::end>("End", kOnAction, Type::S32),
    triggerField<&Trigger::previousAction>("PreviousAction", kOnAction, Type::Name),
    triggerField<&Trigger::unknown1>("Unknown1", kOnAction, Type::U32),
    triggerField<&Trigger::overwriteHash>("Unknown2", kOnAction, Type::U16),
    triggerField<&Trigger::oneshot>("Oneshot", kOnAction, Type::Bool),
    triggerField<&Trigger::lazy>("Lazy", kOnProperty, Type::Bool),
    triggerField<&Trigger::flags>("Flags", kAlways, Type::U16),
    triggerField<&Trigger::overwriteHash>("Unknown", kOnProperty | kAlways, Type::U16),
    triggerField<&Trigger::target>(kTargetField, kAnyTrigger, Type::Other),
});

ConditionKind caseKindOf(const Tree& tree, NodeId id) {
  if (tree[id].kind == NodeKind::PropertyTrigger) return ConditionKind::Compare;
  return conditionKindUnder(tree[tree[id].parent].table.body);
}

bool has(const Tree& tree, NodeId id, const FieldSpec& spec) {
  if ((spec.kinds & bit(tree[id].kind)) == 0) return false;
  if (spec.name == kCaseField) return caseKindOf(tree, id) != ConditionKind::None;
  return spec.name != "@Unknown" || hasSubject(tree[id].table.body);
}

Condition parseCase(TokenReader& in, const Tree& tree, NodeId id) {
  const ConditionKind kind = caseKindOf(tree, id);
  if (kind == ConditionKind::Step) {
    if (in.acceptWord("unset")) return {};
    return {.kind = kind, .value = in.integer<uint32_t>("@ForceContinue")};
  }
  const Span start = in.token().span;
  const Condition condition = parseSelection(in, kind, testedBy(tree, id));
  if (condition.kind == ConditionKind::None && tree[id].kind != NodeKind::Table) {
    in.fail(in.since(start), "a property trigger needs a comparison");
  }
  return condition;
}

uint32_t parseNumber(TokenReader& in, const FieldSpec& spec) {
  switch (spec.type) {
    case Type::S16: return static_cast<uint32_t>(in.integer<int16_t>(spec.name));
    case Type::S32: return static_cast<uint32_t>(in.integer<int32_t>(spec.name));
    case Type::U16: return in.integer<uint16_t>(spec.name);
    case Type::Bits8: return in.integer<uint8_t>(spec.name);
    case Type::Bool: return in.boolean(spec.name) ? 1 : 0;
    case Type::Name: return static_cast<uint32_t>(in.name("a name"));
    case Type::TriggerType:
      return static_cast<uint32_t>(in.choice(words::kTriggerTypes, "a type of trigger"));
    default: return in.integer<uint32_t>(spec.name);
  }
}

}  // namespace

bool NodeField::is(std::string_view name) const { return spec != nullptr && spec->name == name; }

std::vector<NodeField> fixedFieldsOf(const Tree& tree, NodeId id) {
  std::vector<NodeField> fields;
  for (const FieldSpec& spec : kSpecs) {
    if (has(tree, id, spec)) fields.push_back({&spec});
  }
  return fields;
}

std::optional<NodeField> findField(const Tree& tree, NodeId id, const FieldName& name,
                                   const ParamDefines& defines, const Store& store) {
  for (const FieldSpec& spec : kSpecs) {
    if (!name.quoted && spec.name == name.name && has(tree, id, spec)) return NodeField{&spec};
  }
  for (const Param& define : definesFor(tree[id], defines)) {
    if (store[define.name] == name.name) return NodeField{nullptr, define.name};
  }
  return std::nullopt;
}

std::string describeMissingField(const Tree& tree, NodeId id, const FieldName& name,
                                 const ParamDefines& defines, const Store& store) {
  const auto textOf = [&](const Param& define) { return store[define.name]; };
  std::vector<std::string_view> names;
  for (const NodeField field : fixedFieldsOf(tree, id)) names.push_back(field.spec->name);
  std::ranges::transform(definesFor(tree[id], defines), std::back_inserter(names), textOf);
  std::string hint = didYouMean(name.name, names);
  if (id == kUserNode && contains(defines.user, name.name, textOf)) {
    hint = "; a user's parameters are under /@UserParams";
  } else if (tree[id].kind == NodeKind::Table && contains(defines.asset, name.name, textOf)) {
    hint = "; it is a container, and parameters belong to the assets inside it";
  }
  return format("no field or parameter {}{}", quoted(name.name), hint);
}

std::string fieldText(NodeField field, const Store& store) {
  if (field.spec != nullptr) return std::string(field.spec->name);
  const std::string_view name = store[field.param];
  return contains(kSpecs, name, &FieldSpec::name) ? stringText(name) : pathName(name);
}

FieldValue getField(const NodeContent& node, NodeField field, const Store& store) {
  if (field.is(kCaseField)) {
    return {.condition =
                node.kind == NodeKind::Table ? node.table.condition : node.trigger.condition};
  }
  if (field.spec != nullptr) return {field.spec->get(node)};
  const std::span<const Param> params = store[node.params()];
  const size_t index = indexOf(params, field.param, &Param::name);
  return index < params.size() ? FieldValue{.param = params[index]} : FieldValue();
}

void setField(NodeContent& node, NodeField field, const FieldValue& value,
              const ParamDefines& defines, Store& store) {
  if (field.is(kCaseField)) {
    (node.kind == NodeKind::Table ? node.table.condition : node.trigger.condition) =
        value.condition;
  } else if (field.spec != nullptr) {
    field.spec->set(node, value.number);
  } else {
    std::vector<Param> params(store[node.params()].begin(), store[node.params()].end());
    std::erase_if(params, [&](const Param& param) { return param.name == field.param; });
    if (value.param) params.push_back(*value.param);
    const std::vector<Param>& order = definesFor(node, defines);
    std::ranges::stable_sort(
        params, {}, [&](const Param& param) { return indexOf(order, param.name, &Param::name); });
    node.params() = store.intern(params);
  }
}

bool isFreeField(NodeField field) {
  constexpr auto kFree = words::list("EmitCount", "Oneshot", "NoPause", "UserFlags", "@Unknown",
                                     "Unknown2", "Lazy", "Flags");
  return field.spec != nullptr && contains(kFree, field.spec->name);
}

bool takesText(const NodeContent& node, NodeField field, const ParamDefines& defines) {
  if (field.spec != nullptr) return field.spec->type == Type::Name;
  const std::vector<Param>& list = definesFor(node, defines);
  return list[indexOf(list, field.param, &Param::name)].kind == ValueKind::String;
}

FieldValue parseFieldValue(TokenReader& in, const Tree& tree, NodeId id, NodeField field,
                           const ParamDefines& defines) {
  if (field.is(kCaseField)) return {.condition = parseCase(in, tree, id)};
  if (field.spec != nullptr) return {parseNumber(in, *field.spec)};
  const std::vector<Param>& list = definesFor(tree[id], defines);
  const Param& define = list[indexOf(list, field.param, &Param::name)];
  if (!in.acceptWord("unset")) return {.param = parseValue(in, define)};
  // A user has every one of its parameters, so there "unset" means the default.
  return tree[id].kind == NodeKind::UserParams ? FieldValue{.param = define} : FieldValue();
}

std::optional<std::string> scalarText(NodeField field, uint32_t number, const Store& store) {
  switch (field.spec != nullptr ? field.spec->type : Type::Other) {
    case Type::S16:
    case Type::S32: return format("{}", static_cast<int32_t>(number));
    case Type::U16:
    case Type::U32: return format("{}", number);
    case Type::Bits8: return format("{:#b}", number);
    case Type::Bool: return format("{}", number != 0);
    case Type::Guid: return hashText(number);
    case Type::Name: return nameText(store[static_cast<StringId>(number)]);
    case Type::TriggerType: return std::string(words::kTriggerTypes[number]);
    default: return std::nullopt;
  }
}

std::span<const std::string_view> membersOf(const FieldValue& value) {
  if (value.param && value.param->kind == ValueKind::Random) return words::kRandomFields;
  if (value.param && value.param->kind == ValueKind::Curve) return words::kCurveFields;
  return {};
}

Property testedBy(const Tree& tree, NodeId id) {
  const Node& parent = tree[tree[id].parent];
  return parent.kind == NodeKind::Watch ? parent.plain.property() : parent.table.subject;
}

}  // namespace lw::xlink
