#include "features/clone/flags.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/format.h"
#include "base/hash_map.h"

namespace lw::cloning {
namespace {

// A flag is GROUP.ACTOR or GROUP.ACTOR.FIELD, and each part but the last is a Struct.
constexpr auto kFlagGroups = std::to_array<std::string_view>(
    {"DefeatedEnemyNum", "EnemyBattleData", "EquipTime", "EquipmentDeathCount",
     "EquipmentPouchTime", "IsGet", "IsGetAnyway", "MaterialShortCutCounter", "PictureBookData"});
constexpr auto kFlagFields =
    std::to_array<std::string_view>({"DefeatedNoDamageCount", "GuardJustCount", "HeadShotCount",
                                     "IsNew", "JustAvoidCount", "State"});
constexpr std::string_view kStruct = "Struct";
constexpr std::string_view kStructMembers = "DefaultValue";

uint32_t hashIn(byml::Value row) { return static_cast<uint32_t>(row.find("Hash").integer()); }

std::string hexOf(uint32_t hash) { return lw::format("0x{:08x}", hash); }

std::optional<std::string_view> nameWithHash(std::span<const std::string_view> names,
                                             uint32_t hash) {
  const auto found = std::ranges::find(names, hash, hashFlagName);
  return found != names.end() ? std::optional(*found) : std::nullopt;
}

class FlagCopier {
 public:
  FlagCopier(byml::Value data, std::string donor, std::string name)
      : data_(data), donor_(std::move(donor)), name_(std::move(name)) {
    for (const byml::Value list : data) {
      if (list.key() == "Bool64bitKey") continue;
      for (const byml::Value row : list) rows_.try_emplace(hashIn(row), Row{list.key(), row});
    }
  }

  FlagCopies run() {
    const uint32_t donor = hashFlagName(donor_);
    const uint32_t clone = hashFlagName(name_);
    for (const byml::Value group : data_.find(kStruct)) {
      if (!lists(group, donor)) continue;
      const std::optional<std::string_view> name = nameWithHash(kFlagGroups, hashIn(group));
      if (!name || !isKnown(lw::format("{}.{}", *name, donor_))) {
        result_.unnamed.push_back(hexOf(hashIn(group)));
      } else {
        copyInGroup(*name, lists(group, clone));
      }
    }
    return std::move(result_);
  }

 private:
  struct Row {
    std::string_view type;
    byml::Value value;
  };

  static bool lists(byml::Value group, uint32_t hash) {
    for (const byml::Value member : group.find(kStructMembers)) {  // NOLINT(*-anyofallof)
      if (hashIn(member) == hash) return true;
    }
    return false;
  }

  byml::Value fieldsOf(const std::string& flag) const {
    const Row& row = rows_.at(hashFlagName(flag));
    return row.type == kStruct ? row.value.find(kStructMembers) : byml::Value();
  }

  bool isKnown(const std::string& flag) const {
    if (!rows_.contains(hashFlagName(flag))) return false;
    for (const byml::Value member : fieldsOf(flag)) {  // NOLINT(*-anyofallof)
      const std::optional<std::string_view> field = nameWithHash(kFlagFields, hashIn(member));
      if (!field || !isKnown(lw::format("{}.{}", flag, *field))) return false;
    }
    return true;
  }

  // The source may have been given some of the clone's flags by hand.
  void copyInGroup(std::string_view group, bool isThere) {
    const std::string flag = lw::format("{}.{}", group, name_);
    isThere = isThere && rows_.contains(hashFlagName(flag));
    copyRow(lw::format("{}.{}", group, donor_), flag, isThere);
    if (isThere) return;
    result_.groups.emplace_back(group);
    result_.steps.list.push_back(
        {lw::format("{{add: /Data/{}/{}/{}, items: [{{Hash: !u {}, Value: !u {}}}]}}", kStruct,
                    hexOf(hashFlagName(group)), kStructMembers, hexOf(hashFlagName(name_)),
                    hexOf(hashFlagName(flag))),
         lw::format("{} in {}", name_, group)});
  }

  void copyRow(const std::string& from, const std::string& to, bool isThere) {
    const uint32_t old = hashFlagName(from);
    const uint32_t hash = hashFlagName(to);
    result_.hashes[old] = hash;
    std::string with;
    for (const byml::Value member : fieldsOf(from)) {
      const std::string_view field = nameWithHash(kFlagFields, hashIn(member)).value();
      const std::string flag = lw::format("{}.{}", to, field);
      copyRow(lw::format("{}.{}", from, field), flag, isThere);
      with += lw::format("{}{}/{}/Value: !u {}", with.empty() ? "" : ", ", kStructMembers,
                         hexOf(hashIn(member)), hexOf(hashFlagName(flag)));
    }
    if (isThere) return;
    if (rows_.contains(hash)) {
      throw Error(lw::format("there is a flag with the hash of {} already; choose another name",
                             lw::quoted(to)));
    }
    const std::string path = lw::format("/Data/{}/{}", rows_.at(old).type, hexOf(old));
    result_.steps.list.push_back({copyStep(path, "!u " + hexOf(hash), with), to});
  }

  byml::Value data_;
  std::string donor_;
  std::string name_;
  HashMap<uint32_t, Row> rows_;
  FlagCopies result_;
};

}  // namespace

uint32_t hashFlagName(std::string_view name) {
  uint32_t hash = 0;
  for (size_t at = 0; at < name.size(); at += 4) {
    const std::string_view bytes = name.substr(at, 4);
    uint32_t word = 0;
    for (size_t i = 0; i < bytes.size(); ++i)
      word |= uint32_t{static_cast<uint8_t>(bytes[i])} << (8 * i);
    hash ^= std::rotl(word * 0xCC9E2D51U, 15) * 0x1B873593U;
    if (bytes.size() == 4) hash = std::rotl(hash, 13) * 5 + 0xE6546B64U;
  }
  hash ^= static_cast<uint32_t>(name.size());
  hash = (hash ^ (hash >> 16U)) * 0x85EBCA6BU;
  hash = (hash ^ (hash >> 13U)) * 0xC2B2AE35U;
  return hash ^ (hash >> 16U);
}

FlagCopies copyFlags(byml::Value list, const std::string& donor, const std::string& name) {
  return FlagCopier(list.find("Data"), donor, name).run();
}

}  // namespace lw::cloning
