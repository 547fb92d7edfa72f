#include "formats/xlink/file/aim.h"

#include "base/format.h"
#include "formats/xlink/file/database_model.h"
#include "formats/xlink/words.h"

namespace lw::xlink {

Aim Aim::of(const Target& target) {
  Aim aim = {.edition = target.edition};
  if (target.base) {
    aim.base = DatabaseModel::of(*target.base).baseline();
    aim.baseName = target.base->name();
  }
  if (!target.examples.empty()) aim.example = DatabaseModel::of(*target.examples[0]).layout();
  return aim;
}

Format Aim::format(Module module) const {
  const Game* game = edition.game;
  const std::optional<Format> known = base != nullptr ? base->format : example;
  Format result = formatOf(game != nullptr ? *game : totk(), platformOf(ByteOrder::Little), module);
  if (known && game == nullptr) result = *known;
  // A game that has no Wii U version does not take that from a file of another game.
  if (known && known->version == result.version) result.order = known->order;
  if (edition.platform != nullptr) result.order = edition.platform->order;
  return result;
}

void Aim::requireModule(Module module, Problem place) const {
  if (base == nullptr || base->format.module == module) return;
  place.message = lw::format("this is {}, but its base {} is {}", moduleName(module),
                             lw::quoted(baseName), moduleName(base->format.module));
  throw InvalidFile({std::move(place)});
}

std::string_view moduleName(Module module) { return words::of(words::kModules, module); }

}  // namespace lw::xlink
