#pragma once

// Between the values of a message as they are stored, and as they are spelt.

#include "formats/msbt/words.h"

namespace lw::msbt {

// How many of the bytes come before the last terminator that is not within a tag.
std::optional<size_t> textLength(ByteView bytes, Coding coding);

// The bytes have no terminator.
std::string spellText(ByteView bytes, Coding coding);
Bytes encodeText(std::string_view spelt, Coding coding);

// What a player reads of it, on one line.
std::string withoutTags(std::string_view spelt);

// One for each of Header::attribute. A string has no terminator.
using AttributeParts = std::vector<Bytes>;

// Nothing if one of its strings cannot be spelt.
std::optional<std::string> spellAttribute(const AttributeParts& parts, const MessageFile& file);
AttributeParts encodeAttribute(std::string_view spelt, const MessageFile& file);

uint32_t encodeNumber(Field field, std::string_view spelt);

// A value that someone typed, as the printer spells it. Throws an Error, with an offset in
// `typed`, unless the file can hold it.
std::string tidyValue(Field field, std::string_view typed, const MessageFile& file);

}  // namespace lw::msbt
