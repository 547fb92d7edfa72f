#include "features/params/surroundings.h"

#include <algorithm>
#include <ranges>

namespace lw {
namespace {

using HostState = HostFile::State;

// For messages, a relative path stays one.
std::string relativeTo(const std::string& folder, const std::string& path) {
  std::string up;
  for (std::string at = folder; !at.empty(); at = folderOf(at), up += "../") {
    if (const auto below = pathBelow(at, path)) return inFolder(up, *below);
    if (at == folderOf(at)) break;
  }
  return path;
}

}  // namespace

Surroundings::Surroundings(Project& project, const std::string& file, bool foldersAreWhole)
    : project_(&project), foldersAreWhole_(foldersAreWhole) {
  Vfs& vfs = project.vfs();
  const Path path = vfs.parse(file);
  std::string member = archive::joinMember(path.members);
  std::string onHost = vfs.host().resolve(path.file);
  const std::string here = path.file.starts_with('/') ? "" : vfs.host().resolve(".");
  for (std::string at = folderOf(onHost); member.empty() && at != folderOf(at); at = folderOf(at)) {
    if (project.catalogue().ofName(at) != &project.catalogue().archives()) continue;
    member = pathBelow(at, onHost).value();
    onHost = at;
  }
  for (std::string at = onHost; at != folderOf(at);) {
    at = folderOf(at);
    roots_.push_back(relativeTo(here, at));
  }
  if (const Mount* game = project.game()) {
    for (const Mount::Root& root : std::views::reverse(game->roots())) {
      if (root.prefix.empty()) roots_.push_back(root.folder);
    }
  }
  inputFile_ = relativeTo(here, onHost);
  inputKey_ = onHost.substr(std::min(onHost.find_first_not_of('/'), onHost.size()));
  input_ = ParamPath::split(member.empty() ? inputKey_ : inputKey_ + "//" + member);
}

HostFile Surroundings::readOrList(const std::string& path) const {
  Vfs& vfs = project_->vfs();
  if (vfs.isFolder(path)) return {HostState::Folder, path};
  const std::string bare(withoutTextEnding(path));
  for (const std::string& name : {path, bare + ".yml", bare}) {
    if (vfs.isFile(name)) return {HostState::Present, name, vfs.read(name)};
  }
  return {};
}

HostFile Surroundings::read(const std::string& path) const {
  const size_t outerEnd = std::min(path.find("//"), path.size());
  const std::string member = path.substr(std::min(outerEnd + 2, path.size()));
  std::string outer = path.substr(0, outerEnd);
  const bool isInput = outer == inputKey_;
  if (isInput) {
    HostFile own = readOrList(inFolder(inputFile_, member));
    const std::optional<Place> place = placeOf("/" + outer);
    if (own.state != HostState::Absent || foldersAreWhole_ || member.empty() || !place) return own;
    outer = place->path;
  }
  Vfs& vfs = project_->vfs();
  for (const std::string& root : roots_) {
    const std::string onHost = inFolder(root, outer);
    HostFile found = readOrList(inFolder(onHost, member));
    if (found.state != HostState::Absent) return found;
    if (member.empty()) continue;
    if (vfs.isFile(onHost)) {
      const File pack = vfs.open({onHost});
      const archive::Sarc sarc(pack.bare);
      const archive::Sarc::Member* held = sarc.find(member);
      if (held != nullptr)
        return {HostState::Present, Path{onHost, {member}}.text(), Bytes(held->content)};
    }
    // A mod's archive replaces the game's whole.
    if (vfs.isFile(onHost) || (foldersAreWhole_ && vfs.isFolder(onHost))) break;
  }
  return {};
}

}  // namespace lw
