#pragma once

// The text of a patch, read into steps.

#include "base/error.h"
#include "formats/byml/edit/literal.h"

namespace lw::byml::edit {

inline constexpr std::string_view kPatchHeading = "BymlPatch";
inline constexpr int kPatchVersion = 1;

// A fault, or a conflict that stops a step.
class StepError : public Error {
 public:
  StepError(Span where, const std::string& message) : Error(message), span(where) {}

  Span span;
};

struct PlacedPath {
  Path steps;
  std::string text;
  Span span;

  // Of one step, if the path stands in the patch just as it reads.
  Span spanAt(size_t offset) const;
};

struct PatchStep {
  enum class Verb : uint8_t { Set, Add, Copy, Move, Remove };

  Verb verb = Verb::Set;
  Span span;
  PlacedPath path;
  std::optional<Literal> value;  // to, items or as
  std::optional<Literal> was;
  std::optional<uint32_t> wasChecksum;
  Span guardSpan;
  std::vector<std::pair<PlacedPath, Literal>> where;
  std::vector<std::pair<PlacedPath, Literal>> with;
  std::vector<PlacedPath> without;
  std::optional<PlacedPath> after;
  std::optional<PlacedPath> before;
  bool repeats = false;
};

struct PatchText {
  ParsedYaml yaml;
  std::vector<PatchStep> steps;
  Diagnostics diagnostics;
};

PatchText readPatch(std::string_view text);

}  // namespace lw::byml::edit
