#pragma once

#include <optional>

#include "base/bytes.h"

namespace lw {

enum class Encoding : uint8_t { Utf8, ShiftJis };

bool isAscii(ByteView bytes);

// The offset of the first byte that is not well-formed UTF-8, if there is one.
std::optional<size_t> findInvalidUtf8(ByteView bytes);

// Shift-JIS is Windows code page 932. Both give nothing if a character has no counterpart.
std::optional<std::string> fromShiftJis(ByteView bytes);
std::optional<Bytes> toShiftJis(std::string_view utf8);

// How many UTF-16 code units valid UTF-8 takes: the unit of positions in JavaScript.
size_t utf16Length(std::string_view utf8);

}  // namespace lw
