#include "formats/msbt/settings.h"

#include <algorithm>

#include "base/format.h"
#include "base/spelling.h"
#include "formats/msbt/binary.h"
#include "formats/msbt/words.h"

namespace lw::msbt {
namespace {

constexpr std::array kKnownSections = {kLabels, kTexts, kAttributes, kStyles, kIds};

void readOrder(Words& words, MessageFile& file) {
  const bool isBig = words.accept("big");
  if (!isBig && !words.accept("little")) words.fail("expected little, or big for the Wii U");
  file.order = isBig ? ByteOrder::Big : ByteOrder::Little;
}

void readEncoding(Words& words, MessageFile& file) {
  for (const size_t unit : {1, 2, 4}) {
    if (!words.accept(format("UTF-{}", unit * 8)) && !words.accept(format("UTF{}", unit * 8))) {
      continue;
    }
    file.header.unit = unit;
    return;
  }
  words.fail("expected UTF-8, UTF-16 or UTF-32");
}

std::string readSectionName(Words& words) {
  const Bytes name = unescapeName(words.word("the name of a section"));
  if (name.size() != 4) words.fail("the name of a section has four characters");
  return spellSectionName(name);
}

void readSectionList(Words& words, MessageFile& file) {
  Header header{.unit = file.header.unit, .sections = {}};
  while (!words.atEnd()) {
    std::string name = readSectionName(words);
    if (header.has(name)) words.fail(format("{} is there twice", name));
    if (header.sections.size() == kMostSections) words.fail("these are too many sections");
    header.sections.push_back({std::move(name)});
  }
  if (!header.has(kTexts)) words.fail("one of the sections must be TXT2");
  file.header = std::move(header);
}

void readVersion(Words& words, MessageFile& file) {
  file.header.version = static_cast<uint8_t>(words.number(0, 0xFF));
}

void readReserved(Words& words, MessageFile& file) {
  const Bytes bytes = words.bytes(file.order);
  if (bytes.size() != kReservedSize) words.fail(format("expected {} bytes", kReservedSize));
  const bool isBlank = bytes.find_first_not_of('\0') == Bytes::npos;
  file.header.reserved = isBlank ? "" : spellBytes(bytes, file.order);
}

void readAttributeParts(Words& words, MessageFile& file) {
  if (!file.header.has(kAttributes)) words.fail("attributes need ATR1 among the Sections");
  std::vector<uint32_t>& parts = file.header.attribute;
  parts.clear();
  if (words.accept("none")) return;
  for (size_t size = 0; parts.empty() || !words.atEnd();) {
    const bool isString = words.accept("string");
    if (!isString && !parts.empty() && parts.back() != kStringPart) {
      words.fail("bytes that follow one another are one part, so add these numbers up");
    }
    parts.push_back(isString ? kStringPart
                             : static_cast<uint32_t>(words.number(1, kLargestAttribute)));
    size += isString ? 4 : parts.back();
    if (size > kLargestAttribute) words.fail("this is more than an attribute can hold");
  }
}

void readCount(Words& words, MessageFile& file) {
  file.header.fixedCount = static_cast<uint32_t>(words.number(0, kMostU32));
}

std::string readKept(Words& words, ByteOrder order) {
  return words.accept("none") ? "" : spellBytes(words.bytes(order), order);
}

void readData(Words& words, MessageFile& file) {
  const std::string name = readSectionName(words);
  const auto section = std::ranges::find(file.header.sections, name, &Section::name);
  if (section == file.header.sections.end()) words.fail("this is not among the Sections");
  if (name == kLabels || name == kTexts) words.fail("this section is made from the messages");
  section->data = readKept(words, file.order);
  if (name == kAttributes) file.header.attribute.clear();
}

void readTrailer(Words& words, MessageFile& file) {
  file.header.trailer = readKept(words, file.order);
}

void readSlots(Words& words, MessageFile& file) {
  file.layout.slots = static_cast<uint32_t>(words.number(0, kMostSlots));
}

void readSlotOrder(Words& words, MessageFile& file) {
  file.layout.slotOrder.clear();
  while (!words.atEnd()) {
    file.layout.slotOrder.push_back(static_cast<uint32_t>(words.number(0, kMostU32)));
  }
}

void readPadding(Words& words, MessageFile& file) {
  std::vector<int> padding;
  while (padding.empty() || !words.atEnd()) {
    padding.push_back(words.accept("none") ? kNoPadding : static_cast<int>(words.number(0, 0xFF)));
  }
  file.layout.padding = std::move(padding);
}

struct KnownSetting {
  std::string_view key;
  void (*read)(Words& words, MessageFile& file);
};

// They are read in this order, since some depend on those before them.
constexpr auto kSettings = std::to_array<KnownSetting>({
    {"ByteOrder", readOrder},
    {"Encoding", readEncoding},
    {"Sections", readSectionList},
    {"FormatVersion", readVersion},
    {"Reserved", readReserved},
    {"Data", readData},
    {"Attribute", readAttributeParts},
    {"FixedCount", readCount},
    {"Trailer", readTrailer},
    {"Slots", readSlots},
    {"SlotOrder", readSlotOrder},
    {"Padding", readPadding},
});

template <typename Items, typename Spell>
std::string listSetting(std::string_view key, const Items& items, const Spell& spell) {
  std::string line = format("{} =", key);
  for (const auto& item : items) line += ' ' + spell(item);
  return line + (items.empty() ? " none\n" : "\n");
}

// Catches a section whose name is misspelt, or whose data has been deleted.
void checkSections(const Header& header, std::string_view place, Source& source) {
  for (const Section& section : header.sections) {
    if (section.data || std::ranges::count(kKnownSections, section.name) > 0) continue;
    source.report(place, format("the section {0} is not known, so it needs a line 'Data = {0} ...'",
                                section.name));
  }
}

}  // namespace

std::string printHeader(const Header& header) {
  std::string out = format("Encoding = UTF-{}\n", header.unit * 8);
  out += listSetting("Sections", header.sections, [](const Section& one) { return one.name; });
  if (header.version != Header().version) out += format("FormatVersion = {}\n", header.version);
  if (!header.reserved.empty()) out += format("Reserved = {}\n", header.reserved);
  if (header.has(kAttributes)) {
    out += listSetting("Attribute", header.attribute, [](uint32_t part) {
      return part == kStringPart ? "string" : std::to_string(part);
    });
  }
  for (const auto& [name, data] : header.sections) {
    if (data) out += format("Data = {} {}\n", name, data->empty() ? "none" : *data);
  }
  if (header.fixedCount) out += format("FixedCount = {}\n", *header.fixedCount);
  if (!header.trailer.empty()) out += format("Trailer = {}\n", header.trailer);
  return out;
}

std::string printSettings(const MessageFile& file) {
  const Layout& layout = file.layout;
  std::string out = format("ByteOrder = {}\n{}", file.order == ByteOrder::Big ? "big" : "little",
                           printHeader(file.header));
  if (layout.slots) out += format("Slots = {}\n", *layout.slots);
  if (!layout.slotOrder.empty()) {
    out += listSetting("SlotOrder", layout.slotOrder, [](uint32_t i) { return std::to_string(i); });
  }
  if (layout.padding != Layout().padding) {
    out += listSetting("Padding", layout.padding, [](int byte) {
      return byte == kNoPadding ? "none" : format("0x{:02X}", byte);
    });
  }
  return out;
}

void readSettings(std::span<const Setting> settings, MessageFile& file, Source& source) {
  const size_t errorsBefore = source.errorCount();
  std::vector<std::string_view> keys;
  std::optional<std::string_view> sectionList;
  for (const KnownSetting& known : kSettings) {
    keys.push_back(known.key);
    HashSet<std::string_view> seen;
    for (const Setting& setting : settings) {
      if (!equalIgnoringCase(setting.key, known.key)) continue;
      if (!seen.insert(known.read == readData ? setting.value.substr(0, setting.value.find(' '))
                                              : "")
               .second) {
        source.report(setting.key, format("{} is set twice", known.key));
      }
      if (known.read == readSectionList) sectionList = setting.value;
      source.attempt(setting.value, [&] {
        Words words(setting.value);
        known.read(words, file);
        words.expectEnd();
      });
    }
  }
  for (const Setting& setting : settings) {
    const auto isKey = [&](std::string_view key) { return equalIgnoringCase(key, setting.key); };
    if (std::ranges::any_of(keys, isKey)) continue;
    source.report(setting.key, format("there is no setting {}{}", quoted(setting.key),
                                      didYouMean(setting.key, keys)));
  }
  if (sectionList && source.errorCount() == errorsBefore) {
    checkSections(file.header, *sectionList, source);
  }
}

bool statesOrder(std::span<const Setting> settings) {
  return std::ranges::any_of(
      settings, [](const Setting& setting) { return equalIgnoringCase(setting.key, "ByteOrder"); });
}

}  // namespace lw::msbt
