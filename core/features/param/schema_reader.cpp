#include "features/param/schema_reader.h"

#include <algorithm>

#include "base/format.h"
#include "base/spelling.h"
#include "features/param/schema_json.h"

namespace lw::param {
namespace {

constexpr auto kComposites =
    std::to_array<std::string_view>({"PropBuffer", "PropMap", "PropEnumMap", "TypedParamBuffer",
                                     "TypedParamMap", "TypedParamEnumMap"});
constexpr auto kCompositeShapes = std::to_array({Shape::Buffer, Shape::Map, Shape::EnumMap});

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string textField(const Json& record, const char* key) {
  const Json& text = field(record, key);
  if (!text.is_string() || text.get_ref<const std::string&>().empty()) {
    throw Error(lw::format("\"{}\" must be a name", key));
  }
  return text.get<std::string>();
}

std::optional<uint64_t> integerField(const Json& record, const char* key) {
  const Json& number = field(record, key);
  if (number.is_null()) return std::nullopt;
  if (!number.is_number_integer()) throw Error(lw::format("\"{}\" must be a whole number", key));
  return number.get<uint64_t>();
}

ValueType readType(const Json& record, const char* key) {
  const Json& type = field(record, key);
  if (type.is_array()) return {.kind = ValueKind::Enum, .names = readNames(type)};
  ValueType named = valueTypeNamed(textField(record, key));
  if (named.kind == ValueKind::Unknown) {
    throw Error("unknown type " + lw::quoted(textField(record, key)));
  }
  return named;
}

// Sets the shape, and says whether the elements are objects.
bool readCompositeKind(std::string_view name, Member& member) {
  const size_t index = std::ranges::find(kComposites, name) - kComposites.begin();
  if (index == kComposites.size()) {
    throw Error(
        lw::format("unknown composite {}{}", lw::quoted(name), suggestChoice(name, kComposites)));
  }
  member.shape = kCompositeShapes[index % kCompositeShapes.size()];
  return index >= kCompositeShapes.size();
}

// T in "pp__PropMap<T>" and in "pp__PropEnumMap<Name,T>".
std::string_view lastArgument(std::string_view packed) {
  const size_t start = packed.find_last_of("<,") + 1;
  if (start == 0 || !packed.starts_with("pp__") || !packed.ends_with('>') ||
      start + 1 == packed.size()) {
    throw Error("unknown composite " + lw::quoted(packed));
  }
  return packed.substr(start, packed.size() - start - 1);
}

class ClassReader {
 public:
  ClassReader(std::string name, byml::Document& defaults, std::vector<std::string>& notes)
      : defaults_(&defaults), notes_(&notes) {
    class_.name = std::move(name);
  }

  Class read(const Json& record) {
    if (record.contains("Base")) {
      class_.base = replaced(replaced(textField(record, "Base"), "::sTypeInfo", ""), "::", "__");
    }
    readGroup(record, "Props", &ClassReader::readProp);
    readGroup(record, "Embeds", &ClassReader::readEmbed);
    readGroup(record, "Composites",
              class_.base ? &ClassReader::readPackedComposite : &ClassReader::readComposite);
    for (auto& [name, member] : members_) {
      if (member) {
        class_.members.push_back(std::move(*member));
      } else {
        class_.skipped.push_back(name);
      }
    }
    return std::move(class_);
  }

 private:
  using Read = void (ClassReader::*)(const Json&, Member&);

  void readGroup(const Json& record, const char* key, Read readOne) {
    const Json& group = field(record, key);
    if (!group.is_object()) throw Error(lw::format("it must have an object called \"{}\"", key));
    for (auto entry = group.begin(); entry != group.end(); ++entry) {
      const auto [known, isNew] = members_.try_emplace(entry.key(), Member{entry.key()});
      try {
        if (!isNew) throw Error("there are two members of this name");
        (this->*readOne)(*entry, *known->second);
      } catch (const Error& error) {
        known->second.reset();
        notes_->push_back(lw::format("the member {} of {} is skipped: {}", lw::quoted(entry.key()),
                                     printable(class_.name), error.what()));
      }
    }
  }

  void readProp(const Json& record, Member& member) {
    const Json& type = field(record, "Type");
    if (class_.base && type.is_string() && type.get_ref<const std::string&>() == member.name) {
      member.type.kind = ValueKind::Enum;
      member.sideKey =
          lw::format("{}{}::{}>", kAccessorKey, replaced(class_.name, "__", "::"), member.name);
    } else {
      member.type = readType(record, "Type");
    }
    if (!record.contains("Value")) throw Error("it has no \"Value\"");
    member.fallback = readDefault(field(record, "Value"), member.type, *defaults_);
  }

  // NOLINTNEXTLINE(readability-convert-member-functions-to-static): it is passed to readGroup
  void readEmbed(const Json& record, Member& member) {
    member.shape = Shape::Embed;
    member.className = textField(record, "Type");
  }

  void readComposite(const Json& record, Member& member) {
    if (readCompositeKind(textField(record, "Type"), member)) {
      member.className = textField(record, "TypedParam Type");
    } else {
      member.type = readType(record, "Prop Type");
      member.type.isDoubtful = member.type.kind == ValueKind::String;
      member.fallback = readElementDefault(field(record, "Default"), member.type,
                                           field(record, "Prop Type"), *defaults_);
    }
    if (member.shape == Shape::EnumMap) member.keys = readNames(field(record, "Enum Type"));
    const uint64_t count = integerField(record, "Count").value_or(0);
    if (member.shape == Shape::Buffer && count <= INT32_MAX) {
      member.count = static_cast<uint32_t>(count);
    }
    if (const std::optional<uint64_t> bits = integerField(record, "Resolve Type")) {
      // There may be junk above the low half.
      const auto type = static_cast<uint32_t>(*bits);
      if (type <= 2) member.inheritance = static_cast<Inheritance>(type);
    }
  }

  // NOLINTNEXTLINE(readability-convert-member-functions-to-static): it is passed to readGroup
  void readPackedComposite(const Json& record, Member& member) {
    const std::string packed = textField(record, "Type");
    const std::string_view element = lastArgument(packed);
    if (readCompositeKind(std::string_view(packed).substr(4, packed.find('<') - 4), member)) {
      member.className = element;
    } else {
      // A name of its own may stand for an enum, but also for a vector or a colour.
      member.type = valueTypeNamed(element);
      member.type.isDoubtful =
          member.type.kind == ValueKind::String && member.shape != Shape::Buffer;
    }
    if (member.shape == Shape::EnumMap) member.sideKey = packed;
  }

  Class class_;
  std::map<std::string, std::optional<Member>> members_;
  byml::Document* defaults_;
  std::vector<std::string>* notes_;
};

void readEntry(const std::string& key, const Json& entry, byml::Document& defaults,
               SchemaFile& file) {
  if (key.starts_with(kPropEnumMapKey)) {
    if (!entry.is_array() || entry.size() != 2) throw Error("expected its names and a default");
    file.sideEntries[key] = {
        readNames(entry[0]),
        readElementDefault(entry[1], valueTypeNamed(lastArgument(key)), Json(), defaults)};
  } else if (key.starts_with(kAccessorKey) || key.starts_with(kObjectEnumMapKey)) {
    if (!entry.is_string()) file.sideEntries[key] = {readNames(entry)};
  } else if (!key.ends_with("__DUPLICATE")) {
    file.classes.emplace(key, ClassReader(key, defaults, file.notes).read(entry));
  }
}

}  // namespace

SchemaFile readSchemaFile(std::string_view text, byml::Document& defaults) {
  const Json json = parsePythonJson(text);
  SchemaFile file;
  std::string firstFault;
  for (auto entry = json.begin(); json.is_object() && entry != json.end(); ++entry) {
    try {
      readEntry(entry.key(), *entry, defaults, file);
    } catch (const Error& error) {
      const std::string name = lw::quoted(entry.key());
      if (firstFault.empty()) firstFault = lw::format("{}: {}", name, error.what());
      file.notes.push_back(lw::format("{} is skipped: {}", name, error.what()));
    }
  }
  if (file.classes.empty() && file.sideEntries.empty()) {
    throw Error(firstFault.empty() ? "this is not a schema: it describes no classes"
                                   : "this is not a sound schema: " + firstFault);
  }
  constexpr size_t kMostNotes = 10;
  if (file.notes.size() > kMostNotes + 1) {
    file.notes[kMostNotes] = lw::format("{} more are skipped", file.notes.size() - kMostNotes);
    file.notes.resize(kMostNotes + 1);
  }
  return file;
}

}  // namespace lw::param
