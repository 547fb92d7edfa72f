#pragma once

#include "formats/msbt/lines.h"

namespace lw::msbt {

struct ParsedText {
  MessageFile file;
  bool statesOrder = false;
  Diagnostics diagnostics;
};

// `usual` has no messages, and gives the settings that the text leaves out.
ParsedText parseText(std::string_view text, MessageFile usual);

std::string printMessage(const Message& message);

// Only the messages that fit one of `only`, unless that is empty.
void printText(const MessageFile& file, std::span<const std::string> only, const TextWriter& write);

}  // namespace lw::msbt
