#pragma once

// The spelling of numbers, booleans and strings, in both directions.

#include <string>

#include "formats/xlink/values.h"

namespace lw::xlink {

enum class LiteralKind : uint8_t { Word, Decimal, Hex, Binary, Float, Bool };

struct Literal {
  LiteralKind kind = LiteralKind::Word;

  // A spelling that the reference tool takes for a name: +5, .5, 0X1F, True. It stays one where a
  // name or a string is expected.
  bool lenient = false;

  // For integers and booleans. Held just beyond 32 bits if it is larger.
  int64_t integer = 0;

  bool isInteger() const { return kind >= LiteralKind::Decimal && kind <= LiteralKind::Binary; }
  bool isName() const { return kind == LiteralKind::Word || lenient; }
};

Literal classify(std::string_view word);

// For a Decimal or Float word. Nothing if it overflows, or is not zero but rounds to it.
std::optional<Float> parseFloat(std::string_view word);

// Nine significant digits, or every digit of a whole number.
std::string floatText(Float value);

// The fewest digits that read back as the same float.
std::string shortFloatText(Float value);

// The text of a string token between its quotes, with the escapes replaced.
std::string unescape(std::string_view inside);

// In quotes, with escapes.
std::string stringText(std::string_view text);

// In quotes only if it needs them.
std::string nameText(std::string_view name);

// Whether a name would not read back as itself without quotes.
bool needsQuotes(std::string_view name);

}  // namespace lw::xlink
