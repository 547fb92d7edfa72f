#include "cli/game_files.h"

#include <algorithm>
#include <filesystem>

#include "cli/files.h"
#include "cli/native_path.h"
#include "workspace/byml_tree_names.h"

namespace lw::cli {
namespace {

namespace fs = std::filesystem;
using State = HostFile::State;

fs::path fullPath(const std::string& path) {
  std::error_code ignored;
  const fs::path full = fs::absolute(toPath(path), ignored).lexically_normal();
  return full.has_filename() ? full : full.parent_path();
}

bool isUnpackedArchive(const fs::path& folder) {
  const fs::path name = folder.extension() == ".zs" ? folder.stem() : folder.filename();
  return (name.extension() == ".pack" || name.extension() == ".sarc") && isFolder(fromPath(folder));
}

HostFile readOrList(const std::string& path) {
  if (isFolder(path)) return {State::Folder, path};
  const std::string_view bare =
      path.ends_with(kYamlEnding)
          ? std::string_view(path).substr(0, path.size() - kYamlEnding.size())
          : path;
  for (const std::string& name :
       {path, std::string(bare) + std::string(kYamlEnding), std::string(bare)}) {
    if (isFile(name)) {
      return {State::Present, name, readInput(name).bytes};
    }
  }
  return {};
}

}  // namespace

GameFiles::GameFiles(const std::string& input, std::string romfs) {
  auto [file, member] = ArchivePath::split(input);
  const bool isRelative = toPath(file).is_relative();
  const auto named = [&](const fs::path& path) {
    return fromPath(isRelative ? path.lexically_proximate(fullPath(".")) : path);
  };
  if (!romfs.empty() && !isFolder(romfs)) {
    throw InvalidFile(romfs, Error("--romfs needs a folder, and this is not one"));
  }

  fs::path onDisk = fullPath(file);
  if (readOrList(named(onDisk)).state == State::Absent) readInput(file);  // says why
  for (fs::path at = onDisk.parent_path(); member.empty() && at.has_relative_path();
       at = at.parent_path()) {
    if (!isUnpackedArchive(at)) continue;
    member = fromPath(onDisk.lexically_relative(at));
    onDisk = at;
  }
  for (fs::path at = onDisk; at.has_relative_path();) {
    at = at.parent_path();
    roots_.push_back(named(at));
  }
  if (!romfs.empty()) roots_.push_back(std::move(romfs));

  inputFile_ = named(onDisk);
  inputKey_ = fromPath(onDisk.relative_path());
  input_ = ParamPath::split(member.empty() ? inputKey_ : inputKey_ + "//" + member);
}

HostFile GameFiles::read(const std::string& path) const {
  const size_t outerEnd = std::min(path.find("//"), path.size());
  const std::string outer = path.substr(0, outerEnd);
  const auto readIn = [&](const std::string& onDisk) {
    return readOrList(fromPath(toPath(onDisk + path.substr(outerEnd)).lexically_normal()));
  };
  if (outer == inputKey_) return readIn(inputFile_);
  for (const std::string& root : roots_) {
    const std::string onDisk = fromPath(toPath(root) / toPath(outer));
    // A mod's archive replaces the game's whole.
    const bool holdsMember = outerEnd < path.size() && isFolder(onDisk);
    HostFile found = readIn(onDisk);
    if (holdsMember || found.state != State::Absent) return found;
  }
  return {};
}

std::vector<std::string> schemaFilesAt(const std::string& path) {
  if (!isFolder(path)) return {path};
  std::vector<std::string> files;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(toPath(path), error)) {
    if (entry.path().extension() == ".json") files.push_back(fromPath(entry.path()));
  }
  if (error) throw InvalidFile(path, Error("cannot read this folder: " + error.message()));
  std::ranges::sort(files);
  return files;
}

}  // namespace lw::cli
