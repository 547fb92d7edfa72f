#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "formats/compression/yaz0.h"
#include "formats/sarc/sarc.h"
#include "support/shared_files.h"
#include "vfs/layers.h"

namespace lw::archive {
namespace {

using test::readShared;

constexpr std::string_view kDictionaryPack = "corpus/totk/romfs/Pack/ZsDic.pack.zs";

Dictionaries realDictionaries() {
  Dictionaries dictionaries;
  dictionaries.add(readShared(kDictionaryPack));
  return dictionaries;
}

void checkRewrites(const Bytes& archive) {
  const Sarc sarc(archive);
  const auto members = sarc.members();
  REQUIRE_FALSE(members.empty());
  for (const Sarc::Member& member :
       {members.front(), members[members.size() / 2], members.back()}) {
    INFO(member.name);
    CHECK((sarc.withMember(member.name, member.content) == archive));

    const Bytes content = Bytes(member.content) + "grown";
    const Bytes grown = sarc.withMember(member.name, content);
    CHECK(std::ranges::equal(
        Sarc(grown).members(), members, [&](const auto& now, const auto& before) {
          return now.name == before.name &&
                 now.content == (now.name == member.name ? content : before.content) &&
                 (before.offset % 4 != 0 || now.offset % 4 == 0);
        }));
  }
}

}  // namespace

TEST_CASE("every real file peels, and every real archive is rewritten exactly",
          "[archive][corpus]") {
  const Dictionaries dictionaries = realDictionaries();
  size_t compressed = 0;
  size_t archives = 0;
  for (const std::string& path : test::listShared("corpus")) {
    INFO(path);
    const Bytes file = readShared(path);
    CHECK(isDictionaryFile(file) == path.ends_with("ZsDic.pack.zs"));
    const Peeled peeled = peel(file, {}, dictionaries);
    CHECK((restore(peeled.layers, peeled.content, dictionaries) == file));
    compressed += peeled.layers.size();
    if (!isArchive(peeled.content)) continue;
    ++archives;
    checkRewrites(peeled.content);
  }
  CHECK(compressed > 0);
  CHECK(archives > 0);
}

TEST_CASE("a real pack is compressed again with the header that it had", "[archive][corpus]") {
  const Dictionaries dictionaries = realDictionaries();
  const Bytes file = readShared("corpus/totk/romfs/Pack/Actor/Weapon_Sword_070.pack.zs");
  Peeled peeled = peel(file, {}, dictionaries);
  CHECK_FALSE(findMembers(peeled.content, "YB", dictionaries).empty());
  peeled.layers.at(0).original.clear();
  CHECK(restore(peeled.layers, peeled.content, dictionaries).substr(0, 8) == file.substr(0, 8));
}

TEST_CASE("Yaz0 of a real database is about as small as Nintendo's", "[archive][corpus]") {
  const Bytes database = readShared("corpus/botw/SLink2DB.bslnk");
  CHECK((yaz0::decompress(readShared("corpus/botw/SLink2DB.sbslnk")) == database));
  const Bytes file = yaz0::compress(database, 0x20);
  CHECK(file.size() <= 2'010'000);
  CHECK((yaz0::decompress(file) == database));
}

}  // namespace lw::archive
