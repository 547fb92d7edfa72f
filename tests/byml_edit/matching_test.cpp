#include "formats/byml/edit/matching.h"

#include <catch2/catch_test_macros.hpp>

#include "formats/byml/yaml/parser.h"

namespace lw::byml {
namespace {

// The index of each item of `from` in `to`, or "-".
std::string matched(std::string_view from, std::string_view to) {
  const ParsedYaml a = parseYaml(from);
  const ParsedYaml b = parseYaml(to);
  std::string text;
  for (const uint32_t index : matchItems(a.document.root(), b.document.root())) {
    text += index == kUnmatched ? "-" : std::to_string(index);
  }
  return text;
}

TEST_CASE("maps in a list are matched by the field that tells them apart", "[byml-edit]") {
  CHECK(matched("[{Fruit: a, N: 1}, {Fruit: b, N: 2}]", "[{Fruit: b, N: 1}, {Fruit: a, N: 2}]") ==
        "10");
  CHECK(matched("[{Name: a, N: 1}]", "[{Name: b, N: 1}]") == "-");
  CHECK(matched("[{K: a, L: x, N: 0}, {K: a, L: y, N: 0}, {K: b, L: x, N: 0}]",
                "[{K: b, L: x, N: 1}, {K: a, L: x, N: 1}, {K: a, L: y, N: 1}]") == "120");
  CHECK(matched("[{Hash: -1}, {Hash: 2}]", "[{Hash: !u 2}, {Hash: !u 0xffffffff}]") == "10");
}

TEST_CASE("a number that differs by chance is no key", "[byml-edit]") {
  CHECK(matched("[{N: 1, P: 0.5, Q: 1.5}, {N: 2, P: 2.5, Q: 3.5}]",
                "[{N: 2, P: 0.5, Q: 1.5}, {N: 1, P: 2.5, Q: 3.5}]") == "01");
}

TEST_CASE("other lists are aligned", "[byml-edit]") {
  CHECK(matched("[a, b, a, c]", "[x, a, b, a]") == "123-");
  CHECK(matched("[a, b, c]", "[c, a, b]") == "120");
  CHECK(matched("[a, b, b, b, c, c, a, b, c]", "[b, b, b, c, c, a, b]") == "-0123456-");
  CHECK(matched("[a, b, c]", "[a, x, c]") == "012");
  CHECK(matched("[1, 0, 0, 0, 0]", "[0, 0, 0, 0, 1]") == "01234");
  CHECK(matched("[{P: 0.5, Q: 1.5}]", "[{P: 7.5, Q: 8.5}, {P: 0.5, Q: 2.5}]") == "1");
}

TEST_CASE("vectors and colours are one value", "[byml-edit]") {
  const auto isOne = [](std::string_view text) {
    return isOneValue(parseYaml(text).document.root());
  };
  CHECK(isOne("[1.0, 2.0, 3.0]"));
  CHECK(isOne("{R: 1.0, G: 1.0, B: 0.0, A: 1.0}"));
  CHECK_FALSE(isOne("[1, 2, 3, 4, 5]"));
  CHECK_FALSE(isOne("{A: 1, B: 2}"));
}

}  // namespace
}  // namespace lw::byml
