#include "features/param/paths.h"

#include <array>

#include "base/encoding.h"
#include "base/format.h"

namespace lw::param {
namespace {

constexpr std::string_view kSourceTree = "Work/";
constexpr std::string_view kActorFolder = "Actor/";
constexpr std::string_view kActorEnding = ".engine__actor__ActorParam.bgyml";

struct Conversion {
  std::string_view source;
  std::string_view built;
  std::string_view flatFolder;  // where it goes, if it loses its own folders
};

constexpr auto kConversions = std::to_array<Conversion>({
    {".gyml", ".bgyml"},
    {".root.ain", ".root.ainb", "AI/"},
    {".root.as", ".root.asb", "AS/"},
    {".evfc", ".bfevfl"},
    {".evtm", ".bfevfl"},
    {".phcl", ".bphcl"},
    {".phhb", ".bphhb"},
    {".phsh", ".Nin_NX_NVN.bphsh"},
    {".cutinfo", ".cutinfo"},
});

bool dropPrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool dropSuffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

// Hosts join these paths to a folder, so none may lead out of it, on any system.
std::string normalise(std::string_view path) {
  if (path.find_first_of(std::string_view("\\:\0", 3)) != std::string_view::npos) return "";
  if (findInvalidUtf8(path)) return "";
  std::string result;
  while (!path.empty()) {
    const std::string_view segment = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(segment.size() + 1, path.size()));
    if (segment.empty() || (segment == ".." && result.empty())) return "";
    if (segment == "..") {
      const size_t slash = result.rfind('/');
      result.resize(slash == std::string::npos ? 0 : slash);
    } else if (segment != ".") {
      if (!result.empty()) result += '/';
      result += segment;
    }
  }
  return result;
}

std::vector<std::string> builtFrom(std::string_view source) {
  for (const auto& [ending, built, flatFolder] : kConversions) {
    if (!dropSuffix(source, ending)) continue;
    return {format("{}{}{}", flatFolder, flatFolder.empty() ? source : lastSegment(source), built)};
  }
  if (dropSuffix(source, ".bcett.json") && dropPrefix(source, "Banc/Scene/")) {
    return {format("Banc/{}_Static.bcett.byml", source),
            format("Banc/{}_Dynamic.bcett.byml", source)};
  }
  return {};
}

}  // namespace

std::string_view lastSegment(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

std::string_view classOfFile(std::string_view path) {
  std::string_view name = lastSegment(path);
  const bool isYaml = dropSuffix(name, ".yml") || dropSuffix(name, ".yaml");
  const bool isParams = dropSuffix(name, ".bgyml") || dropSuffix(name, ".gyml");
  const size_t dot = name.rfind('.');
  name.remove_prefix(dot + 1);
  if (isParams && dot != std::string_view::npos) return name;
  return (isParams || isYaml) && name.find("__") != std::string_view::npos ? name : "";
}

std::string parentResource(std::string_view path, std::string_view referrer) {
  std::string_view folder;
  if (path.starts_with("./") || path.starts_with("../")) {
    folder = referrer.substr(0, referrer.rfind('/') + 1);
  } else if (dropPrefix(path, "?")) {
    return normalise(path);
  } else if (!dropPrefix(path, kSourceTree) && !dropPrefix(path, "/")) {
    return "";
  }
  const std::string_view ending = dropSuffix(path, ".gyml") ? ".bgyml" : "";
  return normalise(format("{}{}{}", folder, path, ending));
}

std::vector<std::string> linkedResources(std::string_view path) {
  std::vector<std::string> resources;
  if (dropPrefix(path, kSourceTree)) {
    resources = builtFrom(path);
  } else if ((dropPrefix(path, "?") || dropPrefix(path, "/")) &&
             lastSegment(path).find('.') != std::string_view::npos) {
    resources.emplace_back(path);
  }
  for (std::string& resource : resources) resource = normalise(resource);
  std::erase(resources, "");
  return resources;
}

std::string packOfActor(std::string_view resource) {
  if (!dropPrefix(resource, kActorFolder) || !dropSuffix(resource, kActorEnding)) return "";
  return format("Pack/Actor/{}.pack.zs", resource);
}

std::string actorResource(std::string_view actor) {
  return format("{}{}{}", kActorFolder, actor, kActorEnding);
}

}  // namespace lw::param
