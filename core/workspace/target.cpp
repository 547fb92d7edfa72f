#include "workspace/target.h"

#include <algorithm>

#include "base/spelling.h"
#include "formats/xlink/words.h"

namespace lw {
namespace {

using archive::Layer;
using archive::LayerKind;

constexpr auto kTextEndings = xlink::words::list(".txt", ".yml", ".yaml");
constexpr auto kBareEndings = xlink::words::list(".belnk", ".bslnk", ".byml", ".bgyml", ".bin");
constexpr auto kYaz0Endings = xlink::words::list(".sbelnk", ".sbslnk", ".sbyml");
constexpr auto kZstdEndings = xlink::words::list(".zs");

// What the games use for databases.
constexpr uint32_t kYaz0Alignment = 0x20;

// Removes one of the endings from `name`, in any letter case.
bool takeEnding(std::string_view& name, std::span<const std::string_view> endings) {
  for (const std::string_view ending : endings) {
    if (hasEnding(name, ending)) {
      name.remove_suffix(ending.size());
      return true;
    }
  }
  return false;
}

}  // namespace

xlink::Format Target::format(xlink::Module module) const {
  xlink::Format result =
      xlink::formatOf(game != nullptr ? *game : defaultGame(), *findPlatform("NX"), module);
  if (base != nullptr && game == nullptr) result = base->baseline.format;
  if (base != nullptr) result.order = base->baseline.format.order;
  if (platform != nullptr) result.order = platform->order;
  return result;
}

SaveKind saveKindOf(std::string_view name) {
  if (takeEnding(name, kTextEndings)) return SaveKind::Text;
  if (takeEnding(name, kBareEndings)) return SaveKind::Bare;
  if (takeEnding(name, kYaz0Endings)) return SaveKind::Yaz0;
  if (!takeEnding(name, kZstdEndings)) return SaveKind::Original;
  return takeEnding(name, kBareEndings) ? SaveKind::Zstd : SaveKind::ZstdOverOriginal;
}

std::string usualName(std::string_view name, SaveKind kind, xlink::Module module) {
  if (kind == SaveKind::Original) return std::string(name.substr(0, name.find("//")));
  name = name.substr(name.find_last_of("/\\") + 1);
  while (takeEnding(name, kTextEndings) || takeEnding(name, kZstdEndings) ||
         takeEnding(name, kBareEndings) || takeEnding(name, kYaz0Endings)) {
  }
  const std::string stem(name);
  const std::string bare = module == xlink::Module::ELink ? "belnk" : "bslnk";
  switch (kind) {
    case SaveKind::Bare: return stem + "." + bare;
    case SaveKind::Yaz0: return stem + ".s" + bare;
    case SaveKind::Text: return stem + "." + bare + ".txt";
    default: return stem + "." + bare + ".zs";
  }
}

std::vector<Layer> layersFor(SaveKind kind, const BinaryFile* base, bool useDictionary) {
  return layersOver(kind, base != nullptr ? base->layers : std::span<const Layer>(), useDictionary);
}

std::vector<Layer> layersOver(SaveKind kind, std::span<const Layer> had, bool useDictionary) {
  const auto innermostOr = [&](const Layer& fresh) {
    return !had.empty() && had.back().kind == fresh.kind ? had.back() : fresh;
  };
  std::vector<Layer> layers;
  if (kind == SaveKind::Original || kind == SaveKind::ZstdOverOriginal) {
    layers.assign(had.begin(), had.end());
  }
  if (kind == SaveKind::Yaz0) layers = {innermostOr({LayerKind::Yaz0, 0, kYaz0Alignment})};
  if (kind == SaveKind::Zstd) layers = {innermostOr({LayerKind::Zstd, kGeneralDictionary})};
  if (kind == SaveKind::ZstdOverOriginal && (had.empty() || had.front().kind != LayerKind::Zstd)) {
    if (!layers.empty() && layers.front().kind == LayerKind::Yaz0) layers.erase(layers.begin());
    layers.insert(layers.begin(),
                  {LayerKind::Zstd, layers.empty() ? kGeneralDictionary : kPackDictionary});
  }
  for (Layer& layer : layers) {
    if (!useDictionary && layer.dictionaryId != 0) layer = {LayerKind::Zstd};
  }
  return layers;
}

}  // namespace lw
