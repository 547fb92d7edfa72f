#include "byml_edit/documents.h"
#include "formats/byml/binary/reader.h"
#include "formats/byml/tables/tables.h"
#include "support/shared_files.h"
#include "vfs/layers.h"

namespace lw::byml {
namespace {

Document realDocument(const std::string& path) {
  archive::Dictionaries dictionaries;
  dictionaries.add(test::readShared("corpus/totk/romfs/Pack/ZsDic.pack.zs"));
  return readBinary(archive::peel(test::readShared(path), {}, dictionaries).content).document;
}

TEST_CASE("what real tables derive is what we compute", "[byml-edit][corpus]") {
  for (const char* path :
       {"corpus/byml/totk/GameDataList.Product.110.byml.zs",
        "corpus/byml/botw/ActorInfo.product.byml", "corpus/byml/botw/A-1_Dynamic.byml",
        "corpus/totk/romfs/RSDB/Tag.Product.121.rstbl.byml.zs",
        "corpus/totk/romfs/RSDB/TagDef.Product.121.rstbl.byml.zs",
        "corpus/totk/romfs/RSDB/PouchActorInfo.Product.121.rstbl.byml.zs"}) {
    INFO(path);
    Document document = realDocument(path);
    CHECK_FALSE(tidy(document, path));
  }
}

TEST_CASE("real BYML mods survive a diff and a patch", "[byml-edit][corpus]") {
  std::vector<std::pair<std::string, std::string>> pairs = {
      {"corpus/totk/romfs/RSDB/PouchActorInfo.Product.121.rstbl.byml.zs",
       "mods/totk-a/romfs/RSDB/PouchActorInfo.Product.121.rstbl.byml.zs"},
      {"corpus/totk/romfs/RSDB/AttachmentActorInfo.Product.121.rstbl.byml.zs",
       "mods/totk-b/romfs/RSDB/AttachmentActorInfo.Product.121.rstbl.byml.zs"}};
  for (const std::string& path : test::listShared("mods/botw-game")) {
    if (!path.ends_with("byml") && !path.ends_with("mubin")) continue;
    pairs.emplace_back(path, "mods/botw-mod" + path.substr(path.find("/content")));
  }
  for (const auto& [gamePath, modPath] : pairs) {
    INFO(modPath);
    const Document game = realDocument(gamePath);
    const Document mod = realDocument(modPath);
    const Merge diff = mergeOf(game, {&mod}, modPath);
    CHECK_FALSE(diff.changes().empty());
    CHECK(sameMeaning(diff.combine({}), mod, modPath));
    CHECK(looksLikePatch(writePatch(game, mod, modPath)));
  }
}

}  // namespace
}  // namespace lw::byml
