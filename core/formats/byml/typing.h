#pragma once

// The one place that decides the type of what a text leaves untagged. A game that asks for a float
// does not find an integer, so `3` typed for a float must be stored as 3.0.

#include <functional>
#include <memory>
#include <optional>

#include "formats/byml/yaml/parser.h"

namespace lw::byml {

// What a file's class and its ancestors say of a place in it.
class TypeGuide {
 public:
  struct Answer {
    Type declared = Type::Null;  // by a schema; null if none says
    Value inherited;             // what an ancestor has at the place, or at a container above it
    size_t inheritedAt = 0;      // which of those it is: an index into the way
  };

  virtual ~TypeGuide() = default;

  // `way` is the values of the text from its root down to the place.
  virtual Answer at(std::span<const Value> way) const = 0;
};

// The guide to a map of YAML on one line, which is a part of some file. It may give null.
using GuideFinder = std::function<std::unique_ptr<TypeGuide>(const std::string& part)>;

// Each may be missing.
struct TypeSources {
  const TypeGuide* guide = nullptr;
  Value base;                   // the root of the file that the text is an edit of
  std::vector<Value> examples;  // roots of related files, nearest first; they say nothing of shape
};

// Gives each untagged number the type of the first of these that knows one: the schema, the base,
// the parent, the item's siblings in the base and then in the text, and the examples. What is as in
// the base stays so. A number that does not fit, and a slip of shape, are errors in
// `text.diagnostics`. Values of the text stay valid.
void settleTypes(ParsedYaml& text, const TypeSources& sources);

// An untagged number of a text as the given type, if that holds it exactly.
std::optional<Node> untaggedNumberAs(const ParsedYaml& text, Value number, Type wanted);

}  // namespace lw::byml
