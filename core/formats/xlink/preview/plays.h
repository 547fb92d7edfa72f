#pragma once

// What a user plays: each key and trigger, and the call tables that it goes through.

#include "formats/xlink/games.h"
#include "formats/xlink/parts.h"
#include "formats/xlink/preview/random_forms.h"
#include "formats/xlink/preview/situation.h"

namespace lw::xlink {

// Approximate: it rests on inference, not on the game's code.
struct Remark {
  std::string text;
  bool approximate = false;
};

// A parameter that the asset or the trigger sets.
struct PlayedValue {
  StringId name = StringId::Empty;
  std::string text;
  std::optional<float> number;
  std::optional<RandomSummary> random;
  bool overwritten = false;
  bool approximate = false;
};

// A call table as an event reaches it. A jump's target is its child.
struct Step {
  uint32_t table = 0;
  uint32_t depth = 0;
  std::string condition;  // under which its container starts it
  Verdict verdict = Verdict::Taken;

  // That it starts, in one run of the event, if the conditions on the way to it hold.
  double chance = 1;
  std::optional<float> gain;  // under a BlendBy; approximate
  bool observed = false;
  std::vector<Remark> remarks;

  // Assets
  std::string asset;
  bool loops = false;
  std::vector<PlayedValue> values;
};

// An asset, by all the call tables through which one event reaches it.
struct AssetTotal {
  std::string asset;
  size_t ways = 0;

  // That it starts at least once in a run. Where a property decides, this is for the best case.
  double chance = 0;
  bool approximate = false;
};

enum class CauseKind : uint8_t { Key, Action, Property, Always };

// When, within its action, a trigger fires.
enum class Moment : uint8_t { Enter, Frames, Leave, Never };

// A key that the game can ask for, or a trigger.
struct Cause {
  CauseKind kind = CauseKind::Key;
  Part part;
  std::string when;
  Verdict verdict = Verdict::Possible;  // whether it fires now
  std::vector<Remark> remarks;

  Property watched;  // property triggers

  // Action triggers
  StringId slot = StringId::Empty;
  const Action* action = nullptr;
  Moment moment = Moment::Never;
  int32_t start = 0;
  std::optional<int32_t> end;

  std::vector<Step>
      steps;  // the first is the call table that it starts; each has its children after it
  std::vector<AssetTotal> assets;  // those that play, in the order of their first steps
};

struct Plays {
  std::vector<Cause> causes;
  bool complete = true;  // jumps can multiply the paths beyond what can be listed
};

// The user must have no errors. With a key, only what starts a call table of that key is listed,
// and a nested one that nothing starts counts as a key. Throws Error if there is none.
Plays whatPlays(const UserContent& user, const Format& format, const Situation& situation,
                const Store& store, std::optional<std::string_view> key = std::nullopt);

// "37.5%"
std::string percentText(double chance);

}  // namespace lw::xlink
