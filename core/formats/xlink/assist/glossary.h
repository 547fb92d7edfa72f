#pragma once

// What the fixed words of the text form mean, for completion, hover help and the inspector.

#include "formats/xlink/assist/syntax.h"
#include "formats/xlink/games.h"

namespace lw::xlink::assist {

enum class FieldType : uint8_t { Int, Float, Bool, String, Choice, Flags, Code, Block };

struct WordInfo {
  std::string_view word;
  std::string_view help;
  Generation since = Generation::A;
};

using WordInfos = std::span<const WordInfo>;

struct FieldInfo {
  List in;
  std::string_view name;
  FieldType type;
  std::optional<std::string_view> fallback;  // what holds if it is left out
  std::string_view help;
  WordInfos choices;
  List holds = List::None;
  Generation since = Generation::A;
};

// In the order in which they are printed.
std::span<const FieldInfo> fieldsOf(List list);
const FieldInfo* findField(List list, std::string_view name);

WordInfos bodyWords();  // in the order of Body
WordInfos shapeWords();
WordInfos scopeWords();  // in the order of Scope
WordInfos valueWords();  // RANDOM, CURVE and ARRANGE
WordInfos otherWords();  // symbols, attributes, operators and the like
const WordInfo* findWord(WordInfos words, std::string_view word);

// What the items of a list are, where they have names of the author's choosing.
WordInfo describeItemsOf(List list);

// Empty for a parameter that is not known.
std::string_view parameterHelp(std::string_view name, List list, Module module);

}  // namespace lw::xlink::assist
