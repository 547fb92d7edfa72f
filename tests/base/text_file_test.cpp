#include "base/text_file.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "base/byte_io.h"
#include "base/encoding.h"
#include "support/random_bytes.h"

namespace lw {
namespace {

using namespace std::string_literals;
using Catch::Matchers::ContainsSubstring;

Bytes utf16(const std::u16string& text, ByteOrder order) {
  ByteWriter writer(order);
  for (const char16_t unit : text) writer.write<uint16_t>(unit);
  return writer.take();
}

void checkReadsAs(const Bytes& file, const std::string& text) {
  const DecodedText decoded = decodeText(file);
  CHECK(decoded.text == text);
  CHECK_FALSE(decoded.fault);
}

void checkFault(const Bytes& file, const std::string& textBefore, const std::string& words) {
  const DecodedText decoded = decodeText(file);
  REQUIRE(decoded.fault);
  CHECK(decoded.text.substr(0, decoded.fault->offset) == textBefore);
  CHECK_THAT(decoded.fault->message,
             ContainsSubstring(words) && ContainsSubstring("save the file as UTF-8"));
}

}  // namespace

TEST_CASE("UTF-8 loses its byte order marks and nothing else", "[base]") {
  checkReadsAs("", "");
  checkReadsAs("a = 音\r\n", "a = 音\r\n");
  checkReadsAs("\uFEFF", "");
  checkReadsAs("\uFEFF\uFEFFa = \uFEFF", "a = \uFEFF");
  checkReadsAs("one stray \0 is not UTF-16"s, "one stray \0 is not UTF-16"s);
}

TEST_CASE("UTF-8 is not copied", "[base]") {
  Bytes file(1000, 'a');
  const void* storage = file.data();
  const DecodedText decoded = decodeText(std::move(file));
  CHECK(decoded.text.data() == storage);
}

TEST_CASE("UTF-16 is read in both orders, with or without a mark", "[base]") {
  const ByteOrder order = GENERATE(ByteOrder::Little, ByteOrder::Big);
  const std::u16string marks = GENERATE(u""s, u"\uFEFF"s, u"\uFEFF\uFEFF"s);
  const Bytes file = utf16(marks + u"Name = \"一音🔔\"\r\n", order);
  checkReadsAs(file, "Name = \"一音🔔\"\r\n");
  CHECK(looksLikeText(file));
}

TEST_CASE("damaged UTF-16 is a fault", "[base]") {
  const ByteOrder order = GENERATE(ByteOrder::Little, ByteOrder::Big);
  checkFault(utf16(u"\uFEFFab\xD83Dz", order), "ab", "surrogate");
  checkFault(utf16(u"\uFEFFab\xD83D", order), "ab", "surrogate");
  checkFault(utf16(u"\uFEFFab\xDD14z", order), "ab", "surrogate");
  checkFault(utf16(u"\uFEFFab", order) + 'c', "ab", "middle of a character");
}

TEST_CASE("UTF-32 is a fault", "[base]") {
  checkFault("\xFF\xFE\0\0z\0\0\0"s, "", "UTF-32");
  checkFault("\0\0\xFE\xFF\0\0\0z"s, "", "UTF-32");
  checkFault("y\0\0\0z\0\0\0"s, "", "UTF-32");
  checkFault("\0\0\0y\0\0\0z"s, "", "UTF-32");
}

TEST_CASE("Shift-JIS is read", "[base]") {
  for (const char* text : {"Key = \"攻撃ヒット\"", "音", "Key = \"通常\"", "ﾃｽﾄ 音です"}) {
    checkReadsAs(toShiftJis(text).value(), text);
  }
}

TEST_CASE("damaged Shift-JIS is a fault at the damage", "[base]") {
  checkFault("\x82\xA0\x82\xA2 \xFF", "あい ", "0xFF does not belong in this Shift-JIS text");
}

TEST_CASE("Windows-1252 is not taken for Shift-JIS, even where it could be", "[base]") {
  checkFault("Pok\xE9mon", "Pok", "Windows-1252");
  checkFault("90\xB0", "90", "Windows-1252");
  checkFault("don\x92t", "don", "Windows-1252");
  checkFault("a \x93word\x94 here", "a ", "Windows-1252");
}

TEST_CASE("damaged UTF-8 is not taken for Shift-JIS", "[base]") {
  checkFault("ああ\xB1", "ああ", "0xB1 does not belong in this UTF-8 text");
  checkFault("\uFEFFz\x82\xA0", "z", "this UTF-8 text");
  checkFault("ああああ" + toShiftJis("いろはにほへとちりぬるを").value(), "ああああ",
             "this UTF-8 text");
}

TEST_CASE("any bytes decode to valid UTF-8", "[base]") {
  test::RandomBytes random(1);
  for (int round = 0; round < 2000; ++round) {
    const DecodedText decoded = decodeText(
        random.damaged(round % 2 == 0 ? utf16(u"\uFEFFa🔔b🔔", ByteOrder::Big) : random.noise(12)));
    REQUIRE_FALSE(findInvalidUtf8(decoded.text));
    if (decoded.fault) REQUIRE(decoded.fault->offset <= decoded.text.size());
  }
}

TEST_CASE("text is told from binary", "[base]") {
  CHECK(looksLikeText(""));
  CHECK(looksLikeText("a\tb\r\n"));
  CHECK(looksLikeText("\x82\xA0\x82\xA2"));
  CHECK(looksLikeText(Bytes(100, 'a') + '\0'));
  CHECK(looksLikeText("y\0\0\0z\0\0\0"s));
  CHECK_FALSE(looksLikeText("XLNK\0\0\x10\0\0\0\0\x1E"s));
  CHECK_FALSE(looksLikeText(Bytes(64, '\0')));
  CHECK_FALSE(looksLikeText("\1\0\2\0\3\0\4\0"s));
  CHECK_FALSE(looksLikeText(test::RandomBytes(2).noise(5000)));
}

}  // namespace lw
