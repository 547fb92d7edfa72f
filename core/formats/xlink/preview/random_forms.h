#pragma once

// What the game makes of a random or a curve.

#include "formats/xlink/values.h"

namespace lw::xlink {

// The value for a uniform draw, 0 <= draw < 1.
float valueOf(const Random& random, float draw);

// The chance that a draw gives at most `value`.
double chanceUpTo(const Random& random, double value);

struct RandomSummary {
  float least = 0;
  float greatest = 0;
  double mean = 0;
};

RandomSummary summarize(const Random& random);

// The value while the curve's property is `input`. The game's routine is not known, so this is a
// model of it. A curve without points gives nothing.
std::optional<float> valueOf(const Curve& curve, float input);

}  // namespace lw::xlink
