#include "base/format.h"
#include "param/lamps.h"

namespace lw::test {
namespace {

using Catch::Matchers::ContainsSubstring;

std::string lampWith(std::string_view group, std::string_view member) {
  const char* other = group == "Props" ? "Composites" : "Props";
  return lw::format(R"({{"demo__Lamp": {{"Embeds": {{}}, "{}": {{}}, "{}": {{"M": {}}}}}}})", other,
                    group, member);
}

std::string defaultOf(std::string_view group, std::string_view member) {
  Lamps lamps(SchemaShape::None);
  lamps.schema.add(lampWith(group, member));
  return valueAt(lamps.edit(""), "M");
}

TEST_CASE("defaults have the types that a file would have", "[param]") {
  Lamps lamps;
  const ParamText& text = lamps.edit("");
  CHECK(valueAt(text, "Offset") == "{X: 0.0, Y: 0.1, Z: 0.0}");
  CHECK(valueAt(text, "Flags") == "!u 0x00000003");
  CHECK(valueAt(text, "Id") == "!ul 18446744073709551615");
  CHECK(valueAt(text, "Fade") == "{Data: [0.0, 1.0, 1.0, 0.0], MaxX: 1.0, Type: Linear2D}");
  CHECK(lamps.schema.hasResolveTypes());
  CHECK(lamps.schema.missingFiles().empty());
}

TEST_CASE("a schema may have the quirks of its generator", "[param]") {
  CHECK(defaultOf("Props", R"({"Type": "f32", "Value": -Infinity})") == "-.inf");
  CHECK(defaultOf("Props", R"({"Type": "f32", "Value": Infinity})") == ".inf");
  CHECK(defaultOf("Props", R"({"Type": "f32", "Value": NaN})") == ".nan");
  CHECK(defaultOf("Props", R"({"Type": "sead::Angle", "Value": 90})") == "90.0");
  CHECK(defaultOf("Props", R"({"Type": "sead::Hash", "Value": "NaN\u00e9"})") == "NaNé");
  CHECK(defaultOf("Props", R"({"Type": "sead::hostio::Curve",
      "Value": {"Type": null, "MaxX": 1.0, "Floats": []}})") == "null");

  const auto element = [](std::string_view type, std::string_view value) {
    return defaultOf(
        "Composites",
        lw::format(R"({{"Type": "PropBuffer", "Count": 1, "Prop Type": {}, "Default": {}}})", type,
                   value));
  };
  CHECK(element(R"("s32")", "4294967295") == "[-1]");
  CHECK(element(R"("f32")", "null") == "[0.0]");
  CHECK(element(R"("sead::SafeString")", "null") == "['']");
  CHECK(element(R"(["A", "B"])", "null") == "[A]");
  CHECK(element(R"(["A", "B"])", "1") == "[B]");
  CHECK(element(R"(["Invalid", "Sun", 1])", "4294967295") == "[Invalid]");
}

TEST_CASE("the older shape takes its side files in any order, and says which it lacks", "[param]") {
  Lamps lamps(SchemaShape::Older);
  CHECK(!lamps.schema.hasResolveTypes());
  CHECK(lamps.schema.missingFiles().empty());
  CHECK(valueAt(lamps.edit(""), "Levels1") == "{Dawn: 9, Noon: 9, Dusk: 9}");
  CHECK(valueAt(lamps.edit(""), "ByTime2.Dusk.Watts") == "40");
  CHECK_THAT(messagesOf(lamps.edit("Main: {Tint: Pink}")), ContainsSubstring("White, Red or Blue"));
  CHECK(messagesOf(lamps.edit("Corners: [{X: 1.0, Y: 2.0, Z: 3.0}]")).empty());
  CHECK(messagesOf(lamps.edit("Angles: {a: 90.0, b: {X: 1.0, Y: 2.0}}")).empty());
  CHECK_THAT(messagesOf(lamps.edit("Main: {$type: demo__Lamp}")),
             ContainsSubstring("does not derive from demo__Bulb"));

  param::Schema alone;
  alone.add(R"({"A": {"Base": "B", "Embeds": {}, "Composites": {},
                      "Props": {"E": {"Type": "E", "Value": "X"}}}})");
  CHECK(alone.missingFiles() == std::vector<std::string_view>{"pp__PropAccessors.json"});
}

TEST_CASE("a damaged schema is refused with its place, and changes nothing", "[param]") {
  Lamps lamps;
  const auto refusal = [&](std::string text) -> std::string {
    try {
      addToSchema(lamps.schema, {"s.json", std::move(text)});
    } catch (const InvalidFile& invalid) {
      return render(invalid.problems.at(0));
    }
    return "accepted";
  };
  CHECK_THAT(refusal("{\n\"a\": NaN,,}"),
             ContainsSubstring("s.json:2:10: error: this is not sound"));
  CHECK_THAT(refusal("[]"), ContainsSubstring("no classes"));
  CHECK_THAT(refusal(R"({"name": "x"})"), ContainsSubstring("\"Props\""));
  CHECK_THAT(refusal(R"({"a": {}, "a": {}})"), ContainsSubstring("twice"));
  CHECK_THAT(refusal(std::string(5000, '[')), ContainsSubstring("too deeply"));
  CHECK(valueAt(lamps.edit(""), "Range") == "1.0");
}

TEST_CASE("an odd member is skipped, and then read as if there were no schema", "[param]") {
  const auto noteOn = [](std::string_view group, std::string_view member) {
    Lamps lamps(SchemaShape::None);
    const std::vector<std::string> notes = lamps.schema.add(lampWith(group, member));
    CHECK(messagesOf(lamps.edit("M: {A: 1}")).empty());
    CHECK(valueAt(lamps.derive("M: {A: 1}", ""), "M.A") == "1");
    CHECK(valueAt(lamps.derive("M: {A: 1}", "M: {B: 2}"), "M") == "{A: 1, B: 2}");
    REQUIRE(notes.size() == 1);
    CHECK_THAT(notes[0], ContainsSubstring("the member 'M' of demo__Lamp is skipped"));
    return notes[0];
  };
  CHECK_THAT(noteOn("Props", R"({"Type": ["A", "B"], "Value": "b"})"),
             ContainsSubstring("'b' is not one of its names"));
  CHECK_THAT(noteOn("Props", R"({"Type": "s32", "Value": "1"})"), ContainsSubstring("default"));
  CHECK_THAT(noteOn("Props", "null"), ContainsSubstring("\"Type\""));
  CHECK_THAT(noteOn("Composites", R"({"Type": "PropMpa"})"), ContainsSubstring("'PropMap'"));

  param::Schema schema;
  CHECK(schema.add(R"({"A": {"Props": {}, "Embeds": {}, "Composites": {}}, "B": 1})").size() == 1);
  CHECK(schema.classes().size() == 1);
}

}  // namespace
}  // namespace lw::test
