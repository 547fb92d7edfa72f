// How text is read: what is forgiven, and what is refused. Many of these are inputs that the
// reference tool misreads in silence.

#include <catch2/generators/catch_generators.hpp>

#include "base/encoding.h"
#include "support/random_database.h"
#include "support/text_checks.h"

namespace lw::test {
namespace {

std::string switchOn(std::string_view property, std::string_view comparison) {
  return withBody("Switch (" + std::string(property) + ") { (" + std::string(comparison) + ") => " +
                  asset("L[2]") + "}");
}

std::string grid(std::string_view cells) {
  return withBody("Grid (Global::P, Global::Q) { Cases { " + std::string(cells) + " } Children { " +
                  asset("X[2]") + asset("Y[3]") + "} }");
}

std::string curve(std::string_view fields) {
  return withParams("F = CURVE { Points = { (0, 1) } " + std::string(fields) + " }");
}

std::string actionTrigger(std::string_view fields) {
  return withSections("ActionSlots { S { A { 0x5 { Asset = K[1] " + std::string(fields) +
                      " } } } }");
}

std::string unbraced(std::string_view users) {
  return std::string(kSnippetHead) + "Users\n" + std::string(users);
}

// For text that has no character beyond U+FFFF.
Bytes utf16(std::string_view utf8, ByteOrder order) {
  Bytes bytes;
  for (size_t length = 0; !utf8.empty(); utf8.remove_prefix(length)) {
    length = utf8SequenceLength(utf8);
    uint32_t unit = static_cast<uint8_t>(utf8[0]) & (length == 1 ? 0x7FU : 0x7FU >> length);
    for (size_t i = 1; i < length; ++i)
      unit = (unit << 6U) | (static_cast<uint8_t>(utf8[i]) & 0x3FU);
    bytes += static_cast<char>(order == ByteOrder::Big ? unit >> 8U : unit);
    bytes += static_cast<char>(order == ByteOrder::Big ? unit : unit >> 8U);
  }
  return bytes;
}

}  // namespace

TEST_CASE("encodings, line ends, indentation and comments change nothing", "[xlink][text]") {
  const bool braces = GENERATE(true, false);
  const std::string expected = RandomDatabase{.seed = 5}.text();
  const std::string text = toText(expected, {.braces = braces});
  const std::string bom = "\xEF\xBB\xBF";
  const std::vector<std::pair<std::string, Bytes>> variants = {
      {"byte order mark", bom + text},
      {"UTF-16LE", utf16(bom + text, ByteOrder::Little)},
      {"UTF-16BE", utf16(bom + text, ByteOrder::Big)},
      {"UTF-16LE without a mark", utf16(text, ByteOrder::Little)},
      {"Shift-JIS", toShiftJis(text).value()},
      {"CRLF", replacedEverywhere(text, "\n", "\r\n")},
      {"CR", replacedEverywhere(text, "\n", "\r")},
      {"no final line end", text.substr(0, text.find_last_not_of("=\n") + 1)},
      {"blank lines", replacedEverywhere(text, "\n", "\n \n\n")},
      {"tabs", replacedEverywhere(text, "  ", "\t")},
      {"no-break spaces", replacedEverywhere(text, "  ", "\u00A0\u00A0")},
      {"ideographic spaces", replacedEverywhere(text, "  ", "\u3000")},
      {"comments", "# {\n" + replacedEverywhere(text, "\n", " # } \"\n   # note\n") + "# end"},
  };
  for (const auto& [name, variant] : variants) {
    INFO(name << (braces ? "" : ", without braces"));
    CHECK(firstDifference(toText(toBinary(variant)), expected) == "");
  }
}

TEST_CASE("a line at the wrong depth is noticed wherever the definitions are", "[xlink][text]") {
  const std::string text = toText(RandomDatabase{.seed = 5, .users = 2}.text(), {.braces = false});
  const Bytes base = toBinary(text);
  const std::string head = text.substr(0, text.find("\nUsers\n") + 1);
  const std::string users = text.substr(head.size());
  size_t refused = 0;
  for (size_t at = users.find("\n "); at != std::string::npos; at = users.find("\n ", at + 1)) {
    const std::string moved =
        users.substr(0, at + 2) + users.substr(users.find_first_not_of(' ', at + 1));
    INFO(moved.substr(at, 80));
    const bool isRefused = countErrors(problemsOf(head + moved)) > 0;
    CHECK((countErrors(problemsOf(moved + head)) > 0) == isRefused);
    CHECK((countErrors(problemsOf(moved, {.base = base})) > 0) == isRefused);
    refused += isRefused ? 1 : 0;
  }
  CHECK(refused > 20);
}

TEST_CASE("numbers and booleans may be spelled loosely", "[xlink][text]") {
  checkShown({
      {withParams("F = 1"), "F = 1.0"},
      {withParams("F = .5"), "F = 0.5"},
      {withParams("F = +25E-2"), "F = 0.25"},
      {withParams("F = -INF"), "F = -inf"},
      {withParams("I = +5"), "I = 5"},
      {withParams("I = 007"), "I = 7"},
      {withParams("E = 0X1F"), "E = 0x1f"},
      {withParams("B = True"), "B = true"},
      {withFields("Oneshot = True NoPause = \"true\" Execute = \"Asset\" { }"),
       "Oneshot = true NoPause = true"},
      {switchOn("Global::P", "<value>==1"), "(<value> == 1)"},
      {switchOn("Global::P", "<value>>=.5"), "(<value> >= 0.5)"},
      {switchOn("ActionSlot::S", "< value > == S::Run"), "(<value> == <action>::Run)"},
  });
}

TEST_CASE("loose spellings stay names where a name is expected", "[xlink][text]") {
  checkShown({
      {withParams("S = True"), "S = \"True\""},
      {withParams("S = .5"), "S = \".5\""},
      {withParams("S = 0X1F"), "S = \"0X1F\""},
      {withTables(asset("+5[1]") + asset("007[2]")), "+5[0x00000001]"},
      {switchOn("Global::True", "<value> == True::.5"), "== True::.5)"},
      {withUsers("0X1F { }"), "Users { 0x0000001f {"},
      {withUsers("12 { }"), "Users { 12 {"},
      {"ParamDefines { SystemAssetParams { Nn = 1 } } Users { U { AssetCallTables { " +
           asset("K[1]", "Nn = 2") + "} } }",
       "Asset { Nn = 2 }"},
  });
}

TEST_CASE("floats print with nine digits, or whole", "[xlink][text]") {
  checkShown({
      {withParams("F = 2."), "F = 2.0 "},
      {withParams("F = 0.8"), "F = 0.800000012 "},
      {withParams("F = 0.0001"), "F = 9.99999975e-05 "},
      {withParams("F = 1e-45"), "F = 1.40129846e-45 "},
      {withParams("F = 1048576.125"), "F = 1048576.12 "},
      {withParams("F = 1e30"), "F = 1000000015047466219876688855040.0 "},
      {withParams("F = -nan"), "F = -nan "},
  });
}

TEST_CASE("the spellings of older dumps are read", "[xlink][text]") {
  checkShown({
      {curve("Unknown1 = 3 Unknown2 = 0"), "Unknown = 3 UpdateType = LocalVolatile"},
      {curve("Unknown2 = 1"), "UpdateType = LocalStable"},
      {curve("Unknown2 = -1"), "UpdateType = Global"},
      {curve("UpdateType = Update"), "UpdateType = LocalVolatile"},
      {curve("UpdateType = NoUpdate"), "UpdateType = LocalStable"},
      {withBody("Sequence { @ContinueOnFade = 1 " + asset("L[2]") + "}"), "@ForceContinue = 1 L["},
      {withFields("Execute = Asset { }"), "UserFlags = 0b0 "},
      {withFields("UserFlags = 0x82 Execute = Asset { }"), "UserFlags = 0b10000010 "},
  });

  const std::string cells =
      "(P::a, Q::c) => X[2] (P::a, Q::d) => <null> (P::b, Q::c) => X[2] (P::b, Q::d) => Y[3]";
  const std::string oldCells =
      replaced(replaced(cells, "X[2]", asset("X[2]")), "Y[3]", asset("Y[3]"));
  CHECK(toText(withBody("Grid (Global::P, Global::Q) { " + oldCells + "}")) == toText(grid(cells)));

  checkWarned({{withSections("ActionSlots { S { A { §0x5 { Asset = K[1] Start = 3 End = 3 } "
                             "0x6 { Asset = K[1] Type = Always End = 0 } } } }"),
                "convert the original binary to text again"}});
  checkRefused({{"§Version: 36\nModule: ELink\n", "YAML"}});
}

TEST_CASE("sections and fields come in any order, and lists add up", "[xlink][text]") {
  checkShown({
      {withSections("AlwaysTriggers { 0x5 { Asset = L[2] } } "
                    "ActionSlots { S { A { 0x6 { Asset = K[1] } } } }"),
       "Asset = K[0x00000001] } } } } AlwaysTriggers { 0x00000005 { Flags = 0 Unknown = 0 "
       "Asset = L[0x00000002]"},
      {withUsers("0x1 { }") + "Users { 0x2 { } }", "} } 0x00000002 {"},
      {"Users { U { AssetCallTables { " + asset("K[1]", "I = 1 S = x") + "} } }\n" +
           std::string(kSnippetHead),
       "S = \"x\" I = 1"},
      {withFields("Execute = Switch (<null>) { (_) => " + asset("L[2]") + "} @Unknown = 5"),
       "@Unknown = 5 Execute"},
      {withTables(asset("L[2]"), "AssetCallTables { K[1] { Execute = Jump => L[2] } }"),
       "Jump => L[0x00000002]"},
      {withFields("Execute = Jump => <null>\n        EmitCount = 3"), "EmitCount = 3"},
      {withSections("LocalProperties { b a } LocalProperties { a }"), "LocalProperties { a b }"},
      {unbraced("  0x1\n    Unknown = 1\n=====\n=====\n=====\n  0x2\n"), "} } 0x00000002 {"},
  });
}

TEST_CASE("escapes are read once, wherever they stand", "[xlink][text]") {
  checkShown({
      {withParams(R"(S = "ab\u0041")"), R"(S = "abA")"},
      {withParams(R"(S = "\u3042\ud83d\udd14")"), "S = \"あ🔔\""},
      {withParams(R"(S = "ab\u0001")"), R"(S = "ab\u0001")"},
      {withParams(R"(S = "a\qb")"), R"(S = "a\\qb")"},
      {switchOn("Global::P", R"(<value> == P::a\nb)"), R"(P::a\nb))"},
      {switchOn("Global::P", R"(<value> == P::"a \\n")"), R"(P::"a \\n"))"},
  });
  checkRefused({{withParams(R"(S = §"a\u0000b")"), "NUL"}});
}

TEST_CASE("names are quoted where they would not read back otherwise", "[xlink][text]") {
  checkShown({
      {withUsers("\"0x10\" { }"), "Users { \"0x10\" {"},
      {withUsers("\"0X10\" { }"), "Users { \"0X10\" {"},
      {withUsers("\"1.5\" { }"), "Users { \"1.5\" {"},
      {withUsers("\"inf\" { }"), "Users { \"inf\" {"},
      {switchOn("Global::2", "<value> == \"2\"::x"), "(Global::2) { (<value> == \"2\"::x)"},
      {switchOn("Global::true", "<value> == \"true\"::x"), "== \"true\"::x)"},
      {withSections("LocalProperties { \"a!b\" \"\u3000\" }"), "{ \"a!b\" \"\u3000\" }"},
      {withTables(asset("\"\u3000K\"[1]")), "{ \u3000K[0x00000001]"},
  });
}

TEST_CASE("grid cells are told apart by both of their values", "[xlink][text]") {
  checkShown({{grid("(P::a, Q::bc) => X[2] (P::ab, Q::c) => Y[3]"),
               "(P::a, Q::bc) => X[0x00000002] (P::a, Q::c) => <null> "
               "(P::ab, Q::bc) => <null> (P::ab, Q::c) => Y[0x00000003]"}});
  checkRefused({
      {grid("(P::a, Q::b) => X[2] §(P::a, Q::b) => Y[3]"), "given twice"},
      {grid("(§Q::a, Q::b) => X[2]"), "expected 'P'"},
  });
}

TEST_CASE("a slip in the structure loses nothing in silence", "[xlink][text]") {
  checkRefused({
      {"§", "nothing in this file"},
      {"§ \n# only a comment\n", "nothing in this file"},
      {std::string(kSnippetHead) + "Users { U { } } §V { } }", "'V'"},
      {withUsers("  U {\n  }\n  §}\n  V {\n  }"), "'}'"},
      {unbraced("  U\n    Unknown = 1\n     §UserParams\n  V\n"), "indented by 5"},
      {unbraced("  U\n    Unknown = 1\n   §UserParams\n  V\n"), "indented by 3"},
      {"Users\n    U\n  §V\n" + std::string(kSnippetHead), "indented less than the users"},
      {withSections("LocalProperties { a§!b }"), "'!'"},
      {withSections("ActionSlots { S { @§Prefx A { } } }"), "did you mean 'Prefix'"},
      {withBody("Sequence { " + asset("L[2]") + "§@ForceContinue = 1 }"), "followed by the child"},
      {withBody("BlendBy (Global::P) { ([Op: Sin, §Op: Add], [Max: 1, Max: 2]) => " +
                asset("L[2]") + "}"),
       "given twice"},
      {withBody("Jump => L[2] §{ Execute = Asset { } }"), "only points at"},
      {withTables("§K[1] { EmitCount = 1 }"), "no 'Execute"},
      {withSections("AlwaysTriggers { §5 { Flags = 1 } }"), "needs an 'Asset"},
      {withParams("S = §\"open\n"), "no closing quote"},
  });
}

TEST_CASE("a value that cannot be stored as written is refused", "[xlink][text]") {
  checkRefused({
      {withParams("§Typo = 1"), "'Typo' is not"},
      {withFields("§EmitCuont = 1 Execute = Asset { }"), "did you mean 'EmitCount'"},
      {withSections("AlwaysTriggers { 5 { §Flgas = 1 Asset = K[1] } }"), "did you mean 'Flags'"},
      {withParams("F = 2.0 §F = 3.0"), "given twice"},
      {withFields("Oneshot = true §Oneshot = true Execute = Asset { }"), "given twice"},
      {withFields("NoPause = §1 Execute = Asset { }"), "true or false"},
      {withParams("F = RANDOM { Type = IncreasingPolynomial Power = §5 }"), "1.5, 2, 3 or 4"},
      {withParams("C = ARRANGE { G { Threshold = §200 } }"), "-128 to 127"},
      {withFields("UserFlags = §0x1ff Execute = Asset { }"), "0 to 255"},
      {withUsers("U { Unknown = §70000 }"), "-32768 to 32767"},
      {withFields("EmitCount = §0x80000000 Execute = Asset { }"), "out of range"},
      {withFields("EmitCount = §-0x5 Execute = Asset { }"), "whole number"},
      {withTables(asset("K[§-1]")), "out of range"},
      {withParams("I = §12b4"), "whole number"},
      {withParams("I = §1x"), "whole number"},
      {withParams("I = §1.0"), "whole number"},
      {withParams("F = §1e"), "a number"},
      {withParams("F = §1e60"), "out of range"},
      {withParams("F = §1e-60"), "out of range"},
      {withParams("C = §3"), "ARRANGE"},
      {withParams("E = §1"), "in hex"},
      {withParams("S = §“Bell”"), "curly quotes"},
      {withParams("F = 0§,5"), "decimal comma"},
      {switchOn("Global::P", "<value> == §<action>::Run"), "ActionSlot"},
  });
}

TEST_CASE("a field without effect gets a warning", "[xlink][text]") {
  checkWarned({
      {actionTrigger("Type = Always §Start = 5"), "will read back as 0"},
      {actionTrigger("§PreviousAction = Run"), "Type = Previous"},
      {withParams("F = RANDOM { §Power = 3 }"), "Linear"},
      {withFields("Execute = Asset { } @§Unknown = 5"), "belongs to a Switch"},
      {withSections("AlwaysTriggers { 5 { Asset = §L[1] } }"), "only the GUID counts"},
  });
}

TEST_CASE("one pass reports every error", "[xlink][text]") {
  const Problems problems = problemsOf(withTables(asset("K[1]", "\n  Typo = 1\n  F = loud\n") +
                                                  "\n" + asset("L[2]", "\n  I = 1.5\n")));
  INFO(describe(problems));
  std::vector<uint32_t> lines;
  for (const Problem& problem : problems) lines.push_back(problem.position.value().line);
  CHECK(lines == std::vector<uint32_t>{12, 13, 16});
}

}  // namespace lw::test
