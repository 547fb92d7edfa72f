#pragma once

// What a parameter file really sets, once its ancestors and its class have had their say.

#include "features/param/schema.h"
#include "formats/byml/yaml/parser.h"

namespace lw::param {

inline constexpr std::string_view kParentKey = "$parent";
inline constexpr std::string_view kTypeKey = "$type";

struct File {
  std::string name;         // for people, and unique: a path, or "archive//member"
  std::string resource;     // from the top of the romfs or of its archive
  byml::ParsedYaml parsed;  // a binary has no places
  std::string text;
  std::vector<uint32_t> offsets;  // of a binary, by node

  byml::Value root() const { return parsed.document.root(); }
  bool isText() const { return offsets.empty(); }
};

// Why a value may not be the one that the game sees.
struct Doubts {
  bool assumed = false;     // it depends on a resolve type that is not known
  bool incomplete = false;  // an ancestor could not be read

  Doubts operator|(Doubts other) const {
    return {assumed || other.assumed, incomplete || other.incomplete};
  }
};

// Descendants share the nodes that they inherit.
struct Effective {
  // Without a schema, every dictionary but a vector, a colour or a curve is an Object.
  enum class Kind : uint8_t { Value, Object, Buffer, Map };

  struct Child {
    std::string_view key;  // empty in a buffer
    const Effective* node = nullptr;
    Doubts doubts;  // these hold for all that is below, too
  };

  Kind kind = Kind::Value;
  bool ignored = false;                 // its class has no such member
  Doubts doubts;                        // about which children it has
  const File* file = nullptr;           // the nearest that writes it; null for a default
  byml::Value written;                  // there, or in the schema
  const Effective* holder = nullptr;    // what it is written in
  const Effective* replaces = nullptr;  // what the parent has in its place
  const Member* member = nullptr;       // itself, or the collection that it is an element of
  bool isElement = false;
  const Class* type = nullptr;  // of an object, if the schema has it
  std::string_view className;
  std::vector<Child> children;
  size_t weight = 1;  // nodes, with those that are shared counted each time
  size_t height = 1;

  // A buffer's keys are "0", "1" and so on.
  const Child* find(std::string_view key) const;
  std::string keyAt(size_t index) const;

  bool holds(const Child& child) const { return child.node->holder == this; }
  // Its `$type`, as written.
  std::string_view statedClass() const { return written.find(kTypeKey).string(); }
};

using Keys = std::vector<std::string>;

// Null if there is no such value.
const Effective* findByKeys(const Effective& root, const Keys& keys);
byml::Value findByKeys(byml::Value root, const Keys& keys);

// The way to a value within the file that writes it.
Keys keysInFile(const Effective& node);

// The one collection whose resolve type the game's ActorInfo table confirms.
bool isKnownToMerge(const Effective& node);

// Of anything in it.
Doubts allDoubts(const Effective& node);

bool sameEffect(const Effective& a, const Effective& b);

// "float", "list of string", a class; "" if there is nothing to tell.
std::string describeType(const Effective& node);

struct Finding {
  Severity severity = Severity::Warning;
  const File* file = nullptr;
  byml::Value at;
  bool onKey = false;
  std::string message;
  std::optional<std::string> fix;  // YAML to put in the place of the key or the value

  // In the text, or in the binary.
  Span span() const;
};

using Findings = std::vector<Finding>;

// Findings after these get no "did you mean", which takes a look at every known name.
inline constexpr size_t kMostSuggestions = 50;

}  // namespace lw::param
