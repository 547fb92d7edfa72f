#include <catch2/generators/catch_generators.hpp>

#include "desk.h"
#include "formats/xlink/text/literals.h"
#include "support/random_database.h"

namespace lw::test {
namespace {

// The title, the help, and the rows that are active.
std::string hoverIn(std::string text, std::string_view game = "totk",
                    xlink::Module module = xlink::Module::ELink) {
  Desk desk(game, module);
  const PageAssist page = desk.write(std::move(text));
  const std::optional<assist::Hover> found = page.hover(desk.cursor());
  if (!found) return "";
  std::string all = found->title + '\n' + found->help + '\n';
  for (const assist::Option& row : found->rows) all += row.active ? "[" + row.name + "]" : "";
  return all;
}

std::string onParam(std::string_view param) { return userWith(playing("鈴[1]", param)); }

}  // namespace

TEST_CASE("bits and choices are named for the generation and the module", "[assist]") {
  constexpr auto kSounds = xlink::Module::SLink;
  CHECK_THAT(hoverIn(onParam("Clip = §0x3"), "botw"), ContainsSubstring("[ClipPause]"));
  CHECK_THAT(hoverIn(onParam("Clip = §0x3"), "totk"), ContainsSubstring("[ClipNone]"));
  CHECK_THAT(hoverIn(onParam("Clip = §0x4"), "botw"), ContainsSubstring("[Unknown]"));
  CHECK_THAT(hoverIn(onParam("§Matrix = 0x6")), ContainsSubstring("[DefaultScaleRotRotatePos]"));
  CHECK_THAT(hoverIn(onParam("§RotateSource = 0x1")), ContainsSubstring("[Model]"));
  CHECK_THAT(hoverIn(onParam("§BitFlag = 0b101010")),
             ContainsSubstring("[IsFollow][IsForceLoopAsset][Bit 5]"));
  CHECK_THAT(hoverIn(onParam("§BitFlag = 0b1000010"), "totk", kSounds),
             ContainsSubstring("[IsNoParamUpdate][IsForceLoopAsset]"));
  CHECK_THAT(hoverIn(onParam("§BitFlag = 0b1"), "botw"),
             ContainsSubstring("may mean something else"));
  CHECK_THAT(hoverIn("U { UserParams { §BitFlag = 0b1 } }", "totk", kSounds),
             ContainsSubstring("[IsNoPos]"));
  CHECK_THAT(hoverIn("U { UserParams { ArrangeGroupParams = ARRANGE { G { LimitType = "
                     "§NewestThenPriority } } } }",
                     "totk", kSounds),
             ContainsSubstring("Keeps the newest"));
}

TEST_CASE("a word is explained by its place", "[assist]") {
  const std::string child = playing("L[2]");
  CHECK_THAT(hoverIn(onParam("Sc§ale = 2")), ContainsSubstring("Scale: float = 1.0"));
  CHECK_THAT(hoverIn(userWith("K[1] { §Oneshot = true }")), ContainsSubstring("keep asking"));
  CHECK_THAT(hoverIn(userWith("", "ActionSlots { S { A { 1 { §Oneshot = true } } } }")),
             ContainsSubstring("only once"));
  CHECK_THAT(hoverIn(userWith("K[1] { Execute = §Jump => <null> }"), "botw"),
             ContainsSubstring("does not have it"));
  CHECK_THAT(hoverIn(userWith(child, "AlwaysTriggers { 1 { Asset = §X[2] } }")),
             ContainsSubstring("L[2]: R"));
  CHECK_THAT(hoverIn(userWith("K[1] { Execute = Random { §1.0 => " + child + " 3 => M[3] } }")),
             ContainsSubstring("25.0%"));
  CHECK_THAT(hoverIn(userWith("K[1] { Execute = Switch (Global::§Weather) }")),
             ContainsSubstring("Values in this file: Rain"));
  CHECK(hoverIn(onParam("§Nonsense = 2")) == "");
  CHECK(hoverIn("U { # §Execute\n}") == "");
}

TEST_CASE("every word of a database has help", "[assist]") {
  const RandomDatabase random = {GENERATE(1U, 2U, 3U), Generation::D,
                                 GENERATE(xlink::Module::ELink, xlink::Module::SLink)};
  Studio studio;
  Pages& document = studio.openPages("a.txt", random.text(), forGame(random.game()));
  std::string unexplained;
  for (PageId id = 0; id < document.pageCount(); ++id) {
    const PageAssist page(document, id);
    const assist::Syntax& syntax = page.syntax();
    for (uint32_t at = 0; at < syntax.tokenCount(); ++at) {
      if (syntax.kind(at) != xlink::TokenKind::Word || !xlink::classify(syntax.word(at)).isName())
        continue;
      const std::optional<assist::Hover> found = page.hover(syntax.span(at).offset);
      if (!found || found->help.empty()) unexplained.append(syntax.word(at)) += ' ';
    }
  }
  CHECK(unexplained == "");
}

}  // namespace lw::test
