#include "formats/xlink/binary/detect.h"

#include <algorithm>

#include "base/diagnostic.h"
#include "base/error.h"
#include "base/format.h"
#include "formats/xlink/binary/record.h"
#include "formats/xlink/words.h"

namespace lw::xlink {
namespace {

constexpr auto kOlderMagics = words::list("eflk", "SLNK", "BLNK");
constexpr uint32_t kSplatoonVersion = 19;
constexpr size_t kVersionAt = 8;

bool isOlderFormat(ByteView bytes) {
  return std::ranges::find(kOlderMagics, bytes.substr(0, kMagic.size())) != kOlderMagics.end();
}

bool hasArrangeDefine(const ByteReader& file) {
  const Layout& layout = layoutOf(Generation::C);
  const Record header(file, 0, layout.header.size, "the file header");
  const uint64_t users = header[layout.header.userCount];
  const uint64_t at = layout.header.size + (((users + 1) / 2) + users) * layout.wordSize;
  const Record defines(file, at, layout.definesHeader.size, "the parameter definitions");
  if (defines[layout.definesHeader.userCount] < systemUserParamCount(Module::SLink)) return false;
  const Record define(file, defines.end() + (kArrangeDefineIndex * layout.define.size),
                      layout.define.size, "a parameter definition");
  return define[layout.define.type] == static_cast<uint64_t>(ValueKind::Arrange);
}

}  // namespace

bool looksLikeDatabase(ByteView bytes) { return bytes.starts_with(kMagic) || isOlderFormat(bytes); }

Format detectFormat(ByteView bytes) {
  if (isOlderFormat(bytes)) {
    throw Error(0, format("this is {}, a link format older than XLink2, which is not supported",
                          quoted(bytes.substr(0, kMagic.size()))));
  }
  if (!bytes.starts_with(kMagic)) {
    throw Error(0, "this is not an XLink database: it does not start with XLNK");
  }
  const bool little =
      ByteReader(bytes, ByteOrder::Little).read<uint32_t>(kVersionAt, "the version") < 0x100;
  const ByteReader file(bytes, little ? ByteOrder::Little : ByteOrder::Big);
  const auto version = file.read<uint32_t>(kVersionAt, "the version");
  if (version == kSplatoonVersion) {
    throw Error(kVersionAt, "this is XLNK version 19 (Splatoon on Wii U), which is not supported");
  }

  // These are two positions if words have 4 bytes, and the halves of one if they have 8.
  const bool wide = file.read<uint32_t>(0x18, "the file header") == 0 ||
                    file.read<uint32_t>(0x1C, "the file header") == 0;
  for (const Module module : {Module::ELink, Module::SLink}) {
    for (const Game& game : games()) {
      if (versionIn(game, module) != version || (layoutOf(game.generation).wordSize == 8) != wide) {
        continue;
      }
      if (version == kSharedVersion && hasArrangeDefine(file) != (module == Module::SLink)) break;
      return {module, game.generation, version, file.order()};
    }
  }
  throw Error(kVersionAt, format("no known game has XLNK version {} with {}-bit offsets; the file "
                                 "is damaged, or from a newer game",
                                 version, wide ? 64 : 32));
}

}  // namespace lw::xlink
