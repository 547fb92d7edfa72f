#pragma once

// Paths name parts of a database: Sword/Swing/Swing_01:Volume.

#include <string>

#include "formats/xlink/edit/tree.h"

namespace lw::xlink {

// A name, in which * stands for any text.
struct Pattern {
  std::vector<std::string> pieces = {""};  // the text around the stars
  bool quoted = false;

  bool isWild() const { return pieces.size() > 1; }
  bool matches(std::string_view name) const;
};

struct PathStep {
  enum class Kind : uint8_t { Name, Section, AnyDepth };

  Kind kind = Kind::Name;
  std::optional<Pattern> name;  // a section's, without the @
  std::optional<Guid> guid;
  std::optional<Scope> scope;
  uint32_t offset = 0;
};

// What follows the colon: "Volume", "@Case" or "Scale:Min". A quoted name is always a parameter.
struct FieldName {
  std::string name;
  bool quoted = false;
  std::string member;
  uint32_t offset = 0;
};

struct Path {
  std::vector<PathStep> steps;
  std::optional<FieldName> field;
  size_t length = 0;  // of its text

  bool isWild() const;
  bool startsWithSection(std::string_view name) const;
};

enum class PathEnd : uint8_t {
  AtSpace,     // within a patch
  AtEndOfText  // from a command line, whose shell has taken the quotes around spaces
};

// Offsets, in steps and in a thrown Error, count from `offset`.
Path parsePath(std::string_view text, PathEnd end, uint32_t offset = 0);

// In the order of their NodeKind, after the user.
inline constexpr std::array<std::string_view, 5> kSectionNames = {
    "UserParams", "LocalProperties", "ActionSlots", "Properties", "AlwaysTriggers"};

std::string pathName(std::string_view name);
std::string userStep(const User& user, const Store& store);

// The step from a node's parent to it. It has a GUID only where the key is not enough.
std::string stepTo(const Tree& tree, NodeId id, const Store& store);

// All the steps after the user's, each with its slash.
std::string pathWithin(const Tree& tree, NodeId id, const Store& store);

}  // namespace lw::xlink
