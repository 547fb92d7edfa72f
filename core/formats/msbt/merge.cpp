// Three-way merging. A message is one value, with its attribute, style and id; so is the header.

#include <algorithm>
#include <tuple>

#include "base/format.h"
#include "formats/msbt/model.h"
#include "formats/msbt/patch.h"
#include "formats/msbt/settings.h"

namespace lw::msbt {
namespace {

// What one change makes of a label, or of the header.
struct Outcome {
  const Message* message = nullptr;  // null if it is removed
  const Header* header = nullptr;
  size_t place = 0;  // in its mod

  bool agreesWith(const Outcome& other) const {
    if (header != nullptr) return *header == *other.header;
    return message == nullptr || other.message == nullptr ? message == other.message
                                                          : *message == *other.message;
  }
};

std::string withoutLastLineEnd(std::string lines) {
  lines.pop_back();
  return lines;
}

// Its text will do, unless it has more than that.
std::string describeMessage(const Message* message, const Message* other) {
  if (message == nullptr) return "";
  const auto differs = [&](Field field) {
    return message->values[field] != (other != nullptr ? other->values[field] : "");
  };
  if (!differs(Attribute) && !differs(Style) && !differs(Id)) return message->values[Text];
  std::string lines;
  printValues(lines, "", message->values);
  return withoutLastLineEnd(std::move(lines));
}

class MessageMerging : public Merging {
 public:
  MessageMerging(ModelPtr original, std::vector<ModelPtr> mods)
      : model_(std::move(original)),
        mods_(std::move(mods)),
        original_(contentOf(*model_)),
        index_(indexByLabel(original_)) {
    compareHeaders();
    for (size_t mod = 0; mod < mods_.size(); ++mod) compareMessages(mod);
    for (const auto& [path, changes] : changesAt_) findConflict(path, changes);
    std::ranges::sort(conflicts_, {}, &Conflict::path);
  }

  const std::vector<Change>& changes() const override { return changes_; }
  const std::vector<Conflict>& conflicts() const override { return conflicts_; }

  Edited combine(std::span<const size_t> sides) const override {
    if (sides.size() != conflicts_.size()) throw Error("each conflict needs one side chosen");
    std::vector<bool> isTaken(changes_.size(), true);
    for (size_t i = 0; i < conflicts_.size(); ++i) {
      for (const Conflict::Side& side : conflicts_[i].sides) {
        if (&side == &conflicts_[i].sides.at(sides[i])) continue;
        for (const size_t change : side.changes) isTaken[change] = false;
      }
    }
    return take(isTaken);
  }

  Edited without(size_t change) const override {
    std::vector<bool> isTaken(changes_.size(), true);
    isTaken.at(change) = false;
    return take(isTaken);
  }

 private:
  void record(size_t mod, Change::Kind kind, std::string_view path, Outcome outcome) {
    changesAt_[path].push_back(changes_.size());
    changes_.push_back({.mod = mod, .kind = kind, .path = std::string(path)});
    outcomes_.push_back(outcome);
  }

  void compareHeaders() {
    const auto differs = [&](const ModelPtr& mod) {
      return contentOf(*mod).header != original_.header;
    };
    // An empty original may have borrowed its header from one of the mods, which all add the file.
    const bool allSetIt = original_.messages.empty() && std::ranges::any_of(mods_, differs);
    for (size_t mod = 0; mod < mods_.size(); ++mod) {
      if (!allSetIt && !differs(mods_[mod])) continue;
      const Header& header = contentOf(*mods_[mod]).header;
      record(mod, Change::Kind::Set, kHeaderPath, {.header = &header});
      changes_.back().before = withoutLastLineEnd(printHeader(original_.header));
      changes_.back().after = withoutLastLineEnd(printHeader(header));
    }
  }

  void compareMessages(size_t mod) {
    const MessageFile& changed = contentOf(*mods_[mod]);
    const auto note = [&](Change::Kind kind, const Message* before, Outcome outcome) {
      record(mod, kind, (before != nullptr ? before : outcome.message)->label, outcome);
      changes_.back().before = describeMessage(before, outcome.message);
      changes_.back().after = describeMessage(outcome.message, before);
    };
    std::vector<bool> isKept(original_.messages.size());
    for (size_t place = 0; place < changed.messages.size(); ++place) {
      const Message& message = changed.messages[place];
      const auto found = index_.find(message.label);
      if (found == index_.end()) {
        note(Change::Kind::Add, nullptr, {&message, nullptr, place});
        continue;
      }
      isKept[found->second] = true;
      const Message& before = original_.messages[found->second];
      if (before != message) note(Change::Kind::Set, &before, {&message});
    }
    for (size_t i = 0; i < isKept.size(); ++i) {
      if (!isKept[i]) note(Change::Kind::Remove, &original_.messages[i], {});
    }
  }

  void findConflict(std::string_view path, std::span<const size_t> changes) {
    if (changes.size() < 2) return;
    Conflict conflict{.path = std::string(path)};
    bool isRemoved = false;
    for (const size_t change : changes) {
      auto side = std::ranges::find_if(conflict.sides, [&](const Conflict::Side& known) {
        return outcomes_[known.changes[0]].agreesWith(outcomes_[change]);
      });
      if (side == conflict.sides.end()) side = conflict.sides.emplace(side);
      side->mods.push_back(changes_[change].mod);
      side->changes.push_back(change);
      isRemoved = isRemoved || changes_[change].kind == Change::Kind::Remove;
    }
    if (conflict.sides.size() < 2) return;
    conflict.reason = "changed in different ways";
    if (changes_[changes[0]].kind == Change::Kind::Add) conflict.reason = "added in different ways";
    if (isRemoved) conflict.reason = "removed by one mod and changed by another";
    conflicts_.push_back(std::move(conflict));
  }

  // New messages go last, by their places in their mods, so that the order of the mods is no
  // matter.
  void addMessages(const std::vector<bool>& isTaken, MessageFile& file) const {
    std::vector<const Outcome*> added;
    for (size_t i = 0; i < changes_.size(); ++i) {
      if (isTaken[i] && changes_[i].kind == Change::Kind::Add) added.push_back(&outcomes_[i]);
    }
    std::ranges::stable_sort(added, {}, [](const Outcome* outcome) {
      return std::tie(outcome->place, outcome->message->label);
    });
    HashSet<std::string_view> seen;
    for (const Outcome* outcome : added) {
      if (seen.insert(outcome->message->label).second) file.messages.push_back(*outcome->message);
    }
  }

  Edited take(const std::vector<bool>& isTaken) const {
    MessageFile file = original_;
    for (size_t i = 0; i < changes_.size(); ++i) {
      const Outcome& outcome = outcomes_[i];
      if (!isTaken[i] || changes_[i].kind == Change::Kind::Add) continue;
      if (outcome.header != nullptr) {
        file.header = *outcome.header;
      } else {
        file.messages[index_.at(changes_[i].path)] =
            outcome.message != nullptr ? *outcome.message : Message();
      }
    }
    std::erase_if(file.messages, [](const Message& message) { return message.label.empty(); });
    addMessages(isTaken, file);

    bool mixesHeaders = file.header != original_.header;
    std::optional<Layout> modsLayout;
    for (const ModelPtr& mod : mods_) {
      const MessageFile& changed = contentOf(*mod);
      mixesHeaders = mixesHeaders || changed.header != file.header || changed.order != file.order;
      modsLayout = std::max(modsLayout, std::optional(changed.layout));
    }
    if (original_.messages.empty() && modsLayout) file.layout = *modsLayout;
    std::vector<std::string> errors = settle(file, original_, mixesHeaders);
    checkFixedOrder(file, errors);
    return {editedModel(*model_, std::move(file), errors)};
  }

  // A table that is not understood fits only the messages that it came with.
  void checkFixedOrder(const MessageFile& file, std::vector<std::string>& errors) const {
    if (!errors.empty() || !file.header.fixedCount) return;
    for (const ModelPtr& mod : mods_) {
      const MessageFile& changed = contentOf(*mod);
      if (changed.header != file.header || haveSameLabelsInOrder(changed, file)) continue;
      errors.push_back(
          format("{} has its messages in another order, and a table about them that "
                 "is not understood",
                 quoted(mod->name())));
    }
  }

  ModelPtr model_;
  std::vector<ModelPtr> mods_;
  const MessageFile& original_;
  HashMap<std::string_view, size_t> index_;
  std::vector<Change> changes_;
  std::vector<Outcome> outcomes_;  // one for each change
  HashMap<std::string_view, std::vector<size_t>> changesAt_;
  std::vector<Conflict> conflicts_;
};

}  // namespace

std::unique_ptr<Merging> mergeMessages(ModelPtr original, std::vector<ModelPtr> mods) {
  return std::make_unique<MessageMerging>(std::move(original), std::move(mods));
}

}  // namespace lw::msbt
