#include <catch2/catch_test_macros.hpp>
#include <map>

#include "base/format.h"
#include "base/hash_map.h"
#include "features/sizes/resources.h"
#include "formats/sarc/sarc.h"
#include "formats/size_table/size_table.h"
#include "support/shared_files.h"
#include "vfs/layers.h"

namespace lw {
namespace {

// Counts, for each type, the files whose figure is the stock entry, above it, or below it.
class StockComparison {
 public:
  explicit StockComparison(const std::string& table)
      : table_(archive::peel(test::readShared("corpus/size-tables/" + table), {}, {}).content) {
    dictionaries_.add(test::readShared("corpus/totk/romfs/Pack/ZsDic.pack.zs"));
  }

  void add(const std::string& gamePath, const std::string& file) {
    const Edition edition = archive::editionOf(table_.game());
    const Bytes bytes = test::readShared(file);
    sizes::visitResources(
        edition, dictionaries_,
        {file, sizeEntryName(edition, gamePath, false), sizeRuleOf(edition, gamePath), bytes},
        false,
        {[this](const sizes::Resource& resource) {
           count(resource);
           return true;
         },
         [](const std::string& path, const Error& cause) { FAIL(path << ": " << cause.what()); }});
  }

  void addFolder(const std::string& root, const std::string& folder) {
    for (const std::string& file : test::listShared(folder.empty() ? root : root + "/" + folder)) {
      add(file.substr(root.size() + 1), file);
    }
  }

  std::string summary() const {
    std::string text;
    for (const auto& [type, tally] : byType_) {
      text += lw::format("{} {}/{}/{} ", type, tally.exact, tally.above, tally.below);
    }
    return text;
  }

 private:
  struct Tally {
    size_t exact = 0;
    size_t above = 0;
    size_t below = 0;
  };

  // The corpus has its packs from mods, most of which align members to 4 and not to 8.
  static Bytes asNintendoPacks(ByteView pack) {
    const archive::Sarc read(pack);
    std::vector<archive::Sarc::NewMember> members;
    for (const auto& member : read.members()) members.push_back({member.name, member.content});
    return archive::Sarc::create(members, ByteOrder::Little, 8);
  }

  void count(const sizes::Resource& resource) {
    const std::optional<uint32_t> stock = table_.find(resource.name);
    if (!stock || resource.rule.entry == SizeRule::Entry::NoFormula) return;
    if (!seen_.insert(resource.name).second) return;
    const std::string type = resource.name.substr(resource.name.rfind('.'));
    const Bytes file = type == ".pack" ? asNintendoPacks(resource.bytes) : Bytes(resource.bytes);
    const uint64_t figure = sizeRangeOf(resource.rule, file).enough;
    Tally& tally = byType_[type];
    tally.exact += figure == *stock ? 1 : 0;
    tally.above += figure > *stock ? 1 : 0;
    tally.below += figure < *stock ? 1 : 0;
  }

  archive::SizeTable table_;
  archive::Dictionaries dictionaries_;
  HashSet<std::string> seen_;
  std::map<std::string, Tally> byType_;
};

std::string compareBotw(const std::string& console) {
  StockComparison stock("botw-" + console + "/ResourceSizeTable.product.srsizetable");
  stock.addFolder("mods/botw-game/content", "");
  stock.add("SLink2/SLink2DB.bslnk", "corpus/botw/SLink2DB.bslnk");
  stock.add("ELink2/ELink2DB.belnk", "corpus/botw/ELink2DB.belnk");
  stock.add("Quest/QuestProduct.sbquestpack", "corpus/byml/botw/QuestProduct.sbquestpack");
  return stock.summary();
}

}  // namespace

TEST_CASE("no formula is below a stock entry of Breath of the Wild", "[sizes][corpus]") {
  // Outside the checks, where a skip would count as a failure.
  const std::string onWiiU = compareBotw("wiiu");
  const std::string onSwitch = compareBotw("switch");
  CHECK(onWiiU ==
        ".bactorpack 1/0/0 .bawareness 0/1/0 .bdmgparam 0/1/0 .belnk 0/1/0 .blod 0/1/0 .bquestpack "
        "0/1/0 .bslnk 1/0/0 .byml 0/5/0 .mubin 0/1/0 ");
  // These types are as long on both consoles.
  CHECK(onSwitch ==
        ".bactorpack 1/0/0 .bawareness 0/1/0 .bdmgparam 0/1/0 .belnk 1/0/0 .blod 0/1/0 .bquestpack "
        "0/1/0 .bslnk 1/0/0 .byml 4/1/0 .mubin 1/0/0 ");
}

TEST_CASE("the formulas of Tears of the Kingdom give its stock entries", "[sizes][corpus]") {
  StockComparison stock("totk/ResourceSizeTable.Product.110.rsizetable");
  stock.addFolder("corpus/totk/romfs", "Pack");
  // A pack that a mod has edited need not match.
  CHECK(stock.summary() ==
        ".ainb 155/0/0 .asb 1/0/0 .beco 1/0/0 .bgyml 0/2235/0 .blal 1/0/0 .bphcl 8/0/0 .bphhb "
        "6/0/0 .byml 8/0/0 .pack 17/3/1 ");
}

}  // namespace lw
