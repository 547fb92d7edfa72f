#include "features/search/query.h"

#include <algorithm>

#include "base/format.h"
#include "features/param/paths.h"
#include "features/references/spellings.h"
#include "formats/xlink/edit/path.h"
#include "formats/xlink/file/database_model.h"
#include "game/layout.h"
#include "game/names.h"
#include "project/catalogue.h"

namespace lw::search {
namespace {

using references::Kind;
using references::Thing;

bool isInWord(char c) {
  return c == '_' || (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') ||
         static_cast<uint8_t>(c) >= 0x80;
}

// Tag stores a path in three pieces, and a hash map its keys as numbers.
bool isMadeByReading(std::string_view text, std::string_view fileName) {
  return text.starts_with("0x") ||
         (fileNameOf(fileName).starts_with("Tag.") &&
          text.find_first_of("|.") != std::string_view::npos) ||
         text.find('|') != std::string_view::npos;
}

// "game/romfs/Pack/A.pack.zs//Actor/B.bgyml.yml" gives "Actor/B.bgyml".
std::string resourceTyped(std::string typed) {
  std::ranges::replace(typed, '\\', '/');
  if (const size_t inside = typed.rfind("//"); inside != std::string::npos) {
    typed.erase(0, inside + 2);
  } else if (const std::optional<Place> place = placeOf(typed)) {
    typed = place->path;
  }
  const std::vector<std::string> linked = param::linkedResources(typed);
  if (!linked.empty()) return linked.front();
  return uncompressedName(patchedName(typed).value_or(withoutTextEnding(typed)));
}

std::vector<Thing> thingsInFile(const std::string& resource) {
  const std::string_view name = fileNameOf(resource);
  const auto isIt = [&](const std::string& file) {
    return resource == file || resource == fileNameOf(file);
  };
  // A bank's name may have dots of its own.
  for (size_t dot = name.find('.'); dot != std::string_view::npos; dot = name.find('.', dot + 1)) {
    const std::string stem(name.substr(0, dot));
    for (const Kind kind : {Kind::Actor, Kind::EffectBank, Kind::SoundBank}) {
      if (isIt(*references::fileOf({kind, stem}))) return {{kind, stem}, {Kind::File, resource}};
    }
    if (isIt(param::actorResource(stem))) return {{Kind::Actor, stem}, {Kind::File, resource}};
    if (name.substr(dot) == ".bwav") return {{Kind::Sound, stem}, {Kind::File, resource}};
  }
  return {{Kind::File, resource}};
}

}  // namespace

Query Query::forText(std::string text) { return {std::move(text), {}}; }

Query Query::forThings(std::vector<Thing> things) {
  std::string stem(references::stemOf(things.front()));
  return {std::move(stem), std::move(things)};
}

Query Query::forReferences(const std::string& name) {
  const bool hasFolder = name.find_first_of("/\\") != std::string::npos;
  std::vector<Thing> things;
  if (hasFolder || name.find('.') != std::string::npos) things = thingsInFile(resourceTyped(name));
  if (things.empty()) things = {{Kind::Actor, name}, {Kind::File, param::actorResource(name)}};
  for (const Kind kind : {Kind::ELinkUser, Kind::SLinkUser, Kind::Effect, Kind::Sound, Kind::Group,
                          Kind::EffectBank, Kind::SoundBank}) {
    if (!hasFolder) things.push_back({kind, name});
  }
  return forThings(std::move(things));
}

bool Query::isInName(std::string_view path) const {
  if (wantsReferences()) return false;
  const std::string_view name = text_.find('/') == std::string::npos ? fileNameOf(path) : path;
  return findIgnoringCase(name, text_) != std::string_view::npos;
}

bool Query::isIn(std::string_view string) const {
  if (!wantsReferences()) return containsIgnoringCase(string, text_);
  for (size_t at = string.find(text_); at != std::string_view::npos && !text_.empty();
       at = string.find(text_, at + 1)) {
    const size_t end = at + text_.size();
    if ((at == 0 || !isInWord(string[at - 1])) &&
        (end == string.size() || !isInWord(string[end]) || !isInWord(text_.back()))) {
      return true;
    }
  }
  return false;
}

bool Query::mayBeInBinary(std::string_view name, ByteView bare) const {
  // The one key that Tag is shown with, but does not store.
  const bool isShownKey = !wantsReferences() && containsIgnoringCase("ActorTags", text_) &&
                          bare.find("BitTable") != ByteView::npos;
  return isShownKey || isMadeByReading(text_, name) || needle_.mayBeIn(bare);
}

// Escapes, doubled quotes and folded lines spell a string otherwise.
bool Query::mayBeInYaml(std::string_view name, std::string_view text) const {
  return text_.find_first_of(" '\n") != std::string::npos ||
         text.find('\\') != std::string_view::npos || mayBeInBinary(name, text);
}

bool Query::wants(const Thing& thing) const {
  return std::ranges::any_of(things_, [&](const Thing& one) {
    return one.kind == thing.kind &&
           (one.name == thing.name ||
            (one.kind == Kind::File && one.name == fileNameOf(thing.name)));
  });
}

Hits Query::hitsOfText(const Model& model) const {
  Hits hits;
  const auto take = [&](Found found) { hits.push_back({std::move(found)}); };
  const auto* database = dynamic_cast<const xlink::DatabaseModel*>(&model);
  if (database == nullptr) {
    model.find(text_, take);
    return hits;
  }
  // Users may have their names from a list, or be known only by the hash of the text.
  const std::optional<uint32_t> hash = xlink::hashName(text_, database->layout().encoding);
  bool isInUser = false;
  for (const xlink::User& user : database->database().users) {
    isInUser = isInUser || containsIgnoringCase(displayName(user, database->store()), text_);
    if (!user.name && user.hash == hash) take({xlink::pathName(text_), ""});
  }
  if (isInUser || !model.binary() || needle_.mayBeIn(*model.binary())) model.find(text_, take);
  return hits;
}

Hits Query::hitsIn(const Model& model, std::string_view name) const {
  if (!wantsReferences()) return hitsOfText(model);
  const auto isWanted = [&](const Thing& thing, references::Role /*role*/) { return wants(thing); };
  Hits hits;
  for (references::Reference& one : model.format().naming().isSingular
                                        ? references::referencesTo(model, name, things_)
                                        : references::referencesIn(model, name, isWanted)) {
    // The others may be keys, whose values are something else.
    const bool isValue = one.role == references::Role::Use || one.role == references::Role::Parent;
    hits.push_back({{std::move(one.path), isValue ? one.spelling : ""}, one.thing.kind, one.role});
  }
  return hits;
}

}  // namespace lw::search
