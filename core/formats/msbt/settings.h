#pragma once

// The lines of a text that are about the whole file.

#include "formats/msbt/lines.h"

namespace lw::msbt {

// Its path in changes and conflicts.
constexpr std::string_view kHeaderPath = "@Header";

std::string printHeader(const Header& header);
std::string printSettings(const MessageFile& file);

// What they leave out stays as `file` has it, but a list of sections starts a header afresh.
void readSettings(std::span<const Setting> settings, MessageFile& file, Source& source);

bool statesOrder(std::span<const Setting> settings);

}  // namespace lw::msbt
