#pragma once

// What a message file holds. Each value is kept as the printer spells it, which depends on neither
// the byte order nor the encoding, so that comparing, patching and merging need only strings.

#include <array>
#include <optional>
#include <vector>

#include "base/bytes.h"
#include "base/hash_map.h"

namespace lw::msbt {

enum Field : uint8_t { Text, Attribute, Style, Id };

constexpr std::array kFields = {Attribute, Style, Id, Text};  // in the order of printing
constexpr std::array<std::string_view, 4> kFieldNames = {"text", "attribute", "style", "id"};

// Empty where a message has none. An attribute of zeros and empty strings counts as none.
using Values = std::array<std::string, 4>;

struct Message {
  std::string label;  // "@0", "@1" and so on for those that have none
  Values values;

  bool hasLabel() const { return !label.starts_with('@'); }
  bool operator==(const Message&) const = default;
};

constexpr std::string_view kLabels = "LBL1";
constexpr std::string_view kTexts = "TXT2";
constexpr std::string_view kAttributes = "ATR1";
constexpr std::string_view kStyles = "TSY1";
constexpr std::string_view kIds = "NLI1";

struct Section {
  std::string name;
  std::optional<std::string> data;  // if it is not understood, and so is kept as it is

  bool operator==(const Section&) const = default;
};

// In the place of a number of bytes: a part of an attribute that is the offset of a string.
constexpr uint32_t kStringPart = 0;
constexpr size_t kLargestAttribute = 4096;
constexpr size_t kMostSlots = 65536;
constexpr size_t kMostSections = 64;

// All but the messages that a game could notice.
struct Header {
  size_t unit = 2;  // the bytes of a code unit: UTF-8, UTF-16 or UTF-32
  uint8_t version = 3;
  std::string reserved;
  std::vector<Section> sections = {{std::string(kLabels)}, {std::string(kTexts)}};
  std::vector<uint32_t> attribute;
  // Set if a table with a row for each message is not understood, so that none may come or go.
  std::optional<uint32_t> fixedCount;
  std::string trailer;

  // Whether that section is there, and understood.
  bool has(std::string_view name) const;
  size_t attributeSize() const;
  bool operator==(const Header&) const = default;
};

constexpr int kNoPadding = -1;

// Choices that make no difference to what a file means.
struct Layout {
  std::optional<uint32_t> slots;
  std::vector<uint32_t> slotOrder;    // of messages in the label table, unless it is their own
  std::vector<int> padding = {0xAB};  // for each section; the last goes for those after it too

  auto operator<=>(const Layout&) const = default;
};

struct Coding {
  ByteOrder order = ByteOrder::Little;
  size_t unit = 2;
};

struct MessageFile {
  ByteOrder order = ByteOrder::Little;
  Header header;
  Layout layout;
  std::vector<Message> messages;

  Coding coding() const { return {order, header.unit}; }
};

// Its keys point into the file.
HashMap<std::string_view, size_t> indexByLabel(const MessageFile& file);

bool haveSameLabelsInOrder(const MessageFile& one, const MessageFile& other);
bool meanTheSame(const MessageFile& one, const MessageFile& other);

// Numbers the messages that have no label, which is how they will be read.
void renumber(MessageFile& file);

// What keeps a file whose values are sound from being written.
struct Fault {
  std::optional<size_t> message;
  std::string reason;
};
std::vector<Fault> faultsOf(const MessageFile& file);

}  // namespace lw::msbt
