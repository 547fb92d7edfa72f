#pragma once

// The game's classes, as the files of dt-12345/totk_params and of ActorTool describe them.

#include <map>

#include "base/diagnostic.h"
#include "base/error.h"
#include "features/param/value_type.h"

namespace lw::param {

enum class Shape : uint8_t { Prop, Embed, Buffer, Map, EnumMap };

// What becomes of the parent's collection when a child has its own: resolve types 0, 1 and 2.
enum class Inheritance : uint8_t { Replace, Add, Merge };

struct Member {
  std::string name;
  Shape shape = Shape::Prop;
  ValueType type;                 // of a prop, or of elements that are values
  std::string className;          // of an embed, or of elements that are objects
  std::vector<std::string> keys;  // of an enum map; there may be more
  std::optional<Inheritance> inheritance;
  uint32_t count = 0;    // of a buffer of fixed length
  byml::Value fallback;  // the default of a prop or an element, if it is known
  std::string sideKey;   // under which a side file lists its names or keys

  bool holdsObjects() const { return !className.empty(); }
  // `inheritance`, or else the likeliest.
  Inheritance assumedInheritance() const;
};

// "float", "list of strings"
std::string describe(const Member& member);

struct Class {
  std::string name;
  std::optional<std::string> base;   // only the older shape of schema tells
  std::vector<Member> members;       // by name, with those of its bases
  std::vector<std::string> skipped;  // members that the schema describes in no known way, by name

  const Member* find(std::string_view member) const;
  bool skips(std::string_view member) const;
};

class Schema {
 public:
  // Takes the JSON of a schema, which replaces any earlier one, or of a side file, in any order.
  // Gives a warning for each class or member that it had to skip, which is then treated as if there
  // were no schema. Throws Error, and then has not changed.
  std::vector<std::string> add(std::string_view text);

  // Whether a text starts like one that `add` takes.
  static bool looksLikeSchema(std::string_view text);

  const Class* find(std::string_view name) const;
  const std::map<std::string, Class, std::less<>>& classes() const { return classes_; }

  // True also where the schema cannot tell.
  bool derives(const Class& derived, std::string_view base) const;

  bool hasResolveTypes() const { return !classes_.empty() && !classes_.begin()->second.base; }
  // The usual names of the files that would complete it.
  std::vector<std::string_view> missingFiles() const;

  struct SideEntry {
    std::vector<std::string> names;
    byml::Value fallback;
  };

 private:
  void applySideFiles();

  std::map<std::string, Class, std::less<>> classes_;
  std::map<std::string, SideEntry, std::less<>> sideEntries_;
  byml::Document defaults_;
};

}  // namespace lw::param
