#include <cmath>
#include <limits>

#include "base/format.h"
#include "formats/byml/typing.h"
#include "formats/byml/typing/messages.h"
#include "formats/byml/typing/way.h"
#include "formats/byml/yaml/printer.h"
#include "formats/byml/yaml/scalars.h"

namespace lw::byml {
namespace {

template <typename Real>
std::optional<Node> exactReal(uint64_t magnitude, bool isNegative) {
  const int digits =
      magnitude == 0 ? 0 : 64 - std::countl_zero(magnitude) - std::countr_zero(magnitude);
  if (digits > std::numeric_limits<Real>::digits) return std::nullopt;
  const auto real = static_cast<Real>(magnitude);
  return Node::of(isNegative ? -real : real);
}

std::optional<Node> asReal(std::string_view digits, Type wanted) {
  const bool isNegative = digits.starts_with('-');
  const std::optional<Node> whole = readNumberAs(digits.substr(isNegative ? 1 : 0), Type::UInt64);
  if (!whole) return readNumberAs(digits, wanted);
  return wanted == Type::Float ? exactReal<float>(whole->bits, isNegative)
                               : exactReal<double>(whole->bits, isNegative);
}

std::optional<Node> asInteger(std::string_view digits, Type wanted) {
  if (const std::optional<Node> plain = readNumberAs(digits, wanted)) return plain;
  const size_t last = digits.find_last_not_of('0');
  if (last != std::string_view::npos && last > 0 && digits[last] == '.') {
    return readNumberAs(digits.substr(0, last), wanted);
  }
  if (digits.find_first_of("eE") == std::string_view::npos) return std::nullopt;
  const std::optional<Node> real = readNumberAs(digits, Type::Double);
  if (!real) return std::nullopt;
  // Above this a double has lost digits.
  constexpr double kExact = 9007199254740991.0;
  const auto number = std::bit_cast<double>(real->bits);
  if (number != std::trunc(number) || std::abs(number) > kExact) return std::nullopt;
  return readNumberAs(format("{}", static_cast<int64_t>(number)), wanted);
}

}  // namespace

std::string typing::asTyped(const ParsedYaml& text, Value scalar) {
  const std::string_view digits = text.digits.at(text.placeOf(scalar).value.offset);
  return digits.empty() ? printValue(scalar) : std::string(digits);
}

std::optional<Node> untaggedNumberAs(const ParsedYaml& text, Value number, Type wanted) {
  const Place& place = text.placeOf(number);
  const bool isNumber =
      typing::isNumber(number.type()) || !text.digits.at(place.value.offset).empty();
  if (place.isTagged || !isNumber || isContainer(number.type()) || !typing::isNumber(wanted)) {
    return std::nullopt;
  }
  const std::string digits = typing::asTyped(text, number);
  return wanted == Type::Float || wanted == Type::Double ? asReal(digits, wanted)
                                                         : asInteger(digits, wanted);
}

}  // namespace lw::byml
