#include "support/messages.h"

#include "fuzz/targets/readers.h"

namespace lw::test::fuzz {
namespace {

constexpr std::string_view kMessageText = R"(MSBT 1
ByteOrder = big
Sections = LBL1 NLI1 ATO1 ATR1 TSY1 TXT2
Data = ATO1 be:00000001
Attribute = 2 string

[Kettle]  # a comment
attribute = be:0001 "Cook"
style = 2
id = 7
| The {color 2}kettle{color default} sings.{space}
| {ruby 2 "ゆ"}湯{speed 0.5}{variable 14 "Cups" -1 0}{9:1 be:0102}{/9:1}{{{U+E000}

[@0]
style = -1
|
)";

constexpr std::string_view kMessagePatch = R"(MSBT patch 1
Edit [K*]
| Quiet{pageBreak}
style = 3
was style = 2
Add [Cup]
style = 0
| Full
Remove [@0]
was |
Header
Encoding = UTF-8
)";

void requireTextGivesBack(const Model& model) {
  const ModelPtr again = parseMsbt(textOfMsbt(model));
  require(countErrors(again->check({}, Scrutiny::All)) == 0, "printed messages parse");
  require(again->means(model), "printed messages mean the same");
  const Bytes built = again->build({});
  if (model.binary() && model.check({}, Scrutiny::All).empty()) {
    require(built == model.binary(), "a usual file comes back byte for byte");
  }
  model.find("e", [&](const Found& found) {
    require(model.get(found.path).found.at(0).text == found.text, "what is found can be got");
  });
}

}  // namespace

void tryMsbt(ByteView input) {
  if (const auto model = unlessRefused([&] { return readMsbt(Bytes(input)); })) {
    requireTextGivesBack(**model);
  }
}

Seeds msbtSeeds() {
  Seeds seeds = {parseMsbt(std::string(kMessageText))->build({})};
  for (const std::string encoding : {"UTF-8", "UTF-16", "UTF-32"}) {
    seeds.push_back(
        parseMsbt("MSBT 1\nEncoding = " + encoding + "\n[A]\n|é{size 80}\n[B]\n|😀")->build({}));
  }
  return seeds;
}

void tryMessages(ByteView input) {
  DecodedText decoded = decodeText(Bytes(input));
  if (decoded.fault) return;
  const ModelPtr base = parseMsbt(std::string(kMessageText));
  const auto model = unlessRefused([&] {
    ModelPtr made = msbtFormat().recognisesText(decoded.text) == TextKind::Patch
                        ? base->apply({"patch", decoded.text}, OnMismatch::TakePatch).model
                        : parseMsbt(decoded.text);
    made->facts();
    return made;
  });
  if (!model) return;
  requireTextGivesBack(**model);
  if (const auto patch = unlessRefused([&] { return base->patchTo(**model); })) {
    require(base->apply({"patch", *patch}, OnMismatch::Fail).model->means(**model),
            "a patch gives what it was made from");
  }
}

Seeds messagesSeeds() { return {Bytes(kMessageText), Bytes(kMessagePatch)}; }

}  // namespace lw::test::fuzz
