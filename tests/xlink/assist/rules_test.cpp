// Each rule with a text that breaks it and one that just does not, and the quick fixes.

#include "desk.h"
#include "formats/xlink/check/hidden_keys.h"

namespace lw::test {
namespace {

// `pattern` has a "%" for the piece in which the two texts differ.
struct Rule {
  std::string pattern;
  std::string bad;
  std::string good;
  std::string_view message;
  std::string_view fix;  // the title of one that turns the bad text into the good
  std::string_view game = "totk";
};

void checkRules(Severity severity, const std::vector<Rule>& rules) {
  for (const Rule& rule : rules) {
    Desk desk(rule.game);
    const std::string good = replaced(rule.pattern, "%", rule.good);
    INFO(good << rule.message);
    desk.write(good);
    CHECK(desk.problems() == "");
    const PageAssist page = desk.write(replaced(rule.pattern, "%", rule.bad));
    CHECK_THAT(desk.problems(severity), ContainsSubstring(std::string(rule.message)));
    if (rule.fix.empty()) continue;
    const std::vector<assist::Fix> fixes = page.fixes();
    const auto fix = std::ranges::find(fixes, rule.fix, &assist::Fix::title);
    REQUIRE(fix != fixes.end());
    CHECK(desk.apply(page.applyFix(fix->problem.span.offset, fix->title)) == good);
  }
}

std::string tableK() { return playing("K[1]"); }
std::string tableL() { return playing("L[2]"); }
std::string tableM() { return playing("M[3]"); }

std::string params(std::string_view text) { return userWith(playing("K[1]", text)); }
std::string body(const std::string& text) { return userWith("P[9] { Execute = " + text + " }"); }
std::string sections(std::string_view text) { return userWith(tableK() + " " + tableL(), text); }
std::string trigger(const std::string& fields) {
  return sections("ActionSlots { S { A { 5 { Asset = K[1]" + fields + " } } } }");
}
std::string curve(const std::string& fields) {
  return params("Scale = CURVE { Property = Global::G " + fields + " }");
}
std::string cases(const std::string& first, const std::string& second) {
  return body("Switch (Global::G) { (<value> " + first + ") => " + tableK() + " (<value> " +
              second + ") => " + tableL() + " }");
}
std::string grid(const std::string& cells) {
  return body("Grid (Global::A, Global::B) { Cases { " + cells + " } Children { " + tableK() +
              " } }");
}

std::string numbered(size_t count, std::string_view pattern) {
  std::string all;
  for (size_t i = 1; i <= count; ++i) all += replacedEverywhere(pattern, "#", std::to_string(i));
  return all;
}

}  // namespace

TEST_CASE("errors fire, and are mended", "[assist][check]") {
  checkRules(
      Severity::Error,
      {
          {params("% = 2.0"), "Scael", "Scale", "not an asset parameter", "Change to 'Scale'"},
          {params("Scale = 2.0%"), " Volume = 1.0", "", "not an asset parameter",
           "Remove 'Volume'"},
          {params("Scale = 2.0%"), " Scale = 3.0", "", "given twice", "Remove 'Scale'"},
          {params("Wet = %"), "1", "true", "true or false"},
          {params("Scale = 0%5"), ",", ".", "decimal comma", "Change the comma to a point"},
          {params("Bone = %"), "“a b”", "\"a b\"", "curly", "Use straight quotes"},
          {params("Scale = RANDOM { Type = IncreasingPolynomial Power = % }"), "5", "4",
           "Power can only"},
          {trigger(" Unknown2 = %"), "65536", "65535", "out of range"},
          {trigger(" Type = %"), "always", "Always", "type of trigger", "Change to 'Always'"},
          {trigger(" % = 1"), "Strat", "Start", "not part of", "Change to 'Start'"},
          {body("% { " + tableK() + " }"), "Blnd", "Blend", "kind of call table",
           "Change to 'Blend'"},
          {sections("AlwaysTriggers { 5 { Asset = L% } }"), "", "[2]", "with its GUID",
           "Point at L[2]"},
          {sections("AlwaysTriggers { 5 { Asset = L[%] } }"), "7", "2", "no call table",
           "Point at L[2]"},
          {sections("AlwaysTriggers { 5 { Asset = K[1] }% }"), " 6 { Asset = X[7] }", "",
           "no call table", "Remove the trigger"},
          {body("Jump => %"), "X[7]", "<null>", "no call table", "Change to <null>"},
          {body("Jump => %"), "P[9]", "<null>", "leads back"},
          {userWith(tableK() + "%"), " E[5] { Execute = Blend { } }", "", "no children",
           "Remove it"},
          {userWith(tableK() + " " + playing("L[%]")), "1", "2", "already that of"},
          {grid("(A::a, B::b) => K[1] (A::a, B::c) => %"), "P[9]", "K[1]", "not among"},
          {grid("(A::a, B::b) => K[1] (A::a, B::%) => K[1]"), "b", "c", "given twice"},
          {"% { }", "Neighbour", "Stranger", "already a user"},
          {body("Sequence { %" + tableK() + " }"), "@ForceContinue = 1 ", "", "or later", "",
           "botw"},
      });
}

TEST_CASE("warnings fire, and are mended", "[assist][check]") {
  const std::string point = " Points = { (0, 0) }";
  const std::string watched =
      "Properties { Local::\"a b\" { if <value> > 0 => 5 { Asset = K[1] } } }";
  checkRules(
      Severity::Warning,
      {
          {userWith(tableK() + " " + playing("%[2]")), "K", "K2", "finds only one",
           "Rename to 'K2'"},
          {sections("AlwaysTriggers { 5 { Asset = K[1] } % { Asset = K[1] } }"), "5", "6",
           "another trigger"},
          {sections("AlwaysTriggers { 5 { Asset = %[1] } }"), "L", "K", "only the GUID",
           "Change the key to 'K'"},
          {sections("AlwaysTriggers { 5 { Asset = L[%] } }"), "1", "2", "only the GUID",
           "Point at L[2]"},
          {"U {\n%  " + watched + "\n  AssetCallTables { " + tableK() + " }\n}", "",
           "  LocalProperties {\n    \"a b\"\n  }\n", "not in this user's LocalProperties",
           "Add 'a b' to LocalProperties"},
          {sections("ActionSlots { S { A { 5 { Asset = K[1] } }% } }"), " B { }", "", "no triggers",
           "Remove it"},
          {sections("%AlwaysTriggers { }"), "Properties { Global::G { } } ", "", "no triggers",
           "Remove it"},
          {sections("ActionSlots { S { A { 5 { Asset = K[1] } } % { 6 { Asset = K[1] } } } }"), "A",
           "B", "finds only the first"},
          {sections("ActionSlots { " + numbered(32, "S# { } ") + "% }"), "T { }", "", "at most 32"},
          {sections("LocalProperties { " + numbered(64, "P# ") + "% } Properties { " +
                    numbered(64, "Local::P# { if <value> > 0 => # { Asset = K[1] } } ") + "}"),
           "Q", "", "at most 64"},
          {trigger(" Start = 3 End = %"), "3", "4", "never fires"},
          {trigger(" Type = Always%"), " Start = 3", "", "only in a FrameWindow", "Remove 'Start'"},
          {trigger("%"), " PreviousAction = B", "", "needs 'Type = Previous'",
           "Remove 'PreviousAction'"},
          {body("Blend { " + tableK() + " }%"), " @Unknown = 1", "", "belongs to a Switch",
           "Remove '@Unknown'"},
          {params("Scale = RANDOM { Min = 0% }"), " Power = 3", "", "no effect", "Remove 'Power'"},
          {params("Scale = RANDOM { % }"), "Min = 2 Max = 1", "Min = 1 Max = 2", "Min above",
           "Swap Min and Max"},
          {curve("%" + point), "UpdateType = LocalStable", "UpdateType = Global",
           "read back as Global", "Set UpdateType = Global"},
          {curve("UpdateType = Global Unknown = %" + point), "-1", "0", "infinity"},
          {curve("UpdateType = Global%"), "", point, "no points"},
          {curve("UpdateType = Global Type = Constant Points = { (0, 0)% }"), " (1, 1)", "",
           "last point"},
          {curve("UpdateType = Global Points = { % }"), "(2, 5) (1, 6) (1, 7)",
           "(1, 6) (1, 7) (2, 5)", "out of order", "Sort the points"},
          {body("Random { % => " + tableK() + " }"), "0", "1", "nothing plays"},
          {body("Random { 2 => " + tableK() + " % => " + tableL() + " }"), "-1", "1",
           "negative weight"},
          {body("Switch (Global::G) { % }"),
           "(_) => " + tableK() + " (<value> == 1) => " + tableL(),
           "(<value> == 1) => " + tableL() + " (_) => " + tableK(), "after the default",
           "Move the default to the end"},
          {body("Switch (Global::G) { (_) => " + tableK() + "% }"), " (_) => " + tableL(), "",
           "after the default", "Remove this case"},
          {cases("== 1", "== %"), "1", "2", "same comparison"},
          {cases("> 0.5", "> %"), "0.75", "0.25", "earlier ones match"},
          {cases("< -1.0", "<= %"), "-2.0", "-1.0", "earlier ones match"},
          {cases("> 1", ">= %"), "2", "1", "earlier ones match"},
          {cases("!= G::a", "== G::%"), "b", "a", "earlier ones match"},
          {cases("== true", "% false"), ">", "<", "earlier ones match"},
          {cases("== true", "!= %"), "false", "true", "earlier ones match"},
          {cases("% G::a", "== G::b"), "!=", ">", "earlier ones match"},
      });
}

TEST_CASE("a property's name must fit the game's buffer", "[assist][check]") {
  checkRules(Severity::Warning, {{body("Switch (Global::%) { (_) => " + tableK() + " }"),
                                  std::string(64, 'p'), std::string(63, 'p'), "at most 63 bytes"}});
}

TEST_CASE("a binary's index can hide a top-level key behind a nested one", "[assist][check]") {
  xlink::Store store;
  xlink::User user;
  const xlink::StringId twin = store.intern("B");
  user.tables = {{.key = store.intern("A"), .guid = 1, .descendants = 1},
                 {.key = twin, .guid = 2},
                 {.key = twin, .guid = 3}};
  CHECK(findHiddenKeys(user, std::vector<uint32_t>{0, 2, 1}, store).empty());
  const xlink::Findings hidden = findHiddenKeys(user, std::vector<uint32_t>{0, 1, 2}, store);
  REQUIRE(hidden.size() == 1);
  CHECK(hidden[0].part.index == 2);
  CHECK(hidden[0].message ==
        "asked for 'B', the game finds the nested call table 0x00000002 instead");
}

TEST_CASE("hints fire, and are mended", "[assist][check]") {
  checkRules(Severity::Hint,
             {
                 {sections("%AlwaysTriggers { }"), "LocalProperties { U } ", "",
                  "nothing in this user reads", "Remove it from LocalProperties"},
                 {body("Random { 1 => " + tableK() + " % => " + tableL() + " }"), "0", "0.5",
                  "weight of 0"},
                 {body("Blend { " + tableK() + " " + playing("%[2]") + " }"), "K", "K2",
                  "another child", "Rename to 'K2'"},
                 {body("Asset { % }"), "", "RuntimeAssetName = \"R\"", "no RuntimeAssetName"},
                 {params("BitFlag = %"), "0b10010", "0b1111", "bits 0b10000"},
                 {params("Clip = %"), "0x4", "0x3", "not a known value", "", "botw"},
                 {params("Clip = %"), "0x5", "0x4", "not a known value"},
                 {body("Blend { " + tableK() + " } EmitCount = %"), "0", "1", "plays once"},
                 {body("Sequence { @ForceContinue = 1 " + tableK() + " } EmitCount = %"), "1", "-1",
                  "no effect here"},
                 {body("Sequence { " + replaced(tableK(), "{", "{ EmitCount = -1") + " % }"),
                  tableM(), "", "does not reach"},
                 {grid("(A::a, B::b) => %"), "<null>", "K[1]", "no cell"},
             });
}

TEST_CASE("one fix gives a pasted container and all its children new GUIDs", "[assist][check]") {
  const std::string pasted = "P[9] { Execute = Blend { " + tableK() + " " + tableL() + " } }";
  Desk desk;
  const PageAssist page = desk.write(userWith(pasted + "\n" + replaced(pasted, "P", "§Q")));
  CHECK_THAT(desk.apply(page.applyFix(desk.cursor(), "Give it a new GUID")),
             ContainsSubstring(pasted));
  CHECK(desk.problems() == "");
  CHECK_THROWS_WITH(page.applyFix(desk.cursor(), "Give it a new GUID"),
                    ContainsSubstring("no longer"));

  const PageAssist bare = desk.write(userWith(playing("§K")));
  desk.apply(bare.applyFix(desk.cursor(), "Give it a GUID"));
  CHECK(desk.problems() == "");
}

TEST_CASE("what the opened binary had is shown only on request", "[assist][check]") {
  Desk desk;
  desk.write(body("Random { 1 => " + tableK() + " 0 => " + tableL() + " -1 => " + tableM() + " }"));
  Pages& document =
      desk.studio.openPages("a.belnk", desk.studio.save(desk.document, SaveKind::Bare));
  const PageId page = document.findUser("U").value();
  CHECK(document.diagnostics(page).empty());
  document.showOriginalProblems(true);
  REQUIRE(document.diagnostics(page).size() == 2);
  CHECK(document.diagnostics(page).front().span.offset == document.textOf(page).find("L["));
  CHECK_FALSE(document.summary(page).edited);
  document.showOriginalProblems(false);
  document.setText(page, replaced(document.textOf(page), "EmitCount = 1", "EmitCount = 0"));
  REQUIRE(document.diagnostics(page).size() == 1);
  CHECK_THAT(document.diagnostics(page).front().message, ContainsSubstring("plays once"));

  const std::string defines = document.textOf(kDefinesPage);
  const auto after = [&](std::string_view from, std::string_view to) {
    document.setText(kDefinesPage, replaced(defines, from, to));
    const Diagnostics found = document.diagnostics(kDefinesPage);
    return found.empty() ? "nothing" : severityName(found.front().severity);
  };
  CHECK(after("Wet = false", "Wet = false # damp") == "nothing");
  CHECK(after("Wet = false", "Wet = true") == "hint");
  CHECK(after("Wet = false", "Wet = false Dry = true") == "hint");
  CHECK(after("Wet = false", "Dry = true Wet = false") == "error");
  CHECK(after("Wet = false", "") == "error");
  CHECK(after("BitFlag = 0", "BitFlag = 0 More = 0") == "error");
}

}  // namespace lw::test
