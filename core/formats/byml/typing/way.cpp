#include "formats/byml/typing/way.h"

#include <algorithm>
#include <array>

namespace lw::byml::typing {
namespace {

constexpr uint32_t kLongestVector = 4;

bool hasKeysOfVector(Value dictionary) {
  std::string letters;
  for (const Value part : dictionary) {
    if (part.key().size() != 1 || isContainer(part.type())) return false;
    letters += static_cast<char>(static_cast<uint8_t>(part.key()[0]) | 0x20U);
  }
  std::ranges::sort(letters);
  constexpr auto kSorted = std::to_array<std::string_view>({"xy", "xyz", "wxyz", "bgr", "abgr"});
  return std::ranges::find(kSorted, letters) != kSorted.end();
}

}  // namespace

Type firstOf(Types types) {
  constexpr std::array kByBit = {Type::Int,    Type::Float,         Type::UInt,  Type::Int64,
                                 Type::UInt64, Type::Double,        Type::Bool,  Type::String,
                                 Type::Binary, Type::AlignedBinary, Type::Array, Type::Dictionary,
                                 Type::HashMap};
  return types != 0 ? kByBit[std::countr_zero(types)] : Type::Null;
}

void Step::examine() {
  const uint32_t size = value.size();
  if (value.type() == Type::Array) {
    if (size < 3 || size > kLongestVector) return;
    isVector = true;
    for (const Value item : value) isVector = isVector && isNumber(item.type());
  } else if (value.type() == Type::Dictionary) {
    isVector = size <= kLongestVector && hasKeysOfVector(value);
    for (const Value entry : value) {
      if (entry.type() != Type::String) continue;
      const std::string_view key = entry.key();
      if (key == "$type") className = entry;
      if (key == "UnitConfigName" || key == "Gyaml") actor = entry;
    }
  }
}

uint32_t countFloats(Value array) {
  if (array.type() != Type::Array) return 0;
  for (const Value item : array) {
    if (item.type() != Type::Float) return 0;
  }
  return array.size();
}

}  // namespace lw::byml::typing
