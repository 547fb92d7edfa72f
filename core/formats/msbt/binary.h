#pragma once

#include "formats/msbt/messages.h"

namespace lw::msbt {

constexpr ByteView kMagic = "MsgStdBn";

constexpr size_t kOrderMarkOffset = 0x08;
constexpr size_t kEncodingOffset = 0x0C;
constexpr size_t kVersionOffset = 0x0D;
constexpr size_t kSectionCountOffset = 0x0E;
constexpr size_t kFileSizeOffset = 0x12;
constexpr size_t kHeaderSize = 0x20;
// The places of Header::reserved, each with its size.
constexpr std::array<std::pair<size_t, size_t>, 3> kReserved = {{{0x0A, 2}, {0x10, 2}, {0x16, 10}}};
constexpr size_t kReservedSize = 14;

// A name, a size and eight zeros. Sections are aligned to the same.
constexpr size_t kSectionHeaderSize = 16;

// Throws Error, with an offset. A file does not say which parts of its attributes are strings, so
// that is worked out, unless `expected` tells.
MessageFile readBinary(ByteView bytes, const Header* expected = nullptr);

// Throws Error if a value cannot be stored in the file's byte order.
Bytes writeBinary(const MessageFile& file);

// As many as Tears of the Kingdom's files have.
uint32_t usualSlots(size_t labels);

}  // namespace lw::msbt
