#pragma once

#include <map>
#include <optional>
#include <set>

#include "game/games.h"

namespace lw::archive {

// Whether `bare` starts like a RESTBL, an RSTB or an RSTC.
bool isSizeTable(ByteView bare);

// The game of a table that is told by its layout, but whose rules are not known. Null for others.
const Game* gameOfForeignTable(ByteView bare);

// How much memory the game sets aside for each resource. An entry that is too small makes the load
// fail; one that is too large only wastes memory.
class SizeTable {
 public:
  enum class Game : uint8_t { BotwWiiU, BotwSwitch, Totk };

  // Throws Error, with an offset.
  explicit SizeTable(ByteView bare);

  Game game() const { return game_; }
  ByteOrder order() const { return game_ == Game::BotwWiiU ? ByteOrder::Big : ByteOrder::Little; }

  // As it was read.
  uint32_t hashCount() const;
  uint32_t nameCount() const;

  std::optional<uint32_t> find(std::string_view name) const;

  // Adds the entry if it is absent, and never lowers it. Returns whether anything changed. Names
  // with the same CRC share an entry, which then covers the larger.
  bool raise(std::string_view name, uint32_t size);

  // Returns whether there was such an entry.
  bool remove(std::string_view name);

  Bytes write() const;

 private:
  void readRestblHeader();
  void readRstbHeader();
  void checkHashOrder() const;

  uint32_t wordAt(size_t offset) const;
  size_t hashesAt() const;
  size_t namesAt() const;
  ByteView nameAt(size_t offset) const;

  // These give offsets in the table.
  size_t firstHashNotBelow(uint32_t hash) const;
  std::optional<size_t> findSizeByHash(std::string_view name) const;
  std::optional<size_t> findSizeByName(std::string_view name) const;
  std::optional<size_t> findSize(std::string_view name) const;

  Bytes bytes_;
  Game game_ = Game::Totk;
  size_t countsAt_ = 0;  // of hash entries, then of name entries
  size_t nameWidth_ = 0;
  std::map<std::string, size_t, std::less<>> sizeOffsetByName_;  // without those removed

  // What would move the other entries waits for `write`.
  std::map<uint32_t, uint32_t> addedByHash_;
  std::set<uint32_t> removedHashes_;
};

Edition editionOf(SizeTable::Game game);

// "Breath of the Wild on Wii U"
std::string_view titleOf(SizeTable::Game game);

}  // namespace lw::archive
