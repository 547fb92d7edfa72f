#include "byml_edit/documents.h"

namespace lw::byml {
namespace {

constexpr std::string_view kShelf =
    "[{Colour: Red, Kind: Jar, Price: 3, Shelf: 2, Size: 1, Weight: 0.5, __RowId: Jam}]";

TEST_CASE("a BYML patch is told from a file's text", "[byml-edit]") {
  CHECK(looksLikePatch("BymlPatch: 1"));
  CHECK(looksLikePatch("\xEF\xBB\xBF# Mine\r\n\r\n---\r\nBymlPatch : 1"));
  CHECK_FALSE(looksLikePatch("BymlPatches: 1"));
  CHECK_FALSE(looksLikePatch("Steps: []"));
  CHECK_FALSE(looksLikePatch("# BymlPatch: 1"));
}

// Whatever else changes, these must be read as they are.
TEST_CASE("the steps of a version 1 BYML patch", "[byml-edit]") {
  CHECK(patched("{L: [a, b, c], M: {x: 0.5, z: 1}}", patchOf(R"(
- {set: /M/x, to: 2, was: 0.5}
- {add: /M, items: {w: k}}
- {remove: /M/z, was: 1}
- {add: /L, after: a, items: [p, q]}
- {move: /L/=c, before: =a}
- {copy: /M, as: K, with: {x: 3}, without: [w]})")) ==
        "{K: {x: 3.0}, L: [c, a, p, q, b], M: {w: k, x: 2.0}}");
  CHECK(patched("[{u: [1], v: 0.5}]", patchOf("- {remove: /5@41d63c74}")) == "[]");
  CHECK(patchBetween("{a: [{v: 0.5, w: [x]}]}", "{}") ==
        patchOf("- {remove: /a, wasChecksum: !u 0xa5e0c174}"));
}

TEST_CASE("was guards a step of a BYML patch", "[byml-edit]") {
  const std::string patch = patchOf("- {set: /a, to: 2, was: 1}");
  CHECK(patched("{a: 2}", patch) == "{a: 2}");
  CHECK(patched("{a: 5}", patch) ==
        "<1> conflict: /a is now 5, which is neither this nor the new value");
  CHECK(patched("{a: 5}", patch, OnMismatch::KeepFile) == "{a: 5}");
  CHECK(patched("{a: 5}", patch, OnMismatch::TakePatch) == "{a: 2}");
  CHECK(patched("{}", patch, OnMismatch::KeepFile) == "{}");
  CHECK(patched("{a: 5}", patchOf("- {remove: /a, was: 1}")).starts_with("<1> conflict"));
  CHECK(patched("{a: 5}", patchOf("- {add: /, items: {a: 1}}")).starts_with("<{a: 1}> conflict"));
}

TEST_CASE("a wildcard in a BYML patch is counted", "[byml-edit]") {
  const Patched result =
      applyPatch(documentOf("[{K: a, N: 1}, {K: b, N: 1}, {K: a, N: 2}, {K: a}]"), "",
                 patchOf("# Cheaper\n- {set: /*/N, to: 0, where: {K: a}}"), OnMismatch::Fail);
  CHECK(lineOf(result.document) == "[{K: a, N: 0}, {K: b, N: 1}, {K: a, N: 0}, {K: a}]");
  REQUIRE(result.counts.size() == 1);
  CHECK(result.counts[0].line == 4);
  CHECK(result.counts[0].count == 2);
  CHECK(patched("{}", patchOf("- {remove: /*}")) == "</*> nothing in the file fits this");
}

TEST_CASE("a fault in a BYML patch has a place and a suggestion", "[byml-edit]") {
  CHECK(patched(kShelf, patchOf("- {set: /Jamm/Price, to: 1}")) ==
        "<Jamm> / has no 'Jamm'; did you mean 'Jam'?");
  CHECK(patched(kShelf, patchOf("- {remov: /Jam}")) ==
        "<remov> 'remov' is no kind of step; did you mean 'remove'?");
  CHECK(patched(kShelf, patchOf("- {set: /Jam/Price}")) == "<set> a 'set' step needs 'to'");
  CHECK(patched(kShelf, patchOf("- {set: /Jam/Price, to: 1, wass: 2}")).ends_with("'was'?"));
  CHECK(patched(kShelf, patchOf("- {set: /Jam/Price, to: 1.5}")).starts_with("<1.5> "));
  CHECK(patched(kShelf, "BymlPatch: 2").ends_with("needs a newer Linkwright"));
}

TEST_CASE("a new row that resembles an old one is written as a copy", "[byml-edit]") {
  std::string mod(kShelf);
  mod.insert(1, "{Colour: Red, Kind: Jar, Price: 7, Shelf: 2, Weight: 0.5, __RowId: Relish}, ");
  const std::string patch = patchBetween(kShelf, mod);
  CHECK(patch == patchOf("- {copy: /Jam, as: Relish, with: {Price: 7}, without: [Size]}"));
  const std::string once = patched(kShelf, patch);
  CHECK(patched(once, patch) == once);
}

TEST_CASE("a written BYML patch applies on top of another mod", "[byml-edit]") {
  CHECK(patched("[z, a, b]", patchBetween("[a, b]", "[a, x, b]")) == "[z, a, x, b]");
  CHECK(patched("[z, b]", patchBetween("[a, b]", "[a, x, b]")) == "[z, x, b]");
  CHECK(patched("[a, x]", patchBetween("[a]", "[a, x]")) == "[a, x]");
  CHECK(
      patched("[{u: {v: 5, w: 1}}]", patchBetween("[{u: {v: 1, w: 1}}]", "[{u: {v: 1, w: 2}}]")) ==
      "[{u: {v: 5, w: 2}}]");
  CHECK(patched("[{u: [2]}]", patchBetween("[{u: [1]}]", "[]")).find("conflict") !=
        std::string::npos);
  const std::string unkeyed = patchBetween("[{P: 0.5, Q: 1.5}]", "[{P: 0.5, Q: 2.5}]");
  CHECK(patched("[{P: 9.5, Q: 1.5}, {P: 0.5, Q: 1.5}]", unkeyed) ==
        "[{P: 9.5, Q: 1.5}, {P: 0.5, Q: 2.5}]");
  CHECK(patched("[{P: 9.5, Q: 1.5}]", unkeyed).find("conflict") != std::string::npos);
}

TEST_CASE("a written BYML patch keeps changed types and repeats", "[byml-edit]") {
  for (const auto& [from, to] : {std::pair{"{a: 1.0}", "{a: 1}"},
                                 {"{a: x}", "{a: 1}"},
                                 {"[a]", "[a, a]"},
                                 {"{a: 1}", "{a: 1, a: 2, b: {c: 1, c: 2}}"},
                                 {"", "{a: 1}"}}) {
    CHECK(patched(from, patchBetween(from, to)) == to);
  }
}

}  // namespace
}  // namespace lw::byml
