// Which file of the game each path of a tree belongs to.

#include "base/spelling.h"
#include "workspace/byml_tree_members.h"
#include "workspace/target.h"

namespace lw {
namespace {

constexpr size_t kNowhere = std::string::npos;

// What editors, version control and file managers leave about.
bool isClutter(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return path.starts_with('.') || path.find("/.") != kNowhere || name.ends_with('~') ||
         hasEnding(name, ".bak") || equalIgnoringCase(name, "Thumbs.db") ||
         equalIgnoringCase(name, "desktop.ini");
}

// The length of the first folder of `path` that passes `test`.
template <typename Test>
size_t findFolder(const std::string& path, const Test& test) {
  for (size_t slash = path.find('/'); slash != kNowhere; slash = path.find('/', slash + 1)) {
    if (test(path.substr(0, slash))) return slash;
  }
  return kNowhere;
}

// These two give the length of the name of the file that `path` belongs to.
size_t findOriginal(const std::string& path, const Originals& originals) {
  const size_t archive = findFolder(
      path, [&](const std::string& folder) { return originals.contentAt(folder).has_value(); });
  if (archive != kNowhere) return archive;
  for (const Content content : {Content::Byml, Content::Database}) {
    if (!path.ends_with(treeEndingOf(content))) continue;
    const size_t stem = path.size() - treeEndingOf(content).size();
    if (originals.contentAt(path.substr(0, stem)) == content) return stem;
  }
  return originals.contentAt(path) ? path.size() : kNowhere;
}

size_t findNew(const std::string& path, const Originals& originals) {
  const size_t archive = findFolder(path, [&](const std::string& folder) {
    return hasArchiveName(folder) && !originals.isFolder(folder);
  });
  if (archive != kNowhere) return archive;
  const std::string_view stem = std::string_view(path).substr(0, path.rfind('.'));
  const std::string_view ending = std::string_view(path).substr(stem.size());
  const bool isYaml = equalIgnoringCase(ending, kYamlEnding) || equalIgnoringCase(ending, ".yaml");
  const bool isBuilt = isYaml
                           ? hasBymlName(stem)
                           : equalIgnoringCase(ending, kXLinkTextEnding) && hasDatabaseName(stem);
  return isBuilt ? stem.size() : path.size();
}

}  // namespace

TreeGroups groupByFile(std::span<const std::string> paths, const Originals& originals) {
  TreeGroups groups;
  for (const std::string& path : paths) {
    size_t length = findOriginal(path, originals);
    if (length == kNowhere && isClutter(path)) continue;
    if (length == kNowhere) length = findNew(path, originals);
    groups[path.substr(0, length)].push_back(path.substr(length));
  }
  return groups;
}

}  // namespace lw
