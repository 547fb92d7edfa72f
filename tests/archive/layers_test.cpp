#include "vfs/layers.h"

#include <catch2/catch_test_macros.hpp>

#include "base/byte_io.h"
#include "base/unpack_limits.h"
#include "formats/compression/yaz0.h"
#include "formats/compression/zstd_frame.h"
#include "support/check_error.h"
#include "support/dictionary_builder.h"
#include "support/random_bytes.h"
#include "support/sarc_builder.h"

namespace lw::archive {
namespace {

using test::buildDictionary;
using test::buildSarc;
using test::checkError;

Dictionaries dictionaryOne() {
  Dictionaries dictionaries;
  dictionaries.add(buildDictionary(1));
  return dictionaries;
}

MemberPath nestedPath() { return {"inner.sarc", "db.sbelnk"}; }

// The padding is something that our own compressors would not write again.
Bytes nestedFile(const Bytes& content) {
  const Bytes inner = buildSarc(
      {{"db.sbelnk", yaz0::compress(content, 0x20) + "padding"}, {"other", "other content"}},
      ByteOrder::Big);
  const Bytes outer = buildSarc({{"inner.sarc", inner}, {"readme", "words"}});
  return zstd::compress(outer, buildDictionary(1)) + '\0';
}

std::vector<std::string> describeAll(const Peeled& peeled) {
  std::vector<std::string> descriptions;
  descriptions.reserve(peeled.layers.size());
  for (const Layer& layer : peeled.layers) descriptions.push_back(describe(layer));
  return descriptions;
}

}  // namespace

TEST_CASE("a bare file has no layers", "[archive]") {
  const Peeled peeled = peel("XLNK", {}, {});
  CHECK(peeled.layers.empty());
  CHECK(restore(peeled.layers, peeled.content, {}) == "XLNK");
}

TEST_CASE("layers are peeled in any nesting", "[archive]") {
  const Peeled peeled = peel(nestedFile("XLNK"), nestedPath(), dictionaryOne());
  CHECK(peeled.content == "XLNK");
  CHECK(describeAll(peeled) == std::vector<std::string>{"zstd (dictionary 1)",
                                                        "SARC member inner.sarc",
                                                        "SARC member db.sbelnk", "Yaz0"});
}

TEST_CASE("peeling stops at an archive that the path does not enter", "[archive]") {
  const Peeled peeled = peel(nestedFile("XLNK"), {"inner.sarc"}, dictionaryOne());
  CHECK(peeled.layers.size() == 2);
  CHECK(isArchive(peeled.content));
}

TEST_CASE("unchanged content keeps its original bytes", "[archive]") {
  const Peeled peeled = peel(nestedFile("XLNK"), nestedPath(), dictionaryOne());
  CHECK(restore(peeled.layers, "XLNK", dictionaryOne()) == nestedFile("XLNK"));
}

TEST_CASE("changed content is wrapped in the same layers, beside the same files", "[archive]") {
  const Dictionaries dictionaries = dictionaryOne();
  const Peeled before = peel(nestedFile("XLNK"), nestedPath(), dictionaries);
  const Bytes file = restore(before.layers, "XLNK, but longer", dictionaries);

  const Peeled after = peel(file, nestedPath(), dictionaries);
  CHECK(after.content == "XLNK, but longer");
  CHECK(describeAll(after) == describeAll(before));
  CHECK(after.layers.back().alignment == 0x20);
  CHECK(peel(file, {"inner.sarc", "other"}, dictionaries).content == "other content");
  CHECK(peel(file, {"readme"}, dictionaries).content == "words");
}

TEST_CASE("layers can be new, or be given other settings", "[archive]") {
  std::vector<Layer> layers(2);
  layers[1].kind = LayerKind::Yaz0;
  Peeled peeled = peel(restore(layers, "XLNK", {}), {}, {});
  CHECK(describeAll(peeled) == std::vector<std::string>{"zstd", "Yaz0"});

  peeled.layers[0].dictionaryId = 1;
  CHECK(zstd::readHeader(restore(peeled.layers, "XLNK", dictionaryOne())).dictionaryId == 1);
  CHECK_THROWS_AS(restore(peeled.layers, "XLNK", {}), MissingDictionary);
}

TEST_CASE("a missing dictionary is reported as such from any depth", "[archive]") {
  CHECK_THROWS_AS(peel(yaz0::compress(nestedFile("XLNK"), 0), {}, {}), MissingDictionary);
}

TEST_CASE("an error names the layers that it is inside", "[archive]") {
  const Bytes file = zstd::compress(buildSarc({{"bad", "Yaz0"}, {"plain", "text"}}), {});
  checkError([&] { peel(file, {"bad"}, {}); }, 0, "(inside zstd > SARC member bad)");
  checkError([&] { peel(file, {"plain", "x"}, {}); }, std::nullopt, "not an archive");
}

TEST_CASE("garbage from a wrong dictionary with the right id is blamed on it", "[archive]") {
  const Bytes archive = buildSarc({{"a", test::RandomBytes(11).noise(100)}});
  const Bytes file = zstd::compress(archive, buildDictionary(1, archive));
  Dictionaries wrong;
  wrong.add(buildDictionary(1, "SARC" + Bytes(archive.size() - 4, '?')));
  checkError([&] { peel(file, {"a"}, wrong); }, 6, "other games also have a dictionary 1");
  CHECK(wrongDictionaryHint(peel(zstd::compress("XLNK", {}), {}, {}).layers).empty());
}

TEST_CASE("nesting has a limit", "[archive]") {
  Bytes file = "XLNK";
  for (size_t depth = 0; depth < kMaxLayers; ++depth) file = yaz0::compress(file, 0);
  CHECK(peel(file, {}, {}).content == "XLNK");
  checkError([&] { peel(yaz0::compress(file, 0), {}, {}); }, 0, "more than 16 layers");
  checkError([&] { findMembers(buildSarc({{"a", file}}), "XLNK", {}); }, 0, "more than 16 layers");
}

TEST_CASE("members are found by their content, at any depth", "[archive]") {
  const Bytes archive = buildSarc({{"a", "XLNK"}, {"b", "BY"}, {"c", nestedFile("XLNK")}});
  CHECK(findMembers(archive, "XLNK", dictionaryOne()) ==
        std::vector<MemberPath>{{"a"}, {"c", "inner.sarc", "db.sbelnk"}});
  CHECK(findMembers(archive, "RSTB", dictionaryOne()).empty());
}

TEST_CASE("a search passes over members that cannot be read", "[archive]") {
  Bytes cutShort = yaz0::compress("XLNK and the rest", 0);
  cutShort.pop_back();
  const Bytes archive = buildSarc(
      {{"a", "Yaz0"}, {"b", "SARC"}, {"c", cutShort}, {"d", nestedFile("XLNK")}, {"e", "XLNK"}});
  CHECK(findMembers(archive, "XLNK", {}) == std::vector<MemberPath>{{"e"}});
  CHECK_THROWS_AS(findMembers(archive, "RSTB", {}), MissingDictionary);
}

TEST_CASE("a search gives up on paths that multiply", "[archive]") {
  constexpr size_t kWidth = 16;
  Bytes archive = "plain";
  for (int depth = 0; depth < 10; ++depth) {
    std::vector<test::SarcFile> files(kWidth, {"a", ""});
    files[0].content = archive;
    archive = buildSarc(files, ByteOrder::Little, 1);
    // Every member is made to start where the first does.
    for (size_t i = 0; i < kWidth; ++i) store(&archive[0x28 + 16 * i], 0U, ByteOrder::Little);
  }
  checkError([&] { findMembers(archive, "XLNK", {}); }, std::nullopt, "too much to search");
}

TEST_CASE("a damaged file is refused, or else can be edited and read back", "[archive]") {
  const Dictionaries dictionaries = dictionaryOne();
  test::RandomBytes random(10);
  const Bytes content = "XLNK" + random.compressible(300);
  const Bytes archive = buildSarc({{"a", "first"}, {"b", yaz0::compress(content, 0)}, {"c", ""}});
  const std::vector<Bytes> files = {archive, yaz0::compress(archive, 0),
                                    zstd::compress(archive, buildDictionary(1))};
  size_t accepted = 0;
  for (size_t round = 0; round < 6000; ++round) {
    Peeled peeled;
    const Bytes file = random.damaged(files[round % files.size()]);
    try {
      findMembers(peel(file, {}, dictionaries).content, "XLNK", dictionaries);
      peeled = peel(file, {"b"}, dictionaries);
    } catch (const Error&) {
      continue;
    } catch (const MissingDictionary&) {
      continue;
    }
    ++accepted;
    const Bytes edited = peeled.content + " edited";
    REQUIRE(peel(restore(peeled.layers, edited, dictionaries), {"b"}, dictionaries).content ==
            edited);
  }
  CHECK(accepted > 500);
  CHECK(accepted < 5500);
}

}  // namespace lw::archive
