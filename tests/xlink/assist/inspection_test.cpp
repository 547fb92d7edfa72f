#include <catch2/catch_approx.hpp>
#include <numeric>

#include "base/index_of.h"
#include "desk.h"

namespace lw::test {
namespace {

using Values = std::vector<assist::FieldValue>;

const assist::Field& named(const std::vector<assist::Field>& fields, std::string_view name) {
  return fields.at(indexOf(fields, name, &assist::Field::name));
}

std::string afterSetting(std::string text, const Values& values) {
  Desk desk;
  const PageAssist page = desk.write(std::move(text));
  return desk.apply(page.setValues(desk.cursor(), values));
}

std::string tall(std::string_view lines) {
  return "U {\n  AssetCallTables {\n    # 鈴\n    鈴[1] {\n      Execute = Asset {\n" +
         std::string(lines) + "      }\n    }\n  }\n}\n";
}

std::string atKey(const std::string& text) { return replaced(text, "鈴[1]", "§鈴[1]"); }

}  // namespace

TEST_CASE("the inspector refuses a NaN and an infinity", "[xlink][assist]") {
  const std::string text = atKey(tall(""));
  Desk desk;
  const PageAssist page = desk.write(text);
  CHECK_NOTHROW(page.setValues(desk.cursor(), Values{{"Execute:Scale", "2"}}));
  for (const std::string value : {"nan", "inf", " -INF"}) {
    CHECK_THROWS(page.setValues(desk.cursor(), Values{{"Execute:Scale", value}}));
  }
}

TEST_CASE("the inspector lists every parameter, set or not", "[assist]") {
  Desk desk;
  const PageAssist page =
      desk.write(tall("        Bone = \"a\\\"b\"\n        Red = 0.100000001  §\n        Green = "
                      "2.5\n        BitFlag = 0b10\n        Bounces = oops\n"));
  const assist::Inspection found = page.inspect(desk.cursor()).value();
  CHECK(found.outline.title == "鈴");
  CHECK(found.current == "Execute:Red");
  const assist::FieldGroup& params = found.groups.at(0);
  CHECK(params.fields.size() == 14);
  CHECK(named(params.fields, "Bone").value == "a\"b");
  CHECK(named(params.fields, "Red").value == "0.1");
  CHECK(named(params.fields, "Bounces").value == "oops");
  CHECK_FALSE(named(params.fields, "Scale").value);
  CHECK(named(params.fields, "Scale").fallback == "1.0");
  CHECK(named(params.fields, "Matrix").options.at(1).active);
  CHECK(named(params.fields, "BitFlag").type == assist::FieldType::Flags);
  CHECK(named(params.fields, "BitFlag").options.at(1).active);
  CHECK(params.color == std::vector{0.1F, 2.5F, 1.0F, 1.0F});
  CHECK(named(found.groups.at(1).fields, "EmitCount").fallback == "1");
}

TEST_CASE("randoms and curves come with their plots", "[assist]") {
  Desk desk;
  const PageAssist page =
      desk.write(userWith(playing("§K[1]",
                                  "Scale = RANDOM { Type = IncreasingPolynomial Min = 1 Max = 3 } "
                                  "Red = CURVE { Property = Global::G Points = { (0, 1) (10, 2) } "
                                  "} Blue = RANDOM { Min = 1 }")));
  const assist::Inspection found = page.inspect(desk.cursor()).value();
  const std::vector<assist::Field>& fields = found.groups.at(0).fields;
  const std::vector<double>& chances = named(fields, "Scale").random->chances;
  CHECK(std::accumulate(chances.begin(), chances.end(), 0.0) == Catch::Approx(1));
  CHECK(std::accumulate(chances.begin(), chances.begin() + 12, 0.0) == Catch::Approx(0.5));
  CHECK(named(named(fields, "Scale").members, "Max").value == "3.0");
  CHECK(named(fields, "Blue").random->chances == std::vector{1.0});
  const assist::CurvePlot& curve = *named(fields, "Red").curve;
  CHECK(curve.property == "Global::G");
  CHECK(curve.line.front().x.value() == -1);
  CHECK(curve.line.back().y.value() == 2);
  CHECK(named(named(fields, "Red").members, "Points").value == "(0, 1) (10, 2)");
}

TEST_CASE("setting a value changes only its own text", "[assist]") {
  const std::string text = atKey(tall("        Scale = 2   # big\n        Blue = 0.5\n"));
  CHECK(
      afterSetting(text, {{"Execute:Scale", "3"}, {"Execute:Red", ".25"}, {"Execute:Blue", {}}}) ==
      tall("        Scale = 3.0   # big\n        Red = 0.25\n"));
  CHECK(afterSetting(
            text, {{"Execute:Scale", {}}, {"Execute:Bone", "a\"{"}, {"Execute:BitFlag", "10"}}) ==
        tall("        Bone = \"a\\\"{\"\n        # big\n        Blue = 0.5\n        BitFlag = "
             "0b1010\n"));
  CHECK(afterSetting(atKey(tall("")), {{"Execute:Scale", "RANDOM"}, {"Execute:Scale:Max", "2"}}) ==
        tall("        Scale = RANDOM {\n          Type = Linear\n          Min = 1.0\n          "
             "Max = 2.0\n        }\n"));
  CHECK(afterSetting("U { AssetCallTables { §K[1] { Execute = Asset {}} } }",
                     {{"Execute:Wet", "true"}, {"EmitCount", "-1"}}) ==
        "U { AssetCallTables { K[1] { EmitCount = -1 Execute = Asset { Wet = true }} } }");
  CHECK(afterSetting("U\n AssetCallTables\n  §K[1]\n   Execute = Asset\n",
                     {{"Execute:Red", "2"}, {"NoPause", "true"}}) ==
        "U\n AssetCallTables\n  K[1]\n   NoPause = true\n   Execute = Asset\n     Red = 2.0\n");
}

TEST_CASE("the blocks that a value needs come and go with it", "[assist]") {
  const auto trigger = [](const std::string& lines) {
    return userWith(playing("K[1]"),
                    "AlwaysTriggers {\n    5 {\n      Asset = K[1]\n" + lines + "    }\n  }");
  };
  const std::string with = trigger("      OverwriteParams = {\n        Scale = 2.0\n      }\n");
  CHECK(afterSetting(replaced(trigger(""), "5", "§5"), {{"OverwriteParams:Scale", "2"}}) == with);
  CHECK(afterSetting(replaced(with, "5", "§5"), {{"OverwriteParams:Scale", {}}}) == trigger(""));
  CHECK(afterSetting("§U { }\n", {{"UserParams:Leaves", "3"}}) ==
        "U {\n  UserParams {\n    Leaves = 3\n  }\n}\n");
}

TEST_CASE("weights, cases and points can be set", "[assist]") {
  const auto child = [](const std::string& body, const std::string& selection) {
    return userWith("P[2] { Execute = " + body + " { " + selection + " => " + playing("鈴[1]") +
                    " } }");
  };
  CHECK(afterSetting(atKey(child("Random", "1.0")), {{"@Case", "4"}}) == child("Random", "4.0"));
  CHECK(afterSetting(atKey(child("Switch (Global::G)", "(_)")), {{"@Case", "(<value>>2)"}}) ==
        child("Switch (Global::G)", "(<value> > 2)"));
  CHECK_THAT(afterSetting(atKey(tall("")),
                          {{"Execute:Red", "CURVE"}, {"Execute:Red:Points", "(0,1)(2,3)"}}),
             ContainsSubstring(
                 "          Points = {\n            (0, 1)\n            (2, 3)\n          }\n"));
}

TEST_CASE("a wrong value is refused, and cannot escape its place", "[assist]") {
  const std::string text = atKey(tall("        Bounces = oops\n"));
  for (const char* value :
       {"", "x", "1.5", "1 Red = 2.0", "1 } }", "1 # c", "\"1", "99999999999"}) {
    INFO(value);
    CHECK_THROWS_AS(afterSetting(text, {{"Execute:Bounces", value}}), Error);
  }
  CHECK_THROWS_WITH(afterSetting(text, {{"UserFlags", "256"}}), ContainsSubstring("out of range"));
  CHECK_THROWS_WITH(afterSetting(text, {{"Execute:Nothing", "1"}}),
                    ContainsSubstring("there is no"));
}

}  // namespace lw::test
