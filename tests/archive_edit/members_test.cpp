// Merges and patches of a few members.

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "formats/compression/yaz0.h"
#include "formats/sarc/sarc.h"
#include "project/delta.h"
#include "project/file_merge.h"
#include "support/conversions.h"
#include "support/sarc_builder.h"
#include "support/snippets.h"
#include "support/studio.h"

namespace lw::test {
namespace {

using Catch::Matchers::ContainsSubstring;

struct Packs : Studio {
  Bytes byml(const std::string& yaml) { return open("a.byml.yml", yaml).build(); }

  // "name=content " for each member, in the order of their names.
  std::string shown(const Bytes& archive) const {
    std::map<std::string, std::string> texts;
    const archive::Sarc sarc(archive);
    for (const archive::Sarc::Member& member : sarc.members()) {
      File file = catalogue().vfs().unwrap(member.name, Bytes(member.content));
      const ModelPtr model = catalogue().readAny(file);
      texts[member.name] = model ? oneLine(model->printed()) : file.bare + " ";
    }
    std::string all;
    for (const auto& [name, text] : texts) all.append(name).append("=").append(text);
    return all;
  }

  std::string combined(const FileMerge& merge, const std::vector<size_t>& sides = {}) const {
    REQUIRE(merge.conflicts().size() == sides.size());
    Problems warnings;
    return shown(merge.combine(sides, warnings).value());
  }

  // The members, or else the problems.
  std::string after(const Bytes& archive, const std::string& patch) const {
    Problems problems;
    Bytes result;
    const bool isDone = collect(problems, "p", [&] {
      result = patched(catalogue(), "a.pack", archive, {"p", patch}, OnMismatch::Fail, problems);
    });
    return isDone ? shown(result) : describe(problems);
  }
};

TEST_CASE_METHOD(Packs, "removing a member conflicts with changing it", "[archive_edit]") {
  const bool isOpaque = GENERATE(false, true);
  const Bytes changed = isOpaque ? "new" : byml("A: 2");
  const Bytes original = buildSarc({{"m", isOpaque ? "old" : byml("A: 1")}, {"n", "1"}});
  const Bytes remover = buildSarc({{"n", "2"}});
  const Bytes changer = buildSarc({{"m", changed}, {"n", "1"}});
  for (const size_t removing : {0, 1}) {
    const FileMerge merge(
        catalogue(), "a.pack", original,
        {{0, removing == 0 ? remover : changer}, {1, removing == 0 ? changer : remover}});
    REQUIRE(merge.conflicts().size() == 1);
    CHECK(merge.conflicts()[0].file == "a.pack//m");
    CHECK_THAT(merge.conflicts()[0].reason, ContainsSubstring("removed by one mod"));
    CHECK(combined(merge, {removing}) == "n=2 ");
    CHECK(combined(merge, {1 - removing}) == shown(buildSarc({{"m", changed}, {"n", "2"}})));
  }
}

TEST_CASE_METHOD(Packs, "a removed member does not come back with a mod that kept it",
                 "[archive_edit]") {
  const Bytes original = buildSarc({{"m", byml("A: 1")}, {"n", "1"}});
  const Bytes remover = buildSarc({{"n", "1"}});
  const Bytes keeper = buildSarc({{"m", archive::yaz0::compress(byml("A: 1"), 0)}, {"n", "2"}});
  CHECK(combined({catalogue(), "a.pack", original, {{0, remover}, {1, keeper}}}) == "n=2 ");
}

TEST_CASE_METHOD(Packs, "two mods may add the same member or pack", "[archive_edit]") {
  const Bytes empty = buildSarc({});
  const std::optional<ByteView> original =
      GENERATE(false, true) ? std::optional<ByteView>(empty) : std::nullopt;
  const Bytes one = buildSarc({{"m", byml("A: 1")}, {"n", "same"}});
  const Bytes other = buildSarc({{"m", byml("B: 2")}, {"n", archive::yaz0::compress("same", 0)}});
  CHECK(combined({catalogue(), "a.pack", original, {{0, one}, {1, other}}}) ==
        shown(buildSarc({{"m", byml("A: 1\nB: 2")}, {"n", "same"}})));

  const Bytes rival = buildSarc({{"m", byml("A: 1")}, {"n", "other"}});
  const FileMerge merge(catalogue(), "a.pack", original, {{0, one}, {1, rival}});
  CHECK(combined(merge, {0}) == shown(one));
  CHECK(combined(merge, {1}) == shown(rival));
}

TEST_CASE_METHOD(Packs, "a member from another pack merges against the game's, in any order",
                 "[archive_edit]") {
  host.files["game/romfs/Pack/Other.pack"] = buildSarc({{"m", byml("A: 1\nB: 1")}});
  project.setGame({"game"});
  const Bytes original = buildSarc({});
  const Bytes one = buildSarc({{"m", byml("A: 2\nB: 1")}});
  const Bytes other = buildSarc({{"m", byml("A: 1\nB: 2")}});
  const std::string both = shown(buildSarc({{"m", byml("A: 2\nB: 2")}}));
  CHECK(combined({catalogue(), "a.pack", original, {{0, one}, {1, one}, {2, other}}}) == both);
  CHECK(combined({catalogue(), "a.pack", original, {{0, one}, {1, other}, {2, one}}}) == both);
}

TEST_CASE_METHOD(Packs, "renames and copies read the archive as it was", "[archive_edit]") {
  const Bytes archive = buildSarc({{"a", "1"}, {"b", "2"}});
  CHECK(after(archive, "ArchivePatch 1\nRename a -> b\nRename b -> a") == "a=2 b=1 ");
  CHECK(after(archive, "ArchivePatch 1\nRename a -> b\nRename b -> c") == "b=1 c=2 ");
  CHECK(after(archive, "ArchivePatch 1\nRename b -> c\nRename a -> b") == "b=1 c=2 ");
  CHECK(after(archive, "ArchivePatch 1\nRemove a\nCopy a -> c") == "b=2 c=1 ");
  CHECK_THAT(after(archive, "ArchivePatch 1\nRename a -> b"), ContainsSubstring("already has"));
  CHECK_THAT(after(archive, "ArchivePatch 1\nPatch a\n| x\nRename a -> c"),
             ContainsSubstring("p:2:1: error: another step removes or renames"));
}

TEST_CASE_METHOD(Packs, "an archive's patch may be typed loosely", "[archive_edit]") {
  const Bytes archive = buildSarc({{"D/a", "1"}, {"b", "2"}});
  const std::string patch =
      GENERATE("ArchivePatch 1\nRename D/a -> c\nText t.byml\n| A:\n|   B: 1\n",
               "\r\n# Mine\r\n ArchivePatch\t1 \r\n\tRename  D\\a->c \r\n\r\nText t.byml\r\n  | "
               "A:\r\n  |   B: 1",
               "ArchivePatch 1\rRename D/a -> c\rText t.byml\r|A:\r# A note\r|  B: 1\r");
  CHECK(after(archive, patch) ==
        shown(buildSarc({{"b", "2"}, {"c", "1"}, {"t.byml", byml("A: {B: 1}")}})));
}

TEST_CASE_METHOD(Packs, "a fault in an archive's patch has its line", "[archive_edit]") {
  const Bytes archive = buildSarc({{"first", "1"}});
  for (const auto& [steps, fault] : std::initializer_list<std::pair<std::string, std::string>>{
           {"Remvoe first", "p:2:1: error: unknown step 'Remvoe'"},
           {"Remove frist", "p:2:1: error: "},
           {"Rename first second", "p:2:1: error: this is written 'Rename OLD -> NEW'"},
           {"Copy first ->", "p:2:1: error: a name is missing"},
           {"Remove first\n| x", "p:3:1: error: a line that starts with |"},
           {"Remove first\nFrom Pack/A.pack", "p:3:1: error: From must be the first"},
           {"Take Pack/A.pack -> m", "p:2:1: error: this needs the game's Pack/A.pack"},
           {"Bytes m\n| ?", "p:2:1: error: the lines under this are not base64"},
           {"Text m.byml\n| A: 1\n| A: 2", "p:4:3: error: "}}) {
    CHECK_THAT(after(archive, "ArchivePatch 1\n" + steps), ContainsSubstring(fault));
  }
  CHECK_THAT(after(archive, "ArchivePatch 2"), ContainsSubstring("a newer one"));
  CHECK_THAT(after(archive, ""), ContainsSubstring("not a patch of an archive"));
}

}  // namespace
}  // namespace lw::test
