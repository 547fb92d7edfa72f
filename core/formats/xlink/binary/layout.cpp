#include "formats/xlink/binary/layout.h"

#include <array>

namespace lw::xlink {
namespace {

constexpr Field kAbsent;
constexpr Field u8(uint8_t offset) { return {offset, 1}; }
constexpr Field u16(uint8_t offset) { return {offset, 2}; }
constexpr Field u32(uint8_t offset) { return {offset, 4}; }
constexpr Field u64(uint8_t offset) { return {offset, 8}; }

// clang-format off
constexpr Layout kA = {
    .wordSize = 4,
    .word = u32(0),
    .header = {.size = 0x48, .fileSize = u32(0x04), .version = u32(0x08),
               .assetRefTotal = u32(0x0C), .assetSetCount = u32(0x10),
               .overwriteSetCount = u32(0x14), .overwritePosition = u32(0x18),
               .propertyNamesPosition = u32(0x1C), .propertyNameCount = u32(0x20),
               .enumNameCount = u32(0x24), .directCount = u32(0x28), .randomCount = u32(0x2C),
               .curveCount = u32(0x30), .pointCount = u32(0x34), .extraPosition = u32(0x38),
               .userCount = u32(0x3C), .conditionPosition = u32(0x40), .namePosition = u32(0x44)},
    .definesHeader = {.size = 0x14, .totalSize = u32(0x00), .userCount = u32(0x04),
                      .assetCount = u32(0x08), .customAssetCount = u32(0x0C),
                      .triggerCount = u32(0x10)},
    .define = {.size = 0x0C, .label = u32(0x00), .type = u32(0x04), .value = u32(0x08)},
    .curve = {.size = 0x14, .firstPoint = u16(0x00), .pointCount = u16(0x02), .type = u16(0x04),
              .global = u16(0x06), .property = u32(0x08), .unknown = u32(0x0C),
              .propertyIndex = u16(0x10), .update = u16(0x12)},
    .arrangeGroup = {.size = 0x08, .name = u32(0x00), .limitType = u8(0x04),
                     .threshold = u8(0x05), .includeFading = u8(0x06)},
    .user = {.size = 0x30, .loaded = u32(0x00), .propertyCount = u32(0x04), .unknown = kAbsent,
             .tableCount = u32(0x08), .assetCount = u32(0x0C), .noRepeatCount = u32(0x10),
             .slotCount = u32(0x14), .actionCount = u32(0x18), .actionTriggerCount = u32(0x1C),
             .watchCount = u32(0x20), .propertyTriggerCount = u32(0x24),
             .alwaysTriggerCount = u32(0x28), .triggerArea = u32(0x2C)},
    .table = {.size = 0x20, .key = u32(0x00), .assetNumber = u16(0x04), .flags = u16(0x06),
              .emitCount = u32(0x08), .parent = u32(0x0C), .guid = u32(0x10),
              .keyHash = u32(0x14), .body = u32(0x18), .condition = u32(0x1C)},
    .container = {.size = 0x0C, .kind = u32(0x00), .byProperty = kAbsent, .scratch = kAbsent,
                  .firstChild = u32(0x04), .lastChild = u32(0x08)},
    .selector = {.size = 0x0C, .subject = u32(0x00), .unknown = u32(0x04),
                 .propertyIndex = u16(0x08), .global = u8(0x0A), .slot = kAbsent},
    .grid = {},
    .slot = {.size = 0x08, .name = u32(0x00), .first = u16(0x04), .last = u16(0x06)},
    .action = {.size = 0x0C, .name = u32(0x00), .first = u32(0x04), .last = u32(0x08)},
    .watch = {.size = 0x10, .name = u32(0x00), .first = u32(0x08), .last = u32(0x0C),
              .flag = u32(0x04)},
    .actionTrigger = {.size = 0x18, .guid = u32(0x00), .target = u32(0x04), .flags = u16(0x10),
                      .overwriteHash = u16(0x12), .overwrite = u32(0x14), .start = u32(0x08),
                      .end = u32(0x0C)},
    .propertyTrigger = {.size = 0x14, .guid = u32(0x00), .target = u32(0x04), .flags = u16(0x0C),
                        .overwriteHash = u16(0x0E), .overwrite = u32(0x10),
                        .condition = u32(0x08)},
    .alwaysTrigger = {.size = 0x10, .guid = u32(0x00), .target = u32(0x04), .flags = u16(0x08),
                      .overwriteHash = u16(0x0A), .overwrite = u32(0x0C)},
    .comparison = {.size = 0x14, .type = u32(0x04), .op = u32(0x08), .resolved = u8(0x12),
                   .global = u8(0x13), .value = u32(0x0C), .enumIndex = u16(0x10)},
    .condition = {.size = 0x08, .rangeSize = 0x10, .kind = u32(0x00), .value = u32(0x04),
                  .high = u32(0x08), .lowShape = u8(0x0C), .highShape = u8(0x0D)},
};

// B packs the comparison more tightly.
constexpr Layout kB = [] {
  Layout b = kA;
  b.comparison = {.size = 0x10, .type = u8(0x04), .op = u8(0x05), .resolved = u8(0x06),
                  .global = u8(0x07), .value = u32(0x08), .enumIndex = u32(0x0C)};
  return b;
}();

// C has 8-byte words, and reorders fields to align them.
constexpr Layout kC = [] {
  Layout c = kB;
  c.wordSize = 8;
  c.word = u64(0);
  c.header = {.size = 0x60, .fileSize = u32(0x04), .version = u32(0x08),
              .assetRefTotal = u32(0x0C), .assetSetCount = u32(0x10),
              .overwriteSetCount = u32(0x14), .overwritePosition = u64(0x18),
              .propertyNamesPosition = u64(0x20), .propertyNameCount = u32(0x28),
              .enumNameCount = u32(0x2C), .directCount = u32(0x30), .randomCount = u32(0x34),
              .curveCount = u32(0x38), .pointCount = u32(0x3C), .extraPosition = u64(0x40),
              .userCount = u32(0x48), .conditionPosition = u64(0x50), .namePosition = u64(0x58)};
  c.definesHeader.size = 0x18;
  c.define = {.size = 0x18, .label = u64(0x00), .type = u32(0x08), .value = u64(0x10)};
  c.curve = {.size = 0x18, .firstPoint = u16(0x00), .pointCount = u16(0x02), .type = u16(0x04),
             .global = u16(0x06), .property = u64(0x08), .unknown = u32(0x10),
             .propertyIndex = u16(0x14), .update = u16(0x16)};
  c.arrangeGroup = {.size = 0x10, .name = u64(0x00), .limitType = u8(0x08),
                    .threshold = u8(0x09), .includeFading = u8(0x0A)};
  c.user.size = 0x38;
  c.user.triggerArea = u64(0x30);
  c.table = {.size = 0x30, .key = u64(0x00), .assetNumber = u16(0x08), .flags = u16(0x0A),
             .emitCount = u32(0x0C), .parent = u32(0x10), .guid = u32(0x14),
             .keyHash = u32(0x18), .body = u64(0x20), .condition = u64(0x28)};
  c.container = {.size = 0x10, .kind = u8(0x00), .byProperty = u8(0x01), .scratch = u8(0x02),
                 .firstChild = u32(0x04), .lastChild = u32(0x08)};
  c.selector = {.size = 0x10, .subject = u64(0x00), .unknown = u32(0x08),
                .propertyIndex = u16(0x0C), .global = u8(0x0E), .slot = u8(0x0F)};
  c.grid = {.size = 0x18, .rowProperty = u64(0x00), .columnProperty = u64(0x08),
            .rowIndex = u16(0x10), .columnIndex = u16(0x12), .scopes = u16(0x14),
            .rows = u8(0x16), .columns = u8(0x17)};
  c.slot = {.size = 0x10, .name = u64(0x00), .first = u16(0x08), .last = u16(0x0A)};
  c.action = {.size = 0x10, .name = u64(0x00), .first = u16(0x08), .last = u32(0x0C),
              .flag = u8(0x0A)};
  c.watch = {.size = 0x18, .name = u64(0x00), .first = u32(0x0C), .last = u32(0x10),
             .flag = u32(0x08)};
  c.actionTrigger = {.size = 0x28, .guid = u32(0x00), .target = u64(0x08), .flags = u16(0x1C),
                     .overwriteHash = u16(0x1E), .overwrite = u64(0x20), .unknown1 = u32(0x04),
                     .start = u64(0x10), .end = u32(0x18)};
  c.propertyTrigger = {.size = 0x20, .guid = u32(0x00), .target = u64(0x08), .flags = u16(0x04),
                       .overwriteHash = u16(0x06), .overwrite = u64(0x18),
                       .condition = u64(0x10)};
  c.alwaysTrigger = {.size = 0x18, .guid = u32(0x00), .target = u64(0x08), .flags = u16(0x04),
                     .overwriteHash = u16(0x06), .overwrite = u64(0x10)};
  c.comparison.value = u32(0x0C);
  c.comparison.enumIndex = u32(0x08);
  c.comparison.tail = u64(0x10);
  return c;
}();
// clang-format on

// D finds room for one more field in the user header.
constexpr Layout kD = [] {
  Layout d = kC;
  d.user.propertyCount = u16(0x04);
  d.user.unknown = u16(0x06);
  return d;
}();

constexpr std::array<Layout, 4> kLayouts = {kA, kB, kC, kD};

}  // namespace

size_t Layout::conditionSize(const xlink::Condition& stored) const {
  switch (stored.kind) {
    case ConditionKind::Compare:
      return comparison.size + (stored.comparesName() ? comparison.tail.size : 0);
    case ConditionKind::Range: return condition.rangeSize;
    case ConditionKind::None: return condition.kind.size;
    default: return condition.size;
  }
}

const Layout& layoutOf(Generation generation) { return kLayouts[static_cast<size_t>(generation)]; }

}  // namespace lw::xlink
