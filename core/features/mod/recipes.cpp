#include "features/mod/recipes.h"

#include "game/layout.h"

namespace lw {
namespace {

template <typename Test>
std::optional<std::string> findFolder(const std::string& path, const Test& test) {
  for (size_t slash = path.find('/'); slash != std::string::npos;
       slash = path.find('/', slash + 1)) {
    if (std::string folder = path.substr(0, slash); test(folder)) return folder;
  }
  return std::nullopt;
}

bool isTextOf(const Format* format, std::string_view path) {
  if (format == nullptr || !hasTextName(path)) return false;
  const std::string_view ending = format->naming().textEnding;
  return !ending.empty() && hasEnding(path, ".txt") == (ending == ".txt");
}

// Notepad adds .txt to the name that it is given, and people end a patch in .patch alone.
std::string withUsualEnding(const std::string& name) {
  const std::string_view stem = withoutTextEnding(name);
  if (stem.size() < name.size() && hasTextName(stem)) return std::string(stem);
  return hasEnding(name, ".patch") ? name + ".txt" : name;
}

}  // namespace

const std::string* Recipe::onlyCopy() const {
  return copies.size() == 1 && texts.empty() && patches.empty() && members.empty() ? copies.data()
                                                                                   : nullptr;
}

std::string Recipe::shownPath() const {
  for (const std::vector<std::string>* list : {&copies, &texts, &patches}) {
    if (!list->empty()) return list->front();
  }
  const auto& [name, path] = *members.begin();
  return path.substr(0, path.size() - name.size() - 1);
}

std::map<std::string, Recipe> findRecipes(const Catalogue& catalogue, const Listing& files,
                                          const Originals& originals) {
  std::map<std::string, Recipe> recipes;
  // The members of one archive come in a row, and need no look at the game.
  std::string lastArchive;  // with its slash
  for (const auto& [name, path] : files) {
    if (!lastArchive.empty() && name.starts_with(lastArchive) && !isLitter(name)) {
      recipes[lastArchive.substr(0, lastArchive.size() - 1)]
          .members[name.substr(lastArchive.size())] = path;
      continue;
    }
    const std::string usual = originals.hasFile(name) ? name : withUsualEnding(name);
    const std::string stem(withoutTextEnding(usual));
    std::optional<std::string> archive = findFolder(name, originals.hasFile);
    const bool isText = !archive && stem != usual && originals.hasFile(stem) &&
                        isTextOf(originals.formatOf(stem), usual);
    const bool isKnown = archive || isText || originals.hasFile(name);
    if (!isKnown && isLitter(name)) continue;
    if (!isKnown) {
      archive = findFolder(name, [&](const std::string& folder) {
        return catalogue.ofName(folder) == &catalogue.archives() && !originals.hasFolder(folder);
      });
    }
    const std::optional<std::string_view> patched = isKnown ? std::nullopt : patchedName(usual);
    if (archive) {
      lastArchive = *archive + "/";
      recipes[*archive].members[name.substr(archive->size() + 1)] = path;
    } else if (patched) {
      recipes[std::string(*patched)].patches.push_back(path);
    } else if (isText || (!isKnown && isTextOf(catalogue.ofName(stem), usual))) {
      recipes[stem].texts.push_back(path);
    } else {
      recipes[name].copies.push_back(path);
    }
  }
  return recipes;
}

const Format* unpackedFormatOf(const Catalogue& catalogue, ByteView stored) {
  const Format* format = catalogue.ofBinary(catalogue.vfs().peekInto(stored));
  // The dictionaries stay a file, where every command looks for them.
  if (format == &catalogue.archives()) return archive::isDictionaryFile(stored) ? nullptr : format;
  return format != nullptr && !format->naming().textEnding.empty() ? format : nullptr;
}

MemberPlaces::MemberPlaces(const Catalogue& catalogue, const archive::Sarc& sarc) {
  for (const archive::Sarc::Member& member : sarc.members()) {
    const Format* format = unpackedFormatOf(catalogue, member.content);
    const std::string_view ending = format != nullptr ? format->naming().textEnding : "";
    std::string path = names.add(member.name, ending);
    path.resize(path.size() - ending.size());
    entries.push_back({std::move(path), format});
  }
}

}  // namespace lw
