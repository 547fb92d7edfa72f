#include "formats/xlink/text/value_parser.h"

#include <algorithm>
#include <bitset>

#include "base/format.h"
#include "base/index_of.h"
#include "base/spelling.h"
#include "formats/xlink/limits.h"
#include "formats/xlink/text/characters.h"
#include "formats/xlink/words.h"

namespace lw::xlink {
namespace {

constexpr auto kBlockValues = words::list("RANDOM", "CURVE", "ARRANGE");

RandomPower parsePower(TokenReader& in) {
  const Span span = in.token().span;
  const size_t power = indexOf(words::kRandomPowers, in.real("Power").value());
  if (power == words::kRandomPowers.size()) in.fail(span, "Power can only be 1.5, 2, 3 or 4");
  return static_cast<RandomPower>(power);
}

enum class RandomField : uint8_t { Type, Power, Min, Max };

void parseRandomField(TokenReader& in, size_t field, Random& random) {
  switch (static_cast<RandomField>(field)) {
    case RandomField::Type:
      random.type = static_cast<RandomType>(in.choice(words::kRandomTypes, "a type of RANDOM"));
      break;
    case RandomField::Power: random.power = parsePower(in); break;
    case RandomField::Min: random.min = in.real("Min"); break;
    case RandomField::Max: random.max = in.real("Max"); break;
  }
}

Random parseRandom(TokenReader& in) {
  Fields fields = {words::kRandomFields, "a RANDOM"};
  Random random;
  std::optional<Span> power;
  in.block([&] {
    const size_t field = in.field(fields);
    if (static_cast<RandomField>(field) == RandomField::Power) power = in.previous().span;
    in.expectAssign();
    parseRandomField(in, field, random);
  });
  if (random.type == RandomType::Linear && power) {
    in.warn(*power, "Power has no effect on a Linear random, and is not kept", rules::kNoEffect);
    random.power = {};
  }
  return random;
}

CurveUpdate parseUpdateType(TokenReader& in) {
  if (in.acceptWord("Update")) return CurveUpdate::LocalVolatile;
  if (in.acceptWord("NoUpdate")) return CurveUpdate::LocalStable;
  return static_cast<CurveUpdate>(in.choice(words::kCurveUpdates, "an UpdateType"));
}

CurvePoint parsePoint(TokenReader& in) {
  in.expect(TokenKind::OpenParen, "a point such as (0.0, 1.0)");
  const Float x = in.real("a point");
  in.expect(TokenKind::Comma, "','");
  const Float y = in.real("a point");
  if (in.at(TokenKind::Comma)) {
    in.fail(in.token().span, "a point has two numbers; a decimal comma must be a point, as in 0.5");
  }
  in.expect(TokenKind::CloseParen, "')'");
  return {x, y};
}

enum class CurveField : uint8_t { Type, Property, Unknown, UpdateType, Points };

void parseCurveField(TokenReader& in, size_t field, Curve& curve) {
  switch (static_cast<CurveField>(field)) {
    case CurveField::Type:
      curve.type = static_cast<CurveType>(in.choice(words::kCurveTypes, "a type of CURVE"));
      break;
    case CurveField::Property: curve.property = parseProperty(in); break;
    case CurveField::Unknown: curve.unknown = in.integer<int32_t>("Unknown"); break;
    case CurveField::UpdateType: curve.update = parseUpdateType(in); break;
    case CurveField::Points: in.block([&] { curve.points.push_back(parsePoint(in)); }); break;
  }
}

// Older dumps have Unknown1 for Unknown, and the update type as the number Unknown2.
Curve parseCurve(TokenReader& in) {
  Fields fields = {words::kCurveFields, "a CURVE", 1U << static_cast<size_t>(CurveField::Points)};
  Curve curve;
  in.block([&] {
    if (in.atWord("Unknown2")) {
      in.field(fields, "UpdateType");
      in.expectAssign();
      const int64_t number = in.integer(-1, 1, "Unknown2");
      curve.update = number < 0 ? CurveUpdate::Global : static_cast<CurveUpdate>(number);
      return;
    }
    const size_t field = in.field(fields, in.atWord("Unknown1") ? "Unknown" : in.text());
    in.expectAssign();
    parseCurveField(in, field, curve);
  });
  return curve;
}

ArrangeGroup parseArrangeGroup(TokenReader& in) {
  enum : uint8_t { LimitType, Threshold, IncludeFading };
  static constexpr auto kNames = words::list("LimitType", "Threshold", "IncludeFading");
  Fields fields = {kNames, "an arrange group"};
  ArrangeGroup group;
  group.name = in.name("the name of a group");
  in.block([&] {
    const size_t field = in.field(fields);
    in.expectAssign();
    switch (field) {
      case LimitType:
        group.limitType = static_cast<uint8_t>(in.choice(words::kLimitTypes, "a LimitType"));
        break;
      case Threshold: group.threshold = in.integer<int8_t>("Threshold"); break;
      default: group.includeFading = in.boolean("IncludeFading"); break;
    }
  });
  return group;
}

[[noreturn]] void failWrongType(TokenReader& in, const Param& define) {
  static constexpr auto kWanted = words::list(
      "a whole number, or flags such as 0b101,", "a number, RANDOM or CURVE", "true or false",
      "a choice in hex, such as 0x1,", "a string in quotes", "ARRANGE");
  in.unexpected(
      format("{} for {}", words::of(kWanted, define.kind), quoted(in.store()[define.name])));
}

// The value of a literal of the right kind for `kind`.
Param parseScalar(TokenReader& in, StringId name, ValueKind kind) {
  const std::string_view what = in.store()[name];
  switch (kind) {
    case ValueKind::Int: return {name, kind, static_cast<uint32_t>(in.integer<int32_t>(what))};
    case ValueKind::Float: return {name, kind, in.real(what).bits};
    case ValueKind::Bool: return {name, kind, in.boolean(what) ? 1U : 0U};
    case ValueKind::String: return {name, kind, static_cast<uint32_t>(in.name("a string"))};
    default: return {name, kind, in.integer<uint32_t>(what)};
  }
}

ValueKind kindOfLiteral(LiteralKind kind) {
  switch (kind) {
    case LiteralKind::Decimal: return ValueKind::Int;
    case LiteralKind::Binary: return ValueKind::Bits;
    case LiteralKind::Hex: return ValueKind::Enum;
    case LiteralKind::Float: return ValueKind::Float;
    case LiteralKind::Bool: return ValueKind::Bool;
    default: return ValueKind::String;
  }
}

// Printed texts follow the order of the definitions, so the search starts after the last match.
size_t findDefine(TokenReader& in, DefineList list, size_t next) {
  const Store& store = in.store();
  const size_t count = list.defines.size();
  const bool bare = in.at(TokenKind::Word);
  for (size_t i = next; bare && i < count; ++i) {
    if (store[list.defines[i].name] == in.text()) {
      in.advance();
      return i;
    }
  }
  const std::string_view written = store[in.name("the name of a parameter, or '}'")];
  std::vector<std::string_view> names;
  names.reserve(count);
  for (const Param& define : list.defines) names.push_back(store[define.name]);
  for (const std::string_view name : {written, skipWideSpaces(written)}) {
    if (const size_t found = indexOf(names, name); found < count) return found;
  }
  const std::string hint = didYouMean(written, names);
  in.fail(in.previous().span,
          format("{} is not {}{}", quoted(written), list.title,
                 hint.empty() ? "; ParamDefines lists them all" : hint),
          rules::kUnknownWord);
}

}  // namespace

Param parseValue(TokenReader& in, const Param& define) {
  Store& store = in.store();
  if (define.kind == ValueKind::Float) {
    if (in.acceptWord("RANDOM")) {
      return {define.name, ValueKind::Random, store.randoms.intern(parseRandom(in))};
    }
    if (in.acceptWord("CURVE")) {
      return {define.name, ValueKind::Curve, store.curves.intern(parseCurve(in))};
    }
  }
  if (define.kind == ValueKind::Arrange && in.acceptWord("ARRANGE")) {
    Arrange groups;
    in.block([&] { groups.push_back(parseArrangeGroup(in)); });
    return {define.name, ValueKind::Arrange, store.arranges.intern(std::move(groups))};
  }

  const Literal literal = in.literal();
  ValueKind kind = kindOfLiteral(literal.kind);
  if (define.kind == ValueKind::Float && kind == ValueKind::Int) kind = ValueKind::Float;
  if (define.kind == ValueKind::String && literal.isName()) kind = ValueKind::String;
  const bool isBlock =
      kind == ValueKind::String && in.at(TokenKind::Word) && contains(kBlockValues, in.text());
  if (typeOf(kind) != define.kind || isBlock) failWrongType(in, define);
  return parseScalar(in, define.name, kind);
}

Param parseDefine(TokenReader& in) {
  const StringId name = in.name("the name of a parameter, or '}'");
  in.expectAssign();
  if (in.at(TokenKind::Less)) {
    in.expectSymbol("custom");
    return {name, ValueKind::Arrange};
  }
  Param define = parseScalar(in, name, kindOfLiteral(in.literal().kind));
  define.kind = typeOf(define.kind);
  return define;
}

Param parseMember(TokenReader& in, Param param, size_t member) {
  Store& store = in.store();
  if (param.kind == ValueKind::Random) {
    const Span value = in.token().span;
    Random random = store.randoms[param.data];
    parseRandomField(in, member, random);
    if (random.type == RandomType::Linear) {
      if (static_cast<RandomField>(member) == RandomField::Power) {
        in.fail(value, "a Linear random has no Power; change its Type first");
      }
      random.power = {};
    }
    param.data = store.randoms.intern(random);
  } else {
    Curve curve = store.curves[param.data];
    if (static_cast<CurveField>(member) == CurveField::Points) curve.points.clear();
    parseCurveField(in, member, curve);
    param.data = store.curves.intern(std::move(curve));
  }
  return param;
}

SetId parseParams(TokenReader& in, DefineList list, SetId earlier) {
  Store& store = in.store();
  const auto position = [&](const Param& param) {
    return indexOf(list.defines, param.name, &Param::name);
  };
  std::vector<Param> params;
  params.reserve(kMaxAssetDefines);
  params.assign(store[earlier].begin(), store[earlier].end());
  std::bitset<kMaxUserDefines> given;
  for (const Param& param : params) given.set(position(param));

  bool ordered = params.empty();
  size_t next = 0;
  in.block([&] {
    const size_t index = findDefine(in, list, next);
    const Param& define = list.defines[index];
    if (given[index]) {
      in.fail(in.previous().span, format("{} is given twice", quoted(store[define.name])),
              rules::kGivenTwice);
    }
    given.set(index);
    ordered = ordered && index >= next;
    next = index + 1;
    in.expectAssign();
    params.push_back(parseValue(in, define));
  });
  if (!ordered) std::ranges::stable_sort(params, {}, position);
  return store.intern(params);
}

namespace {

void parseDefineList(TokenReader& in, ParamDefines& defines, size_t list) {
  in.block([&] {
    const Span name = in.token().span;
    const Param define = parseDefine(in);
    if (contains(defines.group(list), define.name, &Param::name)) {
      in.fail(name, format("parameter {} is defined twice", quoted(in.store()[define.name])));
    }
    if (defines.group(list).size() == kMaxUserDefines) {
      in.fail(name, format("more than {} definitions in one list", kMaxUserDefines));
    }
    defines.append(list, define);
  });
}

}  // namespace

void parseDefineLists(TokenReader& in, ParamDefines& defines) {
  Fields lists = {words::kDefineLists, "ParamDefines", ~0U};
  in.block([&] { parseDefineList(in, defines, in.field(lists)); });
}

Property parseProperty(TokenReader& in) {
  const auto scope = static_cast<Scope>(
      in.choice(Words(words::kScopes).first(2), "the scope of a property, as in Local::Name"));
  in.expect(TokenKind::Scope, "'::'");
  return {scope, in.name("the name of a property")};
}

StringId parseEnumValue(TokenReader& in, Property of) {
  const std::string_view property = in.store()[of.name];
  if (in.name("a value such as Property::Value") != of.name && in.at(TokenKind::Scope)) {
    in.error(in.previous().span,
             format("expected {}, the property being tested", quoted(property)));
  }
  in.expect(TokenKind::Scope, "'::'");
  return in.name("the name of a value");
}

Condition parseComparison(TokenReader& in, Property tested) {
  Condition condition = {ConditionKind::Compare};
  in.expectSymbol("value");
  const size_t op = indexOf(words::kOperators, in.text());
  if (op == words::kOperators.size()) in.unexpected(listChoices(words::kOperators));
  condition.op = static_cast<Operator>(op);
  in.advance();

  const Literal literal = in.literal();
  if (in.at(TokenKind::Less)) {
    const Span start = in.token().span;
    in.expectSymbol("action");
    if (tested.scope != Scope::ActionSlot) {
      in.error(in.since(start), "<action> belongs under Switch (ActionSlot::...)");
    }
    in.expect(TokenKind::Scope, "'::'");
    condition.value = static_cast<uint32_t>(in.name("the name of an action"));
  } else if (in.followedBy(TokenKind::Scope)) {
    condition.value = static_cast<uint32_t>(parseEnumValue(in, tested));
  } else if (literal.isInteger()) {
    condition.operand = Operand::Int;
    condition.value = static_cast<uint32_t>(in.integer<int32_t>("a comparison"));
  } else if (literal.kind == LiteralKind::Float) {
    condition.operand = Operand::Float;
    condition.value = in.real("a comparison").bits;
  } else if (literal.kind == LiteralKind::Bool) {
    condition.operand = Operand::Bool;
    condition.value = in.boolean("a comparison") ? 1 : 0;
  } else {
    in.unexpected(format("a number, true, false or {}::Value", printable(in.store()[tested.name])));
  }
  return condition;
}

}  // namespace lw::xlink
