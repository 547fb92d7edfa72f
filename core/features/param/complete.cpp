#include <algorithm>

#include "base/format.h"
#include "features/param/assist.h"
#include "formats/byml/yaml/printer.h"

namespace lw::param {
namespace {

using byml::Value;
using Kind = Effective::Kind;
using Completions = std::vector<Completion>;

constexpr std::string_view kMark = "linkwright__cursor";

bool isWordByte(char c) {
  return (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || c == '_' ||
         c == '$';
}

class Completer {
 public:
  Completer(const Schema& schema, bool hasColon) : schema_(&schema), hasColon_(hasColon) {}

  Completions take() { return std::move(options_); }

  void visit(const Effective& node) {
    if (node.kind == Kind::Value) {
      visitValue(node);
      return;
    }
    if (node.written.find(kMark)) addKeys(node);
    if (node.written.find(kTypeKey).string() == kMark && node.member != nullptr) {
      addClasses(node.member->className);
    }
    for (const Effective::Child& child : node.children) {
      if (node.holds(child)) visit(*child.node);
    }
  }

 private:
  void visitValue(const Effective& leaf) {
    if (leaf.member == nullptr) return;
    const ValueType& type = leaf.member->type;
    const bool takesValue = leaf.isElement || leaf.member->shape == Shape::Prop;
    if (takesValue && leaf.written.string() == kMark) {
      addChoices(type);
      if (options_.empty()) addUsualValues(leaf);
    }
    for (const std::string_view key : componentsOf(type.kind)) {
      const Value part = leaf.written.find(key);
      if (part.string() == kMark) addChoices(componentType(type.kind, key));
      if (!part && leaf.written.find(kMark)) addKey(key, "", "");
    }
  }

  void addChoices(const ValueType& type) {
    if (type.kind == ValueKind::Bool) {
      for (const char* word : {"true", "false"}) options_.push_back({word, "", word});
    }
    for (const std::string& name : type.names) {
      options_.push_back({name, "", byml::printValue(scratch_.add(scratch_.string(name)))});
    }
  }

  void addUsualValues(const Effective& leaf) {
    const auto add = [&](Value value, const char* detail) {
      const std::string text = byml::printValue(value);
      if (value && (options_.empty() || options_.back().text != text)) {
        options_.push_back({text, detail, text});
      }
    };
    if (leaf.replaces != nullptr && leaf.replaces->file != nullptr) {
      add(leaf.replaces->written, "inherited");
    }
    add(leaf.member->fallback, "default");
  }

  void addClasses(std::string_view base) {
    for (const auto& [name, type] : schema_->classes()) {
      if (schema_->derives(type, base)) options_.push_back({name, "", name});
    }
  }

  void addKey(std::string_view key, std::string detail, std::string_view value) {
    const std::string text = byml::printKey(key);
    options_.push_back({std::string(key), std::move(detail),
                        hasColon_ ? text : format("{}: {}", text, value), true});
  }

  // A key comes with the value that it has now, and so with the right type.
  void addKeys(const Effective& container) {
    for (const Effective::Child& child : container.children) {
      if (container.holds(child)) continue;
      const Effective& node = *child.node;
      const bool hasValue = node.kind == Kind::Value && node.written;
      addKey(child.key, describeType(node), hasValue ? byml::printValue(node.written) : "");
    }
    if (container.kind != Kind::Object || container.className.empty()) return;
    if (!container.written.find(kParentKey)) addKey(kParentKey, "a file to inherit from", "");
    if (container.holder != nullptr && !container.written.find(kTypeKey)) {
      addKey(kTypeKey, "a subclass", "");
    }
  }

  const Schema* schema_;
  bool hasColon_;
  byml::Document scratch_;
  Completions options_;
};

}  // namespace

Draft draftAt(std::string_view text, size_t offset) {
  size_t start = std::min(offset, text.size());
  size_t end = start;
  while (start > 0 && isWordByte(text[start - 1])) --start;
  while (end < text.size() && isWordByte(text[end])) ++end;
  const std::string_view before = text.substr(0, start);
  const std::string_view after = text.substr(end);

  Draft draft = {{static_cast<uint32_t>(start), static_cast<uint32_t>(end - start)},
                 after.starts_with(':')};
  const size_t last = before.find_last_not_of(" \t");
  const char previous = last == std::string_view::npos ? '\n' : before[last];
  // Within quotes, or in the middle of a longer value, no option would fit.
  if (std::string_view("\r\n{[,-:").find(previous) == std::string_view::npos) return draft;
  if (!draft.hasColon && previous != ':') {
    draft.texts.push_back(format("{}{}: 0{}", before, kMark, after));
  }
  draft.texts.push_back(format("{}{}{}", before, kMark, after));
  return draft;
}

Completions completeMark(const Effective& root, const Schema& schema, bool hasColon) {
  Completer completer(schema, hasColon);
  completer.visit(root);
  return completer.take();
}

}  // namespace lw::param
