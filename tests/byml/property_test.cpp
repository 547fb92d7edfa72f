#include <array>
#include <catch2/catch_test_macros.hpp>

#include "base/error.h"
#include "byml/libyaml.h"
#include "formats/byml/binary/plainly_same.h"
#include "formats/byml/binary/reader.h"
#include "formats/byml/binary/writer.h"
#include "formats/byml/yaml/parser.h"
#include "formats/byml/yaml/printer.h"
#include "support/random_document.h"
#include "support/seeds.h"

namespace lw::test {
namespace {

using namespace byml;

void requireReadsAs(std::string_view text, Value expected) {
  INFO(text);
  const ParsedYaml parsed = parseYaml(text);
  for (const Diagnostic& one : parsed.diagnostics) UNSCOPED_INFO(one.span.offset << one.message);
  REQUIRE(countErrors(parsed.diagnostics) == 0);
  INFO(printValue(parsed.document.root()) << "\nexpected\n" << printValue(expected));
  REQUIRE(sameValue(parsed.document.root(), expected));
}

TEST_CASE("any document survives YAML and binary, in every layout", "[byml]") {
  for (uint32_t seed = 0; seed < seedCount(400); ++seed) {
    INFO("seed " << seed);
    RandomBytes random(seed);
    const Document document = randomDocument(random);
    const byml::Format format{static_cast<uint16_t>(1 + seed % 7),
                              seed % 2 == 0 ? ByteOrder::Little : ByteOrder::Big, Encoding::Utf8,
                              seed % 21 == 0};
    Baseline style;
    style.layout.valuesAmongContainers = random.below(2) == 0;
    style.layout.sharesValues = random.below(2) == 0;
    const Bytes bytes = writeBinary(document, format, &style, random.below(2) == 0);
    const Baseline base = readBinary(bytes);
    REQUIRE(base.format == format);
    REQUIRE(base.flaws.empty());
    REQUIRE(base.layout.trailer.empty());
    REQUIRE(sameValue(base.document.root(), document.root()));

    const ParsedYaml parsed = parseYaml(printYaml(base.document.root()));
    REQUIRE(parsed.diagnostics.empty());
    REQUIRE((writeBinary(parsed.document, format, &base, random.below(2) == 0) == bytes));
    requireReadsAs(printValue(document.root()), document.root());

    // A base chooses a layout, and never a value.
    const Document other = randomDocument(random);
    REQUIRE(sameValue(readBinary(writeBinary(other, format, &base, true)).document.root(),
                      other.root()));
  }
}

TEST_CASE("binaries that are plainly the same have the same values", "[byml]") {
  size_t found = 0;
  for (uint32_t seed = 0; seed < seedCount(2000); ++seed) {
    INFO("seed " << seed);
    RandomBytes random(seed);
    const Document document = randomDocument(random);
    const byml::Format format{7, seed % 2 == 0 ? ByteOrder::Little : ByteOrder::Big};
    Baseline style;
    style.layout.valuesAmongContainers = true;
    const Bytes one = writeBinary(document, format, nullptr, true);
    Bytes other = writeBinary(document, format, &style, false);
    if (!arePlainlySame(one, other)) continue;
    found += one != other ? 1 : 0;
    other[random.below(static_cast<uint32_t>(other.size()))] ^= 1;
    if (!arePlainlySame(one, other)) continue;
    try {
      const Baseline read = readBinary(other);
      REQUIRE(sameValue(read.document.root(), document.root()));
    } catch (const Error& error) {
      // The reader also looks at strings that no value uses.
      REQUIRE(error.offset().has_value());
    }
  }
  CHECK(found > 0);
}

TEST_CASE("a damaged binary is refused or read, and what is read can be written", "[byml]") {
  size_t refused = 0;
  for (uint32_t seed = 0; seed < seedCount(2000); ++seed) {
    INFO("seed " << seed);
    RandomBytes random(seed);
    const Bytes bytes = random.damaged(writeBinary(randomDocument(random), {}, nullptr, true));
    std::optional<Baseline> base;
    try {
      base = readBinary(bytes);
    } catch (const Error& error) {
      REQUIRE(error.offset() <= bytes.size());
      ++refused;
      continue;
    }
    if (base->flaws.empty())
      requireReadsAs(printYaml(base->document.root()), base->document.root());
  }
  CHECK(refused > 0);
}

TEST_CASE("libyaml reads what we write, and we read what it writes", "[byml]") {
  for (uint32_t seed = 0; seed < seedCount(600); ++seed) {
    RandomBytes random(seed);
    const Document document = randomDocument(random);
    const std::string text = printYaml(document.root());
    INFO("seed " << seed << "\n" << text);
    const std::optional<std::string> restated = restateWithLibyaml(text);
    REQUIRE(restated);
    requireReadsAs(*restated, document.root());
    requireReadsAs(restyleWithLibyaml(text, random), document.root());
  }
}

constexpr auto kTokens = std::to_array<std::string_view>(
    {"\n", "\n", "\n  ", "\n  ", "\n ", "\n    ", "\r\n", " ",   " ",    "a",  "b",   "c: ", "d: ",
     "e:", "- ", "- ",   "-",    ": ",  "? ",     "[",    "]",   "{",    "}",  ", ",  "'",   "\"",
     "''", "\\", "\\n",  " #",   "#",   "|",      ">",    "|-",  ">+",   "|2", "&x ", "*x ", "1",
     ".5", "\t", "!u ",  "---",  "...", "!!str ", "x y",  "'q'", "\"r\""});

std::string mistyped(std::string text, RandomBytes& random) {
  for (size_t count = text.empty() ? 2 + random.below(12) : 1 + random.below(2); count > 0;
       --count) {
    const size_t at = characterStart(text, random.below(text.size() + 1));
    const size_t end = characterStart(text, std::min(at + random.below(3), text.size()));
    text.replace(at, end - at, random.below(4) == 0 ? "" : kTokens[random.below(kTokens.size())]);
  }
  return text;
}

// In brackets, "?a" and ":a" are strings to YAML 1.2, and a key and a value to libyaml.
bool startsStringWithIndicator(const ParsedYaml& parsed, std::string_view text) {
  const auto startsSo = [text](Span span) {
    return span.length > 1 && (text[span.offset] == '?' || text[span.offset] == ':');
  };
  for (NodeId id = 0; id < parsed.places.size(); ++id) {
    if (parsed.places[id].style != Style::Flow) continue;
    for (const Value child : parsed.document[id]) {
      if (startsSo(parsed.placeOf(child).key) || startsSo(parsed.placeOf(child).value)) return true;
    }
  }
  return false;
}

TEST_CASE("whatever is typed, we report an error or agree with libyaml", "[byml]") {
  size_t agreed = 0;
  size_t onlyWeAccept = 0;
  for (uint32_t seed = 0; seed < 10 * seedCount(1000); ++seed) {
    RandomBytes random(seed);
    std::string text = seed % 3 == 0 ? ""
                                     : "k: &x [1, {m: n}] # c\nl:\n- a: 'b\n    c'\n  f: >\n    "
                                       "g\n\n     h\n- - *x\n  - i\n    j\n";
    if (seed % 9 == 1) text = restyleWithLibyaml(printYaml(randomDocument(random).root()), random);
    text = mistyped(std::move(text), random);
    INFO("seed " << seed << "\n" << text);
    const ParsedYaml parsed = parseYaml(text);
    REQUIRE(parsed.places.size() == parsed.document.nodes().size());
    for (const Place& place : parsed.places)
      REQUIRE(std::max(place.key.end(), place.value.end()) <= text.size());
    if (countErrors(parsed.diagnostics) > 0) continue;
    const std::optional<std::string> restated = restateWithLibyaml(text);
    if (restated && !startsStringWithIndicator(parsed, text)) {
      requireReadsAs(*restated, parsed.document.root());
      ++agreed;
    } else {
      ++onlyWeAccept;
    }
  }
  // libyaml follows YAML 1.1, and refuses a few things, such as tabs between words, that 1.2
  // allows.
  CHECK(agreed > 10 * onlyWeAccept);
}

}  // namespace
}  // namespace lw::test
