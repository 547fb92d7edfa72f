#pragma once

// What the resource size tables of the two Zelda games must say of each type of file. The figures
// are from zeldamods/rstb, MasterBubbles/restbl and TKMM-Team/TkSharp. An edition here is Tears of
// the Kingdom, or Breath of the Wild on a known console.

#include <string>

#include "game/games.h"

namespace lw {

// The formula is (the size rounded up to 32 + extra) * factor.
struct SizeRule {
  enum class Entry : uint8_t {
    Needed,
    IfListed,   // the game loads most such files without one
    Never,      // such a file is streamed, or loaded before the table
    NoFormula,  // parsing allocates; without an entry, the game makes an allowance of its own
  };
  // What else is read from the file.
  enum class Reads : uint8_t { Nothing, Ainb, Asb, Bstar, MeshCodec };

  Entry entry = Entry::Needed;
  uint32_t extra = 0;
  uint32_t margin = 0;  // the games' own entries run this far above the formula
  uint32_t factor = 1;  // above 1, the formula is a generous guess
  Reads reads = Reads::Nothing;
  bool listsMembers = false;
  bool countsStoredSize = false;
  bool isFallback = false;  // the type is not known
};

struct SizeRange {
  uint64_t least = 0;   // an entry below this is surely too small
  uint64_t enough = 0;  // what to write
};

// For a path below a root, or the name of a member. Members of the DLC's packs are `dlc` too.
std::string sizeEntryName(const Edition& edition, std::string_view path, bool dlc);

SizeRule sizeRuleOf(const Edition& edition, std::string_view path);

// `file` is uncompressed, unless the rule counts its stored size. Throws Error if it is cut short.
SizeRange sizeRangeOf(const SizeRule& rule, ByteView file);

// The entry that an XLink database of this size needs.
uint32_t xlinkEntry(const Edition& edition, size_t bareSize);

}  // namespace lw
