#pragma once

// The fixed words of the text form, each list in the order of its enum.

#include <array>
#include <string_view>

#include "formats/xlink/model.h"

namespace lw::xlink::words {

template <typename... Word>
constexpr std::array<std::string_view, sizeof...(Word)> list(const Word&... word) {
  return {word...};
}

template <size_t N, typename Enum>
constexpr std::string_view of(const std::array<std::string_view, N>& words, Enum value) {
  return words[static_cast<size_t>(value)];
}

inline constexpr auto kModules = list("ELink", "SLink");
inline constexpr auto kDefineLists =
    list("SystemUserParams", "CustomUserParams", "SystemAssetParams", "CustomAssetParams",
         "TriggerParams");
inline constexpr auto kScopes = list("Local", "Global", "ActionSlot");
inline constexpr auto kRandomFields = list("Type", "Power", "Min", "Max");
inline constexpr auto kCurveFields = list("Type", "Property", "Unknown", "UpdateType", "Points");
inline constexpr auto kRandomTypes =
    list("Linear", "InflectedPolynomial", "IncreasingPolynomial", "DecreasingPolynomial");
inline constexpr auto kCurveTypes = list("Standard", "Constant");
inline constexpr auto kCurveUpdates = list("LocalVolatile", "LocalStable", "Global");
inline constexpr auto kLimitTypes =
    list("None", "PriorityThenOldest", "PriorityThenNewest", "OldestThenPriority",
         "NewestThenPriority", "SpatialPriorityThenOldest", "SpatialPriorityThenNewest",
         "OldestThenSpatialPriority", "NewestThenSpatialPriority");
inline constexpr auto kOperators = list("==", ">", ">=", "<", "<=", "!=");
inline constexpr auto kShapes = list("None", "Multiply", "SquareRoot", "Sin", "Add", "SetToOne");
inline constexpr auto kBodies = list("Switch", "Random", "RandomNoRepeat", "Blend", "Sequence",
                                     "Grid", "Jump", "BlendBy", "Asset");
inline constexpr auto kTriggerTypes = list("FrameWindow", "Always", "OnLeave", "Previous");

inline constexpr std::array<float, 4> kRandomPowers = {2, 3, 4, 1.5};

}  // namespace lw::xlink::words
