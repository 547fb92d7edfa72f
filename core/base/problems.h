#pragma once

#include <functional>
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

// The request is wrong, whatever the files hold.
class UsageError : public Error {
 public:
  using Error::Error;
};

// Ties an Error of `work` to the file that it is about.
template <typename Work>
auto inFile(const std::string& file, const Work& work, std::string_view hint = {}) {
  try {
    return work();
  } catch (const InvalidFile&) {
    throw;
  } catch (const UsageError&) {
    throw;
  } catch (const Error& error) {
    throw InvalidFile(file, error, hint);
  }
}

// Adds the problems of `work` to `problems`, in place of throwing them. Gives whether it ended.
bool collect(Problems& problems, const std::string& file, const std::function<void()>& work);

// Throws InvalidFile if any is an error, and otherwise gives them back.
Problems requireNoErrors(Problems problems);

Problems warningsOf(const std::string& file, std::span<const std::string> sentences);

// An Error whose offset is within a path that was typed, with the path shown under it.
InvalidFile errorInPath(const std::string& path, const Error& error);

}  // namespace lw
