// Containers in brackets.

#include "base/format.h"
#include "formats/byml/yaml/grammar.h"

namespace lw::byml {

Item Parser::flowNode(int indent) {
  const Context context{indent, true};
  const size_t start = in_.offset();
  Properties properties;
  for (in_.skipToContent(); atProperty(); in_.skipToContent()) readProperty(properties);
  const char c = in_.peek();
  const bool isEmpty = c == ',' || c == ']' || c == '}' || scanner_.hasLeftBrackets(context);
  return withAnchor(properties,
                    isEmpty ? nothing(start, properties) : content(context, properties));
}

size_t Parser::flowValue(const Key& key, int indent) {
  if (takeSimpleValue(key, {indent, true})) return in_.offset();
  const Item item = flowNode(indent);
  composer_.add(key, item);
  return item.span.end();
}

size_t Parser::flowEntry(int indent) {
  if (const auto key = takeSimpleKey()) return flowValue(*key, indent);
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
  return flowValue(key, indent);
}

size_t Parser::flowItem(int indent) {
  const size_t end = flowValue({}, indent);
  in_.skipToContent();
  if (in_.peek() != ':') return end;
  in_.error(here(), "a 'Key: value' within [ ] needs braces around it");
  in_.advance();
  return flowNode(indent).span.end();
}

Item Parser::brackets(int indent, const Properties& properties) {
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

}  // namespace lw::byml
