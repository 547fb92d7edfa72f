#include "formats/msbt/paths.h"

#include <algorithm>

#include "base/format.h"
#include "base/spelling.h"
#include "formats/msbt/settings.h"
#include "formats/msbt/values.h"

namespace lw::msbt {
namespace {

std::pair<LabelPattern, Field> splitPath(std::string_view path) {
  const size_t colon = path.rfind(':');
  Field named = Text;
  for (const Field field : kFields) {
    if (colon != std::string_view::npos && colon < path.size() &&
        equalIgnoringCase(path.substr(colon + 1), kFieldNames[field])) {
      named = field;
      path = path.substr(0, colon);
    }
  }
  // As a label stands in the text.
  if (path.starts_with('[') && path.ends_with(']')) path = path.substr(1, path.size() - 2);
  return {LabelPattern(path), named};
}

Found foundAt(const Message& message, Field field) {
  if (field == Text) return {message.label, message.values[Text]};
  const std::string& value = message.values[field];
  return {format("{}:{}", message.label, kFieldNames[field]), value.empty() ? "none" : value};
}

}  // namespace

LabelPattern::LabelPattern(std::string_view typed) {
  for (size_t at = 0; at <= typed.size();) {
    const std::string_view piece = typed.substr(at, typed.find('*', at) - at);
    pieces_.push_back(unescapeName(piece));
    at += piece.size() + 1;
  }
  label_ = hasWildcard() ? std::string(typed) : tidyLabel(typed);
}

bool LabelPattern::fits(std::string_view label) const {
  if (!hasWildcard()) return label == label_;
  const Bytes stored = unescapeName(label);
  ByteView rest = stored;
  if (!rest.starts_with(pieces_.front())) return false;
  rest.remove_prefix(pieces_.front().size());
  for (const Bytes& piece : std::span(pieces_).subspan(1, pieces_.size() - 2)) {
    const size_t found = rest.find(piece);
    if (found == ByteView::npos) return false;
    rest.remove_prefix(found + piece.size());
  }
  return rest.ends_with(pieces_.back());
}

std::string describeMissing(const MessageFile& file, const LabelPattern& pattern) {
  if (pattern.hasWildcard()) return format("no label fits {}", quoted(pattern.label()));
  std::vector<std::string_view> labels;
  for (const Message& message : file.messages) {
    if (!message.label.empty()) labels.push_back(message.label);
  }
  return format("there is no message {}{}", quoted(pattern.label()),
                didYouMean(pattern.label(), labels));
}

std::vector<size_t> select(const MessageFile& file, const LabelPattern& pattern) {
  std::vector<size_t> selected;
  for (size_t i = 0; i < file.messages.size(); ++i) {
    if (pattern.fits(file.messages[i].label)) selected.push_back(i);
  }
  if (selected.empty()) throw Error(describeMissing(file, pattern));
  return selected;
}

Model::Selection getByPath(const MessageFile& file, std::string_view path) {
  if (path == kHeaderPath) {
    std::string header = printHeader(file.header);
    header.pop_back();
    return {{{std::string(path), std::move(header)}}};
  }
  const auto [pattern, field] = splitPath(path);
  Model::Selection selection{.isList = pattern.hasWildcard()};
  for (const size_t index : select(file, pattern)) {
    selection.found.push_back(foundAt(file.messages[index], field));
  }
  return selection;
}

std::vector<EditCount> setByPath(MessageFile& file, std::string_view path, std::string value) {
  const auto [pattern, field] = splitPath(path);
  const std::vector<size_t> selected = select(file, pattern);
  std::string typed;
  for (size_t i = 0; i < value.size(); ++i) {
    if (value[i] != '\r' || value[i + 1] != '\n') typed += value[i];
  }
  try {
    value = tidyValue(field, typed, file);
  } catch (const Error& error) {
    // A shell takes the quotes off a string.
    const bool isBareString = field == Attribute && !typed.starts_with('"') &&
                              file.header.attribute == std::vector{kStringPart};
    const auto string = isBareString ? spellString(typed, {.unit = 1}) : std::nullopt;
    if (!string) throw Error(format("in the value {}, {}", quoted(typed), error.what()));
    value = *string;
  }
  for (const size_t index : selected) file.messages[index].values[field] = value;
  if (!pattern.hasWildcard()) return {};
  return {{0, selected.size()}};
}

void findText(const MessageFile& file, std::string_view text,
              const std::function<void(Found)>& take) {
  for (const Message& message : file.messages) {
    const std::string& spelt = message.values[Text];
    if (containsIgnoringCase(message.label, text) || containsIgnoringCase(spelt, text) ||
        containsIgnoringCase(withoutTags(spelt), text)) {
      take(foundAt(message, Text));
    }
    const std::string& attribute = message.values[Attribute];
    if (attribute.find('"') != std::string::npos && containsIgnoringCase(attribute, text)) {
      take(foundAt(message, Attribute));
    }
  }
}

}  // namespace lw::msbt
