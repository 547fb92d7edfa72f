#include "formats/xlink/games.h"

#include "base/crc32.h"
#include "base/diagnostic.h"

namespace lw::xlink {

Format formatOf(const Game& game, const Platform& platform, Module module) {
  return {module, game.generation, versionIn(game, module), platform.order, game.encoding};
}

std::vector<const Game*> gamesOf(const Format& format) {
  std::vector<const Game*> family;
  for (const Game& game : games()) {
    // A Shift-JIS game's file passes for UTF-8 if all its strings are ASCII, but not the reverse.
    const bool encodingFits = format.encoding == Encoding::Utf8 || game.encoding == format.encoding;
    if (versionIn(game, format.module) == format.version && encodingFits) family.push_back(&game);
  }
  return family;
}

std::optional<Bytes> encode(std::string_view text, Encoding encoding) {
  return encoding == Encoding::Utf8 ? Bytes(text) : toShiftJis(text);
}

std::string describeUnencodable(std::string_view text) {
  return quoted(text) + " has a character that Shift-JIS, the encoding of this game, lacks";
}

std::optional<uint32_t> hashName(std::string_view name, Encoding encoding) {
  const std::optional<Bytes> stored = encode(name, encoding);
  return stored ? std::optional(crc32(*stored)) : std::nullopt;
}

}  // namespace lw::xlink
