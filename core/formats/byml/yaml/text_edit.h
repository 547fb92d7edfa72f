#pragma once

// Edits of YAML that leave the rest of it as it was written.

#include <optional>

#include "formats/byml/yaml/parser.h"

namespace lw::byml {

struct TextEdit {
  Span span;
  std::string text;
};

// Adds an entry to a dictionary of a text, in the style that it has there. Throws Error.
TextEdit addEntry(std::string_view text, const ParsedYaml& parsed, Value dictionary,
                  std::string_view key, Value value);

std::string applied(std::string text, const TextEdit& edit);

// The text with only those values changed that differ from `wanted`, in whatever style and order it
// has. Nothing if that cannot be done. The caller must read the result back.
std::optional<std::string> editedInPlace(std::string_view text, Value wanted);

}  // namespace lw::byml
