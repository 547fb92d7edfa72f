#include "fuzz/targets/target.h"

#include <array>

#include "fuzz/targets/readers.h"

namespace lw::test::fuzz {

std::span<const Target> targets() {
  static constexpr auto kTargets = std::to_array<Target>({
      {"xlnk", tryXlnk, xlnkSeeds},
      {"text", tryText, textSeeds},
      {"path", tryPath, pathSeeds},
      {"patch", tryPatch, patchSeeds},
      {"assist", tryAssist, assistSeeds},
      {"byml", tryByml, bymlSeeds},
      {"yaml", tryYaml, yamlSeeds},
      {"bymledit", tryBymlEdit, bymlEditSeeds},
      {"schema", trySchema, schemaSeeds},
      {"msbt", tryMsbt, msbtSeeds},
      {"messages", tryMessages, messagesSeeds},
      {"sarc", trySarc, sarcSeeds},
      {"archivepatch", tryArchivePatch, archivePatchSeeds},
      {"zip", tryZip, zipSeeds},
      {"yaz0", tryYaz0, yaz0Seeds},
      {"sizes", trySizes, sizesSeeds},
  });
  return kTargets;
}

}  // namespace lw::test::fuzz
