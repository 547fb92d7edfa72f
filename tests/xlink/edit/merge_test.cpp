#include "formats/xlink/edit/merge.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "formats/xlink/compare.h"
#include "formats/xlink/edit/port.h"
#include "support/check_error.h"
#include "xlink/edit/mutator.h"
#include "xlink/edit/workbench.h"

using namespace lw;
using namespace lw::xlink;
using Catch::Matchers::ContainsSubstring;

namespace {

struct Case {
  std::string a;
  std::string b;
  std::string expected;
};

const std::string kNew = " { Execute = Asset { } } }";
const std::string kOther = " { Execute = Asset { Blue = 2 } } }";

}  // namespace

TEST_CASE("changes that do not disagree merge, in either order") {
  test::Workbench bench;
  for (const auto& [a, b, both] : std::vector<Case>{
           {"Edit Bell/Pick/Low { Red = 2 }", "Edit Bell/Pick/Low { Blue = 2 }",
            "Edit Bell/Pick/Low { Red = 2  Blue = 2 }"},
           {"Edit Bell/Ring { Blue = 2 }", "Edit Bell/Ring { Blue = 2.0 }",
            "Edit Bell/Ring { Blue = 2 }"},
           {"Rename Bell => Gong", "Edit Bell/Ring { Blue = 2 }",
            "Edit Bell/Ring { Blue = 2 }\nRename Bell => Gong"},
           {"Move Bell/Ring to Bell/Dice", "Rename Bell/Ring => Peal",
            "Move Bell/Ring to Bell/Dice\nRename Bell/Dice/Ring => Peal"},
           {"Edit Bell/Dice { @GUID = 0x88 }", "Add Bell/@AlwaysTriggers { 5 { Asset = Dice } }",
            "Add Bell/@AlwaysTriggers { 5 { Asset = Dice } }\nEdit Bell/Dice { @GUID = 0x88 }"},
           {"Remove Bell/Both", "Remove Bell/Both/Twin[0x6]", "Remove Bell/Both"},
           {"Remove Bell/@ActionSlots/Arm", "Add Bell/@ActionSlots/Arm/* { 5 { Asset = Dice } }",
            "Add Bell/@ActionSlots/Arm/* { 5 { Asset = Dice } }\nRemove Bell/@ActionSlots/[0x11]"},
           {"Add Bell/@ActionSlots/Leg/Kick { 5 { Asset = Dice } }",
            "Add Bell/@ActionSlots/Leg/Kick { 6 { Asset = Ring } }",
            "Add Bell/@ActionSlots/Leg/Kick { 5 { Asset = Dice }  6 { Asset = Ring } }"},
           {"Add Bell { New[0x50]" + kNew, "Add Bell { New[0x51]" + kNew,
            "Add Bell { New[0x50]" + kNew},
           {"Copy Bell => Gong", "Copy 鐘 => Chime", "Copy Bell => Gong\nCopy 鐘 => Chime"},
           {"Add @ParamDefines/CustomUserParams { Age = 7 }",
            "Copy Bell => Gong\nEdit Bell/@UserParams { Size = 2 }",
            "Add @ParamDefines/CustomUserParams { Age = 7 }\nCopy Bell => Gong\nEdit "
            "Bell/@UserParams { Size = 2 }"},
       }) {
    INFO(a << " with " << b);
    const Database first = bench.patched(a);
    const Database second = bench.patched(b);
    for (const auto& mods : {std::vector{&first, &second}, std::vector{&second, &first}}) {
      const Merge merge(bench.original, mods, bench.store);
      REQUIRE(merge.conflicts().empty());
      CHECK(sameContent(merge.combine({}).database, bench.patched(both)));
    }
  }
}

TEST_CASE("different additions with one GUID are both kept, each with its references") {
  test::Workbench bench;
  const Database a =
      bench.patched("Add Bell { A[0x50]" + kNew + "\nAdd Bell/@AlwaysTriggers { 5 { Asset = A } }");
  const Database b =
      bench.patched("Add Bell { B[0x50]" + kNew + "\nAdd Bell/@AlwaysTriggers { 5 { Asset = B } }");
  const Database merged = Merge(bench.original, {&a, &b}, bench.store).combine({}).database;
  CHECK(test::isValid(merged, bench.format, bench.store));
  CHECK_THAT(
      bench.get(merged, "Bell/@AlwaysTriggers/*:Asset"),
      ContainsSubstring("[0x00000005]:Asset = A[0x00000050]") && ContainsSubstring(":Asset = B["));
  CHECK(merged.users.front().alwaysTriggers.back().guid != 5);
}

TEST_CASE("a true conflict has its path, and each choice gives that mod's version") {
  test::Workbench bench;
  for (const auto& [a, b, path] : std::vector<Case>{
           {"Edit Bell/Ring { Blue = 2 }", "Edit Bell/Ring { Blue = 3 }", "Bell/Ring:Blue"},
           {"Edit Bell/Ring { Name = unset }", "Edit Bell/Ring { Name = \"\" }", "Bell/Ring:Name"},
           {"Edit Bell/Ring { Red:Min = 1 }", "Edit Bell/Ring { Red:Max = 3 }", "Bell/Ring:Red"},
           {"Edit Bell/Ring { Blue = 0.0 }", "Edit Bell/Ring { Blue = -0.0 }", "Bell/Ring:Blue"},
           {"Edit Bell/Dice/One { Blue = 2 }", "Remove Bell/Dice", "Bell/Dice"},
           {"Edit Bell/Dice/One { Blue = 2 }", "Edit Bell/Dice { Execute = Asset { } }",
            "Bell/Dice"},
           {"Edit Bell/Ring { Blue = 2 }", "Remove Bell", "Bell"},
           {"Add Bell/@AlwaysTriggers { _ { Asset = One } }", "Remove Bell/Dice", "Bell/Dice"},
           {"Add Bell { Hop { Execute = Jump => Dice } }", "Remove Bell/Dice", "Bell/Dice"},
           {"Add Bell/Dice { 1 => Two" + kNew, "Remove Bell/Dice", "Bell/Dice"},
           {"Add Bell { New" + kNew, "Add Bell { New" + kOther, "Bell/New"},
           {"Add Bell { New" + kNew, "Rename Bell/Ring => New", "Bell/New"},
           {"Copy Bell => Gong", "Copy 鐘 => Gong", "Gong"},
           {"Rename Bell => Gong", "Rename Bell => Chime", "Bell"},
           {"Add Bell/Pick { (<value> == Mood::A) => A" + kNew,
            "Add Bell/Pick { (<value> == Mood::B) => B" + kNew, "Bell/Pick"},
           {"Remove Bell/Both/Twin[0x6]", "Remove Bell/Both/Twin[0x7]", "Bell/Both"},
           {"Move Bell/Ring to Bell/Both", "Move Bell/Ring to Bell/Dice", "Bell/Ring"},
           {"Move Bell/Both to Bell/Dice", "Move Bell/Dice to Bell/Both", "Bell"},
           {"Add @ParamDefines/CustomAssetParams { X = 1 }",
            "Add @ParamDefines/CustomAssetParams { X = 1.0 }", "@ParamDefines/CustomAssetParams:X"},
       }) {
    INFO(a << " with " << b);
    const Database first = bench.patched(a);
    const Database second = bench.patched(b);
    const Merge merge(bench.original, {&first, &second}, bench.store);
    REQUIRE(merge.conflicts().size() == 1);
    CHECK(merge.conflicts().front().path == path);
    CHECK(sameContent(merge.combine(merge.prefer(false)).database, first));
    CHECK(sameContent(merge.combine(merge.prefer(true)).database, second));
  }
}

TEST_CASE("a reverted change takes along only what cannot stand without it") {
  test::Workbench bench;
  const Database mod = bench.patched(
      "Add Bell { New" + kNew +
      "\nAdd Bell/@AlwaysTriggers { 5 { Asset = New } }\nRemove Bell/Ring with triggers");
  const Merge diff(bench.original, {&mod}, bench.store);
  const std::string trigger = "remove Bell/@ActionSlots/Arm/\"pull/push\"/[0x00000011]";
  REQUIRE(bench.diff(mod) ==
          "add Bell/@AlwaysTriggers/[0x00000005]; add Bell/New; " + trigger + "; remove Bell/Ring");
  CHECK(bench.diff(diff.without(0).database) == "add Bell/New; " + trigger + "; remove Bell/Ring");
  CHECK(bench.diff(diff.without(1).database) == trigger + "; remove Bell/Ring");
  CHECK(bench.diff(diff.without(2).database) ==
        "add Bell/@AlwaysTriggers/[0x00000005]; add Bell/New");
}

TEST_CASE("porting leaves out what the target has no place for, and lists it") {
  test::Workbench bench;
  const Database source = bench.patched(R"(
    Add Bell { Only { Execute = Blend { Hop { Execute = Jump => Ring } } } }
    Add Bell/@AlwaysTriggers { _ { Asset = Only } }
    Edit Bell/Pick/Low { Clip = 0x4 })");
  const Database target = bench.parse(
      "Metadata { ModuleType = ELink } ParamDefines { SystemAssetParams { Clip = 0x0  Name = \"\"  "
      "Red = 1.0  Blue = 0 } }"
      "Users { Bell { AlwaysTriggers { 1 { Unknown = 5  Asset = K[0x1] } } AssetCallTables { "
      "K[0x1] { Execute = Asset { } } } } }");
  const Format old = formatOf(*findGame("splatoon2"), *findPlatform("nx"), Module::ELink);

  const Ported ported = portDatabase({source, bench.format}, old, &target, bench.store);
  CHECK(test::isValid(ported.database, old, bench.store));
  CHECK(ported.losses ==
        std::vector<std::string>{
            "Bell/Only/Hop is left out, with 1 trigger: the target has no Jump, and Only holds "
            "nothing else",
            "a choice of Clip has no place in the target, and is left out 1 time",
            "parameter 'Blue' has no definition of its type, and is left out 1 time",
            "parameter 'Size' has no definition of its type, and is left out 2 times"});
  CHECK(bench.get(ported.database, "Bell/Pick/Low:Execute") ==
        "Asset {\n  Clip = 0x3\n  Name = \"low\"\n}");
  CHECK(bench.get(ported.database, "Bell/@ActionSlots/[0x11]:Unknown2") == "5");
  CHECK(ported.database.users.back().hash == hashName("鐘", Encoding::ShiftJis));

  const Ported copied = copyInto({source, bench.format}, {target, old}, {"Bell/Ring"}, bench.store);
  CHECK(test::isValid(copied.database, old, bench.store));
  CHECK(bench.get(copied.database, "Bell/Ring:Name") == "\"ring\"");
  test::checkError([&] { copyInto({source, bench.format}, {target, old}, {"Bell"}, bench.store); },
                   std::nullopt, "already has a user");
}

TEST_CASE("a trigger pasted above its original does not take its place") {
  test::Workbench bench;
  const Database pasted =
      bench.patched("Add Bell/@ActionSlots/Arm/* before [0x11] { 0x11 { Asset = Dice } }");
  const Database edited = bench.patched("Edit Bell/@ActionSlots/[0x11] { Red = 2 }");
  const Database merged =
      Merge(bench.original, {&pasted, &edited}, bench.store).combine({}).database;
  CHECK(sameContent(
      merged, bench.patched("Add Bell/@ActionSlots/Arm/* before [0x11] { 0x11 { Asset = Dice } }",
                            &edited)));
}

TEST_CASE("edits that follow a rename are pointed out") {
  test::Workbench bench;
  const Database renamed = bench.patched("Rename Bell => Gong");
  const Database edited = bench.patched("Edit Bell/Ring { Blue = 2 }");
  CHECK(Merge(bench.original, {&renamed}, bench.store).combine({}).notes.empty());
  CHECK_THAT(Merge(bench.original, {&renamed, &edited}, bench.store).combine({}).notes.at(0),
             ContainsSubstring("edits to 'Bell' are now in 'Gong'"));
}
