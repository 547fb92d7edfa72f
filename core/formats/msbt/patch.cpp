#include "formats/msbt/patch.h"

#include <algorithm>

#include "base/crc32.h"
#include "base/format.h"
#include "formats/msbt/paths.h"
#include "formats/msbt/settings.h"
#include "formats/msbt/values.h"

namespace lw::msbt {
namespace {

// Looking for a similar label reads them all.
constexpr size_t kMostSuggestions = 10;

using StepValues = std::array<std::optional<std::string>, 4>;

struct Step {
  const Block& block;
  LabelPattern pattern;
  StepValues values;
  StepValues guards;
};

class Patcher {
 public:
  Patcher(std::string_view patch, const MessageFile& original, OnMismatch onMismatch)
      : source_(patch),
        lines_(patch),
        original_(original),
        file_(original),
        onMismatch_(onMismatch) {
    for (size_t i = 0; i < file_.messages.size(); ++i) index_.emplace(file_.messages[i].label, i);
  }

  Patched run() {
    const std::vector<Block> blocks = source_.readBlocks(TextKind::Patch);
    if (source_.errorCount() > 0) return {{}, std::move(source_.diagnostics)};
    if (!blocks[0].settings.empty()) {
      source_.report(blocks[0].settings[0].key, "in a patch, settings go under a line 'Header'");
    }
    for (const Block& block : std::span(blocks).subspan(1)) runBlock(block);
    std::erase_if(file_.messages, [](const Message& message) { return message.label.empty(); });
    if (source_.errorCount() == 0) {
      for (std::string& reason : settle(file_, original_, hasNewHeader_)) {
        source_.report(blocks[0].line, std::move(reason));
      }
    }
    return {std::move(file_), std::move(source_.diagnostics), std::move(counts_)};
  }

 private:
  // Whether the step goes ahead all the same.
  bool mismatch(std::string_view place, const std::string& what) {
    if (onMismatch_ == OnMismatch::Fail) {
      source_.report(place, "conflict: " + what);
      return false;
    }
    const bool takesPatch = onMismatch_ == OnMismatch::TakePatch;
    source_.report(place, format("{}; the {} wins", what, takesPatch ? "patch" : "file"),
                   Severity::Warning);
    return takesPatch;
  }

  void runBlock(const Block& block) {
    if (block.verb == "Header" && !block.label) {
      replaceHeader(block);
    } else if (!block.label) {
      source_.report(block.line, format("expected a label in brackets after {}", block.verb));
    } else if (block.verb.empty() || block.verb == "Header") {
      source_.report(block.line, "expected Edit, Add or Remove before this label");
    } else if (const std::optional<Step> step = readStep(block)) {
      if (block.verb == "Add") {
        add(*step);
      } else {
        change(*step);
      }
    }
  }

  void replaceHeader(const Block& block) {
    std::optional<uint32_t> was;
    source_.attempt(block.rest, [&] {
      Words words(block.rest);
      if (words.accept("was")) was = static_cast<uint32_t>(words.number(0, kMostU32));
      words.expectEnd();
    });
    MessageFile wanted{file_.order, file_.header, file_.layout};
    readSettings(block.settings, wanted, source_);
    if (wanted.order != file_.order) source_.report(block.line, "a patch keeps the byte order");
    if (was && *was != checksumOf(file_.header) && wanted.header != file_.header &&
        !mismatch(block.line, "the header is neither the one that it was nor the new one")) {
      return;
    }
    hasNewHeader_ = true;
    file_.header = std::move(wanted.header);
    file_.layout = std::move(wanted.layout);
  }

  std::optional<Step> readStep(const Block& block) {
    std::optional<Step> step;
    const size_t errorsBefore = source_.errorCount();
    source_.attempt(*block.label, [&] { step.emplace(Step{block, LabelPattern(*block.label)}); });
    if (!step) return step;
    for (const Field field : kFields) {
      if (!block.values[field].empty()) {
        step->values[field] = source_.valueOf(field, block.values[field], file_);
      }
      if (!block.guards[field].empty()) step->guards[field] = guardOf(field, block.guards[field]);
    }
    const auto isSet = [](const std::optional<std::string>& value) { return value.has_value(); };
    if (source_.errorCount() > errorsBefore) return std::nullopt;
    const bool hasValues = std::ranges::any_of(step->values, isSet);
    if (block.verb == "Edit" && !hasValues) {
      source_.report(block.line, "this step changes nothing; give the new text after |");
    } else if (block.verb == "Remove" && hasValues) {
      source_.report(block.line, "each line under Remove starts with 'was'");
    } else if (block.verb == "Add" && std::ranges::any_of(step->guards, isSet)) {
      source_.report(block.line, "what is added has no 'was'; use Edit");
    } else if (block.verb == "Add" && step->pattern.hasWildcard()) {
      source_.report(*block.label, "Add takes one label, with no wildcard");
    }
    return source_.errorCount() > errorsBefore ? std::nullopt : step;
  }

  // A value that this file could not hold is simply not the one that it has.
  std::string guardOf(Field field, std::span<const std::string_view> lines) const {
    try {
      return tidyValue(field, joinLines(lines), original_);
    } catch (const Error&) {
      return joinLines(lines);
    }
  }

  void add(const Step& step) {
    Message message{step.pattern.label()};
    for (const Field field : kFields) message.values[field] = step.values[field].value_or("");
    const auto [found, isNew] = index_.try_emplace(message.label, file_.messages.size());
    if (isNew) {
      file_.messages.push_back(std::move(message));
    } else if (file_.messages[found->second] != message &&
               mismatch(*step.block.label,
                        format("there is already another message {}", quoted(message.label)))) {
      file_.messages[found->second] = std::move(message);
    }
  }

  void change(const Step& step) {
    if (!step.pattern.hasWildcard()) {
      const auto found = index_.find(step.pattern.label());
      if (found != index_.end()) {
        changeOne(step, file_.messages[found->second]);
      } else {
        miss(step);
      }
      return;
    }
    size_t fitting = 0;
    size_t changed = 0;
    for (Message& message : file_.messages) {
      if (message.label.empty() || !step.pattern.fits(message.label)) continue;
      ++fitting;
      changed += changeOne(step, message) ? 1 : 0;
    }
    if (fitting == 0) source_.report(*step.block.label, describeMissing(file_, step.pattern));
    counts_.push_back({lines_.position(source_.offsetOf(step.block.line)).line, changed});
  }

  void miss(const Step& step) {
    const std::string what =
        describeMissing(++misses_ <= kMostSuggestions ? file_ : MessageFile(), step.pattern);
    if (step.block.verb == "Remove") {
      source_.report(*step.block.label, "nothing is removed, since " + what, Severity::Warning);
    } else if (!step.values[Text] && onMismatch_ == OnMismatch::TakePatch) {
      source_.report(*step.block.label, "this step is left out, since " + what, Severity::Warning);
    } else if (mismatch(*step.block.label, what)) {
      add(step);
    }
  }

  bool changeOne(const Step& step, Message& message) {
    for (const Field field : kFields) {
      const std::string& now = message.values[field];
      if (!step.guards[field] || now == step.guards[field] || now == step.values[field]) continue;
      const std::string what =
          format("the {} of {} is now {}, which is neither this nor the new value",
                 kFieldNames[field], quoted(message.label), quoted(now));
      if (!mismatch(step.block.guards[field][0], what)) return false;
    }
    for (const Field field : kFields) {
      if (step.values[field]) message.values[field] = *step.values[field];
    }
    if (step.block.verb == "Remove") {
      index_.erase(message.label);
      message.label.clear();
    }
    return true;
  }

  Source source_;
  LineFinder lines_;
  const MessageFile& original_;
  MessageFile file_;  // a removed message stays to the end, with an empty label
  OnMismatch onMismatch_;
  HashMap<std::string, size_t> index_;
  std::vector<EditCount> counts_;
  size_t misses_ = 0;
  bool hasNewHeader_ = false;
};

}  // namespace

Patched applyPatch(std::string_view patch, const MessageFile& original, OnMismatch onMismatch) {
  return Patcher(patch, original, onMismatch).run();
}

uint32_t checksumOf(const Header& header) { return crc32(printHeader(header)); }

std::string writePatch(const MessageFile& original, const MessageFile& changed) {
  std::string out = "MSBT patch 1\n";
  if (original.header != changed.header) {
    out += format("\nHeader was 0x{:08X}\n{}", checksumOf(original.header),
                  printHeader(changed.header));
  }
  const auto kept = indexByLabel(changed);
  for (const Message& message : original.messages) {
    if (kept.contains(message.label)) continue;
    out += format("\nRemove [{}]\n", message.label);
    printValues(out, "was ", message.values);
  }
  const auto before = indexByLabel(original);
  for (const Message& message : changed.messages) {
    const auto found = before.find(message.label);
    if (found == before.end()) {
      out += format("\nAdd [{}]\n", message.label);
      printValues(out, "", message.values);
      continue;
    }
    const Values& old = original.messages[found->second].values;
    if (old == message.values) continue;
    out += format("\nEdit [{}]\n", message.label);
    for (const Field field : kFields) {
      if (old[field] == message.values[field]) continue;
      printValue(out, "", field, message.values[field]);
      printValue(out, "was ", field, old[field]);
    }
  }
  return out;
}

std::vector<std::string> settle(MessageFile& file, const MessageFile& original, bool mixesHeaders) {
  std::vector<std::string> reasons;
  for (Message& message : mixesHeaders ? std::span(file.messages) : std::span<Message>()) {
    try {
      for (const Field field : kFields) {
        message.values[field] = tidyValue(field, message.values[field], file);
      }
    } catch (const Error& error) {
      reasons.push_back(format("in {}, {}", quoted(message.label), error.what()));
    }
  }
  for (Fault& fault : faultsOf(file)) reasons.push_back(std::move(fault.reason));
  if (reasons.empty() && file.header.fixedCount && file.header == original.header &&
      !haveSameLabelsInOrder(file, original)) {
    reasons.emplace_back(
        "this file must keep its labels, since it has a table about them that is not understood");
  }
  renumber(file);
  return reasons;
}

}  // namespace lw::msbt
