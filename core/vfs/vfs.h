#pragma once

// Reads through folders, zips, packs and compression. A zip is a folder: "mod.zip/romfs/a".
// Functions throw InvalidFile or archive::MissingDictionary, and several threads may call them.

#include <map>
#include <mutex>

#include "base/problems.h"
#include "vfs/host.h"
#include "vfs/path.h"

namespace lw {

// A file without its layers.
struct File {
  std::string name;  // for people
  Path path;         // empty if it was handed over as bytes
  std::vector<archive::Layer> layers;
  Bytes bare;
};

class Vfs {
 public:
  explicit Vfs(Host& host);
  ~Vfs();

  Host& host() { return *host_; }

  // A doubled slash leads into an archive, but after a folder it is just a slash.
  Path parse(const std::string& text);

  bool isFile(const std::string& path) { return kindOf(path) == Host::Kind::File; }
  bool isFolder(const std::string& path) { return kindOf(path) == Host::Kind::Folder; }
  bool isInZip(const std::string& path) { return findZip(path).zip != nullptr; }

  // Sorted by name. `walk` gives every file at any depth, by its path from the folder.
  std::vector<Host::Entry> list(const std::string& folder);
  std::vector<std::string> walk(const std::string& folder);

  // As it is stored.
  Bytes read(const std::string& file, size_t most = Bytes::npos);

  // The start of what is under the compression, or nothing if that is damaged.
  Bytes peek(const std::string& file);
  Bytes peekInto(ByteView stored) const;

  File open(const Path& path);
  File unwrap(std::string name, Bytes stored, const archive::MemberPath& members = {}) const;

  // Goes on into the archive that `file` is.
  File enter(File file, const archive::MemberPath& members) const;

  Bytes wrap(const std::string& name, std::span<const archive::Layer> layers, Bytes bare) const;

  // From now on `wrap` does without them.
  void avoidDictionaries() { avoidsDictionaries_ = true; }

  const archive::Dictionaries& dictionaries() const { return dictionaries_; }

  // Once one has been given, no other is looked for.
  void addDictionary(const std::string& name, ByteView file);

  // Has the game's dictionaries looked for in the folders above `path`, when one is needed.
  void lookAbove(const std::string& path);

 private:
  class Zip;
  struct InZip {
    const Zip* zip = nullptr;
    std::string path;
  };

  Host::Kind kindOf(const std::string& path);
  InZip findZip(const std::string& path);
  void findDictionary(uint32_t id);
  void walkInto(const std::string& folder, const std::string& below, size_t depth,
                std::vector<std::string>& files);

  Host* host_;
  std::mutex mutex_;
  std::map<std::string, std::unique_ptr<Zip>> zips_;
  archive::Dictionaries dictionaries_;
  std::vector<std::string> dictionaryPlaces_;
  bool avoidsDictionaries_ = false;
};

// How much of a file is looked at to tell what it is.
inline constexpr size_t kSampleSize = size_t{64} << 10U;

// What to add to a message about damage in a file that has layers.
std::string hintFor(std::span<const archive::Layer> layers);

}  // namespace lw
