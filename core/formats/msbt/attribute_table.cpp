#include "formats/msbt/attribute_table.h"

#include <algorithm>

#include "base/byte_io.h"
#include "base/unpack_limits.h"
#include "formats/msbt/values.h"

namespace lw::msbt {
namespace {

constexpr size_t kFirstAttribute = 8;
// Attributes may share a string, which must not let a small file take up much memory.
constexpr size_t kMostRepeatedBytes = size_t{16} << 20U;

struct AttributeTable {
  struct String {
    ByteView bytes;
    bool isUsed = false;
  };

  String* stringAt(size_t row, size_t column) {
    const auto found =
        strings.find(load<uint32_t>(section.data() + kFirstAttribute + row * size + column, order));
    return found != strings.end() ? &found->second : nullptr;
  }

  // False if the section does not end with a whole string.
  bool findStrings(size_t unit) {
    size_t start = kFirstAttribute + count * size;
    for (size_t at = start; at + unit <= section.size(); at += unit) {
      if (section.substr(at, unit).find_first_not_of('\0') != ByteView::npos) continue;
      strings[start] = {section.substr(start, at - start)};
      start = at + unit;
    }
    return start == section.size();
  }

  // Four bytes are an offset if in every attribute they point to the start of a string.
  std::vector<uint32_t> findParts() {
    std::vector<uint32_t> parts;
    for (size_t column = 0; column < size;) {
      bool isString = !strings.empty() && column + 4 <= size;
      for (size_t row = 0; isString && row < count; ++row) {
        isString = stringAt(row, column) != nullptr;
      }
      if (isString || parts.empty() || parts.back() == kStringPart) parts.push_back(kStringPart);
      if (!isString) ++parts.back();
      column += isString ? 4 : 1;
    }
    return parts;
  }

  std::optional<std::string> spellRow(size_t row, const MessageFile& file) {
    AttributeParts parts;
    size_t column = 0;
    for (const uint32_t part : file.header.attribute) {
      if (part != kStringPart) {
        parts.emplace_back(section.substr(kFirstAttribute + row * size + column, part));
        column += part;
        continue;
      }
      String* string = stringAt(row, column);
      if (string == nullptr) return std::nullopt;
      if (string->isUsed) repeated += string->bytes.size();
      if (repeated > kMostRepeatedBytes) return std::nullopt;
      string->isUsed = true;
      parts.emplace_back(string->bytes);
      column += 4;
    }
    return spellAttribute(parts, file);
  }

  ByteView section;
  ByteOrder order;
  size_t count;
  size_t size;
  HashMap<size_t, String> strings;
  size_t repeated = 0;
};

}  // namespace

bool readAttributes(ByteView section, MessageFile& file, const Header* expected) {
  if (section.size() < kFirstAttribute) return false;
  AttributeTable table{section, file.order, load<uint32_t>(section.data(), file.order),
                       load<uint32_t>(section.data() + 4, file.order)};
  if (table.count != file.messages.size() || table.size > kLargestAttribute ||
      uint64_t{table.count} * table.size > section.size() - kFirstAttribute ||
      !table.findStrings(file.header.unit) ||
      (expected != nullptr && expected->attributeSize() != table.size)) {
    return false;
  }
  file.header.attribute = expected != nullptr ? expected->attribute : table.findParts();
  bool isUnderstood = true;
  for (size_t row = 0; isUnderstood && row < table.count; ++row) {
    std::optional<std::string> spelt = table.spellRow(row, file);
    isUnderstood = spelt.has_value();
    file.messages[row].values[Attribute] = std::move(spelt).value_or("");
  }
  const auto isKept = [](const auto& entry) {
    return entry.second.isUsed || entry.second.bytes.empty();
  };
  if (isUnderstood && std::ranges::all_of(table.strings, isKept)) return true;
  file.header.attribute.clear();
  for (Message& message : file.messages) message.values[Attribute].clear();
  return false;
}

Bytes writeAttributes(const MessageFile& file) {
  const size_t size = file.header.attributeSize();
  const uint64_t firstString = kFirstAttribute + uint64_t{file.messages.size()} * size;
  archive::checkUnpackedSize(firstString, 0, "the attributes");
  ByteWriter out(file.order);
  out.write(static_cast<uint32_t>(file.messages.size()));
  out.write(static_cast<uint32_t>(size));
  Bytes strings;
  for (const Message& message : file.messages) {
    const AttributeParts parts = encodeAttribute(message.values[Attribute], file);
    for (size_t i = 0; i < parts.size(); ++i) {
      if (file.header.attribute[i] == kStringPart) {
        out.write(static_cast<uint32_t>(firstString + strings.size()));
        strings.append(parts[i]).append(file.header.unit, '\0');
      } else {
        out.append(parts[i]);
      }
    }
  }
  return out.take() + strings;
}

}  // namespace lw::msbt
