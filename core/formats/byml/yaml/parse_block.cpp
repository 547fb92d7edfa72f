// Containers that indentation holds together.

#include <algorithm>

#include "formats/byml/yaml/grammar.h"

namespace lw::byml {

bool Parser::atUnfinishedKey() {
  const char first = in_.peek();
  if (!in_.startsLine() || std::string_view("[{\"'!&*|>").find(first) != std::string_view::npos) {
    return false;
  }
  const Cursor::Mark start = in_.mark();
  skipLine();
  const bool keyFollows =
      !in_.atDocumentEnd() && in_.indent() == start.indent && in_.findKeyColon() != Cursor::kNoKey;
  in_.reset(start);
  return keyFollows;
}

bool Parser::isInside(int indent, After after) const {
  if (in_.atDocumentEnd()) return false;
  // An array need not be indented under its key.
  return !in_.startsLine() || in_.indent() > indent ||
         (after == After::Colon && in_.indent() == indent && in_.atIndicator('-'));
}

bool Parser::rejectsIndentation() {
  const size_t odd = oddSpaceHere();
  if (odd == 0 && !in_.isIndentedWithTab()) return false;
  if (odd == 0) reportTab();
  if (odd != 0) in_.error(spanOf(in_.offset(), in_.offset() + odd), std::string(kOddSpaceError));
  while (!in_.atEnd() && (in_.isIndentedWithTab() || oddSpaceHere() != 0)) {
    skipLine();
  }
  return true;
}

Item Parser::blockNode(int indent, After after) {
  const size_t start = in_.offset();
  Properties properties;
  for (in_.skipToContent(); isInside(indent, after); in_.skipToContent()) {
    if (in_.startsLine() || (after == After::Dash && properties.span.length == 0)) {
      if (in_.atIndicator('-')) return withAnchor(properties, block(Type::Array, properties));
      if (in_.atIndicator('?') || in_.findKeyColon() != Cursor::kNoKey || atUnfinishedKey()) {
        return withAnchor(properties, block(Type::Dictionary, properties));
      }
    }
    if (!atProperty()) return withAnchor(properties, content({indent}, properties));
    readProperty(properties);
  }
  if (!in_.atEnd() && rejectsIndentation()) {
    return withAnchor(properties, Item::invalid(spanOf(start, start)));
  }
  return withAnchor(properties, nothing(start, properties));
}

bool Parser::findNextEntry(int column) {
  if (in_.takeBreakTo(column)) return true;
  in_.skipToContent();
  if (!in_.atEnd() && !in_.startsLine()) {
    reportTrailing();
    skipEntry(column);
  }
  if (!in_.atDocumentEnd() && (in_.indent() > column || in_.isIndentedWithTab())) {
    if (in_.isIndentedWithTab()) {
      reportTab();
    } else {
      in_.error(restOfLine(), "the indentation of this line matches nothing above it");
    }
    skipEntry(column);
    while (!in_.atDocumentEnd() && in_.isIndentedWithTab()) skipEntry(column);
  }
  return !in_.atDocumentEnd() && in_.indent() == column;
}

void Parser::reportTab() {
  in_.error(spanOf(in_.lineStart(), in_.offset()), "YAML is indented with spaces, not tabs");
}

Item Parser::block(Type type, const Properties& properties) {
  const int column = in_.column();
  const size_t start = properties.startOr(in_.offset());
  if (in_.slice(in_.lineStart(), in_.offset()).find('\t') != std::string_view::npos) reportTab();
  const size_t opened = composer_.open(properties.tag);
  size_t end = in_.offset();
  for (bool more = !in_.atEnd(); more; more = findNextEntry(column)) {
    if (type == Type::Array && !in_.atIndicator('-')) break;
    end = std::max(end, type == Type::Array ? blockItem(column) : blockEntry(column));
  }
  return composer_.close(opened, type, {{}, spanOf(start, end), Style::Block}, properties.tag);
}

size_t Parser::blockItem(int column) {
  const Key dash{0, here()};
  in_.advance();
  return blockValue(dash, column, After::Dash);
}

size_t Parser::blockValue(const Key& key, int column, After after) {
  if (takeSimpleValue(key, {column})) return in_.offset();
  const Item item = blockNode(column, after);
  composer_.add(key, item);
  return item.span.end();
}

size_t Parser::blockEntry(int column) {
  if (const auto key = takeSimpleKey()) return blockValue(*key, column, After::Colon);
  if (in_.atIndicator('-')) {
    in_.error(here(), "an item of an array cannot stand among the keys of a dictionary");
    skipEntry(column);
    return 0;
  }
  const size_t start = in_.offset();
  const size_t colon = in_.findKeyColon();
  Key key;
  if (in_.atIndicator('?')) {
    in_.advance();
    in_.skipToContent();
    key = readKey({column});
    in_.skipToContent();
    if (!in_.startsLine() || in_.indent() != column || !in_.atIndicator(':')) {
      return addWithoutValue(key, "expected a line that starts with ':' after this key");
    }
  } else if (colon == Cursor::kNoKey) {
    const std::string_view line = in_.slice(start, in_.lineEnd());
    const std::string_view word = line.substr(0, line.find_first_of(": \t"));
    skipEntry(column);
    return addWithoutValue(
        composer_.key({word, start + word.size()}, start),
        line.find(':') == std::string_view::npos || line[0] == '{' || line[0] == '['
            ? "expected 'Key: value' here"
            : "expected 'Key: value' here, with an ordinary space after the colon");
  } else {
    const bool refused = refusesKey();
    key = composer_.key(refused ? Scalar{in_.slice(start, colon), colon} : scanner_.scanKey(colon),
                        start);
    in_.moveTo(colon);
  }
  const bool isExplicit = in_.startsLine();
  in_.advance();
  // After "? key", a block may start on the line of the colon, as it may after a dash.
  in_.skipBlanks();
  const bool startsHere = isExplicit && !in_.atLineEnd() && in_.peek() != '#' && !atProperty();
  if (!isExplicit) in_.moveTo(colon + 1);
  return blockValue(key, column, startsHere ? After::Dash : After::Colon);
}

}  // namespace lw::byml
