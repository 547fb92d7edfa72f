#include "formats/xlink/edit/node_printer.h"

#include "base/format.h"

namespace lw::xlink {
namespace {

// No string holds a raw line end, so this cannot change a value.
std::string onOneLine(std::string_view text) {
  std::string line;
  while (!text.empty()) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    const size_t end = std::min(text.find('\n'), text.size());
    line.append(line.empty() ? "" : " ").append(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return line;
}

}  // namespace

void NodePrinter::findKeysIn(std::vector<const Tree*> trees) {
  keyTrees_ = std::move(trees);
  keys_.reset();
}

void NodePrinter::use(std::span<const CallTable> tables) {
  printer_.useTables(tables, [this](Guid guid) {
    if (!keys_) {
      keys_.emplace();
      for (const Tree* tree : keyTrees_) {
        for (const auto& [other, id] : tree->tablesByGuid())
          keys_->try_emplace(other, (*tree)[id].table.key);
      }
    }
    const auto found = keys_->find(guid);
    return found != keys_->end() ? found->second : StringId::Empty;
  });
}

std::string NodePrinter::take() {
  std::string text = printer_.out().take();
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

std::string NodePrinter::field(const Tree& tree, NodeId id, NodeField field) {
  if (field.is(kBodyField)) {
    const std::vector<CallTable> tables = tree.flatten(id);
    use(tables);
    printer_.body(0);
    return take();
  }
  const FieldValue value = getField(tree[id], field, *store_);
  if (std::optional<std::string> scalar = scalarText(field, value.number, *store_)) return *scalar;
  const bool isStep = field.is(kCaseField) && tree[tree[id].parent].table.body == Body::Sequence;
  if (field.is(kTargetField)) {
    use({});
    printer_.reference(value.number);
  } else if (field.is(kCaseField) && (!isStep || value.condition.kind != ConditionKind::None)) {
    printer_.selection(value.condition, testedBy(tree, id));
  } else if (value.param) {
    printer_.value(*value.param);
  } else {
    return "unset";
  }
  return onOneLine(take());
}

std::string NodePrinter::member(const Param& param, std::string_view name) {
  printer_.value(param);
  const std::string text = take();
  const std::string label = format("\n  {} = ", name);
  const size_t found = text.find(label);
  if (found == std::string::npos) return "";
  // Points, the only field that takes several lines, is the last.
  const size_t start = found + label.size();
  const size_t end = name == "Points" ? text.rfind('\n') : text.find('\n', start);
  return onOneLine(std::string_view(text).substr(start, end - start));
}

void NodePrinter::print(const Tree& tree, NodeId id) {
  const Node& node = tree[id];
  TextWriter& out = printer_.out();
  const auto children = [&] {
    for (const NodeId child : node.children) print(tree, child);
  };
  switch (node.kind) {
    case NodeKind::UserParams: printer_.params(node.plain.params); break;
    case NodeKind::LocalProperty: out.line(TextWriter::Name{node.plain.name}); break;
    case NodeKind::Action:
      if (node.plain.prefix) out.line("@Prefix");
      [[fallthrough]];
    case NodeKind::Slot: out.block(TextWriter::Name{node.plain.name}, children); break;
    case NodeKind::Watch: out.block(node.plain.property(), children); break;
    case NodeKind::ActionTrigger: printer_.actionTrigger(node.trigger); break;
    case NodeKind::PropertyTrigger:
      printer_.propertyTrigger(node.trigger, testedBy(tree, id));
      break;
    case NodeKind::AlwaysTrigger: printer_.always(node.trigger); break;
    case NodeKind::Table: {
      const std::vector<CallTable> tables = tree.flatten(id);
      use(tables);
      printer_.child(0, tree[node.parent].table);
      use({});
      break;
    }
    default: children(); break;
  }
}

std::string NodePrinter::node(const Tree& tree, NodeId id) {
  use({});
  print(tree, id);
  return take();
}

std::string NodePrinter::user(const User& identity, const Tree& tree) {
  printer_.user({tree.toUser(*store_), identity.hash, identity.name}, true);
  return take();
}

std::string NodePrinter::userHeading(const User& identity) {
  printer_.userHeading(identity, true);
  return take();
}

std::string NodePrinter::defaultOf(const Param& define) {
  if (define.kind == ValueKind::Arrange) return "<custom>";
  printer_.value(define);
  return take();
}

std::string NodePrinter::defines(const ParamDefines& all) {
  printer_.defines(all);
  return take();
}

std::string hangLines(std::string_view text, std::string_view indent) {
  std::string result;
  for (const char c : text) {
    result += c;
    if (c == '\n') result += indent;
  }
  return result;
}

}  // namespace lw::xlink
