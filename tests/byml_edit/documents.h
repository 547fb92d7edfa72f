#pragma once

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <deque>

#include "formats/byml/edit/merge.h"
#include "formats/byml/edit/patch.h"
#include "formats/byml/yaml/parser.h"
#include "formats/byml/yaml/printer.h"

namespace lw::byml {

// Keys may be repeated, and no text is no file.
inline Document documentOf(std::string_view yaml) {
  if (yaml.empty()) return {};
  ParsedYaml parsed = parseYaml(yaml);
  for (const Diagnostic& one : parsed.diagnostics) {
    INFO(yaml);
    if (one.message.find("is repeated") == std::string::npos) FAIL(one.message);
  }
  return std::move(parsed.document);
}

inline std::string lineOf(const Document& document) { return printValue(document.root()); }

inline Merge mergeOf(const Document& original, const std::vector<const Document*>& mods,
                     std::string_view name = "") {
  return {original, mods, name};
}

// The result, or each conflict. Both must be the same with the mods the other way round.
inline std::string merged(std::string_view original, const std::vector<std::string>& mods,
                          std::string_view name = "") {
  const Document base = documentOf(original);
  std::deque<Document> documents;
  std::vector<const Document*> all;
  all.reserve(mods.size());
  for (const std::string& mod : mods) all.push_back(&documents.emplace_back(documentOf(mod)));
  const auto outcome = [&] {
    const Merge merge = mergeOf(base, all, name);
    std::string text;
    for (const Conflict& one : merge.conflicts()) text += one.path + ": " + one.reason + ";";
    return text.empty() ? lineOf(merge.combine({})) : text;
  };
  std::string forwards = outcome();
  std::ranges::reverse(all);
  CHECK(outcome() == forwards);
  return forwards;
}

inline std::string patchOf(std::string_view steps) {
  return "BymlPatch: 1\nSteps:\n" + std::string(steps) + "\n";
}

// The result, or the text at the first error and its message.
inline std::string patched(std::string_view original, std::string_view patch,
                           OnMismatch onMismatch = OnMismatch::Fail) {
  const Patched result = applyPatch(documentOf(original), "", patch, onMismatch);
  for (const Diagnostic& one : result.diagnostics) {
    if (one.severity != Severity::Error) continue;
    return "<" + std::string(patch.substr(one.span.offset, one.span.length)) + "> " + one.message;
  }
  return lineOf(result.document);
}

inline std::string patchBetween(std::string_view from, std::string_view to) {
  return writePatch(documentOf(from), documentOf(to), "");
}

}  // namespace lw::byml
