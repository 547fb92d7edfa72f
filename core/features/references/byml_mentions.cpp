#include "features/references/byml_mentions.h"

#include <algorithm>

#include "base/format.h"
#include "features/param/paths.h"
#include "features/references/spellings.h"

namespace lw::references {
namespace {

using byml::Type;
using byml::Value;

bool isPlace(std::string_view place, std::span<const Value> way) {
  for (size_t i = way.size() - 1; i > 0; --i) {
    const size_t start = place.rfind('/') + 1;
    const std::string_view step = place.substr(start);
    if (step != "*" && (way[i - 1].type() != Type::Dictionary || step != way[i].key()))
      return false;
    if (start == 0) return i == 1;
    place = place.substr(0, start - 1);
  }
  return false;
}

// The key of a value, or of the list that it is in.
std::string_view fieldOf(std::span<const Value> way) {
  const bool isItem = way[way.size() - 2].type() == Type::Array;
  return way[way.size() - (isItem ? 2 : 1)].key();
}

Role roleOfPath(std::string_view field, Kind kind, const PlaceRule* rule) {
  if (field == kParentKey) return Role::Parent;
  if (field == kRowKey) return kind == Kind::File ? Role::Definition : Role::Entry;
  return rule != nullptr ? rule->role : Role::Use;
}

// Tag names all but actors as FOLDER|NAME|ENDING.
std::string withoutBars(std::string_view entry) {
  std::string path(entry);
  std::erase(path, '|');
  return path;
}

}  // namespace

MentionReader::MentionReader(std::string_view fileName) : fileName_(fileName) {
  const std::string name = format("{}.", param::lastSegment(fileName));
  for (const PlaceRule& rule : kPlaceRules) {
    if (rule.file.starts_with('.') ? name.find(rule.file) != std::string::npos
                                   : name.starts_with(rule.file)) {
      rules_.push_back(&rule);
    }
  }
}

std::vector<Mention> MentionReader::read(std::span<const Value> way) const {
  std::vector<Mention> found;
  if (way[way.size() - 2].type() == Type::Dictionary) readText(way, true, found);
  if (way.back().type() == Type::String) readText(way, false, found);
  return found;
}

void MentionReader::readText(std::span<const Value> way, bool isKey,
                             std::vector<Mention>& found) const {
  std::string_view text = isKey ? way.back().key() : way.back().string();
  if (text.empty()) return;
  const auto fitting = std::ranges::find_if(rules_, [&](const PlaceRule* one) {
    return one->isKey == isKey && isPlace(one->place, way);
  });
  const PlaceRule* rule = fitting != rules_.end() ? *fitting : nullptr;
  const std::string_view field = isKey ? "" : fieldOf(way);

  if (text.find('/') != std::string_view::npos || field == kParentKey) {
    const bool isTagEntry = rule != nullptr && text.find('|') != std::string_view::npos;
    std::vector<Thing> things =
        thingsAtPath(isTagEntry ? withoutBars(text) : text, field == kParentKey, fileName_);
    const Mention::Form form = isTagEntry ? Mention::Form::TagEntry : Mention::Form::Path;
    for (Thing& thing : things) {
      const Role role = roleOfPath(field, thing.kind, rule);
      found.push_back({std::move(thing), role, things.size() > 1, isKey, form});
    }
    return;
  }
  if (rule != nullptr) {
    if (text.ends_with(rule->ending)) text.remove_suffix(rule->ending.size());
    found.push_back({{rule->kind, std::string(text)}, rule->role, false, isKey});
    return;
  }
  for (const FieldRule& one : kFieldRules) {
    if (field.ends_with(one.ending))
      found.push_back({{one.kind, std::string(text)}, Role::Use, one.isGuess});
  }
}

std::string MentionReader::respelled(const Mention& mention, std::string_view text,
                                     const std::string& newName) const {
  if (mention.form == Mention::Form::Name)
    return format("{}{}", newName, text.substr(mention.thing.name.size()));
  const bool isParent = mention.role == Role::Parent;
  if (mention.form == Mention::Form::Path)
    return respelledPath(text, mention.thing, newName, isParent, fileName_);
  std::string path = respelledPath(withoutBars(text), mention.thing, newName, false, fileName_);
  const size_t name = path.rfind('/') + 1;
  return path.insert(path.find('.', name), "|").insert(name, "|");
}

}  // namespace lw::references
