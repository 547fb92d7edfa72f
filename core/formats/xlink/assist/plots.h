#pragma once

#include <string>

#include "formats/xlink/preview/random_forms.h"
#include "formats/xlink/store.h"

namespace lw::xlink::assist {

struct RandomPlot {
  RandomSummary summary;
  std::vector<double> chances;  // of equal steps from the least to the greatest
};

struct CurvePlot {
  std::string property;
  std::vector<CurvePoint> points;
  std::vector<CurvePoint> line;
};

// Nothing if a number in it is not finite.
std::optional<RandomPlot> plot(const Random& random);
std::optional<CurvePlot> plot(const Curve& curve, const Store& store);

}  // namespace lw::xlink::assist
