#include "workspace/report.h"

#include <algorithm>

#include "base/format.h"
#include "base/index_of.h"
#include "xlink/binary/writer.h"
#include "xlink/words.h"

namespace lw {
namespace {

using archive::SizeTable;

std::string modPath(bool wiiU, std::string_view folder, std::string_view name) {
  return format("{}/{}/{}", wiiU ? "content" : "romfs", folder,
                name.substr(name.find_last_of("/\\") + 1));
}

}  // namespace

bool isInArchive(const BinaryFile& file) {
  return contains(file.layers, archive::LayerKind::Sarc, &archive::Layer::kind);
}

Counts countContent(const xlink::Database& database) {
  Counts counts = {database.users.size()};
  for (const xlink::User& user : database.users) {
    counts.namedUsers += user.name ? 1 : 0;
    counts.callTables += user.tables.size();
    xlink::forEachTrigger(user, [&](const auto&...) { ++counts.triggers; });
  }
  return counts;
}

std::string_view platformTitle(ByteOrder order) {
  return std::ranges::find(xlink::platforms(), order, &xlink::Platform::order)->title;
}

std::string_view encodingName(Encoding encoding) {
  return encoding == Encoding::Utf8 ? "UTF-8" : "Shift-JIS";
}

std::vector<std::string> describeLayers(const BinaryFile& file) {
  std::vector<std::string> layers(file.layers.size());
  std::ranges::transform(file.layers, layers.begin(), archive::describe);
  return layers;
}

std::optional<SizeTable::Game> sizeTableGameOf(const xlink::Format& format) {
  const auto isOf = [&](std::string_view game) {
    return xlink::findGame(game)->version(format.module) == format.version;
  };
  if (isOf("totk") && format.order == ByteOrder::Little) return SizeTable::Game::Totk;
  if (!isOf("botw") || format.encoding != Encoding::Utf8) return std::nullopt;
  return format.order == ByteOrder::Big ? SizeTable::Game::BotwWiiU : SizeTable::Game::BotwSwitch;
}

std::string_view describe(SizeTable::Game game) {
  if (game == SizeTable::Game::Totk) return "Tears of the Kingdom";
  return game == SizeTable::Game::BotwWiiU ? "Breath of the Wild on Wii U"
                                           : "Breath of the Wild on Switch";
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

Rebuild tryRebuild(const xlink::Baseline& baseline, xlink::Store& store) {
  const Bytes again = xlink::writeVerified(baseline.database, baseline.format, &baseline, store);
  if (again == baseline.bytes) return {again.size()};
  return {again.size(),
          static_cast<size_t>(std::ranges::mismatch(again, baseline.bytes).in1 - again.begin())};
}

}  // namespace lw
