#include "features/param/guide.h"

#include "formats/byml/yaml/printer.h"
#include "param/lamps.h"

namespace lw::test {
namespace {

using Catch::Matchers::ContainsSubstring;

// A child's own values once they are settled, or its first problem.
std::string guided(SchemaShape shape, const std::string& base, const std::string& child,
                   std::string_view original = "") {
  Lamps lamps(shape);
  const ParamText& text = lamps.derive(base, child);
  const param::Guide guide(text.resolution().root());
  const byml::ParsedYaml before = byml::parseYaml(original);
  byml::ParsedYaml parsed = byml::parseYaml(text.file().text);
  byml::settleTypes(parsed, {&guide, original.empty() ? byml::Value() : before.document.root()});
  if (!parsed.diagnostics.empty()) return parsed.diagnostics[0].message;
  return byml::printValue(parsed.document.root().at(1));
}

TEST_CASE("with no schema, a number has the type that the parent gives it", "[param][typing]") {
  const auto child = [](const char* base, const char* text) {
    return guided(SchemaShape::None, base, text);
  };
  CHECK(child("Range: 5.0", "Range: 60") == "60.0");
  CHECK(child("Range: 5.0", "Range: !s 60") == "60");
  CHECK(child("Range: 5.0", "Other: 60") == "60");
  CHECK(child("Main: {Id: !ul 1}", "Main: {Id: 5000000000}") == "{Id: !ul 5000000000}");
  CHECK(child("At: {X: 0.0, Y: 0.0}", "At: {X: 1, Y: 2}") == "{X: 1.0, Y: 2.0}");
  CHECK(child("Keys: [{Time: 0.5}]", "Keys: [{Time: 1}, {Time: 2}]") ==
        "[{Time: 1.0}, {Time: 2.0}]");
  CHECK(child("", "Main: {$parent: Big, Watts: 60.0}").ends_with("Watts: 60}"));
  CHECK_THAT(child("Count: 1", "Count: 2.5"), ContainsSubstring("the parent has an integer"));
  CHECK_THAT(child("Range: 5.0", "Range: far"), ContainsSubstring("the parent has a float"));
}

TEST_CASE("a schema gives the types of props, parts and elements", "[param][typing]") {
  const auto child = [](const char* text, const char* base = "") {
    return guided(SchemaShape::WithResolveTypes, base, text);
  };
  CHECK(child("Range: 60", "Range: 5") == "60.0");
  CHECK(child("Flags: 4000000000") == "!u 0xee6b2800");
  CHECK(child("Offset: {X: 1, Y: 2, Z: 3}") == "{X: 1.0, Y: 2.0, Z: 3.0}");
  CHECK(child("Fade: {MaxX: 1, Data: [0, 1]}") == "{MaxX: 1.0, Data: [0.0, 1.0]}");
  CHECK(child("Spares1: [{Watts: 2.0}]", "Spares1: [{}, {}]") == "[{Watts: 2}]");
  CHECK(child("Costs1: {a: 3.0}") == "{a: 3}");
  CHECK_THAT(child("Flags: -1"), ContainsSubstring("the schema has an unsigned integer"));
  CHECK_THAT(child("Steps0: 1"), ContainsSubstring("the schema has an array"));
}

TEST_CASE("the schema outranks the base, and the base the parent", "[param][typing]") {
  CHECK(guided(SchemaShape::WithResolveTypes, "", "Range: 3", "Range: 2") == "3.0");
  CHECK(guided(SchemaShape::WithResolveTypes, "", "Range: 2", "Range: 2") == "2");
  CHECK(guided(SchemaShape::None, "Range: 5.0", "Range: 3", "Range: 2") == "3");
}

}  // namespace
}  // namespace lw::test
