#include "formats/sarc/sarc.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "base/byte_io.h"
#include "support/check_error.h"
#include "support/random_bytes.h"
#include "support/sarc_builder.h"

namespace lw::archive {
namespace {

using test::buildSarc;
using test::checkError;
using test::SarcFile;

// Within the first entry of the table.
constexpr size_t kHash = 0x20;
constexpr size_t kName = 0x24;
constexpr size_t kStart = 0x28;
constexpr size_t kEnd = 0x2C;
constexpr size_t kNextEntry = 16;

Bytes patched(Bytes archive, size_t offset, uint32_t value) {
  store(archive.data() + offset, value, ByteOrder::Little);
  return archive;
}

}  // namespace

TEST_CASE("member names hash as in the games", "[archive]") {
  CHECK(hashMemberName("Component/ELink/Weapon_Bow.engine__component__ELinkParam.bgyml", 101) ==
        0x70A052ED);
}

TEST_CASE("replacing a member gives the archive that building it anew would", "[archive]") {
  const ByteOrder order = GENERATE(ByteOrder::Little, ByteOrder::Big);
  const size_t alignment = GENERATE(4, 8, 0x80, 0x2000);
  test::RandomBytes random(9);
  std::vector<SarcFile> files;
  for (size_t i = 0; i < 12; ++i) {
    files.push_back(
        {"folder/" + std::to_string(i), random.noise(random.below(3) * 21), i % 3 != 0});
  }
  const Bytes archive = buildSarc(files, order, alignment);
  for (SarcFile& file : files) {
    CHECK(Sarc(archive).member(file.name).content == file.content);
    const Bytes old = std::exchange(file.content, random.noise(random.below(3) * 101));
    CHECK(
        (Sarc(archive).withMember(file.name, file.content) == buildSarc(files, order, alignment)));
    file.content = old;
  }
}

TEST_CASE("members stay aligned in an archive that happened to need no padding", "[archive]") {
  const Bytes archive = buildSarc({{"a", "12345678"}, {"b", "12345678"}});
  const Bytes edited = Sarc(archive).withMember("a", "123456789");
  CHECK(Sarc(edited).member("b").offset % 8 == 0);
}

TEST_CASE("members of different alignments each keep theirs", "[archive]") {
  const Bytes archive =
      buildSarc({{"a", "1"}, {"b", "22"}, {"c", "333", true, 0x1000}, {"d", "4"}});
  CHECK((Sarc(archive).withMember("a", "1") == archive));

  const Bytes edited = Sarc(archive).withMember("a", Bytes(0x1001, 'x'));
  const Sarc sarc(edited);
  CHECK(sarc.member("b").offset % 8 == 0);
  CHECK(sarc.member("c").offset % 0x1000 == 0);
  CHECK(sarc.member("c").content == "333");
  CHECK(sarc.member("d").content == "4");
}

TEST_CASE("editing a member leaves another that shares its bytes alone", "[archive]") {
  Bytes archive = buildSarc({{"a", "same"}, {"b", ""}});
  archive = patched(patched(archive, kNextEntry + kStart, 0), kNextEntry + kEnd, 4);
  const Bytes edited = Sarc(archive).withMember("a", "diff");
  CHECK(Sarc(edited).member("a").content == "diff");
  CHECK(Sarc(edited).member("b").content == "same");
}

TEST_CASE("stored hashes and bytes beyond the archive are kept", "[archive]") {
  const auto oddArchive = [](const Bytes& content) {
    return patched(buildSarc({{"音", content}}), kHash, 0xFFFFFFFF) + "extra";
  };
  CHECK(Sarc(oddArchive("old")).withMember("音", "longer") == oddArchive("longer"));
}

TEST_CASE("a member without a readable name goes by its hash", "[archive]") {
  const Bytes archive = buildSarc({{"a", "nameless", false}, {"\xFF", "not UTF-8"}});
  CHECK(Sarc(archive).member("0x00000061").content == "nameless");
  CHECK(Sarc(archive).member("0x000000FF").content == "not UTF-8");
}

TEST_CASE("names with the same hash are told apart, and equal names are refused", "[archive]") {
  REQUIRE(hashMemberName("a~", 101) == hashMemberName("b\x19", 101));
  const Bytes archive = buildSarc({{"a~", "1"}, {"b\x19", "2"}, {"c", "3"}, {"c", "4"}});
  CHECK(Sarc(archive).member("b\x19").content == "2");
  checkError([&] { Sarc(archive).member("c"); }, kHash + kNextEntry, "more than one member c");
}

TEST_CASE("a missing member is answered with those there are", "[archive]") {
  checkError([] { Sarc(buildSarc({})).member("x"); }, std::nullopt, "no member x; it is empty");
  checkError([] { Sarc(buildSarc({{"a", ""}, {"b", ""}})).member("x"); }, std::nullopt,
             "no member x; it holds a, b");
}

TEST_CASE("an archive of 10,000 members can be searched and edited", "[archive]") {
  std::vector<SarcFile> files(10000);
  for (size_t i = 0; i < files.size(); ++i) files[i] = {"Data/File" + std::to_string(i), "abc"};
  const Bytes archive = buildSarc(files);
  checkError([&] { Sarc(archive).member("file1234"); }, std::nullopt,
             "the nearest of its 10000 members are Data/File1234, ");
  files[1234].content = "a longer content";
  CHECK((Sarc(archive).withMember("Data/File1234", files[1234].content) == buildSarc(files)));
}

TEST_CASE("a damaged archive is refused at the damage", "[archive]") {
  const auto check = [](const Bytes& bytes, size_t offset, const std::string& words) {
    checkError([&] { return Sarc(bytes).members().size(); }, offset, words);
  };
  const Bytes archive = buildSarc({{"a", "content"}});
  check("SARC", 4, "the SARC header");
  check(patched(archive, 4, 0), 6, "byte order mark");
  check(patched(archive, 0xC, 0x20), 0xC, "inside its tables");
  check(patched(archive, 0x14, 0), 0x14, "SFAT");
  check(patched(archive, 0x30, 0), 0x30, "SFNT");
  check(patched(archive, kName, 0x1FFFFFF), archive.size(), "the name of a SARC member");
  check(patched(archive + '\0', kName, 0x1000002), 0x40, "runs into the data");
  check(patched(archive, kStart, 8), kEnd, "ends before it starts");
  check(archive.substr(0, archive.size() - 1), 0x40, "while reading SARC member a");
  check(buildSarc({{Bytes(1025, 'n'), ""}}), 0x38, "limit of 1024");
}

}  // namespace lw::archive
