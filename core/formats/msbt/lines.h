#pragma once

// The lines that texts and patches are made of. Every view here points into the text that was read.

#include <functional>

#include "base/diagnostic.h"
#include "formats/format.h"
#include "formats/msbt/messages.h"

namespace lw::msbt {

struct Setting {
  std::string_view key;
  std::string_view value;
};

// The values that stand under a label, each as its lines. Only a text can have several.
using TypedValues = std::array<std::vector<std::string_view>, 4>;

// A line that starts something, with those that belong to it.
struct Block {
  std::string_view line;
  std::string_view verb;                  // in a patch
  std::optional<std::string_view> label;  // between the brackets
  std::string_view rest;                  // after them, or after the verb
  std::vector<Setting> settings;
  TypedValues values;
  TypedValues guards;  // the lines that start with "was"
};

class Source {
 public:
  explicit Source(std::string_view text) : text_(text) {}

  // The first block is that of the first line. There is none if that is not of the right kind.
  std::vector<Block> readBlocks(TextKind kind);

  void report(std::string_view place, std::string message, Severity severity = Severity::Error);
  // Runs `read`, and reports an Error at its offset in `place`. False if there was one.
  bool attempt(std::string_view place, const std::function<void()>& read);

  // Reports what the file cannot hold.
  std::optional<std::string> valueOf(Field field, std::span<const std::string_view> lines,
                                     const MessageFile& file);

  size_t offsetOf(std::string_view place) const { return place.data() - text_.data(); }
  size_t errorCount() const { return errorCount_; }

  Diagnostics diagnostics;

 private:
  bool readFirstLine(std::string_view line, TextKind kind);
  void readLine(std::string_view line, TextKind kind, std::vector<Block>& blocks);
  void readValue(std::string_view line, TypedValues& values);

  std::string_view text_;
  size_t errorCount_ = 0;
};

TextKind kindOfText(std::string_view start);

// Without its comment, its indentation and the spaces at its end.
std::string_view codeOfLine(std::string_view line);

std::string joinLines(std::span<const std::string_view> lines);

// Appends the lines of one value, each after `prefix`.
void printValue(std::string& out, std::string_view prefix, Field field, std::string_view value);
// The text, and the other values that it has.
void printValues(std::string& out, std::string_view prefix, const Values& values);

}  // namespace lw::msbt
