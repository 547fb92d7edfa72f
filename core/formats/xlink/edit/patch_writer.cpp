// Writes the steps between two databases. Each step is carried out as it is written, so that the
// next one's path is right for the state that it will meet.

#include <algorithm>

#include "base/error.h"
#include "base/format.h"
#include "formats/xlink/compare.h"
#include "formats/xlink/edit/alignment.h"
#include "formats/xlink/edit/comparison.h"
#include "formats/xlink/edit/digest.h"
#include "formats/xlink/edit/node_printer.h"
#include "formats/xlink/edit/step_runner.h"
#include "formats/xlink/words.h"

namespace lw::xlink {
namespace {

// Things are added before they are moved into or pointed at, and removed after.
enum class Phase : uint8_t { Add, Move, Set, Remove, Renumber, Declare };

Phase phaseOf(const Edit& edit, const Alignment& alignment) {
  const NodeKind kind =
      edit.side != kNone ? alignment.side[edit.side].kind : alignment.base[edit.base].kind;
  if (kind == NodeKind::LocalProperty) return Phase::Declare;
  if (edit.kind == Edit::Kind::Add || edit.replacesBody()) return Phase::Add;
  if (edit.kind == Edit::Kind::Set) return edit.field.is(kGuidField) ? Phase::Renumber : Phase::Set;
  return edit.kind == Edit::Kind::Move ? Phase::Move : Phase::Remove;
}

std::string blockStep(const std::string& heading, const std::string& items) {
  return format("{} {{\n  {}\n}}", heading, hangLines(items, "  "));
}

class PatchWriter {
 public:
  PatchWriter(const Database& before, const Database& after, Encoding encoding, Store& store)
      : before_(before),
        after_(after),
        store_(store),
        draft_(before, encoding, store),
        printer_(store, true) {}

  std::string write() {
    Comparison comparison(before_, after_, store_);
    std::ranges::stable_sort(comparison.changed, {},
                             [&](const auto& one) { return displayName(*one.before, store_); });
    writeDefines(comparison);
    // Copies come first, while their originals are untouched.
    for (const auto& [user, copyOf] : comparison.added) {
      if (copyOf == nullptr) continue;
      emit(format("Copy {} => {}", userStep(*copyOf, store_), printer_.userHeading(*user)));
    }
    for (const auto& [before, after] : comparison.changed) {
      if (after == nullptr) {
        emit("Remove " + userStep(*before, store_));
        continue;
      }
      if (after->hash != before->hash) {
        emit(format("Rename {} => {}", userStep(*before, store_), printer_.userHeading(*after)));
      }
      writeUser(*after, before);
    }
    for (const auto& [user, copyOf] : comparison.added) {
      if (copyOf == nullptr) addWhole(*user);
      writeUser(*user, nullptr);
    }
    Database wanted = after_;
    for (User& user : wanted.users) {
      const auto found = comparison.recounted.find(user.hash);
      if (found != comparison.recounted.end()) user.unknown = found->second->unknown;
    }
    if (!sameContent(draft_.finish(), wanted)) {
      throw Error(
          "the patch would not give the new file; this is a fault in Linkwright, please report it");
    }
    return format("Patch {{\n  Version = {}\n  ModuleType = {}\n{}}}\n", kPatchVersion,
                  words::of(words::kModules, before_.module), steps_);
  }

 private:
  bool emit(const std::string& step) {
    EditResult result;
    TokenReader in(step, store_, draft_.encoding(), result.diagnostics);
    StepRunner runner(in, draft_, result);
    in.readToEnd([&] { runner.runStep(); });
    steps_ += format("  {}\n", hangLines(step, "  "));
    return countErrors(result.diagnostics) == 0;
  }

  void writeDefines(const Comparison& comparison) {
    if (comparison.replacesDefines) {
      emit(format("{} was {}", printer_.defines(after_.defines),
                  hashText(digestOfDefines(before_.defines, store_))));
    }
    for (const auto& [list, before, after] : comparison.defineEdits) {
      emit(blockStep(
          format("{} @ParamDefines/{}", before ? "Edit" : "Add", words::kDefineLists[list]),
          format("{} = {}{}", nameText(store_[after.name]), printer_.defaultOf(after),
                 before ? " was " + printer_.defaultOf(*before) : "")));
    }
  }

  void addWhole(const User& user) {
    emit(blockStep("Add @Users", printer_.user(user, Tree(user))));
  }

  // Paths cannot tell apart two actions of one name, or two triggers of one GUID. A user whose
  // steps do not arrive is written out whole.
  // A user that the patch itself makes has no `before`, and nothing in it that could conflict.
  void writeUser(const User& user, const User* before) {
    const size_t start = steps_.size();
    guarded_ = before != nullptr;
    if (approach(user)) return;
    steps_.resize(start);
    const size_t index = draft_.findUser(user.hash).value();
    std::string removal = "Remove " + draft_.pathOf({index});
    if (guarded_) {
      draft_.edit(index) = treeUnder(*before, before_.defines, after_.defines, store_);
      removal += " was " + hashText(digestOfUser(draft_.tree(index), store_));
    }
    emit(removal);
    addWhole(user);
    // Left out, it would be worked out.
    if (guarded_ && user.unknown != before->unknown && user.unknown == UserContent().unknown) {
      emit(blockStep("Edit " + userStep(user, store_), format("Unknown = {}", user.unknown)));
    }
    approach(user);
  }

  bool approach(const User& user) {
    constexpr size_t kMostRounds = 20;
    const std::optional<size_t> index = draft_.findUser(user.hash);
    const Tree wanted(user);
    for (size_t round = 0; index && round < kMostRounds; ++round) {
      user_ = *index;
      const Alignment alignment(draft_.tree(user_), wanted, store_);
      if (alignment.edits.empty()) {
        draft_.fold(user_);
        return true;
      }
      printer_.findKeysIn({&alignment.base, &alignment.side});
      const auto phase = [&](const Edit& edit) { return phaseOf(edit, alignment); };
      std::vector<Edit> edits = alignment.edits;
      const Phase first = phase(std::ranges::min(edits, {}, phase));
      std::erase_if(edits, [&](const Edit& edit) { return phase(edit) != first; });
      // It reads better if a new call table comes before its triggers.
      std::ranges::stable_sort(edits, {}, [&](const Edit& edit) {
        return edit.side == kNone || alignment.side[edit.side].kind != NodeKind::Table;
      });
      if (!writeEdits(alignment, edits)) break;
    }
    return false;
  }

  bool writeEdits(const Alignment& alignment, std::span<const Edit> edits) {
    while (!edits.empty()) {
      const Edit& edit = edits.front();
      size_t count = 1;
      while (count < edits.size() && sharesStep(alignment, edit, edits[count])) ++count;
      const bool pruned = edit.base != kNone && !draft_.tree(user_).isAttached(edit.base);
      if (!pruned && !emit(stepFor(alignment, edits.first(count)))) return false;
      edits = edits.subspan(count);
    }
    return true;
  }

  static bool sharesStep(const Alignment& alignment, const Edit& a, const Edit& b) {
    if (a.kind != b.kind) return false;
    if (a.kind == Edit::Kind::Set) return a.base == b.base;
    return a.kind == Edit::Kind::Add &&
           alignment.side[a.side].parent == alignment.side[b.side].parent &&
           alignment.successorOf(a.side) == alignment.successorOf(b.side);
  }

  // The path of a node of the wanted user, whose last steps may be holders yet to be made.
  std::string pathOfSide(const Alignment& alignment, NodeId id) {
    if (alignment.toBase[id] != kNone) return draft_.pathOf({user_, alignment.toBase[id]});
    return pathOfSide(alignment, alignment.side[id].parent) + "/" +
           stepTo(alignment.side, id, store_);
  }

  std::string successorText(const Alignment& alignment, NodeId id) {
    const NodeId successor = alignment.successorOf(id);
    if (successor == kNone || alignment.side[id].kind == NodeKind::LocalProperty) return "";
    return " before " + stepTo(draft_.tree(user_), alignment.toBase[successor], store_);
  }

  // Without the descendants that exist already: they are moved in afterwards.
  std::string newNodeText(const Alignment& alignment, NodeId id) {
    Tree alone;
    const NodeId parent = alone.add(alignment.side[alignment.side[id].parent], kUserNode);
    const auto isNew = [&](NodeId inner) { return alignment.toBase[inner] == kNone; };
    return printer_.node(alone, alone.graft(alignment.side, id, parent, kNone, isNew));
  }

  std::string assignmentText(const Alignment& alignment, const Edit& edit) {
    const std::string value = edit.field.is(kGuidField)
                                  ? hashText(alignment.newValue(edit, store_).number)
                                  : printer_.field(alignment.side, edit.side, edit.field);
    const std::string assignment = format("{} = {}", fieldText(edit.field, store_), value);
    if (!edit.replacesBody()) {
      return guarded_ ? format("{} was {}", assignment,
                               printer_.field(alignment.base, edit.base, edit.field))
                      : assignment;
    }
    const Tree& now = draft_.tree(user_);
    return guarded_ ? format("{} was {} {}", assignment,
                             words::of(words::kBodies, now[edit.base].table.body),
                             hashText(digestOfBody(now, edit.base, store_)))
                    : assignment;
  }

  std::string stepFor(const Alignment& alignment, std::span<const Edit> edits) {
    const Edit& edit = edits.front();
    if (edit.kind == Edit::Kind::Remove) return "Remove " + draft_.pathOf({user_, edit.base});
    if (edit.kind == Edit::Kind::Move) {
      const std::string successor = successorText(alignment, edit.side);
      return format("Move {}{}{}", draft_.pathOf({user_, edit.base}),
                    alignment.changesParent(edit)
                        ? " to " + pathOfSide(alignment, alignment.side[edit.side].parent)
                        : "",
                    successor.empty() ? " last" : successor);
    }
    std::string items;
    for (const Edit& one : edits) {
      items += items.empty() ? "" : "\n";
      items += one.kind == Edit::Kind::Add ? newNodeText(alignment, one.side)
                                           : assignmentText(alignment, one);
    }
    if (edit.kind == Edit::Kind::Set)
      return blockStep("Edit " + draft_.pathOf({user_, edit.base}), items);
    return blockStep(format("Add {}{}", pathOfSide(alignment, alignment.side[edit.side].parent),
                            successorText(alignment, edit.side)),
                     items);
  }

  const Database& before_;
  const Database& after_;
  Store& store_;
  Draft draft_;
  NodePrinter printer_;
  std::string steps_;
  size_t user_ = 0;
  bool guarded_ = true;
};

}  // namespace

std::string writePatch(const Database& before, const Database& after, Encoding encoding,
                       Store& store) {
  return PatchWriter(before, after, encoding, store).write();
}

}  // namespace lw::xlink
