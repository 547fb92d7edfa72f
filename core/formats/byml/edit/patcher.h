#pragma once

// Carries out the steps of a patch. Its parts are in patch_values.cpp and patch_items.cpp.

#include "formats/byml/edit/patch.h"
#include "formats/byml/edit/patch_steps.h"
#include "formats/byml/edit/select.h"

namespace lw::byml::edit {

class Patcher {
 public:
  Patcher(const Document& document, std::string_view fileName, OnMismatch onMismatch,
          const GuideFinder& findGuide)
      : meaning_(document, fileName),
        fileName_(fileName),
        root_(meaning_.root(), meaning_.rule()),
        typist_(meaning_.root(), scratch_, findGuide),
        onMismatch_(onMismatch) {}

  // Throws StepError. For a path with a wildcard, gives the count of what it reached.
  std::optional<size_t> run(const PatchStep& step);

  Diagnostics takeWarnings() { return std::move(warnings_); }
  // Throws Error.
  Document finish();

 private:
  // These are given the place that the step's path names.
  void runOn(Draft& target, const PatchStep& step, bool isUnsure);
  void set(Draft& target, const PatchStep& step);
  void remove(Draft& target, const PatchStep& step);
  void add(Draft& container, const PatchStep& step);
  void copy(Draft& source, const PatchStep& step);
  void move(Draft& item, const PatchStep& step);

  void runWithoutTarget(const Reach& reach, const PatchStep& step);
  void create(const Reach& reach, const PlacedPath& path, const Literal& literal);
  void addChild(Draft& container, Value child, Draft* before, const PatchStep& step);
  void editCopy(Draft& copy, const PatchStep& step);
  // What to insert before. Null is the end.
  Draft* placeFor(Draft& container, const PatchStep& step);

  static Reach reachOf(Draft& from, const PlacedPath& path);
  Value typed(Draft& former, const Literal& literal);
  bool has(Draft& draft, const Literal& literal);
  bool isAsItWas(Draft& draft, const PatchStep& step);
  // Says whether to go on with the step, or throws.
  bool takesPatch(Span span, const std::string& message, bool canTake = true);
  // Copies and wildcards could otherwise make a file without end.
  void weigh(Value value, Span span);

  Meaning meaning_;
  std::string_view fileName_;
  Document scratch_;
  Draft root_;
  Typist typist_;
  OnMismatch onMismatch_;
  Diagnostics warnings_;
  uint64_t weight_ = 0;
};

// The child of `container` that a new one would repeat: one of its key, or else one equal to it.
Draft* findRepeat(Draft& container, std::string_view key, Value child, Document& scratch);

// Gives an Error of `action` a place.
template <typename Action>
auto atSpan(Span span, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    throw StepError(span, error.what());
  }
}

}  // namespace lw::byml::edit
