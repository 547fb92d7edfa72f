#pragma once

#include "api/json/json.h"
#include "base/encoding.h"
#include "base/text_position.h"

namespace lw::api {

// The core counts UTF-8 bytes, and JavaScript UTF-16 code units. Each answer is counted from the
// last, so asking about nearby places in turn reads the text once.
class Positions {
 public:
  explicit Positions(std::string_view text) : text_(text) {}

  size_t toUnits(size_t offset) {
    offset = std::min(offset, text_.size());
    if (offset >= bytes_) {
      units_ += utf16Length(text_.substr(bytes_, offset - bytes_));
    } else {
      units_ -= utf16Length(text_.substr(offset, bytes_ - offset));
    }
    bytes_ = offset;
    return units_;
  }

  // Never within a character, or beyond the text.
  size_t toBytes(size_t units) {
    if (units < units_) bytes_ = units_ = 0;
    while (bytes_ < text_.size() && (units_ < units || isContinuationByte(text_[bytes_]))) {
      units_ += utf16Length(text_.substr(bytes_++, 1));
    }
    return bytes_;
  }

  // An object with "from" and "to".
  Json withRange(Span span, Json more = Json::object()) {
    more["from"] = toUnits(span.offset);
    more["to"] = toUnits(span.end());
    return more;
  }

 private:
  std::string_view text_;
  size_t bytes_ = 0;
  size_t units_ = 0;
};

// Describes the problems of one text for an editor.
class ProblemDescriber {
 public:
  explicit ProblemDescriber(std::string_view text)
      : size_(text.size()), lines_(text), positions_(text) {}

  Json operator()(const Diagnostic& one) {
    const TextPosition position = lines_.position(std::min<size_t>(one.span.offset, size_));
    return positions_.withRange(one.span, {{"severity", severityName(one.severity)},
                                           {"message", one.message},
                                           {"line", position.line},
                                           {"column", position.column}});
  }

 private:
  size_t size_;
  LineFinder lines_;
  Positions positions_;
};

}  // namespace lw::api
