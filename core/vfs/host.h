#pragma once

// The core does no I/O. A host, which is the command or JavaScript, does it on its behalf. Paths
// are the host's own, in UTF-8 and with forward slashes. Functions throw Error, with the reason.

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/bytes.h"
#include "base/error.h"

namespace lw {

using ByteSink = std::function<void(ByteView piece)>;
using Producer = std::function<void(const ByteSink& write)>;

// A file is no longer what it was when a Batch was begun. Nothing has been written.
class ChangedMeanwhile : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The host lacks something. It will fetch that, and make the request again.
class Postponed : public std::exception {};

using ChoreFiles = std::vector<std::string>;
using ChoreAnswers = std::vector<std::optional<Bytes>>;

// Changes to files, which take effect together or not at all. Throws InvalidFile.
class Batch {
 public:
  virtual ~Batch() = default;

  // Gives whether that replaces a file with other bytes.
  virtual bool write(const std::string& path, const Producer& produce) = 0;

  // What the last `write` replaces is kept under another name.
  virtual void keepReplacedAs(const std::string& backup) = 0;

  virtual void remove(const std::string& path) = 0;

  // `commit` throws ChangedMeanwhile unless the file has these bytes, or is absent as well.
  virtual void expect(const std::string& path, std::optional<Bytes> bytes) = 0;

  virtual void commit() = 0;
};

// By default it has no files. Several threads may read at once.
class Host {
 public:
  // A stream, such as standard input, can be read only once.
  enum class Kind : uint8_t { Absent, File, Folder, Stream };

  struct Entry {
    std::string name;
    bool isFolder = false;
  };

  virtual ~Host() = default;

  virtual Kind kindOf(const std::string& path);
  virtual uint64_t sizeOf(const std::string& path);
  virtual Bytes read(const std::string& path, uint64_t offset, size_t most);
  virtual std::vector<Entry> list(const std::string& folder);

  // The same for every name of one file, whether or not it exists: absolute, and without links.
  virtual std::string resolve(const std::string& path);

  // Of a file that exists: whether `below` is in its own letter case. Windows finds it in any.
  virtual bool isSpeltAs(const std::string& folder, std::string_view below);

  virtual std::unique_ptr<Batch> beginBatch();

  // A browser answers for a file that it has yet to fetch as if that were absent. This throws
  // Postponed if it has, and comes before anything is kept for later requests.
  virtual void requireKnown() {}

  // What others have found by a Chore, if any have. May throw Postponed.
  virtual ChoreAnswers shareOut(int /*chore*/, std::span<const ChoreFiles> /*all*/) { return {}; }
};

}  // namespace lw
