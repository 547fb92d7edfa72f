#include "formats/msbt/values.h"

#include "base/error.h"
#include "base/format.h"

namespace lw::msbt {

std::optional<std::string> spellAttribute(const AttributeParts& parts, const MessageFile& file) {
  std::string spelt;
  bool isBlank = true;
  for (size_t i = 0; i < parts.size(); ++i) {
    const std::optional<std::string> part = file.header.attribute[i] == kStringPart
                                                ? spellString(parts[i], file.coding())
                                                : spellBytes(parts[i], file.order);
    if (!part) return std::nullopt;
    isBlank = isBlank && parts[i].find_first_not_of('\0') == Bytes::npos;
    spelt += (i > 0 ? " " : "") + *part;
  }
  return isBlank ? "" : spelt;
}

AttributeParts encodeAttribute(std::string_view spelt, const MessageFile& file) {
  AttributeParts parts;
  Words words(spelt);
  for (const uint32_t size : file.header.attribute) {
    if (spelt.empty()) {
      parts.emplace_back(size, '\0');
    } else if (size == kStringPart) {
      parts.push_back(words.string(file.coding()));
    } else if (parts.emplace_back(words.bytes(file.order)).size() != size) {
      words.fail(format("the header's Attribute asks for {} bytes here", size));
    }
  }
  words.expectEnd();
  return parts;
}

uint32_t encodeNumber(Field field, std::string_view spelt) {
  Words words(spelt);
  const int64_t number = words.number(field == Style ? INT32_MIN : 0, kMostU32);
  words.expectEnd();
  return static_cast<uint32_t>(number);
}

std::string tidyValue(Field field, std::string_view typed, const MessageFile& file) {
  if (field == Text) return spellText(encodeText(typed, file.coding()), file.coding());
  if (typed.empty() || typed == "none") return "";
  if (field == Attribute) {
    if (file.header.attribute.empty()) {
      throw Error(0,
                  "this file has no attributes; its header would need ATR1 among its Sections, "
                  "and a line such as Attribute = string");
    }
    return spellAttribute(encodeAttribute(typed, file), file).value();
  }
  const std::string_view section = field == Style ? kStyles : kIds;
  if (!file.header.has(section)) {
    throw Error(0, format("this file has no {}s; its header would need {} among its Sections",
                          kFieldNames[field], section));
  }
  const uint32_t number = encodeNumber(field, typed);
  return field == Style ? std::to_string(static_cast<int32_t>(number)) : std::to_string(number);
}

}  // namespace lw::msbt
