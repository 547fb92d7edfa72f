// Opening files, and laying a text over its base.

#include "workspace/workspace.h"

#include "base/crc32.h"
#include "formats/compression/yaz0.h"
#include "formats/compression/zstd_frame.h"
#include "support/dictionary_builder.h"
#include "support/sarc_builder.h"
#include "support/stored_facts.h"
#include "support/text_checks.h"
#include "workspace/target.h"

namespace lw::test {
namespace {

using Catch::Matchers::ContainsSubstring;

std::string user(const std::string& heading, const std::string& value = "1.0") {
  return heading + " { AssetCallTables { " + asset("K[1]", "F = " + value) + "} }\n";
}

std::string hashOf(std::string_view name) { return xlink::hashText(crc32(name)); }

Bytes threeUsers() { return toBinary(withUsers(user("Ant") + user("Bee") + user("Cat"))); }

}  // namespace

TEST_CASE("a whole text deletes the users that it lacks", "[workspace]") {
  const std::string text = withUsers(user("Ant") + user("Cat"));
  CHECK(toText(toBinary(text, {.base = threeUsers()})) == toText(toBinary(text)));
}

TEST_CASE("a fragment replaces and adds users, and deletes none", "[workspace]") {
  const std::string fragment = "Users { " + user("Bee", "2.0") + user("Dog") + "}";
  const std::string counted = replaced(user("Dog"), "{", "{ Unknown = 0");
  const Bytes whole = toBinary(withUsers(user("Ant") + user("Bee", "2.0") + user("Cat") + counted));
  CHECK(toText(toBinary(fragment, {.base = threeUsers()})) == toText(whole));
  CHECK(toText(toBinary(replaced(fragment, "Bee", hashOf("Bee")), {.base = threeUsers()})) ==
        toText(whole));
  CHECK(toBinary("Users { " + user("Bee") + "}", {.base = threeUsers()}) == threeUsers());

  CHECK_THAT(describe(problemsOf(fragment)), ContainsSubstring("fragment"));
  CHECK_THAT(describe(problemsOf("Users { Bee { } Bee { } }", {.base = threeUsers()})),
             ContainsSubstring("file:1:17: error: there is already a user"));
  CHECK_THAT(
      describe(problemsOf("Metadata { ModuleType = SLink } Users { }", {.base = threeUsers()})),
      ContainsSubstring("file:1:25: error: this is SLink"));
}

TEST_CASE("a listed name is shown, but not stored", "[workspace]") {
  const Bytes base = toBinary(withUsers(user(hashOf("Secret")) + user(hashOf("鈴"))));
  const std::string names = "\xEF\xBB\xBFOther\r\nSecret\r\n\r\nSecret\r\n  鈴";
  CHECK_THAT(toText(base), ContainsSubstring("  " + hashOf("Secret") + " {"));
  const std::string named = toText(base, {.names = names});
  CHECK_THAT(named, ContainsSubstring("  Secret {") && ContainsSubstring("  鈴 {"));
  CHECK(toBinary(named, {.base = base}) == base);

  const std::string edited = replaced(named, "Users {", "Users { Added { }");
  const std::string stored =
      storedFacts(toBinary(edited, {.base = base, .names = names})).at("name table");
  CHECK_THAT(stored, ContainsSubstring("Added") && !ContainsSubstring("Secret"));
  CHECK_THAT(storedFacts(toBinary(named)).at("name table"), ContainsSubstring("Secret"));
}

TEST_CASE("a listed name is hashed in the file's encoding", "[workspace]") {
  const Bytes binary = toBinary(
      withUsers(hashOf("\x88\xEA") + " { AssetCallTables { " + asset("亜[1]") + "} }"), {"Blitz"});
  CHECK_THAT(toText(binary, {.names = "🔔\n一\n"}), ContainsSubstring("  一 {"));
}

TEST_CASE("any string of the file can name a user", "[workspace]") {
  CHECK_THAT(toText(toBinary(withUsers(user(hashOf("K")) + user("0x0")))),
             ContainsSubstring("  K {") && ContainsSubstring("  \"\" {"));
}

TEST_CASE("files are told apart by their bytes", "[workspace]") {
  CHECK(Workspace::identify(threeUsers()) == FileKind::Database);
  CHECK(Workspace::identify(archive::yaz0::compress(threeUsers(), 0)) == FileKind::Database);
  CHECK(Workspace::identify(toText(threeUsers(), {.braces = false})) == FileKind::Database);
  CHECK(Workspace::identify(buildDictionary(1)) == FileKind::Dictionary);
  CHECK(Workspace::identify("Ant\nBee\n") == FileKind::Names);
  CHECK(Workspace::identify(Bytes("\x89PNG\r\n\x1A\n\0\0\0\r", 12)) == FileKind::Unknown);
  CHECK_THAT(describe(problemsOf(Bytes("YB\7\0\x10\0\0\0", 8))), ContainsSubstring("BYML"));
}

TEST_CASE("an archive with one database stands for it", "[workspace]") {
  const SarcFile first = {"a/first.sbelnk", archive::yaz0::compress(threeUsers(), 0)};
  const SarcFile second = {"inner.sarc", buildSarc({{"second.belnk", toBinary(withUsers(""))}})};
  const SarcFile other = {"other.txt", "other"};
  Workspace workspace;
  CHECK(workspace.open({"one", buildSarc({first, other})}).binary->baseline.bytes == threeUsers());
  CHECK_THROWS_WITH(workspace.open({"none", buildSarc({other})}), ContainsSubstring("no XLink"));

  const Bytes both = buildSarc({first, second, other});
  CHECK_THROWS_AS(workspace.open({"two", both}), AmbiguousArchive);
  CHECK_THROWS_WITH(workspace.open({"two", both}),
                    ContainsSubstring("two//inner.sarc//second.belnk"));
  CHECK(workspace.open({"two", both, "inner.sarc//second.belnk"}).binary->layers.size() == 2);
}

TEST_CASE("a missing dictionary is asked for, and then used", "[workspace]") {
  const Bytes dictionary = buildDictionary(1);
  const InputFile file = {"a.zs", archive::zstd::compress(threeUsers(), dictionary)};
  Workspace workspace;
  CHECK_THROWS_AS(workspace.open(file), archive::MissingDictionary);
  CHECK_THROWS_WITH(workspace.open(file), ContainsSubstring("Pack/ZsDic.pack.zs"));
  CHECK_THROWS_AS(workspace.addDictionary(file), Error);
  workspace.addDictionary(
      {"ZsDic", archive::zstd::compress(buildSarc({{"zs.zsdic", dictionary}}), {})});
  CHECK(workspace.open(file).binary->baseline.bytes == threeUsers());
}

TEST_CASE("the name of an output says what kind of file it is", "[workspace]") {
  using enum SaveKind;
  const std::vector<std::pair<SaveKind, std::vector<std::string_view>>> rows = {
      {Text, {"a.txt", "a.belnk.TXT", "a.yml", "a.yaml"}},
      {Bare, {"a.belnk", "a.bslnk", "a.txt.bin", "a.byml", "a.bgyml"}},
      {Yaz0, {"a.sbelnk", "a.sbslnk", "a.sbyml"}},
      {Zstd, {"a.110.belnk.zs"}},
      {ZstdOverOriginal, {"a.pack.zs"}},
      {Original, {"a.pack", "txt", ""}},
  };
  for (const auto& [kind, names] : rows) {
    for (const std::string_view name : names) {
      INFO(name);
      CHECK(saveKindOf(name) == kind);
    }
  }
}

}  // namespace lw::test
