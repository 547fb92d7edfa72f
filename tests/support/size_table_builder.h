#pragma once

#include <map>

#include "base/byte_io.h"
#include "base/crc32.h"
#include "formats/size_table/size_table.h"

namespace lw::test {

using Sizes = std::map<std::string, uint32_t>;

// A bare RESTBL or RSTB.
inline Bytes buildSizeTable(archive::SizeTable::Game game, const Sizes& byHash,
                            const Sizes& byName = {}) {
  using Game = archive::SizeTable::Game;
  const uint32_t nameWidth = game == Game::Totk ? 160 : 128;
  ByteWriter out(game == Game::BotwWiiU ? ByteOrder::Big : ByteOrder::Little);
  out.append(game == Game::Totk ? "RESTBL" : "RSTB");
  if (game == Game::Totk) {
    out.write(uint32_t{1});
    out.write(nameWidth);
  }
  out.write(static_cast<uint32_t>(byHash.size()));
  out.write(static_cast<uint32_t>(byName.size()));

  std::map<uint32_t, uint32_t> sorted;
  for (const auto& [name, size] : byHash) sorted[crc32(name)] = size;
  for (const auto& [hash, size] : sorted) {
    out.write(hash);
    out.write(size);
  }
  for (const auto& [name, size] : byName) {
    out.append(name);
    out.appendZeros(nameWidth - name.size());
    out.write(size);
  }
  return out.take();
}

}  // namespace lw::test
