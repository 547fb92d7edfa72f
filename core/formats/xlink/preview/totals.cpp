#include "formats/xlink/preview/totals.h"

#include <algorithm>

#include "base/hash_map.h"

namespace lw::xlink {
namespace {

constexpr double kChanceRounding = 1e-9;

class Totaller {
 public:
  Totaller(std::span<const Step> steps, std::span<const CallTable> tables)
      : steps_(steps), tables_(tables) {}

  std::vector<AssetTotal> total() && {
    if (steps_.empty()) return {};
    for (const auto& [asset, chance] : takeStep()) {
      totals_[asset].chance = chance > 1 - kChanceRounding ? 1 : chance;
    }
    return std::move(totals_);
  }

 private:
  // By index in `totals_`: the chance of playing, once a step has started.
  using Chances = HashMap<size_t, double>;

  Chances takeStep() {
    const Step& step = steps_[next_++];
    const Body body = tables_[step.table].body;
    if (body == Body::Asset && step.verdict != Verdict::PassedOver) {
      const size_t asset = indices_.try_emplace(step.asset, totals_.size()).first->second;
      if (asset == totals_.size()) totals_.push_back({step.asset});
      ++totals_[asset].ways;
      return {{asset, 1.0}};
    }
    Chances all;
    while (next_ < steps_.size() && steps_[next_].depth > step.depth) {
      const double share = step.chance > 0 ? steps_[next_].chance / step.chance : 0;
      for (const auto& [asset, chance] : takeStep()) {
        double& sum = all[asset];
        // Whether a Sequence gets this far can depend on what it has played.
        if (body == Body::Sequence && sum > 0 && sum < 1 && share < 1 - kChanceRounding) {
          totals_[asset].approximate = true;
        }
        sum = combine(body, sum, share * chance);
      }
    }
    return all;
  }

  static double combine(Body container, double earlier, double next) {
    if (conditionKindUnder(container) == ConditionKind::Weight) return earlier + next;
    if (container == Body::Switch || container == Body::Grid) return std::max(earlier, next);
    return earlier + next - earlier * next;
  }

  std::span<const Step> steps_;
  std::span<const CallTable> tables_;
  size_t next_ = 0;
  HashMap<std::string_view, size_t> indices_;
  std::vector<AssetTotal> totals_;
};

}  // namespace

std::vector<AssetTotal> totalsOf(std::span<const Step> steps, std::span<const CallTable> tables) {
  return Totaller(steps, tables).total();
}

}  // namespace lw::xlink
