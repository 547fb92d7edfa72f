#include <algorithm>
#include <tuple>

#include "base/byte_io.h"
#include "base/diagnostic.h"
#include "base/error.h"
#include "base/format.h"
#include "base/unpack_limits.h"
#include "formats/msbt/attribute_table.h"
#include "formats/msbt/binary.h"
#include "formats/msbt/values.h"

namespace lw::msbt {
namespace {

uint32_t hashLabel(ByteView label) {
  uint32_t hash = 0;
  for (const char byte : label) hash = hash * 0x492 + static_cast<uint8_t>(byte);
  return hash;
}

Bytes writeLabels(const MessageFile& file) {
  struct Entry {
    uint32_t slot;
    size_t rank;
    uint32_t index;
    Bytes label;
  };
  const size_t count = file.messages.size();
  uint32_t slots = file.layout.slots.value_or(usualSlots(count));
  if (slots == 0 && std::ranges::any_of(file.messages, &Message::hasLabel)) {
    slots = usualSlots(count);
  }
  const std::vector<uint32_t>& order = file.layout.slotOrder;
  std::vector<size_t> ranks(count, order.size());
  for (size_t rank = 0; rank < order.size(); ++rank) {
    if (order[rank] < count) ranks[order[rank]] = rank;
  }
  std::vector<Entry> entries;
  for (uint32_t i = 0; i < count; ++i) {
    if (!file.messages[i].hasLabel()) continue;
    Bytes label = unescapeName(file.messages[i].label);
    entries.push_back({hashLabel(label) % slots, ranks[i], i, std::move(label)});
  }
  std::ranges::sort(entries, {}, [](const Entry& entry) {
    return std::tuple(entry.slot, entry.rank, entry.index);
  });

  ByteWriter out(file.order);
  out.write(slots);
  out.appendZeros(size_t{slots} * 8);
  auto next = entries.begin();
  for (size_t slot = 0; slot < slots; ++slot) {
    out.writeAt(8 + slot * 8, static_cast<uint32_t>(out.size()));
    uint32_t inSlot = 0;
    for (; next != entries.end() && next->slot == slot; ++next, ++inSlot) {
      out.write(static_cast<uint8_t>(next->label.size()));
      out.append(next->label);
      out.write(next->index);
    }
    out.writeAt(4 + slot * 8, inSlot);
  }
  return out.take();
}

Bytes writeTexts(const MessageFile& file) {
  ByteWriter out(file.order);
  out.write(static_cast<uint32_t>(file.messages.size()));
  out.appendZeros(file.messages.size() * 4);
  for (size_t i = 0; i < file.messages.size(); ++i) {
    out.writeAt(4 + i * 4, static_cast<uint32_t>(out.size()));
    try {
      out.append(encodeText(file.messages[i].values[Text], file.coding()));
    } catch (const Error& error) {
      throw Error(format("in {}, {}", quoted(file.messages[i].label), error.what()));
    }
    out.appendZeros(file.header.unit);
  }
  return out.take();
}

Bytes writeStyles(const MessageFile& file) {
  ByteWriter out(file.order);
  for (const Message& message : file.messages) {
    out.write(encodeNumber(Style, message.values[Style]));
  }
  return out.take();
}

Bytes writeIds(const MessageFile& file) {
  std::vector<std::pair<uint32_t, uint32_t>> ids;
  for (uint32_t i = 0; i < file.messages.size(); ++i) {
    const std::string& id = file.messages[i].values[Id];
    if (!id.empty()) ids.emplace_back(encodeNumber(Id, id), i);
  }
  std::ranges::sort(ids);
  ByteWriter out(file.order);
  out.write(static_cast<uint32_t>(ids.size()));
  for (const auto& [id, index] : ids) {
    out.write(id);
    out.write(index);
  }
  return out.take();
}

Bytes keptBytes(std::string_view spelt, ByteOrder order) {
  return spelt.empty() ? Bytes() : Words(spelt).bytes(order);
}

Bytes writeSection(const Section& section, const MessageFile& file) {
  if (section.name == kLabels) return writeLabels(file);
  if (section.name == kTexts) return writeTexts(file);
  try {
    if (section.data) return keptBytes(*section.data, file.order);
    if (section.name == kAttributes) return writeAttributes(file);
    return section.name == kStyles ? writeStyles(file) : writeIds(file);
  } catch (const Error& error) {
    throw Error(format("in the section {}, {}", section.name, error.what()));
  }
}

}  // namespace

// The first prime above half the number of labels, up to 101.
uint32_t usualSlots(size_t labels) {
  auto slots = static_cast<uint32_t>(std::clamp<size_t>(labels / 2 + 1, 2, 101));
  const auto divides = [&](uint32_t factor) { return slots != factor && slots % factor == 0; };
  while (std::ranges::any_of(std::array{2U, 3U, 5U, 7U}, divides)) ++slots;
  return slots;
}

Bytes writeBinary(const MessageFile& file) {
  const Header& header = file.header;
  ByteWriter out(file.order);
  out.append(kMagic);
  out.appendZeros(kHeaderSize - kMagic.size());
  out.writeAt<uint16_t>(kOrderMarkOffset, 0xFEFF);
  out.writeAt(kEncodingOffset, static_cast<uint8_t>(header.unit / 2));
  out.writeAt(kVersionOffset, header.version);
  out.writeAt(kSectionCountOffset, static_cast<uint16_t>(header.sections.size()));
  Bytes reserved = keptBytes(header.reserved, file.order);
  for (const auto& [offset, size] : kReserved) {
    reserved.erase(0, reserved.copy(out.data() + offset, size));
  }

  const std::vector<int>& padding = file.layout.padding;
  for (size_t i = 0; i < header.sections.size(); ++i) {
    const Bytes content = writeSection(header.sections[i], file);
    archive::checkUnpackedSize(uint64_t{out.size()} + content.size(), 0, "the messages");
    out.append(unescapeName(header.sections[i].name));
    out.write(static_cast<uint32_t>(content.size()));
    out.appendZeros(8);
    out.append(content);
    const int byte = padding[std::min(i, padding.size() - 1)];
    if (byte == kNoPadding && i + 1 == header.sections.size() && header.trailer.empty()) break;
    out.append(Bytes(roundUp(out.size(), kSectionHeaderSize) - out.size(),
                     static_cast<char>(byte == kNoPadding ? 0xAB : byte)));
  }
  out.writeAt(kFileSizeOffset, static_cast<uint32_t>(out.size()));
  return out.take() + keptBytes(header.trailer, file.order);
}

}  // namespace lw::msbt
