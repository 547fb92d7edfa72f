#include <random>

#include "base/format.h"
#include "param/lamps.h"

namespace lw::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;
using param::Effective;

std::string fixed(std::string text) {
  Lamps lamps;
  const param::Findings findings = lamps.edit(text).findings();
  if (findings.size() != 1 || !findings[0].fix) return "no single fix";
  text = byml::applied(text, {findings[0].span(), *findings[0].fix});
  CHECK(messagesOf(lamps.edit(text)).empty());
  return text;
}

TEST_CASE("a wrong type or a misspelling has a fix", "[param]") {
  CHECK(fixed("Range: !s 1  # metres") == "Range: 1.0  # metres");
  CHECK(fixed("Flags: !l 5") == "Flags: !u 0x00000005");
  CHECK(fixed("Id: !u 5") == "Id: !ul 5");
  CHECK(fixed("IsLit: 1") == "IsLit: true");
  CHECK(fixed("Label: 1.50") == "Label: '1.50'");
  CHECK(fixed("Main: {Watts: !f 60.0}") == "Main: {Watts: 60}");
  CHECK(fixed("Offset: {X: !s 1, Y: 0.0, Z: 0.0}") == "Offset: {X: 1.0, Y: 0.0, Z: 0.0}");
  CHECK(fixed("Offset: [1, 2, 3.5]") == "Offset: {X: 1.0, Y: 2.0, Z: 3.5}");
  CHECK(fixed("Offset:\n  - 1\n  - 2\n  - 3") == "no single fix");
  CHECK(fixed("Fade: {Type: Sin, MaxX: 1.0, Data: [!s 1]}") ==
        "Fade: {Type: Sin, MaxX: 1.0, Data: [1.0]}");
  CHECK(fixed("Sky: rain") == "Sky: Rain");
  CHECK(fixed("Skies: [Sun, Rian]") == "Skies: [Sun, Rain]");
  CHECK(fixed("Rnage: 2.0") == "Range: 2.0");
  CHECK(fixed("Levels1: {Don: 1}") == "no single fix");
  CHECK(fixed("Levels1: {Dwan: 1}") == "Levels1: {Dawn: 1}");
  CHECK(fixed("Main: {Watts: 1.5}") == "no single fix");
  CHECK(fixed("Flags: -1") == "no single fix");
}

TEST_CASE("what goes against the class is reported", "[param]") {
  Lamps lamps;
  const auto about = [&](const char* text) { return messagesOf(lamps.edit(text)); };
  CHECK(about("Range: 1\nFlags: 5\nMain: {Watts: 60.0}\nOffset: {X: 1, Y: 2, Z: 3}").empty());
  CHECK_THAT(about("Range: far"), StartsWith("error: Range takes a float"));
  CHECK_THAT(about("Main: 1"), StartsWith("error: Main takes a dictionary"));
  CHECK_THAT(about("Steps0: {}"), StartsWith("error: Steps0 takes"));
  CHECK_THAT(about("Spares0: [1]"), StartsWith("error: Spares0 takes a dictionary"));
  CHECK_THAT(about("Sky: Snow"), StartsWith("warning: 'Snow' is not a choice for Sky"));
  CHECK_THAT(about("Triple: [1]"), StartsWith("warning: Triple has a fixed length of 3"));
  CHECK_THAT(about("Offset: {X: 1.0}"), ContainsSubstring("has no Y or Z"));
  CHECK_THAT(about("Main: {$type: demo__NeonBlub}"), ContainsSubstring("'demo__NeonBulb'"));
  CHECK_THAT(about("$type: demo__Bulb"), ContainsSubstring("name makes it a 'demo__Lamp'"));
  CHECK_THAT(about("Colour: 1"), StartsWith("warning: demo__Lamp has no member 'Colour'"));
  CHECK(valueAt(lamps.edit("Colour: 1"), "Colour") == "1");
}

std::string overridden(const std::string& base, const std::string& child, std::string_view keys,
                       SchemaShape shape = SchemaShape::WithResolveTypes) {
  Lamps lamps(shape);
  const ParamText& text = lamps.derive(base, child);
  return byml::applied(text.file().text, text.overrideValue(splitKeys(keys)).edit)
      .substr(std::string_view(kFromBase).size());
}

TEST_CASE("an override is written in the style of its place", "[param]") {
  CHECK(overridden("", "", "Range") == "Range: 1.0\n");
  CHECK(overridden("", "Sky: Sun # c", "Flags") == "Flags: !u 0x00000003\nSky: Sun # c");
  CHECK(overridden("", "IsLit: true # c", "Sky") == "IsLit: true # c\nSky: Invalid\n");
  CHECK(overridden("Main: {Watts: 5}", "", "Main.Watts") == "Main: {Watts: 5}\n");
  CHECK(overridden("", "Main: {}", "Main.Watts") == "Main: {Watts: 40}");
  CHECK(overridden("", "Main: {Watts: 1}", "Main.Tint") == "Main: {Tint: White, Watts: 1}");
  CHECK(overridden("", "Spares0:\n- Watts: 1\n", "Spares0.0.Tint") ==
        "Spares0:\n- Tint: White\n  Watts: 1\n");

  Lamps lamps;
  CHECK(byml::applied("{}\n", lamps.edit("{}\n").overrideValue({"Range"}).edit) == "Range: 1.0\n");
}

TEST_CASE("an override brings along what would otherwise be lost", "[param]") {
  CHECK(overridden("Costs1: {a: 1, b: 2}", "", "Costs1.b") == "Costs1: {b: 2}\n");
  CHECK(overridden("Costs0: {a: 1, b: 2}", "", "Costs0.b") == "Costs0: {a: 1, b: 2}\n");
  CHECK(overridden("Costs1: {a: 1, b: 2}", "", "Costs1.b", SchemaShape::Older) ==
        "Costs1: {a: 1, b: 2}\n");
  CHECK(overridden("Steps0: [1, 2]", "", "Steps0.1") == "Steps0: [1, 2]\n");
  CHECK(overridden("Main: {$type: demo__NeonBulb}", "", "Main.Gas") ==
        "Main: {$type: demo__NeonBulb, Gas: Neon}\n");
  CHECK(overridden("Named1: {a: {Watts: 5}}", "", "Named1.a.Tint") ==
        "Named1:\n  a: {Tint: White, Watts: 5}\n");
  CHECK(overridden("Named2: {a: {Watts: 5}}", "", "Named2.a.Tint") ==
        "Named2:\n  a: {Tint: White}\n");
  CHECK_THROWS_WITH(overridden("Steps1: [1]", "", "Steps1.0"), ContainsSubstring("can only add"));
  CHECK_THROWS_WITH(
      overridden("Named2: {a: {Watts: 5}}", "Named2: {a: &x {}, b: *x}", "Named2.a.Watts"),
      ContainsSubstring("other values too"));
}

std::string randomLamp(std::mt19937& random) {
  const auto pick = [&](std::initializer_list<const char*> choices) {
    return std::string(std::data(choices)[random() % choices.size()]);
  };
  const auto bulb = [&] {
    return pick({"{}", "{Watts: 7}", "{Tint: Red}", "{$parent: Big}", "{$parent: Big, Tint: Blue}",
                 "{$type: demo__NeonBulb, Gas: Argon}"});
  };
  std::string text;
  const auto maybe = [&](const std::string& key, const std::string& value) {
    if (random() % 2 == 0) text += lw::format("{}:{}{}\n", key, pick({" ", "\n  "}), value);
  };
  maybe("Main", bulb());
  for (const std::string type : {"0", "1", "2"}) {
    maybe("Steps" + type, pick({"[]", "[1]", "[2, 3]"}));
    maybe("Spares" + type, lw::format("[{}, {}]", bulb(), bulb()));
    maybe("Named" + type, lw::format("{{{}: {}, c: {}}}", pick({"a", "b"}), bulb(), bulb()));
    maybe("ByTime" + type, lw::format("{{{}: {}}}", pick({"Dawn", "Dusk"}), bulb()));
    if (type != "2") maybe("Levels" + type, pick({"{}", "{Dawn: 1}", "{Noon: 2}"}));
  }
  return text;
}

// overrideValue itself resolves the edited text, and throws if any effective value has changed.
size_t overrideEach(const ParamText& text, const Effective& node, param::Keys& keys) {
  size_t count = 0;
  for (size_t i = 0; i < node.children.size(); ++i) {
    keys.push_back(node.keyAt(i));
    const Effective& child = *node.children[i].node;
    count += overrideEach(text, child, keys);
    if (child.children.empty() && child.file != &text.file()) {
      try {
        text.overrideValue(keys);
        ++count;
      } catch (const Error& error) {
        INFO(text.file().text << keys.front());
        CHECK_THAT(error.what(), ContainsSubstring("can only add"));
      }
    }
    keys.pop_back();
  }
  return count;
}

TEST_CASE("any value can be overridden without changing another", "[param]") {
  for (const SchemaShape shape :
       {SchemaShape::WithResolveTypes, SchemaShape::Older, SchemaShape::None}) {
    Lamps lamps(shape);
    size_t count = 0;
    for (uint32_t seed = 0; seed < 25; ++seed) {
      CAPTURE(shape, seed);
      std::mt19937 random(seed);
      lamps.put("Old.demo__Lamp.bgyml", "Range: 2.0\n" + randomLamp(random));
      const std::string base = "$parent: Work/Old.demo__Lamp.gyml\n" + randomLamp(random);
      const ParamText& text = lamps.derive(base, randomLamp(random));
      param::Keys keys;
      count += overrideEach(text, text.resolution().root(), keys);
    }
    CHECK(count > 200);
  }
}

// At the '|'.
std::string completions(std::string text) {
  const size_t offset = text.find('|');
  Lamps lamps;
  const ParamText& child = lamps.derive("Main: {Watts: 60}\nRange: 5.0", text.erase(offset, 1));
  std::string all;
  for (const auto& option : child.complete(offset + std::string_view(kFromBase).size()).options) {
    all += option.text + ";";
  }
  return all;
}

TEST_CASE("completion offers the members, keys and names that fit", "[param]") {
  const std::string bulb = "Tint: White;Watts: 60;$parent: ;$type: ;";
  CHECK_THAT(completions("Ra|\nSky: Sun"),
             ContainsSubstring("Range: 5.0;") && !ContainsSubstring("Sky:"));
  CHECK(completions("Main:\n  |") == bulb);
  CHECK(completions("Main: {W|}") == bulb);
  CHECK(completions("Main:\n  W|\n  Tint: Red") == "Watts: 60;$parent: ;$type: ;");
  CHECK(completions("Main: {Wa|tt: 1, Tint: Red}") == "Watts;$parent;$type;");
  CHECK(completions("Spares0:\n- $type: demo__NeonBulb\n  |").starts_with("Gas: Neon;"));
  CHECK(completions("Sky: |") == "Invalid;Sun;Rain;");
  CHECK(completions("IsLit: t|") == "true;false;");
  CHECK(completions("Range: |") == "5.0;1.0;");
  CHECK(completions("Skies: [Sun, |]") == "Sun;Rain;");
  CHECK(completions("Skies:\n- |") == "Sun;Rain;");
  CHECK(completions("Levels1: {Dawn: 1, |}") == "Noon: 9;Dusk: 9;");
  CHECK(completions("Offset: {X: 1.0, |}") == "Y: ;Z: ;");
  CHECK_THAT(completions("Main: {$type: |}"), ContainsSubstring("demo__NeonBulb;"));
  CHECK(completions("Label: 'a b|'").empty());
  CHECK(completions("# Ra|").empty());
}

TEST_CASE("hover gives the type, the default and what is overridden", "[param]") {
  Lamps lamps;
  const ParamText& text = lamps.derive("Main: {Tint: Blue}", "Main:\n  Tint: Red");
  const auto hover = param::hoverAt(text.resolution().root(), text.file().text.find("Red"));
  REQUIRE(hover);
  CHECK(hover->title == "Tint: enum");
  CHECK(hover->lines == std::vector<std::string>{"Overrides Blue from Base.demo__Lamp.bgyml",
                                                 "Default: White", "One of White, Red or Blue."});
}

TEST_CASE("paths in the text are links", "[param]") {
  Lamps lamps;
  lamps.put("AS/N.root.asb.zs", "");
  const ParamText& text = lamps.derive("", "Label: Work/AS/Root/N.root.as\nSky: Sun");
  const std::vector<param::Link> links = param::linksIn(text.file());
  REQUIRE(links.size() == 2);
  CHECK(text.follow(links[0].value.string(), links[0].isParent)->joined() == kBase);
  CHECK(text.follow(links[1].value.string(), links[1].isParent)->joined() == "AS/N.root.asb.zs");
  CHECK(!text.follow("?Gone.x.bgyml", false));
}

}  // namespace
}  // namespace lw::test
