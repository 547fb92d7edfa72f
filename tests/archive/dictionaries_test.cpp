#include "vfs/dictionaries.h"

#include <catch2/catch_test_macros.hpp>

#include "formats/compression/zstd_frame.h"
#include "support/check_error.h"
#include "support/dictionary_builder.h"
#include "support/sarc_builder.h"

namespace lw::archive {

using test::buildDictionary;
using test::buildSarc;
using test::checkError;

TEST_CASE("dictionaries come alone, in an archive, or in a compressed one", "[archive]") {
  const Bytes pack = buildSarc({{"a.zsdic", buildDictionary(1)}, {"b.zsdic", buildDictionary(3)}});
  for (const Bytes& file : {buildDictionary(3), pack, zstd::compress(pack, {})}) {
    CHECK(isDictionaryFile(file));
    Dictionaries dictionaries;
    CHECK((!dictionaries.has(1) && !dictionaries.has(3)));
    dictionaries.add(file);
    CHECK(dictionaries.get(3) == buildDictionary(3));
    CHECK(dictionaries.has(1) == (file != buildDictionary(3)));
  }
}

TEST_CASE("a later dictionary replaces one with the same id", "[archive]") {
  Dictionaries dictionaries;
  dictionaries.add(buildDictionary(1, "the first one"));
  dictionaries.add(buildDictionary(1, "the second one"));
  CHECK(dictionaries.get(1).ends_with("the second one"));
}

TEST_CASE("other files are not dictionaries, and add none", "[archive]") {
  const Bytes mixed = buildSarc({{"a.zsdic", buildDictionary(1)}, {"b.txt", "text"}});
  for (const Bytes& file :
       {Bytes(), Bytes("text"), buildSarc({}), mixed, zstd::compress(mixed, {}),
        zstd::compress("text", {}), zstd::compress(mixed, buildDictionary(1))}) {
    CHECK_FALSE(isDictionaryFile(file));
    Dictionaries dictionaries;
    checkError([&] { dictionaries.add(file); }, 0, "give the game's Pack/ZsDic.pack.zs");
    CHECK((!dictionaries.has(1) && !dictionaries.has(3)));
  }
  CHECK_FALSE(isDictionaryFile(zstd::kMagic));
  CHECK_FALSE(isDictionaryFile("SARC"));
}

TEST_CASE("a damaged dictionary is refused", "[archive]") {
  Dictionaries dictionaries;
  checkError([&] { dictionaries.add(buildDictionary(1).substr(0, 6)); }, 4, "cut short");
  checkError([&] { dictionaries.add(buildDictionary(1).substr(0, 12)); }, 8, "damaged");
  checkError([&] { dictionaries.add(buildDictionary(0)); }, 4, "no id");
}

TEST_CASE("a missing dictionary is asked for by the name of its file", "[archive]") {
  CHECK(Dictionaries().get(0).empty());
  CHECK_THROWS_AS(Dictionaries().get(2), MissingDictionary);
  CHECK_THROWS_WITH(Dictionaries().get(2),
                    Catch::Matchers::ContainsSubstring("Pack/ZsDic.pack.zs"));
  STATIC_CHECK_FALSE(std::is_base_of_v<Error, MissingDictionary>);
  CHECK(MissingDictionary(2).id() == 2);
}

}  // namespace lw::archive
