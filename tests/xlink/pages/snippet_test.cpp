#include "formats/xlink/snippet/snippet.h"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <random>

#include "formats/xlink/compare.h"
#include "formats/xlink/text/printer.h"
#include "support/random_database.h"
#include "support/shared_files.h"
#include "support/snippets.h"
#include "support/studio.h"

namespace lw::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;
using xlink::CompletedSnippet;
using xlink::HasErrors;
using xlink::kDefinesPage;
using xlink::Module;
using xlink::PageId;
using xlink::Pages;
using xlink::Snippet;
using xlink::TopLevelTable;

struct Wiki {
  Pages& open(Bytes bytes, const Game* game = &totk()) {
    return studio.openPages("a", std::move(bytes), forGame(*game));
  }

  CompletedSnippet complete(const Snippet& snippet) const {
    return completeSnippet(snippet, studio.databases());
  }

  // Each problem as "the marked text: the message".
  std::string problems(const Snippet& snippet) const {
    std::string all;
    for (const Diagnostic& one : complete(snippet).diagnostics)
      all += snippet.text.substr(one.span.offset, one.span.length) + ": " + one.message + "\n";
    return all;
  }

  xlink::Database read(const Snippet& snippet) {
    const CompletedSnippet completed = complete(snippet);
    INFO(completed.text);
    REQUIRE(countErrors(completed.diagnostics) == 0);
    return databaseOf(open(completed.text, completed.game));
  }

  std::string definesOf(const Snippet& snippet) {
    return oneLine(xlink::printDefines(read(snippet).defines, studio.store()));
  }

  // The user comes back whole, and each call table with at least itself, whether types are carried
  // or inferred.
  void checkSnippetsOf(Pages& document, PageId page, const xlink::User& user) {
    Snippet snippet = makeSnippet(document, page, std::nullopt);
    CHECK(xlink::sameContent(read(snippet).users.at(0), user));
    CHECK(read({snippet.text}).users.at(0).tables.size() == user.tables.size());
    const std::vector<TopLevelTable> tables = listTopLevelTables(document, page);
    for (size_t i = 0; i < tables.size(); i += 1 + (tables.size() / 4)) {
      snippet = makeSnippet(document, page, tables[i].guid);
      const xlink::Database alone = read(snippet);
      const std::vector<xlink::CallTable>& shared = alone.users.at(0).tables;
      CHECK(std::ranges::count(shared, tables[i].guid, &xlink::CallTable::guid) == 1);
      CHECK(std::ranges::all_of(shared, [&](const xlink::CallTable& table) {
        return std::ranges::count(user.tables, table) == 1;
      }));
    }
  }

  Studio studio;
};

TEST_CASE_METHOD(Wiki, "a call table takes along its comments, jumps and definitions",
                 "[snippet]") {
  Pages& document = open(
      withTables("  A[1] { Execute = Asset { I = 1 } }\n"
                 "  # About B.\n"
                 "  B[2] {\n    Execute = Jump => D[4]  # soft\n  }\n"
                 "  C[3] { Execute = Blend { D[4] { Execute = Asset { F = 0.5 B = true } } } }"));
  const Snippet snippet = makeSnippet(document, 1, 2);
  CHECK(snippet.text ==
        "# About B.\nB[2] {\n  Execute = Jump => D[4]  # soft\n}\n"
        "C[3] { Execute = Blend { D[4] { Execute = Asset { F = 0.5 B = true } } } }\n");
  CHECK(oneLine(snippet.defines) ==
        "ParamDefines { SystemUserParams { } CustomUserParams { } SystemAssetParams { F = 0.0 } "
        "CustomAssetParams { B = false } TriggerParams { } } ");
  CHECK(snippet.module == Module::ELink);
  CHECK(snippet.version == 36);
  CHECK(complete(snippet).copyPath == "U/*");
  CHECK(complete(makeSnippet(document, 1, 1)).copyPath == "U/A");
  CHECK(complete({snippet.text}).copyPath.empty());

  CHECK_THROWS_WITH(makeSnippet(document, 1, 9), ContainsSubstring("no longer has"));
  CHECK_THROWS_WITH(makeSnippet(document, kDefinesPage, {}), ContainsSubstring("only a user"));
  document.setText(1, "U { Oops }");
  CHECK_THROWS_AS(makeSnippet(document, 1, {}), HasErrors);
}

TEST_CASE_METHOD(Wiki, "a bare block takes its types from its values", "[snippet]") {
  const std::string defines = definesOf({R"(U {
  UserParams { Near = true }
  AlwaysTriggers { 0x1 { Asset = A[1] OverwriteParams = { Late = 2 } } }
  AssetCallTables {
    A[1] { Execute = Asset { Size = 1 Kind = 0x2 Flags = 0b11 Name = "x" Scale = RANDOM { Max = 2 } } }
    B[2] { Execute = Asset { Size = 0.5 } }
  }
})"});
  CHECK(defines ==
        "ParamDefines { SystemUserParams { } CustomUserParams { Near = false } SystemAssetParams { "
        "} CustomAssetParams { Size = 0.0 Kind = 0x0 Flags = 0 Name = \"\" Scale = 0.0 } "
        "TriggerParams { Late = 0 } } ");
  CHECK_THAT(
      problems({"A[1] { Execute = Asset { V = 1 } }\nB[2] { Execute = Asset { V = true } }"}),
      StartsWith("true: expected a whole number"));
}

TEST_CASE_METHOD(Wiki, "a block may be any part of a database", "[snippet]") {
  const std::string text = GENERATE(
      withParams("F = 2"),
      "Metadata { ModuleType = ELink } Users { U { AssetCallTables { K[1] {"
      " Execute = Asset { F = 2.0 } } } } }",
      "U\n  AssetCallTables\n    K[1]\n      Execute = Asset\n        F = 2.0",
      "AlwaysTriggers { 0x1 { Asset = Elsewhere[7] OverwriteParams = { F = 2.0 } } }",
      "K[1] { Execute = Switch (Local::P) { (_) => L[2] { Execute = Asset { F = 2.0 } } } }",
      "K[1]\r\n\tExecute = Asset\r\n\t\tF = 2.0\r\n", "EmitCount = 2\nExecute = Asset { F = 2.0 }",
      "# Loud.\nF = 2.0\nG = 1");
  INFO(text);
  CHECK(problems({text}).empty());
  CHECK_THAT(xlink::printUser(read({text}).users.at(0), studio.store()),
             ContainsSubstring("F = 2.0"));
}

TEST_CASE_METHOD(Wiki, "a snippet's faults are placed in its own text", "[snippet]") {
  CHECK_THAT(problems({"# \xE3\x81\x82\r\nK[1] {\r\n  Exceute = Asset { }\r\n}"}),
             StartsWith("Exceute: 'Exceute' is not part of a call table"));
  CHECK_THAT(problems({"K[1] {\n  Execute = Asset {\n    F = 1\n}\nL[2] { Execute = Asset { } }"}),
             StartsWith("{: "));
  CHECK_THAT(problems({.text = "Execute = Jump => <null>", .module = Module::SLink, .version = 28}),
             StartsWith("Jump: Jump needs SLink version 33"));

  const std::string defines = "ParamDefines { SystemAssetParams { Volume = 1.0 } }";
  CHECK(
      problems({"Volme = 1.0", defines}) ==
      "Volme: this snippet has no definition of 'Volme' to check it by; did you mean 'Volume'?\n");
  CHECK_THAT(problems({"Volume = true", defines}), StartsWith("true: expected a number"));
  CHECK_THROWS_WITH(problems({"Volume = 1", "Users {}"}), ContainsSubstring("are damaged"));
  CHECK_THROWS_WITH(problems({.text = "A = 1", .version = 99}), ContainsSubstring("version 99"));
}

TEST_CASE_METHOD(Wiki, "lines of a snippet's pages are found in its text", "[snippet]") {
  CHECK(complete({"\n# A\nA { }\n\nB { }"}).lineShifts == std::vector{1, 4});
  CHECK(complete({"K[1] { Execute = Asset { } }"}).lineShifts == std::vector{-2});
}

TEST_CASE_METHOD(Wiki, "snippets of random databases mean what they were cut from", "[snippet]") {
  const uint32_t seed = GENERATE(range(0U, 16U));
  const RandomDatabase random = {seed, static_cast<Generation>(seed % 4),
                                 static_cast<Module>(seed / 4 % 2)};
  Pages& document = open(random.text(), &random.game());
  const xlink::Database database = databaseOf(document);
  for (PageId page = 1; page < document.pageCount(); ++page)
    checkSnippetsOf(document, page, database.users[page - 1]);

  // Any stretch of text is judged, and no place is outside it.
  const std::string text = document.textOf(1);
  std::mt19937 dice(seed);
  for (int i = 0; i < 40; ++i) {
    const Snippet torn = {text.substr(dice() % text.size(), dice() % 600)};
    for (const Diagnostic& one : complete(torn).diagnostics)
      CHECK(size_t{one.span.offset} + one.span.length <= torn.text.size());
  }
}

TEST_CASE_METHOD(Wiki, "snippets of real users mean what they were cut from", "[snippet]") {
  for (const std::string& path : listShared("corpus/botw")) {
    if (!path.ends_with("lnk")) continue;
    Pages& document = open(readShared(path), &botw());
    const xlink::Database database = databaseOf(document);
    for (PageId page = 1; page < document.pageCount(); page += 25)
      checkSnippetsOf(document, page, database.users[page - 1]);
  }
}

}  // namespace
}  // namespace lw::test
