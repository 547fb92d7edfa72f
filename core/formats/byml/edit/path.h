#pragma once

// The text of paths: reading it, and writing the step for a child.

#include <optional>
#include <string>

#include "formats/byml/tables/rules.h"

namespace lw::byml::edit {

// A text, in the pieces between its stars.
struct Pattern {
  std::vector<std::string> pieces = {""};

  bool isWild() const { return pieces.size() > 1; }
  const std::string& text() const { return pieces[0]; }
  bool fits(std::string_view text) const;
};

// What a step means depends on whether it is taken in a map or in a list, so it is read both ways.
struct PathStep {
  struct Test {
    std::string field;  // or kItself
    Pattern value;
  };

  size_t offset = 0;
  Pattern name;
  bool isEmpty = false;   // nothing was typed, as after a last slash
  bool descends = false;  // **
  uint32_t nth = 0;       // ~n2: which of several, from 1

  std::optional<uint32_t> index;     // 3
  std::optional<uint32_t> checksum;  // 3@1a2b3c4d
  std::vector<Test> tests;           // Field=Value,Other=Value

  ListKey testedKey() const;
};

using Path = std::vector<PathStep>;

// The first slash may be left out. Throws Error, with an offset.
Path parsePath(std::string_view text);

bool hasWildcard(const Path& path);

// The step for a key of a map.
std::string keyStep(std::string_view key);

// The step for the item of a list with these key fields. Plain steps name no field.
std::string itemStep(const ListKey& key, Value field, Value second, bool isPlain);

// A string, or an integer as paths show it.
std::string shownName(Value field);

// What key fields are compared by: a string, or an integer's bits in decimal, with a NUL between
// two. Nothing if one is of another type.
std::optional<std::string> comparedName(const ListKey& key, Value field, Value second);

// The bits of an integer that was typed.
std::optional<uint64_t> parseKeyNumber(std::string_view text);

// Names the children of one container, so that each step picks only its child.
class ChildNames {
 public:
  ChildNames(Value container, const TableRule& rule, const ListKey& key)
      : container_(container), key_(key), isPlain_(static_cast<bool>(rule.key)) {}

  std::string step(uint32_t index);

 private:
  std::optional<std::string> nameOf(Value child) const;

  Value container_;
  ListKey key_;
  bool isPlain_;
  std::vector<uint32_t> nth_;  // 0 if the name is not repeated
};

// For people: the root is "/".
inline std::string shownPath(const std::string& path) { return path.empty() ? "/" : path; }

}  // namespace lw::byml::edit
