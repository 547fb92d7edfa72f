#include "byml/yaml/parser.h"

#include <algorithm>

#include "base/format.h"
#include "byml/yaml/composer.h"
#include "byml/yaml/scalars.h"

namespace lw::byml {
namespace {

// The tag and the anchor before a node.
struct Properties {
  std::optional<Tag> tag;
  std::optional<Composer::OpenAnchor> anchor;
  Span span;
  bool hasTag = false;  // even an unknown one

  size_t startOr(size_t offset) const { return span.length != 0 ? span.offset : offset; }
};

bool fitsAnchorName(char c) {
  return (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || c == '-' ||
         c == '_' || static_cast<uint8_t>(c) >= 0x80;
}

// What a block node comes after.
enum class After : uint8_t { Start, Dash, Colon };

class Parser {
 public:
  explicit Parser(std::string_view text) : in_(text), scanner_(in_), composer_(in_) {}

  ParsedYaml run() {
    readDirectives();
    if (in_.atDocumentEnd()) {
      in_.error({}, "this text is empty; for a file with nothing in it, write {}");
      return composer_.finish(Item::invalid({}));
    }
    const Item root = blockNode(kNoIndent, After::Start);
    readEnd();
    return composer_.finish(root);
  }

 private:
  Span here() const { return spanOf(in_.offset(), in_.offset() + (in_.atLineEnd() ? 0 : 1)); }
  Span restOfLine() const { return spanOf(in_.offset(), in_.lineEnd()); }

  void skipLine() {
    in_.moveTo(in_.lineEnd());
    in_.skipToContent();
  }

  // This line, and those that are indented further than `indent`.
  void skipEntry(int indent) {
    skipLine();
    while (!in_.atDocumentEnd() && in_.indent() > indent) skipLine();
  }

  void readDirectives() {
    in_.skipToContent();
    if (in_.slice(in_.offset(), in_.lineEnd()).starts_with("```")) {
      in_.giveUp(restOfLine(), "this is a Markdown code fence; remove it, and the one at the end");
    }
    for (; in_.peek() == '%' && in_.column() == 0; skipLine()) {
      if (!in_.slice(in_.offset(), in_.lineEnd()).starts_with("%YAML 1.")) {
        in_.error(restOfLine(), "directives other than %YAML 1.x are not supported");
      }
    }
    if (in_.atDocumentMarker() && in_.peek() == '-') in_.advance(3);
    in_.skipToContent();
  }

  void readEnd() {
    in_.skipToContent();
    bool ended = false;
    // A last "---" with nothing after it does no harm.
    for (; in_.atDocumentMarker(); in_.skipToContent()) {
      in_.advance(3);
      ended = true;
    }
    if (in_.atEnd()) return;
    if (ended) {
      in_.error(restOfLine(), "a second YAML document starts here, and a file holds only one");
    } else if (in_.startsLine()) {
      in_.error(restOfLine(),
                "this line is no part of what is above it; check its indentation, "
                "and the brackets");
    } else {
      reportTrailing();
    }
  }

  void reportTrailing() {
    in_.error(restOfLine(),
              in_.peek() == ':'
                  ? "unexpected ':'; a key starts its line and is a string, and a string that has "
                    "': ' in it needs quotes"
                  : format("unexpected {} after the value",
                           quoted(in_.slice(in_.offset(), in_.lineEnd()))));
  }

  // The name of a tag, an anchor or an alias, with its sign.
  std::string_view takeName() {
    const size_t start = in_.offset();
    const bool spelledOut = in_.peek() == '!' && in_.peek(1) == '<';
    while (!isSeparator(in_.peek()) && (spelledOut || !isFlowIndicator(in_.peek()))) in_.advance();
    return in_.slice(start, in_.offset());
  }

  bool atProperty() const { return in_.peek() == '!' || in_.peek() == '&'; }

  void readProperty(Properties& properties) {
    const size_t start = in_.offset();
    const std::string_view name = takeName();
    const Span span = spanOf(start, in_.offset());
    properties.span = spanOf(properties.startOr(start), in_.offset());
    if (name[0] == '!' ? properties.hasTag : properties.anchor.has_value()) {
      in_.error(span, "a value can have only one tag and one anchor");
    } else if (name[0] == '!') {
      properties.hasTag = true;
      properties.tag = findTag(name);
      if (!properties.tag) in_.error(span, describeUnknownTag(name));
    } else {
      if (name.size() == 1 || !std::ranges::all_of(name.substr(1), fitsAnchorName)) {
        in_.error(span,
                  "an anchor's name has letters, digits, - and _; a string that starts with & "
                  "needs quotes");
      }
      properties.anchor = composer_.beginAnchor(name.substr(1));
    }
  }

  Item withAnchor(const Properties& properties, const Item& item) {
    if (properties.anchor) composer_.endAnchor(*properties.anchor, item);
    return item;
  }

  Item nothing(size_t offset, const Properties& properties) {
    if (properties.hasTag) {
      const Scalar empty{{}, properties.span.end(), true, !properties.tag};
      return composer_.scalar(empty, properties.span.offset, properties.tag);
    }
    const bool anchored = properties.anchor.has_value();
    in_.warn(anchored ? properties.span : spanOf(offset - 1, offset),
             "there is no value here, which reads as null; write null if that is meant, or '' for "
             "an empty string");
    return {{}, anchored ? properties.span : spanOf(offset, offset), Style::Missing};
  }

  // Anything but a block container.
  Item content(Context context, const Properties& properties) {
    const size_t start = properties.startOr(in_.offset());
    if (in_.peek() == '[' || in_.peek() == '{') return brackets(context.indent, properties);
    if (in_.peek() == '*') {
      const std::string_view name = takeName().substr(1);
      if (properties.span.length != 0)
        in_.error(properties.span, "an alias cannot have a tag or an anchor");
      return composer_.alias(name, spanOf(start, in_.offset()));
    }
    const bool isAlone = !context.inBrackets && context.indent != kNoIndent && in_.startsLine();
    Scalar scalar = scanner_.scan(context);
    if (isAlone && scalar.isPlain && !scalar.failed && !properties.hasTag &&
        resemblesEntry(scalar.text)) {
      in_.warn(spanOf(start, scalar.end),
               "this is read as one string; an entry needs a space after its ':' or '-'");
    }
    scalar.failed = scalar.failed || (properties.hasTag && !properties.tag);
    return composer_.scalar(scalar, start, properties.tag);
  }

  // A word alone, with a key under it, is a key that is being typed.
  bool atUnfinishedKey() {
    const char first = in_.peek();
    if (!in_.startsLine() || std::string_view("[{\"'!&*|>").find(first) != std::string_view::npos) {
      return false;
    }
    const Cursor::Mark start = in_.mark();
    skipLine();
    const bool keyFollows = !in_.atDocumentEnd() && in_.indent() == start.indent &&
                            in_.findKeyColon() != Cursor::kNoKey;
    in_.reset(start);
    return keyFollows;
  }

  bool isInside(int indent, After after) const {
    if (in_.atDocumentEnd()) return false;
    // An array need not be indented under its key.
    return !in_.startsLine() || in_.indent() > indent ||
           (after == After::Colon && in_.indent() == indent && in_.atIndicator('-'));
  }

  size_t oddSpaceHere() const { return oddSpaceLength(in_.slice(in_.offset(), in_.offset() + 3)); }

  // A value that seems to be missing may be on a line that only looks indented.
  bool rejectsIndentation() {
    const size_t odd = oddSpaceHere();
    if (odd == 0 && !in_.isIndentedWithTab()) return false;
    if (odd == 0) reportTab();
    if (odd != 0) in_.error(spanOf(in_.offset(), in_.offset() + odd), std::string(kOddSpaceError));
    while (!in_.atEnd() && (in_.isIndentedWithTab() || oddSpaceHere() != 0)) {
      skipLine();
    }
    return true;
  }

  Item blockNode(int indent, After after) {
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

  // Moves to the next entry of a block at `column`, past any that are out of line.
  bool findNextEntry(int column) {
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

  void reportTab() {
    in_.error(spanOf(in_.lineStart(), in_.offset()), "YAML is indented with spaces, not tabs");
  }

  Item block(Type type, const Properties& properties) {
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

  // These two return where the entry ends.
  size_t blockItem(int column) {
    const Key dash{0, here()};
    in_.advance();
    const Item item = blockNode(column, After::Dash);
    composer_.add(dash, item);
    return item.span.end();
  }

  size_t blockEntry(int column) {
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
      key = composer_.key(
          refused ? Scalar{in_.slice(start, colon), colon} : scanner_.scanKey(colon), start);
      in_.moveTo(colon);
    }
    const bool isExplicit = in_.startsLine();
    in_.advance();
    // After "? key", a block may start on the line of the colon, as it may after a dash.
    in_.skipBlanks();
    const bool startsHere = isExplicit && !in_.atLineEnd() && in_.peek() != '#' && !atProperty();
    if (!isExplicit) in_.moveTo(colon + 1);
    const Item item = blockNode(column, startsHere ? After::Dash : After::Colon);
    composer_.add(key, item);
    return item.span.end();
  }

  size_t addWithoutValue(const Key& key, std::string message) {
    in_.error(key.span, std::move(message));
    composer_.add(key, Item::invalid({key.span.end(), 0}));
    return key.span.end();
  }

  bool refusesKey() {
    const char first = in_.peek();
    if (first == '[' || first == '{') {
      in_.error(here(), "a key must be a string, not a container");
    } else if (atProperty() || first == '*') {
      in_.error(here(), format("a key cannot have a tag or an anchor, or be an alias; if it starts "
                               "with {}, put it in quotes",
                               first));
    } else {
      return false;
    }
    return true;
  }

  Key readKey(Context context) {
    const size_t start = in_.offset();
    if (!refusesKey()) return composer_.key(scanner_.scan(context), start);
    const Item ignored = flowNode(context.indent);
    return composer_.key({in_.slice(start, ignored.span.end()), ignored.span.end()}, start);
  }

  Item flowNode(int indent) {
    const Context context{indent, true};
    const size_t start = in_.offset();
    Properties properties;
    for (in_.skipToContent(); atProperty(); in_.skipToContent()) readProperty(properties);
    const char c = in_.peek();
    const bool isEmpty = c == ',' || c == ']' || c == '}' || scanner_.hasLeftBrackets(context);
    return withAnchor(properties,
                      isEmpty ? nothing(start, properties) : content(context, properties));
  }

  size_t flowEntry(int indent) {
    if (in_.atIndicator('?')) {
      in_.advance();
      in_.skipToContent();
    }
    const Key key = readKey({indent, true});
    in_.skipToContent();
    if (in_.peek() != ':') {
      return addWithoutValue(key, "expected 'Key: value' here, with a space after the colon");
    }
    in_.advance();
    const Item item = flowNode(indent);
    composer_.add(key, item);
    return item.span.end();
  }

  size_t flowItem(int indent) {
    const Item item = flowNode(indent);
    composer_.add({}, item);
    in_.skipToContent();
    if (in_.peek() != ':') return item.span.end();
    in_.error(here(), "a 'Key: value' within [ ] needs braces around it");
    in_.advance();
    return flowNode(indent).span.end();
  }

  Item brackets(int indent, const Properties& properties) {
    const Span opener = here();
    const Type type = in_.peek() == '[' ? Type::Array : Type::Dictionary;
    const char closer = type == Type::Array ? ']' : '}';
    const size_t opened = composer_.open(properties.tag);
    in_.advance();
    size_t end = in_.offset();
    bool expectsComma = false;
    while (true) {
      in_.skipToContent();
      const char c = in_.peek();
      if (c == ']' || c == '}') {
        if (c != closer) in_.error(here(), format("expected '{}' here", closer));
        in_.advance();
        end = in_.offset();
        break;
      }
      if (scanner_.hasLeftBrackets({indent, true})) {
        in_.error(opener, format("this bracket is not closed; expected '{}'", closer));
        break;
      }
      if ((c == ',') != expectsComma) {
        in_.error(here(), expectsComma ? format("expected ',' or '{}' here", closer)
                                       : "there is nothing before this comma");
      }
      expectsComma = c != ',';
      if (c == ',') in_.advance();
      if (c != ',') end = type == Type::Array ? flowItem(indent) : flowEntry(indent);
    }
    const Item item{{}, spanOf(properties.startOr(opener.offset), end), Style::Flow};
    return composer_.close(opened, type, item, properties.tag);
  }

  Cursor in_;
  ScalarScanner scanner_;
  Composer composer_;
};

}  // namespace

ParsedYaml parseYaml(std::string_view text) { return Parser(text).run(); }

bool startsLikeYaml(std::string_view text) {
  Cursor in(text);
  in.skipToContent();
  const std::string_view line = in.slice(in.offset(), in.lineEnd());
  return in.atDocumentMarker() || in.atIndicator('-') || in.atIndicator('?') ||
         std::string_view("[{!&").find(in.peek()) != std::string_view::npos || line == "null" ||
         line.starts_with("%YAML") || in.findKeyColon() != Cursor::kNoKey;
}

}  // namespace lw::byml
