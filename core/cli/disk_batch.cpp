#include "cli/disk_batch.h"

#include <cerrno>
#include <chrono>
#include <map>
#include <ranges>

#include "base/format.h"
#include "base/hash.h"
#include "base/problems.h"
#include "cli/console.h"
#include "cli/files.h"
#include "cli/interruption.h"
#include "cli/leftovers.h"
#include "cli/overlapped_writer.h"
#include "cli/pause.h"
#include "vfs/path.h"

namespace lw::cli {
namespace {

using files::Access;
using files::Stream;

[[noreturn]] void failToWrite(const std::string& path,
                              const std::string& reason = files::lastError()) {
  throw InvalidFile(path, Error("cannot write this file: " + reason));
}

std::string temporaryBeside(const std::string& path, uint32_t number) {
  return inFolder(folderOf(path), lw::format(".xlink-{:08x}.tmp", number));
}

// From the clocks, since a random_device takes Node 30 ms to load. Node's first clock has only
// milliseconds, and its second starts with the process.
std::string temporaryBeside(const std::string& path) {
  static uint64_t next =
      hashNumber(hashNumber(std::chrono::system_clock::now().time_since_epoch().count()) +
                 hashBytes(path) + std::chrono::steady_clock::now().time_since_epoch().count());
  return temporaryBeside(path, static_cast<uint32_t>(next++));
}

// They are then one file, where the system cannot tell them apart.
bool differInCase(const std::string& one, const std::string& other) {
  return one != other && files::identityOf(one) == files::identityOf(other);
}

// A file that is replaced keeps the case of its name and its folders, but the game minds that.
void respell(std::string from, std::string to) {
  for (; from != to; from = folderOf(from), to = folderOf(to)) {
    if (fileNameOf(from) == fileNameOf(to)) continue;
    // In two steps, since to some drives one would be no change.
    const std::string between = temporaryBeside(from);
    if (!files::move(from, between) || !files::move(between, to)) failToWrite(to);
  }
}

// Held from the look at a file until it is replaced, which takes a moment.
class Lock {
 public:
  explicit Lock(const std::string& path)
      : path_(temporaryBeside(path, static_cast<uint32_t>(hashBytes(files::identityOf(path))))) {
    constexpr auto kAbandoned = std::chrono::seconds(10);
    while (!files::open(path_, Access::Create)) {
      if (errno != EEXIST) failToWrite(path);
      const auto made = files::writeTimeOf(path_);
      if (made && std::chrono::abs(std::chrono::file_clock::now() - *made) > kAbandoned)
        files::remove(path_);
      pause(1);
    }
  }
  ~Lock() { files::remove(path_); }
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
      Stream stream = path == "-" ? Stream(stdout, std::fflush) : files::open(path, Access::Write);
      if (!stream) failToWrite(path);
      writeOverlapped(produce, [&](ByteView piece) { put(path, stream.get(), piece); });
      close(path, std::move(stream));
      return false;
    }
    if (kind == Host::Kind::File && files::isReadOnly(path)) failToWrite(path, "it is read-only");

    Change change = {path, disk_.resolve(path)};
    const std::string& first =
        written_.try_emplace(files::identityOf(change.destination), path).first->second;
    if (differInCase(first, path)) {
      failToWrite(path, lw::format("Windows takes it for {}, which is written too; rename one",
                                   lw::quoted(first)));
    }
    stage(change, kind == Host::Kind::File, produce);
    const bool replaces = kind == Host::Kind::File && !change.temporary.empty();
    if (replaces) files::copyPermissions(path, change.temporary);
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
    const auto respellings = takeRespellings();
    try {
      for (const Change& change : changes_) carryOut(change);
    } catch (const InvalidFile&) {
      for (const auto& [from, to] : std::views::reverse(moves_)) files::move(to, from);
      throw;
    }
    for (const std::string& path : setAside_) files::remove(path);
    Leftovers::keep();
    for (const auto& [from, to] : respellings) respell(from, to);
    for (const Change& change : changes_) {
      std::string folder = folderOf(change.destination);
      while (change.removes && files::remove(folder)) folder = folderOf(folder);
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
    if (!putBytes(stream, bytes)) failToWrite(path);
  }

  static void close(const std::string& path, Stream stream) {
    if (stream.get_deleter()(stream.release()) != 0) failToWrite(path);
  }

  // Nothing is written for as long as the old file has the same bytes.
  void stage(Change& change, bool exists, const Producer& produce) {
    const Stream old =
        exists ? files::open(change.path, Access::Read) : Stream(nullptr, std::fclose);
    Stream stream(nullptr, std::fclose);
    uint64_t same = 0;
    Bytes theirs;
    const auto diverge = [&] {
      constexpr uint64_t kStep = uint64_t{1} << 22U;
      stream = createTemporary(change);
      for (uint64_t at = 0; at < same; at += kStep)
        put(change.path, stream.get(),
            disk_.read(change.path, at, static_cast<size_t>(std::min(kStep, same - at))));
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

  // A file that is removed, and written under its name in another case, must stay.
  std::vector<std::pair<std::string, std::string>> takeRespellings() {
    std::vector<std::pair<std::string, std::string>> respellings;
    std::erase_if(changes_, [&](const Change& change) {
      const auto written = written_.find(files::identityOf(change.destination));
      if (written == written_.end() || !differInCase(written->second, change.path)) return false;
      respellings.emplace_back(change.path, written->second);
      return true;
    });
    return respellings;
  }

  Stream createTemporary(Change& change) {
    const Uninterrupted uninterrupted;
    makeFolder(change.path, folderOf(change.destination));
    change.temporary = temporaryBeside(change.destination);
    Stream stream = files::open(change.temporary, Access::Create);
    if (!stream) failToWrite(change.path);
    Leftovers::add(change.temporary);
    return stream;
  }

  void makeFolder(const std::string& path, const std::string& folder) {
    if (folder == folderOf(folder) || disk_.kindOf(folder) == Host::Kind::Folder) return;
    makeFolder(path, folderOf(folder));
    if (files::makeFolder(folder)) {
      Leftovers::add(folder);
    } else if (const std::string reason = files::lastError();
               disk_.kindOf(folder) != Host::Kind::Folder) {
      failToWrite(path, reason);
    }
  }

  void move(const Change& change, const std::string& from, const std::string& to) {
    if (!files::move(from, to)) failToWrite(change.path);
    moves_.emplace_back(from, to);
  }

  void carryOut(const Change& change) {
    if (!change.removes && change.temporary.empty()) {
      files::touch(change.destination);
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
  std::map<std::string, std::string> written_;  // paths, by their identity
  std::map<std::string, std::optional<Bytes>> expected_;
  std::vector<std::pair<std::string, std::string>> moves_;
  std::vector<std::string> setAside_;
};

}  // namespace

std::unique_ptr<Batch> makeDiskBatch(Host& disk) { return std::make_unique<DiskBatch>(disk); }

}  // namespace lw::cli
