// Writes a patch while doing its steps to a draft, so that each name is tried where it will be
// read.

#include <algorithm>

#include "base/format.h"
#include "formats/byml/edit/copies.h"
#include "formats/byml/edit/list_edits.h"
#include "formats/byml/edit/patcher.h"
#include "formats/byml/edit/step_names.h"
#include "formats/byml/edit/value_numbers.h"
#include "formats/byml/tables/tables.h"
#include "formats/byml/yaml/printer.h"

namespace lw::byml {
namespace edit {
namespace {

constexpr size_t kLongestStepLine = 120;

class PatchWriter {
 public:
  PatchWriter(const Meaning& original, const GuideFinder& findGuide)
      : root_(original.root(), original.rule()), typist_(original.root(), scratch_, findGuide) {}

  std::string write(Value wanted, bool isSameKind) {
    if (!isSameKind) {
      set(root_, wanted, "");
    } else if (!sameValue(root_.value(), wanted)) {
      change(root_, wanted, false, "");
    }
    return format("{}: {}\nSteps:{}\n{}", kPatchHeading, kPatchVersion, steps_.empty() ? " []" : "",
                  steps_);
  }

 private:
  using Fields = std::vector<Node>;

  // A container, and what it is to become.
  struct Job {
    Draft* container;
    Value to;
    std::string path;
    ListKey key;
    ListEdits edits;
  };

  // Where the next new child goes.
  struct Landing {
    Draft* previous = nullptr;
    bool isLast = true;
  };

  void put(Fields& fields, std::string_view word, Node node) {
    fields.push_back(scratch_.keyed(word, node));
  }

  Fields start(std::string_view verb, const std::string& path) {
    // Where the root has an empty key, "/" names that.
    const bool isSlash = path.empty() && (!isMap(root_.type()) || root_.withKey("", 1).empty());
    return {scratch_.keyed(verb, scratch_.string(isSlash ? "/" : path))};
  }

  void finish(const Fields& fields) {
    const Value step = scratch_.add(scratch_.container(Type::Dictionary, fields));
    if (const std::string line = printValue(step); line.size() <= kLongestStepLine) {
      steps_ += "- " + line + '\n';
      return;
    }
    const size_t first = steps_.size();
    for (const Value field : step) steps_ += printEntry(field.key(), field, 2);
    steps_[first] = '-';
  }

  void guard(Fields& fields, Value former) {
    if (isOneValue(former) && !isBlob(former.type())) {
      put(fields, "was", scratch_.copy(former));
    } else {
      put(fields, "wasChecksum", Node::of(checksumOf(former)));
    }
  }

  // Whether the reader, left to itself, would give a value its types.
  template <typename Typing>
  static bool isReadAs(Value value, const Typing& typing) {
    try {
      return sameValue(typing(Literal::of(value)), value);
    } catch (const Error&) {
      return false;
    }
  }

  void set(Draft& draft, Value to, const std::string& path) {
    Fields fields = start("set", path);
    put(fields, "to", scratch_.copy(to));
    guard(fields, draft.value());
    if (!isReadAs(to, [&](const Literal& text) { return typist_.replacing(draft, text); })) {
      put(fields, "exact", Node::of(true));
    }
    if (holdsRepeatedKey(to)) put(fields, "repeats", Node::of(true));
    finish(fields);
    draft.replace(to);
  }

  void change(Draft& draft, Value to, bool isOther, const std::string& path) {
    const Value from = draft.value();
    if (isOther || isOneValue(from) || from.type() != to.type() ||
        from.node().form != to.node().form) {
      set(draft, to, path);
      return;
    }
    const ListKey key = keyUnder(draft.rule(), std::array{from, to});
    const Job job{&draft, to, path, key, ListEdits(from, to, draft.rule(), key)};
    // Indexes are used before items are shifted, and rows are copied before they are edited.
    const bool isSequence = from.type() == Type::Array && !key;
    if (isSequence) editChildren(job);
    moveChildren(job);
    addChildren(job);
    if (!isSequence) editChildren(job);
    removeChildren(job);
  }

  void editChildren(const Job& job) {
    const Value from = job.container->value();
    for (uint32_t i = 0; i < from.size(); ++i) {
      const Value to = job.to.at(job.edits.inNew[i]);
      if (!to || sameValue(from.at(i), to)) continue;
      Draft& child = *job.container->firstAt(i);
      if (child.rule().isDerived) continue;
      const bool isOther = from.type() == Type::Array && !job.key &&
                           isOtherItem(from.at(i), to, from.size() == job.to.size());
      change(child, to, isOther,
             job.path + '/' + stepTo(child, job.key, isOneValue(child.value())));
    }
  }

  void removeChildren(const Job& job) {
    for (uint32_t i = 0; i < job.edits.inNew.size(); ++i) {
      if (job.edits.inNew[i] != kUnmatched) continue;
      Draft& child = *job.container->firstAt(i);
      const std::string step = stepTo(child, job.key);
      Fields fields = start("remove", job.path + '/' + step);
      const std::optional<uint32_t> checksum = parsePath('/' + step)[0].checksum;
      const bool hasChecksum =
          job.container->type() == Type::Array && checksum && checksum == child.firstChecksum();
      if (!hasChecksum) guard(fields, child.value());
      finish(fields);
      child.remove();
    }
  }

  // Says that something goes after `previous`, or first. Gives what it then comes before.
  Draft* anchor(Fields& fields, const Job& job, Draft* previous) {
    std::list<Draft>& children = job.container->children();
    Draft* next = previous != nullptr ? previous->next() : nullptr;
    if (previous == nullptr && !children.empty()) next = &children.front();
    if (previous != nullptr) put(fields, "after", scratch_.string(stepTo(*previous, job.key)));
    if (next != nullptr) put(fields, "before", scratch_.string(stepTo(*next, job.key)));
    return next;
  }

  void moveChildren(const Job& job) {
    Draft* previous = nullptr;
    for (uint32_t j = 0; j < job.to.size(); ++j) {
      if (job.edits.inOld[j] == kUnmatched) continue;
      Draft& child = *job.container->firstAt(job.edits.inOld[j]);
      if (job.edits.isMoved[j]) {
        Fields fields = start("move", job.path + '/' + stepTo(child, job.key));
        Draft* next = anchor(fields, job, previous);
        if (next != &child) {
          finish(fields);
          child.moveBefore(next);
        }
      }
      previous = &child;
    }
  }

  void addChildren(const Job& job) {
    std::vector<Value> added;
    uint32_t endOfKept = 0;
    for (uint32_t j = 0; j < job.to.size(); ++j) {
      if (job.edits.inOld[j] == kUnmatched) {
        added.push_back(job.to.at(j));
      } else {
        endOfKept = j + 1;
      }
    }
    if (added.empty()) return;
    const Value from = job.container->value();
    const bool canCopy = isMap(from.type()) || (job.key && job.key.second.empty());
    const std::vector<uint32_t> models = findModels(canCopy ? from : Value(), added);
    const bool isInOrder = hasOrder(from, job.container->rule());

    Landing place;
    std::vector<Value> waiting;
    size_t count = 0;
    for (uint32_t j = 0; j < job.to.size(); ++j) {
      if (job.edits.inOld[j] != kUnmatched) {
        if (!isInOrder) continue;
        add(job, std::exchange(waiting, {}), place);
        place.previous = job.container->firstAt(job.edits.inOld[j]);
        continue;
      }
      place.isLast = !isInOrder || j >= endOfKept;
      Draft* model = job.container->firstAt(models[count++]);
      if (model != nullptr) add(job, std::exchange(waiting, {}), place);
      if (model == nullptr || !copy(job, *model, job.to.at(j), place))
        waiting.push_back(job.to.at(j));
    }
    add(job, waiting, place);
  }

  void add(const Job& job, std::span<const Value> children, Landing& place) {
    if (children.empty()) return;
    Draft& container = *job.container;
    std::vector<Node> nodes;
    for (const Value child : children) {
      nodes.push_back(scratch_.keyed(child.key(), scratch_.copy(child)));
    }
    const uint8_t form = container.type() == Type::HashMap ? container.value().node().form : 0;
    const Value items = scratch_.add(scratch_.container(container.type(), nodes, form));
    Fields fields = start("add", job.path);
    Draft* next = place.isLast ? nullptr : anchor(fields, job, place.previous);
    if (!isReadAs(items, [&](const Literal& text) { return typist_.joining(container, text); })) {
      put(fields, "exact", Node::of(true));
    }
    bool repeats = holdsRepeatedKey(items);
    for (const Value child : children) {
      repeats = repeats || findRepeat(container, child.key(), child, scratch_) != nullptr;
      place.previous = &container.insert(child.key(), child, next);
    }
    if (repeats) put(fields, "repeats", Node::of(true));
    put(fields, "items", items.node());
    finish(fields);
  }

  bool isReadInCopy(Draft& model, const CopyEdit& edit) {
    Draft* holder = &model;
    for (const std::string_view key : std::span(edit.keys).first(edit.keys.size() - 1)) {
      holder = holder->withKey(key, 1)[0];
    }
    const std::vector<Draft*> former = holder->withKey(edit.keys.back(), 1);
    return isReadAs(edit.value, [&](const Literal& text) {
      return former.empty() ? typist_.joining(*holder, edit.keys.back(), text)
                            : typist_.replacing(*former[0], text);
    });
  }

  bool copy(const Job& job, Draft& model, Value row, Landing& place) {
    Draft& container = *job.container;
    if (job.key) {
      const auto name = comparedName(job.key, row.find(job.key.field), {});
      if (!name || !comparedName(job.key, model.field(job.key.field), {}) ||
          !container.withName(job.key, *name, 1).empty()) {
        return false;
      }
    } else if (!container.withKey(row.key(), 1).empty()) {
      return false;
    }
    Fields fields = start("copy", job.path + '/' + stepTo(model, job.key));
    put(fields, "as",
        job.key ? scratch_.copy(row.find(job.key.field)) : scratch_.string(row.key()));
    Draft* next = place.isLast ? nullptr : anchor(fields, job, place.previous);
    Fields with;
    Fields without;
    bool isExact = false;
    for (const CopyEdit& edit : editsOfCopy(model.value(), row)) {
      isExact = isExact || (edit.value && !isReadInCopy(model, edit));
      if (job.key && edit.keys[0] == job.key.field) continue;
      std::string path;
      for (const std::string_view key : edit.keys) path += (path.empty() ? "" : "/") + keyStep(key);
      if (edit.value) {
        put(with, path, scratch_.copy(edit.value));
      } else {
        without.push_back(scratch_.string(path));
      }
    }
    if (isExact) put(fields, "exact", Node::of(true));
    if (!with.empty()) put(fields, "with", scratch_.container(Type::Dictionary, with));
    if (!without.empty()) put(fields, "without", scratch_.container(Type::Array, without));
    finish(fields);
    place.previous = &container.insert(row.key(), row, next);
    return true;
  }

  Document scratch_;
  Draft root_;
  Typist typist_;
  std::string steps_;
};

}  // namespace
}  // namespace edit

std::string writePatch(const Document& original, const Document& changed, std::string_view fileName,
                       const GuideFinder& findGuide) {
  const Meaning from(original, fileName);
  const Meaning to(changed, fileName);
  std::string patch =
      edit::PatchWriter(from, findGuide).write(to.root(), &from.rule() == &to.rule());
  const Patched applied = applyPatch(original, fileName, patch, OnMismatch::Fail, findGuide);
  for (const Diagnostic& diagnostic : applied.diagnostics) {
    if (diagnostic.severity != Severity::Error) continue;
    throw Error("these changes cannot be written as a patch: " + diagnostic.message);
  }
  if (!sameMeaning(applied.document, changed, fileName)) {
    throw Error("these changes cannot be written as a patch: it would give another file");
  }
  return patch;
}

}  // namespace lw::byml
