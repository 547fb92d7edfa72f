#include <algorithm>
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <cstdlib>

#include "base/format.h"
#include "formats/byml/yaml/parser.h"
#include "formats/byml/yaml/printer.h"
#include "support/random_document.h"
#include "support/seeds.h"

namespace lw::test {
namespace {

// What was read, from which characters, and with what remarks.
std::string summaryOf(const std::string& text) {
  const byml::ParsedYaml parsed = byml::parseYaml(text);
  std::string summary = byml::printValue(parsed.document.root());
  for (const byml::Place& place : parsed.places) {
    std::string spelling = text.substr(place.key.offset, place.key.length) + "=" +
                           text.substr(place.value.offset, place.value.length);
    std::erase(spelling, ' ');
    summary += "|" + spelling;
  }
  for (const Diagnostic& one : parsed.diagnostics) summary += "\n" + one.message;
  return summary;
}

TEST_CASE("the short way through simple entries reads what the full grammar does", "[byml]") {
  constexpr auto kWords = std::to_array<std::string_view>(
      {"a", "ab", "ab.c", "1",   "-1", "-0", "007",  "1.5",  "1e5",  "1.5f", "2147483648",
       "-", "--", "---",  "...", "+",  ".",  "true", "null", "0x1F", "a/b",  "-a"});
  for (uint32_t seed = 0; seed < seedCount(2000); ++seed) {
    RandomBytes random(seed);
    const auto word = [&] { return std::string(kWords[random.below(kWords.size())]); };
    const auto value = [&] { return (random.below(4) == 0 ? "!u " : "") + word(); };
    // A space in the place of each % bars the short way.
    std::string text;
    for (size_t lines = 1 + random.below(6); lines > 0; --lines) {
      switch (random.below(4)) {
        case 0: text += word() + "%: {" + word() + "%: " + value() + "%, a%: 1%}"; break;
        case 1: text += word() + "%: [" + value() + "%, " + value() + "%]"; break;
        case 2:
          text += word() + "%:\n- " + value() + "%\n- " + word() + "%: " + value() + "%";
          break;
        default: text += word() + "%: " + value() + (random.below(4) == 0 ? "%\n\n  more" : "%");
      }
      text += seed % 2 == 0 ? "\n" : "\r\n";
    }
    std::string spaced = text;
    std::ranges::replace(spaced, '%', ' ');
    std::erase(text, '%');
    INFO(text);
    // A space makes an item or a document marker of these.
    const auto holds = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    if (holds("-,") || holds("-]") || holds("-:") || holds("...:")) continue;
    REQUIRE(summaryOf(text) == summaryOf(spaced));
  }
}

TEST_CASE("short decimals are rounded as the C library rounds them", "[byml]") {
  RandomBytes random(1);
  for (int i = 0; i < 20000; ++i) {
    std::string text = lw::format("{}", random.below(i % 2 == 0 ? 20'000'000 : 5000));
    text.insert(0, random.below(3), '0');
    text.insert(1 + random.below(text.size()), ".");
    if (i % 3 == 0) text.insert(0, "-");
    INFO(text);
    REQUIRE(byml::parseYaml(text).document.root().node().bits ==
            byml::Node::of(std::strtof(text.c_str(), nullptr)).bits);
  }
}

}  // namespace
}  // namespace lw::test
