#include "features/references/spellings.h"

#include <algorithm>

#include "base/format.h"
#include "features/param/paths.h"

namespace lw::references {
namespace {

std::string_view folderPart(std::string_view path) {
  return path.substr(0, path.size() - param::lastSegment(path).size());
}

std::string resourceOf(Kind kind, const std::string& name) {
  return kind == Kind::Actor ? param::actorResource(name) : name;
}

}  // namespace

std::vector<Thing> thingsAtPath(std::string_view text, bool isParent, std::string_view referrer) {
  if (isParent) {
    // A member's path starts anew within its archive.
    if (const size_t inside = referrer.rfind("//"); inside != std::string_view::npos)
      referrer.remove_prefix(inside + 2);
    std::string parent = param::parentResource(text, referrer);
    if (parent.empty()) return {};
    return {{Kind::File, std::move(parent)}};
  }
  std::vector<Thing> things;
  for (std::string& resource : param::linkedResources(text)) {
    if (param::packOfActor(resource).empty()) {
      things.push_back({Kind::File, std::move(resource)});
      continue;
    }
    const std::string_view name = std::string_view(resource).substr(resource.find('/') + 1);
    things.push_back(
        {Kind::Actor, std::string(name.substr(0, name.rfind('.', name.rfind('.') - 1)))});
  }
  return things;
}

std::string respelledPath(std::string_view text, const Thing& thing, const std::string& newName,
                          bool isParent, std::string_view referrer) {
  const std::string from = resourceOf(thing.kind, thing.name);
  const std::string to = resourceOf(thing.kind, newName);
  // The path may have the ending of a source, and folders that the built file has not.
  const std::string_view ending = text.substr(std::min(text.rfind('.'), text.size()));
  const size_t stemSize = param::lastSegment(text).size() - ending.size();
  const size_t builtEnding = param::lastSegment(from).size() - stemSize;
  const std::string_view stem = std::string_view(to).substr(0, to.size() - builtEnding);
  const std::string_view start =
      text.starts_with('?') || text.starts_with('/') ? text.substr(0, 1) : "Work/";
  for (std::string spelled : {format("{}{}{}", folderPart(text), param::lastSegment(stem), ending),
                              format("{}{}{}", start, stem, ending), format("{}{}", start, to)}) {
    const std::vector<Thing> named = thingsAtPath(spelled, isParent, referrer);
    if (named.size() == 1 && resourceOf(named[0].kind, named[0].name) == to) return spelled;
  }
  throw Error(format("no path of the form of {} can name {}", quoted(text), quoted(to)));
}

std::string_view stemOf(const Thing& thing) {
  if (thing.kind != Kind::File) return thing.name;
  const std::string_view name = param::lastSegment(thing.name);
  if (!param::classOfFile(name).empty()) return name.substr(0, name.rfind('.') + 1);
  const std::string_view stem = name.substr(0, name.find('.'));
  // The two halves of a scene are named as one.
  return name.ends_with(".bcett.byml") ? stem.substr(0, stem.rfind('_')) : stem;
}

}  // namespace lw::references
