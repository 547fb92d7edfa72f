#pragma once

// What only the opened bytes know: the order of pools, dead entries, and which of several equal
// entries each use points at. The writer uses it to choose among files that mean the same.

#include "base/diagnostic.h"
#include "formats/xlink/games.h"
#include "formats/xlink/parts.h"

namespace lw::xlink {

// In all of these, `at` is a position in the opened bytes, or kNone for an entry added since.

struct StoredString {
  StringId text = StringId::Empty;
  Span bytes;
};

struct StoredRange {
  Float min;
  Float max;
};

struct StoredCurve {
  uint32_t curve = 0;
  int16_t update = 0;  // the text shows every global curve as Global, whatever this is
};

struct StoredArrange {
  uint32_t arrange = 0;
  uint32_t at = kNone;
};

struct StoredSet {
  SetId params = SetId::Empty;
  uint32_t firstOperand = 0;  // in Pools::operands, which has one for each parameter
};

struct StoredCondition {
  Condition condition;
  uint8_t kind = 0;       // as stored: numbered like the containers
  uint8_t valueType = 0;  // as stored: 4 and 5 are a second integer and a second float
  Property property;      // the name is that of its first use, and empty if it has none
  bool tested = false;    // whether any switch or trigger uses it
  uint32_t at = kNone;
};

// The loader walks all conditions, used or not, and cannot step over a kind that it does not know.
inline bool hangsLoader(const StoredCondition& stored, Generation generation) {
  return generation == Generation::A && static_cast<Body>(stored.kind) > Body::RandomNoRepeat;
}

constexpr Operand operandOf(uint8_t valueType) {
  return static_cast<Operand>(valueType > 3 ? valueType - 3 : valueType);
}

// The scope that a comparison's record shows. Only a name can tell that a slot is tested.
inline Scope comparisonScope(const Condition& comparison, Scope tested) {
  return tested == Scope::ActionSlot && !comparison.comparesName() ? Scope::Local : tested;
}

struct Pools {
  std::vector<uint32_t> directValues;
  std::vector<StoredRange> ranges;
  std::vector<StoredCurve> curves;
  std::vector<StoredArrange> arranges;
  std::vector<StoredSet> assetSets;
  std::vector<StoredSet> overwriteSets;
  std::vector<uint32_t> operands;  // indices into the first four; unused for strings
  std::vector<StoredCondition> conditions;
};

// In place of a condition's index: Splatoon 3 points just past the last one, and means none.
constexpr uint32_t kPastLastCondition = kNone - 1;

// The pool entries that a call table or a trigger points at.
struct StoredUses {
  uint32_t set = kNone;
  uint32_t condition = kNone;
};

struct StoredTable {
  uint32_t number = 0;           // its position in the file's table
  uint32_t assetParent = kNone;  // an asset or jump that it is filed under, unseen in the text
  uint32_t containerAt = kNone;
};

struct StoredContainer {
  uint32_t at = 0;
  uint32_t table = kNone;  // kNone for a record that nothing points at
};

// Call tables are given by their index in the model.
struct StoredUser {
  bool nameIsStored = false;
  StoredSet params;
  Places places;
  ByPartKind<std::vector<StoredUses>> uses;
  std::vector<StoredTable> tables;
  std::vector<StoredContainer> containers;
  std::vector<uint32_t> sortedIndex;  // empty if the file's is broken
  uint32_t indexPaddingAt = kNone;
};

// An opened binary.
struct Baseline {
  Bytes bytes;
  Format format;
  Database database;

  uint32_t hashPaddingAt = kNone;
  uint32_t definesAt = 0;
  std::vector<StoredString> strings;
  std::vector<StringId> localProperties;
  std::vector<StringId> localEnums;
  Pools pools;
  std::vector<StoredUser> users;  // in the order of the database's

  Diagnostics changes;  // where the model had to depart from the bytes
  Diagnostics flaws;    // what would mislead the game, though the meaning is clear
};

}  // namespace lw::xlink
