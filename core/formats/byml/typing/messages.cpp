#include "formats/byml/typing/messages.h"

#include "base/format.h"
#include "base/spelling.h"

namespace lw::byml::typing {
namespace {

std::string_view tagFor(Type type) {
  switch (type) {
    case Type::Int: return "!s";
    case Type::Float: return "!f";
    case Type::UInt: return "!u";
    case Type::Int64: return "!l";
    case Type::UInt64: return "!ul";
    case Type::Double: return "!f64";
    case Type::Bool: return "!!bool";
    case Type::String: return "!!str";
    case Type::Array: return "!!seq";
    default: return "!!map";
  }
}

std::string describeAll(Types types) {
  std::vector<std::string_view> names;
  for (; types != 0; types &= types - 1) names.push_back(describe(firstOf(types)));
  return listChoices(names);
}

// The type that the number would have if nothing said otherwise.
Type ownTypeOf(const ParsedYaml& text, Value number) {
  if (isNumber(number.type())) return number.type();
  for (const Type type : {Type::UInt, Type::Int64, Type::UInt64}) {
    if (untaggedNumberAs(text, number, type)) return type;
  }
  return Type::Double;
}

std::string adviceOnShape(const ParsedYaml& text, Value value, Type wanted) {
  const Type type = value.type();
  if (wanted == Type::String && !isContainer(type)) return "put it in quotes";
  if (type == Type::String && isNumber(wanted)) {
    return value.string().find(',') != std::string_view::npos
               ? "a number has a point, not a comma"
               : "write a number, without quotes or letters";
  }
  if (wanted == Type::Bool) return "write true or false";
  if (wanted == Type::HashMap && type == Type::Dictionary) return "put its !h32 or !h64 back";
  if (wanted == Type::Array && text.placeOf(value).style == Style::Block) {
    return "each item starts with '- '";
  }
  return {};
}

}  // namespace

std::string describeMisfit(const ParsedYaml& text, Value number, const Evidence& evidence) {
  const Type own = ownTypeOf(text, number);
  const Types wanted = evidence.types & kNumbers;
  const std::string typed = asTyped(text, number);
  const std::string_view fault = untaggedNumberAs(text, number, firstOf(wanted))
                                     ? "is written as another type"
                                     : "does not fit that";
  return format("{} {} here, and {} {}; if {} is meant, write {} {}", evidence.whoHas(),
                describeAll(wanted), printable(typed), fault, describe(own), tagFor(own),
                printable(typed));
}

std::string describeMixedTypes(const ParsedYaml& text, Value number, const Evidence& evidence) {
  const std::string typed = printable(asTyped(text, number));
  const Type other = firstOf(evidence.types & kNumbers & ~setOf(number.type()));
  return format("{} {} here, so the type of {} is not clear; write {} {} or {} {}",
                evidence.whoHas(), describeAll(evidence.types & kNumbers), typed,
                tagFor(number.type()), typed, tagFor(other), typed);
}

std::string describeOtherShape(const ParsedYaml& text, Value value, const Evidence& evidence) {
  const std::string wanted = format("{} {} here", evidence.whoHas(), describeAll(evidence.types));
  if (value.type() == Type::Null) {
    return format("there is no value, but {}; write null if that is meant", wanted);
  }
  const std::string advice = adviceOnShape(text, value, firstOf(evidence.types));
  return format("this is {}, but {}; {}{}put {} before it if that is meant", describe(value.type()),
                wanted, advice, advice.empty() ? "" : ", or ", tagFor(value.type()));
}

std::string describeOtherLength(Value vector, uint32_t length, const Evidence& evidence) {
  return format("this has {}, but {} a vector of {} here; put {} before it if that is meant",
                counted(vector.size(), "part"), evidence.whoHas(), length, tagFor(vector.type()));
}

std::string describeDecimalComma(Value whole, Value fraction) {
  return format(
      "{0},{1} is read as two items; write {0}.{1} for one number, or put a space after the comma",
      whole.integer(), fraction.integer());
}

}  // namespace lw::byml::typing
