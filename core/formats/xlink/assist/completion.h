#pragma once

#include "formats/xlink/assist/context.h"

namespace lw::xlink::assist {

enum class CompletionKind : uint8_t { Field, Parameter, Word, Property, Table, Name, Snippet };

struct Completion {
  CompletionKind kind = CompletionKind::Word;
  std::string label;
  std::string text;
  std::string detail;
  std::string help;
  bool snippet = false;  // the text has ${1:placeholders}, and tabs for indentation
};

struct Completions {
  Span span;  // what an option replaces
  std::vector<Completion> options;
};

Completions complete(const Syntax& written, size_t offset, const Context& context);

}  // namespace lw::xlink::assist
