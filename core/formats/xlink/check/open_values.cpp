#include "formats/xlink/check/open_values.h"

#include <algorithm>
#include <cmath>

namespace lw::xlink {
namespace {

int64_t numberOf(const Condition& comparison) {
  if (comparison.operand != Operand::Float) return static_cast<int32_t>(comparison.value);
  const int64_t magnitude = comparison.value & 0x7FFFFFFFU;
  return std::signbit(Float{comparison.value}.value()) ? -magnitude : magnitude;
}

}  // namespace

bool OpenValues::hasAny(int64_t low, int64_t high) const {
  low = std::max(low, low_);
  for (auto next = taken_.lower_bound(low); next != taken_.end() && *next == low; ++next) ++low;
  return low <= std::min(high, high_);
}

bool OpenValues::take(const Condition& comparison) {
  const Operator op = comparison.op;
  const bool ordered = op != Operator::Equal && op != Operator::NotEqual;
  if (!type_) type_ = comparison.operand;
  if (type_ != comparison.operand || (ordered && type_ == Operand::Name) ||
      (type_ == Operand::Float && std::isnan(Float{comparison.value}.value()))) {
    return true;
  }
  if (type_ == Operand::Bool) {
    low_ = std::max<int64_t>(low_, 0);
    high_ = std::min<int64_t>(high_, 1);
  }

  const int64_t value = numberOf(comparison);
  const bool below =
      op == Operator::Less || op == Operator::LessOrEqual || op == Operator::NotEqual;
  const bool above =
      op == Operator::Greater || op == Operator::GreaterOrEqual || op == Operator::NotEqual;
  const bool at =
      op == Operator::Equal || op == Operator::LessOrEqual || op == Operator::GreaterOrEqual;
  const bool any = (below && hasAny(low_, value - 1)) || (above && hasAny(value + 1, high_)) ||
                   (at && hasAny(value, value));
  if (below) low_ = std::max(low_, value);
  if (above) high_ = std::min(high_, value);
  if (at) taken_.insert(value);
  return any;
}

}  // namespace lw::xlink
