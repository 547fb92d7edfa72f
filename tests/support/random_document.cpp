#include "support/random_document.h"

#include <array>
#include <set>

#include "formats/byml/hash_key.h"

namespace lw::test {
namespace {

using byml::Node;
using byml::Type;

constexpr auto kPieces = std::to_array<std::string_view>(
    {"a",
     "Name",
     "x y",
     " ",
     "  ",
     "\t",
     "\n",
     "\n\n",
     "\r",
     ":",
     ": ",
     "#",
     " #",
     "-",
     "- ",
     "?",
     ",",
     "[",
     "]",
     "{",
     "}",
     "'",
     "\"",
     "\\",
     "!",
     "&",
     "*",
     "|",
     ">",
     "%",
     "@",
     "`",
     "~",
     "true",
     "null",
     "no",
     "1",
     "0",
     "0x1F",
     "1.5",
     "e5",
     ".inf",
     "---",
     "...",
     "<<",
     "_",
     "\x01",
     "\x7F",
     "é",
     "音",
     "😀",
     "\u0085",
     "\u00A0",
     "\u2028",
     "\uFEFF",
     "\u3000",
     "“",
     "f",
     "Work/Actor/a_long_path_that_an_emitter_may_want_to fold here"});

class DocumentGenerator {
 public:
  explicit DocumentGenerator(RandomBytes& random) : random_(&random) {}

  byml::Document run() {
    document_.setRoot(container(0));
    return std::move(document_);
  }

 private:
  size_t below(size_t bound) { return random_->below(bound); }

  std::string text() {
    std::string result;
    for (size_t count = below(50) == 0 ? 60 : below(4); count > 0; --count) {
      result += kPieces[below(kPieces.size())];
    }
    return result;
  }

  uint64_t bits(size_t size) {
    constexpr auto kEdges = std::to_array<uint64_t>(
        {0, 1, 0x80000000, 0x7F800000, 0x7FC00000, 0x3F800000, uint64_t{1} << 63U, ~uint64_t{0}});
    uint64_t value = kEdges[below(kEdges.size())];
    if (below(2) == 0) {
      for (const char byte : random_->noise(8)) value = value << 8U | static_cast<uint8_t>(byte);
    }
    return size == 8 ? value : value & 0xFFFFFFFFU;
  }

  Node scalar(size_t kind) {
    switch (kind) {
      case 0: return {};
      case 1: return Node::of(below(2) == 0);
      case 2: return {Type::Int, 0, 0, bits(4)};
      case 3: return {Type::UInt, 0, 0, bits(4)};
      case 4: return {Type::Float, 0, 0, bits(4)};
      case 5: return {Type::Int64, 0, 0, bits(8)};
      case 6: return {Type::UInt64, 0, 0, bits(8)};
      case 7: return {Type::Double, 0, 0, bits(8)};
      case 8: return document_.binary(random_->noise(below(9)));
      case 9: {
        const Bytes bytes = random_->noise(below(9));
        return document_.alignedBinary(bytes, 1U << below(8));
      }
      default: return document_.string(text());
    }
  }

  Node value(size_t depth) {
    if (depth > 3 || below(3) != 0) return scalar(below(16));
    // Nodes made later cannot be in an earlier one, so this makes no cycle.
    if (!made_.empty() && below(4) == 0) return made_[below(made_.size())];
    return made_.emplace_back(container(depth));
  }

  Node container(size_t depth) {
    const Type type =
        std::array{Type::Array, Type::Dictionary, Type::Dictionary, Type::HashMap}[below(4)];
    const auto form = static_cast<uint8_t>(type == Type::HashMap ? below(4) : below(8) / 7);
    const size_t uniformKind = below(16);
    std::vector<Node> children;
    std::set<std::string> keys;
    for (size_t count = below(below(8) == 0 ? 14 : 5); count > 0; --count) {
      if (type == Type::Array) {
        children.push_back(form == byml::kUniformForm ? scalar(uniformKind) : value(depth + 1));
        continue;
      }
      const std::string key = type == Type::HashMap
                                  ? byml::hashKeyOf(random_->noise(4 * (form + 1)), ByteOrder::Big)
                                  : text();
      if (keys.insert(key).second) children.push_back(document_.keyed(key, value(depth + 1)));
    }
    return document_.container(type, children, form);
  }

  RandomBytes* random_;
  byml::Document document_;
  std::vector<Node> made_;
};

}  // namespace

byml::Document randomDocument(RandomBytes& random) { return DocumentGenerator(random).run(); }

}  // namespace lw::test
