#include "cli/disk_batch.h"

#include <map>
#include <random>
#include <ranges>

#include "base/format.h"
#include "base/hash.h"
#include "base/problems.h"
#include "cli/disk.h"
#include "cli/leftovers.h"
#include "cli/native_path.h"
#include "cli/overlapped_writer.h"
#include "vfs/path.h"

namespace lw::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void failToWrite(const std::string& path, const std::string& reason) {
  throw InvalidFile(path, Error("cannot write this file: " + reason));
}

std::string temporaryBeside(const std::string& path, uint32_t number = std::random_device()()) {
  return inFolder(folderOf(path), lw::format(".xlink-{:08x}.tmp", number));
}

// Held from the look at a file until it is replaced, which takes a moment.
class Lock {
 public:
  explicit Lock(const std::string& path)
      : path_(temporaryBeside(path, static_cast<uint32_t>(hashBytes(path)))) {
    constexpr auto kAbandoned = std::chrono::seconds(10);
    while (!openStream(path_, "wbx")) {
      if (errno != EEXIST) failToWrite(path, lastError());
      std::error_code gone;
      const fs::file_time_type made = fs::last_write_time(toPath(path_), gone);
      if (!gone && std::chrono::abs(fs::file_time_type::clock::now() - made) > kAbandoned)
        std::remove(path_.c_str());
    }
  }
  ~Lock() { std::remove(path_.c_str()); }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;

 private:
  std::string path_;
};

class DiskBatch final : public Batch {
 public:
  explicit DiskBatch(Host& disk) : disk_(disk) {}

  bool write(const std::string& path, const Producer& produce) override {
    const Host::Kind kind = disk_.kindOf(path);
    if (kind == Host::Kind::Folder) failToWrite(path, "it is a folder");
    if (kind == Host::Kind::Stream) {
      Stream stream = path == "-" ? Stream(stdout, std::fflush) : openStream(path, "wb");
      if (!stream) failToWrite(path, lastError());
      writeOverlapped(produce, [&](ByteView piece) { put(path, stream.get(), piece); });
      close(path, std::move(stream));
      return false;
    }
    std::error_code ignored;
    const fs::perms permissions = fs::status(toPath(path), ignored).permissions();
    if (kind == Host::Kind::File && (permissions & fs::perms::owner_write) == fs::perms::none)
      failToWrite(path, "it is read-only");

    Change change = {path, disk_.resolve(path)};
    stage(change, kind == Host::Kind::File, produce);
    const bool replaces = kind == Host::Kind::File && !change.temporary.empty();
    if (replaces) fs::permissions(toPath(change.temporary), permissions, ignored);
    changes_.push_back(std::move(change));
    return replaces;
  }

  void keepReplacedAs(const std::string& backup) override { changes_.back().backup = backup; }

  void remove(const std::string& path) override {
    changes_.push_back({path, disk_.resolve(path), "", "", true});
  }

  void expect(const std::string& path, std::optional<Bytes> bytes) override {
    expected_.emplace(disk_.resolve(path), std::move(bytes));
  }

  void commit() override {
    const Uninterrupted uninterrupted;
    std::vector<std::unique_ptr<Lock>> locks;
    for (const auto& [path, bytes] : expected_) {
      if (disk_.kindOf(folderOf(path)) == Host::Kind::Folder)
        locks.push_back(std::make_unique<Lock>(path));
      const bool exists = disk_.kindOf(path) == Host::Kind::File;
      if (exists != bytes.has_value() || (exists && disk_.read(path, 0, Bytes::npos) != *bytes))
        throw ChangedMeanwhile(
            lw::format("{} keeps being changed by something else", printable(path)));
    }
    try {
      for (const Change& change : changes_) carryOut(change);
    } catch (const InvalidFile&) {
      for (const auto& [from, to] : std::views::reverse(moves_))
        std::rename(to.c_str(), from.c_str());
      throw;
    }
    for (const std::string& path : setAside_) std::remove(path.c_str());
    Leftovers::keep();
    for (const Change& change : changes_) {
      std::error_code notEmpty;
      for (std::string at = folderOf(change.destination); change.removes && !notEmpty;
           at = folderOf(at))
        fs::remove(toPath(at), notEmpty);
    }
  }

 private:
  struct Change {
    std::string path;
    std::string destination;  // the same, through any link
    std::string temporary;    // empty if the file is right already
    std::string backup;
    bool removes = false;
  };

  static void put(const std::string& path, std::FILE* stream, ByteView bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream) != bytes.size())
      failToWrite(path, lastError());
  }

  static void close(const std::string& path, Stream stream) {
    if (stream.get_deleter()(stream.release()) != 0) failToWrite(path, lastError());
  }

  // Nothing is written for as long as the old file has the same bytes.
  void stage(Change& change, bool exists, const Producer& produce) {
    const Stream old = exists ? openStream(change.path, "rb") : Stream(nullptr, std::fclose);
    Stream stream(nullptr, std::fclose);
    uint64_t same = 0;
    Bytes theirs;
    const auto diverge = [&] {
      constexpr uint64_t kStep = uint64_t{1} << 22U;
      makeFolder(change.path, folderOf(change.destination));
      change.temporary = Leftovers::add(temporaryBeside(change.destination));
      stream = openStream(change.temporary, "wbx");
      if (!stream) failToWrite(change.path, lastError());
      for (uint64_t at = 0; at < same; at += kStep)
        put(change.path, stream.get(), disk_.read(change.path, at, std::min(kStep, same - at)));
    };
    if (!old) diverge();
    writeOverlapped(produce, [&](ByteView piece) {
      if (!stream) {
        theirs.resize(piece.size());
        if (std::fread(theirs.data(), 1, theirs.size(), old.get()) == piece.size() &&
            theirs == piece) {
          same += piece.size();
          return;
        }
        diverge();
      }
      put(change.path, stream.get(), piece);
    });
    if (!stream && same != disk_.sizeOf(change.path)) diverge();
    if (stream) close(change.path, std::move(stream));
  }

  void makeFolder(const std::string& path, const std::string& folder) {
    if (folder == folderOf(folder) || disk_.kindOf(folder) == Host::Kind::Folder) return;
    makeFolder(path, folderOf(folder));
    std::error_code error;
    if (fs::create_directory(toPath(folder), error)) Leftovers::add(folder);
    if (error) failToWrite(path, error.message());
  }

  void move(const Change& change, const std::string& from, const std::string& to) {
    std::error_code error;
    fs::rename(toPath(from), toPath(to), error);
    if (error) failToWrite(change.path, error.message());
    moves_.emplace_back(from, to);
  }

  void carryOut(const Change& change) {
    if (!change.removes && change.temporary.empty()) {
      std::error_code ignored;
      fs::last_write_time(toPath(change.destination), fs::file_time_type::clock::now(), ignored);
      return;
    }
    // The last step needs no way back, and replaces its file in one go.
    const bool mayBeUndone = change.removes || &change != &changes_.back();
    if (!change.backup.empty()) {
      move(change, change.destination, change.backup);
    } else if (mayBeUndone && disk_.kindOf(change.destination) == Host::Kind::File) {
      move(change, change.destination, setAside_.emplace_back(temporaryBeside(change.destination)));
    }
    if (!change.removes) move(change, change.temporary, change.destination);
  }

  Host& disk_;
  Leftovers leftovers_;
  std::vector<Change> changes_;
  std::map<std::string, std::optional<Bytes>> expected_;
  std::vector<std::pair<std::string, std::string>> moves_;
  std::vector<std::string> setAside_;
};

}  // namespace

std::unique_ptr<Batch> makeDiskBatch(Host& disk) { return std::make_unique<DiskBatch>(disk); }

Stream openStream(const std::string& path, const char* mode) {
  return {std::fopen(path.c_str(), mode), std::fclose};
}

}  // namespace lw::cli
