#include "features/param/yaml_edit.h"

#include "base/format.h"
#include "formats/byml/yaml/printer.h"

namespace lw::param {
namespace {

using byml::Style;

TextEdit insertion(size_t offset, std::string text) {
  return {{static_cast<uint32_t>(offset), 0}, std::move(text)};
}

// The entry that a new one follows if the keys are in order; none if it comes first.
byml::Value entryBefore(byml::Value dictionary, std::string_view key) {
  byml::Value before;
  for (const byml::Value entry : dictionary) {
    if (entry.key() < key) before = entry;
  }
  return before;
}

TextEdit addToBlock(const File& file, byml::Value dictionary, std::string_view key,
                    byml::Value value) {
  const std::string_view text = file.text;
  const size_t first = file.parsed.placeOf(dictionary.at(0)).key.offset;
  const size_t indent = first - (text.substr(0, first).find_last_of("\r\n") + 1);
  std::string lines = byml::printEntry(key, value, indent);
  const byml::Value before = entryBefore(dictionary, key);
  if (!before) return insertion(first, lines.substr(indent) + std::string(indent, ' '));
  const size_t lineEnd = text.find('\n', file.parsed.placeOf(before).value.end());
  if (lineEnd == std::string_view::npos) return insertion(text.size(), "\n" + lines);
  return insertion(lineEnd + 1, std::move(lines));
}

TextEdit addToFlow(const File& file, byml::Value dictionary, std::string_view key,
                   byml::Value value) {
  const std::string entry = lw::format("{}: {}", byml::printKey(key), byml::printValue(value));
  if (const byml::Value before = entryBefore(dictionary, key)) {
    return insertion(file.parsed.placeOf(before).value.end(), ", " + entry);
  }
  if (dictionary.size() > 0) {
    return insertion(file.parsed.placeOf(dictionary.at(0)).key.offset, entry + ", ");
  }
  return insertion(file.parsed.placeOf(dictionary).value.end() - 1, entry);
}

}  // namespace

TextEdit addEntry(const File& file, byml::Value dictionary, std::string_view key,
                  byml::Value value) {
  if (file.root().size() == 0) {
    const Span root = file.parsed.placeOf(file.root()).value;
    std::string lines = byml::printEntry(key, value, 0);
    lines.pop_back();
    return {root, std::move(lines)};
  }
  switch (file.parsed.placeOf(dictionary).style) {
    case Style::Block: return addToBlock(file, dictionary, key, value);
    case Style::Flow: return addToFlow(file, dictionary, key, value);
    default: throw Error("it would go into an alias; write that out first");
  }
}

std::string applied(std::string text, const TextEdit& edit) {
  return text.replace(edit.span.offset, edit.span.length, edit.text);
}

}  // namespace lw::param
