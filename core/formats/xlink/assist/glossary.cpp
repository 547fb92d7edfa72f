#include "formats/xlink/assist/glossary.h"

#include <algorithm>
#include <array>

namespace lw::xlink::assist {
namespace {

using enum Generation;

constexpr auto kBodies = std::to_array<WordInfo>({
    {"Switch",
     "Plays the first child whose case matches. If anything in it loops, it goes on choosing while "
     "it plays."},
    {"Random", "Plays one child, drawn by the weights."},
    {"RandomNoRepeat",
     "Plays one child, drawn by the weights, but avoids the one that played last."},
    {"Blend", "Plays all its children together."},
    {"Sequence", "Plays its children one after another."},
    {"Grid", "Plays the child that its Cases give for the values of two properties.", C},
    {"Jump", "Plays another call table of this user, from anywhere in it.", D},
    {"BlendBy",
     "Mixes up to two children, by where a property lies in their ranges. The formula is not "
     "known.",
     C},
    {"Asset", "Plays one effect or sound. RuntimeAssetName says which."},
});

constexpr auto kTriggerTypes = std::to_array<WordInfo>({
    {"FrameWindow", "Fires when the action reaches frame Start, and fades out at End."},
    {"Always", "Fires when the action begins, whatever its frame."},
    {"OnLeave", "Fires when the action ends."},
    {"Previous", "Fires when the action begins, if the one before it was PreviousAction."},
});

constexpr auto kRandomTypes = std::to_array<WordInfo>({
    {"Linear", "Every value from Min to Max is equally likely."},
    {"InflectedPolynomial", "Values cluster in the middle, between Min and Max."},
    {"IncreasingPolynomial", "Values cluster near Min, despite the name."},
    {"DecreasingPolynomial", "Values cluster near Max, despite the name."},
});

constexpr auto kPowers = std::to_array<WordInfo>({{"1.5", "The loosest cluster."},
                                                  {"2.0", "A mild cluster."},
                                                  {"3.0", "A tight cluster."},
                                                  {"4.0", "The tightest cluster."}});

constexpr auto kCurveTypes = std::to_array<WordInfo>({
    {"Standard", "Straight lines between the points, and level beyond the first and the last."},
    {"Constant", "Always the value of its last point."},
});

constexpr auto kUpdates = std::to_array<WordInfo>({
    {"LocalVolatile", "Follows a local property while the asset plays."},
    {"LocalStable", "For a local property that does not change while the asset plays."},
    {"Global", "For a global property."},
});

constexpr auto kLimitTypes = std::to_array<WordInfo>({
    {"None", "No ranking."},
    {"PriorityThenOldest", "Keeps the highest priority; among equals, the oldest."},
    {"PriorityThenNewest", "Keeps the highest priority; among equals, the newest."},
    {"OldestThenPriority", "Keeps the oldest; among equals, the highest priority."},
    {"NewestThenPriority", "Keeps the newest; among equals, the highest priority."},
    {"SpatialPriorityThenOldest", "Keeps the highest spatial priority; among equals, the oldest."},
    {"SpatialPriorityThenNewest", "Keeps the highest spatial priority; among equals, the newest."},
    {"OldestThenSpatialPriority", "Keeps the oldest; among equals, the highest spatial priority."},
    {"NewestThenSpatialPriority", "Keeps the newest; among equals, the highest spatial priority."},
});

constexpr auto kShapes = std::to_array<WordInfo>({
    {"None", "Fades in a straight line (inferred from the name)."},
    {"Multiply", "Fades by the square: slowly at first (inferred from the name)."},
    {"SquareRoot", "Fades by the square root: quickly at first (inferred from the name)."},
    {"Sin", "Fades along a quarter of a sine wave (inferred from the name)."},
    {"Add", "Reaches full strength halfway through the overlap (inferred from the name)."},
    {"SetToOne", "Stays at full strength (inferred from the name)."},
});

constexpr auto kScopes = std::to_array<WordInfo>({
    {"Local", "A value that the game keeps for this actor. List it in LocalProperties."},
    {"Global", "A value that the whole game shares, such as the weather."},
    {"ActionSlot", "The action that is in this slot now.", C},
});

constexpr auto kValues = std::to_array<WordInfo>({
    {"RANDOM", "A number drawn between Min and Max, afresh each time that the game reads it."},
    {"CURVE", "A number looked up from a property's value."},
    {"ARRANGE", "Limits on how many sounds of each group play at once. Only SLink uses it."},
});

constexpr auto kOthers = std::to_array<WordInfo>({
    {"ParamDefines",
     "Every parameter that this file can use, with its default. The game finds parameters by "
     "position, so the only safe edit is to add to the end of a custom list."},
    {"<value>", "The present value of the property or slot that is being tested."},
    {"<action>", "Says that the name after it is that of an action.", C},
    {"<null>", "Nothing: no call table for a cell or a Jump, or no property for a Switch."},
    {"<custom>", "The type of a parameter whose value is an ARRANGE list."},
    {"@Prefix", "The next action matches any whose name starts with its own.", C},
    {"@ForceContinue",
     "Matters only in a Sequence in which something loops. When the next child ends, 0 completes "
     "one "
     "run of the Sequence, and anything else starts the child after it.",
     B},
    {"@ContinueOnFade", "The older name of @ForceContinue.", B},
    {"if", "Starts a property trigger, which fires when its comparison becomes true."},
    {"_", "The default case. It always matches, so no case after it is reached."},
    {"Min", "The lowest value of the property at which this child plays."},
    {"Max", "The highest value of the property at which this child plays."},
    {"Op", "How the child fades at this end of its range, where another overlaps it."},
    {"==", "Equal to. Floats must be exactly equal."},
    {"!=", "Not equal to."},
    {"<", "Less than. Named values compare by the game's own numbers."},
    {"<=", "At most. Named values compare by the game's own numbers."},
    {">", "Greater than. Named values compare by the game's own numbers."},
    {">=", "At least. Named values compare by the game's own numbers."},
});

constexpr std::string_view kTarget =
    "The call table to play, as Key[GUID]. Only the GUID counts, and it must be of this user.";
constexpr std::string_view kOverwrites =
    "Values that replace those of every asset that this trigger plays.";
constexpr std::string_view kOverwriteHash =
    "A hash of the overwrites, by an unknown function; the game is not known to use it. Give a new "
    "trigger the number that most others in the file have.";
constexpr std::string_view kUnknown = "Its meaning is not known. Leave it as it is.";

// Keeps these short names from the rest of the folder.
namespace fields {

constexpr FieldInfo block(List in, std::string_view name, List holds, std::string_view help) {
  return {in, name, FieldType::Block, {}, help, {}, holds};
}

using enum FieldType;
using enum List;

constexpr auto kFields = std::to_array<FieldInfo>({
    block(DefineLists, "SystemUserParams", Defines,
          "The library's parameters for each user: exactly 8 in SLink, and none in ELink."),
    block(DefineLists, "CustomUserParams", Defines, "This game's own parameters for each user."),
    block(DefineLists, "SystemAssetParams", Defines,
          "The library's parameters for an asset. Never add, remove or reorder them."),
    block(DefineLists, "CustomAssetParams", Defines, "This game's own parameters for an asset."),
    block(DefineLists, "TriggerParams", Defines,
          "The parameters that a trigger can overwrite. Never add, remove or reorder them."),

    {UserItems,
     "Unknown",
     Int,
     "-1",
     "Reported to count the global properties that the user reads. Leave it: a save over the "
     "game's file keeps it up to date.",
     {},
     None,
     D},
    block(UserItems, "UserParams", UserParams, "Settings for this user as a whole."),
    block(UserItems, "LocalProperties", LocalProperties,
          "The actor's own values that this user reads. The game updates only those listed here."),
    block(UserItems, "ActionSlots", Slots,
          "Triggers that follow actions, such as animations: by slot, then by action."),
    block(UserItems, "Properties", Watches, "Triggers that fire when a property passes a test."),
    block(UserItems, "AlwaysTriggers", AlwaysTriggers,
          "Triggers that fire as soon as the actor is active."),
    block(
        UserItems, "AssetCallTables", Tables,
        "All that this user can play. The game asks for a call table by its key, so one without a "
        "trigger may still be in use."),

    {TableFields, "EmitCount", Int, "1", "How many times it plays in a row. -1 is for ever."},
    {TableFields, "Oneshot", Bool, "false",
     "Thought to govern whether the game must keep asking for it to go on playing (unconfirmed)."},
    {TableFields, "NoPause", Bool, "false", "Goes on playing while the game is paused."},
    {TableFields, "UserFlags", Flags, "0b0",
     "Eight bits for the game's own use. Tears of the Kingdom uses bit 1 for a sound's _Miasma "
     "variant."},
    {TableFields, "@Unknown", Int, "-1",
     "An old property number of a Switch or BlendBy, with no known use. Leave it at -1."},
    {TableFields,
     "Execute",
     Code,
     {},
     "What this call table does: play an asset, or use others.",
     kBodies},

    {ActionTriggerFields, "Type", Choice, "FrameWindow", "When the trigger fires.", kTriggerTypes},
    {ActionTriggerFields, "Start", Int, "0", "The frame at which a FrameWindow fires."},
    {ActionTriggerFields, "End", Int, "2147483647",
     "The frame at which what it played is faded out. 2147483647 is never."},
    {ActionTriggerFields, "PreviousAction", String, "",
     "For Type = Previous: the action that must have come before."},
    {ActionTriggerFields, "Unknown1", Int, "0", kUnknown, {}, None, C},
    {ActionTriggerFields, "Unknown2", Int, "0", kOverwriteHash},
    {ActionTriggerFields, "Oneshot", Bool, "false",
     "Fires only once while the action lasts, even if its animation loops."},
    {ActionTriggerFields, "Asset", Code, {}, kTarget},
    block(ActionTriggerFields, "OverwriteParams", TriggerParams, kOverwrites),

    {PropertyTriggerFields, "Lazy", Bool, "false",
     "Does not fire if the comparison holds from the start: the property must change first."},
    {PropertyTriggerFields, "Unknown", Int, "0", kOverwriteHash},
    {PropertyTriggerFields, "Asset", Code, {}, kTarget},
    block(PropertyTriggerFields, "OverwriteParams", TriggerParams, kOverwrites),

    {AlwaysTriggerFields, "Flags", Int, "0", "0 or 1 in the games seen. Its meaning is not known."},
    {AlwaysTriggerFields, "Unknown", Int, "0", kOverwriteHash},
    {AlwaysTriggerFields, "Asset", Code, {}, kTarget},
    block(AlwaysTriggerFields, "OverwriteParams", TriggerParams, kOverwrites),

    {RandomFields, "Type", Choice, "Linear", "Which values are the likeliest.", kRandomTypes},
    {RandomFields, "Power", Choice, "2.0", "How tightly values cluster. Linear has none.", kPowers},
    {RandomFields, "Min", Float, "0.0", "The lowest value."},
    {RandomFields, "Max", Float, "1.0", "The highest value."},

    {CurveFields, "Type", Choice, "Standard", "How the points are joined.", kCurveTypes},
    {CurveFields, "Property", Code, {}, "The curve's input: Local::Name or Global::Name."},
    {CurveFields, "Unknown", Int, "0", "Leave it at 0. Below 0, the curve gives infinity."},
    {CurveFields, "UpdateType", Choice, "LocalVolatile", "When the property is read.", kUpdates},
    block(CurveFields, "Points", Points,
          "Pairs of (property, value), in rising order of property."),

    {GroupFields, "LimitType", Choice, "PriorityThenOldest",
     "Which sounds are kept when there are too many.", kLimitTypes},
    {GroupFields, "Threshold", Int, "-1", "The number of sounds at which limiting begins."},
    {GroupFields, "IncludeFading", Bool, "false",
     "Whether sounds that are fading out count. Older games may ignore it."},

    block(GridParts, "Cases", Cells, "The child for each pair of values. Any other plays nothing."),
    block(GridParts, "Children", Tables, "The call tables that the Cases choose among."),
});

static_assert(std::ranges::is_sorted(kFields, {}, &FieldInfo::in));

}  // namespace fields

}  // namespace

std::span<const FieldInfo> fieldsOf(List list) {
  return std::ranges::equal_range(fields::kFields, list, {}, &FieldInfo::in);
}

const FieldInfo* findField(List list, std::string_view name) {
  for (const FieldInfo& field : fieldsOf(list)) {
    if (field.name == name) return &field;
  }
  return nullptr;
}

WordInfos bodyWords() { return kBodies; }
WordInfos shapeWords() { return kShapes; }
WordInfos scopeWords() { return kScopes; }
WordInfos valueWords() { return kValues; }
WordInfos otherWords() { return kOthers; }

const WordInfo* findWord(WordInfos words, std::string_view word) {
  const auto found = std::ranges::find(words, word, &WordInfo::word);
  return found != words.end() ? &*found : nullptr;
}

WordInfo describeItemsOf(List list) {
  using enum List;
  switch (list) {
    case Page:
      return {
          "User",
          "One kind of actor, with all that it can play. The game finds it by the CRC-32 of its "
          "name."};
    case Slots:
      return {"Action slot", "A place that the game fills with an action, such as an animation."};
    case Actions: return {"Action", "Its triggers apply while this action is in the slot."};
    case Watches: return {"Watched property", "Its triggers test this property."};
    case ActionTriggers:
      return {"Action trigger", "Plays a call table at some point in an action."};
    case PropertyTriggers:
      return {"Property trigger", "Plays a call table when its comparison becomes true."};
    case AlwaysTriggers:
      return {"Always trigger", "Plays a call table as soon as the actor is active."};
    case Tables:
      return {"Call table",
              "The game asks for it by key. Triggers find it by its GUID, which is any number that "
              "no other call table of this user has."};
    case Groups: return {"Sound group", "A limit on how many sounds of this group play at once."};
    case Points: return {"Point", "A value of the property, and what the curve gives for it."};
    default: return {};
  }
}

}  // namespace lw::xlink::assist
