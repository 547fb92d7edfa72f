#pragma once

// Compares and merges the versions of one file, whatever it is. Files are given as they are stored.
// One that no format can take apart is one value.

#include "project/catalogue.h"
#include "project/document.h"

namespace lw {

struct FileVersion {
  size_t mod = 0;
  std::optional<ByteView> stored;  // nothing if the mod removes the file
};

// Whether two files differ at most in their layout and their compression.
bool sameMeaning(const Catalogue& catalogue, ByteView one, ByteView other);

class FileMerge {
 public:
  // The bytes must outlive this. `name` is for messages, and goes before the `file` of each change.
  // A file that the original lacks has none.
  FileMerge(const Catalogue& catalogue, std::string name, std::optional<ByteView> original,
            const std::vector<FileVersion>& versions, bool originalIsElsewhere = false);

  const std::vector<Change>& changes() const { return changes_; }
  const std::vector<Conflict>& conflicts() const { return conflicts_; }

  // `sides` has one for each conflict. Gives nothing if the file is removed. Throws InvalidFile.
  std::optional<Bytes> combine(std::span<const size_t> sides, Problems& warnings) const;

 private:
  // The mods that have one and the same new content.
  struct Content {
    ByteView stored;
    std::vector<size_t> mods;
  };

  std::vector<size_t> sortVersions(std::span<const FileVersion> versions);
  void compareByValue();
  void joinRecompressed();
  Conflict::Side addChanges(std::span<const size_t> mods, Change::Kind kind);
  Binary open(ByteView stored) const;

  const Catalogue* catalogue_;
  std::string name_;
  std::optional<ByteView> original_;
  std::vector<Content> contents_;
  std::vector<size_t> removers_;
  Binary base_;
  std::unique_ptr<Merging> merging_;
  bool mayTakeWhole_ = false;
  std::vector<Change> changes_;
  std::vector<Conflict> conflicts_;
};

// Appends another merge's changes and conflicts, keeping the references between them.
void appendMerge(std::vector<Change>& changes, std::vector<Conflict>& conflicts,
                 std::span<const Change> moreChanges, std::span<const Conflict> moreConflicts);

// The side of the earliest or of the latest mod.
size_t preferredSide(const Conflict& conflict, bool last);

}  // namespace lw
