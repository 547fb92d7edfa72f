#pragma once

#include "features/param/effective.h"

namespace lw::param {

struct TextEdit {
  Span span;
  std::string text;
};

// Adds an entry to a dictionary of a text, in the style that it has there. Throws Error.
TextEdit addEntry(const File& file, byml::Value dictionary, std::string_view key,
                  byml::Value value);

std::string applied(std::string text, const TextEdit& edit);

}  // namespace lw::param
