#pragma once

// Choosing what kind of file to write.

#include "base/spelling.h"
#include "workspace/workspace.h"

namespace lw {

// The base gives the format, and the game and the platform override it.
struct Target {
  std::shared_ptr<BinaryFile> base;
  const Game* game = nullptr;
  const Platform* platform = nullptr;

  bool isKnown() const { return base != nullptr || game != nullptr; }
  const xlink::Baseline* baseline() const { return base != nullptr ? &base->baseline : nullptr; }

  const xlink::Database* baseDatabase() const {
    return base != nullptr ? &base->baseline.database : nullptr;
  }

  // With nothing to go by, this is Tears of the Kingdom on Switch, as in the reference tool.
  static const Game& defaultGame() { return *findGame("EXKing"); }
  xlink::Format format(xlink::Module module) const;
  Encoding encoding() const { return format({}).encoding; }
};

// The dictionaries of Tears of the Kingdom.
constexpr uint32_t kGeneralDictionary = 1;
constexpr uint32_t kMapDictionary = 2;
constexpr uint32_t kPackDictionary = 3;

enum class SaveKind : uint8_t {
  Original,  // in the layers of the base
  Bare,
  Yaz0,
  Zstd,
  ZstdOverOriginal,  // the same, and zstd outermost: a pack named .zs
  Text
};

// What the name of an output asks for.
SaveKind saveKindOf(std::string_view name);

// The usual name of that kind of file for a database that was opened as `name`.
std::string usualName(std::string_view name, SaveKind kind, xlink::Module module);

// Layers that the base has are reused, so that unchanged content keeps its compressed bytes.
std::vector<archive::Layer> layersFor(SaveKind kind, const BinaryFile* base, bool useDictionary);
std::vector<archive::Layer> layersOver(SaveKind kind, std::span<const archive::Layer> had,
                                       bool useDictionary);

}  // namespace lw
