// The parameters that games are known to define. Few are documented, so most of this is inferred.

#include <array>

#include "formats/xlink/assist/glossary.h"

namespace lw::xlink::assist {
namespace {

constexpr auto kShared = std::to_array<WordInfo>({
    {"AssetName", "Usually the call table's key. RuntimeAssetName is what chooses the resource."},
    {"Delay", "How long to wait before it starts, probably in frames."},
    {"Duration", "Above 0, how long it lasts after its Delay, probably in frames."},
    {"Bone", "The bone of the actor's model that it comes from (inferred from the name)."},
    {"BitFlag", "Switches, one to a bit."},
});

constexpr std::string_view kColor =
    "Multiplies this part of the effect's colour; above 1 it is brighter still (inferred from the "
    "name and the games' values).";
constexpr std::string_view kPosition =
    "Moves the effect along this axis, from its bone or actor (inferred from the name).";
constexpr std::string_view kRotation = "Turns the effect about this axis (inferred from the name).";
constexpr std::string_view kClip =
    "What happens to the effect when its actor is clipped from view.";
constexpr std::string_view kMatrix = "What the effect takes from its bone's scale and rotation.";
constexpr std::string_view kRotateSource = "Where the effect's rotation comes from.";

constexpr auto kEffects = std::to_array<WordInfo>({
    {"RuntimeAssetName", "The effect to play, by its name in the game's effect files."},
    {"Scale", "Multiplies the effect's size (inferred from the name)."},
    {"PositionX", kPosition},
    {"PositionY", kPosition},
    {"PositionZ", kPosition},
    {"RotationX", kRotation},
    {"RotationY", kRotation},
    {"RotationZ", kRotation},
    {"Red", kColor},
    {"Green", kColor},
    {"Blue", kColor},
    {"Alpha", "Multiplies the effect's opacity (inferred from the name)."},
    {"EmissionRate", "Multiplies how many particles are emitted (inferred from the name)."},
    {"EmissionScale", "Multiplies the size of what emits the particles (inferred from the name)."},
    {"EmissionInterval", "Multiplies the time between emissions (inferred from the name)."},
    {"DirectionalVel", "Multiplies the particles' directed speed (inferred from the name)."},
    {"LifeScale", "Multiplies how long particles live (inferred from the name)."},
    {"EffectGroup", "The group that the effect belongs to (inferred from the name)."},
    {"Clip", kClip},
    {"ClipType", kClip},
    {"Matrix", kMatrix},
    {"MtxSetType", kMatrix},
    {"RotateSource", kRotateSource},
    {"RotateSourceType", kRotateSource},
});

constexpr auto kSounds = std::to_array<WordInfo>({
    {"RuntimeAssetName",
     "The sound to play, by its name in the game's sound archives. \"@Blank\" seems to be "
     "silence."},
    {"GroupName", "The sound group that it is mixed and limited in (inferred from the name)."},
    {"Volume", "Multiplies the loudness: 0 is silent, and 1 as recorded (inferred from the name)."},
    {"VolumeTV", "The volume on the television (inferred from the name)."},
    {"VolumeDRC", "The volume on the Wii U GamePad (inferred from the name)."},
    {"Pitch", "Multiplies the pitch: 2 is an octave higher (inferred from the name)."},
    {"Lpf", "How much a low-pass filter muffles the sound (inferred from the name)."},
    {"StartTimePosType", "How StartTimePos is read. Its values are not documented."},
    {"StartTimePos", "How far into the sound it starts (inferred from the name)."},
    {"StopFrame", "How long the sound takes to fade out when stopped (inferred from the name)."},
    {"FadeInTime", "How long the sound takes to fade in (inferred from the name)."},
    {"FadeType", "The shape of its fades. Its values are not documented."},
    {"Priority", "Higher ones are kept when too many sounds play (inferred from the name)."},
    {"DopplerFactor", "The strength of the Doppler effect (inferred from the name)."},
    {"StereoWidth", "How wide the stereo image is (inferred from the name)."},
    {"DistanceParamSetName", "The settings for fading with distance (inferred from the name)."},
    {"LimitType", "Which sounds are kept beyond PlayableLimitNum. Its values are not documented."},
    {"PlayableLimitNum",
     "How many of this user's sounds can play at once (inferred from the name)."},
    {"ArrangeGroupParams", "Limits on how many sounds of each group play at once."},
});

}  // namespace

std::string_view parameterHelp(std::string_view name, List list, Module module) {
  // ELink's user parameters are all the game's own, whatever they are called.
  if (list == List::UserParams && module == Module::ELink) return {};
  const WordInfo* found = findWord(module == Module::ELink ? WordInfos(kEffects) : kSounds, name);
  if (found == nullptr) found = findWord(kShared, name);
  return found != nullptr ? found->help : std::string_view();
}

}  // namespace lw::xlink::assist
