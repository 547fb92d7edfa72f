#pragma once

// The folder or the zip that a command fills. It is written whole or not at all, and files of an
// earlier build that are no longer wanted go.

#include <set>

#include "project/transaction.h"

namespace lw {

class ModOutput {
 public:
  // People edit a source, so a file of one is not replaced or removed without a backup.
  enum class Content : uint8_t { Built, Source };

  // Throws InvalidFile if `path` is in the game, or is one of `inputs` or in its way.
  ModOutput(Project& project, std::string path, std::span<const std::string> inputs,
            Content content = Content::Built);

  bool isZip() const;

  // Calls `fill`, which adds the files, and then writes them all. Gives warnings.
  Problems write(const std::function<void()>& fill);

  // `original` is the game's file, against which an archive that is replaced is looked at.
  void add(const std::string& path, ByteView bytes, std::optional<ByteView> original = {});

  // Says that a file is not wanted, as it would be the same as the game's.
  void omit(const std::string& path, const std::string& original);

  const std::vector<std::string>& added() const { return added_; }

 private:
  using Record = std::map<std::string, uint32_t>;  // the CRC of each file

  Record readRecord() const;
  void writeRecord() const;
  std::optional<Bytes> readForeign(const std::string& path) const;
  void requireNoLostMembers(const std::string& path, ByteView bytes,
                            std::optional<ByteView> original) const;
  void removeStale(Problems& warnings);

  Project* project_;
  std::string path_;
  Content content_;
  std::string recordPath_;
  Transaction transaction_;
  std::function<void(const std::string&, ByteView)> addToZip_;
  Record earlier_;
  Record now_;
  std::vector<std::string> added_;
};

}  // namespace lw
