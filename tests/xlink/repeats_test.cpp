// A call table that repeats an earlier one is not read again. That must never show.

#include <catch2/catch_test_macros.hpp>

#include "base/format.h"
#include "formats/xlink/text/parser.h"
#include "support/conversions.h"
#include "support/damaged_text.h"
#include "support/random_database.h"
#include "support/seeds.h"
#include "support/snippets.h"

namespace lw::test {
namespace {

// Ends each line that opens a block with blanks. If `distinct`, they spell its number in binary, so
// that no call table repeats another though every token stays where it was.
std::string withBlanks(std::string_view text, bool distinct) {
  std::string result;
  size_t number = 0;
  for (const char byte : text) {
    if (byte == '\n' && result.ends_with('{')) {
      number += distinct ? 1 : 0;
      for (size_t bit = 0; bit < 14; ++bit) result += ((number >> bit) & 1U) != 0 ? '\t' : ' ';
    }
    result += byte;
  }
  return result;
}

std::string withUsersThrice(const RandomDatabase& sample) {
  const std::string text = sample.text();
  const size_t start = text.find("\nUsers {\n") + std::string_view("\nUsers {\n").size();
  const std::string users = text.substr(start, text.rfind('}') - start);
  return text.substr(0, start) + users + replacedEverywhere(users, "User0 {", "Copy {") +
         replacedEverywhere(users, "User1 {", "Twin {") + "}\n";
}

std::string placesAndMessages(const xlink::ParsedText& parsed) {
  std::string list;
  for (const xlink::UserSource& user : parsed.users) {
    list += lw::format("{}+{} {}:", user.span.offset, user.span.length, user.whole);
    for (const uint32_t place : user.places[xlink::PartKind::Table]) {
      list += lw::format(" {}", place);
    }
    list += '\n';
  }
  for (const Diagnostic& found : parsed.diagnostics) {
    list += lw::format("{}+{} {}\n", found.span.offset, found.span.length, found.message);
  }
  return list;
}

}  // namespace

TEST_CASE("repeated call tables read as distinct ones do, damaged or not", "[xlink][property]") {
  for (uint32_t seed = 1; seed <= seedCount(200); ++seed) {
    INFO("seed " << seed);
    const std::string text = withUsersThrice(
        {.seed = seed, .generation = static_cast<Generation>(seed % 4), .users = 2});
    xlink::Store store;
    const auto parse = [&](bool distinct) {
      RandomBytes random(seed);
      const std::string spaced = withBlanks(text, distinct);
      return xlink::parseText(seed % 5 == 0 ? spaced : damagedText(spaced, random), store, {});
    };
    const xlink::ParsedText repeated = parse(false);
    const xlink::ParsedText distinct = parse(true);
    REQUIRE(placesAndMessages(repeated) == placesAndMessages(distinct));
    REQUIRE(repeated.database.users == distinct.database.users);
  }
}

TEST_CASE("a repeated call table gets its own warning and its own check", "[xlink]") {
  const auto count = [](const std::string& tables, std::string_view words) {
    const std::string text = withUsers("A { AssetCallTables { " + tables + asset("L[2]") + "} }\n" +
                                       "B { AssetCallTables { " + tables + asset("M[2]") + "} }");
    xlink::Store store;
    return std::ranges::count_if(
        xlink::parseText(text, store, {}).diagnostics,
        [&](const auto& found) { return found.message.find(words) != std::string::npos; });
  };
  CHECK(count("K[0x00000001] { @Unknown = 1 Execute = Asset {} } ", "@Unknown belongs") == 2);
  CHECK(count("K[0x00000001] { Execute = Jump => L[2] } ", "that of 'M'") == 1);
}

TEST_CASE("long names, long strings and deep nesting print whole", "[xlink]") {
  for (const size_t length : {46U, 47U, 48U, 49U, 5000U}) {
    const std::string name(length, 'n');
    std::string tables = asset(name + "[99]", "S = \"" + name + "\"");
    for (int level = 1; level <= 30; ++level) {
      tables = lw::format("K[{}] {{ Execute = Blend {{ {} }} }}", level, tables);
    }
    const std::string printed = toText(withTables(tables));
    CHECK(printed.find("\n" + std::string(126, ' ') + name + "[0x00000063] {\n") !=
          std::string::npos);
    CHECK(printed.find("\n" + std::string(130, ' ') + "S = \"" + name + "\"\n") !=
          std::string::npos);
  }
}

}  // namespace lw::test
