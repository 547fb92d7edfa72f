#pragma once

// Keeps a game's resource size table large enough for the files of a mod.

#include <map>

#include "formats/size_table/size_table.h"
#include "workspace/workspace.h"

namespace lw {

// The entry that an XLink database of this size needs.
uint32_t xlinkEntry(archive::SizeTable::Game game, size_t bareSize);

class SizeUpdate {
 public:
  struct Entry {
    std::string name;
    std::optional<uint32_t> before;
    uint32_t needed = 0;
    bool raised = false;
  };

  struct Skipped {
    std::string path;  // as it was given; for a member of a pack, "PATH//MEMBER"
    std::string reason;
  };

  // The dictionaries must outlive this. Throws InvalidFile or archive::MissingDictionary.
  SizeUpdate(const InputFile& table, const archive::Dictionaries& dictionaries);

  archive::SizeTable::Game game() const { return table_.game(); }

  // Covers a file and, if it is a pack, its members. Whatever comes up to a folder named romfs or
  // content is ignored. Throws archive::MissingDictionary, and has then changed nothing.
  // `covered` is an earlier copy of a pack that the table suffices for: members that are the same
  // in both keep their entries.
  void add(std::string_view pathFromGameRoot, Bytes file, ByteView covered = {});

  // In the order in which they were first met.
  const std::vector<Entry>& entries() const { return entries_; }
  const std::vector<Skipped>& skipped() const { return skipped_; }

  // The table in the layers that it came in. If nothing was raised, these are the original bytes.
  Bytes save() const;

 private:
  SizeUpdate(const std::string& name, archive::Peeled peeled,
             const archive::Dictionaries& dictionaries);

  void require(const std::string& name, uint32_t size);

  const archive::Dictionaries* dictionaries_;
  std::vector<archive::Layer> layers_;
  archive::SizeTable table_;  // as it was opened
  std::vector<Entry> entries_;
  std::map<std::string, size_t> entryByName_;
  std::vector<Skipped> skipped_;
};

}  // namespace lw
