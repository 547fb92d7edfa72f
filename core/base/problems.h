#pragma once

#include <optional>

#include "base/error.h"
#include "base/text_position.h"

namespace lw {

// A diagnostic with all that is needed to show it once its file is gone.
struct Problem {
  Severity severity = Severity::Error;
  std::string file;
  std::string message;
  std::optional<size_t> offset;
  std::optional<TextPosition> position;  // in a text
  std::string excerpt;                   // in a text
};

using Problems = std::vector<Problem>;

Problems problemsInText(const std::string& file, std::string_view text, Diagnostics diagnostics);
Problems problemsInBinary(const std::string& file, const Diagnostics& diagnostics);

size_t countErrors(const Problems& problems);
void append(Problems& problems, Problems more);

// "file.txt:12:7: error: ..." with the line under it, or "file.bin: byte 0x1c: error: ...".
std::string render(const Problem& problem);

// A file that cannot be used.
class InvalidFile : public Error {
 public:
  explicit InvalidFile(Problems all);
  InvalidFile(const std::string& file, const Error& cause, std::string_view hint = {});

  Problems problems;
};

}  // namespace lw
