#include "formats/byml/edit/literal.h"

#include <algorithm>

#include "base/error.h"
#include "base/format.h"
#include "base/hash_map.h"
#include "formats/byml/yaml/printer.h"
#include "formats/byml/yaml/tags.h"

namespace lw::byml::edit {
namespace {

bool isNumberType(Type type) { return type >= Type::Int && type <= Type::Double; }

std::string withTag(const Node& container, const std::string& inside, bool needsTag = false) {
  const bool isList = container.type == Type::Array;
  std::string tag = containerTag(container);
  if (tag.empty() && needsTag) tag = isList ? "!!seq" : "!!map";
  return tag + (tag.empty() ? "" : " ") + (isList ? '[' + inside + ']' : '{' + inside + '}');
}

std::string keyAndColon(Type container, std::string_view key) {
  if (container == Type::Array) return "";
  return (container == Type::HashMap ? std::string(key) : printKey(key)) + ": ";
}

// Numbers keep their digits, since a float of 32 bits may not be what they are for.
std::string oneLine(const ParsedYaml& yaml, std::string_view source, Value value) {
  const Place& place = yaml.placeOf(value);
  if (isContainer(value.type())) {
    std::string inside;
    for (const Value child : value) {
      inside += (inside.empty() ? "" : ", ") + keyAndColon(value.type(), child.key());
      inside += oneLine(yaml, source, child);
    }
    return withTag(value.node(), inside, place.isTagged);
  }
  const std::string_view typed = source.substr(place.value.offset, place.value.length);
  const bool isNumber = isNumberType(value.type()) || place.style == Style::Invalid;
  if ((isNumber || (place.isTagged && !hasBytes(value.type()))) && place.style != Style::Alias &&
      typed.find_first_of("\r\n") == std::string_view::npos) {
    return std::string(typed);
  }
  return (place.isTagged && value.type() == Type::String ? "!!str " : "") + printValue(value);
}

bool isFullyRead(const ParsedYaml& yaml, Value value) {
  for (const Value child : value) {
    if (!isFullyRead(yaml, child)) return false;
  }
  return yaml.placeOf(value).style != Style::Invalid;
}

bool holdsUntypedNumber(Value value) {
  for (const Value child : value) {
    if (holdsUntypedNumber(child)) return true;
  }
  return value.type() == Type::Int || value.type() == Type::Float;
}

// A small file with the shapes of a large one, so that a step does not cost as much as the file.
// Of a long container it keeps the children that show a type at a place where few others have.
class Digester {
 public:
  explicit Digester(Document& out) : out_(&out) {}

  Node digest(Value value) {
    if (!isContainer(value.type()))
      return isBlob(value.type()) ? out_->binary("") : out_->copy(value);
    HashMap<uint64_t, uint32_t> shapes;
    std::vector<Node> children;
    for (const Value child : value) {
      if (isLong(value) && !showsRareShape(child, 0, shapes)) continue;
      const Node node = digest(child);
      children.push_back(out_->keyed(child.key(), node));
    }
    return out_->container(value.type(), children, value.node().form);
  }

 private:
  static bool isLong(Value container) {
    return container.size() > (container.type() == Type::Array ? 16U : 256U);
  }

  static bool showsRareShape(Value value, uint64_t place, HashMap<uint64_t, uint32_t>& shapes) {
    constexpr uint32_t kWitnesses = 3;
    bool isRare = shapes[place + static_cast<uint8_t>(value.type())]++ < kWitnesses;
    const bool hasNames = value.type() == Type::Dictionary && !isLong(value);
    for (const Value child : value) {
      const uint64_t below = hashNumber(place + 1 + (hasNames ? hashBytes(child.key()) : 0));
      isRare = showsRareShape(child, below, shapes) || isRare;
    }
    return isRare;
  }

  Document* out_;
};

// The value that is `depth` first children down.
Value settled(const std::string& text, const TypeSources& sources, size_t depth,
              Document& scratch) {
  ParsedYaml yaml = parseYaml(text);
  settleTypes(yaml, sources);
  for (const Diagnostic& diagnostic : yaml.diagnostics) {
    if (diagnostic.severity == Severity::Error) throw Error(diagnostic.message);
  }
  Value value = yaml.document.root();
  for (; depth > 0; --depth) value = value.at(0);
  return scratch.add(scratch.copy(value));
}

}  // namespace

Literal Literal::of(const ParsedYaml& yaml, std::string_view source, Value value) {
  const Place& place = yaml.placeOf(value);
  Literal literal{isFullyRead(yaml, value) ? value : Value(), oneLine(yaml, source, value),
                  place.value};
  if (value.type() == Type::String) {
    literal.bare = value.string();
  } else if (!place.isTagged && !isContainer(value.type()) &&
             (value.type() != Type::Null || place.style == Style::Invalid)) {
    literal.bare = literal.text;
  }
  return literal;
}

Literal Literal::of(Value value) {
  Literal literal{value, printValue(value)};
  const Type type = value.type();
  if (type == Type::Int || type == Type::Float || type == Type::Bool) literal.bare = literal.text;
  return literal;
}

Literal Literal::given(const ParsedYaml& yaml, std::string_view value) {
  const auto fault = std::ranges::find_if(yaml.diagnostics, [](const Diagnostic& one) {
    return one.severity == Severity::Error && one.rule != kTooLargeRule;
  });
  // A string needs no quotes, whatever YAML would make of it.
  const bool isBare = value.find_first_of("'\"![{") != 0 && value != "null";
  if (fault != yaml.diagnostics.end() && !isBare) throw Error("in the value: " + fault->message);
  Literal literal = fault == yaml.diagnostics.end() ? Literal::of(yaml, value, yaml.document.root())
                                                    : Literal{.text = std::string(value)};
  if (isBare) literal.bare = value;
  return literal;
}

Value Typist::replacing(Draft& former, const Literal& literal) {
  if (literal.isExact && literal.value) return literal.value;
  if (former.type() == Type::String && literal.bare) {
    return scratch_->add(scratch_->string(*literal.bare));
  }
  if (literal.value && literal.value.type() == former.type() && !isContainer(former.type())) {
    return literal.value;
  }
  // The key may say that it is a vector.
  const std::string_view key = former.key().empty() ? "Item" : former.key();
  Document base;
  const std::array entry = {base.keyed(key, former.build(base))};
  base.setRoot(base.container(Type::Dictionary, entry));
  return settled('{' + keyAndColon(Type::Dictionary, key) + literal.text + '}',
                 {.base = base.root()}, 1, *scratch_);
}

Value Typist::joining(Draft& container, const Literal& children) {
  if (children.value && (children.isExact || !holdsUntypedNumber(children.value))) {
    return children.value;
  }
  if (!digest_) {
    digest_.emplace();
    digest_->setRoot(Digester(*digest_).digest(root_));
  }
  std::string text = children.text;
  if (container.type() == Type::HashMap && text.starts_with('{')) {
    text = containerTag(container.value().node()) + ' ' + text;
  }
  size_t depth = 0;
  for (const Draft* at = &container; at->parent() != nullptr; at = at->parent(), ++depth) {
    const Node above = at->parent()->value().node();
    text.insert(0, keyAndColon(above.type, at->key()));
    text = withTag(above, text);
  }
  const std::unique_ptr<TypeGuide> guide = findGuide_ ? findGuide_(text) : nullptr;
  return settled(text, {.guide = guide.get(), .examples = {digest_->root()}}, depth, *scratch_);
}

Value Typist::joining(Draft& map, std::string_view key, const Literal& literal) {
  if (literal.value && (literal.isExact || !holdsUntypedNumber(literal.value)))
    return literal.value;
  return joining(map, {.text = '{' + keyAndColon(map.type(), key) + literal.text + '}'}).at(0);
}

}  // namespace lw::byml::edit
