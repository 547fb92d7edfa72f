#include "features/audit/paths.h"

#include <algorithm>

#include "base/format.h"
#include "features/sizes/naming.h"
#include "game/names.h"

namespace lw::audit {
namespace {

// Where the games keep a type of file. A size table holds only hashes, so a path has to be guessed
// before it can be asked for, and each guess is a small chance of a false match.
struct Home {
  std::string_view ending;
  std::string_view folder;  // a * stands for the file's name up to its first _ or dot
  bool isOnly = false;
};

constexpr auto kHomes = std::to_array<Home>({
    {".rstbl.byml.zs", "RSDB", true},
    {".esetb.byml.zs", "Effect", true},
    {".belnk.zs", "ELink2", true},
    {".bslnk.zs", "SLink2", true},
    {".sbactorpack", "Actor/Pack", true},
    {".pack.zs", "Pack"},
    {".pack.zs", "Pack/Actor"},
    {".sarc.zs", "Mals"},
    {".bars.zs", "Sound/Resource"},
    {".bfevfl.zs", "Event/EventFlow"},
    {".bfres.mc", "Model"},
    {".txtg", "TexToGo"},
    {".bcett.byml.zs", "Banc/MainField"},
    {".bcett.byml.zs", "Banc/MainField/Cave"},
    {".bcett.byml.zs", "Banc/MainField/Castle"},
    {".bcett.byml.zs", "Banc/MainField/DeepHole"},
    {".bcett.byml.zs", "Banc/MainField/LargeDungeon"},
    {".bcett.byml.zs", "Banc/MainField/Merged"},
    {".bcett.byml.zs", "Banc/MainField/Sky"},
    {".bcett.byml.zs", "Banc/MinusField"},
    {".bcett.byml.zs", "Banc/MinusField/Merged"},
    {".bcett.byml.zs", "Banc/SmallDungeon"},
    {".smubin", "Map/MainField/*"},
    {".smubin", "Map/AocField/*"},
    {".smubin", "Map/CDungeon/*"},
    {".sbfres", "Model"},
    {".sbeventpack", "Event"},
});

// Tears of the Kingdom has these only compressed.
constexpr auto kAlwaysZstd = std::to_array<std::string_view>(
    {".pack", ".belnk", ".bslnk", ".rstbl.byml", ".bcett.byml", ".esetb.byml"});

// It asks for the files of these folders by names that no mod can add to.
constexpr auto kClosedFolders = std::to_array<std::string_view>({"RSDB", "ELink2", "SLink2"});

std::string prefixOf(const std::string& path) {
  return std::string(path.starts_with(kDlcPrefix) ? kDlcPrefix : "");
}

std::string folderFor(const Home& home, const std::string& path) {
  std::string folder = prefixOf(path) + std::string(home.folder);
  const std::string_view name = fileNameOf(path);
  if (folder.ends_with('*'))
    folder.replace(folder.size() - 1, 1, name.substr(0, name.find_first_of("_.")));
  return folder;
}

// The path without each of its folders in turn.
std::vector<std::string> withOneStepLess(const std::string& path) {
  std::vector<std::string> paths;
  size_t start = prefixOf(path).size();
  for (size_t end = path.find('/', start); end != std::string::npos; end = path.find('/', start)) {
    paths.push_back(path.substr(0, start) + path.substr(end + 1));
    start = end + 1;
  }
  return paths;
}

std::string plainName(std::string_view path) {
  return lowerCase(uncompressedName(fileNameOf(path)));
}

}  // namespace

const PathRule::Folder& PathRule::folderAt(const std::string& path) {
  const auto [entry, isNew] = folders_.try_emplace(path);
  Vfs& vfs = overlay_->project().vfs();
  const std::string wanted = path.empty() ? "" : path + "/";
  for (const Mount::Root& root : overlay_->game().roots()) {
    if (!isNew || !wanted.starts_with(root.prefix)) continue;
    const std::string folder = inFolder(root.folder, wanted.substr(root.prefix.size()));
    if (!vfs.isFolder(folder)) continue;
    for (const auto& [name, isFolder] : vfs.list(folder)) {
      if (isFolder) {
        entry->second.folders.push_back(name);
        continue;
      }
      const std::string plain = plainName(name);
      entry->second.extensions.emplace(extensionOf(plain));
      entry->second.names[plain] = name;
    }
  }
  return entry->second;
}

// In the letter case and with the compression that the game's file has.
std::optional<std::string> PathRule::respell(const std::string& path) {
  std::string folder = folderOf(prefixOf(path));
  for (std::string_view rest = std::string_view(path).substr(prefixOf(path).size());
       rest.find('/') != std::string_view::npos; rest.remove_prefix(rest.find('/') + 1)) {
    const std::string_view step = rest.substr(0, rest.find('/'));
    const std::vector<std::string>& known = folderAt(folder).folders;
    const auto same = std::ranges::find_if(
        known, [&](const std::string& one) { return equalIgnoringCase(one, step); });
    const bool isKnown = same != known.end() && std::ranges::find(known, step) == known.end();
    folder = inFolder(folder, isKnown ? *same : step);
  }
  const auto& names = folderAt(folder).names;
  if (const auto found = names.find(plainName(path)); found != names.end())
    return inFolder(folder, found->second);

  std::string spelt = inFolder(folder, fileNameOf(path));
  if (const archive::SizeTable* table = overlay_->sizeTable()) {
    if (const auto listed = sizes::listedSpelling(*table, placeInMod(spelt, {})))
      spelt = prefixOf(path) + *listed;
  }
  if (overlay_->isTotk() &&
      std::ranges::any_of(kAlwaysZstd, [&](auto ending) { return spelt.ends_with(ending); })) {
    spelt += ".zs";
  }
  return spelt != path ? std::optional(spelt) : std::nullopt;
}

std::vector<std::string> PathRule::findElsewhere(const std::string& path) {
  const std::string folder = folderOf(path);
  const std::string_view name = fileNameOf(path);
  const Folder& own = folderAt(folder);
  std::set<std::string> found;
  for (const std::string& below : own.folders) {
    const std::string guess = inFolder(inFolder(folder, below), name);
    if (overlay_->game().locate(guess)) found.insert(guess);
  }
  const auto consider = [&](const std::string& guess) {
    if (overlay_->game().locate(guess) || overlay_->isListed(guess)) found.insert(guess);
  };
  for (const std::string& guess : withOneStepLess(path)) consider(guess);

  // Among its like, a file may well be a new one with a name that is used elsewhere too.
  const bool isAmongItsLike = own.extensions.contains(std::string(extensionOf(plainName(path))));
  for (const Home& home : kHomes) {
    const std::string there = hasEnding(name, home.ending) ? folderFor(home, path) : folder;
    if (there == folder || (isAmongItsLike && folderOf(there) != folder)) continue;
    consider(inFolder(there, name));
    if (home.isOnly && (overlay_->isTotk() || overlay_->edition().game == &botw()))
      found.insert(inFolder(there, name));
  }
  // Of several, one that is a single folder down is the likeliest.
  const auto isFar = [&](const std::string& one) { return folderOf(folderOf(one)) != folder; };
  if (!std::ranges::all_of(found, isFar)) std::erase_if(found, isFar);
  return {found.begin(), found.end()};
}

bool PathRule::check(const std::string& path) {
  // A dump on Windows has a file in any letter case, so its names are compared too.
  const bool isFound = overlay_->game().locate(path).has_value();
  const Platform* platform = overlay_->edition().platform;
  const std::optional<std::string> spelt = respell(path);
  if (spelt && *spelt != path) {
    if (!equalIgnoringCase(*spelt, path)) {
      if (!isFound) reportMisplaced(path, {&*spelt, 1});
      return isFound;
    }
    if (platform != nullptr && platform->order == ByteOrder::Big) return true;
    const archive::SizeTable* table = overlay_->sizeTable();
    if (!leavesCase_ || table == nullptr || !sizes::listedSpelling(*table, placeInMod(path, {})))
      reportMisplaced(path, {&*spelt, 1});
    return false;
  }
  if (isFound) return true;
  if (overlay_->isListed(path)) return checkLoose(path);
  const std::vector<std::string> meant = findElsewhere(path);
  if (meant.empty()) return checkUnknown(path);
  reportMisplaced(path, meant);
  return false;
}

void PathRule::reportMisplaced(const std::string& path, std::span<const std::string> meant) {
  const std::vector<std::string_view> choices(meant.begin(), meant.end());
  Finding finding = {{Severity::Warning, overlay_->shown(path),
                      lw::format("the game never reads this path, so the file would do nothing; it "
                                 "was probably meant as {}",
                                 listChoices(choices))},
                     "path"};
  const bool isMoved = folderOf(meant.front()) != folderOf(path);
  finding.likeness =
      lw::format("{} {} {}", isMoved, path.substr(0, path.find('/')), extensionOf(plainName(path)));
  finding.subject = fileNameOf(path);
  if (meant.size() == 1 && overlay_->recipeOf(meant.front()) == nullptr)
    finding.fix = {"move it to " + meant.front(), {{Mend::Kind::Move, path, meant.front()}}};
  overlay_->report(std::move(finding));
}

// The size table lists the members of packs as it does files.
bool PathRule::checkLoose(const std::string& path) {
  if (!overlay_->isTotk() || !overlay_->hasRoot() || compressionOfName(path) != Compression::None)
    return true;
  const std::vector<std::string> packs = overlay_->project().gameMembers().packsHolding(path);
  if (packs.empty()) return true;
  warn(path,
       lw::format("the game takes this file from {}, so a loose one would do nothing; put it into "
                  "{} pack",
                  joined(packs, 2), packs.size() == 1 ? "that" : "each"),
       "loose");
  return false;
}

bool PathRule::checkUnknown(const std::string& path) {
  if (!overlay_->isTotk() && overlay_->edition().game != &botw()) return true;
  const std::string folder = folderOf(path);
  const std::string top = path.substr(0, path.find('/', prefixOf(path).size()));
  // A parameter file may be anywhere, since it is asked for by its path.
  if (!hasEnding(path, ".bgyml") && !isTopFolder(fileNameOf(top)) &&
      !overlay_->game().hasFolder(top)) {
    const std::vector<std::string>& tops = folderAt(folderOf(top)).folders;
    const std::string guess =
        didYouMean(fileNameOf(top), std::vector<std::string_view>(tops.begin(), tops.end()));
    warn(path,
         lw::format("the game has no {}, so the file would do nothing{}",
                    folder.empty() ? "such file at its top" : "folder " + lw::quoted(top),
                    guess.empty() ? "; move it to the path of the file that it replaces" : guess),
         folder.empty() ? "top" : top);
    return false;
  }
  if (overlay_->sizeTable() == nullptr) {
    if (!leavesCase_) overlay_->skip("the paths of new files", "its size table");
    return true;
  }
  if (!overlay_->isTotk() || std::ranges::find(kClosedFolders, folder) == kClosedFolders.end())
    return true;
  std::vector<std::string_view> names;
  for (const auto& [plain, name] : folderAt(folder).names) names.push_back(name);
  const std::string guess = didYouMean(fileNameOf(path), names);
  warn(path,
       lw::format("the game has no such file in {}, and never looks for more, so it would do "
                  "nothing{}",
                  folder, guess.empty() ? "; name it as the file that it replaces" : guess),
       folder);
  return false;
}

void PathRule::warn(const std::string& path, std::string message, std::string likeness) {
  overlay_->report({{Severity::Warning, overlay_->shown(path), std::move(message)},
                    "path",
                    {},
                    std::move(likeness),
                    std::string(fileNameOf(path))});
}

}  // namespace lw::audit
