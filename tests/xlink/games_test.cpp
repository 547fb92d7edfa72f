// Versions, byte orders and string encodings.

#include "formats/xlink/games.h"

#include "base/byte_io.h"
#include "base/crc32.h"
#include "formats/xlink/binary/reader.h"
#include "support/random_database.h"
#include "support/stored_facts.h"
#include "support/text_checks.h"

namespace lw::test {
namespace {

using enum Generation;

struct Family {
  std::vector<std::string_view> games;
  Generation generation;
  uint32_t elinkVersion;
  uint32_t slinkVersion;
  Encoding encoding = Encoding::Utf8;
};

const std::vector<Family> kFamilies = {
    {{"UKing", "Tandem", "Babel", "Slope", "Billy"}, A, 0x1E, 0x1C},
    {{"TurboS", "ARMS", "Blitz"}, A, 0x1E, 0x1C, Encoding::ShiftJis},
    {{"Park"}, B, 0x1F, 0x1D},
    {{"Stardust", "Elsa", "Thunder"}, C, 0x22, 0x1F},
    {{"EXKing", "Secred", "GrandeS"}, D, 0x24, 0x21},
    {{"Rockstock", "Colony", "KartWorld", "Raiders", "Resort"}, D, 0x24, 0x22},
};

void checkBuilds(const Family& family, std::string_view game, xlink::Module module) {
  const std::string text = RandomDatabase{9, family.generation, module}.text();
  const uint32_t version =
      module == xlink::Module::ELink ? family.elinkVersion : family.slinkVersion;
  for (const std::string_view platform : {"Cafe", "NX", "Ounce"}) {
    INFO(game << ' ' << platform << ' ' << version);
    const Bytes binary = toBinary(text, {game, platform});
    xlink::Store store;
    const xlink::Format format = xlink::readBinary(binary, store).format;
    const ByteOrder order = platform == "Cafe" ? ByteOrder::Big : ByteOrder::Little;
    CHECK(format == xlink::Format{module, family.generation, version, order, family.encoding});
    CHECK(std::ranges::count(xlink::gamesOf(format), findGame(game)) == 1);
    CHECK(binary.size() % (family.generation >= C ? 8 : 4) == 0);
    CHECK(firstDifference(toText(binary), text) == "");

    const StoredFacts facts = storedFacts(binary);
    CHECK(facts.at("size is right") == "yes");
    CHECK(std::ranges::none_of(facts, [](const auto& fact) {
      return fact.first.ends_with("padding") && fact.second.find_first_not_of('0') != Bytes::npos;
    }));
  }
}

std::string asStored(uint32_t hash) { return std::to_string(static_cast<int32_t>(hash)); }

// Unicode has the first two in this order, and Shift-JIS in the other.
const Bytes kOne = "\x88\xEA";   // 一
const Bytes kAsia = "\x88\x9F";  // 亜

// Code page 932 has two spellings of ∵.
const Bytes kBecause = "\x81\xE6";
const Bytes kBecauseAgain = "\x87\x9A";

}  // namespace

TEST_CASE("every game, platform and module is written, and told from the bytes", "[xlink][games]") {
  size_t games = 0;
  for (const Family& family : kFamilies) {
    for (const std::string_view game : family.games) {
      checkBuilds(family, game, xlink::Module::ELink);
      checkBuilds(family, game, xlink::Module::SLink);
      ++games;
    }
  }
  CHECK(games == lw::games().size());
}

TEST_CASE("games and platforms go by either name, in any case", "[xlink][games]") {
  CHECK(findGame("BOTW") == findGame("uking"));
  CHECK(findGame("totk")->codeName == "EXKing");
  CHECK(findGame("splatoon3")->codeName == "Thunder");
  CHECK(findPlatform("wiiu")->codeName == "Cafe");
  CHECK(findGame("zelda") == nullptr);
}

TEST_CASE("Shift-JIS is hashed and searched by its bytes, but listed by character",
          "[xlink][games]") {
  const std::string text = withUsers("一 { LocalProperties { 一 亜 } AssetCallTables { " +
                                     asset("一[1]") + asset("亜[2]") + "} }");
  const StoredFacts facts = storedFacts(toBinary(text, {"Blitz"}));
  CHECK(facts.at("hash 0") == asStored(crc32(kOne)));
  CHECK(facts.at("user 0/table 2/key hash") == asStored(crc32(kAsia)));
  CHECK(facts.at("user 0/sorted index") == "2 1 ");
  CHECK(facts.at("user 0/own properties") == kAsia + " " + kOne);
  CHECK(facts.at("local properties") == kAsia + " " + kOne);
  CHECK(facts.at("name table").find(kOne + '\0' + kAsia) != Bytes::npos);
  checkShown(
      {{text, "Users { 一 { Unknown = -1 UserParams { } LocalProperties { 一 亜 }", "Blitz"}});
}

TEST_CASE("a binary is hashed anew when its encoding changes", "[xlink][games]") {
  const std::string text = withUsers("一 { AssetCallTables { " + asset("亜[1]") + "} }");
  const Bytes converted = toBinary(toBinary(text, {"Blitz"}), {"UKing"});
  CHECK(converted == toBinary(text, {"UKing"}));
  CHECK(storedFacts(converted).at("hash 0") == asStored(crc32("一")));
}

TEST_CASE("a character that Shift-JIS lacks is refused", "[xlink][games]") {
  checkRefused({{withParams("S = §\"Bell 🔔\""), "Shift-JIS", "Blitz"},
                {withUsers("§Café { }"), "Shift-JIS", "ARMS"}});
}

TEST_CASE("a string keeps its own of two Shift-JIS spellings", "[xlink][games]") {
  const std::string text = withUsers("∵U { AssetCallTables { " + asset("∵K[1]", "F = 1.0") + "} }");
  Bytes binary = replacedEverywhere(toBinary(text, {"Blitz"}), kBecause + "K", kBecauseAgain + "K");
  const std::string edited = replaced(toText(binary), "F = 1.0", "F = 2.0");
  const StoredFacts facts = storedFacts(toBinary(edited, {.base = binary}));
  CHECK(facts.at("user 0/table 1/key") == kBecauseAgain + "K");
  CHECK(facts.at("user 0/table 1/key hash") == asStored(crc32(kBecauseAgain + "K")));

  SECTION("a user so spelled goes by its hash, which the name would not give back") {
    const uint32_t hash = crc32(kBecauseAgain + "U");
    binary = replaced(binary, kBecause + "U", kBecauseAgain + "U");
    store(binary.data() + 0x48, hash, ByteOrder::Little);
    CHECK(toText(binary).find("  " + xlink::hashText(hash) + " {") != std::string::npos);
    CHECK(storedFacts(rewrite(binary, toText(binary))).at("hash 0") == asStored(hash));
  }
}

TEST_CASE("two strings that differ only in spelling are not merged", "[xlink][games]") {
  const Bytes binary = replaced(toBinary(withTables(asset("∵[1]") + asset("亜[2]")), {"Blitz"}),
                                kAsia + '\0', kBecauseAgain + '\0');
  const Problems problems = problemsOf(binary);
  REQUIRE(countErrors(problems) == 1);
  CHECK(problems[0].offset);
  CHECK_THAT(problems[0].message, Catch::Matchers::ContainsSubstring("spelling"));
}

}  // namespace lw::test
