// Paths, patches and diffs of BYML.

#include <array>

#include "formats/byml/edit/merge.h"
#include "formats/byml/edit/patch.h"
#include "formats/byml/edit/query.h"
#include "formats/byml/tables/tables.h"
#include "formats/byml/yaml/parser.h"
#include "fuzz/targets/readers.h"

namespace lw::test::fuzz {
namespace {

// One that a file could hold. Aliases could make it huge.
std::optional<byml::Document> editableDocument(ByteView text) {
  if (text.find('&') != ByteView::npos) return std::nullopt;
  byml::ParsedYaml parsed = byml::parseYaml(text);
  if (countErrors(parsed.diagnostics) > 0 || !isContainer(parsed.document.root().type()) ||
      !unlessRefused([&] { return byml::tidy(parsed.document, ""); })) {
    return std::nullopt;
  }
  return std::move(parsed.document);
}

void requireDiffGives(const byml::Document& original, const byml::Document& changed) {
  const std::array mods = {&changed};
  require(sameMeaning(byml::Merge(original, mods, "").combine({}), changed, ""),
          "a diff gives the mod");
  require(byml::looksLikePatch(byml::writePatch(original, changed, "")), "a patch can be written");
}

}  // namespace

void tryBymlEdit(ByteView input) {
  constexpr ByteView kDivider = "\n===\n";
  const size_t divider = input.find(kDivider);
  if (divider == ByteView::npos) return;
  const std::optional<byml::Document> original = editableDocument(input.substr(0, divider));
  if (!original) return;
  const ByteView edit = input.substr(divider + kDivider.size());
  if (byml::looksLikePatch(edit)) {
    for (const OnMismatch choice : {OnMismatch::Fail, OnMismatch::TakePatch}) {
      const byml::Patched patched = byml::applyPatch(*original, "", edit, choice);
      for (const Diagnostic& one : patched.diagnostics) {
        require(one.span.end() <= edit.size(), "a fault is inside the patch");
      }
      if (countErrors(patched.diagnostics) == 0) requireDiffGives(*original, patched.document);
    }
  } else if (edit.starts_with('/')) {
    const ByteView path = edit.substr(0, edit.find('\n'));
    const ByteView value = edit.substr(std::min(path.size() + 1, edit.size()));
    unlessRefused([&] { return byml::getValues(*original, "", path); });
    unlessRefused([&] { return byml::setValues(*original, "", path, value); });
  } else if (const std::optional<byml::Document> changed = editableDocument(edit)) {
    requireDiffGives(*original, *changed);
  }
}

Seeds bymlEditSeeds() {
  const std::string table =
      "- {__RowId: Jam, A: 1, B: 0.5, C: [a, b, a], D: !h32 {1: x}, E: [{P: 0.5}, {P: 1.5}]}\n"
      "- {__RowId: Tea, A: 2, F: [{K: a, L: b}, {K: a, L: c}]}\n===\n";
  const std::string patch = table + "BymlPatch: 1\nSteps:\n";
  const std::string tags = "{ActorTags: {Cup: [Hot], Pan: []}, TagList: [Big]}\n===\n";
  return {table + "/Jam/B\n3",
          table + "/**/P\n!f64 2",
          table + "/Tea/F/K=a,L=c/M\n[1, 2]",
          table + "/Jam/C/=a~n2\nz",
          table + "[{__RowId: Jam, A: 1.0, C: [b, a], D: !h32 {2: x}, E: [{P: 1.5}]}]",
          patch + "- {set: /*/A, to: 3, where: {A: 1}}\n- {remove: /Jam/D/0x1, was: x}",
          patch + "- {copy: /Jam, as: Fig, with: {D/2: y, G: 1}, without: [A]}",
          patch + "- {add: /Jam/C, items: [c], after: =b}\n- {move: /Jam/E/1, before: 0}",
          patch + "- {set: /Jam/E/0@00000000/P, to: 2, wasChecksum: !u 1, exact: true}",
          tags + "BymlPatch: 1\nSteps:\n- {add: /ActorTags/*, items: [New]}",
          "{Actors: [{name: a}], Hashes: []}\n===\n{Actors: [{name: b}, {name: a}], Hashes: []}"};
}

}  // namespace lw::test::fuzz
