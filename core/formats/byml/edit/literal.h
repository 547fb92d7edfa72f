#pragma once

// A value as it was typed, and what it becomes at a place in a file.

#include "formats/byml/edit/draft.h"
#include "formats/byml/typing.h"

namespace lw::byml::edit {

struct Literal {
  Value value;       // as YAML alone reads it; none if that has errors
  std::string text;  // on one line
  Span span;
  std::optional<std::string> bare;  // what it says if a string is wanted
  bool isExact = false;             // its types are as typed, whatever the file has

  static Literal of(const ParsedYaml& yaml, std::string_view source, Value value);
  static Literal of(Value value);

  // Of a value that is given alone, and that `yaml` was parsed from. Throws Error.
  static Literal given(const ParsedYaml& yaml, std::string_view value);
};

// Gives literals the types that the game reads, through settleTypes. Its functions throw Error.
// What they give lives as long as `scratch`.
class Typist {
 public:
  Typist(Value root, Document& scratch, GuideFinder findGuide)
      : root_(root), scratch_(&scratch), findGuide_(std::move(findGuide)) {}

  // To take the place of `former`.
  Value replacing(Draft& former, const Literal& literal);

  // `children` is a list or a map of what `container` is to gain.
  Value joining(Draft& container, const Literal& children);
  Value joining(Draft& map, std::string_view key, const Literal& literal);

 private:
  Value root_;
  Document* scratch_;
  GuideFinder findGuide_;
  std::optional<Document> digest_;
};

}  // namespace lw::byml::edit
