#include "base/format.h"
#include "param/lamps.h"

namespace lw::test {
namespace {

using Catch::Matchers::ContainsSubstring;

// One member of a base and of its child; "" is for absent.
std::string resolved(const std::string& member, const std::string& base, const std::string& child) {
  const auto line = [&](const std::string& value) {
    return value.empty() ? "" : lw::format("{}: {}\n", member, value);
  };
  Lamps lamps;
  const ParamText& text = lamps.derive(line(base), line(child));
  CHECK(messagesOf(text).empty());
  return valueAt(text, member);
}

std::string bulb(int watts, std::string_view tint) {
  return lw::format("{{Tint: {}, Watts: {}}}", tint, watts);
}

TEST_CASE("a prop is the child's, else the parent's, else the default", "[param]") {
  CHECK(resolved("Range", "5.0", "8.0") == "8.0");
  CHECK(resolved("Range", "5.0", "") == "5.0");
  CHECK(resolved("Range", "", "") == "1.0");
  CHECK(resolved("Range", "5.0", "1.0") == "1.0");
  CHECK(resolved("Offset", "{X: 1.0, Y: 2.0, Z: 3.0}", "{X: 0.0, Y: 9.0, Z: 0.0}") ==
        "{X: 0.0, Y: 9.0, Z: 0.0}");
}

TEST_CASE("an embed continues the parent's embed, unless it has a parent of its own", "[param]") {
  CHECK(resolved("Main", "", "") == bulb(40, "White"));
  CHECK(resolved("Main", "{Watts: 60}", "") == bulb(60, "White"));
  CHECK(resolved("Main", "{Watts: 60}", "{Tint: Red}") == bulb(60, "Red"));
  CHECK(resolved("Main", "{Watts: 60, Tint: Blue}", "{$parent: Big}") == bulb(100, "White"));
  CHECK(resolved("Main", "{$parent: Big}", "{Tint: Red}") == bulb(100, "Red"));
  CHECK(resolved("Main", "{Watts: 60}", "{$parent: ''}") == bulb(60, "White"));
}

TEST_CASE("$type picks a subclass, and is not inherited", "[param]") {
  const std::string neon = "{Gas: Neon, Tint: White, Watts: 60}";
  CHECK(resolved("Main", "{Watts: 60}", "{$type: demo__NeonBulb}") == neon);
  CHECK(resolved("Main", "{$type: demo__NeonBulb, Watts: 60}", "") == neon);
  CHECK(resolved("Main", "{$type: demo__NeonBulb, Watts: 60}", "{}") == bulb(60, "White"));
}

TEST_CASE("a buffer of values replaces or appends", "[param]") {
  CHECK(resolved("Steps0", "[1, 2]", "[2, 3]") == "[2, 3]");
  CHECK(resolved("Steps0", "[1, 2]", "[]") == "[]");
  CHECK(resolved("Steps0", "[1, 2]", "") == "[1, 2]");
  CHECK(resolved("Steps1", "[1, 2]", "") == "[1, 2]");
  CHECK(resolved("Steps1", "[1, 2]", "[2, 3]") == "[1, 2, 2, 3]");
  CHECK(resolved("Steps1", "[1, 2]", "[]") == "[1, 2]");
  CHECK(resolved("Steps2", "[1, 2]", "[2, 3]") == "[1, 2, 2, 3]");
  CHECK(resolved("Triple", "", "") == "[7, 7, 7]");
}

TEST_CASE("a map of values replaces or adds", "[param]") {
  CHECK(resolved("Costs0", "{a: 1, b: 2}", "{b: 5, c: 6}") == "{b: 5, c: 6}");
  CHECK(resolved("Costs1", "{a: 1, b: 2}", "{b: 5, c: 6}") == "{a: 1, b: 5, c: 6}");
  CHECK(resolved("Levels0", "{Dawn: 1, Noon: 2}", "{Noon: 5}") == "{Dawn: 9, Noon: 5, Dusk: 9}");
  CHECK(resolved("Levels1", "{Dawn: 1, Noon: 2}", "{Noon: 5}") == "{Dawn: 1, Noon: 5, Dusk: 9}");
}

TEST_CASE("objects in a buffer never inherit by index", "[param]") {
  const std::string base = "[{Watts: 60}]";
  const std::string child = "[{Tint: Red}, {$parent: Big}]";
  const std::string own = bulb(40, "Red") + ", " + bulb(100, "White");
  CHECK(resolved("Spares0", base, child) == lw::format("[{}]", own));
  CHECK(resolved("Spares1", base, child) == lw::format("[{}, {}]", bulb(60, "White"), own));
  CHECK(resolved("Spares2", base, child) == lw::format("[{}]", own));
  CHECK(resolved("Pair", "", "") == lw::format("[{0}, {0}]", bulb(40, "White")));
}

TEST_CASE("a map of objects replaces, adds or merges", "[param]") {
  const std::string base = "{a: {Watts: 10}, b: {Watts: 60}}";
  const std::string child = "{b: {Tint: Red}, c: {}}";
  const std::string plain = bulb(40, "White");
  CHECK(resolved("Named0", base, child) == lw::format("{{b: {}, c: {}}}", bulb(40, "Red"), plain));
  CHECK(resolved("Named1", base, child) ==
        lw::format("{{a: {}, b: {}, c: {}}}", bulb(10, "White"), bulb(40, "Red"), plain));
  CHECK(resolved("Named2", base, child) ==
        lw::format("{{a: {}, b: {}, c: {}}}", bulb(10, "White"), bulb(60, "Red"), plain));
  CHECK(resolved("Named2", "{b: {Tint: Red}}", "{b: {$parent: Big}}") ==
        lw::format("{{b: {}}}", bulb(100, "White")));
}

TEST_CASE("an enum map of objects is filled with defaults afterwards", "[param]") {
  const auto day = [](const std::string& dawn, const std::string& noon) {
    return lw::format("{{Dawn: {}, Noon: {}, Dusk: {}}}", dawn, noon, bulb(40, "White"));
  };
  const std::string base = "{Dawn: {Watts: 10}, Noon: {Watts: 60}}";
  const std::string child = "{Noon: {Tint: Red}}";
  CHECK(resolved("ByTime0", base, child) == day(bulb(40, "White"), bulb(40, "Red")));
  CHECK(resolved("ByTime1", base, child) == day(bulb(10, "White"), bulb(40, "Red")));
  CHECK(resolved("ByTime2", base, child) == day(bulb(10, "White"), bulb(60, "Red")));
}

TEST_CASE("each value knows its file, and appending runs oldest first", "[param]") {
  Lamps lamps;
  lamps.put("Demo/Old.demo__Lamp.bgyml", "{Steps1: [1], Range: 2.0, Main: {$parent: Big}}");
  const ParamText& text =
      lamps.derive("$parent: ./Old.demo__Lamp.gyml\nSteps1: [2]", "Steps1: [3]\nMain: {Tint: Red}");
  CHECK(valueAt(text, "Steps1") == "[1, 2, 3]");
  CHECK(originAt(text, "Steps1.0") == "Old");
  CHECK(originAt(text, "Steps1.1") == "Base");
  CHECK(originAt(text, "Steps1.2") == "Child");
  CHECK(originAt(text, "Range") == "Old");
  CHECK(originAt(text, "Main.Watts") == "Big");
  CHECK(originAt(text, "Sky") == "default");
  CHECK(text.resolution().ancestors().size() == 2);
  const param::Effective* second = findByKeys(text.resolution().root(), {"Steps1", "1"});
  CHECK(keysInFile(*second) == param::Keys{"Steps1", "0"});
}

TEST_CASE("without resolve types, only what two files both set is assumed", "[param]") {
  for (const SchemaShape shape : {SchemaShape::Older, SchemaShape::None}) {
    Lamps lamps(shape);
    const ParamText& text = lamps.derive(
        "{Range: 2.0, Steps1: [1], Costs1: {a: 1}, Levels1: {Dawn: 1}, Named2: {a: {Watts: 5}}}",
        "Steps1: [2]\nCosts1: {b: 2}\nSpares1: [{$parent: Big}]\nNamed2: {a: {Tint: Red}}");
    CHECK(valueAt(text, "Steps1") == "[2]");
    CHECK(originAt(text, "Steps1.0") == "Child assumed");
    CHECK(valueAt(text, "Costs1") == "{a: 1, b: 2}");
    CHECK(originAt(text, "Costs1.a") == "Base assumed");
    CHECK(originAt(text, "Costs1.b") == "Child");
    CHECK(originAt(text, "Named2.a.Watts") == "Base assumed");
    CHECK(originAt(text, "Range") == "Base");
    CHECK(originAt(text, "Levels1.Dawn") == "Base");
    CHECK(originAt(text, "Spares1.0.Watts") == "Big");
    CHECK(valueAt(text, "Levels1.Dusk") == (shape == SchemaShape::None ? "absent" : "9"));
  }
}

TEST_CASE("without a schema, dictionaries merge unless they have a parent", "[param]") {
  Lamps lamps(SchemaShape::None);
  const ParamText& text = lamps.derive("{A: {Tint: Red}, B: {X: 1, Y: 2}, C: {X: 1, Y: 2}}",
                                       "A: {$parent: Big}\nB: {X: 3}\nC: {X: 3, Y: 4}");
  CHECK(valueAt(text, "") == "{A: {Watts: 100}, B: {X: 3, Y: 2}, C: {X: 3, Y: 4}}");
  CHECK(originAt(text, "C") == "Child");
}

TEST_CASE("a missing parent is named, and what it could have set is incomplete", "[param]") {
  Lamps lamps;
  const ParamText& text = lamps.derive("$parent: Work/Gone.demo__Lamp.gyml\nRange: 2.0",
                                       "Main: {Watts: 1}\nSteps0: [1]\nSteps1: [1]");
  CHECK_THAT(messagesOf(text), ContainsSubstring("Gone.demo__Lamp.bgyml was not found"));
  CHECK(originAt(text, "Range") == "Base");
  CHECK(originAt(text, "Sky") == "default incomplete");
  CHECK(originAt(text, "Main.Watts") == "Child");
  CHECK(originAt(text, "Main.Tint") == "default incomplete");
  CHECK(originAt(text, "Steps0") == "Child");
  CHECK(originAt(text, "Steps1") == "Child incomplete");

  CHECK_THAT(messagesOf(lamps.derive("a: [", "")), ContainsSubstring("cannot be read"));
  CHECK_THAT(messagesOf(lamps.edit("$parent: 5")), ContainsSubstring("must be a path"));
}

TEST_CASE("a cycle is named", "[param]") {
  Lamps lamps;
  lamps.put(kChild, "{}");
  const ParamText& text = lamps.derive("$parent: Work/Demo/Child.demo__Lamp.gyml\nRange: 2.0", "");
  CHECK_THAT(messagesOf(text), ContainsSubstring("Child.demo__Lamp.bgyml → Base.demo__Lamp.bgyml "
                                                 "→ Child.demo__Lamp.bgyml"));
  CHECK(originAt(text, "Range") == "Base");
  CHECK(originAt(text, "Sky") == "default incomplete");
}

TEST_CASE("chains, depth and expansion have limits", "[param]") {
  Lamps lamps(SchemaShape::None);
  const auto chain = [&](size_t length, std::string_view pattern) -> const ParamText& {
    for (size_t i = 0; i < length; ++i) {
      const std::string next = lw::format("$parent: Work/{}.A.gyml", i + 1);
      lamps.put(lw::format("{}.A.bgyml", i), formatArguments(pattern, fmt::make_format_args(next)));
    }
    lamps.put(lw::format("{}.A.bgyml", length), "End: 1");
    return lamps.edit("$parent: Work/0.A.gyml");
  };
  CHECK(valueAt(chain(param::kMaxAncestors - 1, "{0}"), "End") == "1");
  CHECK_THAT(messagesOf(chain(param::kMaxAncestors, "{0}")), ContainsSubstring("more than 32"));
  CHECK_THROWS_WITH(chain(30, "L: [{{{0}}}, {{{0}}}]"), ContainsSubstring("too many"));
  CHECK_THROWS_WITH(chain(30, "L: [[[[[[[[{{{0}}}]]]]]]]]"), ContainsSubstring("too deeply"));

  lamps.schema.add(R"({"demo__Lamp": {"Props": {}, "Composites": {},
                                      "Embeds": {"Self": {"Type": "demo__Lamp"}}}})");
  CHECK_THROWS_WITH(lamps.edit("{}"), ContainsSubstring("too deeply"));
  lamps.schema.add(R"({"demo__Lamp": {"Props": {}, "Embeds": {}, "Composites": {
      "Many": {"Type": "PropBuffer", "Prop Type": "s32", "Count": 2000000000}}}})");
  CHECK_THROWS_WITH(lamps.edit("{}"), ContainsSubstring("too many"));
}

}  // namespace
}  // namespace lw::test
