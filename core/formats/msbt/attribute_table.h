#pragma once

// ATR1: a count, the size of an attribute, the attributes, and the strings that they point to.

#include "formats/msbt/messages.h"

namespace lw::msbt {

// Gives the messages their attributes, unless the section is not understood.
bool readAttributes(ByteView section, MessageFile& file, const Header* expected);

Bytes writeAttributes(const MessageFile& file);

}  // namespace lw::msbt
