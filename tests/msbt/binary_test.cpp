#include <catch2/catch_test_macros.hpp>

#include "base/byte_io.h"
#include "formats/sarc/sarc.h"
#include "support/check_error.h"
#include "support/messages.h"
#include "support/random_bytes.h"
#include "support/seeds.h"
#include "support/shared_files.h"
#include "vfs/layers.h"

namespace lw::test {
namespace {

using namespace std::string_literals;
using Catch::Matchers::ContainsSubstring;

// Lays a file out field by field, without the writer.
struct Laid {
  Bytes words(std::initializer_list<size_t> values) const {
    ByteWriter out(order);
    for (const size_t value : values) out.write(static_cast<uint32_t>(value));
    return out.take();
  }

  Bytes halves(const std::u16string& units) const {
    ByteWriter out(order);
    for (const char16_t half : units) out.write<uint16_t>(half);
    return out.take();
  }

  // Two messages in one slot. B comes first in the label table.
  Bytes labels() const { return words({1, 2, 12}) + "\1B" + words({1}) + "\1A" + words({0}); }

  Bytes texts(const Bytes& first, const Bytes& second) const {
    const Bytes end(unit, '\0');
    return words({2, 12, 12 + first.size() + unit}) + first + end + second + end;
  }

  Bytes file(const std::vector<std::pair<std::string, Bytes>>& sections) const {
    Bytes body;
    for (const auto& [name, content] : sections) {
      body.append(name).append(words({content.size(), 0, 0})).append(content);
      body.resize(roundUp(body.size(), 16), padding);
    }
    return "MsgStdBn" + halves(u"\uFEFF\0"s) + static_cast<char>(unit / 2) + '\3' +
           halves({static_cast<char16_t>(sections.size()), 0}) + words({32 + body.size()}) +
           Bytes(10, '\0') + body;
  }

  ByteOrder order = ByteOrder::Little;
  size_t unit = 2;
  char padding = '\xAB';
};

Bytes fullFile(const Laid& laid) {
  const Bytes tagged =
      laid.halves(u"Hot \x0E\0\3\2\2tea\x0E\0\3\2\xFFFF \n\x0E\1\4\2"s) + "\x0A\xCD";
  return laid.file({
      {"LBL1", laid.labels()},
      {"NLI1", laid.words({2, 5, 1, 9, 0})},
      {"ATO1", "\xFF\xFF\xFF\xFF"},
      {"ATR1", laid.words({2, 4, 16, 26}) + laid.halves(u"Cook\0\0"s)},
      {"TSY1", laid.words({3, 0xFFFFFFFF})},
      {"TXT2", laid.texts(tagged, "")},
  });
}

void checkComesBack(const Bytes& bytes) {
  const std::string text = textOfMsbt(*readMsbt(bytes));
  INFO(text);
  CHECK(parseMsbt(text)->build({}) == bytes);
}

TEST_CASE("a message file is printed with all its sections, and comes back", "[msbt]") {
  const Bytes bytes = fullFile({.order = ByteOrder::Big, .padding = 0});
  CHECK(textOfMsbt(*readMsbt(bytes)) == R"(MSBT 1
ByteOrder = big
Encoding = UTF-16
Sections = LBL1 NLI1 ATO1 ATR1 TSY1 TXT2
Attribute = string
Data = ATO1 FFFFFFFF
Slots = 1
SlotOrder = 1 0
Padding = 0x00

[A]
attribute = "Cook"
style = 3
id = 9
| Hot {color 2}tea{color default}{space}
| {totkIcon 10}

[B]
style = -1
id = 5
|
)");
  checkComesBack(bytes);
  checkComesBack(fullFile({}) + "trailer");
  checkComesBack(Laid().file({{"TXT2", Laid().texts("", "")}}));
}

TEST_CASE("the byte order is the platform's, else the base's, else the text's", "[msbt]") {
  const Bytes little = fullFile({});
  const Bytes big = fullFile({ByteOrder::Big});
  const Edition wiiU = {nullptr, &platformOf(ByteOrder::Big)};
  const ModelPtr text = parseMsbt(textOfMsbt(*readMsbt(little)));
  CHECK(text->build({.examples = {readMsbt(big)}}) == little);
  CHECK(text->build({.base = readMsbt(big)}) == big);
  CHECK(text->build({.base = readMsbt(little), .edition = wiiU}) == big);
  CHECK(readMsbt(little)->build({.edition = wiiU}) == big);
  CHECK(parseMsbt("MSBT 1")->variant({.examples = {readMsbt(big)}}).order == ByteOrder::Big);

  const ModelPtr raw = parseMsbt("MSBT 1\n[A]\n|{9:9 0100}");
  CHECK(countErrors(raw->check({.edition = wiiU}, Scrutiny::Errors)) == 1);
  CHECK_THROWS_WITH(raw->build({.edition = wiiU}),
                    ContainsSubstring("in 'A', the bytes 'le:0100' are for the other byte order"));
}

TEST_CASE("messages are read in UTF-8 and UTF-32", "[msbt]") {
  const Laid narrow{.unit = 1};
  const Laid wide{ByteOrder::Big, 4};
  const Bytes inUtf8 =
      narrow.file({{"TXT2", narrow.texts("é😀\x0E" + narrow.halves(u"\0\2\2\x50"s), "\xFF{\r")}});
  const Bytes inUtf32 = wide.file(
      {{"TXT2", wide.texts(wide.words({0xE9, 0x1F600, 0x0E}) + wide.halves(u"\0\2\2\x50"s),
                           wide.words({0x110000}))}});
  for (const Bytes& bytes : {inUtf8, inUtf32}) {
    CHECK(readMsbt(bytes)->get("@0").found.at(0).text == "é😀{size 80}");
    checkComesBack(bytes);
  }
  CHECK(readMsbt(inUtf8)->get("@1").found.at(0).text == "{byte 0xFF}{{{U+000D}");
}

TEST_CASE("any message can be spelt", "[msbt]") {
  for (uint32_t seed = 0; seed < seedCount(300); ++seed) {
    RandomBytes random(seed);
    const Laid laid{seed % 2 == 0 ? ByteOrder::Little : ByteOrder::Big, size_t{1} << (seed % 3)};
    const auto unit = [&](size_t code) {
      const Bytes word = laid.words({code});
      return word.substr(laid.order == ByteOrder::Big ? 4 - laid.unit : 0, laid.unit);
    };
    Bytes message;
    for (size_t i = random.below(12); i > 0; --i) {
      constexpr std::u16string_view kAwkward = u" \n\r\t{}|#[\"\\\u00A0\uFEFF\xD83D\xDE00";
      const auto small = [&](size_t bound) { return static_cast<char16_t>(random.below(bound)); };
      const Bytes parameters = random.below(2) == 0 ? random.noise(random.below(7))
                                                    : laid.halves({2, kAwkward[small(15)]});
      const size_t kind = random.below(8);
      if (kind < 4) message += unit(kAwkward[random.below(kAwkward.size())]);
      if (kind == 4) message += unit((random.below(0x10000) | 0x10U) * random.below(2));
      if (kind == 5) message += unit(0x0F) + laid.halves({small(6), small(6)});
      if (kind < 6) continue;
      message +=
          unit(0x0E) + laid.halves({small(6), small(5), static_cast<char16_t>(parameters.size())});
      message += parameters;
    }
    checkComesBack(laid.file({{"LBL1", laid.labels()}, {"TXT2", laid.texts(message, "")}}));
  }
}

TEST_CASE("a table that is not understood is kept, and so are its messages", "[msbt]") {
  const Laid laid;
  const Bytes bytes = laid.file({{"LBL1", laid.labels()},
                                 {"ATR1", laid.words({2, 4, 1, 2}) + "odd"},
                                 {"TXT2", laid.texts("", "")}});
  checkComesBack(bytes);
  const ModelPtr model = readMsbt(bytes);
  CHECK_THAT(model->set("A", "new").model->build({}), ContainsSubstring("odd"));
  for (const std::string steps : {"Add [C]", "Remove [A]\nAdd [C]"}) {
    CHECK_THROWS_WITH(model->apply({"p", "MSBT patch 1\n" + steps}, OnMismatch::Fail),
                      ContainsSubstring("this file must keep its"));
  }
}

TEST_CASE("a damaged message file is refused at the damage", "[msbt]") {
  const Laid laid;
  const auto check = [](const Bytes& bytes, size_t offset, const std::string& words) {
    checkError([&] { readMsbt(bytes); }, offset, words);
  };
  const auto withLabels = [&](const Bytes& labels) {
    return laid.file({{"LBL1", laid.words({1, 2, 12}) + labels}, {"TXT2", laid.texts("", "")}});
  };
  check(fullFile(laid).substr(0, 50), 48, "the section LBL1");
  check(laid.file({{"LBL1", laid.labels()}}), 32, "no TXT2");
  check(laid.file({{"TXT2", laid.words({1, 8}) + "a"}}), 56, "message 0 has no end");
  check(laid.file({{"TXT2", laid.words({1, 80})}}), 52, "message 0 lies outside");
  check(withLabels("\1A" + laid.words({0}) + "\1A" + laid.words({1})), 66, "'A' is there twice");
  check(withLabels("\1A" + laid.words({2})), 60, "'A' has no message");
}

TEST_CASE("real message files come back byte for byte from their text", "[msbt]") {
  archive::Dictionaries dictionaries;
  dictionaries.add(readShared("corpus/totk/romfs/Pack/ZsDic.pack.zs"));
  const Bytes bare =
      archive::peel(readShared("mods/totk-a/romfs/Mals/USen.Product.121.sarc.zs"), {}, dictionaries)
          .content;
  const archive::Sarc sarc(bare);
  CHECK(sarc.members().size() == 1512);
  for (const archive::Sarc::Member& member : sarc.members()) {
    INFO(member.name);
    const ModelPtr binary = readMsbt(Bytes(member.content));
    const ModelPtr text = parseMsbt(textOfMsbt(*binary));
    CHECK((text->build({}) == member.content));
    CHECK((text->build({.base = binary}) == member.content));
  }
}

}  // namespace
}  // namespace lw::test
