#include "formats/xlink/assist/plots.h"

#include <algorithm>
#include <cmath>

#include "base/format.h"
#include "formats/xlink/text/literals.h"
#include "formats/xlink/words.h"

namespace lw::xlink::assist {

std::optional<RandomPlot> plot(const Random& random) {
  constexpr size_t kSteps = 48;
  RandomPlot plotted = {summarize(random)};
  const double least = plotted.summary.least;
  const double width = plotted.summary.greatest - least;
  if (!std::isfinite(width)) return std::nullopt;
  const size_t steps = width > 0 ? kSteps : 1;
  double below = 0;
  for (size_t step = 1; step <= steps; ++step) {
    const double upTo =
        step == steps ? 1 : chanceUpTo(random, least + width * static_cast<double>(step) / kSteps);
    plotted.chances.push_back(upTo - below);
    below = upTo;
  }
  return plotted;
}

std::optional<CurvePlot> plot(const Curve& curve, const Store& store) {
  CurvePlot plotted = {format("{}::{}", words::of(words::kScopes, curve.property.scope),
                              nameText(store[curve.property.name])),
                       curve.points};
  std::vector<float> inputs;
  for (const CurvePoint& point : curve.points) {
    if (!std::isfinite(point.x.value()) || !std::isfinite(point.y.value())) return std::nullopt;
    inputs.push_back(point.x.value());
  }
  if (inputs.empty()) return plotted;
  std::ranges::sort(inputs);
  inputs.erase(std::ranges::unique(inputs).begin(), inputs.end());
  const auto sample = [&](float input) {
    const float output = valueOf(curve, input).value_or(0);
    if (std::isfinite(input) && std::isfinite(output)) {
      plotted.line.push_back({Float::of(input), Float::of(output)});
    }
  };
  const float margin = inputs.size() > 1 ? (inputs.back() - inputs.front()) / 10 : 1;
  sample(inputs.front() - margin);
  // Just before each point too, so that a step is upright.
  const size_t stride = inputs.size() / 200 + 1;
  for (size_t i = 0; i < inputs.size(); i += stride) {
    sample(std::nextafter(inputs[i], inputs[i] - margin));
    sample(inputs[i]);
  }
  sample(inputs.back() + margin);
  return plotted;
}

}  // namespace lw::xlink::assist
