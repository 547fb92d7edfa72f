#include "formats/byml/yaml/printer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/base64.h"
#include "base/error.h"
#include "base/format.h"
#include "formats/byml/limits.h"
#include "formats/byml/typing/census.h"
#include "formats/byml/yaml/quoting.h"
#include "formats/byml/yaml/scalars.h"

namespace lw::byml {
namespace {

// As in oead: a container of no more scalars than this goes on one line.
constexpr size_t kMostOnOneLine = 10;
// YAML asks for "? " before a key that is long. This is where libyaml starts to write it.
constexpr size_t kLongestSimpleKey = 128;

bool fitsOneLine(Value value) {
  if (value.size() > kMostOnOneLine) return false;
  bool holdsContainer = false;
  for (const Value child : value) holdsContainer = holdsContainer || isContainer(child.type());
  return !holdsContainer;
}

class Printer {
 public:
  std::string take() { return std::move(out_); }

  void document(Value root) {
    odd_ = typing::findOddNumbers(root);
    if (fitsOneLine(root)) {
      flow(root, false);
      endLine();
      return;
    }
    out_ = containerTag(root.node());
    if (!out_.empty()) endLine();
    block(root, 0, false);
  }

  void flow(Value value, bool inBrackets) {
    const Node node = value.node();
    if (!isContainer(node.type)) {
      scalar(value, inBrackets);
      return;
    }
    if (const std::string tag = containerTag(node); !tag.empty()) out_ += tag + ' ';
    out_ += node.type == Type::Array ? '[' : '{';
    for (const Value child : value) {
      if (child.id() != node.low()) out_ += ", ";
      if (node.type != Type::Array) {
        keyOf(child, node.type, true);
        out_ += ": ";
      }
      flow(child, true);
    }
    out_ += node.type == Type::Array ? ']' : '}';
  }

  // The key has been written.
  void entry(bool hasLongKey, Value value, size_t indent) {
    if (hasLongKey) {
      endLine();
      pad(indent);
    }
    out_ += ':';
    // An array is not indented under its key.
    afterIndicator(value, value.type() == Type::Array ? indent : indent + 2, false);
  }

  // Returns whether it was too long to do without "? ".
  bool key(std::string_view name, bool inBrackets) {
    const bool isLong = name.size() > kLongestSimpleKey;
    if (isLong) out_ += "? ";
    appendString(out_, name, inBrackets);
    return isLong;
  }

  void pad(size_t indent) { out_.append(indent, ' '); }

 private:
  void endLine() {
    out_ += '\n';
    if (out_.size() > kMaxOutputSize) throw Error("the YAML would be larger than 1 GiB");
  }

  // A document has few keys, and asking what each needs is slower than writing it.
  bool keyOf(Value child, Type map, bool inBrackets) {
    const std::string_view name = child.key();
    const uint64_t use = uint64_t{child.node().key} << 1U | (inBrackets ? 1U : 0U);
    if (map == Type::HashMap || plainKeys_.contains(use)) {
      out_ += name;
      return false;
    }
    const size_t start = out_.size();
    const bool isLong = key(name, inBrackets);
    if (out_.size() - start == name.size()) plainKeys_.insert(use);
    return isLong;
  }

  void block(Value parent, size_t indent, bool lineIsStarted) {
    const Type type = parent.type();
    for (const Value child : parent) {
      if (!std::exchange(lineIsStarted, false)) pad(indent);
      if (type == Type::Array) {
        out_ += '-';
        afterIndicator(child, indent + 2, true);
      } else {
        entry(keyOf(child, type, false), child, indent);
      }
    }
  }

  void afterIndicator(Value value, size_t indent, bool isItem) {
    if (fitsOneLine(value)) {
      out_ += ' ';
      flow(value, false);
      endLine();
      return;
    }
    const std::string tag = containerTag(value.node());
    if (isItem || !tag.empty()) out_ += ' ';
    out_ += tag;
    const bool startsHere = isItem && tag.empty();
    if (!startsHere) endLine();
    block(value, indent, startsHere);
  }

  template <typename Integer>
  void integer(std::string_view before, Integer value, int radix = 10, size_t width = 0) {
    std::array<char, 24> digits{};
    const size_t length =
        std::to_chars(digits.data(), digits.data() + digits.size(), value, radix).ptr -
        digits.data();
    out_ += before;
    if (length < width) out_.append(width - length, '0');
    out_.append(digits.data(), length);
  }

  // The fewest digits that give the same bits, and always a decimal point.
  void real(Value value) {
    const Node node = value.node();
    const bool wide = node.type == Type::Double;
    const double number = value.number();
    if (std::isnan(number) && node.bits != (wide ? kDoubleNan : kFloatNan)) {
      integer(wide ? "!f64bits 0x" : "!f32bits 0x", node.bits, 16);
      return;
    }
    if (wide) out_ += "!f64 ";
    if (!std::isfinite(number)) {
      if (number < 0) out_ += '-';
      out_ += std::isnan(number) ? ".nan" : ".inf";
      return;
    }
    std::string text = wide ? format("{}", number) : format("{}", static_cast<float>(number));
    if (text.find('.') == std::string::npos) {
      text.insert(std::min(text.find('e'), text.size()), ".0");
    }
    out_ += text;
  }

  void blob(ByteView bytes) {
    out_ += bytes.empty() ? "!!binary ''" : "!!binary ";
    appendBase64(out_, bytes);
  }

  // With YAML's own tags, which other tools know. A NaN with a payload has a tag already.
  void tagOddNumber(Value number) {
    if (std::isnan(number.number()) && number.node().bits != kFloatNan) return;
    out_ += number.type() == Type::Int ? "!!int " : "!!float ";
  }

  void scalar(Value value, bool inBrackets) {
    const Node node = value.node();
    if (!odd_.empty() && odd_.contains(value.id())) tagOddNumber(value);
    switch (node.type) {
      case Type::String: appendString(out_, value.string(), inBrackets); break;
      case Type::Binary: blob(value.string()); break;
      case Type::AlignedBinary:
        out_ += "!!file {Alignment: ";
        integer("", int64_t{value.alignment()});
        out_ += ", Data: ";
        blob(value.string());
        out_ += '}';
        break;
      case Type::Bool: out_ += value.boolean() ? "true" : "false"; break;
      case Type::Int: integer("", value.integer()); break;
      case Type::UInt: integer("!u 0x", node.bits, 16, 8); break;
      case Type::Int64: integer("!l ", value.integer()); break;
      case Type::UInt64: integer("!ul ", node.bits); break;
      case Type::Float:
      case Type::Double: real(value); break;
      default: out_ += "null";
    }
  }

  std::string out_;
  HashSet<NodeId> odd_;
  HashSet<uint64_t> plainKeys_;
};

}  // namespace

std::string printYaml(Value root) {
  Printer printer;
  printer.document(root);
  return printer.take();
}

std::string printValue(Value value) {
  Printer printer;
  printer.flow(value, true);
  return printer.take();
}

std::string printKey(std::string_view key) {
  std::string text;
  appendString(text, key, true);
  return text;
}

std::string printEntry(std::string_view key, Value value, size_t indent) {
  Printer printer;
  printer.pad(indent);
  printer.entry(printer.key(key, false), value, indent);
  return printer.take();
}

}  // namespace lw::byml
