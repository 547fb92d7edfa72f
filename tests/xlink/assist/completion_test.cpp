#include <catch2/generators/catch_generators.hpp>

#include "base/index_of.h"
#include "desk.h"

namespace lw::test {
namespace {

using Labels = std::vector<std::string>;

assist::Completions completeIn(Desk& desk, std::string text) {
  const PageAssist page = desk.write(std::move(text));
  return page.complete(desk.cursor());
}

Labels labelsIn(std::string text, std::string_view game = "totk") {
  Desk desk(game);
  Labels labels;
  for (const assist::Completion& one : completeIn(desk, std::move(text)).options) {
    labels.push_back(one.label);
  }
  return labels;
}

// The text after choosing an option.
std::string choose(Desk& desk, const assist::Completions& found, const assist::Completion& option) {
  return desk.document.textOf(Desk::kPage)
      .replace(found.span.offset, found.span.length,
               option.snippet ? expandSnippet(option.text) : option.text);
}

std::string choose(std::string text, std::string_view label) {
  Desk desk;
  const assist::Completions found = completeIn(desk, std::move(text));
  return choose(desk, found,
                found.options.at(indexOf(found.options, label, &assist::Completion::label)));
}

std::string inAsset(std::string_view params) {
  return userWith("鈴[1] {\n      Execute = Asset {\n        " + std::string(params) +
                  "\n      }\n    }");
}

std::string inSwitch(std::string_view subject, std::string_view cases) {
  return userWith("K[1] { Execute = Switch (" + std::string(subject) + ") {\n      " +
                      std::string(cases) + "\n    } }",
                  "LocalProperties { 状態 Heat }");
}

}  // namespace

TEST_CASE("parameters are offered with type and default, except those given", "[assist]") {
  Desk desk;
  const assist::Completions found = completeIn(desk, inAsset("Sc§\n        Red = 0.5"));
  CHECK(desk.document.textOf(Desk::kPage).substr(found.span.offset, found.span.length) == "Sc");
  CHECK_FALSE(contains(found.options, "Red", &assist::Completion::label));
  const assist::Completion& scale = found.options.at(6);
  CHECK(scale.label == "Scale");
  CHECK(scale.detail == "float = 1.0");
  CHECK(scale.text == "Scale = ${1:1.0}");
  CHECK(choose(inAsset("Sc§le = 2.0"), "Scale") == inAsset("Scale = 2.0"));
  CHECK(labelsIn(userWith("", "AlwaysTriggers { 1 { OverwriteParams = { § } } }")) ==
        Labels{"Bone", "Scale"});
}

TEST_CASE("completion knows where it is in text that does not parse", "[assist]") {
  const std::string trigger = "ActionSlots { Act { A { 0x9 {\n    ";
  const std::vector<std::pair<std::string, Labels>> rows = {
      {inAsset("Wet = §\n        Red = 1.0"), {"true", "false"}},
      {inAsset("Bone = §"), {"Lid"}},
      {inAsset("RuntimeAssetName = \"§"), {"Drip", "Soft Hum"}},
      {inAsset("RuntimeAssetName = \"So§\""), {"Drip", "Soft Hum"}},
      {inAsset("RuntimeAssetName = \"So\"§"), {}},
      {inAsset("# Scale = §"), {}},
      {inAsset("RotateSource = §"), {"Param", "Model"}},
      {inAsset("Scale = §"), {"RANDOM", "CURVE"}},
      {inAsset("Scale = RANDOM { Min = 0.0 § }"), {"Type", "Power", "Max"}},
      {inAsset("Scale = CURVE { Type = §}"), {"Standard", "Constant"}},
      {inAsset("Scale = CURVE { Property = Global::§ }"), {"Weather"}},
      {inSwitch("Local::§", ""), {"状態", "Heat"}},
      {inSwitch("Gl§::Weather", ""), {"Local", "Global", "ActionSlot"}},
      {inSwitch("ActionSlot::§", ""), {"Act"}},
      {inSwitch("Local::状態", "(<value> == §"), {"状態::Calm"}},
      {inSwitch("Local::状態", "(<value>==状態::§) => A[2] { }"), {"Calm"}},
      {inSwitch("Global::Weather", "(§)"), {"<value> == Weather::Rain", "<value>", "_"}},
      {inSwitch("Global::Weather", "(<§"), {"value>"}},
      {inSwitch("ActionSlot::Act", "(<value> != <action>::§)"), {"投擲"}},
      {userWith("", "LocalProperties { § }"), {"状態"}},
      {userWith("", "ActionSlots { Act { § } }"), {"Action", "投擲"}},
      {userWith("", "ActionSlots { Act { @§ } }"), {"Prefix"}},
      {userWith("", "Properties { Global::Weather { if <value> == § } }"), {"Weather::Rain"}},
      {userWith("", trigger + "Type = §\n    Start = 0 } } } }"),
       {"FrameWindow", "Always", "OnLeave", "Previous"}},
      {userWith("", trigger + "PreviousAction = § } } } }"), {"A", "投擲"}},
      {userWith("K[1] { Execute = Blend { " + playing("L[2]") + " } } " + playing("M[3]"),
                trigger + "Asset = § } } } }"),
       {"K", "M", "L"}},
      {userWith(
           "K[1] { Execute = Grid (Local::状態, Global::Weather) { Cases { (状態::Calm, §) } } }"),
       {"Weather::Rain"}},
      {"U {\n  AssetCallTables {\n    K[1] {\n      EmitCount = 1 Execute = Asset {\n      }\n     "
       " §\n    L[2] {\n    }\n  }\n}",
       {"Oneshot", "NoPause", "UserFlags", "@Unknown"}},
      {"U\n  AssetCallTables\n    K[1]\n      Execute = Asset\n        Scale = RANDOM\n          "
       "Min = 0.0\n          §\n",
       {"Type", "Power", "Max"}},
  };
  for (const auto& [text, labels] : rows) {
    INFO(text);
    CHECK(labelsIn(text) == labels);
  }
}

TEST_CASE("a chosen name replaces the whole of what was there", "[assist]") {
  CHECK(choose(inAsset("RuntimeAssetName = \"S§o\""), "Soft Hum") ==
        inAsset("RuntimeAssetName = \"Soft Hum\""));
  CHECK(choose(inAsset("Matrix = §"), "DefaultRot") == inAsset("Matrix = 0x3"));
  const auto aimed = [](const std::string& target) {
    return userWith(playing("\"a b\"[0x7]"), "AlwaysTriggers { 1 { Asset = " + target + " } }");
  };
  CHECK(choose(aimed("O§ld[0x5]"), "a b") == aimed("\"a b\"[0x7]"));
  CHECK(choose(aimed("§[0x5]"), "a b") == aimed("\"a b\"[0x7]"));
}

TEST_CASE("only what the game has is offered", "[assist]") {
  CHECK(labelsIn(userWith("§"), "botw") ==
        Labels{"Asset", "Random", "RandomNoRepeat", "Blend", "Sequence", "Switch"});
  CHECK(labelsIn(userWith("§"), "splatoon3").size() == 8);
  CHECK(labelsIn(userWith("§"), "totk").size() == 9);
  CHECK(contains(labelsIn("U { § }", "totk"), "Unknown"));
  CHECK_FALSE(contains(labelsIn("U { § }", "botw"), "Unknown"));
}

TEST_CASE("every snippet gives a text without errors, in every generation", "[assist]") {
  const std::string_view game = GENERATE("botw", "Park", "splatoon3", "totk");
  const xlink::Module module = GENERATE(xlink::Module::ELink, xlink::Module::SLink);
  const std::string table = playing("K[1]");
  const auto under = [&](const std::string& body) {
    return userWith("P[2] { Execute = " + body + " }");
  };
  std::vector<std::string> places = {
      userWith("§"),
      userWith("K[1] { Execute = § }"),
      userWith(playing("K[1]", "Scale = §")),
      userWith(playing("K[1]", "Scale = CURVE { Property = Global::G Points = { § } }")),
      under("Random { § }"),
      under("RandomNoRepeat { 2.0 => § }"),
      under("Blend { § }"),
      under("Sequence { § }"),
      under("Switch (Global::G) { § }"),
      under("Switch (<null>) { § }"),
      userWith(table, "§"),
      userWith(table, "ActionSlots { § }"),
      userWith(table, "ActionSlots { S { § } }"),
      userWith(table, "ActionSlots { S { A { § } } }"),
      userWith(table, "Properties { § }"),
      userWith(table, "Properties { Global::G { § } }"),
      userWith(table, "AlwaysTriggers { § }")};
  Desk desk(game, module);
  if (desk.document.format().generation >= Generation::C) {
    places.push_back(under("BlendBy (Global::G) { § }"));
    places.push_back(under("Grid (Global::G, Global::H) { Children { § } }"));
  }
  if (module == xlink::Module::SLink) {
    places.push_back(userWith("", "UserParams { ArrangeGroupParams = § }"));
    places.push_back(userWith("", "UserParams { ArrangeGroupParams = ARRANGE { § } }"));
  }
  for (const std::string& place : places) {
    size_t tried = 0;
    const assist::Completions found = completeIn(desk, place);
    for (const assist::Completion& option : found.options) {
      if (option.kind != assist::CompletionKind::Snippet) continue;
      desk.write(place);
      const std::string text = choose(desk, found, option);
      INFO(game << '\n' << text);
      desk.write(text);
      CHECK(desk.problems(Severity::Error) == "");
      ++tried;
    }
    INFO(place);
    CHECK(tried > 0);
  }
}

TEST_CASE("snippets have the file's overwrite hash, and GUIDs that are new each time", "[assist]") {
  std::string text = userWith(playing("K[1]"), "ActionSlots { S { A { § } } }");
  for (int i = 0; i < 20; ++i) text = replaced(choose(text, "Always"), "A { ", "A { § ");
  CHECK_THAT(text, ContainsSubstring("Unknown2 = 777\n\tAsset = K[1]"));
  Desk desk;
  desk.write(text);
  CHECK(desk.problems() == "");
}

}  // namespace lw::test
