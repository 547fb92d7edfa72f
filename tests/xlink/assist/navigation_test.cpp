#include "base/format.h"
#include "desk.h"

namespace lw::test {
namespace {

constexpr std::string_view kWalkedUser = R"(U {
  LocalProperties { 熱 }
  ActionSlots { Act { 投擲 { 0x9 { Start = 4 Asset = 鈴[0x1] } } } }
  Properties { Local::熱 { if <value>==熱::Hot => 0xa { Asset = Old[0x1] } } }
  AssetCallTables {
    鈴[0x1] {
      Execute = Switch (Global::熱) {
        (_) => Ring[0x2] { Execute = Asset { RuntimeAssetName = "Bell" Scale = 2.0 } }
      }
    }
    Again[0x3] { Execute = Jump => 鈴[0x1] }
  }
}
)";

std::string shown(const std::vector<assist::OutlineItem>& items) {
  std::string all;
  for (const assist::OutlineItem& one : items) {
    all += lw::format("{}{}{}{}\n", std::string(one.depth, ' '), one.title,
                      one.detail.empty() ? "" : ": ", one.detail);
  }
  return all;
}

// The text with a § before each reference to what is at `where`.
std::string marked(std::string_view where) {
  Desk desk;
  const PageAssist page = desk.write(std::string(kWalkedUser));
  assist::TextChanges marks;
  for (const Span span : findReferences(page.syntax(), kWalkedUser.find(where)))
    marks.push_back({{span.offset}, "§"});
  return applyChanges(kWalkedUser, marks);
}

}  // namespace

TEST_CASE("the outline goes down to triggers and call tables", "[assist]") {
  Desk desk;
  const PageAssist page = desk.write(std::string(kWalkedUser));
  CHECK(shown(outline(page.syntax())) == R"(LocalProperties
ActionSlots
 Act
  投擲
   鈴: frame 4
Properties
 熱: Local
  Old: if <value> == 熱::Hot
AssetCallTables
 鈴: Switch (Global::熱)
  Ring: Bell
 Again: Jump => 鈴[0x1]
)");
  CHECK(shown(breadcrumbs(page.syntax(), kWalkedUser.find("Scale"))) ==
        "U\n AssetCallTables\n  鈴: Switch (Global::熱)\n   Ring: Bell\n");
  CHECK(breadcrumbs(page.syntax(), kWalkedUser.find("    Again")).back().title == "Again");
}

TEST_CASE("definitions are found by GUID, by scope and in ParamDefines", "[assist]") {
  Desk desk;
  const PageAssist page = desk.write(std::string(kWalkedUser));
  const auto from = [&](std::string_view where) {
    return page.definition(kWalkedUser.find(where));
  };
  CHECK(from("Old[").value().second.offset == kWalkedUser.find("鈴[0x1] {"));
  CHECK(from("熱::Hot").value().second.offset == kWalkedUser.find("熱"));
  CHECK_FALSE(from("熱) {"));
  const auto [defines, span] = from("Scale").value();
  CHECK(defines == kDefinesPage);
  CHECK(span.offset == desk.document.textOf(kDefinesPage).find("Scale"));
}

TEST_CASE("references are told from things of the same name", "[assist]") {
  CHECK(marked("Old[") ==
        replaced(replacedEverywhere(kWalkedUser, "鈴[", "§鈴["), "Old[", "§Old["));
  CHECK(marked("熱 }") ==
        replaced(replacedEverywhere(kWalkedUser, "熱", "§熱"), "Global::§", "Global::"));
  CHECK(marked("Execute") == kWalkedUser);
}

TEST_CASE("formatting keeps words and comments", "[assist]") {
  Desk desk;
  const PageAssist page = desk.write(
      "# top\nU # the user\n\tAssetCallTables\n\n\t\t# first\n\t\tK [ 1 "
      "]{Execute=Sequence{@ForceContinue=1 L[2]{"
      "Execute=Asset{Scale= # big\n\t\t\t2 Bone=\"#\"\n\n\n\t\t\tRed=.5 # warm\n# last\n\t\t}}}} # "
      "done\n# end");
  const std::string formatted = desk.apply(page.format());
  CHECK(formatted == R"(# top
U {  # the user
  AssetCallTables {
    # first
    K[1] {
      Execute = Sequence {
        @ForceContinue = 1
        L[2] {
          Execute = Asset {
            Scale = 2  # big
            Bone = "#"

            Red = .5  # warm
            # last
          }
        }
      }
    }  # done
  }
}
# end
)");
  CHECK(desk.write(formatted).format().edits.empty());
  CHECK_THROWS_WITH(desk.write("U { Oops }").format(), ContainsSubstring("errors"));
}

TEST_CASE("search finds text in every page, as it is now", "[assist]") {
  Desk desk;
  desk.write("U { # 😀 drip Dripping 水drip\n # a.drip\n}");
  const auto total = [&](const SearchQuery& query) { return desk.document.search(query, 0).total; };
  CHECK(total({"drip"}) == 6);
  CHECK(total({.text = "Drip", .matchCase = true}) == 3);
  CHECK(total({.text = "drip", .wholeWord = true}) == 4);
  CHECK(total({.text = ".drip", .wholeWord = true}) == 1);
  CHECK(total({.text = "drip", .page = 2}) == 2);
  CHECK(total({""}) == 0);

  const SearchResult found = desk.document.search({"drip"}, 4);
  CHECK(found.pages == std::vector<size_t>{1, 2});
  REQUIRE(found.hits.size() == 4);
  CHECK(found.hits[3].lineNumber == 2);
  CHECK(found.hits[3].lineStart == 29);
  CHECK(found.hits[3].span.offset == 5);

  const Outcome replacing = replaceAll(desk.document, {.text = "drip", .wholeWord = true}, "Drip2");
  CHECK(replacing.summary == "Replaced 4 matches in 2 pages");
  CHECK(desk.apply(replacing) == "U { # 😀 Drip2 Dripping 水drip\n # a.Drip2\n}");
  CHECK(total({"Drip2"}) == 4);
  desk.document.setText(2, std::nullopt);
  CHECK(total({"Drip2"}) == 2);
}

}  // namespace lw::test
