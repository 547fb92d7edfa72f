#pragma once

// Where every field of every record is, for each generation. The reader and the writer know the
// format only through this table.

#include "formats/xlink/games.h"

namespace lw::xlink {

// A field that a generation lacks has size 0: it reads as 0, and writing it does nothing.
struct Field {
  uint8_t offset = 0;
  uint8_t size = 0;

  bool exists() const { return size != 0; }
};

struct TriggerLayout {
  size_t size;
  Field guid, target, flags, overwriteHash, overwrite;
  Field unknown1, start, end;  // action triggers
  Field condition;             // property triggers
};

struct Layout {
  size_t wordSize;
  Field word;

  struct Header {
    size_t size;
    Field fileSize, version, assetRefTotal, assetSetCount, overwriteSetCount, overwritePosition,
        propertyNamesPosition, propertyNameCount, enumNameCount, directCount, randomCount,
        curveCount, pointCount, extraPosition, userCount, conditionPosition, namePosition;
  } header;

  struct DefinesHeader {
    size_t size;
    Field totalSize, userCount, assetCount, customAssetCount, triggerCount;
  } definesHeader;

  struct Define {
    size_t size;
    Field label, type, value;
  } define;

  struct Curve {
    size_t size;
    Field firstPoint, pointCount, type, global, property, unknown, propertyIndex, update;
  } curve;

  struct ArrangeGroup {
    size_t size;
    Field name, limitType, threshold, includeFading;
  } arrangeGroup;

  struct UserHeader {
    size_t size;
    Field loaded, propertyCount, unknown, tableCount, assetCount, noRepeatCount, slotCount,
        actionCount, actionTriggerCount, watchCount, propertyTriggerCount, alwaysTriggerCount,
        triggerArea;
  } user;

  struct Table {
    size_t size;
    Field key, assetNumber, flags, emitCount, parent, guid, keyHash, body, condition;
  } table;

  struct Container {
    size_t size;
    Field kind, byProperty, scratch, firstChild, lastChild;
  } container;

  // The selector and the grid head follow a container record.
  struct Selector {
    size_t size;
    Field subject, unknown, propertyIndex, global, slot;
  } selector;

  struct GridHead {
    size_t size;
    Field rowProperty, columnProperty, rowIndex, columnIndex, scopes, rows, columns;
  } grid;

  // A slot, an action or a watched property: a name and an inclusive range of what it holds.
  struct Range {
    size_t size;
    Field name, first, last;
    Field flag;  // an action's prefix; a watched property's scope
  } slot, action, watch;

  TriggerLayout actionTrigger, propertyTrigger, alwaysTrigger;

  struct Comparison {
    size_t size;
    Field type, op, resolved, global, value, enumIndex;
    Field tail;  // after the record, and only where a name is compared
  } comparison;

  // The other conditions. Every condition starts with its kind.
  struct Condition {
    size_t size, rangeSize;
    Field kind, value, high, lowShape, highShape;
  } condition;

  size_t conditionSize(const xlink::Condition& stored) const;
};

const Layout& layoutOf(Generation generation);

constexpr std::string_view kMagic = "XLNK";

constexpr uint32_t kTableIsContainer = 1U << 0U;
constexpr uint32_t kTableOneshot = 1U << 3U;
constexpr uint32_t kTableNoPause = 1U << 4U;
constexpr uint32_t kTableUnknownFlags = 0xE6;
constexpr uint32_t kTableUserFlagsShift = 8;

constexpr uint32_t kTriggerOneshot = 1;  // for a property trigger, Lazy
constexpr uint32_t kTriggerTypeFlags = 0x1C;

constexpr uint32_t triggerTypeFlag(TriggerType type) {
  return type == TriggerType::FrameWindow ? 0 : 2U << static_cast<uint32_t>(type);
}

// If several flags are set, the game obeys the lowest.
constexpr TriggerType triggerTypeOf(uint32_t flags) {
  const uint32_t typeFlags = flags & kTriggerTypeFlags;
  return static_cast<TriggerType>(typeFlags == 0 ? 0 : std::countr_zero(typeFlags) - 1);
}

// A value reference is a kind in the top byte and an operand in the rest.
enum class RefKind : uint8_t { Direct, String, Curve, Linear, Arrange, Bits, FirstPolynomial };
constexpr uint32_t kRefKindShift = 24;
constexpr uint32_t kLastRefKind = 0x11;

}  // namespace lw::xlink
