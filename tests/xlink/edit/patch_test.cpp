#include "formats/xlink/edit/patch.h"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <regex>

#include "formats/xlink/compare.h"
#include "xlink/edit/workbench.h"

using namespace lw;
using namespace lw::xlink;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;
using Pairs = std::vector<std::pair<std::string, std::string>>;

TEST_CASE("each step of a version 1 patch makes the changes that it says") {
  test::Workbench bench;
  for (const auto& [steps, changes] : Pairs{
           {"Edit Bell/Ring { Blue = 2 was unset  Name = unset }",
            "set Bell/Ring:Blue; set Bell/Ring:Name"},
           {"Edit Bell/Ring { Name = \"ring\" was \"older\" }", ""},
           {"Edit Bell/Ring { Red:Max = 3 was 2 }", "set Bell/Ring:Red"},
           {"Edit Bell/Ring { @GUID = 0x99 }", "set Bell/Ring:@GUID"},
           {"Edit Bell/Ring { Execute = Blend { In { Execute = Asset { } } } was Asset }",
            "set Bell/Ring:Execute"},
           {"EditAll */** where Name == \"ring\" and Clip != 0x0 { Blue = 3 }",
            "set Bell/Both/Twin[0x00000006]:Blue; set 鐘/\"a b*\":Blue"},
           {"EditAll Bell/* { EmitCount = 2  Blue = 3 }",
            "set Bell/Ring:EmitCount; set Bell/Ring:Blue"},
           {"EditAll */@ActionSlots/** where Asset == Ring { Red = 0 }",
            "set Bell/@ActionSlots/Arm/\"pull/push\"/[0x00000011]:Red"},
           {"Add Bell { New { Execute = Switch (Local::Age) { (_) => A { Execute = Asset { } } } } "
            "}",
            "add Bell/@LocalProperties/Age; add Bell/New"},
           {"Add @Users { Horn { AssetCallTables { Toot { Execute = Asset { } } } } }", "add Horn"},
           {"Copy Bell => Gong", "add Gong"},
           {"Copy Bell/Both => Again", "add Bell/Again"},
           {"Copy Bell/Pick to 鐘", "add 鐘/@LocalProperties/Mood; add 鐘/Pick"},
           {"Rename Bell => Gong", "rename Bell"},
           {"Rename Bell/Ring => Peal", "set Bell/Ring:@Key"},
           {"Move Bell/Dice before Ring", "move Bell/Dice"},
           {"Move Bell/Ring last", "move Bell/Ring"},
           {"Move Bell/Ring to Bell/Dice", "move Bell/Ring"},
           {"Remove 鐘", "remove 鐘"},
           {"Remove Bell/Ring with triggers",
            "remove Bell/@ActionSlots/Arm/\"pull/push\"/[0x00000011]; remove Bell/Ring"},
           {"Add @ParamDefines/CustomUserParams { Age = 7 }",
            "add @ParamDefines/CustomUserParams:Age"},
           {"Edit @ParamDefines/TriggerParams { Red = 2 was 1 }",
            "set @ParamDefines/TriggerParams:Red"},
       }) {
    INFO(steps);
    CHECK(bench.diff(bench.patched(steps)) == changes);
  }
}

TEST_CASE("what a version 1 patch leaves out is derived in one way for ever") {
  test::Workbench bench;
  const std::string steps = R"(
    Add Bell { Swing { Execute = Random {
      1 => A { Execute = Jump => B }
      2 => B { Execute = Asset { } }
    } } }
    Add Bell/@ActionSlots/Leg/Kick { _ { Type = Always  Asset = Swing } })";
  const Database once = bench.patched(steps);
  CHECK(bench.get(once, "Bell/Swing/*:@GUID") ==
        "Bell/Swing/A:@GUID = 0x02550b51\nBell/Swing/B:@GUID = 0x9b5c5aeb\n");
  CHECK(bench.get(once, "Bell/Swing/A:Execute") == "Jump => B[0x9b5c5aeb]");
  CHECK(bench.get(once, "Bell/@ActionSlots/Leg/Kick/*:Unknown2") ==
        "Bell/@ActionSlots/Leg/Kick/[0x74e6bbda]:Unknown2 = 77\n");
  CHECK(sameContent(bench.patched(steps, &once), once));
  CHECK(bench.get(bench.patched("Copy Bell/Ring => Again"), "Bell/Again:@GUID") == "0xeef42633");
}

TEST_CASE("a patch keeps a user sound as it adds and removes") {
  test::Workbench bench;
  const Database added =
      bench.patched("Add Bell/Pick { (<value> == Mood::Sad) => Moan { Execute = Asset { } } }");
  CHECK(bench.get(added, "Bell/Pick/*:@Key") ==
        "Bell/Pick/High:@Key = High\nBell/Pick/Moan:@Key = Moan\nBell/Pick/Low:@Key = Low\n");
  CHECK(bench.patched("Remove Bell/Ring with triggers").users.front().slots.empty());
  CHECK(bench.get(bench.patched("Move Bell/Ring to Bell/Dice"), "Bell/Dice/Ring:@Case") == "1.0");
  CHECK(bench.get(bench.patched("Edit Bell/Ring { @GUID = 0x99 }"),
                  "Bell/@ActionSlots/[0x11]:Asset") == "Ring[0x00000099]");
  CHECK(bench.get(bench.patched("Add @ParamDefines/CustomUserParams { Age = 7 }"),
                  "鐘/@UserParams:Age") == "7");
}

TEST_CASE("a step that cannot be done is an error on its line") {
  test::Workbench bench;
  for (const auto& [step, words] : Pairs{
           {"Edit Bell/Ring { Name = \"new\" was \"older\" }",
            "conflict: Bell/Ring:Name is now \"ring\""},
           {"Edit Bell/Pick { Execute = Asset { } was Blend }",
            "conflict: Bell/Pick:Execute is now Switch"},
           {"Edit Bell/Ring { Bleu = 1 }", "did you mean 'Blue'?"},
           {"Edit Bell/Ring { Blue = 1  Blue = 2 }", "given twice"},
           {"Edit Bell/Ring { Blue = \"deep\" }", "expected a number"},
           {"Edit Bell/* { EmitCount = 2 }", "choose one: Bell/Ring, Bell/Pick"},
           {"Edit Bell/Ring:Blue { }", "fields go in an Edit's block"},
           {"EditAll */** where Name == \"absent\" { Blue = 1 }", "nothing matches"},
           {"EditAll */** where Nmae == \"ring\" { Blue = 1 }", "did you mean 'Name'?"},
           {"EditAll */** { Bleu = 1 }", "did you mean 'Blue'?"},
           {"Add Bell { Ring[0x1] { Execute = Asset { } } }",
            "conflict: 'Bell/Ring' is already there"},
           {"Add Bell { Other[0x3] { Execute = Asset { } } }", "is already that of 'High'"},
           {"Add Bell/Ring { In { Execute = Asset { } } }", "cannot hold call tables"},
           {"Add Bell/@AlwaysTriggers { _ { Asset = Rnig } }", "did you mean 'Ring'?"},
           {"Add Bell/@AlwaysTriggers { _ { Asset = Twin } }", "2 call tables have the key"},
           {"Copy Bell => 鐘", "already a user"},
           {"Move Bell/Pick to Bell/Pick/Low", "into itself"},
           {"Move Bell/Ring to 鐘", "within one user"},
           {"Remove Bell/Ring", "add 'with triggers'"},
           {"Remove Bell/Dice/One", "has no children"},
           {"Remove Bell/Gone", "has no 'Gone'"},
           {"Delete Bell", "is not a step"},
           {"ModuleType = SLink", "this patch is for SLink"},
       }) {
    INFO(step);
    const std::string complaints = bench.complaints("Edit 鐘/* { Blue = 4 }\n" + step);
    CHECK_THAT(complaints, StartsWith("2: ") && ContainsSubstring(words));
    CHECK(std::ranges::count(complaints, '\n') == 1);
  }
}

TEST_CASE("a patch of another version, or of none, is refused before any step") {
  test::Workbench bench;
  for (const auto& [patch, words] :
       Pairs{{"Patch { Version = 2  Frobnicate }", "this patch is version 2"},
             {"Patch { Remove Bell }", "must start with 'Version = 1'"},
             {"Patch { }", "must start with 'Version = 1'"},
             {"Users { }", "this is not a patch"},
             {"", "nothing in this file"}}) {
    const EditResult result = applyPatch(patch, bench.original, bench.format, bench.store);
    CHECK_FALSE(result.database);
    REQUIRE(result.diagnostics.size() == 1);
    CHECK_THAT(result.diagnostics.front().message, ContainsSubstring(words));
  }
}

TEST_CASE("a written patch is short, and carries a mod to another version of the file") {
  test::Workbench bench;
  const Database mod =
      bench.patched("Copy Bell => Gong\nEdit Gong/Pick/Low { Blue = 2 }\nRemove Bell/Dice");
  const std::string patch = writePatch(bench.original, mod, Encoding::Utf8, bench.store);
  CHECK(patch == R"(Patch {
  Version = 1
  ModuleType = ELink
  Copy Bell => Gong
  Remove Bell/Dice
  Edit Gong/Pick/Low {
    Blue = 2.0
  }
}
)");
  const Database update =
      bench.patched("Move Bell/Pick last\nEdit Bell/Pick/Low { Name = \"lower\"  @GUID = 0x44 }");
  const EditResult carried = applyPatch(patch, update, bench.format, bench.store);
  REQUIRE(carried.database);
  CHECK(bench.get(*carried.database, "Gong/Pick/Low:Execute") ==
        "Asset {\n  Name = \"lower\"\n  Blue = 2.0\n}");
}

TEST_CASE("a user that paths cannot tell apart is written whole, and only over itself") {
  test::Workbench bench;
  const Database twins = bench.parse(test::replaced(
      test::Workbench::text(), "Arm {", "Arm { \"pull/push\" { 0x11 { Asset = Dice[0x8] } }"));
  const std::string patch = writePatch(twins, bench.original, Encoding::Utf8, bench.store);
  CHECK_THAT(patch, ContainsSubstring("Add @Users"));
  CHECK(sameContent(applyPatch(patch, twins, bench.format, bench.store).database.value(),
                    bench.original));
  const Database other = bench.patched("Edit Bell/Ring { Blue = 2 }", &twins);
  CHECK_THAT(applyPatch(patch, other, bench.format, bench.store).diagnostics.front().message,
             StartsWith("conflict"));
}

TEST_CASE("a step that replaces something whole notices another mod's work in it") {
  test::Workbench bench;
  const Database rearranged = bench.parse(
      test::replaced(test::Workbench::text(), "Red = 1.0  Blue", "Green = 1.0  Red = 1.0  Blue"));
  const Database reblended =
      bench.patched("Edit Bell/Dice { Execute = Blend { One[0x9] { Execute = Asset { } } } }");
  const Database other = bench.patched(
      "Edit Bell/Dice/One { Blue = 2 }\nEdit @ParamDefines/TriggerParams { Red = 2 }");
  for (const Database* mod : {&rearranged, &reblended}) {
    const std::string patch = writePatch(bench.original, *mod, Encoding::Utf8, bench.store);
    INFO(patch);
    CHECK(applyPatch(patch, bench.original, bench.format, bench.store).database);
    CHECK(applyPatch(patch, *mod, bench.format, bench.store).database);
    const EditResult refused = applyPatch(patch, other, bench.format, bench.store);
    REQUIRE_FALSE(refused.database);
    CHECK_THAT(refused.diagnostics.front().message, StartsWith("conflict"));
  }
  // The checksum is the CRC-32 of the body as a database prints it.
  CHECK(bench.complaints("Edit Bell/Pick/Low { Execute = Jump => Ring was Asset 0xf476a516 }")
            .empty());
}

TEST_CASE("a missing neighbour stops an Add only where order decides what plays") {
  test::Workbench bench;
  CHECK(bench.diff(bench.patched("Add Bell before Gone { New { Execute = Asset { } } }")) ==
        "add Bell/New");
  CHECK_THAT(bench.complaints("Add Bell/Pick before Gone { (_) => New { Execute = Asset { } } }"),
             ContainsSubstring("has no 'Gone'") && !ContainsSubstring("goes last"));
}

TEST_CASE("a line that is indented less than the fields before it is not passed over") {
  test::Workbench bench;
  for (const std::string step : {"Edit Bell/Ring", "EditAll Bell/*"}) {
    CHECK_THAT(bench.complaints(step + "\n        Blue = 2\n      Green = 3"),
               StartsWith("3: ") && ContainsSubstring("'Green'"));
  }
  CHECK(bench.diff(bench.patched("Edit Bell/Ring\n        Blue = 2\n      Remove 鐘")) ==
        "set Bell/Ring:Blue; remove 鐘");
}

TEST_CASE("copies that double a user are stopped") {
  test::Workbench bench;
  std::string steps;
  for (int i = 0; i < 40; ++i) steps += "Copy Bell/Both to Bell/Both\n";
  CHECK_THAT(bench.complaints(steps), ContainsSubstring("a user can have 65536 call tables"));
}

TEST_CASE("a 'was' that does not hold can be settled either way, with a warning") {
  test::Workbench bench;
  for (const auto& [step, place] : Pairs{
           {"Edit Bell/Ring { Name = \"new\" was \"older\" }", "Bell/Ring:Name"},
           {"Edit Bell/Ring { Red:Max = 3 was 7 }", "Bell/Ring:Red"},
           {"Edit Bell/Dice { Execute = Asset { } was Blend }", "Bell/Dice:Execute"},
           {"Edit @ParamDefines/TriggerParams { Red = 2 was 3 }", "the default of Red"},
           {"Remove 鐘 was 0x1", "鐘"},
           {"Remove 鐘 was 0x1\nAdd @Users { 鐘 { } }", "鐘"},
           {"ParamDefines { CustomUserParams { Size = 2 }  TriggerParams { Red = 1.0 }\n"
            "SystemAssetParams { Name = \"\"  Red = 1.0  Blue = 1.0  Clip = 0x0 } } was 0x1",
            "@ParamDefines"},
       }) {
    INFO(step);
    const std::string other = "Edit Bell/Pick/Low { Blue = 2 was unset }";
    const auto applied = [&](OnMismatch choice) {
      const std::string patch = "Patch { Version = 1\n" + step + "\n" + other + "\n}";
      EditResult result = applyPatch(patch, bench.original, bench.format, bench.store, choice);
      REQUIRE(result.diagnostics.size() == 1);
      CHECK_THAT(result.diagnostics.front().message, ContainsSubstring(place));
      return std::move(result.database);
    };
    CHECK_FALSE(applied(OnMismatch::Fail));
    CHECK(sameContent(applied(OnMismatch::KeepFile).value(), bench.patched(other)));
    const std::string unguarded = std::regex_replace(step, std::regex(" was [^ \n]+"), "");
    CHECK(sameContent(applied(OnMismatch::TakePatch).value(),
                      bench.patched(unguarded + "\n" + other)));
  }
}

TEST_CASE("later steps find a call table by the GUID and the place that earlier ones gave it") {
  test::Workbench bench;
  const Database result = bench.patched(R"(
      Add Bell { Link { Execute = Jump => One }
        Cross { Execute = Grid (Global::A, Global::B) {
          Cases { (A::a, B::b) => Cell[0x30] }  Children { Cell[0x30] { Execute = Asset { } } } } } }
      Move Bell/Dice to Bell/Both
      Edit Bell/[0x9] { @GUID = 0x90 }
      Edit Bell/[0x90] { @GUID = 0x91 }
      Edit Bell/[0x30] { @GUID = 0x31 }
      Edit Bell/[0x31] { @GUID = 0x32 })");
  CHECK_THAT(bench.get(result, "Bell/Link:Execute"), ContainsSubstring("One[0x00000091]"));
  CHECK_THAT(bench.get(result, "Bell/Cross:Execute"), ContainsSubstring("=> Cell[0x00000032]"));
  CHECK_THAT(bench.complaints("Edit Bell/[0x9] { Blue = 2 }\nRemove Bell/Dice\nRemove Bell/[0x9]"),
             StartsWith("3: 'Bell' has no"));
}
