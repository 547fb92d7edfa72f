// Opening files, and laying a text over its base.

#include "api/table/table.h"
#include "base/crc32.h"
#include "formats/compression/yaz0.h"
#include "formats/compression/zstd_frame.h"
#include "project/destination.h"
#include "project/transaction.h"
#include "support/dictionary_builder.h"
#include "support/sarc_builder.h"
#include "support/stored_facts.h"
#include "support/studio.h"
#include "support/text_checks.h"

namespace lw::test {
namespace {

using Catch::Matchers::ContainsSubstring;

std::string user(const std::string& heading, const std::string& value = "1.0") {
  return heading + " { AssetCallTables { " + asset("K[1]", "F = " + value) + "} }\n";
}

std::string hashOf(std::string_view name) { return xlink::hashText(crc32(name)); }

Bytes threeUsers() { return toBinary(withUsers(user("Ant") + user("Bee") + user("Cat"))); }

}  // namespace

TEST_CASE("a whole text deletes the users that it lacks", "[documents]") {
  const std::string text = withUsers(user("Ant") + user("Cat"));
  CHECK(toText(toBinary(text, {.base = threeUsers()})) == toText(toBinary(text)));
}

TEST_CASE("a fragment replaces and adds users, and deletes none", "[documents]") {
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

TEST_CASE("a listed name is shown, but not stored", "[documents]") {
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

TEST_CASE("a listed name is hashed in the file's encoding", "[documents]") {
  const Bytes binary = toBinary(
      withUsers(hashOf("\x88\xEA") + " { AssetCallTables { " + asset("亜[1]") + "} }"), {"Blitz"});
  CHECK_THAT(toText(binary, {.names = "🔔\n一\n"}), ContainsSubstring("  一 {"));
}

TEST_CASE("any string of the file can name a user", "[documents]") {
  CHECK_THAT(toText(toBinary(withUsers(user(hashOf("K")) + user("0x0")))),
             ContainsSubstring("  K {") && ContainsSubstring("  \"\" {"));
}

TEST_CASE("a binary is built for another game only by a port", "[documents]") {
  const Bytes binary = toBinary(withParams("F = 1.0"), {"botw"});
  CHECK_THAT(describe(problemsOf(binary, {"totk"})),
             Catch::Matchers::ContainsSubstring("use 'xlink port'"));
}

TEST_CASE("files are told apart by their bytes", "[documents]") {
  const auto identify = [](const Bytes& bytes) {
    Host host;
    api::Session session(host);
    const Json request = {{"file", {{"path", "a"}, {"bytes", bytes}}}};
    return api::Table().answer(session, "identify", request).at("value").get<std::string>();
  };
  CHECK(identify(threeUsers()) == "database");
  CHECK(identify(archive::yaz0::compress(threeUsers(), 0)) == "database");
  CHECK(identify(toText(threeUsers(), {.braces = false})) == "database");
  CHECK(identify(buildDictionary(1)) == "dictionary");
  CHECK(identify("Ant\nBee\n") == "names");
  CHECK(identify(Bytes("\x89PNG\r\n\x1A\n\0\0\0\r", 12)) == "unknown");
  CHECK_THAT(describe(problemsOf(Bytes("YB\7\0\x10\0\0\0", 8))), ContainsSubstring("BYML"));
}

TEST_CASE("an archive with one database stands for it", "[documents]") {
  const SarcFile first = {"a/first.sbelnk", archive::yaz0::compress(threeUsers(), 0)};
  const SarcFile second = {"inner.sarc", buildSarc({{"second.belnk", toBinary(withUsers(""))}})};
  const SarcFile other = {"other.txt", "other"};
  Studio studio;
  CHECK(studio.open("one", buildSarc({first, other})).opened()->binary() == threeUsers());
  CHECK_THROWS_WITH(studio.open("none", buildSarc({other})), ContainsSubstring("no XLink"));

  const Bytes both = buildSarc({first, second, other});
  CHECK_THROWS_AS(studio.open("two", both), AmbiguousArchive);
  CHECK_THROWS_WITH(studio.open("two", both), ContainsSubstring("two//inner.sarc//second.belnk"));
  CHECK(studio.project.open(studio.project.read({"two", both, "inner.sarc//second.belnk"}), {})
            .layers()
            .size() == 2);
}

TEST_CASE("a missing dictionary is asked for, and then used", "[documents]") {
  const Bytes dictionary = buildDictionary(1);
  const Bytes file = archive::zstd::compress(threeUsers(), dictionary);
  Studio studio;
  CHECK_THROWS_AS(studio.open("a.zs", file), archive::MissingDictionary);
  CHECK_THROWS_WITH(studio.open("a.zs", file), ContainsSubstring("Pack/ZsDic.pack.zs"));
  CHECK_THROWS_AS(studio.project.vfs().addDictionary("a.zs", file), Error);
  studio.project.vfs().addDictionary(
      "ZsDic", archive::zstd::compress(buildSarc({{"zs.zsdic", dictionary}}), {}));
  CHECK(studio.open("a.zs", file).opened()->binary() == threeUsers());
}

TEST_CASE("the name of an output says what kind of file it is", "[documents]") {
  Studio studio;
  const Bytes packed = archive::yaz0::compress(buildSarc({{"db.belnk", threeUsers()}}), 0);
  const Document base = studio.open("a.pack", packed);
  const auto kindOf = [&](const std::string& name) -> std::string {
    if (Output{name}.isText(studio.catalogue(), false)) return "text";
    const Format& format =
        name.ends_with("yml") ? *studio.catalogue().ofName("a.byml") : base.format();
    std::string kind;
    for (const archive::Layer& layer : layersFor(studio.catalogue(), name, {format, base.layers()}))
      kind += archive::describe(layer) + ";";
    return kind;
  };
  const std::vector<std::pair<std::string, std::vector<std::string>>> rows = {
      {"text", {"a.txt", "a.belnk.TXT", "a.yml", "a.yaml"}},
      {"", {"a.belnk", "a.bslnk", "a.txt.bin", "a.byml", "a.bgyml"}},
      {"Yaz0;", {"a.sbelnk", "a.sbslnk", "a.sbyml"}},
      {"zstd (dictionary 1);", {"a.110.belnk.zs"}},
      {"zstd (dictionary 3);SARC member db.belnk;", {"a.pack.zs"}},
      {"Yaz0;SARC member db.belnk;", {"a.sbactorpack", "txt", ""}},
      {"SARC member db.belnk;", {"a.pack"}},
  };
  for (const auto& [kind, names] : rows) {
    for (const std::string& name : names) {
      INFO(name);
      CHECK(kindOf(name) == kind);
    }
  }
}

}  // namespace lw::test
