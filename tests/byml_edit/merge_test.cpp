#include "byml_edit/documents.h"

namespace lw::byml {
namespace {

TEST_CASE("BYML maps merge by key, and a vector is one value", "[byml-edit]") {
  CHECK(merged("{a: 1, b: 1, d: 1}", {"{a: 2, b: 1, d: 1}", "{a: 1, b: 2, c: 3}",
                                      "{a: 2, b: 1}"}) == "{a: 2, b: 2, c: 3}");
  CHECK(merged("{v: [0.0, 0.0]}", {"{v: [1.0, 0.0]}", "{v: [0.0, 1.0]}"}) ==
        "/v: given different values;");
  CHECK(merged("{a: 0.0, b: 1}", {"{a: -0.0, b: 1}", "{a: 0.0, b: 1.0}"}) == "{a: -0.0, b: 1.0}");
  CHECK(merged("!h32 {1: a}", {"!h32 {1: a, 3: c}", "!h32 {1: b, 2: b}"}) ==
        "!h32 {0x00000001: b, 0x00000002: b, 0x00000003: c}");
  CHECK(merged("{a: !!binary AAAA}", {"{a: !!binary BBBB}", "{a: !!binary CCCC}"}) ==
        "/a: given different values;");
  CHECK(merged("{}", {"{a: {x: 1}}", "{a: {y: 1}}"}) == "/a: added with different contents;");
}

TEST_CASE("what a BYML mod removes stays removed, or conflicts", "[byml-edit]") {
  CHECK(merged("[a, b, c]", {"[a, b]", "[c, a, b]"}) == "[a, b]");
  CHECK(merged("[a, b, c]", {"[a, c]", "[a, b, c, d]"}) == "[a, c, d]");
  CHECK(merged("[{Name: a, N: 1}, {Name: b}]", {"[{Name: b}]", "[{Name: a, N: 2}, {Name: b}]"}) ==
        "/Name=a: removed by one mod and changed by another;");
  CHECK(merged("[{Name: a}]", {"[{Name: b}]", "[{Name: c}]"}) ==
        "/: one item is replaced with different ones;");
}

TEST_CASE("items that two BYML mods add are both kept where that is safe", "[byml-edit]") {
  CHECK(merged("[m]", {"[m, z, y]", "[m, b]", "[m, b]"}) == "[m, b, z, y]");
  CHECK(merged("[a, c, z]", {"[a, c, d, f, z]", "[a, c, e, z]"}) == "[a, c, d, e, f, z]");
  CHECK(merged("[a, a, b]", {"[a, b]", "[a, a, b, a]"}) == "[a, b, a]");
  CHECK(merged("[{Name: m}]", {"[{Name: m}, {Name: x}]", "[{Name: x}, {Name: m}]"}) ==
        "/Name=x: added in different places;");
  CHECK(merged("[m]", {"[m, x, y]", "[m, y, x]"}) ==
        "/: the same items are added in different orders;");
  CHECK(merged("[0.5]", {"[0.5, 1.5]", "[0.5, 2.5]"}).starts_with("/: different items are added"));
}

TEST_CASE("BYML lists whose positions have meaning merge by position", "[byml-edit]") {
  CHECK(merged("[1, 0, 0, 0, 0]", {"[0, 1, 0, 0, 0]", "[1, 0, 0, 7, 0]"}) == "[0, 1, 0, 7, 0]");
  CHECK(merged("[x, '', '']", {"['', x, '']", "[x, '', y]"}) == "['', x, y]");
  CHECK(merged("[0, 0, 0, 0, 0]", {"[0, 7, 0, 0, 0, 0]", "[0, 0, 5, 0, 0]"})
            .starts_with("/: one mod shifts"));
}

TEST_CASE("a new order in a BYML list is kept", "[byml-edit]") {
  CHECK(merged("[{Name: a, N: 1}, {Name: b}]",
               {"[{Name: b}, {Name: a, N: 1}]", "[{Name: a, N: 2}, {Name: b}, {Name: c}]"}) ==
        "[{Name: b}, {Name: a, N: 2}, {Name: c}]");
  CHECK(merged("[a, b, c, d]", {"[b, a, c, d]", "[a, b, d, c]"}) == "[b, a, d, c]");
  CHECK(merged("[a, b, c]", {"[b, a, c]", "[a, c, b]"}) == "/: put in different orders;");
}

TEST_CASE("repeated keys survive a BYML merge", "[byml-edit]") {
  CHECK(merged("{a: 1, a: 2, b: 1}", {"{a: 1, a: 3, b: 1}", "{a: 1, a: 2, b: 2}"}) ==
        "{a: 1, a: 3, b: 2}");
  CHECK(merged("[{__RowId: a}]",
               {"[{__RowId: a}, {N: 1, __RowId: a}]", "[{__RowId: b}, {__RowId: a}]"}) ==
        "[{__RowId: a}, {N: 1, __RowId: a}, {__RowId: b}]");
}

TEST_CASE("two mods may add the same new BYML file", "[byml-edit]") {
  CHECK(merged("", {"[1]", "[1]"}) == "[1]");
  CHECK(merged("", {"[1]", "[2]"}) == "/: added with different contents;");
  CHECK(merged("", {"{a: 1, m: {x: a}}", "{b: 2, m: {y: b}}"}) == "{a: 1, b: 2, m: {x: a, y: b}}");
  CHECK(merged("", {"{a: 1}", "{a: 2}"}) == "/a: added with different contents;");
}

TEST_CASE("a BYML conflict is settled by side, and a change can be left out", "[byml-edit]") {
  const Document base = documentOf("{a: {p: 1, q: 1}, b: 1}");
  const Document edits = documentOf("{a: {p: 2, q: 2}, b: 2}");
  const Document removes = documentOf("{b: 1, c: 1}");
  const Merge merge = mergeOf(base, {&edits, &removes});
  REQUIRE(merge.conflicts().size() == 1);
  CHECK(merge.conflicts()[0].sides[0].changes.size() == 2);
  CHECK(lineOf(merge.combine(std::vector<size_t>{0})) == "{a: {p: 2, q: 2}, b: 2, c: 1}");
  CHECK(lineOf(merge.combine(std::vector<size_t>{1})) == "{b: 2, c: 1}");

  const Merge diff = mergeOf(base, {&edits});
  REQUIRE(diff.changes().size() == 3);
  const Change& second = diff.changes()[1];
  CHECK(second.path + " " + second.before + " " + second.after == "/a/q 1 2");
  CHECK(lineOf(diff.without(1)) == "{a: {p: 2, q: 1}, b: 2}");
}

}  // namespace
}  // namespace lw::byml
