// Reading binaries that we did not write, and keeping what only their bytes know.

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "base/byte_io.h"
#include "formats/xlink/binary/reader.h"
#include "formats/xlink/binary/writer.h"
#include "support/check_error.h"
#include "support/conversions.h"
#include "support/quirky_database.h"
#include "support/snippets.h"
#include "support/stored_facts.h"

namespace lw::test {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr std::string_view kSpareAsset = "Drip[0x00000100]";

// The generation A fixture, with changes to its fields.
class Patched {
 public:
  size_t at(const std::string& label, size_t offset = 0) const {
    return (label.empty() ? 0 : file_.labels.at(label)) + offset;
  }

  template <typename T>
  Patched& set(const std::string& label, size_t offset, T value) {
    store(file_.bytes.data() + at(label, offset), value, ByteOrder::Big);
    return *this;
  }

  const Bytes& bytes() const { return file_.bytes; }

 private:
  QuirkyDatabase::Assembled file_ = QuirkyDatabase().assemble();
};

void read(const Bytes& bytes) {
  xlink::Store store;
  xlink::readBinary(bytes, store);
}

std::string withSpareEdited(const std::string& text) {
  const size_t spare = text.find(kSpareAsset);
  return text.substr(0, spare) +
         replaced(replaced(text.substr(spare), "Drip", "Aside"), "Volume = 0.5", "Volume = 0.25");
}

}  // namespace

TEST_CASE("a file full of quirks shows what it means", "[xlink][quirks]") {
  const bool generationD = GENERATE(false, true);
  const Bytes binary = QuirkyDatabase{generationD}.assemble().bytes;
  CHECK(countErrors(problemsOf(binary)) == 0);
  const std::string text = oneLine(toText(binary));
  std::vector<std::string> shown = {
      "Users { 0x00000001 {",
      "Most = -1 Rank = 0.100000001",
      "Kitchen { LimitType = OldestThenPriority Threshold = -1 IncludeFading = false }",
      "LocalProperties { Heat Mood 一 亜 }",
      "0x00000001 { Type = Always Start = 0 End = 2147483647",
      "Type = Previous Start = 0 End = 2147483647 PreviousAction = Run",
      "Type = FrameWindow Start = -1",
      "Head { } }",
      "if <value> != Mood::Calm => 0x00000004 { Lazy = true",
      "if <value> > 90 => 0x00000005",
      "Boil[0x00000100] { EmitCount = 1 Oneshot = false NoPause = false UserFlags = 0b10100101",
      "2.0 => Puff[0x000000f9]",
      "0.0 => Puff[0x000000f8]",
      "Type = DecreasingPolynomial Power = 4.0 Min = 0.0 Max = 1.0 } Loop = true",
      "Property = Local::Heat Unknown = 0 UpdateType = LocalVolatile",
      "Property = Global::Hour Unknown = 0 UpdateType = Global",
      "(<value> == Weather::Snow) => Drip[0x000000f7]",
      "(_) => Drip[0x000000f6]",
      "(<value> == Ground::Snow) => Crunch",
      "Execute = Blend { } } Rattle[0x000000f5]",
  };
  if (generationD) {
    shown.insert(shown.end(),
                 {"Kettle { Unknown = 9", "@Prefix Run {", "Unknown1 = 7",
                  "([Min: 0.0, Op: Sin], [Max: 1.0, Op: SetToOne]) => Mix",
                  "(Mood::Snow, Weather::Snow) => <null> (Mood::Calm, Weather::Snow) => Pick",
                  "Execute = Jump => Puff[0x000000f9] }", "@ForceContinue = 0 Run[",
                  "Switch (ActionSlot::Body) { (<value> == <action>::Idle) => Idle"});
  }
  for (const std::string& piece : shown) CHECK_THAT(text, ContainsSubstring(piece));
}

TEST_CASE("a file full of quirks is rewritten exactly", "[xlink][quirks]") {
  const bool generationD = GENERATE(false, true);
  INFO("generation D: " << generationD);
  const Bytes binary = QuirkyDatabase{generationD}.assemble().bytes;
  const std::string text = toText(binary);
  CHECK(firstDifference(rewrite(binary, text), binary) == "");
  CHECK(firstDifference(rewrite(binary, toText(binary, {.braces = false})), binary) == "");
  CHECK(firstDifference(toBinary(withSpareEdited(text), {.base = binary}),
                        QuirkyDatabase{generationD, true}.assemble().bytes) == "");
}

TEST_CASE("a file full of quirks can move to the other byte order", "[xlink][quirks]") {
  const bool generationD = GENERATE(false, true);
  const Bytes binary = QuirkyDatabase{generationD}.assemble().bytes;
  const Bytes swapped = toBinary(binary, {.platform = generationD ? "Cafe" : "NX"});
  CHECK(swapped.size() == binary.size());
  CHECK(swapped[8] != binary[8]);
  CHECK(firstDifference(toText(swapped), toText(binary)) == "");
}

TEST_CASE("hidden facts outlive an edit to their own user while they apply", "[xlink][quirks]") {
  const Bytes binary = QuirkyDatabase().assemble().bytes;
  const std::string text = oneLine(toText(binary));
  const auto factsAfter = [&](std::string_view from, std::string_view to) {
    StoredFacts kettle;
    const StoredFacts all = storedFacts(toBinary(replaced(text, from, to), {.base = binary}));
    const std::string user = all.at("user 1/tables") == "1" ? "user 2/" : "user 1/";
    for (const auto& [path, value] : all) {
      if (path.starts_with(user)) kettle[path.substr(user.size())] = value;
    }
    return kettle;
  };

  const StoredFacts grown =
      factsAfter("Boil[0x00000100] { Emit", "New[7] { Execute = Asset { } } Boil[0x100] { Emit");
  CHECK(grown.at("table 245/parent") == "254");
  CHECK(grown.at("table 250/condition/enum index") == "Snow");
  CHECK(grown.at("table 256/flags") == std::to_string(static_cast<int16_t>(0xA5E7)));
  CHECK(grown.at("table 254/set/param 1/global update") == "0");
  CHECK(grown.at("action trigger 1/start") == "5");
  CHECK(grown.at("property trigger 5/condition/type") == "4");
  CHECK_THAT(grown.at("sorted index"), ContainsSubstring("249 251 248 250"));
  CHECK_FALSE(grown.contains("table 248/condition/kind"));

  CHECK(factsAfter("Type = Always", "Type = OnLeave").at("action trigger 1/start") == "0");
  CHECK(factsAfter("> 90", "> 91").at("property trigger 5/condition/type") == "4");
  CHECK(factsAfter("0.0 => Puff", "1.0 => Puff").at("table 248/condition/kind") == "1");
  CHECK_FALSE(factsAfter("Execute = Blend { Puff", "Execute = Sequence { Puff")
                  .contains("table 250/condition/kind"));
}

TEST_CASE("a binary that cannot be understood is refused at the byte at fault", "[xlink][quirks]") {
  struct Row {
    std::string label;
    size_t offset;
    uint32_t value;
    size_t reportedOffset;
    std::string words;
  };
  const std::vector<Row> rows = {
      {"", 0x04, 0x10000, 0x04, "cut short"},
      {"", 0x08, 19, 0x08, "Splatoon on Wii U"},
      {"", 0x08, 0x20, 0x08, "version 32"},
      {"", 0x08, 0x24, 0x08, "32-bit offsets"},
      {"", 0, 0x65666C6B, 0, "'eflk'"},
      {"", 0, 0x534C4E4B, 0, "'SLNK'"},
      {"", 0, 0x424C4E4B, 0, "'BLNK'"},
      {"", 0x4C, 1, 0x4C, "two users have the hash"},
      {"definition Loop", 4, 6, 4, "parameter type 6"},
      {"set spare", 4, 0b1000, 0, "not defined"},
      {"set spare", 8, 0x01000000, 8, "does not suit its type"},
      {"set spare", 8, 99, 8, "outside its pool"},
      {"curve 0", 0, 0x00070002, 0, "more points"},
      {"curve 0", 0x10, 0x00010000, 0x10, "index of local property"},
      {"table boil", 0, 2, 0, "key does not point at a string"},
      {"table lid", 0x18, 4, 0, "parameter set"},
      {"table hail", 0x1C, 4, 0x1C, "does not point at a condition"},
      {"table hail", 0x1C, 0, 0, "has no comparison"},
      {"container boil", 0, 5, 0, "kind of container 5"},
      {"condition hot", 8, 6, 8, "operator 6"},
      {"trigger 6", 4, 4, 4, "does not point at a call table"},
      {"action Run", 4, 1, 0, "overlap"},
  };
  for (const Row& row : rows) {
    INFO(row.words);
    Patched file;
    file.set(row.label, row.offset, row.value);
    checkError([&] { read(file.bytes()); }, file.at(row.label, row.reportedOffset), row.words);
  }
  Patched cycle;
  cycle.set("container hollow", 4, uint32_t{4}).set("container hollow", 8, uint32_t{4});
  checkError([&] { read(cycle.bytes()); }, cycle.at("table hollow"), "is inside itself");
}

TEST_CASE("no prefix of a binary is taken for a whole one", "[xlink][quirks]") {
  const Bytes binary = QuirkyDatabase{GENERATE(false, true)}.assemble().bytes;
  for (size_t size = 0; size < binary.size(); ++size) {
    REQUIRE_THROWS_AS(read(binary.substr(0, size)), Error);
  }
}

TEST_CASE("a binary that nests too deeply is refused, not followed", "[xlink][quirks]") {
  constexpr uint32_t kDepth = 1000;
  xlink::Database database;
  xlink::User& user = database.users.emplace_back();
  for (uint32_t i = 0; i < kDepth; ++i) {
    user.tables.push_back({.guid = i, .descendants = kDepth - 1 - i, .body = xlink::Body::Blend});
  }
  const xlink::Format format = {.version = 30};
  CHECK_THROWS_WITH(read(writeBinary(database, format, nullptr, xlink::Store())),
                    ContainsSubstring("nested more than 200"));
}

TEST_CASE("what would mislead the game is reported, and mended by a save", "[xlink][quirks]") {
  const auto [file, words] = GENERATE(
      std::pair(Patched().set("Kettle", 0, uint32_t{1}), "header of user"),
      std::pair(Patched().set("condition calm", 0x12, uint8_t{1}), "marked as resolved"),
      std::pair(Patched().set("table lid", 0, uint32_t{0}), "keys of user"),
      std::pair(Patched().set("action Run", 4, uint64_t{0xFFFFFFFF00000000}), "trigger -1"),
      std::pair(Patched().set("table hail", 0x1C, uint32_t{8 + 0x14}), "share one comparison"),
      std::pair(Patched().set("condition dead", 0, uint32_t{4}), "hangs"),
      std::pair(Patched().set("table crunch", 0x10, uint32_t{0x100}), "becomes 0x00000001"));
  INFO(words);
  CHECK_THAT(describe(problemsOf(file.bytes())), ContainsSubstring(words));
  const std::string edited = withSpareEdited(toText(file.bytes()));
  const Bytes saved = toBinary(edited, {.base = file.bytes()});
  CHECK_THAT(describe(problemsOf(saved)), !ContainsSubstring(words));
  CHECK(firstDifference(toText(saved), edited) == "");
}

TEST_CASE("curves may share their points", "[xlink][quirks]") {
  const Bytes binary = Patched().set("curve 1", 0, uint32_t{0x00000004}).bytes();
  CHECK_THAT(oneLine(toText(binary)),
             ContainsSubstring("{ (0.0, 0.0) (1.0, 1.0) (0.0, 0.0) (1.0, 1.0) }"));
  CHECK(toText(rewrite(binary, toText(binary))) == toText(binary));
}

TEST_CASE("an empty string can be added to a name table that is out of order", "[xlink][quirks]") {
  const std::string text = "ParamDefines { } Users { 0x1 { AssetCallTables { " + asset("B[1]") +
                           "} LocalProperties { C } } }";
  Bytes binary = toBinary(text, {"UKing"});
  // The empty string gives way to a Z, and the call table's key takes that in.
  const size_t names = binary.rfind(Bytes("\0B\0C", 4));
  constexpr size_t kTableSize = 0x20;
  binary[names] = 'Z';
  binary[names - kTableSize] = 0;
  const std::string edited = replaced(toText(binary), "ZB[", "\"\"[");
  CHECK(toText(toBinary(edited, {.base = binary})) == edited);
}

}  // namespace lw::test
