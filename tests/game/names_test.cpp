#include "game/names.h"

#include <catch2/catch_test_macros.hpp>

namespace lw {

TEST_CASE("a name tells its compression", "[game]") {
  for (const char* name : {"a.sarc", "a.STATS", "a.stera", "a.sharc", "a.sbyml/b", "zs", ""}) {
    CAPTURE(name);
    CHECK(compressionOfName(name) == Compression::None);
    CHECK(uncompressedName(name) == name);
  }
  CHECK(compressionOfName("a.SZS") == Compression::Yaz0);
  CHECK(compressionOfName("a.byml.ZS") == Compression::Zstd);
  CHECK(uncompressedName("a.s/b.ssarc") == "a.s/b.sarc");
  CHECK(uncompressedName("a.sstats") == "a.stats");
  CHECK(uncompressedName("a.SBYML") == "a.BYML");
  CHECK(uncompressedName("a.szs") == "a.sarc");
  CHECK(uncompressedName("a.sarc.zs") == "a.sarc");
}

TEST_CASE("a new file gets the dictionary that the game's have", "[game]") {
  CHECK(dictionaryFor("Pack/ZsDic.pack.zs") == 0);
  CHECK(dictionaryFor("ResourceSizeTable.Product.121.rsizetable.zs") == 0);
  CHECK(dictionaryFor("Mals/USen.Product.121.sarc.zs") == 1);
  CHECK(dictionaryFor("A.bcett.byml.zs") == 2);
  CHECK(dictionaryFor("A.PACK.zs") == 3);
}

TEST_CASE("versions in names", "[game]") {
  CHECK(versionInName("RSDB/Tag.Product.121.rstbl.byml.zs") == 121);
  CHECK(versionInName("Tag.product.200.byml") == 200);
  CHECK(versionInName("Lamp.110.bfevfl.zs") == 110);
  for (const char* name : {"a.121.b/c.byml", "a.007.byml", "a.1210.byml", "a.121", "a.product.b"}) {
    CAPTURE(name);
    CHECK(!versionInName(name));
    CHECK(withVersion(name, 140) == name);
  }
  CHECK(withVersion("E.Product.140.Nin_NX_NVN.byml.zs", 110) == "E.Product.110.Nin_NX_NVN.byml.zs");
  CHECK(canonicalName("RSDB/Tag.Product.121.rstbl.byml.zs") == "RSDB/Tag.Product.rstbl.byml");
  CHECK(canonicalName("Model/A.bfres.mc") == "Model/A.bfres");

  const std::string early = "ResourceSizeTable.Product.121.rsizetable.zs";
  const std::string late = "ResourceSizeTable.Product.140.Nin_NX_NVN.rsizetable.zs";
  CHECK(withVersion(early, 140) == late);
  CHECK(withVersion(late, 121) == early);
  CHECK(canonicalName(early) == canonicalName(late));
  CHECK(isSizeTableName("ResourceSizeTable.product.srsizetable"));
  CHECK(!isSizeTableName("a.rsizetable/b.byml"));
}

}  // namespace lw
