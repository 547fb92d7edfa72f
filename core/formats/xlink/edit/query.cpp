#include "formats/xlink/edit/query.h"

#include <utility>

#include "base/error.h"
#include "base/format.h"
#include "base/index_of.h"
#include "base/spelling.h"
#include "formats/xlink/edit/node_printer.h"
#include "formats/xlink/words.h"

namespace lw::xlink {
namespace {

std::vector<Found> getDefines(const Draft& draft, const Path& path, NodePrinter& printer) {
  if (path.steps.size() == 1 && !path.field) {
    return {{"@ParamDefines", printer.defines(draft.defines())}};
  }
  const size_t list = defineListOf(path);
  if (path.field) findDefinition(draft.defines(), list, *path.field, draft.store());
  std::vector<Found> found;
  for (const Param& define : draft.defines().list(list)) {
    const std::string_view name = draft.store()[define.name];
    if (path.field && name != path.field->name) continue;
    found.push_back({format("@ParamDefines/{}:{}", words::kDefineLists[list], pathName(name)),
                     printer.defaultOf(define)});
  }
  return found;
}

std::optional<Found> getFieldOf(Draft& draft, Selected at, const Path& path, NodePrinter& printer) {
  const Tree& tree = draft.tree(at.user);
  const Store& store = draft.store();
  const FieldName& name = *path.field;
  const auto lacks = [&](const std::string& what) -> std::optional<Found> {
    if (path.isWild()) return std::nullopt;
    throw Error(name.offset, format("{} has {}", quoted(draft.pathOf(at)), what));
  };
  const std::optional<NodeField> field = findField(tree, at.node, name, draft.defines(), store);
  if (!field) {
    return lacks(path.isWild() ? ""
                               : describeMissingField(tree, at.node, name, draft.defines(), store));
  }
  std::string text = printer.field(tree, at.node, *field);
  std::string spelled = fieldText(*field, store);
  if (!name.member.empty()) {
    const FieldValue value =
        field->spec == nullptr ? getField(tree[at.node], *field, store) : FieldValue();
    text = contains(membersOf(value), name.member) ? printer.member(*value.param, name.member) : "";
    if (text.empty()) return lacks(format("no {} in its {}", quoted(name.member), spelled));
    spelled += ":" + name.member;
  }
  if (path.isWild() && field->spec == nullptr && text == "unset") return std::nullopt;
  return Found{draft.pathOf(at) + ":" + spelled, std::move(text)};
}

class Finder {
 public:
  Finder(const Store& store, std::string_view text, const std::function<void(Found)>& take)
      : store_(store), text_(text), take_(take), printer_(store_, false) {}

  void searchUser(const User& user) {
    userStep_ = userStep(user, store_);
    if (containsIgnoringCase(displayName(user, store_), text_)) take_({userStep_, ""});
    tree_ = Tree(user);
    tree_.walk(kUserNode, [&](NodeId id) { search(id); });
  }

 private:
  bool matches(StringId id) {
    const auto [known, added] = known_.try_emplace(id);
    if (added) known->second = containsIgnoringCase(store_[id], text_);
    return known->second;
  }

  bool matches(const Param& param) {
    if (param.kind == ValueKind::Curve) return matches(store_.curves[param.data].property.name);
    if (param.kind == ValueKind::Arrange) {
      return std::ranges::any_of(store_.arranges[param.data],
                                 [&](const ArrangeGroup& group) { return matches(group.name); });
    }
    return param.kind == ValueKind::String && matches(param.string());
  }

  bool bodyMatches(const CallTable& table) {
    if (table.body != Body::Grid) return hasSubject(table.body) && matches(table.subject.name);
    const Grid& grid = store_.grids[table.grid];
    const auto match = [&](StringId id) { return matches(id); };
    return matches(grid.rowProperty.name) || matches(grid.columnProperty.name) ||
           std::ranges::any_of(grid.rows, match) || std::ranges::any_of(grid.columns, match);
  }

  std::string pathOf(NodeId id) const { return userStep_ + pathWithin(tree_, id, store_); }

  void report(NodeId at, NodeField field) {
    const std::string text = printer_.field(tree_, at, field);
    // Of a body, only the heading holds what was found.
    take_({pathOf(at) + ":" + fieldText(field, store_),
           field.is(kBodyField) ? text.substr(0, text.find(" {\n")) : text});
  }

  void report(NodeId at, std::string_view fixedField) {
    report(at, *findField(tree_, at, {std::string(fixedField)}, {}, store_));
  }

  void search(NodeId at) {
    const Node& node = tree_[at];
    if (at >= kFirstItemNode && !isTrigger(node.kind) && matches(node.name())) {
      take_({pathOf(at), ""});
    }
    for (const Condition& condition : {node.table.condition, node.trigger.condition}) {
      if (condition.comparesName() && matches(condition.name())) report(at, kCaseField);
    }
    if (bodyMatches(node.table)) report(at, kBodyField);
    if (node.trigger.type == TriggerType::Previous && matches(node.trigger.previousAction)) {
      report(at, "PreviousAction");
    }
    for (const Param& param : store_[node.params()]) {
      if (matches(param)) report(at, NodeField{nullptr, param.name});
    }
  }

  const Store& store_;
  std::string_view text_;
  const std::function<void(Found)>& take_;
  NodePrinter printer_;
  HashMap<StringId, bool> known_;
  std::string userStep_;
  Tree tree_;
};

}  // namespace

size_t defineListOf(const Path& path) {
  const PathStep& last = path.steps.back();
  const std::string name =
      path.steps.size() == 2 && last.name && !last.name->isWild() ? last.name->pieces.front() : "";
  const size_t list = indexOf(words::kDefineLists, name);
  if (list == words::kDefineLists.size()) {
    throw Error(last.offset, "@ParamDefines must be followed by one of its lists" +
                                 suggestChoice(name, words::kDefineLists));
  }
  return list;
}

size_t findDefinition(const ParamDefines& defines, size_t list, const FieldName& name,
                      const Store& store) {
  std::vector<std::string_view> names;
  for (const Param& define : defines.list(list)) names.push_back(store[define.name]);
  const size_t index = indexOf(names, name.name);
  if (index == names.size() || !name.member.empty()) {
    throw Error(name.offset, format("{} does not define {}{}", words::kDefineLists[list],
                                    quoted(name.name), didYouMean(name.name, names)));
  }
  return index + (list % 2 == 1 ? defines.list(list - 1).size() : 0);
}

std::vector<Found> getByPath(Draft& draft, const Path& path) {
  NodePrinter printer(draft.store(), false);
  if (path.startsWithSection(kDefinesSection)) return getDefines(draft, path, printer);
  std::vector<Found> found;
  size_t user = kNone;
  for (const Selected at : draft.select(path)) {
    const Tree& tree = draft.tree(at.user);
    if (std::exchange(user, at.user) != at.user) printer.findKeysIn({&tree});
    if (!path.field) {
      found.push_back({draft.pathOf(at), at.node == kUserNode
                                             ? printer.user(draft.identity(user), tree)
                                             : printer.node(tree, at.node)});
    } else if (std::optional<Found> one = getFieldOf(draft, at, path, printer)) {
      found.push_back(std::move(*one));
    }
  }
  if (found.empty()) {
    throw Error(path.field->offset,
                format("nothing that this path names has {} set", quoted(path.field->name)));
  }
  return found;
}

void findText(const Database& database, const Store& store, std::string_view text,
              const std::function<void(Found)>& take) {
  Finder finder(store, text, take);
  for (const User& user : database.users) finder.searchUser(user);
}

}  // namespace lw::xlink
