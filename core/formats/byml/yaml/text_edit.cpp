#include "formats/byml/yaml/text_edit.h"

#include "base/format.h"
#include "formats/byml/yaml/printer.h"

namespace lw::byml {
namespace {

TextEdit insertion(size_t offset, std::string text) {
  return {{static_cast<uint32_t>(offset), 0}, std::move(text)};
}

// The entry that a new one follows if the keys are in order; none if it comes first.
Value entryBefore(Value dictionary, std::string_view key) {
  Value before;
  for (const Value entry : dictionary) {
    if (entry.key() < key) before = entry;
  }
  return before;
}

TextEdit addToBlock(std::string_view text, const ParsedYaml& parsed, Value dictionary,
                    std::string_view key, Value value) {
  const size_t first = parsed.placeOf(dictionary.at(0)).key.offset;
  const size_t indent = first - (text.substr(0, first).find_last_of("\r\n") + 1);
  std::string lines = printEntry(key, value, indent);
  const Value before = entryBefore(dictionary, key);
  if (!before) return insertion(first, lines.substr(indent) + std::string(indent, ' '));
  const size_t lineEnd = text.find('\n', parsed.placeOf(before).value.end());
  if (lineEnd == std::string_view::npos) return insertion(text.size(), "\n" + lines);
  return insertion(lineEnd + 1, std::move(lines));
}

TextEdit addToFlow(const ParsedYaml& parsed, Value dictionary, std::string_view key, Value value) {
  const std::string entry = lw::format("{}: {}", printKey(key), printValue(value));
  if (const Value before = entryBefore(dictionary, key)) {
    return insertion(parsed.placeOf(before).value.end(), ", " + entry);
  }
  if (dictionary.size() > 0) {
    return insertion(parsed.placeOf(dictionary.at(0)).key.offset, entry + ", ");
  }
  return insertion(parsed.placeOf(dictionary).value.end() - 1, entry);
}

}  // namespace

TextEdit addEntry(std::string_view text, const ParsedYaml& parsed, Value dictionary,
                  std::string_view key, Value value) {
  if (parsed.document.root().size() == 0) {
    const Span root = parsed.placeOf(parsed.document.root()).value;
    std::string lines = printEntry(key, value, 0);
    lines.pop_back();
    return {root, std::move(lines)};
  }
  switch (parsed.placeOf(dictionary).style) {
    case Style::Block: return addToBlock(text, parsed, dictionary, key, value);
    case Style::Flow: return addToFlow(parsed, dictionary, key, value);
    default: throw Error("it would go into an alias; write that out first");
  }
}

std::string applied(std::string text, const TextEdit& edit) {
  return text.replace(edit.span.offset, edit.span.length, edit.text);
}

}  // namespace lw::byml
