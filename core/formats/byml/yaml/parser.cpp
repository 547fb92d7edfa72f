#include "formats/byml/yaml/parser.h"

#include <algorithm>

#include "base/format.h"
#include "formats/byml/yaml/grammar.h"

namespace lw::byml {
namespace {

bool fitsAnchorName(char c) {
  return (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || c == '-' ||
         c == '_' || static_cast<uint8_t>(c) >= 0x80;
}

}  // namespace

ParsedYaml Parser::run() {
  readDirectives();
  if (in_.atDocumentEnd()) {
    in_.error({}, "this text is empty; for a file with nothing in it, write {}");
    return composer_.finish(Item::invalid({}));
  }
  const Item root = blockNode(kNoIndent, After::Start);
  readEnd();
  return composer_.finish(root);
}

void Parser::skipLine() {
  in_.moveTo(in_.lineEnd());
  in_.skipToContent();
}

void Parser::skipEntry(int indent) {
  skipLine();
  while (!in_.atDocumentEnd() && in_.indent() > indent) skipLine();
}

void Parser::readDirectives() {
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

void Parser::readEnd() {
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

void Parser::reportTrailing() {
  in_.error(restOfLine(),
            in_.peek() == ':'
                ? "unexpected ':'; a key starts its line and is a string, and a string that has "
                  "': ' in it needs quotes"
                : format("unexpected {} after the value",
                         quoted(in_.slice(in_.offset(), in_.lineEnd()))));
}

std::string_view Parser::takeName() {
  const size_t start = in_.offset();
  const bool spelledOut = in_.peek() == '!' && in_.peek(1) == '<';
  while (!isSeparator(in_.peek()) && (spelledOut || !isFlowIndicator(in_.peek()))) in_.advance();
  return in_.slice(start, in_.offset());
}

void Parser::readProperty(Properties& properties) {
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

Item Parser::withAnchor(const Properties& properties, const Item& item) {
  if (properties.anchor) composer_.endAnchor(*properties.anchor, item);
  return item;
}

Item Parser::nothing(size_t offset, const Properties& properties) {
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

Item Parser::content(Context context, const Properties& properties) {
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

size_t Parser::addWithoutValue(const Key& key, std::string message) {
  in_.error(key.span, std::move(message));
  composer_.add(key, Item::invalid({key.span.end(), 0}));
  return key.span.end();
}

bool Parser::refusesKey() {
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

Key Parser::readKey(Context context) {
  const size_t start = in_.offset();
  if (!refusesKey()) return composer_.key(scanner_.scan(context), start);
  const Item ignored = flowNode(context.indent);
  return composer_.key({in_.slice(start, ignored.span.end()), ignored.span.end()}, start);
}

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
