#include "formats/byml/yaml/scalars.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <limits>

#include "base/base64.h"
#include "base/diagnostic.h"
#include "base/format.h"
#include "base/spelling.h"
#include "formats/byml/hash_key.h"

namespace lw::byml {
namespace {

// What roead writes for every aligned blob, since its text has no alignment.
constexpr uint32_t kAssumedAlignment = 0x1000;

Resolved fail(std::string problem) { return {{}, std::move(problem), true}; }

bool isDigit(char c) { return c >= '0' && c <= '9'; }

bool isOneOf(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, text) != words.end();
}

bool isTrue(std::string_view text) { return isOneOf(text, {"true", "True", "TRUE"}); }
bool isFalse(std::string_view text) { return isOneOf(text, {"false", "False", "FALSE"}); }
bool isNull(std::string_view text) { return isOneOf(text, {"null", "Null", "NULL", "~", ""}); }

std::string_view withoutSign(std::string_view text) {
  return text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
}

bool isHex(std::string_view digits) { return digits.starts_with("0x") || digits.starts_with("0X"); }

enum class Shape : uint8_t { Other, Integer, Decimal, ExponentOnly, Infinity, Nan };

Shape shapeOf(std::string_view text) {
  const std::string_view digits = withoutSign(text);
  if (digits.empty() || (!isDigit(digits[0]) && digits[0] != '.')) return Shape::Other;
  if (isHex(digits)) {
    const bool whole = digits.size() > 2 && std::ranges::all_of(digits.substr(2), [](char c) {
                         return hexDigitValue(c) < 16;
                       });
    return whole ? Shape::Integer : Shape::Other;
  }
  size_t at = 0;
  const auto takeDigits = [&] {
    const size_t from = at;
    while (at < digits.size() && isDigit(digits[at])) ++at;
    return at - from;
  };
  size_t count = takeDigits();
  if (at == digits.size()) return Shape::Integer;
  const bool hasPoint = digits[at] == '.';
  if (hasPoint) {
    ++at;
    count += takeDigits();
  }
  if (count == 0) {
    if (isOneOf(digits, {".inf", ".Inf", ".INF"})) return Shape::Infinity;
    return isOneOf(text, {".nan", ".NaN", ".NAN"}) ? Shape::Nan : Shape::Other;
  }
  if (at == digits.size()) return Shape::Decimal;
  if (digits[at] != 'e' && digits[at] != 'E') return Shape::Other;
  at = digits.size() - withoutSign(digits.substr(at + 1)).size();
  if (takeDigits() == 0 || at != digits.size()) return Shape::Other;
  return hasPoint ? Shape::Decimal : Shape::ExponentOnly;
}

Resolved outOfRange(std::string_view text, Type type) {
  std::string_view advice;
  if (type == Type::Int) {
    advice = "; put !u, !l or !ul before it for a wider type, or quotes around a string";
  }
  return {{}, format("{} does not fit {}{}", quoted(text), describe(type), advice), true, true};
}

// The text has the shape of an integer.
Resolved readInteger(std::string_view text, Type type) {
  std::string_view digits = withoutSign(text);
  const unsigned radix = isHex(digits) ? 16 : 10;
  if (radix == 16) digits.remove_prefix(2);
  if (radix == 10 && digits.size() > 1 && digits[0] == '0') {
    return fail(
        format("some tools read {} as octal; leave out the leading zero, or put quotes "
               "around a string",
               quoted(text)));
  }
  uint64_t magnitude = 0;
  for (const char c : digits) {
    if (__builtin_mul_overflow(magnitude, radix, &magnitude) ||
        __builtin_add_overflow(magnitude, hexDigitValue(c), &magnitude)) {
      return outOfRange(text, type);
    }
  }
  const bool negative = text[0] == '-';
  const uint64_t mask = type == Type::Int || type == Type::UInt ? 0xFFFFFFFF : ~uint64_t{0};
  uint64_t most = negative ? 0 : mask;
  if (type == Type::Int || type == Type::Int64) most = mask / 2 + (negative ? 1 : 0);
  if (magnitude > most) return outOfRange(text, type);
  return {{type, 0, 0, (negative ? 0 - magnitude : magnitude) & mask}};
}

template <typename Real>
Resolved readReal(std::string_view text, Shape shape) {
  const Type type = Node::of(Real{}).type;
  if (shape == Shape::Nan) return {{type, 0, 0, type == Type::Float ? kFloatNan : kDoubleNan}};
  Real value = std::numeric_limits<Real>::infinity();
  const std::string_view digits = withoutSign(text);
  if (shape != Shape::Infinity &&
      !fast_float::from_chars(digits.data(), digits.data() + digits.size(), value)) {
    return outOfRange(text, type);
  }
  return {Node::of(text[0] == '-' ? -value : value)};
}

// The usual numbers, in one pass: an integer that surely fits, or a decimal whose digits a float
// holds exactly, so that one division rounds correctly. Null for any other text.
Node readShortNumber(std::string_view text) {
  constexpr auto kPowersOfTen =
      std::to_array({1e0F, 1e1F, 1e2F, 1e3F, 1e4F, 1e5F, 1e6F, 1e7F, 1e8F, 1e9F});
  constexpr uint32_t kExactInFloat = 1U << 24U;
  const bool negative = text.starts_with('-');
  text.remove_prefix(negative ? 1 : 0);
  if (text.empty() || text.size() > kPowersOfTen.size() || !isDigit(text[0])) return {};
  uint64_t digits = 0;
  size_t point = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (isDigit(text[i])) {
      digits = 10 * digits + (text[i] - '0');
    } else if (text[i] == '.' && point == 0) {
      point = i;
    } else {
      return {};
    }
  }
  if (point == 0) {
    if (digits > INT32_MAX || (text[0] == '0' && text.size() > 1)) return {};
    return Node::of(static_cast<int32_t>(negative ? 0 - digits : digits));
  }
  if (digits > kExactInFloat) return {};
  const float value =
      static_cast<float>(static_cast<uint32_t>(digits)) / kPowersOfTen[text.size() - point - 1];
  return Node::of(negative ? -value : value);
}

Resolved readTaggedNumber(std::string_view text, const Tag& tag) {
  Shape shape = shapeOf(text);
  const bool isReal = tag.type == Type::Float || tag.type == Type::Double;
  if (shape == Shape::Integer && tag.givesBits) {
    Resolved bits = readInteger(text, tag.type == Type::Float ? Type::UInt : Type::UInt64);
    if (!bits.failed) bits.node.type = tag.type;
    return bits;
  }
  if (shape == Shape::Integer && !isReal) return readInteger(text, tag.type);
  // As C and C# print them.
  if (isOneOf(withoutSign(text), {"inf", "Infinity"})) shape = Shape::Infinity;
  if (isOneOf(text, {"nan", "NaN"})) shape = Shape::Nan;
  if (!isReal || tag.givesBits || shape == Shape::Other || isHex(withoutSign(text))) {
    return fail(format("{} is not {}", quoted(text),
                       tag.givesBits ? "the bits of a float" : describe(tag.type)));
  }
  return tag.type == Type::Float ? readReal<float>(text, shape) : readReal<double>(text, shape);
}

// Why a string that has no quotes may not be what was meant.
std::string_view doubtAbout(std::string_view text) {
  const auto isWide = [](char c) { return static_cast<uint8_t>(c) >= 0x80; };
  if (isWide(text.front()) || isWide(text.back())) {
    if (text.starts_with("“") || text.starts_with("‘") || text.starts_with("„")) {
      return "its curly quotes are a part of it";
    }
    if (text.starts_with("−") || text.starts_with("–")) return "its dash is not a minus sign";
    const auto endsIn = [text](size_t length) {
      return text.size() >= length && oddSpaceLength(text.substr(text.size() - length)) == length;
    };
    if (oddSpaceLength(text) != 0 || endsIn(2) || endsIn(3)) {
      return "it starts or ends with an unusual space";
    }
  }
  if (text.find("\u00A0") != std::string_view::npos) return "it has a no-break space";
  const std::string_view digits = withoutSign(text);
  if (digits.empty() || !isDigit(digits[0])) return {};
  if (text.back() == 'f' && shapeOf(text.substr(0, text.size() - 1)) == Shape::Decimal) {
    return "a float has no f";
  }
  if (digits.find_first_not_of("0123456789.,- ") != std::string_view::npos) return {};
  if (digits.find(',') != std::string_view::npos) return "a number has no comma";
  return digits.find(' ') != std::string_view::npos ? "numbers need commas between them" : "";
}

}  // namespace

size_t oddSpaceLength(std::string_view text) {
  for (const std::string_view space : {"\u00A0", "\u3000", "\u200B", "\u202F", "\uFEFF"}) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

Resolved resolvePlain(std::string_view text, Document& document) {
  if (const Node number = readShortNumber(text); number.type != Type::Null) return {number};
  const Shape shape = shapeOf(text);
  if (shape == Shape::Integer) return readInteger(text, Type::Int);
  if (shape != Shape::Other) {
    Resolved real = readReal<float>(text, shape);
    if (shape == Shape::ExponentOnly && !real.failed) {
      real.problem = format(
          "{} is read as a float, but is a string to some tools; give it a "
          "decimal point, or quotes",
          quoted(text));
    }
    return real;
  }
  if (text.size() <= 5) {
    if (isTrue(text) || isFalse(text)) return {Node::of(isTrue(text))};
    if (isNull(text)) return {};
  }
  const std::string_view doubt = doubtAbout(text);
  if (doubt.empty()) return {document.string(text)};
  return {document.string(text),
          format("{} is read as a string: {}; put it in straight quotes if that is meant",
                 quoted(text), doubt)};
}

Resolved resolveTagged(std::string_view text, const Tag& tag, Document& document) {
  if (tag.type == Type::String) return {document.string(text)};
  if (isBlob(tag.type)) {
    const std::optional<Bytes> bytes = decodeBase64(text);
    if (!bytes) return fail("this binary data is not base64, or is cut short");
    return {tag.type == Type::Binary ? document.binary(*bytes)
                                     : document.alignedBinary(*bytes, kAssumedAlignment)};
  }
  if (tag.type >= Type::Int && tag.type <= Type::Double) return readTaggedNumber(text, tag);
  if (tag.type == Type::Bool && (isTrue(text) || isFalse(text))) return {Node::of(isTrue(text))};
  if (tag.type == Type::Null && isNull(text)) return {};
  return fail(format("{} is not {}", quoted(text), describe(tag.type)));
}

std::optional<Node> readNumberAs(std::string_view text, Type type) {
  const Resolved number = readTaggedNumber(text, {type});
  return number.failed ? std::nullopt : std::optional(number.node);
}

bool resemblesEntry(std::string_view text) {
  return text.find_first_of(":=") != std::string_view::npos ||
         text.find("：") != std::string_view::npos ||
         (text.starts_with('-') && shapeOf(text) == Shape::Other);
}

bool resemblesOtherType(std::string_view text) {
  if (text.empty()) return true;
  if (text.size() <= 5) {
    for (const std::string_view word :
         {"true", "false", "null", "yes", "no", "on", "off", "~", "=", "<<"}) {
      if (word.size() == text.size() && equalIgnoringCase(text, word)) return true;
    }
  }
  if (!doubtAbout(text).empty()) return true;
  const std::string_view digits = withoutSign(text);
  if (digits.empty() || (!isDigit(digits[0]) && digits[0] != '.')) return false;
  // Dates, times, and numbers with underscores or in other bases.
  return shapeOf(text) != Shape::Other || isHex(digits) || digits.starts_with("0b") ||
         digits.starts_with("0o") ||
         digits.find_first_not_of("0123456789_.:+-eEtTZ ") == std::string_view::npos;
}

}  // namespace lw::byml
