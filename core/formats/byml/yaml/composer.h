#pragma once

// Makes a document of what the parser reads: it gives tags, keys and aliases their meaning.

#include "base/hash_map.h"
#include "formats/byml/limits.h"
#include "formats/byml/yaml/parser.h"
#include "formats/byml/yaml/scalar_scanner.h"
#include "formats/byml/yaml/tags.h"

namespace lw::byml {

// A node that has not been put into a container yet.
struct Item {
  Node node;
  Span span;
  Style style = Style::Scalar;
  bool isTagged = false;

  static Item invalid(Span span) { return {{}, span, Style::Invalid}; }
};

struct Key {
  StringId id = 0;
  Span span;
};

class Composer {
 public:
  explicit Composer(Cursor& in);

  Document& document() { return out_.document; }

  Item scalar(const Scalar& scalar, size_t start, const std::optional<Tag>& tag);
  // For a number without a tag. A float holds any six digits.
  void keepDigits(Node number, std::string_view text, size_t start) {
    if ((number.type == Type::Float && text.size() > 7) ||
        (number.type == Type::Int && text == "-0")) {
      out_.digits.add(static_cast<uint32_t>(start), text);
    }
  }
  Key key(const Scalar& scalar, size_t start);

  // A container: open(), add() for each child, and close() with what open() returned.
  size_t open(const std::optional<Tag>& tag);
  void add(const Key& key, const Item& item);
  Item close(size_t opened, Type type, Item item, const std::optional<Tag>& tag);

  struct OpenAnchor {
    std::string_view name;
    uint64_t weightBefore = 0;
    size_t deepestBefore = 0;
  };
  OpenAnchor beginAnchor(std::string_view name);
  void endAnchor(const OpenAnchor& anchor, const Item& item);
  Item alias(std::string_view name, Span span);

  ParsedYaml finish(const Item& root);

 private:
  struct Anchor {
    Item item;
    uint64_t weight = 0;
    size_t height = 0;
    bool isOpen = false;
  };

  Item tooLarge(std::string_view digits, Span span);
  void reach(size_t depth, Span span);
  void addWeight(uint64_t weight, Span span) {
    weight_ += weight;
    if (weight_ > kMaxWeight) refuseWeight(span);
  }
  void refuseWeight(Span span);
  void spellHashKeys(size_t first, uint8_t form);
  void checkRepeats(size_t first);
  void checkUniform(size_t first);
  Item alignedBinary(size_t first, Item item);

  Cursor* in_;
  ParsedYaml out_;
  // The children of the open containers.
  std::vector<Node> children_;
  std::vector<Place> places_;
  HashMap<std::string_view, Anchor> anchors_;
  std::vector<uint32_t> lastMapWith_;  // by key
  uint32_t maps_ = 0;
  size_t depth_ = 0;
  size_t deepest_ = 0;
  uint64_t weight_ = 0;
};

}  // namespace lw::byml
