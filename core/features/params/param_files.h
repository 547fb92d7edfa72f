#pragma once

// Finds parameter files where the game looks for them.

#include <functional>

#include "features/param/resolver.h"
#include "formats/sarc/sarc.h"
#include "project/catalogue.h"

namespace lw {

struct HostFile {
  // A Folder is an archive that has been unpacked; its files are asked for as "archive//member".
  // Pending is for a host that cannot answer at once: it must discard the result, and call again.
  enum class State : uint8_t { Absent, Present, Folder, Pending };

  State state = State::Absent;
  std::string name;  // for people
  Bytes bytes;
};

// Takes a path from the top of the romfs.
using FileSource = std::function<HostFile(const std::string& path)>;

// "archive//member" in its two parts. A loose file has no archive.
struct ParamPath {
  std::string archive;
  std::string resource;

  static ParamPath split(std::string_view path);
  std::string joined() const { return archive.empty() ? resource : archive + "//" + resource; }
};

// With whatever errors the text has.
param::File parseParamText(std::string name, std::string resource, std::string text);

// Keeps what it has read. Its functions may throw archive::MissingDictionary.
class ParamFiles {
 public:
  ParamFiles(const Catalogue& catalogue, FileSource source)
      : catalogue_(&catalogue), source_(std::move(source)) {}

  // A binary or its YAML. Throws InvalidFile.
  const param::File& open(const ParamPath& path);

  // Looks in `archive`, in the two packs that are always loaded, and in the romfs.
  param::Resolver::Lookup find(const std::string& resource, const std::string& archive);

  // The same for a file of any kind.
  std::optional<ParamPath> locateResource(const std::string& resource, const std::string& archive);
  // For a path as a value has it. One to another actor leads into that actor's pack.
  std::optional<ParamPath> locate(std::string_view reference, const std::string& archive);

  // Whether there is enough of the game to say that a file is not in it.
  bool hasSharedPacks();

  // None for a folder. Throws InvalidFile.
  std::vector<std::string> membersOf(const std::string& archive);
  std::string nameOf(const std::string& archive) { return openArchive(archive).file.name; }
  bool exists(const ParamPath& path);

 private:
  struct Archive {
    HostFile file;
    std::optional<archive::Sarc> sarc;
    HashMap<std::string_view, ByteView> members;
  };

  const Archive& openArchive(const std::string& path);
  HostFile read(const ParamPath& path);
  const param::File* openIfPresent(const ParamPath& path);
  Bytes unwrap(const HostFile& file);

  const Catalogue* catalogue_;
  FileSource source_;
  std::map<std::string, std::unique_ptr<Archive>> archives_;
  std::map<std::string, std::unique_ptr<param::File>> files_;
};

}  // namespace lw
