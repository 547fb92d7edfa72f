#include <catch2/catch_test_macros.hpp>

#include "formats/xlink/edit/patch.h"
#include "formats/xlink/edit/query.h"
#include "formats/xlink/edit/setter.h"
#include "support/check_error.h"
#include "support/random_database.h"
#include "xlink/edit/workbench.h"

using namespace lw;
using namespace lw::xlink;
using Pairs = std::vector<std::pair<std::string, std::string>>;

TEST_CASE("a path names any user, call table, trigger or parameter") {
  test::Workbench bench;
  for (const auto& [path, value] : Pairs{
           {"Bell/Ring:Name", "\"ring\""},
           {"Bell/Ring:Blue", "unset"},
           {"Bell/Ring:Red", "RANDOM { Type = Linear Min = 0.0 Max = 2.0 }"},
           {"Bell/Ring:Red:Max", "2.0"},
           {"Bell/Pick/High:@Case", "(<value> == Mood::Glad)"},
           {"Bell/Pick/Low:@Case", "(_)"},
           {"Bell/Dice/One:@Case", "1.0"},
           {"Bell/Both/Twin[0x7]:Blue", "0.5"},
           {"Bell/[0x4]:@Key", "Low"},
           {"Bell/@ActionSlots/Arm/\"pull/push\"/[0x11]:Start", "3"},
           {"Bell/@ActionSlots/[0x11]:Asset", "Ring[0x00000001]"},
           {"Bell/@Properties/Local::Mood/[0x12]:Lazy", "false"},
           {"Bell/@UserParams:Size", "1"},
           {"Bell/@LocalProperties", "Mood"},
           {"Bell:Unknown", "-1"},
           {"鐘/\"a b*\":@GUID", "0x00000021"},
           {"@ParamDefines/SystemAssetParams:Red", "1.0"},
           {"*/**/T*n:Name", "Bell/Both/Twin[0x00000006]:Name = \"ring\"\n"},
           {"*/a b*:Name", "鐘/\"a b*\":Name = \"ring\"\n"},
           {"B*/@ActionSlots/**:Start",
            "Bell/@ActionSlots/Arm/\"pull/push\"/[0x00000011]:Start = 3\n"},
       }) {
    INFO(path);
    CHECK(bench.get(bench.original, path) == value);
  }
}

TEST_CASE("a wrong path is an error at the step at fault") {
  test::Workbench bench;
  for (const auto& [path, offset, words] :
       std::vector<std::tuple<std::string, size_t, std::string>>{
           {"Bel/Ring", 0, "did you mean 'Bell'?"},
           {"Bell/Rign", 5, "did you mean 'Ring'?"},
           {"Bell/Both/Twin", 10, "Bell/Both/Twin[0x00000006], Bell/Both/Twin[0x00000007]"},
           {"Bell/Ring:Bleu", 10, "did you mean 'Blue'?"},
           {"Bell/Pick:Red", 10, "it is a container"},
           {"Bell:Size", 5, "/@UserParams"},
           {"Bell/ActionSlots", 5, "did you mean '@ActionSlots'?"},
           {"Bell/Ring:Name:Min", 10, "no 'Min'"},
           {"Bell//Ring", 5, "expected a name"},
           {"Bell/Ring[x]", 10, "expected a GUID"},
           {"Bell/\"Ring", 5, "no closing quote"},
           {"*/Nothing", 0, "nothing matches"},
       }) {
    INFO(path);
    test::checkError([&] { bench.get(bench.original, path); }, offset, words);
  }
}

TEST_CASE("find gives the path of every kind of string") {
  test::Workbench bench;
  const auto find = [&](std::string_view text) {
    std::string paths;
    findText(bench.original, bench.store, text,
             [&](const Found& found) { paths += found.path + " "; });
    return paths;
  };
  CHECK(find("RING") ==
        "Bell/Ring Bell/Ring:Name Bell/Both/Twin[0x00000006]:Name 鐘/\"a b*\":Name ");
  CHECK(find("mood") ==
        "Bell/@LocalProperties/Mood Bell/@Properties/Local::Mood Bell/Pick:Execute ");
  CHECK(find("Glad") == "Bell/@Properties/Local::Mood/[0x00000012]:@Case Bell/Pick/High:@Case ");
  CHECK(find("鐘") == "鐘 ");
  CHECK(find("absent").empty());
}

TEST_CASE("every path that find prints leads back to one thing") {
  for (uint32_t seed = 1; seed <= 20; ++seed) {
    Store store;
    const Database database = test::RandomDatabase{seed}.model(store);
    Draft draft(database, Encoding::Utf8, store);
    findText(database, store, "", [&](const Found& found) {
      INFO(found.path);
      REQUIRE(getByPath(draft, parsePath(found.path, PathEnd::AtEndOfText)).front().path ==
              found.path);
    });
  }
}

TEST_CASE("set takes a string without its quotes, and checks every other value") {
  test::Workbench bench;
  const auto set = [&](const std::string& path, const std::string& value) {
    Draft draft(bench.original, bench.format.encoding, bench.store);
    const Diagnostics said = Setter(draft, bench.format).set(path, value).diagnostics;
    return countErrors(said) == 0 ? bench.get(draft.finish(), path) : said.front().message;
  };
  CHECK(set("Bell/Ring:Name", "@Blank # 1") == "\"@Blank # 1\"");
  CHECK(set("Bell/Ring:Name", "\"unset\"") == "\"unset\"");
  CHECK(set("Bell/Ring:Name", "unset") == "unset");
  CHECK(set("Bell/Ring:Red:Min", "-1") == "-1.0");
  CHECK(set("Bell/@ActionSlots/[0x11]:Asset", "Dice") == "Dice[0x00000008]");
  CHECK(set("@ParamDefines/SystemAssetParams:Name", "x y") == "\"x y\"");
  CHECK(set("Bell/Ring:Blue", "1 2").starts_with("expected the end of the value"));
  CHECK(set("Bell/Ring:UserFlags", "256").starts_with("'256' is out of range"));
  CHECK(set("Bell/Ring:@GUID", "0x2").find("is already that of") != std::string::npos);
}
