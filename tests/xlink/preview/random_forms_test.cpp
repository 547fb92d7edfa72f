#include "formats/xlink/preview/random_forms.h"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>

namespace lw::xlink {
namespace {

using Catch::Approx;
using enum RandomType;
using enum RandomPower;

TEST_CASE("each of the 13 randoms gives its value, mean and chances", "[plays]") {
  // From 10 to 26, for a draw of 1/4.
  const auto [type, power, value, mean] = GENERATE(table<RandomType, RandomPower, double, double>({
      {Linear, Two, 14, 18},
      {Inflected, Two, 16, 18},
      {Inflected, Three, 17, 18},
      {Inflected, Four, 17.5, 18},
      {Inflected, OneAndAHalf, 15.171573, 18},
      {Increasing, Two, 11, 15.333333},
      {Increasing, Three, 10.25, 14},
      {Increasing, Four, 10.0625, 13.2},
      {Increasing, OneAndAHalf, 12, 16.4},
      {Decreasing, Two, 25, 20.666667},
      {Decreasing, Three, 25.75, 22},
      {Decreasing, Four, 25.9375, 22.8},
      {Decreasing, OneAndAHalf, 24, 19.6},
  }));
  const Random random = {type, power, Float::of(10), Float::of(26)};
  CAPTURE(value);
  CHECK(valueOf(random, 0.25F) == Approx(value));
  CHECK(chanceUpTo(random, value) == Approx(type == Decreasing ? 0.75 : 0.25));
  CHECK(chanceUpTo(random, 9) == 0);
  CHECK(chanceUpTo(random, 26) == 1);
  const RandomSummary summary = summarize(random);
  CHECK(summary.mean == Approx(mean));
  CHECK((summary.least == 10 && summary.greatest == 26));
}

TEST_CASE("with its ends swapped, a polynomial random rises from Min", "[plays]") {
  const Random linear = {Linear, Two, Float::of(5), Float::of(1)};
  const Random rising = {Increasing, Two, Float::of(5), Float::of(1)};
  CHECK(valueOf(linear, 0.25F) == 4);
  CHECK(valueOf(rising, 0.5F) == 6);
  CHECK((summarize(linear).least == 1 && summarize(linear).greatest == 5));
  CHECK((summarize(rising).least == 5 && summarize(rising).greatest == 9));
}

TEST_CASE("a curve interpolates between its points and holds beyond them", "[plays]") {
  const auto point = [](float x, float y) { return CurvePoint{Float::of(x), Float::of(y)}; };
  Curve curve = {.points = {point(0, 1), point(4, 3), point(4, 10), point(8, 2)}};
  CHECK(valueOf(curve, -5) == 1);
  CHECK(valueOf(curve, 1) == 1.5F);
  CHECK(valueOf(curve, 4) == 10);
  CHECK(valueOf(curve, 7) == 4);
  CHECK(valueOf(curve, 80) == 2);
  curve.type = CurveType::Constant;
  CHECK(valueOf(curve, 1) == 2);
  curve.unknown = -1;
  CHECK(std::isinf(valueOf(curve, 1).value_or(0)));
  CHECK_FALSE(valueOf(Curve(), 1));
}

}  // namespace
}  // namespace lw::xlink
