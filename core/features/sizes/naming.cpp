#include "features/sizes/naming.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/spelling.h"
#include "game/size_rules.h"

namespace lw::sizes {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

// A table holds only hashes, so a name with capitals inside it has to be known.
constexpr auto kUsualWords = std::to_array<std::string_view>(
    {"ActorInfo", "AocField",         "AocMainField",     "AreaData",       "BarslistInfo",
     "CDungeon",  "CookData",         "ELink2DB",         "EventInfo",      "LevelSensor",
     "MainField", "MainFieldDungeon", "QuestProduct",     "ResidentActors", "ResourceList",
     "SLink2DB",  "StaticCompound",   "StatusEffectList", "StockItem",      "TitleBG"});

std::string_view firstStep(std::string_view path) { return path.substr(0, path.find('/')); }

bool startsAtTop(std::string_view path) {
  return path.find('/') != kNowhere && isTopFolder(firstStep(path));
}

std::string usualWord(std::string_view word) {
  for (const std::string_view usual : kUsualWords) {
    if (equalIgnoringCase(word, usual)) return std::string(usual);
  }
  return std::string(word);
}

// "map/mainfield/a-1/a-1_dynamic" gives "Map/Mainfield/A-1/A-1_Dynamic".
std::string capitalised(std::string text) {
  for (size_t i = 0; i < text.size(); ++i) {
    const bool startsWord = i == 0 || text[i - 1] == '/' || text[i - 1] == '_';
    if (startsWord && text[i] >= 'a' && text[i] <= 'z') text[i] += 'A' - 'a';
  }
  return text;
}

std::string withForwardSlashes(std::string_view path) {
  std::string result;
  while (!path.empty()) {
    const std::string_view step = path.substr(0, path.find_first_of("/\\"));
    const bool isFolder = step.size() < path.size();
    if (step != "." && (!step.empty() || result.empty()))
      result.append(step).append(isFolder ? "/" : "");
    path.remove_prefix(std::min(step.size() + 1, path.size()));
  }
  return result;
}

// Where the folder before `at` starts. `at` is above 0, and follows a slash.
size_t previousStep(std::string_view path, size_t at) {
  return path.substr(0, at - 1).rfind('/') + 1;
}

// Where the game's path starts in `full`, which has no root folder. What was given starts at `own`.
size_t startWithoutRoot(const archive::SizeTable& table, std::string_view full, size_t own) {
  const auto isKnown = [&](size_t at) {
    return listedSpelling(table, {.path = std::string(full.substr(at))}).has_value();
  };
  if (isKnown(own)) return own;
  // No path of a game is deeper, and each try is a small chance of a false match.
  constexpr int kDeepest = 6;
  size_t at = full.rfind('/') + 1;
  for (int depth = 0; depth < kDeepest && at > 0; ++depth) {
    at = previousStep(full, at);
    if (startsAtTop(full.substr(at)) && isKnown(at)) return at;
  }
  for (at = own; full.find('/', at) != kNowhere; at = full.find('/', at) + 1) {
    if (startsAtTop(full.substr(at))) return at;
  }
  // The folder itself may be such as Actor/Pack.
  for (at = own; at > 0; at = previousStep(full, at)) {
    const std::string_view above = firstStep(full.substr(previousStep(full, at)));
    if (topFolderNamed(above) != above) break;
  }
  return at;
}

}  // namespace

Place locate(const archive::SizeTable& table, std::string_view folder, std::string_view path) {
  const std::string above = folder.empty() ? "" : withForwardSlashes(lw::format("{}/", folder));
  const std::string full = above + withForwardSlashes(path);
  const size_t near = above.empty() ? 0 : previousStep(full, above.size());
  std::optional<Place> own = placeOf(std::string_view(full).substr(near));
  if (own) own->root.insert(0, full, 0, near);
  // Folders further up may add a title id. A root up there counts only if the game's folders
  // follow.
  if (std::optional<Place> whole = placeOf(full)) {
    if (own ? whole->path == own->path : startsAtTop(whole->path)) return *whole;
  }
  if (own) return *own;
  const size_t start = startWithoutRoot(table, full, above.size());
  return {.root = full.substr(0, start), .path = full.substr(start)};
}

bool isListed(const archive::SizeTable& table, std::string_view path, bool dlc) {
  return table.find(sizeEntryName(archive::editionOf(table.game()), path, dlc)).has_value();
}

std::optional<std::string> listedSpelling(const archive::SizeTable& table, const Place& place) {
  if (isListed(table, place.path, place.dlc)) return place.path;
  const size_t nameAt = place.path.rfind('/') + 1;
  const std::string folders = capitalised(lowerCase(place.path.substr(0, nameAt)));
  for (const std::string& guess : {place.path, folders + place.path.substr(nameAt),
                                   capitalised(place.path), capitalised(lowerCase(place.path))}) {
    std::string spelt = usualSpelling(guess);
    if (isListed(table, spelt, place.dlc)) return spelt;
  }
  return std::nullopt;
}

std::string usualSpelling(std::string_view path) {
  std::string spelt;
  for (; path.find('/') != kNowhere; path.remove_prefix(path.find('/') + 1)) {
    const std::string_view step = firstStep(path);
    spelt += usualWord(topFolderNamed(step).value_or(step)) + '/';
  }
  const size_t stemEnd = std::min(path.find('.'), path.size());
  const size_t extensionAt = std::min(path.rfind('.'), path.size());
  return lw::format("{}{}{}{}", spelt, usualWord(path.substr(0, stemEnd)),
                    path.substr(stemEnd, extensionAt - stemEnd),
                    lowerCase(path.substr(extensionAt)));
}

}  // namespace lw::sizes
