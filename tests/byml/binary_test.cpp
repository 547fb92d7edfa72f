#include <catch2/catch_test_macros.hpp>

#include "base/format.h"
#include "formats/byml/binary/reader.h"
#include "formats/byml/binary/writer.h"
#include "formats/byml/hash_key.h"
#include "formats/byml/yaml/parser.h"
#include "formats/byml/yaml/printer.h"
#include "support/check_error.h"

namespace lw::test {
namespace {

using namespace byml;

Bytes fromHex(std::string_view text) {
  Bytes bytes;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == ' ') continue;
    bytes += static_cast<char>(hexDigitValue(text[i]) << 4U | hexDigitValue(text[i + 1]));
    ++i;
  }
  return bytes;
}

// A little-endian file with no tables.
Bytes withRoot(std::string_view hex) {
  return fromHex("59420700 00000000 00000000 10000000") + fromHex(hex);
}

// The same with the keys "a" and "b". The root is at 0x24.
Bytes withKeys(std::string_view hex) {
  return fromHex(
             "59420700 10000000 00000000 24000000 C2020000 10000000 12000000 14000000 61006200") +
         fromHex(hex);
}

Bytes build(std::string_view text, const Baseline* base = nullptr, bool share = false) {
  return writeBinary(parseYaml(text).document, base != nullptr ? base->format : Format(), base,
                     share);
}

// Both ways, with the file as its own base.
void checkFile(const Bytes& bytes, std::string_view text) {
  INFO(text);
  const Baseline base = readBinary(bytes);
  CHECK(base.flaws.empty());
  CHECK(printValue(base.document.root()) == text);
  CHECK(build(text, &base) == bytes);
}

TEST_CASE("a small file is written as Nintendo writes it", "[byml]") {
  const Bytes bytes = fromHex(
      "59420700 10000000 20000000 30000000 C2010000 0C000000 0F000000 49640000"
      "C2010000 0C000000 10000000 43757000 C1010000 000000A0 00000000");
  checkFile(bytes, "{Id: Cup}");
  CHECK(build("Id: Cup") == bytes);
  checkFile(fromHex("42590002 00000010 00000000 00000020 C2000001 0000000C 0000000F 49640000"
                    "C1000001 000000D2 3F800000"),
            "{Id: 1.0}");
  checkFile(fromHex("59420300 00000000 00000000 00000000"), "null");
}

TEST_CASE("every node type has its layout", "[byml]") {
  checkFile(withRoot("C0050000 D0D1D2D3 FF000000 01000000 FFFFFFFF 00000080 2A000000 00000000"),
            "[true, -1, -0.0, !u 0x0000002a, null]");
  checkFile(fromHex("59420700 00000000 00000000 28000000 FBFFFFFFFFFFFFFF 0100000000000080"
                    "000000000000F83F C0030000 D4D5D600 10000000 18000000 20000000"),
            "[!l -5, !ul 9223372036854775809, !f64 1.5]");
  checkFile(fromHex("59420400 00000000 00000000 34000000 01000000 AA 02000000 BBCC"
                    "0000000000 0000000000000000 01000000 10000000 DD000000"
                    "C0030000 A1A1A200 10000000 15000000 28000000"),
            "[!!binary qg==, !!binary u8w=, !!file {Alignment: 16, Data: !!binary 3Q==}]");
  checkFile(withRoot("20020000 01000000 05000000 00010000 01000000 D1D00000"),
            "!h32 {0x00000001: 5, 0x00000100: true}");
  checkFile(withRoot("21010000 0102030405060708 05000000 D1000000"),
            "!h64 {0x0807060504030201: 5}");
  checkFile(withRoot("22010000 01000000 00000000 000000FF 05000000 D1000000"),
            "!h96 {0xff0000000000000000000001: 5}");
  checkFile(withRoot("C8020000 D1000000 01000000 02000000"), "!uniform [1, 2]");
  checkFile(withKeys("C4020000 000000D1 01000000 010000D1 02000000 01000000"),
            "!ordered {b: 2, a: 1}");
}

TEST_CASE("the tables of older and rarer files are read", "[byml]") {
  // Mario Kart 8's header and blob table.
  checkFile(
      fromHex("42590001 00000000 00000000 00000014 00000024 C3000001 0000000C 0000000E AABB0000"
              "C0000001 A1000000 00000000"),
      "[!!binary qrs=]");
  // Shift-JIS.
  checkFile(fromHex("59420300 00000000 10000000 20000000 C2010000 0C000000 0F000000 89B90000"
                    "C0010000 A0000000 00000000"),
            "[音]");
  const Bytes relocated = fromHex(
      "59420700 00000000 10000000 1C000000 C5000000 1800000000000000 C0010000 A0000000 00000000"
      "C2010000 0C000000 0E000000 61000000");
  CHECK(printValue(readBinary(relocated).document.root()) == "[a]");
  CHECK(readBinary(relocated).layout.trailer.empty());
}

TEST_CASE("a base keeps its sharing, its child order and its habits", "[byml]") {
  const Bytes shared = withRoot("C0020000 C0C00000 20000000 20000000 C0000000");
  const Bytes apart = withRoot("C0020000 C0C00000 20000000 24000000 C0000000 C0000000");
  checkFile(shared, "[[], []]");
  checkFile(apart, "[[], []]");
  CHECK(build("[[], []]", nullptr, true) == shared);
  CHECK(build("[[], []]", nullptr, false) == apart);
  checkFile(withRoot("C0030000 C0C0C000 24000000 24000000 28000000 C0000000 C0000000"),
            "[[], [], []]");

  // Editing one use of a shared container leaves the other alone.
  const Baseline base = readBinary(shared);
  CHECK(printValue(readBinary(build("[[1], []]", &base)).document.root()) == "[[1], []]");

  const Bytes bFirst = withKeys("C1020000 000000C0 3C000000 010000C1 38000000 C1000000 C0000000");
  checkFile(bFirst, "{a: [], b: {}}");
  CHECK(build("{a: [], b: {}}") != bFirst);

  // A library's: a shared value after its owner, an empty table, and spare bytes.
  checkFile(withRoot("C0020000 D4D40000 20000000 20000000 0700000000000000"), "[!l 7, !l 7]");
  checkFile(fromHex("59420200 00000000 10000000 18000000 C2000000 08000000 C0000000 00FF"), "[]");
}

TEST_CASE("repeated and unsorted keys are reported, and kept", "[byml]") {
  const Baseline repeated = readBinary(withKeys("C1020000 000000D1 01000000 000000D1 02000000"));
  CHECK(printValue(repeated.document.root()) == "{a: 1, a: 2}");
  REQUIRE(repeated.flaws.size() == 1);
  CHECK(repeated.flaws[0].span.offset == 0x24);
  CHECK(repeated.flaws[0].message.starts_with("the key 'a' is repeated"));

  const Baseline unsorted = readBinary(withKeys("C1020000 010000D1 01000000 000000D1 02000000"));
  REQUIRE(unsorted.flaws.size() == 1);
  CHECK(readBinary(build("{b: 1, a: 2}", &unsorted)).flaws.empty());
}

TEST_CASE("a binary that cannot be read is refused with its offset", "[byml]") {
  const auto check = [](const Bytes& bytes, size_t offset, const std::string& words) {
    checkError([&] { readBinary(bytes); }, offset, words);
  };
  check(fromHex("59420A00 00000000 00000000 00000000"), 2, "version 10");
  check(withRoot("C0010000 C0000000 10000000"), 0x10, "holds itself");
  check(withRoot("C0010000 A0000000 00000000"), 0x18, "no string 0");
  check(withRoot("C0010000 C1000000 10000000"), 0x18, "should point to a dictionary");
  check(withRoot("C0010000 77000000 00000000"), 0x14, "0x77");
  check(withRoot("30000000"), 0x10, "order table");
  check(withRoot("D1000000"), 0x10, "the root");
  check(withRoot("C0FFFFFF"), 0x10, "more children than fit");
  check(withRoot("C0020000 D1D10000 00000000"), 0x14, "an array");
  check(withKeys("C4020000 000000D1 01000000 010000D1 02000000 01010000 00000000"), 0x38,
        "each key once");

  // Each array holds the next one twice.
  const auto chain = [](size_t length) {
    std::string hex;
    for (size_t i = 1; i <= length; ++i) {
      const size_t next = 16 + 16 * i;
      hex +=
          format("C0020000 C0C00000 {0:02X}{1:02X}0000 {0:02X}{1:02X}0000", next % 256, next / 256);
    }
    return withRoot(hex + "C0000000");
  };
  CHECK_THROWS_WITH(readBinary(chain(40)), Catch::Matchers::ContainsSubstring("larger than"));
  CHECK_THROWS_WITH(readBinary(chain(200)), Catch::Matchers::ContainsSubstring("nest"));
}

}  // namespace
}  // namespace lw::test
