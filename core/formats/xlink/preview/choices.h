#pragma once

// How a container selects among its children.

#include "formats/xlink/preview/plays.h"

namespace lw::xlink {

struct Choice {
  uint32_t table = 0;
  std::string condition;
  Verdict verdict = Verdict::Taken;
  double share = 1;  // its chance, once the container starts and the condition holds
  std::optional<float> gain;
  std::vector<Remark> remarks;
  Settings implied;  // what is known of properties without a value, if this child starts
};

// One for each child. A Sequence's depend on one another, which is left to the caller.
std::vector<Choice> choicesOf(std::span<const CallTable> tables, uint32_t container,
                              const Settings& settings, const Store& store);

}  // namespace lw::xlink
