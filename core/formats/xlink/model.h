#pragma once

// What a database means: exactly what its text shows. It holds no offsets and no layout.

#include <limits>
#include <span>

#include "formats/xlink/values.h"

namespace lw::xlink {

enum class Module : uint8_t { ELink, SLink };

// The binary does not say where the library's own user parameters end; the module does.
constexpr size_t systemUserParamCount(Module module) { return module == Module::SLink ? 8 : 0; }

// In each of the first two lists the library's definitions come first, then the game's.
struct ParamDefines {
  std::vector<Param> user;
  std::vector<Param> asset;
  std::vector<Param> trigger;
  size_t systemUserCount = 0;
  size_t systemAssetCount = 0;

  // The five lists of the text form, in its order.
  std::span<const Param> list(size_t index) const {
    if (index == 4) return trigger;
    const std::span<const Param> both = index < 2 ? user : asset;
    const size_t system = index < 2 ? systemUserCount : systemAssetCount;
    return index % 2 == 0 ? both.first(system) : both.subspan(system);
  }

  // The definitions that share their names with that list.
  std::vector<Param>& group(size_t index) {
    if (index == 4) return trigger;
    return index < 2 ? user : asset;
  }

  void append(size_t index, const Param& define) {
    size_t position = group(index).size();
    if (index == 0) position = systemUserCount++;
    if (index == 2) position = systemAssetCount++;
    group(index).insert(group(index).begin() + static_cast<ptrdiff_t>(position), define);
  }

  bool operator==(const ParamDefines&) const = default;
};

enum class ConditionKind : uint8_t { None, Compare, Weight, Range, Step };
enum class Operator : uint8_t { Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual };
// Numbered as in the binary. A Name is an enum value, or an action under an action slot.
enum class Operand : uint8_t { Name, Int, Float, Bool };

// How a container selects a child, or when a property trigger fires.
struct Condition {
  ConditionKind kind = ConditionKind::None;
  Operator op = Operator::Equal;
  Operand operand = Operand::Name;
  uint8_t lowShape = 0;
  uint8_t highShape = 0;
  uint32_t value = 0;  // the operand, weight, lower end or step: bits, or a StringId
  Float high;

  bool comparesName() const { return kind == ConditionKind::Compare && operand == Operand::Name; }
  StringId name() const { return static_cast<StringId>(value); }
  auto operator<=>(const Condition&) const = default;
};

// The containers are numbered as in the binary, where BlendBy is a Blend with a flag.
enum class Body : uint8_t {
  Switch,
  Random,
  RandomNoRepeat,
  Blend,
  Sequence,
  Grid,
  Jump,
  BlendBy,
  Asset
};

constexpr bool hasSubject(Body body) { return body == Body::Switch || body == Body::BlendBy; }
constexpr bool hasChildren(Body body) { return body != Body::Asset && body != Body::Jump; }

// The kind of condition by which a container selects its children.
constexpr ConditionKind conditionKindUnder(Body parent) {
  switch (parent) {
    case Body::Switch: return ConditionKind::Compare;
    case Body::Random:
    case Body::RandomNoRepeat: return ConditionKind::Weight;
    case Body::BlendBy: return ConditionKind::Range;
    case Body::Sequence: return ConditionKind::Step;
    default: return ConditionKind::None;
  }
}

// Fields that a kind of body does not use keep their defaults.
struct CallTable {
  StringId key = StringId::Empty;
  Guid guid = 0;
  uint32_t descendants = 0;  // how many of the call tables after this one are inside it
  int32_t emitCount = 1;
  Body body = Body::Asset;
  bool oneshot = false;
  bool noPause = false;
  uint8_t userFlags = 0;
  Condition condition;
  SetId params = SetId::Empty;       // Asset
  Property subject = {Scope::None};  // Switch and BlendBy
  int32_t unknown = -1;              // Switch and BlendBy
  uint32_t grid = 0;                 // Grid: its id in the Store
  std::optional<Guid> jump;          // Jump

  bool operator==(const CallTable&) const = default;
};

enum class TriggerType : uint8_t { FrameWindow, Always, OnLeave, Previous };

// A trigger of any of the three kinds. Fields of the other kinds keep their defaults.
struct Trigger {
  Guid guid = 0;
  Guid target = 0;
  SetId overwrites = SetId::Empty;
  uint16_t overwriteHash = 0;

  // Action triggers
  TriggerType type = TriggerType::FrameWindow;
  bool oneshot = false;
  int32_t start = 0;
  int32_t end = std::numeric_limits<int32_t>::max();
  StringId previousAction = StringId::Empty;
  uint32_t unknown1 = 0;

  // Property triggers
  Condition condition;
  bool lazy = false;

  // Always triggers
  uint16_t flags = 0;

  auto operator<=>(const Trigger&) const = default;
};

struct Action {
  StringId name = StringId::Empty;
  bool prefix = false;
  std::vector<Trigger> triggers;

  bool operator==(const Action&) const = default;
};

struct ActionSlot {
  StringId name = StringId::Empty;
  std::vector<Action> actions;

  bool operator==(const ActionSlot&) const = default;
};

struct WatchedProperty {
  Property property;
  std::vector<Trigger> triggers;

  bool operator==(const WatchedProperty&) const = default;
};

// Everything in a user but its identity.
struct UserContent {
  int16_t unknown = -1;                   // in generation D; see global_count.h
  SetId params = SetId::Empty;            // one for every user definition
  std::vector<StringId> localProperties;  // sorted by text, without repeats
  std::vector<ActionSlot> slots;
  std::vector<WatchedProperty> watches;
  std::vector<Trigger> alwaysTriggers;
  std::vector<CallTable> tables;  // in text order: each is followed by its descendants

  bool operator==(const UserContent&) const = default;
};

// What is known of how a user came by its `unknown`.
enum class CountSource : uint8_t { Shown, LeftOut, Assigned };

struct User : UserContent {
  uint32_t hash = 0;  // CRC-32 of the name, in the encoding of the database
  std::optional<StringId> name;

  // The hash of the user that this one was copied or renamed from, whose layout it takes.
  std::optional<uint32_t> origin;

  CountSource countSource = CountSource::Shown;
};

struct Database {
  Module module = Module::ELink;
  ParamDefines defines;
  std::vector<User> users;
};

// Calls `visit(index)` for each child of `parent`, or for each top-level call table if it is kNone.
template <typename Visit>
void forEachChild(std::span<const CallTable> tables, uint32_t parent, Visit visit) {
  const size_t end = parent == kNone ? tables.size() : parent + 1 + tables[parent].descendants;
  for (uint32_t child = parent + 1; child < end; child += tables[child].descendants + 1) {
    visit(child);
  }
}

}  // namespace lw::xlink
