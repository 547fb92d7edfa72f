#include <algorithm>

#include "base/byte_io.h"
#include "base/diagnostic.h"
#include "base/error.h"
#include "base/format.h"
#include "formats/msbt/attribute_table.h"
#include "formats/msbt/binary.h"
#include "formats/msbt/values.h"

namespace lw::msbt {
namespace {

// Messages may share their bytes, which must not let a small file take up much memory.
constexpr size_t kMostSharedText = size_t{16} << 20U;
constexpr size_t kMostMessages = 1'000'000;

[[noreturn]] void damaged(size_t offset, std::string_view what) {
  throw Error(offset, format("{}; the file is damaged", what));
}

// A section's content, whose errors have their offsets in the file.
struct Stored {
  ByteView slice(uint64_t at, uint64_t size, std::string_view what) const {
    if (at > bytes.size() || size > bytes.size() - at) {
      damaged(offset + static_cast<size_t>(std::min<uint64_t>(at, bytes.size())),
              format("{} lies outside its section", what));
    }
    return bytes.substr(static_cast<size_t>(at), static_cast<size_t>(size));
  }
  uint32_t word(uint64_t at, std::string_view what) const {
    return load<uint32_t>(slice(at, 4, what).data(), order);
  }

  ByteView bytes;
  size_t offset;
  ByteOrder order;
};

void readFileHeader(ByteView bytes, MessageFile& file) {
  if (!bytes.starts_with(kMagic)) throw Error(0, "this is not an MSBT file");
  const ByteView header = ByteReader(bytes, file.order).slice(0, kHeaderSize, "the MSBT header");
  const ByteView mark = header.substr(kOrderMarkOffset, 2);
  if (mark != "\xFE\xFF" && mark != "\xFF\xFE") {
    damaged(kOrderMarkOffset, "the MSBT header has no byte order mark");
  }
  file.order = mark == "\xFE\xFF" ? ByteOrder::Big : ByteOrder::Little;
  const auto encoding = static_cast<uint8_t>(header[kEncodingOffset]);
  if (encoding > 2) damaged(kEncodingOffset, format("there is no encoding {}", encoding));
  file.header.unit = size_t{1} << encoding;
  file.header.version = static_cast<uint8_t>(header[kVersionOffset]);
  Bytes reserved;
  for (const auto& [offset, size] : kReserved) reserved += header.substr(offset, size);
  if (reserved.find_first_not_of('\0') != Bytes::npos) {
    file.header.reserved = spellBytes(reserved, file.order);
  }
}

void keepPadding(std::vector<std::optional<int>> seen, Layout& layout) {
  // A section that needs none takes that of its neighbours.
  const auto isSeen = [](std::optional<int> byte) { return byte && *byte != kNoPadding; };
  const auto first = std::ranges::find_if(seen, isSeen);
  int last = first != seen.end() ? **first : layout.padding[0];
  layout.padding.clear();
  for (const std::optional<int> byte : seen) layout.padding.push_back(last = byte.value_or(last));
  while (layout.padding.size() > 1 && layout.padding.back() == layout.padding.end()[-2]) {
    layout.padding.pop_back();
  }
}

std::vector<Stored> readSections(ByteView bytes, MessageFile& file) {
  const ByteReader reader(bytes, file.order);
  const size_t count = reader.read<uint16_t>(kSectionCountOffset, "the MSBT header");
  if (count > kMostSections) damaged(kSectionCountOffset, format("no MSBT has {} sections", count));
  std::vector<Stored> stored;
  std::vector<std::optional<int>> padding;
  file.header.sections.clear();
  size_t at = kHeaderSize;
  while (stored.size() < count) {
    const ByteView header = reader.slice(at, kSectionHeaderSize, "the header of a section");
    const std::string name = spellSectionName(header.substr(0, 4));
    if (file.header.has(name)) damaged(at, format("there are two {} sections", name));
    file.header.sections.push_back({name});
    at += kSectionHeaderSize;
    const auto size = load<uint32_t>(header.data() + 4, file.order);
    stored.push_back({reader.slice(at, size, "the section " + name), at, file.order});
    const size_t end = at + size;
    at = std::min(roundUp(end, kSectionHeaderSize), bytes.size());
    padding.emplace_back();
    if (end % kSectionHeaderSize == 0) continue;
    padding.back() = end < at ? static_cast<uint8_t>(bytes[end]) : kNoPadding;
  }
  if (!file.header.has(kTexts)) throw Error(kHeaderSize, "this MSBT file has no TXT2 section");
  keepPadding(std::move(padding), file.layout);
  file.header.trailer = spellBytes(bytes.substr(at), file.order);
  return stored;
}

void readTexts(const Stored& section, MessageFile& file) {
  const size_t count = section.word(0, "the number of messages");
  section.slice(4, uint64_t{count} * 4, "the table of messages");
  if (count > kMostMessages) {
    throw Error(section.offset, format("the limit is {} messages in a file", kMostMessages));
  }
  std::vector<size_t> starts(count);
  for (size_t i = 0; i < count; ++i) {
    starts[i] = section.word(4 + i * 4, "");
    if (starts[i] < 4 + count * 4 || starts[i] >= section.bytes.size()) {
      damaged(section.offset + 4 + i * 4, format("message {} lies outside its section", i));
    }
  }
  std::vector<size_t> bounds = starts;
  bounds.push_back(section.bytes.size());
  std::ranges::sort(bounds);

  file.messages.assign(count, {"@"});
  size_t total = 0;
  for (size_t i = 0; i < count; ++i) {
    const size_t start = starts[i];
    const ByteView room =
        section.bytes.substr(start, *std::ranges::upper_bound(bounds, start) - start);
    total += room.size();
    if (total > section.bytes.size() + kMostSharedText) {
      damaged(section.offset, "its messages repeat more than 16 MiB of text");
    }
    const std::optional<size_t> length = textLength(room, file.coding());
    if (!length) damaged(section.offset + start, format("message {} has no end", i));
    file.messages[i].values[Text] = spellText(room.substr(0, *length), file.coding());
  }
}

void readLabels(const Stored& section, MessageFile& file) {
  const uint32_t slots = section.word(0, "the number of slots");
  if (slots > kMostSlots) damaged(section.offset, format("no label table has {} slots", slots));
  file.layout.slots = slots;
  HashSet<ByteView> seen;
  std::vector<uint32_t> order;
  bool isInOwnOrder = true;
  for (size_t slot = 0; slot < slots; ++slot) {
    const uint32_t count = section.word(4 + slot * 8, "a slot of labels");
    size_t at = section.word(8 + slot * 8, "a slot of labels");
    for (size_t i = 0; i < count; ++i) {
      const auto length = static_cast<uint8_t>(section.slice(at, 1, "a label")[0]);
      const ByteView label = section.slice(at + 1, length, "a label");
      const uint32_t index = section.word(at + 1 + length, "a label");
      const auto refuse = [&](std::string_view what) {
        damaged(section.offset + at, format("the label {} {}", quoted(label), what));
      };
      if (label.empty()) refuse("is empty");
      if (!seen.insert(label).second) refuse("is there twice");
      if (index >= file.messages.size()) refuse("has no message");
      if (file.messages[index].hasLabel()) refuse("has the message of another");
      file.messages[index].label = spellLabel(label);
      isInOwnOrder = isInOwnOrder && (i == 0 || order.back() < index);
      order.push_back(index);
      at += 1 + length + 4;
    }
  }
  if (!isInOwnOrder) file.layout.slotOrder = std::move(order);
}

bool readStyles(const Stored& section, MessageFile& file) {
  if (section.bytes.size() != file.messages.size() * 4) return false;
  for (size_t i = 0; i < file.messages.size(); ++i) {
    file.messages[i].values[Style] = std::to_string(static_cast<int32_t>(section.word(i * 4, "")));
  }
  return true;
}

// A count, then pairs of an id and a message, by rising id.
bool readIds(const Stored& section, MessageFile& file) {
  const size_t size = section.bytes.size();
  if (size < 4 || size - 4 != uint64_t{section.word(0, "")} * 8) return false;
  HashSet<uint32_t> seen;
  for (size_t at = 4; at < size; at += 8) {
    const uint32_t index = section.word(at + 4, "");
    if (index >= file.messages.size() || !seen.insert(index).second ||
        (at > 4 && section.word(at, "") <= section.word(at - 8, ""))) {
      return false;
    }
  }
  for (size_t at = 4; at < size; at += 8) {
    file.messages[section.word(at + 4, "")].values[Id] = std::to_string(section.word(at, ""));
  }
  return true;
}

bool readKnown(std::string_view name, const Stored& section, MessageFile& file,
               const Header* expected) {
  if (expected != nullptr && !expected->has(name)) return false;
  if (name == kLabels) readLabels(section, file);
  if (name == kAttributes) return readAttributes(section.bytes, file, expected);
  if (name == kStyles) return readStyles(section, file);
  if (name == kIds) return readIds(section, file);
  return name == kLabels || name == kTexts;
}

bool hasRows(std::string_view name, size_t size) {
  return (name == kAttributes && size > 8) || (name == kIds && size > 4) ||
         (name == kStyles && size > 0);
}

}  // namespace

MessageFile readBinary(ByteView bytes, const Header* expected) {
  MessageFile file;
  readFileHeader(bytes, file);
  const std::vector<Stored> stored = readSections(bytes, file);
  std::vector<Section>& sections = file.header.sections;
  readTexts(stored[std::ranges::find(sections, kTexts, &Section::name) - sections.begin()], file);
  for (size_t i = 0; i < stored.size(); ++i) {
    if (readKnown(sections[i].name, stored[i], file, expected)) continue;
    sections[i].data = spellBytes(stored[i].bytes, file.order);
    if (hasRows(sections[i].name, stored[i].bytes.size())) {
      file.header.fixedCount = static_cast<uint32_t>(file.messages.size());
    }
  }
  if (expected != nullptr) file.header.fixedCount = expected->fixedCount;
  renumber(file);
  return file;
}

}  // namespace lw::msbt
