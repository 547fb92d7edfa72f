#include "game/layout.h"

#include <algorithm>
#include <array>
#include <vector>

#include "base/diagnostic.h"
#include "base/format.h"
#include "base/spelling.h"

namespace lw {
namespace {

using Steps = std::span<const std::string_view>;

// Of Breath of the Wild, then those that Tears of the Kingdom adds.
constexpr auto kTopFolders = std::to_array<std::string_view>(
    {"Actor",      "Awareness",      "Camera",      "Chemical", "Cooking",    "Demo",
     "Ecosystem",  "Effect",         "ELink2",      "Env",      "Event",      "EventFlow",
     "Font",       "Game",           "GameData",    "Layout",   "Local",      "Map",
     "Message",    "Model",          "Movie",       "NavMesh",  "Pack",       "Physics",
     "Quest",      "Shader",         "SLink2",      "Sound",    "StatsMgr",   "System",
     "Terrain",    "Tips",           "UI",          "Voice",    "WorldMgr",   "XLink",
     "AI",         "AnimationEvent", "AS",          "Bake",     "Banc",       "BancSequence",
     "Cave",       "Component",      "GameBalance", "Lib",      "Logic",      "Mals",
     "Phive",      "Preload",        "RSDB",        "Sequence", "TerrainArc", "TexToGo",
     "VolumeStats"});

struct Title {
  std::string_view id;
  std::string_view game;
  ByteOrder order;
  bool dlc = false;
};

// The first that a folder's name holds applies. Cemu gives each half of an id a folder.
constexpr auto kTitles = std::to_array<Title>({
    {"0100F2C0115B6000", "totk", ByteOrder::Little},
    {"0100F2C0115B6800", "totk", ByteOrder::Little},
    {"01007EF00011E000", "botw", ByteOrder::Little},
    {"01007EF00011E800", "botw", ByteOrder::Little},
    {"01007EF00011F001", "botw", ByteOrder::Little, true},
    {"01007EF00011F002", "botw", ByteOrder::Little, true},
    {"01007EF00011E001", "botw", ByteOrder::Little, true},
    {"01007EF00011E002", "botw", ByteOrder::Little, true},
    {"101C9300", "botw", ByteOrder::Big},
    {"101C9400", "botw", ByteOrder::Big},
    {"101C9500", "botw", ByteOrder::Big},
});

struct Telltale {
  std::string_view start;
  std::string_view part;
  std::string_view game;  // "" if several games have it
  bool onSwitch = false;
};

constexpr auto kTelltales = std::to_array<Telltale>({
    {"Pack/ZsDic.pack", "", "totk", true},
    {"Pack/ResidentCommon.pack", "", "totk", true},
    {"RSDB/PouchActorInfo.", "", "totk", true},
    {"RSDB/AttachmentActorInfo.", "", "totk", true},
    {"RSDB/EnhancementMaterialInfo.", "", "totk", true},
    {"TexToGo/", "", "totk", true},
    {"RSDB/", "", "", true},
    {"Mals/", "", "", true},
    {"Pack/Actor/", ".pack.zs", "", true},
    {"", ".Nin_NX_NVN.", "", true},
    {"Actor/Pack/", "bactorpack", "botw"},
    {"Actor/ActorInfo.product.", "", "botw"},
    {"ELink2/", ".sbelnk", "botw"},
    {"SLink2/", ".sbslnk", "botw"},
    {"Event/", "beventpack", "botw"},
    {"Map/", ".smubin", "botw"},
    {"Pack/TitleBG.pack", "", "botw"},
    {"Pack/AocMainField.pack", "", "botw"},
    {"Pack/Bootup.pack", "", "botw"},
    {"Pack/Bootup_", ".pack", "botw"},
    {"System/Resource/ResourceSizeTable.product.srsizetable", "", "botw"},
});

// Each is a view of `path`. What follows the last slash is no folder.
std::vector<std::string_view> foldersOf(std::string_view path) {
  std::vector<std::string_view> folders;
  for (size_t end = path.find('/'); end != std::string_view::npos; end = path.find('/')) {
    const std::string_view name = path.substr(0, end);
    if (!name.empty() && name != ".") folders.push_back(name);
    path.remove_prefix(end + 1);
  }
  return folders;
}

bool lastIs(Steps folders, std::string_view name) {
  return !folders.empty() && equalIgnoringCase(folders.back(), name);
}

Steps withoutLast(Steps folders) { return folders.first(folders.size() - 1); }

const Title* nearestTitle(Steps folders, ByteOrder order) {
  for (; !folders.empty(); folders = withoutLast(folders)) {
    for (const Title& title : kTitles) {
      if (title.order == order && containsIgnoringCase(folders.back(), title.id)) return &title;
    }
  }
  return nullptr;
}

// Whether the last of `folders` can be nothing but a root. `next` is the folder in it, or "".
bool isSureRoot(Steps folders, std::string_view next) {
  const Steps above = withoutLast(folders);
  if (lastIs(folders, "romfs")) return true;
  if (lastIs(folders, "0010")) return lastIs(above, "aoc") || lastIs(above, "content");
  if (lastIs(folders, "aoc")) return isTopFolder(next);
  if (!lastIs(folders, "content")) return false;
  return isTopFolder(next) || lastIs(above, "aoc") ||
         (!above.empty() && nearestTitle(above.last(1), ByteOrder::Big) != nullptr);
}

// The last root counts, since any folder above the real one may have such a name.
Steps foldersOfRoot(Steps folders, bool isAbsolute) {
  Steps likely;
  for (size_t count = folders.size(); count > 0; --count) {
    const Steps root = folders.first(count);
    if (isSureRoot(root, count < folders.size() ? folders[count] : "")) return root;
    if (likely.empty() && !isAbsolute && lastIs(root, "content")) likely = root;
  }
  return likely;
}

// TKMM has options/GROUP/NAME, and UKMM options/NAME.
std::string optionOf(Steps root) {
  for (const std::string_view name : {"0010", "content", "romfs", "aoc"}) {
    if (lastIs(root, name)) root = withoutLast(root);
  }
  if (std::ranges::any_of(kTitles, [&](const Title& title) { return lastIs(root, title.id); })) {
    root = withoutLast(root);
    if ((lastIs(root, "contents") || lastIs(root, "titles")) &&
        lastIs(withoutLast(root), "atmosphere")) {
      root = root.first(root.size() - 2);
    }
  }
  if (root.size() < 2) return "";
  const Steps above = withoutLast(root);
  if (lastIs(withoutLast(above), "options")) return lw::format("{}/{}", above.back(), root.back());
  return lastIs(above, "options") ? std::string(root.back()) : "";
}

bool isLitterName(std::string_view name) {
  if (name == "." || name == "..") return false;
  return name.starts_with('.') || name.ends_with('~') ||
         std::ranges::any_of(std::array{"__MACOSX", "Thumbs.db", "desktop.ini"},
                             [&](const char* whole) { return equalIgnoringCase(name, whole); }) ||
         std::ranges::any_of(std::array{".bak", ".orig", ".rej", ".swp", ".tmp"},
                             [&](const char* ending) { return hasEnding(name, ending); });
}

}  // namespace

std::optional<Place> placeOf(std::string_view path) {
  const std::vector<std::string_view> folders = foldersOf(path);
  const bool isAbsolute = path.starts_with('/') || (path.size() > 2 && path.substr(1, 2) == ":/");
  const Steps root = foldersOfRoot(folders, isAbsolute);
  if (root.empty()) return std::nullopt;

  auto end = static_cast<size_t>(root.back().data() - path.data()) + root.back().size();
  while (path.substr(end).starts_with('/') || path.substr(end).starts_with("./")) ++end;
  const ByteOrder order = lastIs(root, "romfs") ? ByteOrder::Little : ByteOrder::Big;
  const Title* title = nearestTitle(root, order);
  const bool dlc = (title != nullptr && title->dlc) || lastIs(root, "0010") ||
                   lastIs(root, "aoc") || lastIs(withoutLast(root), "aoc");
  const Game* game = dlc ? &botw() : nullptr;
  return Place{.root = std::string(path.substr(0, end)),
               .path = std::string(path.substr(end)),
               .dlc = dlc,
               .option = optionOf(root),
               .edition = {title != nullptr ? findGame(title->game) : game, &platformOf(order)}};
}

bool isLitter(std::string_view path) {
  return isLitterName(path.substr(path.rfind('/') + 1)) ||
         std::ranges::any_of(foldersOf(path), isLitterName);
}

std::string rootFolderOf(const Edition& edition, bool dlc) {
  if (edition.platform != nullptr && edition.platform->order == ByteOrder::Big) {
    return dlc ? "aoc/0010/" : "content/";
  }
  // To UKMM, a bare romfs is no mod for the Switch.
  if (edition.game == &botw()) return dlc ? "01007EF00011F001/romfs/" : "01007EF00011E000/romfs/";
  return "romfs/";
}

Edition editionOfGamePath(std::string_view path) {
  for (const auto& [start, part, game, onSwitch] : kTelltales) {
    if (hasStart(path, start) && containsIgnoringCase(path, part)) {
      return {findGame(game), onSwitch ? &platformOf(ByteOrder::Little) : nullptr};
    }
  }
  return {};
}

bool isTopFolder(std::string_view name) { return topFolderNamed(name).has_value(); }

std::optional<std::string_view> topFolderNamed(std::string_view name) {
  for (const std::string_view folder : kTopFolders) {
    if (equalIgnoringCase(name, folder)) return folder;
  }
  return std::nullopt;
}

std::string cemuRules(std::string_view modName) {
  // These would end the value, start a comment, or make a level in Cemu's menu.
  std::string name = printable(modName);
  std::ranges::replace_if(
      name, [](char c) { return std::string_view("\"#;/\\\t").find(c) != std::string_view::npos; },
      ' ');
  if (name.find_first_not_of(' ') == std::string::npos) name = "Mod";
  return lw::format(
      "[Definition]\n"
      "titleIds = 00050000101C9300,00050000101C9400,00050000101C9500\n"
      "name = {0}\n"
      "path = The Legend of Zelda: Breath of the Wild/Mods/{0}\n"
      "description = {0}\n"
      "version = 7\n",
      name);
}

}  // namespace lw
