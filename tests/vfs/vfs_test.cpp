#include "vfs/vfs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "formats/compression/yaz0.h"
#include "formats/compression/zstd_frame.h"
#include "support/dictionary_builder.h"
#include "support/memory_host.h"
#include "support/random_bytes.h"
#include "support/sarc_builder.h"
#include "support/seeds.h"
#include "support/zips.h"

namespace lw::test {
namespace {

using Catch::Matchers::ContainsSubstring;

struct Files {
  MemoryHost host;
  Vfs vfs{host};
};

TEST_CASE("a zip reads as the folder that it was made from", "[vfs]") {
  for (uint32_t seed = 0; seed < seedCount(20); ++seed) {
    CAPTURE(seed);
    RandomBytes random(seed);
    ZipFiles files;
    for (size_t count = 1 + random.below(12); count > 0; --count) {
      std::string path;
      for (size_t depth = random.below(4); depth > 0; --depth)
        path += std::array{"a/", "a b/", "a.zip/", "鈴/"}.at(random.below(4));
      files[path + "a-" + std::to_string(random.below(3))] = random.noise(random.below(50));
    }
    MemoryHost host;
    host.files["Mod.ZIP"] = zipOf(files);
    std::vector<std::string> paths;
    for (const auto& [path, bytes] : files) {
      host.files["folder.zip/" + path] = bytes;
      paths.push_back(path);
    }
    Vfs vfs(host);
    for (const std::string top : {"Mod.ZIP", "Mod.ZIP/", "folder.zip"}) {
      REQUIRE(vfs.walk(top) == paths);
      for (const auto& [path, bytes] : files) {
        const std::string file = inFolder(top, path);
        CHECK((vfs.isFile(file) && vfs.isFolder(folderOf(file)) && !vfs.isFile(file + "x")));
        CHECK(vfs.isInZip(file) == top.starts_with("Mod"));
        CHECK(vfs.read(file) == bytes);
        CHECK(vfs.read(file, 5) == bytes.substr(0, 5));
      }
    }
  }
}

TEST_CASE_METHOD(Files, "a path leads through a zip, packs and compression, and back", "[vfs]") {
  const Bytes inner = buildSarc({{"D/m", archive::yaz0::compress("content", 0)}});
  const Bytes pack = archive::zstd::compress(buildSarc({{"in.sarc", inner}}), {});
  host.files["mod.zip"] = zipOf({{"romfs/a.pack.zs", pack}});
  const std::string text = "mod.zip//romfs/a.pack.zs//in.sarc//D/m";
  const Path path = vfs.parse(text);
  CHECK(path.members == archive::MemberPath{"in.sarc", "D/m"});
  CHECK(vfs.peek(path.file).starts_with("SARC"));

  const File file = vfs.open(path);
  CHECK(file.name == text);
  CHECK(file.bare == "content");
  CHECK(vfs.wrap("a", file.layers, file.bare) == pack);
  CHECK(vfs.unwrap("a", vfs.wrap("a", file.layers, "edited"), path.members).bare == "edited");
}

TEST_CASE_METHOD(Files, "what cannot be read is refused by its name", "[vfs]") {
  host.files = {{"a.zip", zipOf({{"d/f", "1"}})}, {"a.pack", buildSarc({{"member", "1"}})}};
  const auto refusal = [&](const std::string& path) {
    Problems problems;
    collect(problems, "", [&] { vfs.open(vfs.parse(path)); });
    return problems.at(0).file + ": " + problems.at(0).message;
  };
  CHECK(refusal("absent") == "absent: cannot read this file: there is no such file");
  CHECK(refusal("a.zip/g") == "a.zip/g: cannot read this file: the zip has no such file");
  CHECK_THAT(refusal("a.zip/d"), ContainsSubstring("it is a folder"));
  CHECK_THAT(refusal("a.pack//membr"),
             ContainsSubstring("a.pack: ") && ContainsSubstring("it holds member"));
  CHECK_THROWS_AS(vfs.list("a.zip/e"), InvalidFile);
}

TEST_CASE_METHOD(Files, "the game's dictionaries are found above a file that needs one", "[vfs]") {
  const Bytes dictionary = buildDictionary(1);
  const ZipFiles files = {{"romfs/RSDB/a.zs", archive::zstd::compress("content", dictionary)},
                          {"romfs/Pack/ZsDic.pack.zs",
                           archive::zstd::compress(buildSarc({{"zs.zsdic", dictionary}}), {})}};
  host.files["elsewhere/a.zs"] = files.at("romfs/RSDB/a.zs");
  host.files["game.zip"] = zipOf(files);
  for (const auto& [path, bytes] : files) host.files["game/" + path] = bytes;

  CHECK_THROWS_AS(vfs.open({"elsewhere/a.zs"}), archive::MissingDictionary);
  CHECK(vfs.open({GENERATE("game/romfs/RSDB/a.zs", "game.zip/romfs/RSDB/a.zs")}).bare == "content");
  CHECK(vfs.open({"elsewhere/a.zs"}).bare == "content");
}

}  // namespace
}  // namespace lw::test
