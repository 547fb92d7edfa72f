// Texts that parse, but that the format or the game has no use for.

#include "base/format.h"
#include "support/text_checks.h"

namespace lw::test {
namespace {

// "#" in the pattern stands for 1, 2, 3 and so on.
std::string numbered(size_t count, std::string_view pattern) {
  std::string all;
  for (size_t i = 1; i <= count; ++i) all += replacedEverywhere(pattern, "#", std::to_string(i));
  return all;
}

std::string repeated(size_t count, std::string_view piece) {
  std::string all;
  for (; count > 0; --count) all += piece;
  return all;
}

std::string nested(size_t containers, std::string_view innermost) {
  return numbered(containers, "B[#] { Execute = Blend {\n") + std::string(innermost) +
         repeated(containers, "} }\n");
}

// J[1] jumps to J[2], and so on. The last is an asset, or else jumps to the first.
std::string jumpChain(size_t jumps, bool closed) {
  std::string all;
  for (size_t i = 1; i <= jumps; ++i) {
    all += lw::format("J[{}] {{ Execute = Jump => J[{}] }}\n", i, closed && i == jumps ? 1 : i + 1);
  }
  return withTables("K[0] { Execute = Blend {\n" + all + asset(lw::format("J[{}]", jumps + 1)) +
                    "} }");
}

std::string curveOf(size_t points, int y) {
  return "F = CURVE { Property = Global::G UpdateType = Global Points = { " +
         repeated(points, lw::format("(0, {})", y)) + "} }";
}

std::string withDefines(std::string_view module, std::string_view lists) {
  return lw::format("Metadata {{ ModuleType = {} }} ParamDefines {{ {} }} Users {{ }}", module,
                    lists);
}

const std::string kChild = asset("L[2]");

}  // namespace

TEST_CASE("broken references and empty containers are errors", "[xlink][check]") {
  checkRefused({
      {withBody("§Blend { }"), "no children"},
      {withBody("§Switch (Global::P) { }"), "no children"},
      {withSections("AlwaysTriggers { 5 { §Asset = M[3] } }"), "no call table with the GUID"},
      {withBody("§Jump => M[3]"), "no call table with the GUID"},
      {withBody("Blend { " + asset("§L[1]") + "}"), "already that of 'K'"},
      {withBody("Blend { L[2] { §Execute = Jump => K[1] } }"), "leads back to 'K'"},
      {withBody("§Grid (Global::P, Global::Q) { Cases { (P::a, Q::b) => K[1] } Children { " +
                kChild + "} }"),
       "not among"},
      {withBody("Switch (<null>) { (<value> == 1) => §" + kChild + "}"), "nothing to compare"},
      {withUsers("U { } §U { }"), "already a user"},
      {withUsers("plumless { } §buckeroo { }"), "the same hash"},
  });
}

TEST_CASE("a construct newer than the game is an error", "[xlink][check]") {
  const std::string trigger = "0x5 { Asset = K[1] }";
  const std::vector<std::tuple<std::string, std::string_view, std::string_view>> rows = {
      {withBody("Sequence { @ForceContinue = 1 §" + kChild + "}"), "UKing", "Park"},
      {withSections("ActionSlots { S { @§Prefix A { " + trigger + " } } }"), "Park", "Thunder"},
      {withSections("ActionSlots { S { A { 0x5 { Asset = K[1] §Unknown1 = 1 } } } }"), "Park",
       "Thunder"},
      {withBody("Switch (§ActionSlot::S) { (_) => " + kChild + "}"), "Park", "Thunder"},
      {withBody("Switch (§ActionSlot::S) { (<value> == 1) => " + kChild + "}"), "Blitz", "Thunder"},
      {withBody("§BlendBy (Global::P) { ([Min: 0, Op: None], [Max: 1, Op: None]) => " + kChild +
                "}"),
       "Park", "Thunder"},
      {withBody("§Grid (Global::P, Global::Q) { Children { " + kChild + "} }"), "Park", "Thunder"},
      {withBody("§Jump => <null>"), "Thunder", "EXKing"},
      {withUsers("U { §Unknown = 1 }"), "Thunder", "EXKing"},
  };
  for (const auto& [text, tooOld, newEnough] : rows) {
    checkRefused({{text, "or later", tooOld}});
    CHECK(describe(problemsOf(replaced(text, "§", ""), {newEnough})) == "");
  }
}

TEST_CASE("definitions that the binary could not tell back are errors", "[xlink][check]") {
  const std::string eight = numbered(6, "P# = 0 ") + "§Seventh = 0 P8 = 0";
  checkRefused({
      {withDefines("ELink", "§SystemUserParams { Q = 1 }"), "exactly 0"},
      {withDefines("SLink", "§SystemUserParams { Q = 1 }"), "exactly 8"},
      {withDefines("ELink", "SystemAssetParams { Q = 1 } CustomAssetParams { §Q = 1 }"), "twice"},
      {withDefines("ELink", "SystemAssetParams { " + numbered(64, "P# = 0 ") + "§Q = 0 }"), "64"},
      {withDefines("ELink", "TriggerParams { " + numbered(32, "P# = 0 ") + "§Q = 0 }"), "32"},
      {withDefines("SLink", "SystemUserParams { " + eight + " }"), "tells the two", "Colony"},
  });
  checkShown({{"ParamDefines { SystemAssetParams { " + numbered(64, "P# = 0 ") +
                   "} } Users { U { AssetCallTables { " + asset("K[1]", "P64 = 5") + "} } }",
               "Asset { P64 = 5 }"}});
}

TEST_CASE("what is allowed but hardly meant gets a warning", "[xlink][check]") {
  const std::string global = "§F = CURVE { Property = Global::G ";
  const std::string point = " Points = { (0, 0) } }";
  const std::string other = asset("M[3]");
  checkWarned({
      {withBody("Switch (Local::§P) { (_) => " + kChild + "}"), "LocalProperties"},
      {withParams(global + "UpdateType = LocalStable" + point), "read back as Global"},
      {withParams(global + "UpdateType = Global Unknown = -1" + point), "infinity"},
      {withParams(global + "UpdateType = Global }"), "no points"},
      {withParams(global + "UpdateType = Global Points = { (1, 0) }" + point), "out of order"},
      {withParams(global + "UpdateType = Global Type = Constant Points = { (0, 1) }" + point),
       "last point"},
      {withParams("§F = RANDOM { Min = 2 }"), "Min above"},
      {withParams("§C = ARRANGE { }"), "only SLink"},
      {withTables(asset("K[1]") + asset("§K[2]")), "finds only one"},
      {withSections("AlwaysTriggers { 5 { Asset = K[1] } §5 { Asset = K[1] } }"),
       "another trigger"},
      {withSections("ActionSlots { S { §A { } } }"), "no triggers"},
      {withSections("Properties { §Global::P { } }"), "no triggers"},
      {withSections("ActionSlots { S { A { 0x5 { Asset = K[1] Start = 3 §End = 2 } } } }"),
       "never fires"},
      {withBody("Switch (Global::P) { (_) => " + kChild + "(<value> == 1) => §" + other + "}"),
       "after the default"},
      {withBody("Switch (Global::P) { (<value> == 1) => " + kChild + "(<value> == 1) => §" + other +
                "}"),
       "same comparison"},
      {withFields("§Execute = Random { 0 => " + kChild + "}"), "nothing plays"},
      {withBody("Random { 1 => " + kChild + "-1 => §" + other + "}"), "negative weight"},
  });
}

TEST_CASE("deep nesting is refused, not followed", "[xlink][limits]") {
  checkShown({{withTables(nested(199, asset("A[0]"))), "A[0x00000000]"}});
  checkRefused({{replaced(withTables(nested(10'000, asset("A[0]"))), "B[201]", "§B[201]"),
                 "nested more than 200"}});
  for (const std::string_view opening : {"{", "(", "[", "U {", "@"}) {
    CHECK(countErrors(problemsOf(withUsers(repeated(100'000, opening)))) > 0);
  }
}

TEST_CASE("long chains of jumps are measured without recursion", "[xlink][limits]") {
  const auto chain = [](size_t jumps, bool closed) {
    return describe(problemsOf(jumpChain(jumps, closed)));
  };
  CHECK(chain(32, false) == "");
  CHECK_THAT(chain(33, false), Catch::Matchers::ContainsSubstring("has 32 levels"));
  CHECK_THAT(chain(50'000, false), Catch::Matchers::ContainsSubstring("has 32 levels"));
  CHECK_THAT(chain(50'000, true), Catch::Matchers::ContainsSubstring("leads back"));
}

TEST_CASE("counts that would wrap in the binary are errors", "[xlink][limits]") {
  const std::string cells = numbered(255, "(P::#, Q::a) => <null>\n");
  const std::string assets = numbered(32'768, asset("K#[#]") + "\n");
  const std::string jumps = numbered(65'536, "K#[#] { Execute = Jump => <null> }\n");
  const std::string triggers = numbered(32'768, "# { Asset = K[1] }\n");
  CHECK(describe(problemsOf(withTables(assets))) == "");
  CHECK(describe(problemsOf(withTables(jumps))) == "");
  checkRefused({
      {withTables(assets + asset("§L[0]")), "32768 assets"},
      {withTables(jumps + asset("§L[0]")), "65536 call tables"},
      {withSections("ActionSlots { S {" + numbered(32'768, "A# { }\n") + "§B { } } }"),
       "32768 actions"},
      {withSections("ActionSlots { S { A {" + triggers + "} §B { 0 { Asset = K[1] } } } }"),
       "32768 action triggers"},
      {withUsers("§U { LocalProperties {" + numbered(32'769, "P#\n") + "} }"), "32768 local names"},
      {withBody("Grid (Global::P, Global::Q) { Children { " + kChild + "} Cases {" + cells +
                "(P::§x, Q::a) => <null> } }"),
       "255 values"},
      {withTables(asset("K[1]", curveOf(40'000, 1)) + asset("L[2]", curveOf(40'000, 2)) +
                  asset("§M[3]", curveOf(40'000, 3))),
       "65535 curve points"},
      {withTables(asset("K[1]", "S = " + repeated(1U << 20U, "AAAAAAAAAAAAAAAA")) + "\n" +
                  asset("§L[2]", "S = Z")),
       "16 MiB"},
  });
}

}  // namespace lw::test
