#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>

#include "base/format.h"
#include "features/plays_report.h"
#include "formats/xlink/text/parser.h"
#include "support/check_error.h"
#include "support/random_database.h"
#include "support/snippets.h"

namespace lw::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using xlink::Verdict;
using Set = PlaysQuestion::Assignments;

constexpr std::string_view kHead = R"(Metadata { ModuleType = SLink }
ParamDefines {
  SystemAssetParams { RuntimeAssetName = "" Volume = 1.0 Pitch = 1.0 Duration = 0.0 BitFlag = 0 }
  TriggerParams { Volume = 1.0 Pitch = 1.0 }
})";

// An asset whose key and sound are one letter, and whose GUID is that letter's code.
std::string sound(char name, std::string_view params = "", std::string_view fields = "") {
  return lw::format(" {0}[{1}] {{ {2} Execute = Asset {{ RuntimeAssetName = \"{0}\" {3} }} }} ",
                    name, int{name}, fields, params);
}

std::string endless(char name) { return sound(name, "", "EmitCount = -1"); }

std::string box(int guid, std::string_view body, std::string_view children,
                std::string_view fields = "") {
  return lw::format(" K{0}[{0}] {{ {1} Execute = {2} {{ {3} }} }} ", guid, fields, body, children);
}

const std::string kA = sound('a');
const std::string kB = sound('b');
const std::string kC = sound('c');

class Stage {
 public:
  Stage(const std::string& tables, const PlaysQuestion& question, const std::string& triggers = "",
        std::string_view game = "totk")
      : parsed_(xlink::parseText(lw::format("{} Users {{ U {{ {} AssetCallTables {{ {} }} }} }}",
                                            kHead, triggers, tables),
                                 store_, {})) {
    for (const Diagnostic& one : parsed_.diagnostics) FAIL(one.message);
    report_.emplace(parsed_.database.users.at(0),
                    formatOf(*findGame(game), *findPlatform("nx"), xlink::Module::SLink), store_,
                    question);
  }

  const PlaysReport& report() const { return *report_; }
  const xlink::Cause& first() const { return report_->plays.causes.front(); }
  const xlink::Cause& last() const { return report_->plays.causes.back(); }

  // The assets of the first key that can play, with their chances; "?" where a condition is open.
  std::string heard() const {
    std::string all;
    for (const xlink::Step& step : first().steps) {
      if (step.asset.empty() || step.verdict == Verdict::PassedOver) continue;
      all += lw::format("{}{}{} {:.6g}", all.empty() ? "" : ", ", step.asset,
                        step.verdict == Verdict::Possible ? "?" : "", step.chance);
      if (step.gain) all += lw::format(" x{:.4g}", *step.gain);
    }
    return all;
  }

 private:
  xlink::Store store_;
  xlink::ParsedText parsed_;
  std::optional<PlaysReport> report_;
};

std::string heard(const std::string& tables, const Set& now = {}) {
  return Stage(tables, {.now = now}).heard();
}

TEST_CASE("a Switch takes the first case that holds", "[plays]") {
  const std::string tables = box(1, "Switch (Global::P)",
                                 "(<value> > 5) =>" + kA + "(<value> >= 2) =>" + kB + "(_) =>" +
                                     kC + "(<value> == 0) =>" + sound('d'));
  CHECK(heard(tables, {{"P", "6"}}) == "a 1");
  CHECK(heard(tables, {{"Global::P", "5"}}) == "b 1");
  CHECK(heard(tables, {{"P", "0"}}) == "c 1");
  CHECK(heard(tables) == "a? 1, b? 1, c? 1");
}

TEST_CASE("each operator compares each kind of value", "[plays]") {
  const auto [comparison, value, expected] = GENERATE(table<std::string, std::string, std::string>({
      {"== 3", "3", "a 1"},       {"== 3", "4", ""},      {"!= 3", "4", "a 1"},
      {"!= 3", "3", ""},          {"< -1", "-2", "a 1"},  {"< -1", "-1", ""},
      {"<= 1.5", "1.5", "a 1"},   {"<= 1.5", "1.6", ""},  {"> 0.1", "0.1", ""},
      {"== 0.1", "0.1", "a 1"},   {">= 2.0", "2", "a 1"}, {"== 16777217", "16777216", ""},
      {"== true", "true", "a 1"}, {"== true", "0", ""},   {"== P::X", "X", "a 1"},
      {"== P::X", "P::X", "a 1"}, {"== P::X", "Y", ""},   {"!= P::X", "Y", "a 1"},
      {">= P::X", "X", "a 1"},    {"> P::X", "X", ""},    {"> P::X", "Y", "a? 1"},
  }));
  CAPTURE(comparison, value);
  CHECK(heard(box(1, "Switch (Global::P)", "(<value> " + comparison + ") =>" + kA),
              {{"P", value}}) == expected);
}

TEST_CASE("a case tells the switches and curves under it their value", "[plays]") {
  const std::string inner = box(2, "Switch (Global::P)", "(<value> == 2) =>" + kA + "(_) =>" + kB);
  CHECK(heard(box(1, "Switch (Global::P)", "(<value> == 1) =>" + inner)) == "b? 1");
}

TEST_CASE("a Random shares out its weights", "[plays]") {
  const auto weighed = [](const std::string& a, const std::string& b, const std::string& c) {
    return heard(box(1, "Random", a + " =>" + kA + b + " =>" + kB + c + " =>" + kC));
  };
  CHECK(weighed("1", "2", "5") == "a 0.125, b 0.25, c 0.625");
  CHECK(weighed("1", "0", "1") == "a 0.5, c 0.5");
  CHECK(weighed("0", "0", "0") == "");
  CHECK(weighed("1", "-3", "1") == "");
  // The running sums are 2, 1 and 4, and then -1, 2 and 4.
  CHECK(weighed("2", "-1", "3") == "a 0.5, c 0.5");
  CHECK(weighed("-1", "3", "2") == "b 0.5, c 0.5");
  CHECK(
      heard(box(1, "Random", "1 =>" + kA + "3 =>" + box(2, "Random", "1 =>" + kB + "2 =>" + kC))) ==
      "a 0.25, b 0.25, c 0.5");
}

TEST_CASE("a RandomNoRepeat evens its weights out in the long run", "[plays]") {
  const Stage stage(box(1, "RandomNoRepeat", "2 =>" + kA + "1 =>" + kB + "1 =>" + kC), {});
  CHECK(stage.heard() == "a 0.5, b 0.25, c 0.25");
  // From b or c it goes to a two times in three, so a = (1 - a) * 2/3.
  CHECK_THAT(stage.report().text(),
             ContainsSubstring("\"a\", 50%; 40% of the choices in the long run (approximate)") &&
                 ContainsSubstring("\"b\", 25%; 30% of the choices"));
}

TEST_CASE("a Blend starts every child, and a Jump its target", "[plays]") {
  CHECK(heard(box(1, "Blend", kA + box(2, "Random", "1 =>" + kB + "1 =>" + kC))) ==
        "a 1, b 0.5, c 0.5");
  CHECK(heard("J[1] { Execute = Jump => K2[2] }" + box(2, "Random", "1 =>" + kA + "3 =>" + kB)) ==
        "a 0.25, b 0.75");
  CHECK(heard("J[1] { Execute = Jump => <null> }" + kA) == "");
}

TEST_CASE("a Sequence goes on while its children end", "[plays]") {
  const std::string go = " @ForceContinue = 1 ";
  const auto inBotw = [](const std::string& children, const Set& now = {}) {
    return Stage(box(1, "Sequence", children), {.now = now}, "", "botw").heard();
  };
  const std::string sometimesEndless = box(2, "Random", "1 =>" + endless('a') + "3 =>" + kB);
  CHECK(inBotw(kA + kB) == "a 1, b 1");
  CHECK(inBotw(kA + endless('b') + kC) == "a 1, b 1");
  CHECK(inBotw(sometimesEndless + kC) == "a 0.25, b 0.75, c 0.75");
  CHECK(inBotw(box(2, "Random", "1 =>" + endless('a') + "1 =>" + kB, "EmitCount = 3") + kC) ==
        "a 0.5, b 0.5, c 0.125");

  // One that is not observed fails to start, and one that is waits for a match.
  CHECK(inBotw(box(2, "Switch (Global::P)", "(<value> == 1) =>" + kA) + kC, {{"P", "0"}}) == "c 1");
  CHECK(inBotw(box(2, "Switch (Global::P)", "(<value> == 1) =>" + endless('a')) + kC,
               {{"P", "0"}}) == "");

  CHECK(heard(box(1, "Sequence", kA + kB)) == "a 1, b 1");
  CHECK(heard(box(1, "Sequence", "@ForceContinue = 0" + kA + endless('b'))) == "a 1");
  CHECK(heard(box(1, "Sequence", go + kA + endless('b'))) == "a 1, b 1");
  CHECK(heard(box(1, "Sequence", box(2, "Random", "0 =>" + kA) + endless('b'))) == "b 1");
}

TEST_CASE("a BlendBy fades between two ranges", "[plays]") {
  const auto mixed = [](const std::string& shape, const std::string& value) {
    return heard(box(1, "BlendBy (Global::P)",
                     "([Min: 0, Op: None], [Max: 8, Op: " + shape + "]) =>" + kA +
                         "([Min: 4, Op: " + shape + "], [Max: 20, Op: None]) =>" + kB),
                 {{"P", value}});
  };
  CHECK(mixed("None", "2") == "a 1 x1");
  CHECK(mixed("None", "20") == "b 1 x1");
  CHECK(mixed("None", "21") == "");
  CHECK(mixed("None", "5") == "a 1 x0.75, b 1 x0.25");
  CHECK(mixed("Multiply", "5") == "a 1 x0.5625, b 1 x0.0625");
  CHECK(mixed("SquareRoot", "5") == "a 1 x0.866, b 1 x0.5");
  CHECK(mixed("Sin", "5") == "a 1 x0.9239, b 1 x0.3827");
  CHECK(mixed("Add", "5") == "a 1 x1, b 1 x0.5");
  CHECK(mixed("SetToOne", "5") == "a 1 x1, b 1 x1");
}

TEST_CASE("a Grid starts the child in its cell", "[plays]") {
  const std::string grid =
      box(1, "Grid (Global::R, Global::C)",
          "Cases { (R::x, C::p) => a[97] (R::x, C::q) => <null> (R::y, C::p) => b[98] "
          "(R::y, C::q) => a[97] } Children {" +
              kA + kB + kC + "}");
  CHECK(heard(grid, {{"R", "y"}, {"C", "p"}}) == "b 1");
  CHECK(heard(grid, {{"R", "y"}, {"C", "q"}}) == "a 1");
  CHECK(heard(grid, {{"R", "x"}, {"C", "q"}}) == "");
  CHECK(heard(grid, {{"R", "z"}, {"C", "p"}}) == "");
  CHECK(heard(grid, {{"R", "x"}}) == "a? 1");
  CHECK(heard(grid) == "a? 1, b? 1");
}

TEST_CASE("what can run indefinitely needs observing", "[plays]") {
  const auto observed = [](const std::string& tables, const PlaysQuestion& question = {},
                           std::string_view game = "totk") {
    return Stage(tables, question, "", game).first().steps.front().observed;
  };
  CHECK_FALSE(observed(box(1, "Blend", kA, "EmitCount = 3")));
  CHECK(observed(box(1, "Blend", kA, "EmitCount = -1")));
  CHECK(observed(box(1, "Blend", kA + box(2, "Blend", endless('b')))));
  CHECK(observed("J[1] { Execute = Jump => a[97] }" + endless('a')));
  CHECK(observed(box(1, "Blend", kA), {.loops = {"a"}}));
  CHECK(observed(sound('a', "BitFlag = 0b1000000")));
  CHECK_FALSE(observed(sound('a', "BitFlag = 0b1000")));
  CHECK_FALSE(observed(sound('a', "BitFlag = 0b1000000"), {}, "botw"));

  const auto afterLoop = [](const std::string& params) {
    return Stage(box(1, "Sequence", sound('a', params) + kB), {.loops = {"a"}}, "", "botw").heard();
  };
  CHECK(afterLoop("") == "a 1");
  CHECK(afterLoop("Duration = 30") == "a 1, b 1");
}

TEST_CASE("a trigger's overwrites replace the values of every asset", "[plays]") {
  const std::string curve =
      "Pitch = CURVE { Property = Global::P UpdateType = Global Points = { (0, 1) (10, 3) } }";
  const Stage stage(box(1, "Blend", sound('a', "Volume = 0.5 " + curve) + kB),
                    {.now = {{"P", "2.5"}}},
                    "AlwaysTriggers { 9 { Asset = K1[1] OverwriteParams = { Volume = 0.25 } } }");
  CHECK(stage.report().text() == R"(Key K1
  K1: Blend
    a: "a", 100%
        Volume = 0.5
        Pitch = 1.5 at P = 2.5 (approximate)
    b: "b", 100%

Trigger Always, as the actor appears: fires
  K1: Blend
    a: "a", 100%
        Volume = 0.25, from the trigger
        Pitch = 1.5 at P = 2.5 (approximate)
    b: "b", 100%
        Volume = 0.25, from the trigger
)");
}

char letterOf(Verdict verdict) { return "y?n"[static_cast<size_t>(verdict)]; }

TEST_CASE("the four types of action trigger fire as the slot changes", "[plays]") {
  const std::string triggers = R"(ActionSlots { S {
    Run { 1 { Type = FrameWindow Start = 4 End = 9 Asset = a[97] } 2 { Type = Always Asset = a[97] }
          3 { Type = OnLeave Asset = a[97] } 4 { Type = Previous PreviousAction = Walk Asset = a[97] } }
    @Prefix R { 5 { Type = Always Asset = a[97] } } } })";
  const auto [before, now, expected] = GENERATE(table<std::string, std::string, std::string>({
      {"", "", "?????"},
      {"", "Run", "yyn?n"},
      {"Walk", "Run", "yynyn"},
      {"Swim", "Run", "yynnn"},
      {"Run", "Run", "ynnnn"},
      {"Run", "Swim", "nnynn"},
      {"Run", "Roll", "nnyny"},
      {"", "Running", "nnnny"},
  }));
  PlaysQuestion question;
  if (!now.empty()) question.now = {{"S", now}};
  if (!before.empty()) question.before = {{"ActionSlot::S", before}};
  const Stage stage(kA, question, triggers);
  std::string fired;
  for (const xlink::Cause& cause : std::span(stage.report().plays.causes).subspan(1)) {
    fired += letterOf(cause.verdict);
  }
  CAPTURE(before, now);
  CHECK(fired == expected);
}

TEST_CASE("a frame window has its place on the timeline", "[plays]") {
  const auto [fields, table, expected] =
      GENERATE(Catch::Generators::table<std::string, std::string, std::string>({
          {"Start = 4 End = 9", kA,
           "at frame 4, fading at frame 9; again each time the animation loops (approximate)\n"},
          {"Start = 4", endless('a'),
           "at frame 4; again whenever it has ended within the window (approximate)\n"},
          {"Oneshot = true", kA, "at frame 0; only once, even if the animation loops\n"},
          {"Start = -1", kA, "as the action ends\n"},
          {"Start = 4 End = 4", kA, "never: does not fire"},
          {"Start = -5", kA, "never: does not fire"},
          {"Start = -5", endless('a'), "at frame 0;"},
      }));
  const Stage stage(
      table, {},
      "ActionSlots { S { A { 1 { Type = FrameWindow " + fields + " Asset = a[97] } } } }");
  CHECK_THAT(stage.report().text(), ContainsSubstring("Trigger S/A, " + expected));
}

TEST_CASE("a lazy trigger waits for a change", "[plays]") {
  const auto [before, now, ordinary, lazy] = GENERATE(table<std::string, std::string, char, char>({
      {"", "", '?', '?'},
      {"", "6", 'y', 'n'},
      {"", "1", 'n', 'n'},
      {"1", "6", 'y', 'y'},
      {"7", "6", 'n', 'y'},
      {"6", "6.0", 'n', 'n'},
      {"6", "1", 'n', 'n'},
  }));
  PlaysQuestion question;
  if (!now.empty()) question.now = {{"P", now}};
  if (!before.empty()) question.before = {{"P", before}};
  const Stage stage(kA, question,
                    "Properties { Global::P { if <value> > 5 => 1 { Asset = a[97] } "
                    "if <value> > 5 => 2 { Lazy = true Asset = a[97] } } }");
  CAPTURE(before, now);
  CHECK(letterOf(stage.report().plays.causes[1].verdict) == ordinary);
  CHECK(letterOf(stage.last().verdict) == lazy);
}

TEST_CASE("a question with a slip in it is not answered in silence", "[plays]") {
  const std::string tables =
      box(1, "Switch (Global::Speed)", "(<value> > 1) =>" + kA) +
      box(2, "Switch (Global::Ground)", "(<value> == Ground::Sand) =>" + kB) +
      box(3, "Switch (Local::Ground)", "(_) =>" + kC);
  const Stage stage(
      tables,
      {.now = {{"Sped", "1"}, {"Speed", "fast"}, {"Ground", "Sand"}, {"Global::Ground", "sand"}},
       .loops = {"zzz"}});
  CHECK(stage.report().refusals ==
        std::vector<std::string>{
            "nothing in this user depends on a property or slot 'Sped'; did you mean 'Speed'?",
            "'Speed' takes a number, not 'fast'",
            "'Ground' may mean Global::Ground or Local::Ground", "this user has no asset 'zzz'"});
  CHECK(stage.report().warnings ==
        std::vector<std::string>{
            "this user never mentions the value 'sand' of 'Global::Ground'; did you mean 'Sand'?"});
  CHECK(Stage(tables, {.key = "b"}).heard() == "b 1");
  checkError([&] { Stage(tables, {.key = "K11"}); }, std::nullopt, "no key 'K11'");
}

TEST_CASE("jumps whose paths multiply are cut short", "[plays]") {
  std::string tables;
  for (int level = 1; level <= 15; ++level) {
    std::string jumps;
    for (int i = 1; i <= 8; ++i) {
      jumps += lw::format("J[{0}] {{ Execute = Jump => K{1}[{1}] }} ", 1000 * level + i, level + 1);
    }
    tables += box(level, "Blend", jumps);
  }
  const Stage stage(tables + box(16, "Blend", kA), {.key = "K1"});
  CHECK_FALSE(stage.report().plays.complete);
  CHECK_THAT(stage.report().text(), ContainsSubstring("too many paths"));
}

TEST_CASE("no child is likelier than its container, and a Random's chances add up", "[plays]") {
  for (uint32_t seed = 1; seed <= 30; ++seed) {
    CAPTURE(seed);
    xlink::Store store;
    const RandomDatabase invented = {.seed = seed};
    for (const xlink::User& user : invented.model(store).users) {
      for (const xlink::Cause& cause : whatPlays(user, invented.format(), {}, store).causes) {
        for (auto step = cause.steps.begin(); step != cause.steps.end(); ++step) {
          double sum = 0;
          double most = 0;
          for (auto under = step + 1; under != cause.steps.end() && under->depth > step->depth;
               ++under) {
            if (under->depth == step->depth + 1) sum += under->chance;
            most = std::max(most, under->chance);
          }
          REQUIRE(most <= step->chance + 1e-9);
          if (user.tables[step->table].body == xlink::Body::Random && sum > 0) {
            REQUIRE(std::abs(sum - step->chance) < 1e-9);
          }
        }
      }
    }
  }
}

}  // namespace
}  // namespace lw::test
