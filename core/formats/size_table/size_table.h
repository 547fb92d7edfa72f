#pragma once

#include <optional>

#include "base/bytes.h"

namespace lw::archive {

// Whether `bare` starts like a RESTBL or an RSTB.
bool isSizeTable(ByteView bare);

// How much memory the game sets aside for each resource. An entry that is too small makes the load
// fail; one that is too large only wastes memory.
class SizeTable {
 public:
  enum class Game : uint8_t { BotwWiiU, BotwSwitch, Totk };

  // Throws Error, with an offset.
  explicit SizeTable(ByteView bare);

  Game game() const { return game_; }
  std::optional<uint32_t> find(std::string_view name) const;

  // Adds the entry if it is absent, and never lowers it. Returns whether anything changed. Names
  // with the same CRC share an entry, which then covers the larger.
  bool raise(std::string_view name, uint32_t size);

  Bytes write() const { return bytes_; }

 private:
  void readRestblHeader();
  void readRstbHeader();
  void checkHashOrder() const;

  ByteOrder order() const { return game_ == Game::BotwWiiU ? ByteOrder::Big : ByteOrder::Little; }
  uint32_t wordAt(size_t offset) const;
  size_t hashesAt() const;
  size_t namesAt() const;

  // These give offsets in the table.
  size_t firstHashNotBelow(uint32_t hash) const;
  std::optional<size_t> findSizeByHash(std::string_view name) const;
  std::optional<size_t> findSizeByName(std::string_view name) const;
  std::optional<size_t> findSize(std::string_view name) const;

  Bytes bytes_;
  Game game_ = Game::Totk;
  size_t countsAt_ = 0;  // of hash entries, then of name entries
  size_t nameWidth_ = 0;
};

}  // namespace lw::archive
