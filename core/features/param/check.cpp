#include "features/param/check.h"

#include <algorithm>

#include "base/format.h"
#include "base/hash_map.h"
#include "base/spelling.h"
#include "formats/byml/typing.h"
#include "formats/byml/yaml/printer.h"

namespace lw::param {
namespace {

using byml::Type;
using byml::Value;
using Kind = Effective::Kind;
using Words = std::vector<std::string_view>;

class Checker {
 public:
  explicit Checker(const File& file) : file_(&file) {
    for (const Diagnostic& one : file.parsed.diagnostics) {
      if (one.severity == Severity::Error && file.isText()) reported_.insert(one.span.offset);
    }
  }

  Findings take() { return std::move(findings_); }

  void checkContainer(const Effective& node) {
    if (node.kind == Kind::Buffer) checkLength(node);
    for (const Effective::Child& child : node.children) {
      if (!node.holds(child)) continue;
      if (child.node->ignored) {
        reportUnknownMember(node, child.node->written);
        continue;
      }
      if (node.kind == Kind::Map) checkKey(*node.member, child.node->written);
      if (child.node->kind != Kind::Value) {
        checkContainer(*child.node);
      } else if (child.node->member != nullptr) {
        checkLeaf(*child.node);
      }
    }
  }

 private:
  byml::Style styleOf(Value value) const {
    return file_->isText() ? file_->parsed.placeOf(value).style : byml::Style::Scalar;
  }

  void report(Severity severity, Value at, std::string message,
              std::optional<std::string> fix = std::nullopt) {
    const byml::Style style = styleOf(at);
    // The parser has already reported what it could not read.
    if (style == byml::Style::Invalid) return;
    // A block may start in its key's column, where one line cannot take its place.
    if (style == byml::Style::Block) fix.reset();
    Finding finding = {severity, file_, at, false, std::move(message), std::move(fix)};
    // So has byml::settleTypes, if it was given this schema.
    if (!reported_.contains(finding.span().offset)) findings_.push_back(std::move(finding));
  }

  bool maySuggest() const { return findings_.size() < kMostSuggestions; }

  Words toSuggest(const std::vector<std::string>& names) const {
    return maySuggest() ? Words(names.begin(), names.end()) : Words();
  }

  // The names are a schema's, and so stay where they are.
  bool lists(const std::vector<std::string>& names, std::string_view name) {
    constexpr size_t kFewNames = 32;
    if (names.size() <= kFewNames) return std::ranges::find(names, name) != names.end();
    HashSet<std::string_view>& known = nameSets_[&names];
    if (known.empty()) known.insert(names.begin(), names.end());
    return known.contains(name);
  }

  void reportKey(Value entry, const std::string& message, const Words& known) {
    if (styleOf(entry) == byml::Style::Invalid) return;
    Finding finding = {Severity::Warning, file_, entry, true,
                       message + didYouMean(entry.key(), known)};
    if (const auto near = nearestWord(entry.key(), known)) {
      finding.fix = byml::printKey(*near);
    }
    findings_.push_back(std::move(finding));
  }

  void reportUnknownMember(const Effective& object, Value entry) {
    Words unused = {kParentKey, kTypeKey};
    if (maySuggest()) {
      for (const Effective::Child& child : object.children) {
        if (!object.holds(child)) unused.push_back(child.key);
      }
    }
    reportKey(entry,
              format("{} has no member {}, so the game ignores it", object.className,
                     lw::quoted(entry.key())),
              unused);
  }

  void checkKey(const Member& map, Value entry) {
    if (map.keys.empty() || lists(map.keys, entry.key())) return;
    reportKey(entry, format("the schema lists no key {} for {}", lw::quoted(entry.key()), map.name),
              toSuggest(map.keys));
  }

  void checkLength(const Effective& buffer) {
    const Member* member = buffer.member;
    if (member == nullptr || member->count == 0 || buffer.written.size() == member->count) return;
    report(Severity::Warning, buffer.written,
           format("{} has a fixed length of {}, but this has {}", member->name, member->count,
                  buffer.written.size()));
  }

  void checkLeaf(const Effective& leaf) {
    const Member& member = *leaf.member;
    if (member.shape == Shape::Prop || (leaf.isElement && !member.holdsObjects())) {
      checkValue(leaf.written, member.type, member.name);
    } else {
      const bool isList = member.shape == Shape::Buffer && !leaf.isElement;
      reportType(leaf.written, isList ? Type::Array : Type::Dictionary, member.name);
    }
  }

  void checkValue(Value value, const ValueType& type, const std::string& name) {
    const Type wanted = nodeTypeOf(type.kind);
    if (type.kind == ValueKind::Unknown) return;
    if (type.kind == ValueKind::U8 && value.type() == Type::Int) return;
    if (type.isDoubtful && (value.type() == Type::Dictionary || value.type() == Type::Float))
      return;
    if (value.type() != wanted) {
      // Building gives it the type.
      if (file_->isText() && byml::untaggedNumberAs(file_->parsed, value, wanted)) return;
      reportType(value, wanted, name, &type);
    } else if (wanted == Type::Dictionary) {
      checkComponents(value, type.kind, name);
    } else if (!type.names.empty() && !lists(type.names, value.string())) {
      reportName(value, toSuggest(type.names), name);
    }
  }

  void reportName(Value value, const Words& names, const std::string& member) {
    constexpr size_t kFewChoices = 12;
    const std::string_view word = value.string();
    const auto near = nearestWord(word, names);
    // Another version of the game may have more names, and published mods add their own.
    report(Severity::Warning, value,
           format("{} is not a choice for {}{}", lw::quoted(word), member,
                  names.empty() || names.size() > kFewChoices ? didYouMean(word, names)
                                                              : suggestChoice(word, names)),
           near ? std::optional(print(scratch_.string(*near))) : std::nullopt);
  }

  void checkComponents(Value value, ValueKind kind, const std::string& name) {
    const std::span<const std::string_view> keys = componentsOf(kind);
    Words missing;
    for (const std::string_view key : keys) {
      const Value part = value.find(key);
      const std::string partName = format("{}.{}", name, key);
      if (!part) {
        missing.push_back(key);
      } else if (key != kCurveData) {
        checkValue(part, componentType(kind, key), partName);
      } else if (part.type() != Type::Array) {
        reportType(part, Type::Array, partName);
      } else {
        for (const Value number : part) checkValue(number, componentType(kind, key), partName);
      }
    }
    for (const Value part : value) {
      if (std::ranges::find(keys, part.key()) != keys.end()) continue;
      reportKey(part, format("{} has no part {}", name, lw::quoted(part.key())), missing);
    }
    if (missing.empty()) return;
    report(Severity::Warning, value,
           format("{} has no {}; it is replaced whole, so give every part", name,
                  listChoices(missing)));
  }

  void reportType(Value value, Type wanted, const std::string& name,
                  const ValueType* type = nullptr) {
    const std::optional<byml::Node> meant = type != nullptr ? convert(value, *type) : std::nullopt;
    std::string message = format("{} takes {}, but this is {}", name, byml::describe(wanted),
                                 byml::describe(value.type()));
    if (meant) message += "; write " + printable(print(*meant));
    report(type != nullptr && type->isDoubtful ? Severity::Warning : Severity::Error, value,
           std::move(message), meant ? std::optional(print(*meant)) : std::nullopt);
  }

  // What was most likely meant.
  std::optional<byml::Node> convert(Value value, const ValueType& type) {
    const std::span<const std::string_view> keys = componentsOf(type.kind);
    if (type.kind == ValueKind::String && !isContainer(value.type()) &&
        value.type() != Type::Null) {
      return scratch_.string(asTyped(value));
    }
    if (keys.empty()) return convertNumber(value.node(), nodeTypeOf(type.kind));
    if (value.type() != Type::Array || value.size() != keys.size()) return std::nullopt;
    std::vector<byml::Node> parts;
    for (const std::string_view key : keys) {
      const auto part = convert(value.at(parts.size()), componentType(type.kind, key));
      if (!part) return std::nullopt;
      parts.push_back(scratch_.keyed(key, *part));
    }
    return scratch_.container(Type::Dictionary, parts);
  }

  std::string asTyped(Value value) const {
    if (!file_->isText()) return byml::printValue(value);
    const Span span = file_->parsed.placeOf(value).value;
    return file_->text.substr(span.offset, span.length);
  }

  std::string print(byml::Node node) { return byml::printValue(scratch_.add(node)); }

  const File* file_;
  byml::Document scratch_;
  Findings findings_;
  HashSet<uint32_t> reported_;
  std::map<const void*, HashSet<std::string_view>> nameSets_;
};

}  // namespace

Findings checkWritten(const Effective& root) {
  Checker checker(*root.file);
  checker.checkContainer(root);
  return checker.take();
}

}  // namespace lw::param
