#include "formats/msbt/tags.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>

#include "base/byte_io.h"
#include "base/diagnostic.h"
#include "base/error.h"
#include "base/format.h"
#include "base/spelling.h"

namespace lw::msbt {
namespace {

// One letter for each parameter: b, h and w have 1, 2 and 4 bytes; i is an h with a sign, and d one
// whose highest value is "default"; f is a float; s is a string after its size in bytes.
struct KnownTag {
  std::string_view name;
  uint16_t group;
  std::optional<uint16_t> type;  // without one, it is typed as the first parameter
  std::string_view parameters;
  std::string_view example;
};

// Where the two games use one number differently, the size of the parameters tells which is meant.
constexpr auto kKnownTags = std::to_array<KnownTag>({
    {"ruby", 0, 0, "hs", R"( 4 "reading")"},
    {"font", 0, 1, "d", " 0"},
    {"size", 0, 2, "h", " 80"},
    {"color", 0, 3, "d", " 2"},
    {"pageBreak", 0, 4, "", ""},
    {"delay", 1, 0, "w", " 30"},
    {"speed", 1, 1, "f", " 0.5"},
    {"noScroll", 1, 2, "", ""},
    {"autoAdvance", 1, 3, "w", " 90"},
    {"totkIcon", 1, 4, "b", " 10"},
    {"choice2", 1, 4, "hhbb", " 10 11 0 1"},
    {"choice3", 1, 5, "hhhbb", " 10 11 12 0 2"},
    {"choice4", 1, 6, "hhhhbb", " 10 11 12 13 0 3"},
    {"botwIcon", 1, 7, "b", " 10"},
    {"choiceByFlags", 1, 8, "ishshshhh", R"( -1 "A" 10 "B" 11 "" 12 0 3)"},
    {"choice1", 1, 10, "hb", " 10 1"},
    {"variable", 2, std::nullopt, "si", R"( 14 "Name" -1)"},
    {"variable", 2, std::nullopt, "", ""},
    {"variable", 2, std::nullopt, "sib", ""},
    {"variable", 2, std::nullopt, "sibb", ""},
    {"emotion", 3, 0, "bb", " 7 0"},
    {"sound", 3, 1, "bb", " 7 0"},
    {"voice", 4, 0, "s", R"( "Name")"},
    {"sound2", 4, 1, "b", " 7"},
    {"animation", 4, 2, "s", R"( "Name")"},
    {"shortPause", 5, 0, "", ""},
    {"mediumPause", 5, 1, "", ""},
    {"longPause", 5, 2, "", ""},
    {"wordInfo", 201, 0, "bbbb", " 0 0 0 0"},
    {"upperCase", 201, 3, "", ""},
    {"lowerCase", 201, 4, "", ""},
    {"gender", 201, 5, "sss", R"( "he" "she" "it")"},
    {"plural", 201, 6, "sss", R"( "apple" "apples" "")"},
});

// What fills up parameters of an odd size, where characters have an even one.
constexpr char kFiller = '\xCD';

size_t sizeOfParameter(char kind) {
  if (kind == 'b') return 1;
  return kind == 'w' || kind == 'f' ? 4 : 2;
}

// Takes one parameter from `bytes`. Nothing if they do not hold one that can be spelt.
std::optional<std::string> spellParameter(char kind, ByteView& bytes, Coding coding) {
  const size_t size = sizeOfParameter(kind);
  if (bytes.size() < size) return std::nullopt;
  uint32_t value = static_cast<uint8_t>(bytes[0]);
  if (size == 2) value = load<uint16_t>(bytes.data(), coding.order);
  if (size == 4) value = load<uint32_t>(bytes.data(), coding.order);
  bytes.remove_prefix(size);
  if (kind == 's') {
    if (value > bytes.size()) return std::nullopt;
    const ByteView string = bytes.substr(0, value);
    bytes.remove_prefix(value);
    return spellString(string, coding);
  }
  if (kind == 'f') {
    const auto real = std::bit_cast<float>(value);
    return std::isfinite(real) ? std::optional(format("{}", real)) : std::nullopt;
  }
  if (kind == 'd' && value == kMostU16) return "default";
  return kind == 'i' ? std::to_string(static_cast<int16_t>(value)) : std::to_string(value);
}

std::optional<std::string> spellAs(const KnownTag& known, const Tag& tag, Coding coding) {
  std::string spelt(known.name);
  if (!known.type) spelt += format(" {}", tag.type);
  ByteView rest = tag.parameters;
  for (const char kind : known.parameters) {
    const std::optional<std::string> parameter = spellParameter(kind, rest, coding);
    if (!parameter) return std::nullopt;
    spelt += ' ' + *parameter;
  }
  const bool isFilled = coding.unit > 1 && (tag.parameters.size() - rest.size()) % 2 == 1;
  return rest == ByteView(&kFiller, isFilled ? 1 : 0) ? std::optional(spelt) : std::nullopt;
}

float readFloat(Words& words) {
  const std::string_view typed = words.word("a number");
  const char* end = typed.data() + typed.size();
  float value = 0;
  const auto [stop, error] = fast_float::from_chars(typed.data(), end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) {
    words.fail(format("expected a number such as 0.5, not {}", quoted(typed)));
  }
  return value;
}

void readParameter(char kind, Words& words, Coding coding, ByteWriter& out) {
  if (kind == 's') {
    const Bytes string = words.string(coding);
    out.write(static_cast<uint16_t>(string.size()));
    out.append(string);
  } else if (kind == 'f') {
    out.write(std::bit_cast<uint32_t>(readFloat(words)));
  } else if (kind == 'b') {
    out.write(static_cast<uint8_t>(words.number(0, 0xFF)));
  } else if (kind == 'w') {
    out.write(static_cast<uint32_t>(words.number(0, kMostU32)));
  } else if (kind == 'd' && words.accept("default")) {
    out.write<uint16_t>(kMostU16);
  } else {
    out.write(static_cast<uint16_t>(words.number(kind == 'h' ? 0 : -0x8000, kMostU16)));
  }
}

const KnownTag& findKnownTag(std::string_view name, const Words& words) {
  if (equalIgnoringCase(name, "colour")) name = "color";
  const size_t count = words.countRest();
  const KnownTag* named = nullptr;
  for (const KnownTag& known : kKnownTags) {
    if (!equalIgnoringCase(known.name, name)) continue;
    if (known.parameters.size() + (known.type ? 0 : 1) == count) return known;
    if (named == nullptr) named = &known;
  }
  if (named != nullptr) {
    words.fail(format("this tag is written like {{{}{}}}", named->name, named->example));
  }
  std::vector<std::string_view> names;
  names.reserve(kKnownTags.size());
  for (const KnownTag& known : kKnownTags) names.push_back(known.name);
  std::string hint = didYouMean(name, names);
  if (equalIgnoringCase(name, "icon")) hint = "; write totkIcon or botwIcon";
  words.fail(format("there is no tag {}{}", quoted(name),
                    hint.empty() ? "; write {{ for a brace that is text" : hint));
}

Tag readNumberedTag(std::string_view name, size_t colon, const Words& words) {
  const auto number = [&](std::string_view digits) {
    try {
      return static_cast<uint16_t>(Words(digits).number(0, kMostU16));
    } catch (const Error& error) {
      words.fail(error.what());
    }
  };
  return {number(name.substr(0, colon)), number(name.substr(colon + 1))};
}

}  // namespace

std::string spellTag(const Tag& tag, Coding coding) {
  for (const KnownTag& known : kKnownTags) {
    if (known.group != tag.group || known.type.value_or(tag.type) != tag.type) continue;
    if (std::optional<std::string> spelt = spellAs(known, tag, coding)) return std::move(*spelt);
  }
  return format("{}:{}{}{}", tag.group, tag.type, tag.parameters.empty() ? "" : " ",
                spellBytes(tag.parameters, coding.order));
}

Tag readTag(std::string_view name, Words& words, Coding coding) {
  Tag tag;
  if (const size_t colon = name.find(':');
      colon != std::string_view::npos && name[0] >= '0' && name[0] <= '9') {
    tag = readNumberedTag(name, colon, words);
    if (!words.atEnd()) tag.parameters = words.bytes(coding.order);
  } else {
    const KnownTag& known = findKnownTag(name, words);
    tag.group = known.group;
    tag.type = known.type ? *known.type : static_cast<uint16_t>(words.number(0, kMostU16));
    ByteWriter out(coding.order);
    for (const char kind : known.parameters) readParameter(kind, words, coding, out);
    tag.parameters = out.take();
    if (coding.unit > 1 && tag.parameters.size() % 2 == 1) tag.parameters += kFiller;
  }
  if (tag.parameters.size() > kMostU16) words.fail("a tag can hold only 65535 bytes");
  return tag;
}

}  // namespace lw::msbt
