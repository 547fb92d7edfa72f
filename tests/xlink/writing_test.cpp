// What the writer stores where the text does not say, judged by the bytes.

#include <catch2/generators/catch_generators.hpp>
#include <iterator>
#include <sstream>

#include "base/crc32.h"
#include "support/stored_facts.h"
#include "support/text_checks.h"

namespace lw::test {
namespace {

// Among the facts of the first user.
class UserFacts {
 public:
  explicit UserFacts(const std::string& text, const Settings& settings = {"UKing"})
      : file(storedFacts(toBinary(text, settings))) {}

  std::string operator[](const std::string& path) const {
    const auto found = file.find("user 0/" + path);
    return found != file.end() ? found->second : "absent";
  }

  StoredFacts file;
};

std::string blend(const std::string& reference, const std::string& children) {
  return reference + " { Execute = Blend { " + children + "} } ";
}

std::string testsSnow(const std::string& scope, const std::string& property, int guid) {
  return "S[" + std::to_string(guid) + "] { Execute = Switch (" + scope + "::" + property +
         ") { (<value> == " + property + "::Snow) => " +
         asset("C[" + std::to_string(guid + 1) + "]") + "} } ";
}

// The GUID at which the game's bisection of the sorted index stops.
std::string lookUp(const UserFacts& facts, const std::string& key) {
  std::istringstream index(facts["sorted index"]);
  const std::vector<std::string> guids(std::istream_iterator<std::string>(index), {});
  for (ptrdiff_t low = 0, high = std::ssize(guids) - 1; low <= high;) {
    const ptrdiff_t middle = (low + high) / 2;
    const std::string found = facts["table " + guids[middle] + "/key"];
    if (found == key) return guids[middle];
    if (found < key) {
      low = middle + 1;
    } else {
      high = middle - 1;
    }
  }
  return "nothing";
}

}  // namespace

TEST_CASE("call tables are numbered as Nintendo does, and know their parents", "[xlink][write]") {
  const UserFacts facts(withTables(blend("A[1]", blend("C[3]", asset("E[5]")) + asset("D[4]")) +
                                   blend("B[2]", asset("F[6]"))),
                        {GENERATE("UKing", "Park", "Thunder", "EXKing")});
  CHECK(facts["table order"] == "1 2 3 4 5 6 ");
  CHECK(facts["asset numbers"] == "0 1 2 ");
  CHECK(facts["table 1/parent"] == "-1");
  CHECK(facts["table 4/parent"] == "1");
  CHECK(facts["table 5/parent"] == "3");
  CHECK(facts["table 6/parent"] == "2");
  CHECK(facts["table 1/container/first child"] == "3");
  CHECK(facts["table 1/container/last child"] == "4");
  CHECK(facts["table 6/key hash"] == std::to_string(static_cast<int32_t>(crc32("F"))));
}

TEST_CASE("a jump does not adopt its target", "[xlink][write]") {
  const UserFacts facts(withTables("J[1] { Execute = Jump => X[2] } " + asset("X[2]")), {"EXKing"});
  CHECK(facts["table 1/container/first child"] == "2");
  CHECK(facts["table 1/container/last child"] == "2");
  CHECK(facts["table 2/parent"] == "-1");
}

TEST_CASE("two properties never share a comparison", "[xlink][write]") {
  const UserFacts facts(
      withTables(testsSnow("Global", "Weather", 1) + testsSnow("Global", "Ground", 3) +
                 testsSnow("Global", "Weather", 5)),
      {GENERATE("UKing", "EXKing")});
  CHECK(facts["table 2/condition/offset"] != facts["table 4/condition/offset"]);
  CHECK(facts["table 2/condition/offset"] == facts["table 6/condition/offset"]);
}

TEST_CASE("a local enum comparison has both its index and its name", "[xlink][write]") {
  const UserFacts facts(withTables(testsSnow("Local", "Ground", 1)), {GENERATE("UKing", "Park")});
  CHECK(facts["table 2/condition/enum index"] == "Snow");
  CHECK(facts["table 2/condition/local name"] == "Snow");
}

TEST_CASE("an action and an enum value may both be nameless", "[xlink][write]") {
  checkShown(
      {{withTables("A[1] { Execute = Switch (ActionSlot::S) { (<value> == S::\"\") => " +
                       asset("C[2]") + "} }",
                   "Properties { Local::P { if <value> == P::\"\" => 5 { Asset = A[1] } } }"),
        "<action>::\"\""}});
}

TEST_CASE("the file lists every local property that is listed or used", "[xlink][write]") {
  const UserFacts facts(
      withTables(testsSnow("Local", "Switched", 1),
                 "LocalProperties { Listed } "
                 "Properties { Local::Watched { if <value> > 0 => 5 { Asset = S[1] } } }"));
  CHECK(facts.file.at("local properties") == "Listed Switched Watched");
  CHECK(facts["own properties"] == "Listed");
}

TEST_CASE("no child hides a top-level call table with its key", "[xlink][write]") {
  std::string tables = blend("P[1]", asset("A[2]") + asset("A[4]")) + asset("A[3]");
  Bytes base = toBinary(withTables(tables), {"UKing"});
  for (int guid = 10; guid < 20; ++guid) {
    INFO(tables);
    CHECK(lookUp(UserFacts(withTables(tables)), "A") == "3");
    CHECK(lookUp(UserFacts(withTables(tables), {.base = base}), "A") == "3");
    base = toBinary(withTables(tables), {.base = base});
    tables += asset((guid % 3 == 0 ? "Z" : "0") + std::to_string(guid) + "[" +
                    std::to_string(guid) + "]");
  }
}

TEST_CASE("a global curve stores what its generation does, or what it is told", "[xlink][write]") {
  const auto update = [](const std::string& type, std::string_view game) {
    const std::string text =
        withParams("F = CURVE { Property = Global::G UpdateType = " + type + " }");
    return UserFacts(text, {game})["table 1/set/param 1/global update"];
  };
  CHECK(update("Global", "UKing") == "0");
  CHECK(update("Global", "EXKing") == "-1");
  CHECK(update("LocalVolatile", "EXKing") == "0");
  CHECK(update("LocalStable", "EXKing") == "1");
}

TEST_CASE("a start frame is stored for every type of trigger that has room", "[xlink][write]") {
  const UserFacts facts(
      withSections("ActionSlots { S { A { 0x5 { Asset = K[1] Type = Always Start = 7 } "
                   "0x6 { Asset = L[2] Type = OnLeave Start = -1 } } } }"),
      {"EXKing"});
  CHECK(facts["action trigger 5/start"] == "7");
  CHECK(facts["action trigger 6/start"] == "4294967295");
}

TEST_CASE("empty ranges are written so that the game skips them", "[xlink][write]") {
  const std::string text =
      withSections("ActionSlots { S { A { } } T { } } Properties { Local::P { } }");
  const std::string_view game = GENERATE("UKing", "EXKing");
  const UserFacts facts(text, {game});
  CHECK(facts["slot 1/first"] + " " + facts["slot 1/last"] == "-1 -2");
  CHECK(facts["action 0/first"] + " " + facts["action 0/last"] == "1 0");
  CHECK(facts["watch 0/first"] + " " + facts["watch 0/last"] == "1 0");
  checkShown({{text, "S { A { } } T { } } Properties { Local::P { } }", game},
              {withUsers(""), "Users { }", game}});
}

TEST_CASE("floats are pooled by their bits, and apart from integers", "[xlink][write]") {
  const UserFacts facts(withTables(asset("K[1]", "F = 0.0 I = 0 B = false E = 0x0") +
                                   asset("L[2]", "F = -0.0 I = 0b0")));
  CHECK(facts["table 1/set/param 1/value"] == "0");
  CHECK(facts["table 2/set/param 1/value"] == "-2147483648");
  CHECK(facts["table 2/set/param 2/kind"] == "5");
  CHECK(facts.file.at("direct values") == "3");
  checkShown({
      {withTables(asset("K[1]", "F = 0.0") + asset("L[2]", "F = -0.0")), "F = -0.0"},
      {withParams("F = RANDOM { Min = nan }"), "Min = nan"},
      {withParams("F = CURVE { Points = { (0, nan) } }"), "(0.0, nan)"},
      {withSections("AlwaysTriggers { 5 { Asset = K[1] OverwriteParams = { F = nan } } }"),
       "{ F = nan }"},
  });
}

TEST_CASE("an asset always has a set, and a trigger only if it overwrites", "[xlink][write]") {
  const UserFacts facts(
      withSections("AlwaysTriggers { 5 { Asset = K[1] OverwriteParams = { } } }"));
  CHECK(facts["table 1/set/mask"] == "0");
  CHECK(facts["always trigger 5/set/mask"] == "absent");
  CHECK(facts.file.at("asset sets") == "1");
}

TEST_CASE("the order of users in the text does not reach the bytes", "[xlink][write]") {
  const std::string u = "U { AssetCallTables { " + asset("K[1]", "F = 1.0") + "} } ";
  const std::string v = "V { AssetCallTables { " + asset("K[1]", "F = 2.0") + "} } ";
  CHECK(toBinary(withUsers(u + v)) == toBinary(withUsers(v + u)));
}

TEST_CASE("definitions may change under a baseline, but a build refuses to shift them",
          "[xlink][write]") {
  const std::string text = withParams("S = \"x\" F = 2.0 B = true");
  const Bytes base = toBinary(text);
  const auto [from, to, shifts] = GENERATE(table<std::string, std::string, bool>(
      {{"C = <custom>", "C = <custom> New = 1.5", false},
       {"S = \"\"", "New = 1 S = \"\"", true},
       {"I = 0 ", "", true},
       {"I = 0 ", "I = \"now a string\"", true},
       {"TriggerParams", "CustomUserParams { New = 1.5 } TriggerParams", false}}));
  const std::string edited = replaced(text, from, to);
  CHECK(toText(rewrite(base, edited)) == toText(edited));
  if (shifts) {
    CHECK_THROWS_WITH(
        toBinary(edited, {.base = base}),
        Catch::Matchers::ContainsSubstring("error: the game finds SystemAssetParams by position"));
  } else {
    CHECK(toText(toBinary(edited, {.base = base})) == toText(edited));
  }
}

}  // namespace lw::test
