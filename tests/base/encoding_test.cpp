#include "base/encoding.h"

#include <catch2/catch_test_macros.hpp>

namespace lw {

TEST_CASE("a byte that is not ASCII is found wherever it is", "[base]") {
  CHECK(isAscii(""));
  for (size_t offset = 0; offset < 100; ++offset) {
    Bytes bytes(100, '\x7F');
    REQUIRE(isAscii(bytes));
    bytes[offset] = '\x80';
    REQUIRE_FALSE(isAscii(bytes));
    REQUIRE(findInvalidUtf8(bytes) == offset);
  }
}

TEST_CASE("every Unicode character is valid UTF-8, and no surrogate is", "[base]") {
  size_t mistakes = 0;
  for (char32_t character = 0; character <= 0x10FFFF; ++character) {
    std::string utf8;
    appendUtf8(utf8, character);
    const bool isSurrogate = character >= 0xD800 && character <= 0xDFFF;
    if (findInvalidUtf8(utf8).has_value() != isSurrogate) ++mistakes;
    if (utf16Length(utf8) != (character > 0xFFFF ? 2U : 1U)) ++mistakes;
  }
  CHECK(mistakes == 0);
}

TEST_CASE("characters are appended as UTF-8", "[base]") {
  std::string utf8;
  for (const char32_t character : std::u32string_view(U"aé音🔔")) appendUtf8(utf8, character);
  CHECK(utf8 == "aé音🔔");
  CHECK(utf16Length(utf8) == 5);
}

TEST_CASE("malformed UTF-8 is found at its first byte", "[base]") {
  for (const char* bad :
       {"\x80", "\xC0\x80", "\xC1\xBF", "\xE0\x9F\xBF", "\xF0\x8F\xBF\xBF", "\xF4\x90\x80\x80",
        "\xF5\x80\x80\x80", "\xFF", "\xE3\x81", "\xE3\x81z"}) {
    CHECK(findInvalidUtf8(Bytes("a音") + bad) == 4U);
  }
}

TEST_CASE("Shift-JIS converts both ways", "[base]") {
  const auto check = [](ByteView shiftJis, std::string_view utf8) {
    CHECK(fromShiftJis(shiftJis) == utf8);
    CHECK(toShiftJis(utf8) == shiftJis);
  };
  check("", "");
  check("\\~\x1A\x1C\x7F", "\\~\x1A\x1C\x7F");
  check("x\x82\xA0\x83\x5C\x89\xB9\xEA\xA4z", "xあソ音熙z");
  check("\xA1\xB1\xDF", "｡ｱﾟ");
  check("\x81\x40\x81\x60\x87\x40", "\u3000\uFF5E①");
  check("\xF0\x40\xF9\xFC", "\uE000\uE757");
}

TEST_CASE("a character with two Shift-JIS codes gets the one that Windows picks", "[base]") {
  const auto rewritten = [](ByteView bytes) { return toShiftJis(fromShiftJis(bytes).value()); };
  CHECK(rewritten("\x87\x90") == "\x81\xE0");
  CHECK(rewritten("\xFA\x4A") == "\x87\x54");
  CHECK(rewritten("\xED\x40") == "\xFA\x5C");
  CHECK(rewritten("\xEE\xF9") == "\x81\xCA");
}

TEST_CASE("every two-byte Shift-JIS character survives a round trip", "[base]") {
  size_t characters = 0;
  size_t survivors = 0;
  for (unsigned code = 0x8100; code <= 0xFFFF; ++code) {
    if (!isShiftJisLead(static_cast<uint8_t>(code >> 8U))) continue;
    const auto utf8 = fromShiftJis(Bytes{static_cast<char>(code >> 8U), static_cast<char>(code)});
    if (!utf8) continue;
    ++characters;
    if (fromShiftJis(toShiftJis(*utf8).value_or("")) == utf8) ++survivors;
  }
  CHECK(characters == 9604);
  CHECK(survivors == characters);
}

TEST_CASE("what Shift-JIS lacks is refused", "[base]") {
  for (const char* bad : {"\x80", "\xA0", "\xFD", "a\x82", "\x82 ", "\x82\x7F", "\x85\x40"}) {
    CHECK_FALSE(fromShiftJis(bad));
  }
  for (const char* bad : {"é", "🔔", "\uFFFD", "\xE3\x81"}) CHECK_FALSE(toShiftJis(bad));
}

}  // namespace lw
