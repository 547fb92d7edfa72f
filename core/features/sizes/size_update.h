#pragma once

// Keeps a game's resource size table large enough for the files of a mod. It does no I/O.

#include "base/hash_map.h"
#include "base/problems.h"
#include "formats/size_table/size_table.h"
#include "game/layout.h"
#include "vfs/layers.h"

namespace lw {

class SizeUpdate {
 public:
  struct Entry {
    std::string name;
    std::optional<uint32_t> before;
    uint32_t needed = 0;
    bool raised = false;
  };

  struct Removed {
    std::string name;
    uint32_t before = 0;
  };

  struct Skipped {
    std::string path;  // for a member of a pack, "PATH//MEMBER"
    std::string reason;
  };

  // What one file or member asks of the table.
  struct Need {
    enum class Fit : uint8_t {
      Enough,
      Unsure,    // the entry may do, but `add` would raise or remove it
      TooSmall,  // or absent, in a game that needs one
    };

    std::string path;
    std::string name;
    std::optional<uint32_t> entry;   // in the table as it was opened
    std::optional<uint32_t> needed;  // nothing if there is no formula, and the entry should go
    Fit fit = Fit::Enough;
  };

  struct Survey {
    std::vector<Need> needs;
    std::vector<Skipped> skipped;
    Problems warnings;
  };

  // A file of a mod's folder. It has no place if it lies beside the mod's root folders.
  struct Located {
    std::string path;
    std::optional<Place> place;
  };

  // `table` may be compressed. The dictionaries must outlive this. Throws InvalidFile or
  // archive::MissingDictionary.
  SizeUpdate(const std::string& name, Bytes table, const archive::Dictionaries& dictionaries);

  archive::SizeTable::Game game() const { return table_.game(); }
  Edition edition() const { return archive::editionOf(game()); }

  // Where the files of a folder are in the game, without the litter. `folder` is absolute, or
  // empty; it may be above the root, or the root, or below it, and there need be no root folder.
  std::vector<Located> locate(std::string_view folder, std::span<const std::string> paths) const;

  // Notes a file that the table suffices for, such as the game's own. From then on, a file or a
  // member with the name and the content of it or of one of its members keeps its entry, whatever
  // pack it is in and however it is compressed. Throws archive::MissingDictionary.
  void trust(const Place& place, ByteView file);

  // Covers a file and its members, after trusting `original`. Messages call it `shownAs`, or else
  // by its place. Throws archive::MissingDictionary, or InvalidFile if the file is for another game
  // or console, and has then changed no entry.
  void add(const Place& place, ByteView file, std::optional<ByteView> original = {},
           std::string_view shownAs = {});
  void add(std::string_view path, ByteView file, std::optional<ByteView> original = {});

  // Lists a file that has no place.
  void skipOutside(std::string path);

  // What `add` would find, without changing anything. Throws as that does.
  Survey survey(const Place& place, ByteView file, std::optional<ByteView> original = {},
                std::string_view shownAs = {}) const;

  // In the order in which they were first met. What is unchanged is in none of them.
  const std::vector<Entry>& entries() const { return entries_; }
  const std::vector<Removed>& removed() const { return removed_; }
  const std::vector<Skipped>& skipped() const { return skipped_; }
  const Problems& warnings() const { return warnings_; }

  // Whether any entry was raised, added or removed.
  bool changed() const;

  Bytes bare() const;

  // Compressed as it came, or as a name such as "X.rsizetable.zs" says. If nothing changed, these
  // are the original bytes. Throws InvalidFile if the name is for the other game's table.
  Bytes save(std::string_view name = {}) const;

 private:
  // Hashes of a name with a content.
  using Copies = HashSet<uint64_t>;

  SizeUpdate(const std::string& name, archive::Peeled peeled,
             const archive::Dictionaries& dictionaries);

  void collect(const Place& place, ByteView file, Copies& copies) const;
  void record(const Need& need);

  const archive::Dictionaries* dictionaries_;
  std::vector<archive::Layer> layers_;
  archive::SizeTable table_;  // as it was opened
  Copies trusted_;
  std::vector<Entry> entries_;
  HashMap<std::string, size_t> entryByName_;
  std::vector<Removed> removed_;
  HashSet<std::string> removedNames_;
  std::vector<Skipped> skipped_;
  Problems warnings_;
};

}  // namespace lw
