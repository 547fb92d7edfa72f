// What an editor asks about a folder or a zip: what it is, and where things are in it.

#include <algorithm>

#include "api/table/table.h"
#include "base/format.h"
#include "features/mod/mod.h"
#include "features/mod/roles.h"
#include "game/installing.h"
#include "game/names.h"

namespace lw::api {
namespace {

struct InFolder {
  std::string folder;
  bool isGame = false;  // whatever it looks like
};
LW_FIELDS(InFolder, folder, isGame)

struct AtPath {
  std::string path;
};
LW_FIELDS(AtPath, path)

struct Landmark {
  std::string_view name;
  std::string_view folder;
  std::string_view start;
  std::string_view ending;  // without compression
};

constexpr auto kLandmarks = std::to_array<Landmark>({
    {"ELink", "ELink2", "", ".belnk"},
    {"SLink", "SLink2", "", ".bslnk"},
    {"actors", "RSDB", "ActorInfo.Product.", ".rstbl.byml"},
    {"dictionary", "Pack", "ZsDic.", ".pack"},
    {"sizes", "System/Resource", "", ".rsizetable"},
});

constexpr std::string_view kBootup = "Pack/Bootup.pack";

// Every dump has one of these, and no mod has a reason to.
constexpr auto kSignsOfGame = std::to_array<std::string_view>(
    {archive::kDictionaryPath, "System/RegionLangMask.txt", "System/Version.txt"});

bool isLandmark(const Landmark& landmark, std::string_view name) {
  return hasStart(name, landmark.start) && hasEnding(uncompressedName(name), landmark.ending);
}

// Breath of the Wild's, which are in its Bootup.pack.
std::string memberOfBootup(std::string_view kind) {
  return lw::format("{0}2/{0}2DB.sb{1}lnk", kind, kind == "ELink" ? "e" : "s");
}

// A game that has been updated has a file for each version, and loads the newest.
Json findLandmarks(const Mount& mount) {
  Json found = Json::object();
  for (const Landmark& landmark : kLandmarks) {
    std::optional<std::string> newest;
    for (const std::string& name : mount.namesIn(landmark.folder)) {
      if (isLandmark(landmark, name) && (!newest || versionInName(name) > versionInName(*newest)))
        newest = name;
    }
    if (newest) found[landmark.name] = inFolder(landmark.folder, *newest);
  }
  for (const std::string_view kind : {"ELink", "SLink"}) {
    if (mount.locate(kBootup)) found[kind] = lw::format("{}//{}", kBootup, memberOfBootup(kind));
  }
  return found;
}

// A browser does not tell which folder a dropped one was in. Gives the path that it must have had.
std::optional<std::string> placeOfPart(Vfs& vfs, const std::string& folder) {
  const std::string_view name = fileNameOf(folder);
  if (topFolderNamed(name) != name) return std::nullopt;
  const std::vector<Host::Entry> entries = vfs.list(folder);
  const auto has = [&](std::string_view ending) {
    return std::ranges::any_of(entries, [&](auto& one) { return hasEnding(one.name, ending); });
  };
  if (name == "Actor" && has(".pack.zs")) return "Pack/Actor";
  if (name == "Pack" && has("bactorpack")) return "Actor/Pack";
  return std::string(name);
}

bool isSourceFile(const Catalogue& catalogue, const std::string& path) {
  return patchedName(path) ||
         (hasTextName(path) && catalogue.ofName(withoutTextEnding(path)) != nullptr);
}

// The folders that someone put around the mod's own.
std::string wrapperOf(const std::string& folder, const Mount::Root& root) {
  const std::string below = std::string(pathBelow(folder, root.folder).value_or("")) + "/";
  const std::string own = rootFolderOf(root.edition, root.prefix.starts_with(kDlcPrefix));
  return below.ends_with(own) ? below.substr(0, below.size() - own.size()) : "";
}

// An editor shows the main part, the DLC and the options as one tree.
std::string inTree(const std::string& option, const std::string& gamePath) {
  return option.empty() ? gamePath : lw::format("options/{}/{}", option, gamePath);
}

Json layOut(Session& session, const InFolder& request) {
  Vfs& vfs = session.project.vfs();
  const std::string& folder = request.folder;
  Mount mount(vfs, {folder}, Mount::Role::Game);
  const bool isGame = request.isGame || std::ranges::any_of(kSignsOfGame, [&](auto path) {
                        return mount.locate(path).has_value();
                      });
  if (!isGame) mount = Mount(vfs, {folder}, Mount::Role::Mod);

  const Mount::Root& first = mount.roots().front();
  const bool hasRoot = first.folder != folder || first.edition.platform != nullptr;
  const bool hasGameFolders = std::ranges::any_of(vfs.list(folder), [](const Host::Entry& one) {
    return one.isFolder && isTopFolder(one.name);
  });
  const auto isOfSource = [&](const auto& file) {
    return isSourceFile(session.project.catalogue(), file.first);
  };
  const auto describe = [&](const Mount::Root& root) {
    return Json{{"folder", pathBelow(folder, root.folder).value_or("")},
                {"prefix", root.prefix},
                {"option", root.option},
                {"inTree", inTree(root.option, root.prefix)}};
  };
  // A dump or a mod may well be called Game or Sound. Only Pack and Actor hold each other.
  const std::string_view name = fileNameOf(folder);
  const bool isWhole = hasRoot || isGame || (hasGameFolders && name != "Pack" && name != "Actor");
  const std::optional<std::string> part = isWhole ? std::nullopt : placeOfPart(vfs, folder);
  const bool isLaidOut = hasRoot || hasGameFolders || part;
  const auto hasSource = [&](const std::string& option) {
    return std::ranges::any_of(mount.files(option), isOfSource);
  };
  const bool isSource =
      !isGame && isLaidOut && (hasSource("") || std::ranges::any_of(mount.options(), hasSource));
  const bool showsMod = isSource || !mount.options().empty() || hasSignOfMod(vfs, folder);
  return {{"isGame", isGame},
          {"mayBeGame", !isGame && isWhole && !showsMod},
          {"isLaidOut", isLaidOut},
          {"isSource", isSource},
          {"part", part},
          {"wrapper", first.option.empty() ? wrapperOf(folder, first) : ""},
          {"roots", listOf(mount.roots(), describe)},
          {"landmarks", findLandmarks(mount)}};
}

Json editionOfFolder(Session& session, const InFolder& request) {
  Project& project = session.project;
  const Edition edition = project.editionOf(Mount(
      project.vfs(), {request.folder}, request.isGame ? Mount::Role::Game : Mount::Role::Mod));
  const auto describe = [](const Installing& one) {
    return Json{{"where", one.where}, {"how", one.how}};
  };
  return {{"game", edition.game != nullptr ? edition.game->title : ""},
          {"platform", edition.platform != nullptr ? edition.platform->title : ""},
          {"root", rootFolderOf(edition, false)},
          {"dlcRoot", rootFolderOf(edition, true)},
          {"dlcPrefix", kDlcPrefix},
          {"installing", listOf(waysToInstall(edition), describe)}};
}

// Takes a path in a mod, such as a guess for a file that was opened by itself.
Json placeFile(Session& /*session*/, const AtPath& request) {
  const std::optional<Place> place = placeOf(request.path);
  const std::string path = place ? gamePathOf(*place) : request.path;
  Json reply = {{"path", path},
                {"option", place ? place->option : ""},
                {"inTree", place ? Json(inTree(place->option, path)) : Json()},
                {"hasFolder", place && place->path.find('/') != std::string::npos},
                {"tableFolder", (place ? place->root : "") + "System/Resource/"}};
  for (const Landmark& landmark : kLandmarks) {
    if (folderOf(path) != landmark.folder || !isLandmark(landmark, fileNameOf(path))) continue;
    reply["landmark"] = landmark.name;
    if (place && landmark.name.ends_with("Link") && compressionOfName(path) == Compression::Yaz0) {
      reply["home"] = {{"pack", kBootup},
                       {"modPath", place->root + std::string(kBootup)},
                       {"member", memberOfBootup(landmark.name)}};
    }
  }
  return reply;
}

std::vector<std::string> walkFolder(Session& session, const AtPath& request) {
  return session.project.vfs().walk(request.path);
}

Json readStored(Session& session, const AtPath& request) {
  return bytesToJson(session.project.vfs().read(request.path));
}

}  // namespace

void addFolderRequests(Table& table) {
  table.add("layOut", layOut);
  table.add("editionOf", editionOfFolder);
  table.add("placeFile", placeFile);
  table.add("walk", walkFolder);
  table.add("readFile", readStored);
}

}  // namespace lw::api
