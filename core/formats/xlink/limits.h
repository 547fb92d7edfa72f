#pragma once

#include <cstddef>
#include <string_view>

namespace lw::xlink {

// Set by the widths of the binary's fields.
constexpr size_t kMaxAssetDefines = 64;
constexpr size_t kMaxTriggerDefines = 32;
constexpr size_t kMaxTables = 65536;
constexpr size_t kMaxShortIndexed = 32768;  // assets, actions and local names: s16 indices
constexpr size_t kMaxCurvePoints = 65535;
constexpr size_t kMaxGridSide = 255;
constexpr size_t kMaxOperand = 0xFFFFFF;

// Set by the game: a jump to anything this deep does nothing.
constexpr size_t kMaxJumpDepth = 32;

// Ours, to bound memory and the stack. Real files nest 12 deep.
constexpr size_t kMaxUserDefines = 256;
constexpr size_t kMaxNesting = 200;
constexpr size_t kMaxTextSize = size_t{1} << 30U;
constexpr size_t kMaxErrors = 100;
constexpr std::string_view kTooManyErrors = "too many errors; the rest was not read";

}  // namespace lw::xlink
