#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "base/format.h"
#include "formats/byml/limits.h"
#include "formats/byml/yaml/parser.h"
#include "formats/byml/yaml/printer.h"

namespace lw::test {
namespace {

using namespace byml;
using Catch::Matchers::ContainsSubstring;
using Pairs = std::initializer_list<std::pair<std::string_view, std::string_view>>;

void checkReadings(Pairs cases) {
  for (const auto& [text, expected] : cases) {
    INFO(text);
    const ParsedYaml parsed = parseYaml(text);
    CHECK(parsed.diagnostics.empty());
    CHECK(printValue(parsed.document.root()) == expected);
  }
}

// Each text has one problem, at the "§".
void checkProblems(Severity severity, Pairs cases) {
  for (const auto& [marked, words] : cases) {
    INFO(marked);
    const size_t at = marked.find("§");
    const ParsedYaml parsed =
        parseYaml(std::string(marked).erase(at, std::string_view("§").size()));
    for (const Diagnostic& one : parsed.diagnostics) UNSCOPED_INFO(one.message);
    CHECK(parsed.diagnostics.size() == 1);
    if (parsed.diagnostics.empty()) continue;
    CHECK(parsed.diagnostics[0].severity == severity);
    CHECK(parsed.diagnostics[0].span.offset == at);
    CHECK_THAT(parsed.diagnostics[0].message, ContainsSubstring(std::string(words)));
  }
}

TEST_CASE("YAML is laid out as oead does it", "[byml]") {
  const std::string text = R"(Actors:
- '!Parameters': {Life: 10, Name: 'true', Scale: 1.0}
  Hash: !ul 18446744073709551615
  Links: []
  Nested:
  - - [1, 2]
    - {}
  Translate: [0.1, -0.0, 1.0e+20]
- !h32
  0x0000002a: [!u 0x0000002a, !l -5, !f64 1.5, null]
Blob: !!file {Alignment: 4096, Data: !!binary AQI=}
Eleven:
- 1
- 2
- 3
- 4
- 5
- 6
- 7
- 8
- 9
- 10
- a, b
Map:
  Ten: [1, 2, 3, 4, 5, 6, 7, 8, 9, 'a, b']
)";
  const ParsedYaml parsed = parseYaml(text);
  CHECK(parsed.diagnostics.empty());
  CHECK(printYaml(parsed.document.root()) == text);
  CHECK(printEntry("no", parsed.document.root().find("Map"), 2) ==
        "  'no':\n    Ten: [1, 2, 3, 4, 5, 6, 7, 8, 9, 'a, b']\n");
}

TEST_CASE("scalars get the types and bits that they spell", "[byml]") {
  const ParsedYaml parsed =
      parseYaml("[1, 1.0, -0.0, 0.1, !f64 0.1, -2147483648, !u 0xFFFFFFFF, .nan]");
  const auto is = [&](size_t index, Type type, uint64_t bits) {
    const Node node = parsed.document.root().at(index).node();
    return node.type == type && node.bits == bits;
  };
  CHECK(is(0, Type::Int, 1));
  CHECK(is(1, Type::Float, 0x3F800000));
  CHECK(is(2, Type::Float, 0x80000000));
  CHECK(is(3, Type::Float, 0x3DCCCCCD));
  CHECK(is(4, Type::Double, 0x3FB999999999999A));
  CHECK(is(5, Type::Int, 0x80000000));
  CHECK(is(6, Type::UInt, 0xFFFFFFFF));
  CHECK(is(7, Type::Float, 0x7FC00000));
  checkReadings({
      {"[+5, 0x1F, .5, 5., -1.5E3, -.inf, 1.10000002]", "[5, 31, 0.5, 5.0, -1500.0, -.inf, 1.1]"},
      {"[True, FALSE, ~, Null, yes, off, 1_000, 1.2.3]",
       "[true, false, null, null, 'yes', 'off', '1_000', '1.2.3']"},
      {"{1: '1', true: \"2.0\", null: !!str 3}", "{'1': '1', 'true': '2.0', 'null': '3'}"},
      {"!f32bits 0xffc00001", "!f32bits 0xffc00001"},
  });
}

TEST_CASE("every tool's tags are read", "[byml]") {
  checkReadings({
      {"[!u 42, !u32 0x2A, !s 1, !s32 -1, !s64 2, !u64 3, !ul 0x2A, !d 1.5, !f 1, !f32 2]",
       "[!u 0x0000002a, !u 0x0000002a, 1, -1, !l 2, !ul 3, !ul 42, !f64 1.5, 1.0, 2.0]"},
      {"!h {42: a, 0x10: b}", "!h32 {0x0000002a: a, 0x00000010: b}"},
      {"!h32\n'0x0000002a': a", "!h32 {0x0000002a: a}"},
      {"!h64 {18446744073709551615: a}", "!h64 {0xffffffffffffffff: a}"},
      {"!!file AQI=", "!!file {Alignment: 4096, Data: !!binary AQI=}"},
      {"!binary_aligned\nData: !!binary AQI=\nAlignment: !u 0x00000010",
       "!!file {Alignment: 16, Data: !!binary AQI=}"},
      {"a: !!binary |\n  AQID\n  BA==\n", "{a: !!binary AQIDBA==}"},
      {"!<tag:yaml.org,2002:binary> ''", "!!binary ''"},
  });
}

TEST_CASE("YAML is read as people type it", "[byml]") {
  checkReadings({
      {"\xEF\xBB\xBF# note\r\na : 1 # one\r\n\r\nb:\r\n    - x#y\r\n", "{a: 1, b: [x#y]}"},
      {"%YAML 1.2\n---\na:\tb\n...\n", "{a: b}"},
      {"a: [\n  1,\n  2, # two\n]\n", "{a: [1, 2]}"},
      {"{\n\t\"a\":[1,\"\\ud83d\\ude00\"],\n\t\"b\": {}\n}", "{a: [1, 😀], b: {}}"},
      {"a: 'it''s'\nb: \"\\t\\x41\\u00e9\\\\\"", "{a: it's, b: \"\\tAé\\\\\"}"},
      {"a: one\n  two\n\n  three\nb: \"x\\\n  y\n  z\"", R"({a: "one two\nthree", b: xy z})"},
      {"a: |\n  x\n   y\n\nb: >-\n  x\n  y\n", R"({a: "x\n y\n", b: x y})"},
      {"a: &v {X: 1.0}\nb: *v\nc: &n 2\nd: [*n]", "{a: {X: 1.0}, b: {X: 1.0}, c: 2, d: [2]}"},
      {"a: |\n    \n  # not text\n", "{a: ''}"},
      {"? a\n: - 1\n? b\n: 2", "{a: [1], b: 2}"},
      {"{A: ?Work/x, B: :b, C: -c, ?D: 1}", "{A: '?Work/x', B: ':b', C: -c, '?D': 1}"},
      {"[?a, ::b, -c,\n :d]", "['?a', '::b', -c, ':d']"},
      {"$parent: ?Work/A.gyml\nUrl: a://b", "{$parent: '?Work/A.gyml', Url: 'a://b'}"},
  });
}

TEST_CASE("what cannot be read for certain is refused by name, once", "[byml]") {
  checkProblems(Severity::Error,
                {
                    {"§# nothing\n", "empty"},
                    {"a: 1\nb: 2\n§a: 3", "'a' is repeated"},
                    {"!h32 {16: a, §0x10: b}", "is repeated"},
                    {"!h32 {§4294967296: a}", "32 bits"},
                    {"a: §2147483648", "does not fit an integer"},
                    {"a: §!u -1", "does not fit"},
                    {"a: §!u 1.5", "is not an unsigned integer"},
                    {"a: §1.0e39", "does not fit a float"},
                    {"a: §010", "octal"},
                    {"a: §!vh {1: 2}", "lost data"},
                    {"a: §!U 1", "did you mean '!u'"},
                    {"a: §!u [1]", "this tag is for"},
                    {"a: §!!binary AQI", "base64"},
                    {"a: §!!file {Alignment: 4}", "{Alignment: 4096"},
                    {"a: §!!file {Alignment: 65537, Data: !!binary ''}", "at most 65536"},
                    {"!uniform [1, §2.0]", "one type"},
                    {"§!Parameters: {a: 1}", "quotes"},
                    {"a:\n§\tb: 1\n\tc: 2", "tabs"},
                    {"a:\n  b: 1\n§\tc: 2", "tabs"},
                    {"a:\n§\u00A0\u00A0b: [1]\n", "unusual space"},
                    {"a:\n    b: 1\n  §c: 2\nd: 3", "indentation"},
                    {"a: 1\n  §b: 2", "indentation"},
                    {"a: 1\n§b:2\nc: 3", "space after the colon"},
                    {"{§a:1}", "space after the colon"},
                    {"a: b§: c", "needs quotes"},
                    {"a: 1\n§- b", "among the keys"},
                    {"a: §- b", "start its line"},
                    {"a: §'b\nc: 'd'", "not closed"},
                    {"a: §[1, 2\nb: 3", "not closed"},
                    {"a: [1§}", "expected ']'"},
                    {"a: ['x' §'y']", "expected ','"},
                    {"a: [1,§, 2]", "nothing before"},
                    {"a: [b§: 1]", "braces"},
                    {"a: [1] §x", "after the value"},
                    {"a: \"C:§\\Games\"", "not an escape"},
                    {"a: \"§\\0\"", "NUL"},
                    {"a: b§\x01", "control character"},
                    {"a: §&b.c d", "anchor's name"},
                    {"§```yaml\na: 1\n```", "Markdown"},
                    {"a: §*b", "no anchor"},
                    {"&a [§*a]", "hold itself"},
                    {"a: &x {b: 1}\nc:\n  §<<: *x", "merge keys"},
                    {"? §[a]\n: b", "not a container"},
                    {"a: 1\n---\n§b: 2", "second YAML document"},
                    {"§%TAG ! tag:x,2000:\n---\na: 1", "directives"},
                    {"a: §@b", "quotes"},
                });
}

TEST_CASE("what YAML allows but is likely a slip gets a warning", "[byml]") {
  checkProblems(Severity::Warning, {
                                       {"a§:\nb: 1", "no value"},
                                       {"a:\n  §b:1", "one string"},
                                       {"a:\n  §-b\n  -c", "one string"},
                                       {"- §b:\u00A01", "no-break"},
                                       {"a: §1,5", "no comma"},
                                       {"a: §1.5f", "no f"},
                                       {"a: §1e5", "read as a float"},
                                       {"a: [§1 2]", "commas"},
                                       {"a: §“b”", "curly"},
                                       {"a: §−1", "minus"},
                                       {"a: §1.0\u00A0", "unusual space"},
                                       {"- a\n  §- b", "continues the string"},
                                   });
}

TEST_CASE("every node knows its place, even in a text that is being typed", "[byml]") {
  const std::string text = "'A': !u 1 # c\nB:\n  Ne\n  C: [x, y]\n  D:\nE:\n- z\n";
  const ParsedYaml parsed = parseYaml(text);
  CHECK(countErrors(parsed.diagnostics) == 1);
  const auto show = [&](Value value) {
    const Place& place = parsed.placeOf(value);
    return format("{}|{}", text.substr(place.key.offset, place.key.length),
                  text.substr(place.value.offset, place.value.length));
  };
  const Value root = parsed.document.root();
  const Value b = root.find("B");
  CHECK(show(root.find("A")) == "'A'|!u 1");
  CHECK(show(b) == "B|Ne\n  C: [x, y]\n  D:");
  CHECK(show(b.find("C").at(1)) == "|y");
  CHECK(show(root.find("E").at(0)) == "-|z");
  CHECK(parsed.placeOf(b).style == Style::Block);
  CHECK(parsed.placeOf(b.find("C")).style == Style::Flow);
  CHECK(parsed.placeOf(b.find("Ne")).style == Style::Invalid);
  CHECK(parsed.placeOf(b.find("D")).style == Style::Missing);
  CHECK(parsed.placeOf(b.find("D")).value.offset == text.find("D:") + 2);
}

TEST_CASE("nesting and aliases are bounded", "[byml]") {
  const auto firstMessage = [](const std::string& text) {
    const ParsedYaml parsed = parseYaml(text);
    return parsed.diagnostics.empty() ? "" : parsed.diagnostics[0].message;
  };
  const auto nested = [](size_t depth, const std::string& inner) {
    return std::string(depth, '[') + inner + std::string(depth, ']');
  };
  CHECK(firstMessage(nested(kMaxDepth, "!!file {Alignment: 1, Data: !!binary ''}")).empty());
  CHECK_THAT(firstMessage(nested(kMaxDepth + 1, "")), ContainsSubstring("nest"));
  CHECK_THAT(firstMessage("a: &a " + nested(100, "") + "\nb: " + nested(100, "*a")),
             ContainsSubstring("nest"));
  for (const std::string_view step : {"[", "{a: ", "- ", "{? ", "!!file {a: ", "[a: "}) {
    std::string text;
    for (size_t i = 0; i < 100000; ++i) text += step;
    CHECK(countErrors(parseYaml(text).diagnostics) > 0);
  }
  std::string laughs = "- &a0 [x]\n";
  for (int i = 0; i < 40; ++i) laughs += format("- &a{} [*a{}, *a{}]\n", i + 1, i, i);
  CHECK_THAT(firstMessage(laughs), ContainsSubstring("larger than"));
}

}  // namespace
}  // namespace lw::test
