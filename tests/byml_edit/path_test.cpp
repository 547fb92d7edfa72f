#include "byml_edit/documents.h"
#include "formats/byml/edit/query.h"
#include "support/check_error.h"

namespace lw::byml {
namespace {

constexpr std::string_view kPantry =
    "[{Price: 3, Tags: [Sweet, Red], Weight: 0.5, __RowId: Jam}, "
    "{Price: 5, Tags: [Hot], __RowId: Tea}, {Price: 9, __RowId: '1'}]";

std::string got(std::string_view yaml, std::string_view path) {
  std::string text;
  const FoundValues values = getValues(documentOf(yaml), "", path);
  for (const Found& one : values.found)
    text += values.isList ? one.path + "=" + one.text + " " : one.text;
  return text;
}

std::string afterSet(std::string_view yaml, std::string_view path, std::string_view value) {
  return lineOf(setValues(documentOf(yaml), "", path, value).document);
}

TEST_CASE("a BYML path picks rows by key, by index or by a field", "[byml-edit]") {
  CHECK(got(kPantry, "/Tea/Price") == "5");
  CHECK(got(kPantry, "Tea/Price/") == "5");
  CHECK(got(kPantry, "/1/Price") == "5");
  CHECK(got(kPantry, "/__RowId=1/Price") == "9");
  CHECK(got(kPantry, "/Price=3/Tags/Red") == "Red");
  CHECK(got("{a/b: {~c: 1, '': 2, '*': 3}}", "/a~1b/~0c") == "1");
  CHECK(got("{a: {'': 2}}", "/a/") == "2");
  CHECK(got("{a: 1, '*': 3}", "/~*") == "3");
  CHECK(got("!h32 {42: x}", "/0x2a") == "x");
  CHECK(got("[{Hash: !u 0xffffffff, N: 1}]", "/0xFFFFFFFF/N") == "1");
  CHECK(got("{a: 1, a: 2}", "/a~n2") == "2");
}

TEST_CASE("wildcards in a BYML path pass over what lacks the field", "[byml-edit]") {
  CHECK(got(kPantry, "/*/Weight") == "/Jam/Weight=0.5 ");
  CHECK(got(kPantry, "/T*/Price") == "/Tea/Price=5 ");
  CHECK(got(kPantry, "/**/**/Price") == "/Jam/Price=3 /Tea/Price=5 /__RowId=1/Price=9 ");
  CHECK(got(kPantry, "/*/Nothing").empty());
}

TEST_CASE("a BYML path that names nothing says where and suggests", "[byml-edit]") {
  test::checkError([] { got(kPantry, "/Tea/Prise"); }, 5,
                   "/Tea has no 'Prise'; did you mean 'Price'?");
  test::checkError([] { got(kPantry, "/7"); }, 1, "has 3 items");
  test::checkError([] { got(kPantry, "/Tea/Price/x"); }, 11, "is an integer");
  test::checkError([] { got(kPantry, "/a~b"); }, 2, "~0");
  test::checkError([] { got("{a: 1, a: 2}", "/a"); }, 1, "~n1");
}

TEST_CASE("find gives keys and strings by paths that get takes", "[byml-edit]") {
  std::string text;
  findText(documentOf("{Teapot: [1], L: [{Name: x, Drink: tea}, {Name: y}], M: [STEAM, STEAM]}"),
           "", "tea", [&](const Found& one) { text += one.path + "=" + one.text + " "; });
  CHECK(text == "/Teapot= /L/Name=x/Drink=tea /M/0=STEAM /M/1=STEAM ");
}

TEST_CASE("a number that is set takes the type that is there", "[byml-edit]") {
  CHECK(afterSet("{a: 0.5}", "/a", "3") == "{a: 3.0}");
  CHECK(afterSet("{a: !u 1}", "/a", "4000000000") == "{a: !u 0xee6b2800}");
  CHECK(afterSet("{a: !f64 1.0}", "/a", "0.1") == "{a: !f64 0.1}");
  CHECK(afterSet("{a: 0.5}", "/a", "!!int 3") == "{a: 3}");
  CHECK(afterSet("{a: [0.5, 0.5]}", "/a", "[1, 2]") == "{a: [1.0, 2.0]}");
  CHECK(afterSet("{a: x}", "/a", "@Blank # 1") == "{a: '@Blank # 1'}");
  CHECK(afterSet("{a: x}", "/a", "12") == "{a: '12'}");
  CHECK(afterSet("[{Name: a, W: 0.5}, {Name: b}]", "/b/W", "2") ==
        "[{Name: a, W: 0.5}, {Name: b, W: 2.0}]");
  CHECK(afterSet("{a: {x1: 0.5}, b: {x1: 1}}", "/*/x1", "2") == "{a: {x1: 2.0}, b: {x1: 2}}");
  test::checkError([] { afterSet("{a: 1}", "/a", "1.5"); }, std::nullopt, "in the value");
  test::checkError([] { afterSet("{a: 1}", "/a", "[1"); }, std::nullopt, "in the value");
  test::checkError([] { afterSet("{a: 1}", "/b/c", "1"); }, 1, "has no 'b'");
}

}  // namespace
}  // namespace lw::byml
