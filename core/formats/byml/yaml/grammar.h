#pragma once

// The grammar of YAML. Its parts are in parser.cpp and parse_*.cpp.

#include <array>

#include "formats/byml/yaml/composer.h"
#include "formats/byml/yaml/scalars.h"

namespace lw::byml {

// The tag and the anchor before a node.
struct Properties {
  std::optional<Tag> tag;
  std::optional<Composer::OpenAnchor> anchor;
  Span span;
  bool hasTag = false;  // even an unknown one

  size_t startOr(size_t offset) const { return span.length != 0 ? span.offset : offset; }
};

class Parser {
 public:
  explicit Parser(std::string_view text) : in_(text), scanner_(in_), composer_(in_) {}

  ParsedYaml run();

 private:
  // What a block node comes after.
  enum class After : uint8_t { Start, Dash, Colon };

  Span here() const { return spanOf(in_.offset(), in_.offset() + (in_.atLineEnd() ? 0 : 1)); }
  Span restOfLine() const { return spanOf(in_.offset(), in_.lineEnd()); }
  bool atProperty() const { return in_.peek() == '!' || in_.peek() == '&'; }
  size_t oddSpaceHere() const { return oddSpaceLength(in_.slice(in_.offset(), in_.offset() + 3)); }

  void skipLine();
  // This line, and those that are indented further than `indent`.
  void skipEntry(int indent);
  void readDirectives();
  void readEnd();
  void reportTrailing();
  // The name of a tag, an anchor or an alias, with its sign.
  std::string_view takeName();
  void readProperty(Properties& properties);
  Item withAnchor(const Properties& properties, const Item& item);
  Item nothing(size_t offset, const Properties& properties);
  // Anything but a block container.
  Item content(Context context, const Properties& properties);
  size_t addWithoutValue(const Key& key, std::string message);
  bool refusesKey();
  Key readKey(Context context);

  // A word alone, with a key under it, is a key that is being typed.
  bool atUnfinishedKey();
  bool isInside(int indent, After after) const;
  // A value that seems to be missing may be on a line that only looks indented.
  bool rejectsIndentation();
  Item blockNode(int indent, After after);
  // Moves to the next entry of a block at `column`, past any that are out of line.
  bool findNextEntry(int column);
  void reportTab();
  Item block(Type type, const Properties& properties);
  // These return where the entry ends.
  size_t blockItem(int column);
  size_t blockEntry(int column);
  size_t blockValue(const Key& key, int column, After after);

  Item flowNode(int indent);
  size_t flowValue(const Key& key, int indent);
  size_t flowEntry(int indent);
  size_t flowItem(int indent);
  Item brackets(int indent, const Properties& properties);

  // These two move only if they succeed: past the key's colon, or past the value, which is added.
  std::optional<Key> takeSimpleKey();
  bool takeSimpleValue(const Key& key, Context context);

  Cursor in_;
  ScalarScanner scanner_;
  Composer composer_;
  std::vector<std::array<StringId, 2>> keysAfter_;  // by simple key: the last two to follow it
  StringId lastKey_ = 0;
};

}  // namespace lw::byml
