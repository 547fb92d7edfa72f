// XLNK and XLink text.

#include "fuzz/targets/databases.h"

#include <map>

#include "formats/xlink/binary/writer.h"
#include "formats/xlink/compare.h"
#include "formats/xlink/text/printer.h"
#include "fuzz/targets/readers.h"
#include "support/quirky_database.h"
#include "support/shared_files.h"
#include "workspace/document.h"
#include "workspace/plays_report.h"

namespace lw::test::fuzz {
namespace {

Bytes binaryOf(const RandomDatabase& recipe, const Game& game) {
  const char* platform = game.codeName == "UKing" ? "Cafe" : "NX";
  const xlink::Format format = formatOf(game, *findPlatform(platform), recipe.module);
  xlink::Store store;
  xlink::Database database = recipe.model(store);
  xlink::rehashUsers(database.users, format.encoding, store);
  return xlink::writeBinary(database, format, nullptr, store);
}

void requireUsable(const LoadedDatabase& loaded, xlink::Store& store) {
  requireSaves(loaded.database(), *loaded.target().baseline(), store);
  for (const xlink::User& user : loaded.database().users) {
    require(PlaysReport(user, loaded.format(), store, {}).refusals.empty(), "nothing was set");
  }
}

// The site reads a page at a time, and must come to the same result as the command.
void requireSameInPages(Bench& bench, const TextFile& text, const LoadedDatabase& loaded) {
  const auto inPages = unlessRefused([&] {
    Document document(bench.workspace, {nullptr, text}, bench.target);
    return document.database();
  });
  const bool isValid = countErrors(loaded.problems()) == 0;
  require(inPages.has_value() == isValid, "the site and the command agree on errors");
  require(!isValid || sameContent(*inPages, loaded.database()), "they agree on the meaning");
}

}  // namespace

Bench::Bench(ByteView input) : recipe{.seed = 2, .users = 2} {
  const ByteView heading = input.starts_with('#') ? input.substr(0, input.find('\n')) : "";
  rest = input.substr(std::min(heading.size() + (heading.empty() ? 0 : 1), input.size()));
  const Game* game = &lw::Target::defaultGame();
  for (const Game& named : games()) {
    if (heading.find(named.codeName) != ByteView::npos) game = &named;
  }
  recipe.generation = game->generation;
  if (heading.ends_with("ELink")) recipe.module = xlink::Module::ELink;

  static std::map<std::pair<const Game*, xlink::Module>, Bytes> built;
  Bytes& bytes = built[{game, recipe.module}];
  if (bytes.empty()) bytes = binaryOf(recipe, *game);
  target.base = workspace.open({"base", bytes}).binary;
}

std::vector<std::string> Bench::headings() {
  std::vector<std::string> lines = {"# UKing SLink\n", "# Blitz ELink\n", "# EXKing ELink\n"};
  for (const auto generation : {Generation::B, Generation::C, Generation::D}) {
    const std::string_view game = RandomDatabase{.generation = generation}.game().codeName;
    lines.push_back("# " + std::string(game) + " SLink\n");
  }
  return lines;
}

std::string printed(const xlink::Database& database, const xlink::Store& store, bool braces) {
  std::string text;
  xlink::printDatabase(database, store, {braces}, [&](std::string_view piece) { text += piece; });
  return text;
}

void requireSaves(const xlink::Database& database, const xlink::Baseline& baseline,
                  xlink::Store& store) {
  xlink::writeVerified(database, baseline.format, &baseline, store);
  const size_t size = xlink::writeVerified(database, baseline.format, nullptr, store).size();
  // Either layout will do, and trying both for each input would find no more.
  const std::string text = printed(database, store, size % 2 == 0);
  const xlink::ParsedText parsed = xlink::parseText(text, store, {baseline.format.encoding});
  require(countErrors(parsed.diagnostics) == 0, "printed text has no errors:\n" + text);
  require(!findReadBackDifference(database, parsed.database, store) ||
              sameContent(database, parsed.database),
          "printed text means the same:\n" + text);
}

void tryXlnk(ByteView input) {
  Workspace workspace;
  const auto file = unlessRefused([&] { return workspace.open({"a", Bytes(input)}); });
  if (!file || !file->binary) return;
  const LoadedDatabase loaded(workspace, *file, {}, LoadedDatabase::Warnings::All);
  loaded.advice();
  if (countErrors(loaded.problems()) == 0) {
    requireUsable(loaded, workspace.store());
  } else {
    // The site shows it, to be mended.
    printed(loaded.database(), workspace.store());
  }
}

Seeds xlnkSeeds() {
  Seeds seeds = {QuirkyDatabase{false}.assemble().bytes, QuirkyDatabase{true}.assemble().bytes};
  uint32_t seed = 0;
  for (const Game& game : games()) {
    for (const xlink::Module module : {xlink::Module::ELink, xlink::Module::SLink}) {
      seeds.push_back(binaryOf({++seed, game.generation, module, 1}, game));
    }
  }
  return seeds;
}

void tryText(ByteView input) {
  Bench bench(input);
  const auto file = unlessRefused([&] { return bench.workspace.open({"a", bench.rest}); });
  if (!file || !file->text) return;
  const auto loaded = unlessRefused([&] {
    return LoadedDatabase(bench.workspace, *file, bench.target, LoadedDatabase::Warnings::All);
  });
  if (!loaded) return;
  loaded->advice();
  if (countErrors(loaded->problems()) == 0) requireUsable(*loaded, bench.store());
  requireSameInPages(bench, *file->text, *loaded);
}

Seeds textSeeds() {
  Seeds seeds = {readProjectFile("site/examples/sounds.txt"),
                 "# ELink\n" + readProjectFile("site/examples/effects.txt")};
  uint32_t seed = 0;
  for (const std::string& heading : Bench::headings()) {
    Bench bench(heading);
    for (const bool braces : {true, false}) {
      const RandomDatabase other = {++seed, bench.recipe.generation, bench.recipe.module, 1};
      const xlink::Database database = other.model(bench.store());
      seeds.push_back(heading + printed(database, bench.store(), braces));
      std::string& fragment = seeds.emplace_back(heading);
      xlink::printDatabase(database, bench.store(), {braces, true, true},
                           [&](std::string_view piece) { fragment += piece; });
    }
  }
  return seeds;
}

}  // namespace lw::test::fuzz
