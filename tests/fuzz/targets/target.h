#pragma once

// What must hold of each of our readers, whatever it is given.

#include <span>
#include <vector>

#include "base/bytes.h"

namespace lw::test::fuzz {

struct Target {
  std::string_view name;
  // Returns if the input is refused with a message, or is accepted and survives being saved.
  // Any exception is a finding.
  void (*run)(ByteView input);
  // Invented inputs, most of them valid.
  std::vector<Bytes> (*seeds)();
};

std::span<const Target> targets();

}  // namespace lw::test::fuzz
