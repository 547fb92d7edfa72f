#include "workspace/mod_files.h"

#include <map>

#include "base/format.h"
#include "base/index_of.h"
#include "formats/sarc/sarc.h"
#include "formats/xlink/words.h"

namespace lw {
namespace {

using archive::SizeTable;

std::string modPath(bool wiiU, std::string_view folder, std::string_view name) {
  return lw::format("{}/{}/{}", wiiU ? "content" : "romfs", folder,
                    name.substr(name.find_last_of("/\\") + 1));
}

}  // namespace

bool isInArchive(const BinaryFile& file) {
  return contains(file.layers, archive::LayerKind::Sarc, &archive::Layer::kind);
}

Problems otherChangedMembers(const BinaryFile& original, const BinaryFile& mod) {
  if (!isInArchive(original) || !isInArchive(mod)) return {};
  const auto archiveOf = [](const BinaryFile& file) -> const archive::Layer& {
    return file.layers[indexOf(file.layers, archive::LayerKind::Sarc, &archive::Layer::kind)];
  };
  const archive::Sarc before(archiveOf(original).original);
  const archive::Sarc after(archiveOf(mod).original);
  std::map<std::string_view, ByteView> contents;
  for (const archive::Sarc::Member& member : before.members())
    contents[member.name] = member.content;
  Problems warnings;
  for (const archive::Sarc::Member& member : after.members()) {
    if (member.name == archiveOf(mod).member || contents[member.name] == member.content) continue;
    warnings.push_back(
        {Severity::Warning, mod.name,
         lw::format("its member {} differs too, and is not merged", lw::quoted(member.name))});
  }
  return warnings;
}

std::optional<SizeTable::Game> sizeTableGameOf(const xlink::Format& format) {
  const auto isOf = [&](std::string_view game) {
    return versionIn(*findGame(game), format.module) == format.version;
  };
  if (isOf("totk") && format.order == ByteOrder::Little) return SizeTable::Game::Totk;
  if (!isOf("botw") || format.encoding != Encoding::Utf8) return std::nullopt;
  return format.order == ByteOrder::Big ? SizeTable::Game::BotwWiiU : SizeTable::Game::BotwSwitch;
}

std::string modPathOf(std::string_view name, const xlink::Format& format, const BinaryFile* base) {
  const std::string folder =
      base != nullptr && isInArchive(*base)
          ? "Pack"
          : lw::format("{}2", xlink::words::of(xlink::words::kModules, format.module));
  return modPath(format.order == ByteOrder::Big, folder, name);
}

std::string modPathOf(std::string_view name, SizeTable::Game tableGame) {
  return modPath(tableGame == SizeTable::Game::BotwWiiU, "System/Resource", name);
}

// Entries round a size up to 32. An archive around it has an entry too, which rounds elsewhere.
bool outgrows(size_t bareSize, const BinaryFile& base) {
  return bareSize > roundUp(base.baseline.bytes.size(), isInArchive(base) ? 1 : 32);
}

}  // namespace lw
