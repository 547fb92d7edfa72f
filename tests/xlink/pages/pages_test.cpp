#include <catch2/generators/catch_generators.hpp>

#include "base/crc32.h"
#include "formats/compression/yaz0.h"
#include "formats/sarc/sarc.h"
#include "support/dictionary_builder.h"
#include "support/quirky_database.h"
#include "support/random_database.h"
#include "support/sarc_builder.h"
#include "support/studio.h"
#include "support/text_checks.h"

namespace lw::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;
using xlink::HasErrors;
using xlink::kDefinesPage;
using xlink::NeedsBase;
using xlink::PageId;
using xlink::Pages;
using xlink::PageSummary;

const std::string kText = std::string(kSnippetHead) + R"(
# The users.
Users {
    # About the ant.
    Ant {
        AssetCallTables { K[1] { Execute = Asset { F = 1 } } }  # loud
    }  # after the ant

    Bee
        AssetCallTables
            K[1]
                Execute = Asset
                    F = 2
}
# The end.
)";

struct Editing : Studio {
  Pages& openText(Bytes text) { return openPages("a.txt", std::move(text), forGame(totk())); }

  std::string choicesOf(const Pages& document) {
    std::string names;
    for (const auto& [kind, name] : saveChoicesOf(documentOf(document))) names += name + " ";
    return names;
  }
};

PageId pageOf(const Pages& document, std::string_view user) {
  const std::optional<PageId> page = document.findUser(user);
  REQUIRE(page);
  return *page;
}

void edit(Pages& document, PageId page, std::string_view from, std::string_view to) {
  document.setText(page, replaced(document.textOf(page), from, to));
}

}  // namespace

TEST_CASE_METHOD(Editing, "a binary opens as its definitions and a page for each user", "[pages]") {
  const RandomDatabase sample = {.seed = 3};
  const Bytes binary = toBinary(sample.text(), {sample.game().codeName});
  Pages& document = openPages("a.bslnk", binary);
  REQUIRE(document.pageCount() == 1 + sample.users);
  CHECK_THAT(document.textOf(kDefinesPage), StartsWith("ParamDefines {\n  SystemUserParams {\n"));
  for (PageId page = 1; page < document.pageCount(); ++page) {
    const PageSummary summary = document.summary(page);
    CHECK_THAT(document.textOf(page), StartsWith(summary.title + " {\n  Unknown = "));
    CHECK(document.findUser(summary.title) == page);
    CHECK(document.diagnostics(page).empty());
    CHECK_FALSE(summary.edited);
  }
  CHECK_FALSE(document.findUser("Nobody"));
  CHECK(firstDifference(save(document, SaveKind::Text), sample.text()) == "");
  CHECK(save(document, SaveKind::Text, false) == toText(binary, {.braces = false}));
  CHECK(save(document, SaveKind::Original) == binary);
}

TEST_CASE_METHOD(Editing, "an edit to one page leaves the quirks of the others", "[pages]") {
  const bool generationD = GENERATE(false, true);
  Pages& document = openPages("a.bslnk", QuirkyDatabase{generationD}.assemble().bytes);
  edit(document, pageOf(document, "Kettle"), "Kettle {", "Kettle { # read again from its text");
  edit(document, pageOf(document, "Spare"), "Drip", "Aside");
  edit(document, pageOf(document, "Spare"), "Volume = 0.5", "Volume = 0.25");
  CHECK(firstDifference(save(document, SaveKind::Original),
                        QuirkyDatabase{generationD, true}.assemble().bytes) == "");
}

TEST_CASE_METHOD(Editing, "a page keeps its text whether it parses or not", "[pages]") {
  const Bytes binary = toBinary(kText);
  Pages& document = openPages("a.belnk", binary);
  const PageId ant = pageOf(document, "Ant");
  const std::string opened = document.textOf(ant);
  const std::string broken = GENERATE_COPY(replaced(opened, "F = 1.0", "F = loud"), std::string(),
                                           opened + "Second { }", opened.substr(0, 40));
  document.setText(ant, broken);
  CHECK(document.textOf(ant) == broken);
  CHECK(document.summary(ant).errors > 0);
  CHECK(document.summary(ant).title == "Ant");
  CHECK(document.diagnostics(ant).front().span.end() <= broken.size());
  CHECK_THROWS_AS(save(document, SaveKind::Original), HasErrors);
  CHECK_THROWS_AS(save(document, SaveKind::Text), HasErrors);

  document.setText(ant, opened);
  CHECK_FALSE(document.summary(ant).edited);
  CHECK(save(document, SaveKind::Original) == binary);
}

TEST_CASE_METHOD(Editing, "comments in a binary's page reach the text, not the bytes", "[pages]") {
  const Bytes binary = toBinary(kText);
  Pages& document = openPages("a.belnk", binary);
  edit(document, pageOf(document, "Bee"), "F = 2.0", "F = 2 # as it was");
  CHECK(document.summary(pageOf(document, "Bee")).edited);
  CHECK(save(document, SaveKind::Original) == binary);
  CHECK_THAT(save(document, SaveKind::Text), ContainsSubstring("F = 2 # as it was\n"));
}

TEST_CASE_METHOD(Editing, "a text is saved as it was, but for the edit", "[pages]") {
  const std::string text = replacedEverywhere(kText, "\n", GENERATE("\n", "\r\n", "\r"));
  Pages& document = openText(text);
  CHECK(document.textOf(1) ==
        "# About the ant.\nAnt {\n    AssetCallTables { K[1] { Execute = Asset { F = 1 } } }  # "
        "loud\n}  # after the ant\n");
  CHECK(save(document, SaveKind::Text) == text);

  edit(document, pageOf(document, "Ant"), "F = 1", "F = 3");
  edit(document, pageOf(document, "Bee"), "F = 2", "F = 4");
  const std::string expected = replaced(replaced(text, "F = 1", "F = 3"), "F = 2", "F = 4");
  CHECK(firstDifference(save(document, SaveKind::Text), expected) == "");
  CHECK(save(document, SaveKind::Bare) == toBinary(expected));
}

TEST_CASE_METHOD(Editing, "a text without braces can be edited page by page", "[pages]") {
  const std::string text = toText(RandomDatabase{.seed = 8}.text(), {.braces = false});
  Pages& document = openText(text);
  CHECK(firstDifference(save(document, SaveKind::Text), text) == "");
  for (PageId page = 1; page < document.pageCount(); ++page) edit(document, page, "User", "Actor");
  CHECK(firstDifference(save(document, SaveKind::Text),
                        replacedEverywhere(text, "\n  User", "\n  Actor")) == "");
}

TEST_CASE_METHOD(Editing, "a text opens with the errors in its pages, but no others", "[pages]") {
  Pages& document = openText(replaced(kText, "F = 1", "Typo = 1"));
  CHECK(document.summary(pageOf(document, "Ant")).errors == 1);
  CHECK(document.summary(pageOf(document, "Bee")).errors == 0);
  const Span span = document.diagnostics(1).at(0).span;
  CHECK(document.textOf(1).substr(span.offset, span.length) == "Typo");

  CHECK_THROWS_AS(openText(kText + "Stray { }"), InvalidFile);
  CHECK_THROWS_AS(openText(""), InvalidFile);
  CHECK_THROWS_AS(openText("Users { Ant { } }"), NeedsBase);
}

TEST_CASE_METHOD(Editing, "a text with no other evidence is for Tears of the Kingdom", "[pages]") {
  CHECK(save(openPages("a.txt", kText), SaveKind::Bare) == toBinary(kText, {"totk"}));
}

TEST_CASE_METHOD(Editing, "a new heading renames the user", "[pages]") {
  Pages& document = openPages("a.belnk", toBinary(kText));
  const PageId page = pageOf(document, "Ant");
  edit(document, page, "Ant", "Wasp");
  CHECK(document.summary(page).title == "Wasp");
  CHECK(document.findUser("Wasp") == page);
  CHECK_FALSE(document.findUser("Ant"));
  CHECK(toText(save(document, SaveKind::Original)) ==
        toText(toBinary(replaced(kText, "Ant {", "Wasp {"))));
}

TEST_CASE_METHOD(Editing, "two pages cannot be one user", "[pages]") {
  Pages& document = GENERATE(true, false) ? openPages("a.belnk", toBinary(kText)) : openText(kText);
  const PageId ant = pageOf(document, "Ant");
  const PageId bee = pageOf(document, "Bee");
  edit(document, ant, "Ant {", "Bee {");
  CHECK_THAT(document.diagnostics(ant).at(0).message, ContainsSubstring("already a user"));
  CHECK(document.diagnostics(bee).empty());
  CHECK_THROWS_AS(save(document, SaveKind::Bare), HasErrors);

  edit(document, bee, "Bee", "Ant");
  CHECK(document.diagnostics(ant).empty());
  CHECK_THAT(oneLine(toText(save(document, SaveKind::Bare))),
             ContainsSubstring("F = 1.0") && ContainsSubstring("Ant {"));
  CHECK(document.findUser("Ant") == bee);
}

TEST_CASE_METHOD(Editing, "a change to the definitions is checked against every user", "[pages]") {
  Pages& document = openPages("a.belnk", toBinary(kText));
  const std::string opened = document.textOf(kDefinesPage);
  edit(document, kDefinesPage, "F = 0.0", "G = 0.0");
  REQUIRE(document.summary(kDefinesPage).errors == 1);
  CHECK_THAT(document.diagnostics(kDefinesPage).front().message, ContainsSubstring("by position"));
  CHECK(document.summary(1).errors == 1);
  CHECK(document.summary(2).errors == 1);

  document.setText(kDefinesPage, replaced(opened, "F = 0.0", "F = = 0.0"));
  CHECK(document.summary(kDefinesPage).errors > 0);
  CHECK_THROWS_AS(save(document, SaveKind::Original), HasErrors);

  document.setText(kDefinesPage,
                   replaced(opened, "CustomUserParams {", "CustomUserParams { Size = 3"));
  CHECK(document.summary(1).errors == 0);
  CHECK_THAT(oneLine(toText(save(document, SaveKind::Original))),
             ContainsSubstring("Bee { Unknown = -1 UserParams { Size = 3 }"));

  document.setText(kDefinesPage, opened);
  CHECK(save(document, SaveKind::Original) == toBinary(kText));
}

TEST_CASE_METHOD(Editing, "a fragment opens over its base; a whole text hides it", "[pages]") {
  const Bytes binary = toBinary(kText);
  Pages& fragment =
      openPages("a.txt", "Users {\n  Bee { } # emptied\n  Cat { }\n}\n", over(binary));
  REQUIRE(fragment.pageCount() == 4);
  CHECK(fragment.textOf(pageOf(fragment, "Bee")) == "Bee { } # emptied\n");
  const std::string saved = toText(save(fragment, SaveKind::Original));
  CHECK_THAT(saved, ContainsSubstring("F = 1.0") && ContainsSubstring("  Cat {"));
  CHECK_THAT(saved, !ContainsSubstring("F = 2.0"));
  CHECK(toText(toBinary(save(fragment, SaveKind::Text), {.base = binary})) == saved);

  Pages& whole = openPages("a.txt", withUsers("Cat { }"), over(binary));
  CHECK(whole.pageCount() == 2);
  CHECK_THAT(toText(save(whole, SaveKind::Original)), !ContainsSubstring("Ant {"));
  CHECK_THROWS_AS(openPages("a.txt", RandomDatabase().text(), over(binary)), InvalidFile);
}

TEST_CASE_METHOD(Editing, "a user known by hash is found by its name, and takes it from a list",
                 "[pages]") {
  const std::string hash = xlink::hashText(crc32("Ant"));
  const Bytes binary = toBinary(replaced(kText, "Ant {", hash + " {"));
  Pages& document = openPages("a.belnk", binary);
  const PageId page = pageOf(document, "Ant");
  CHECK(document.findUser(hash) == page);
  CHECK(document.summary(page).title == hash);
  CHECK_FALSE(document.summary(page).named);

  databases().addNames("Ant\n");
  document.refreshNames();
  CHECK(document.summary(page).title == "Ant");
  CHECK(save(document, SaveKind::Original) == binary);
  edit(document, page, "F = 1.0", "F = 5.0");
  CHECK_THAT(document.textOf(page), StartsWith("Ant {"));
  CHECK_THAT(save(document, SaveKind::Original), !ContainsSubstring("Ant"));
}

TEST_CASE_METHOD(Editing, "only warnings that the opened binary lacks are shown", "[pages]") {
  Pages& document = openPages("a.belnk", toBinary(withTables(asset("K[1]") + asset("K[2]"))));
  CHECK(document.diagnostics(1).empty());
  edit(document, 1, "AssetCallTables {", "AssetCallTables { " + asset("L[3]", "C = ARRANGE { }"));
  REQUIRE(document.diagnostics(1).size() == 1);
  CHECK(document.diagnostics(1)[0].severity == Severity::Warning);
  CHECK_THAT(toText(save(document, SaveKind::Bare)), ContainsSubstring("ARRANGE"));
}

TEST_CASE_METHOD(Editing, "each kind of save wraps the same database", "[pages]") {
  const Bytes binary = toBinary(kText, {"botw", "wiiu"});
  const Bytes pack =
      buildSarc({{"E/db.sbelnk", archive::yaz0::compress(binary, 0x80)}, {"x", "x"}});
  Pages& document = openPages("Boot.pack", pack);
  CHECK(choicesOf(document) == "Boot.pack db.belnk db.belnk.txt ");
  CHECK(save(document, SaveKind::Original) == pack);

  edit(document, pageOf(document, "Ant"), "F = 1.0", "F = 5.0");
  const Bytes bare = save(document, SaveKind::Bare);
  CHECK(toText(bare) == replaced(toText(binary), "F = 1.0", "F = 5.0"));
  const Bytes member = archive::yaz0::compress(bare, 0x80);
  CHECK(save(document, SaveKind::Yaz0) == member);
  CHECK(save(document, SaveKind::Original) ==
        archive::Sarc(pack).withMember("E/db.sbelnk", member));

  CHECK_THROWS_AS(save(document, SaveKind::Zstd), archive::MissingDictionary);
  project.vfs().addDictionary("zs.zsdic", buildDictionary(1));
  CHECK(archive::peel(save(document, SaveKind::Zstd), {}, project.vfs().dictionaries()).content ==
        bare);

  CHECK(choicesOf(openPages("db.belnk", binary)) == "db.belnk db.sbelnk db.belnk.txt ");
  CHECK(choicesOf(openText(kText)) == "a.belnk a.belnk.zs a.belnk.txt ");
}

}  // namespace lw::test
