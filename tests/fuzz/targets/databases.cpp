// XLNK and XLink text.

#include "fuzz/targets/databases.h"

#include <map>

#include "features/plays_report.h"
#include "formats/xlink/binary/writer.h"
#include "formats/xlink/compare.h"
#include "formats/xlink/text/printer.h"
#include "fuzz/targets/readers.h"
#include "support/quirky_database.h"
#include "support/shared_files.h"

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

void requireUsable(const xlink::DatabaseModel& model, const xlink::Baseline& baseline) {
  requireSaves(model.database(), baseline, model.store());
  for (const xlink::User& user : model.database().users) {
    require(PlaysReport(user, model.layout(), model.store(), {}).refusals.empty(),
            "nothing was set");
  }
}

// The site reads a page at a time, and must come to the same result as the command. Only the
// command asks whether a text was cut short, since the site shows every user that it has.
void requireSameInPages(Bench& bench, const xlink::DatabaseModel& whole, const Problems& problems) {
  const auto inPages = unlessRefused(
      [&] { return databaseOf(bench.studio.openPages("a", bench.rest, bench.wish)); });
  const bool isValid = std::ranges::none_of(problems, [](const Problem& problem) {
    return problem.severity == Severity::Error &&
           problem.message.find("may have been cut short") == std::string::npos;
  });
  require(inPages.has_value() == isValid, "the site and the command agree on errors");
  require(!isValid || sameContent(*inPages, whole.database()), "they agree on the meaning");
}

}  // namespace

Bench::Bench(ByteView input) : recipe{.seed = 2, .users = 2} {
  const ByteView heading = input.starts_with('#') ? input.substr(0, input.find('\n')) : "";
  rest = input.substr(std::min(heading.size() + (heading.empty() ? 0 : 1), input.size()));
  const Game* game = &totk();
  for (const Game& named : games()) {
    if (heading.find(named.codeName) != ByteView::npos) game = &named;
  }
  recipe.generation = game->generation;
  if (heading.ends_with("ELink")) recipe.module = xlink::Module::ELink;

  static std::map<std::pair<const Game*, xlink::Module>, Bytes> built;
  Bytes& bytes = built[{game, recipe.module}];
  if (bytes.empty()) bytes = binaryOf(recipe, *game);
  wish = studio.over(bytes);
  wish.format = &studio.databases();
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
  Studio studio;
  const auto file = unlessRefused(
      [&] { return studio.open("a", Bytes(input), {.format = &studio.databases()}); });
  if (!file || file->isText()) return;
  const xlink::DatabaseModel& model = xlink::DatabaseModel::of(*file->opened());
  if (countErrors(model.check(file->target(), Scrutiny::All)) == 0) {
    requireUsable(model, *model.baseline());
  } else {
    // The site shows it, to be mended.
    model.printed();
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
  const auto file = unlessRefused([&] { return bench.studio.open("a", bench.rest, bench.wish); });
  if (!file || !file->isText()) return;
  const xlink::DatabaseModel& model = xlink::DatabaseModel::of(*file->opened());
  const auto problems = unlessRefused([&] { return model.check(file->target(), Scrutiny::All); });
  if (!problems) return;
  if (countErrors(*problems) == 0) requireUsable(model, bench.baseline());
  requireSameInPages(bench, model, *problems);
}

Seeds textSeeds() {
  Seeds seeds = {readProjectFile("site/examples/sounds.txt"),
                 "# ELink\n" + readProjectFile("site/examples/effects.txt")};
  uint32_t seed = 0;
  for (const std::string& heading : Bench::headings()) {
    const Bench bench(heading);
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
