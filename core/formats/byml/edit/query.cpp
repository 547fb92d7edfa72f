#include "formats/byml/edit/query.h"

#include "base/error.h"
#include "base/spelling.h"
#include "formats/byml/edit/select.h"
#include "formats/byml/edit/shown.h"

namespace lw::byml {
namespace edit {
namespace {

// Each string is searched once, however often it is used, and a path is only made for a hit.
class Finder {
 public:
  Finder(const Document& document, std::string_view text, const std::function<void(Found)>& take)
      : document_(&document),
        nodes_(document.nodes()),
        text_(text),
        take_(&take),
        verdicts_(document.strings().size()) {}

  void search(NodeId container, const TableRule& rule) {
    const Node& parent = nodes_[container];
    // The keys of a hash map are numbers, which hold letters only as it happens.
    const bool hasNames = parent.type == Type::Dictionary ||
                          (parent.type == Type::HashMap && text_.starts_with("0x"));
    const size_t depth = way_.size();
    way_.push_back({container, &rule});
    for (uint32_t i = 0; i < parent.high(); ++i) {
      const NodeId id = parent.low() + i;
      const Node& node = nodes_[id];
      way_[depth].child = i;
      if ((hasNames && holds(node.key)) || (node.type == Type::String && holds(node.low()))) {
        report((*document_)[id]);
      }
      if (isContainer(node.type) && node.high() != 0) {
        search(id, rule.childCount == 0 ? kNoRule : rule.under(document_->strings()[node.key]));
      }
    }
    way_.pop_back();
  }

 private:
  enum class Verdict : uint8_t { Unknown, Holds, Lacks };

  struct Level {
    NodeId container = 0;
    const TableRule* rule = nullptr;
    uint32_t child = 0;
    std::unique_ptr<ChildNames> names;
  };

  bool holds(StringId id) {
    if (verdicts_[id] == Verdict::Unknown) {
      const bool isIn = containsIgnoringCase(document_->strings()[id], text_);
      verdicts_[id] = isIn ? Verdict::Holds : Verdict::Lacks;
    }
    return verdicts_[id] == Verdict::Holds;
  }

  void report(Value value) {
    std::string path;
    for (Level& level : way_) {
      if (!level.names) {
        const Value container = (*document_)[level.container];
        level.names = std::make_unique<ChildNames>(container, *level.rule,
                                                   keyUnder(*level.rule, std::array{container}));
      }
      path += '/';
      path += level.names->step(level.child);
    }
    const bool isShort = isOneValue(value) && !isBlob(value.type());
    (*take_)({std::move(path), isShort ? yamlOf(value) : ""});
  }

  const Document* document_;
  std::span<const Node> nodes_;
  std::string_view text_;
  const std::function<void(Found)>* take_;
  std::vector<Verdict> verdicts_;
  std::vector<Level> way_;
};

}  // namespace
}  // namespace edit

FoundValues getValues(const Document& document, std::string_view fileName, std::string_view path) {
  const edit::Path steps = edit::parsePath(path);
  const Meaning meaning(document, fileName);
  edit::Draft root(meaning.root(), meaning.rule());
  FoundValues values{.isList = edit::hasWildcard(steps)};
  const auto add = [&](edit::Draft& draft) {
    values.found.push_back({edit::shownPath(draft.path()), edit::yamlOf(draft.value())});
  };
  if (values.isList) {
    for (const edit::Hit& hit : edit::selectAll(root, steps)) add(*hit.draft);
    return values;
  }
  const edit::Reach reach = edit::follow(root, steps);
  if (reach.unsure != nullptr) throw Error(reach.unsure->offset, "no item has this checksum");
  if (reach.missing != nullptr) throw Error(reach.missing->offset, edit::describeMissing(reach));
  add(*reach.last);
  return values;
}

void findText(const Document& document, std::string_view fileName, std::string_view text,
              const std::function<void(Found)>& take) {
  const Meaning meaning(document, fileName);
  if (meaning.root().size() == 0) return;
  edit::Finder(meaning.document(), text, take).search(Document::kRoot, meaning.rule());
}

}  // namespace lw::byml
