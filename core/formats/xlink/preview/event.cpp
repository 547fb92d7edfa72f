#include "formats/xlink/preview/event.h"

#include <cmath>
#include <utility>

#include "base/format.h"
#include "base/index_of.h"
#include "formats/xlink/limits.h"
#include "formats/xlink/preview/assets.h"

namespace lw::xlink {
namespace {

constexpr size_t kDeepest = kMaxNesting + kMaxJumpDepth;

bool keepsChoosing(Body body) {
  return body == Body::Switch || body == Body::BlendBy || body == Body::Grid;
}

}  // namespace

EventWalker::EventWalker(const UserContent& user, const Format& format, const Situation& situation,
                         const Store& store)
    : tables_(user.tables),
      format_(format),
      situation_(&situation),
      store_(&store),
      byGuid_(user.tables),
      observed_(user.tables.size()) {}

bool EventWalker::loops(const CallTable& asset) const {
  return isForcedToLoop(asset, format_, *store_) ||
         contains(situation_->loops, assetNameOf(asset, *store_));
}

bool EventWalker::isObserved(uint32_t table, size_t depth) {
  if (table == kNone || depth > kDeepest) return false;
  if (observed_[table]) return *observed_[table];
  const CallTable& one = tables_[table];
  bool observed = one.emitCount < 0 || (one.body == Body::Asset && loops(one));
  observed_[table] = observed;
  if (one.jump) observed = observed || isObserved(find(*one.jump), depth + 1);
  forEachChild(tables_, table,
               [&](uint32_t child) { observed = observed || isObserved(child, depth + 1); });
  observed_[table] = observed;
  return observed;
}

std::vector<Step> EventWalker::emit(uint32_t table, SetId overwrites, const Settings& settings) {
  overwrites_ = overwrites;
  visit({table}, settings);
  return std::exchange(steps_, {});
}

EventWalker::Fate EventWalker::visit(Step step, const Settings& settings) {
  const size_t at = steps_.size();
  const CallTable& table = tables_[step.table];
  step.observed = isObserved(step.table);
  steps_.push_back(std::move(step));
  stepsLeft_ -= std::min<size_t>(stepsLeft_, 1);
  if (table.body == Body::Asset) return repeat(at, playAsset(at, settings));
  if (stepsLeft_ == 0 || steps_[at].depth >= kDeepest) {
    complete_ = false;
    steps_[at].remarks.push_back({"there are too many paths to list what is under this"});
    return {.finishes = 1, .inDoubt = true};
  }
  return repeat(at, runContainer(at, settings));
}

EventWalker::Fate EventWalker::visitChild(size_t parent, Choice choice, const Settings& settings) {
  const Step& above = steps_[parent];
  Step step = {choice.table, above.depth + 1, std::move(choice.condition),
               std::max(above.verdict, choice.verdict)};
  step.chance = step.verdict == Verdict::PassedOver ? 0 : above.chance * choice.share;
  step.gain = choice.gain ? *choice.gain * above.gain.value_or(1) : above.gain;
  step.remarks = std::move(choice.remarks);
  if (choice.implied.empty()) return visit(std::move(step), settings);
  choice.implied.insert(settings.begin(), settings.end());
  return visit(std::move(step), choice.implied);
}

EventWalker::Fate EventWalker::playAsset(size_t at, const Settings& settings) {
  Step& step = steps_[at];
  const CallTable& asset = tables_[step.table];
  step.asset = assetNameOf(asset, *store_);
  step.values = valuesOf(asset, overwrites_, settings, *store_);
  step.loops = loops(asset);
  if (!step.loops) return {.finishes = 1};
  if (!hasDuration(step.values, *store_)) {
    step.remarks.push_back({"loops"});
    return {.runsOn = 1};
  }
  step.remarks.push_back({"loops until its Duration runs out", true});
  return {.finishes = 1};
}

EventWalker::Fate EventWalker::runContainer(size_t at, const Settings& settings) {
  const CallTable& table = tables_[steps_[at].table];
  if (table.body == Body::Jump) {
    if (table.jump) return visitChild(at, {find(*table.jump)}, settings);
    steps_[at].remarks.push_back({"jumps nowhere"});
    return {};
  }
  std::vector<Choice> choices = choicesOf(tables_, steps_[at].table, settings, *store_);
  const bool matches = std::ranges::any_of(
      choices, [](const Choice& one) { return one.verdict != Verdict::PassedOver; });
  std::vector<Remark>& remarks = steps_[at].remarks;
  if (!matches && steps_[at].verdict != Verdict::PassedOver) {
    remarks.push_back({keepsChoosing(table.body) ? "nothing matches" : "no child has a chance",
                       table.body == Body::Grid || table.body == Body::BlendBy});
  }
  if (table.body == Body::RandomNoRepeat) {
    remarks.push_back({"after the first time, it leaves out its previous choice", true});
  }
  const bool watches = keepsChoosing(table.body) && steps_[at].observed;
  if (watches) remarks.push_back({"chooses again on every frame"});

  Fate fate;
  if (table.body == Body::Sequence) {
    fate = runInTurn(at, std::move(choices), settings);
  } else if (table.body == Body::Blend || table.body == Body::BlendBy) {
    fate = runTogether(at, std::move(choices), settings);
  } else {
    fate = runOneOf(at, std::move(choices), settings);
  }
  return watches ? Fate{.runsOn = 1} : fate;
}

EventWalker::Fate EventWalker::runOneOf(size_t at, std::vector<Choice> choices,
                                        const Settings& settings) {
  Fate all;
  std::optional<Fate> shortest;
  for (Choice& choice : choices) {
    const Verdict verdict = choice.verdict;
    const double share = choice.share;
    const Fate one = visitChild(at, std::move(choice), settings);
    if (verdict == Verdict::Taken) {
      all = {all.finishes + share * one.finishes, all.runsOn + share * one.runsOn,
             all.inDoubt || one.inDoubt};
    } else if (verdict == Verdict::Possible && (!shortest || one.runsOn < shortest->runsOn)) {
      shortest = {one.finishes, one.runsOn, true};
    }
  }
  return shortest.value_or(all);
}

EventWalker::Fate EventWalker::runTogether(size_t at, std::vector<Choice> choices,
                                           const Settings& settings) {
  double allFail = 1;
  double noneRunsOn = 1;
  bool inDoubt = false;
  for (Choice& choice : choices) {
    const Verdict verdict = choice.verdict;
    const Fate one = visitChild(at, std::move(choice), settings);
    if (verdict == Verdict::PassedOver) continue;
    inDoubt = inDoubt || one.inDoubt || verdict == Verdict::Possible;
    allFail *= one.fails();
    noneRunsOn *= 1 - one.runsOn;
  }
  return {noneRunsOn - allFail, 1 - noneRunsOn, inDoubt};
}

EventWalker::Fate EventWalker::runInTurn(size_t at, std::vector<Choice> choices,
                                         const Settings& settings) {
  const bool needsTelling = steps_[at].observed && format_.generation != Generation::A;
  Fate all;
  double reached = 1;
  double allFail = 1;
  std::vector<Remark> whyNot;
  for (Choice& choice : choices) {
    const Condition& carryOn = tables_[choice.table].condition;
    choice.share = reached;
    if (reached < 1) choice.remarks = whyNot;
    if (reached <= 0) {
      choice.verdict = Verdict::PassedOver;
    } else if (all.inDoubt && steps_[at].observed) {
      choice.verdict = Verdict::Possible;
      choice.condition = "the sequence gets this far";
    }
    const Fate one = visitChild(at, std::move(choice), settings);
    if (reached <= 0) continue;
    const bool stops = needsTelling && carryOn.value == 0 && one.finishes > 0;
    if (one.runsOn > 0) whyNot = {{"an earlier child can play for ever"}};
    if (stops) {
      whyNot = {{"the sequence needs observing, so it ends at a child without @ForceContinue = 1",
                 carryOn.kind == ConditionKind::None}};
    }
    all.inDoubt = all.inDoubt || one.inDoubt;
    all.runsOn += reached * one.runsOn;
    allFail *= one.fails();
    reached *= std::max(0.0, one.fails() + (stops ? 0 : one.finishes));
  }
  all.finishes = 1 - all.runsOn - allFail;
  return all;
}

// A restart that fails finishes the call table.
EventWalker::Fate EventWalker::repeat(size_t at, Fate once) {
  const int32_t count = tables_[steps_[at].table].emitCount;
  if (count == 0 || count == 1) return once;
  steps_[at].remarks.push_back({count < 0 ? "repeats for ever" : format("runs {} times", count)});
  const double starts = once.finishes + once.runsOn;
  constexpr double kRounding = 1e-12;
  double runsOn = count < 0 ? 1 : 0;
  if (once.finishes < 1 - kRounding) {
    const double allFinish = count < 0 ? 0 : std::pow(once.finishes, count);
    runsOn = once.runsOn * (1 - allFinish) / (1 - once.finishes);
  }
  return {starts - runsOn, runsOn, once.inDoubt};
}

}  // namespace lw::xlink
