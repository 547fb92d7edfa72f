#include "base/decimal.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <string>

#include "base/spelling.h"

namespace lw {
namespace {

// The digits on both sides of the point, as one integer, times ten to the exponent.
struct Decimal {
  std::string_view whole;
  std::string_view fraction;
  int64_t exponent = 0;
};

std::string_view takeDigitRun(std::string_view& text) {
  size_t count = 0;
  while (count < text.size() && text[count] >= '0' && text[count] <= '9') ++count;
  const std::string_view run = text.substr(0, count);
  text.remove_prefix(count);
  return run;
}

bool takeSymbol(std::string_view& text, char symbol) {
  if (text.empty() || text.front() != symbol) return false;
  text.remove_prefix(1);
  return true;
}

Decimal splitDecimal(std::string_view text) {
  // More than any text has digits.
  constexpr int64_t kHugeExponent = int64_t{1} << 40U;
  Decimal number = {takeDigitRun(text)};
  if (takeSymbol(text, '.')) number.fraction = takeDigitRun(text);
  if (takeSymbol(text, 'e') || takeSymbol(text, 'E')) {
    const bool negative = !takeSymbol(text, '+') && takeSymbol(text, '-');
    for (const char digit : takeDigitRun(text)) {
      number.exponent = std::min((10 * number.exponent) + (digit - '0'), kHugeExponent);
    }
    if (negative) number.exponent = -number.exponent;
  }
  number.exponent -= static_cast<int64_t>(number.fraction.size());
  return number;
}

// A double holds these digits and these powers exactly, so one operation rounds correctly.
std::optional<double> roundInOneStep(const Decimal& number) {
  constexpr size_t kExactDigits = 15;
  static constexpr auto kPowers =
      std::to_array({1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                     1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22});
  const auto power = static_cast<uint64_t>(std::abs(number.exponent));
  if (FLT_EVAL_METHOD != 0 || number.whole.size() + number.fraction.size() > kExactDigits ||
      power >= kPowers.size()) {
    return std::nullopt;
  }
  int64_t digits = 0;
  for (const char digit : number.whole) digits = (10 * digits) + (digit - '0');
  for (const char digit : number.fraction) digits = (10 * digits) + (digit - '0');
  const double scale = kPowers[static_cast<size_t>(power)];
  return number.exponent < 0 ? static_cast<double>(digits) / scale
                             : static_cast<double>(digits) * scale;
}

// Only there can rounding to a double first give the wrong float.
bool isMidwayBetweenFloats(double value) {
  constexpr uint64_t kHalfStep = uint64_t{1} << 28U;
  return (std::bit_cast<uint64_t>(value) & ((2 * kHalfStep) - 1)) == kHalfStep;
}

template <typename Real>
std::optional<Real> roundDecimal(const Decimal& number) {
  constexpr bool kIsFloat = std::is_same_v<Real, float>;
  if (const auto near = roundInOneStep(number);
      near && !(kIsFloat && isMidwayBetweenFloats(*near))) {
    return static_cast<Real>(*near);
  }
  // Without a point, the C library reads it alike in every locale.
  std::string text = std::string(number.whole).append(number.fraction);
  text.erase(0, text.find_first_not_of('0'));
  if (text.empty()) return Real{0};
  text.append("e").append(std::to_string(number.exponent));
  const auto value = static_cast<Real>(kIsFloat ? std::strtof(text.c_str(), nullptr)
                                                : std::strtod(text.c_str(), nullptr));
  return value == 0 || std::isinf(value) ? std::nullopt : std::optional(value);
}

template <typename Real>
std::optional<Real> parseMagnitude(std::string_view text) {
  const Decimal number = splitDecimal(text);
  if (!number.whole.empty() || !number.fraction.empty()) return roundDecimal<Real>(number);
  if (equalIgnoringCase(text.substr(0, 3), "inf")) return std::numeric_limits<Real>::infinity();
  if (equalIgnoringCase(text.substr(0, 3), "nan")) return std::numeric_limits<Real>::quiet_NaN();
  return std::nullopt;
}

}  // namespace

template <typename Real>
std::optional<Real> parseDecimal(std::string_view text) {
  const bool negative = takeSymbol(text, '-');
  const std::optional<Real> magnitude = parseMagnitude<Real>(text);
  return magnitude && negative ? std::optional(-*magnitude) : magnitude;
}

template std::optional<float> parseDecimal(std::string_view);
template std::optional<double> parseDecimal(std::string_view);

}  // namespace lw
