#include "formats/xlink/preview/random_forms.h"

#include <algorithm>
#include <cmath>

#include "formats/xlink/words.h"

namespace lw::xlink {
namespace {

float powerOf(const Random& random) {
  return words::kRandomPowers[static_cast<size_t>(random.power)];
}

float spread(const Random& random) { return std::abs(random.max.value() - random.min.value()); }

template <typename Number>
Number signedPower(Number base, Number power) {
  return std::copysign(std::pow(std::abs(base), power), base);
}

}  // namespace

float valueOf(const Random& random, float draw) {
  const float min = random.min.value();
  const float power = powerOf(random);
  switch (random.type) {
    case RandomType::Inflected:
      return min + spread(random) / 2 * (1 + signedPower(2 * draw - 1, power));
    case RandomType::Increasing: return min + std::pow(draw, power) * spread(random);
    case RandomType::Decreasing: return min + (1 - std::pow(draw, power)) * spread(random);
    default: return min + draw * (random.max.value() - min);
  }
}

double chanceUpTo(const Random& random, double value) {
  const RandomSummary range = summarize(random);
  if (value >= range.greatest) return 1;
  if (value <= range.least) return 0;
  const double share = (value - range.least) / (double{range.greatest} - range.least);
  const double root = 1.0 / powerOf(random);
  switch (random.type) {
    case RandomType::Inflected: return (1 + signedPower(2 * share - 1, root)) / 2;
    case RandomType::Increasing: return std::pow(share, root);
    case RandomType::Decreasing: return 1 - std::pow(1 - share, root);
    default: return share;
  }
}

RandomSummary summarize(const Random& random) {
  // With its ends swapped, only a linear random stays between them. The others rise from Min.
  const float min = random.min.value();
  const float max = random.max.value();
  const float least = random.type == RandomType::Linear ? std::min(min, max) : min;
  const float greatest = max >= min ? max : least + spread(random);
  double share = 0.5;
  if (random.type == RandomType::Increasing) share = 1 / (powerOf(random) + 1.0);
  if (random.type == RandomType::Decreasing) share = 1 - 1 / (powerOf(random) + 1.0);
  return {least, greatest, least + share * (double{greatest} - least)};
}

std::optional<float> valueOf(const Curve& curve, float input) {
  const std::vector<CurvePoint>& points = curve.points;
  if (curve.unknown < 0) return std::numeric_limits<float>::infinity();
  if (points.empty()) return std::nullopt;
  if (curve.type != CurveType::Standard) return points.back().y.value();
  const auto above =
      std::ranges::find_if(points, [&](const CurvePoint& one) { return input < one.x.value(); });
  if (above == points.begin()) return above->y.value();
  const CurvePoint& below = *std::prev(above);
  if (above == points.end()) return below.y.value();
  return below.y.value() + (above->y.value() - below.y.value()) * (input - below.x.value()) /
                               (above->x.value() - below.x.value());
}

}  // namespace lw::xlink
