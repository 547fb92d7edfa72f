// Paths, patches and the editor's help.

#include "base/format.h"
#include "formats/xlink/compare.h"
#include "formats/xlink/edit/merge.h"
#include "formats/xlink/edit/patch.h"
#include "formats/xlink/edit/query.h"
#include "formats/xlink/pages/page_assist.h"
#include "formats/xlink/text/printer.h"
#include "fuzz/targets/databases.h"
#include "fuzz/targets/readers.h"

namespace lw::test::fuzz {
namespace {

std::vector<Found> get(Bench& bench, std::string_view path) {
  xlink::Draft draft(bench.baseline().database, bench.baseline().format.encoding, bench.store());
  return xlink::getByPath(draft, xlink::parsePath(path, xlink::PathEnd::AtEndOfText));
}

// The edit can be saved, written as a patch, and merged.
void requireEditHolds(Bench& bench, const std::optional<Edited>& edited) {
  if (!edited) return;
  const xlink::Baseline& base = bench.baseline();
  const xlink::Database& result = xlink::DatabaseModel::of(*edited->model).database();
  requireSaves(result, base, bench.store());
  xlink::writePatch(base.database, result, base.format.encoding, bench.store());
  const xlink::Merge merge(base.database, {&result}, bench.store());
  require(sameContent(merge.combine({}).database, result), "one mod merges to itself");
}

// One in `stride` of the paths in a database.
std::vector<std::string> somePaths(Bench& bench, size_t stride) {
  std::vector<std::string> paths;
  size_t count = 0;
  for (const std::string_view pattern : {"*", "*/**", "*/@ActionSlots/**", "*/@Properties/**",
                                         "*/@AlwaysTriggers/*", "*/@LocalProperties/*"}) {
    const auto all = unlessRefused([&] { return get(bench, pattern); });
    for (const Found& found : all.value_or(std::vector<Found>())) {
      if (count++ % stride == 0) paths.push_back(found.path);
    }
  }
  return paths;
}

// An @ stands for a path.
constexpr auto kSteps = std::to_array<std::string_view>({
    "Remove @ with triggers",
    "Rename @ => New",
    "Copy @ => Twin",
    "Move @ last",
    "Copy @ to User1",
    "Add @ { Fresh { Execute = Asset { Volume = 0.5 } } }",
    "Edit @ { EmitCount = 2 was 1 }",
    "Edit @ { Execute = Random { 1 => A { Execute = Asset { } } } }",
    "EditAll */** where EmitCount != 5 and Oneshot == false { Duration = 3 }",
});

constexpr auto kSettings = std::to_array<std::string_view>({
    ":Volume\nRANDOM { Min = 0 Max = 1 }",
    ":Volume:Min\n-1",
    ":RuntimeAssetName\nBell 2",
    ":EmitCount\n3",
    ":@Key\nOther",
    ":@GUID\n0x77",
    ":@Case\n<value> > 1",
    ":Execute\nBlend { }",
    ":Start\n4",
    ":\"Bone\"\nunset",
    "",
});

}  // namespace

void tryPath(ByteView input) {
  Bench bench(input);
  const size_t end = bench.rest.find('\n');
  const std::string path = bench.rest.substr(0, end);
  if (findInvalidUtf8(path)) return;
  if (const auto found = unlessRefused([&] { return get(bench, path); })) {
    require(!found->empty() || xlink::parsePath(path, xlink::PathEnd::AtEndOfText).isWild(),
            "a plain path names something");
    if (!found->empty()) {
      require(get(bench, found->back().path).back().text == found->back().text,
              "the path that is shown leads to the same thing: " + found->back().path);
    }
  }
  if (end == std::string::npos) return;
  requireEditHolds(
      bench, unlessRefused([&] { return bench.model().set(path, bench.rest.substr(end + 1)); }));
}

Seeds pathSeeds() {
  Seeds seeds = {"*/**:Volume\n0.5", "@ParamDefines/SystemAssetParams:Volume\n2",
                 "User0/@UserParams:GroupName\nLoud", "U*1/@ActionSlots/**"};
  for (const std::string& heading : Bench::headings()) {
    Bench bench(heading);
    for (const std::string& path : somePaths(bench, 3)) {
      seeds.push_back(heading + path + std::string(kSettings[seeds.size() % kSettings.size()]));
    }
  }
  return seeds;
}

void tryPatch(ByteView input) {
  Bench bench(input);
  requireEditHolds(bench, unlessRefused([&] {
                     return bench.model().apply(
                         bench.studio.project.readText({"a", bench.rest}, "a patch"), {});
                   }));
}

Seeds patchSeeds() {
  Seeds seeds = {
      "Patch { Version = 1\nAdd @Users { N { } }\nAdd @ParamDefines/CustomAssetParams { X = 1 }\n"
      "Add User0/@ActionSlots/S/A { _ { Type = Always  Asset = Fresh } }\n}"};
  for (const std::string& heading : Bench::headings()) {
    Bench bench(heading);
    for (const std::string& path : somePaths(bench, 3)) {
      std::string step(kSteps[seeds.size() % kSteps.size()]);
      if (const size_t at = step.find('@'); at != std::string::npos) step.replace(at, 1, path);
      seeds.push_back(lw::format("{}Patch {{ Version = 1\n{}\n}}\n", heading, step));
    }
    RandomDatabase other = bench.recipe;
    other.seed = static_cast<uint32_t>(seeds.size());
    other.users = 1;
    seeds.push_back(heading + xlink::writePatch(bench.baseline().database,
                                                other.model(bench.store()),
                                                bench.baseline().format.encoding, bench.store()));
  }
  return seeds;
}

void tryAssist(ByteView input) {
  Bench bench(input);
  std::string& text = bench.rest;
  const size_t cursor = std::min(text.find('$'), text.size());
  text.erase(cursor, 1);
  if (findInvalidUtf8(text)) return;
  xlink::Pages& document = bench.studio.openPages("a", bench.baseline().bytes);
  const xlink::PageId id = text.starts_with("ParamDefines") ? xlink::kDefinesPage : 1;
  document.setText(id, text);

  const xlink::PageAssist page(document, id);
  const auto requireInside = [&](Span span) { require(span.end() <= text.size(), "spans fit"); };
  requireInside(page.complete(cursor).span);
  if (const auto found = page.hover(cursor)) requireInside(found->span);
  if (const auto found = page.inspect(cursor)) requireInside(found->outline.span);
  for (const Span span : findReferences(page.syntax(), cursor)) requireInside(span);
  for (const xlink::assist::OutlineItem& item : outline(page.syntax())) requireInside(item.span);
  page.definition(cursor);
  for (const xlink::assist::Fix& fix : page.fixes()) {
    require(applyChanges(text, fix.changes) != text, "a fix changes something");
  }
  const std::vector<xlink::assist::FieldValue> values = {{"Oneshot", "true"}};
  unlessRefused([&] { return page.setValues(cursor, values); });
  unlessRefused([&] { return page.renameTable(cursor, "N"); });
  unlessRefused([&] { return page.duplicateTables(std::vector{cursor}); });
  unlessRefused([&] { return page.deleteTables(std::vector{cursor}); });

  const auto before = unlessRefused([&] { return databaseOf(document); });
  const auto formatted = unlessRefused([&] { return page.format(); });
  if (!before || !formatted) return;
  for (const xlink::PageEdit& edit : formatted->edits) document.setText(edit.page, edit.text);
  require(sameContent(databaseOf(document), *before), "formatting keeps the meaning");
}

Seeds assistSeeds() {
  Seeds seeds;
  for (const std::string& heading : Bench::headings()) {
    const Bench bench(heading);
    const xlink::Database& database = bench.baseline().database;
    for (std::string page : {xlink::printDefines(database.defines, bench.store()),
                             xlink::printUser(database.users[0], bench.store())}) {
      const size_t cursor = characterStart(page, seeds.size() * 397 % page.size());
      seeds.push_back(heading + page.insert(cursor, "$"));
    }
  }
  return seeds;
}

}  // namespace lw::test::fuzz
