#pragma once

// Prints the text form, byte for byte as the reference tool does wherever that reads back.

#include <functional>
#include <string>

#include "formats/xlink/model.h"
#include "formats/xlink/store.h"

namespace lw::xlink {

// Receives printed text piece by piece. Pieces end at the end of a line.
using TextSink = std::function<void(std::string_view)>;

struct PrintOptions {
  bool braces = true;
  bool fragment = false;  // leaves out ParamDefines
  bool brief = false;     // leaves out usual values, and digits that a float does not need
};

void printDatabase(const Database& database, const Store& store, PrintOptions options,
                   const TextSink& sink);

// One block by itself, with braces and not indented.
std::string printMetadata(Module module, const Store& store);
std::string printDefines(const ParamDefines& defines, const Store& store);
std::string printUser(const User& user, const Store& store);

}  // namespace lw::xlink
