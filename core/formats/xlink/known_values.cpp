#include "formats/xlink/known_values.h"

#include <array>

#include "base/index_of.h"

namespace lw::xlink {
namespace {

constexpr KnownValue kUnnamedBit = {1, "Bit 0", "Games set it, but it has no known name."};

constexpr auto kEffectBits = std::to_array<KnownValue>({
    kUnnamedBit,
    {2, "IsFollow", "Moves with its source."},
    {4, "IsUseOneEmitter", "Shares one emitter."},
    {8, "IsForceLoopAsset", "Is treated as looping."},
});

constexpr auto kSoundBits = std::to_array<KnownValue>({
    kUnnamedBit,
    {2, "IsNoParamUpdate", "Its parameters are not refreshed while it plays."},
    {4, "IsNoPos", "Has no position."},
    {8, "IsStopWhenEmitterDestroying", "Stops when its emitter goes."},
    {16, "IsUnified", "Perhaps merges with others of the same sound."},
    {32, "IsAutoOneTimeFade", "Perhaps fades a sound that plays once."},
    {64, "IsForceLoopAsset", "Is treated as looping."},
});

constexpr auto kSoundUserBits =
    std::to_array<KnownValue>({{1, "IsNoPos", "This user's sounds have no position."}});

constexpr std::string_view kGoesOn = "Goes on as it was.";
constexpr std::string_view kKilled = "Is removed.";
constexpr std::string_view kEmittedAgain = "Is emitted again when the actor is back.";
constexpr std::string_view kPaused = "Is paused.";

constexpr auto kOldClips = std::to_array<KnownValue>({{0, "ClipNone", kGoesOn},
                                                      {1, "ClipKill", kKilled},
                                                      {2, "ClipReemit", kEmittedAgain},
                                                      {3, "ClipPause", kPaused}});

constexpr auto kClips = std::to_array<KnownValue>({
    {0, "ClipDefault", "Is emitted again if it loops, and otherwise removed."},
    {1, "ClipKill", kKilled},
    {2, "ClipReemit", kEmittedAgain},
    {3, "ClipNone", kGoesOn},
    {4, "ClipPause", kPaused},
});

constexpr auto kMatrices = std::to_array<KnownValue>({
    {0, "IgnoreScale", "The user's scale alone decides its size."},
    {1, "Normal", "Takes the scale and the rotation."},
    {2, "DefaultScale", "Takes the rotation, but not the scale."},
    {3, "DefaultRot", "Takes the scale, but not the rotation."},
    {4, "DefaultScaleRot", "Takes neither the scale nor the rotation."},
    {5, "DefaultRotRotatePos", "As DefaultRot, but its offset is still rotated."},
    {6, "DefaultScaleRotRotatePos", "As DefaultScaleRot, but its offset is still rotated."},
});

constexpr auto kRotateSources = std::to_array<KnownValue>(
    {{0, "Param", "From its own parameters."}, {1, "Model", "From the actor's model."}});

constexpr std::string_view kInferred = "The meanings are inferred from the names.";
constexpr std::string_view kOtherGame =
    "These are the names in Tears of the Kingdom, with meanings inferred from them. In this older "
    "version the bits may mean something else.";

}  // namespace

std::optional<uint32_t> KnownValues::undocumented(uint32_t value) const {
  if (values.empty() || contains(values, value, &KnownValue::value)) return std::nullopt;
  if (!flags) return value;
  for (const KnownValue& bit : values) value &= ~bit.value;
  return value != 0 ? std::optional(value) : std::nullopt;
}

KnownValues knownValues(std::string_view parameter, ValueKind kind, bool ofUser,
                        const Format& format) {
  using Values = std::span<const KnownValue>;
  const bool effects = format.module == Module::ELink;
  const bool recent = format.generation >= Generation::D;
  if (parameter == "BitFlag" && typeOf(kind) == ValueKind::Int) {
    if (ofUser) return {effects ? Values() : kSoundUserBits, true};
    return {effects ? Values(kEffectBits) : kSoundBits, true, recent ? kInferred : kOtherGame};
  }
  if (!effects || ofUser || kind != ValueKind::Enum) return {};
  if (parameter == "Clip" || parameter == "ClipType") {
    return {recent ? Values(kClips) : kOldClips, false, kInferred};
  }
  if (parameter == "Matrix" || parameter == "MtxSetType") return {kMatrices, false, kInferred};
  if (parameter == "RotateSource" || parameter == "RotateSourceType") {
    return {kRotateSources, false, kInferred};
  }
  return {};
}

}  // namespace lw::xlink
