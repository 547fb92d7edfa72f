#include "vfs/mount.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "base/spelling.h"

namespace lw {
namespace {

// Makes a folder's path one of a file in a game, so that any root counts as one.
constexpr std::string_view kProbe = "Pack/";

// The folders that someone put around a root, without those that the layout asks for.
std::string wrapperOf(std::string folder) {
  constexpr size_t kTitleIdLength = 16;
  constexpr auto kSteps = std::to_array<std::string_view>(
      {"romfs", "content", "aoc", "0010", "atmosphere", "contents", "titles"});
  while (!folder.empty()) {
    const std::string_view step = fileNameOf(folder);
    const bool isTitleId = step.size() == kTitleIdLength && step.starts_with("0100");
    if (!isTitleId &&
        std::ranges::none_of(kSteps, [&](auto one) { return equalIgnoringCase(one, step); })) {
      break;
    }
    folder = folderOf(folder);
  }
  return folder;
}

// As in TKMM, several wrappers with a root each are options.
void nameOptionsByWrapper(std::vector<Mount::Root>& roots) {
  std::set<std::string> wrappers;
  for (const Mount::Root& root : roots) {
    if (root.option.empty()) wrappers.insert(wrapperOf(root.folder));
  }
  if (wrappers.size() < 2) return;
  std::string common = *wrappers.begin();
  while (!common.empty() && !std::ranges::all_of(wrappers, [&](const std::string& wrapper) {
    return pathBelow(common, wrapper).has_value();
  })) {
    common = common == folderOf(common) ? "" : folderOf(common);
  }
  for (Mount::Root& root : roots) {
    const std::string wrapper = wrapperOf(root.folder);
    if (root.option.empty()) root.option = common.empty() ? wrapper : *pathBelow(common, wrapper);
  }
}

}  // namespace

std::string gamePathOf(const Place& place) {
  return std::string(place.dlc ? kDlcPrefix : "") + place.path;
}

Place placeInMod(std::string_view gamePath, const Edition& edition) {
  const bool dlc = gamePath.starts_with(kDlcPrefix);
  return {rootFolderOf(edition, dlc), std::string(gamePath.substr(dlc ? kDlcPrefix.size() : 0)),
          dlc, "", edition};
}

bool isNamedAsUpdate(std::string_view folder) {
  return containsIgnoringCase(folder, "update") || containsIgnoringCase(folder, "0005000e") ||
         containsIgnoringCase(folder, "01007EF00011E800");
}

std::string buildRecordOf(const std::string& folder) {
  return inFolder(folderOf(folder), "." + std::string(fileNameOf(folder)) + ".xlink-built");
}

Mount::Mount(Vfs& vfs, std::vector<std::string> folders, Role role)
    : vfs_(&vfs), folders_(std::move(folders)) {
  for (const std::string& folder : folders_) {
    if (!vfs.isFolder(folder)) {
      if (vfs.isFile(folder)) throw InvalidFile(folder, Error("this is not a folder or a .zip"));
      throw InvalidFile(folder, Error(hasEnding(folder, ".zip") ? "there is no such zip"
                                                                : "there is no such folder"));
    }
    addRootsOf(folder, role);
  }
  for (const Root& root : roots_) vfs.lookAbove(inFolder(root.folder, "any"));
}

void Mount::addRootsOf(const std::string& folder, Role role) {
  const std::string full = inFolder(vfs_->host().resolve(folder), "") + "/";
  std::vector<Root> found;
  if (const std::optional<Place> above = placeOf(full);
      above && isTopFolder(above->path.substr(0, above->path.find('/')))) {
    found.push_back({folder, lw::gamePathOf(*above), "", above->edition});
  } else {
    search(folder, "", found);
  }
  if (found.empty()) found.push_back({folder});
  if (role == Role::Mod) nameOptionsByWrapper(found);
  if (role == Role::Game)
    std::ranges::stable_sort(found, {},
                             [](const Root& root) { return isNamedAsUpdate(root.folder); });
  std::ranges::move(found, std::back_inserter(roots_));
}

void Mount::search(const std::string& folder, const std::string& below,
                   std::vector<Root>& found) const {
  constexpr ptrdiff_t kDeepest = 8;
  const std::string at = inFolder(folder, below);
  const std::vector<Host::Entry> entries = vfs_->list(at);
  const std::string full = vfs_->host().resolve(at) + "/";
  std::optional<Place> place = placeOf(full + std::string(kProbe));
  if (place && place->path != kProbe) place.reset();

  const bool hasGameFiles = std::ranges::any_of(
      entries, [](const Host::Entry& one) { return one.isFolder && isTopFolder(one.name); });
  const size_t before = found.size();
  // A dump has too many folders to look into them all.
  const bool isDeadEnd = std::ranges::count(below, '/') >= kDeepest || (hasGameFiles && place);
  for (const auto& [name, isFolder] : entries) {
    if (isDeadEnd || !isFolder || isLitter(name + "/") || isTopFolder(name)) continue;
    // A source may have its build beside it.
    if (!placeOf(name + "/") && entries.size() > 2 &&
        vfs_->isFile(buildRecordOf(inFolder(at, name))))
      continue;
    search(folder, inFolder(below, name), found);
  }
  if (found.size() > before || !place) return;
  const std::optional<Place> near = placeOf(below + "/" + std::string(kProbe));
  found.push_back(
      {at, std::string(place->dlc ? kDlcPrefix : ""), near ? near->option : "", place->edition});
}

std::vector<std::string> Mount::options() const {
  std::set<std::string> names;
  for (const Root& root : roots_) {
    if (!root.option.empty()) names.insert(root.option);
  }
  return {names.begin(), names.end()};
}

std::optional<std::string> Mount::locate(std::string_view gamePath, std::string_view option) const {
  for (const Root& root : std::views::reverse(roots_)) {
    if (root.option != option || !gamePath.starts_with(root.prefix)) continue;
    const std::string_view below = gamePath.substr(root.prefix.size());
    std::string path = inFolder(root.folder, below);
    if (vfs_->isFile(path) && vfs_->host().isSpeltAs(root.folder, below)) return path;
  }
  return std::nullopt;
}

bool Mount::hasFolder(std::string_view gamePath) const {
  const std::string wanted = inFolder(gamePath, "") + "/";
  return std::ranges::any_of(roots_, [&](const Root& root) {
    return root.prefix.starts_with(wanted) ||
           (wanted.starts_with(root.prefix) &&
            vfs_->isFolder(inFolder(root.folder, wanted.substr(root.prefix.size()))));
  });
}

std::vector<std::string> Mount::namesIn(std::string_view gamePath) const {
  const std::string wanted = gamePath.empty() ? "" : std::string(gamePath) + "/";
  std::set<std::string> names;
  for (const Root& root : roots_) {
    if (!root.option.empty() || !wanted.starts_with(root.prefix)) continue;
    const std::string folder = inFolder(root.folder, wanted.substr(root.prefix.size()));
    if (!vfs_->isFolder(folder)) continue;
    for (const Host::Entry& entry : vfs_->list(folder)) {
      if (!entry.isFolder) names.insert(entry.name);
    }
  }
  return {names.begin(), names.end()};
}

std::map<std::string, std::string> Mount::files(std::string_view option) const {
  std::map<std::string, std::string> all;
  for (const Root& root : roots_) {
    if (root.option != option) continue;
    for (const std::string& path : vfs_->walk(root.folder))
      all[root.prefix + path] = inFolder(root.folder, path);
  }
  return all;
}

std::map<std::string, std::string> Mount::sample() const {
  constexpr size_t kOfEach = 4;
  constexpr size_t kDeepest = 4;
  std::map<std::string, std::string> some;
  const auto visit = [&](const auto& self, const Root& root, const std::string& below,
                         size_t depth) -> void {
    size_t files = 0;
    size_t folders = 0;
    for (const auto& [name, isFolder] : vfs_->list(inFolder(root.folder, below))) {
      const std::string path = inFolder(below, name);
      if (isLitter(path)) continue;
      if (!isFolder && files++ < kOfEach) some[root.prefix + path] = inFolder(root.folder, path);
      if (isFolder && depth < kDeepest && (depth == 0 || folders++ < 2))
        self(self, root, path, depth + 1);
    }
  };
  for (const Root& root : roots_) visit(visit, root, "", 0);
  return some;
}

std::optional<std::string> Mount::gamePathOf(const std::string& path) const {
  const std::string full = vfs_->host().resolve(path);
  for (const Root& root : roots_) {
    if (const auto below = pathBelow(vfs_->host().resolve(root.folder), full))
      return root.prefix + std::string(*below);
  }
  return std::nullopt;
}

}  // namespace lw
