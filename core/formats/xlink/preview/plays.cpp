#include "formats/xlink/preview/plays.h"

#include "base/error.h"
#include "base/format.h"
#include "base/spelling.h"
#include "formats/xlink/preview/event.h"
#include "formats/xlink/preview/totals.h"

namespace lw::xlink {
namespace {

Verdict takenIf(bool holds) { return holds ? Verdict::Taken : Verdict::PassedOver; }

class CauseLister {
 public:
  CauseLister(const UserContent& user, const Format& format, const Situation& situation,
              const Store& store, std::optional<std::string_view> key)
      : user_(user),
        situation_(situation),
        store_(store),
        key_(key),
        walker_(user, format, situation, store) {}

  Plays list() && {
    forEachChild(user_.tables, kNone, [&](uint32_t table) { addKey(table); });
    for (const ActionSlot& slot : user_.slots) addSlot(slot);
    for (const WatchedProperty& watch : user_.watches) {
      for (const Trigger& trigger : watch.triggers) addPropertyTrigger(trigger, watch.property);
    }
    for (const Trigger& trigger : user_.alwaysTriggers) addAlwaysTrigger(trigger);
    if (key_ && plays_.causes.empty()) addNestedKeys();
    plays_.complete = walker_.listedEverything();
    return std::move(plays_);
  }

 private:
  void add(Cause cause, uint32_t table, SetId overwrites, Settings implied = {}) {
    if (key_ && store_[user_.tables[table].key] != *key_) return;
    for (const auto& [property, setting] : situation_.now) implied[property] = setting;
    cause.steps = walker_.emit(table, overwrites, implied);
    cause.assets = totalsOf(cause.steps, user_.tables);
    plays_.causes.push_back(std::move(cause));
  }

  Part next(PartKind kind) { return {kind, counts_[kind]++}; }

  void addKey(uint32_t table) {
    add({CauseKind::Key, {PartKind::Table, table}, "when the game asks for it"}, table,
        SetId::Empty);
  }

  void addNestedKeys() {
    for (uint32_t table = 0; table < user_.tables.size(); ++table) addKey(table);
    if (!plays_.causes.empty()) return;
    std::vector<std::string_view> keys;
    keys.reserve(user_.tables.size());
    for (const CallTable& table : user_.tables) keys.push_back(store_[table.key]);
    throw Error(format("this user has no key {}{}", quoted(*key_), didYouMean(*key_, keys)));
  }

  const Action* actionFor(const ActionSlot& slot, const Setting* setting) const {
    if (setting == nullptr) return nullptr;
    const auto found = std::ranges::find_if(slot.actions, [&](const Action& action) {
      const std::string_view name = store_[action.name];
      return action.prefix ? setting->name.starts_with(name) : setting->name == name;
    });
    return found != slot.actions.end() ? &*found : nullptr;
  }

  // The change of action that the situation describes.
  struct Handover {
    const Setting* now;
    const Setting* before;
    const Action* entered;
    const Action* left;
  };

  void addSlot(const ActionSlot& slot) {
    const Property property = {Scope::ActionSlot, slot.name};
    Handover change = {settingOf(situation_.now, property), settingOf(situation_.before, property)};
    change.entered = actionFor(slot, change.now);
    change.left = actionFor(slot, change.before);
    for (const Action& action : slot.actions) {
      for (const Trigger& trigger : action.triggers) {
        Cause cause = {CauseKind::Action, next(PartKind::ActionTrigger)};
        cause.slot = slot.name;
        cause.action = &action;
        placeInAction(cause, trigger);
        cause.verdict = judge(cause, trigger, change);
        if (cause.verdict == Verdict::Taken && cause.moment == Moment::Leave &&
            change.entered != nullptr) {
          cause.remarks.push_back({"going to another listed action also ends this one", true});
        }
        Settings implied;
        if (!action.prefix && cause.moment != Moment::Leave) {
          implied[property] = Setting::parse(store_[action.name]);
        }
        add(std::move(cause), walker_.find(trigger.target), trigger.overwrites, std::move(implied));
      }
    }
  }

  void placeInAction(Cause& cause, const Trigger& trigger) {
    const bool observed = walker_.isObserved(walker_.find(trigger.target));
    const bool windowed = trigger.type == TriggerType::FrameWindow;
    if (trigger.type == TriggerType::OnLeave || (windowed && trigger.start == -1)) {
      cause.moment = Moment::Leave;
      cause.when = "as the action ends";
    } else if (!windowed) {
      cause.moment = Moment::Enter;
      cause.when = "as the action starts";
      if (trigger.type == TriggerType::Previous) {
        cause.when += format(", if it follows {}", store_[trigger.previousAction]);
      }
    } else if (trigger.end <= std::max(trigger.start, 0) || (trigger.start < 0 && !observed)) {
      cause.when = "never";
      cause.remarks.push_back({"no frame of the action opens its window", true});
    } else {
      placeWindow(cause, trigger, observed);
    }
  }

  static void placeWindow(Cause& cause, const Trigger& trigger, bool observed) {
    cause.moment = Moment::Frames;
    cause.start = std::max(trigger.start, 0);
    cause.when = format("at frame {}", cause.start);
    if (trigger.end != Trigger().end) {
      cause.end = trigger.end;
      cause.when += format(", fading at frame {}", trigger.end);
    }
    if (trigger.oneshot) {
      cause.remarks.push_back({"only once, even if the animation loops"});
    } else {
      cause.remarks.push_back({observed ? "again whenever it has ended within the window"
                                        : "again each time the animation loops",
                               true});
    }
  }

  Verdict judge(const Cause& cause, const Trigger& trigger, const Handover& change) const {
    if (cause.moment == Moment::Never) return Verdict::PassedOver;
    const bool bothKnown = change.now != nullptr && change.before != nullptr;
    const bool stays = bothKnown && change.now->name == change.before->name;
    if (cause.moment == Moment::Leave) {
      if (change.before == nullptr) {
        return change.now == nullptr ? Verdict::Possible : Verdict::PassedOver;
      }
      if (change.left != cause.action || stays) return Verdict::PassedOver;
      return bothKnown ? Verdict::Taken : Verdict::Possible;
    }
    if (trigger.type == TriggerType::Previous && change.before != nullptr &&
        change.before->name != store_[trigger.previousAction]) {
      return Verdict::PassedOver;
    }
    if (change.now == nullptr) return Verdict::Possible;
    if (change.entered != cause.action) return Verdict::PassedOver;
    if (trigger.type == TriggerType::Previous && change.before == nullptr) return Verdict::Possible;
    return takenIf(!stays || cause.moment == Moment::Frames);
  }

  void addPropertyTrigger(const Trigger& trigger, Property watched) {
    Cause cause = {CauseKind::Property, next(PartKind::PropertyTrigger),
                   "when " + describe(trigger.condition, watched, store_)};
    cause.watched = watched;
    const Setting* now = settingOf(situation_.now, watched);
    const Setting* before = settingOf(situation_.before, watched);
    cause.verdict = test(trigger.condition, now, store_);
    if (trigger.lazy) cause.remarks.push_back({"lazy: not at the outset, only after a change"});
    if (cause.verdict == Verdict::Taken) {
      const bool changed = before != nullptr && (before->number ? before->number != now->number
                                                                : before->name != now->name);
      if (trigger.lazy) {
        cause.verdict = takenIf(changed);
      } else if (before != nullptr && test(trigger.condition, before, store_) == Verdict::Taken) {
        cause.verdict = Verdict::PassedOver;
        cause.remarks.push_back({"it has fired already"});
      }
    } else if (cause.verdict == Verdict::PassedOver &&
               test(trigger.condition, before, store_) == Verdict::Taken) {
      cause.remarks.push_back({"what it started fades now", true});
    }
    Settings implied;
    if (const auto only = onlyMatch(trigger.condition, store_)) implied[watched] = *only;
    add(std::move(cause), walker_.find(trigger.target), trigger.overwrites, std::move(implied));
  }

  void addAlwaysTrigger(const Trigger& trigger) {
    const uint32_t table = walker_.find(trigger.target);
    Cause cause = {CauseKind::Always, next(PartKind::AlwaysTrigger), "as the actor appears",
                   Verdict::Taken};
    if (walker_.isObserved(table)) cause.remarks.push_back({"again whenever it has ended"});
    add(std::move(cause), table, trigger.overwrites);
  }

  const UserContent& user_;
  const Situation& situation_;
  const Store& store_;
  std::optional<std::string_view> key_;
  EventWalker walker_;
  ByPartKind<uint32_t> counts_;
  Plays plays_;
};

}  // namespace

Plays whatPlays(const UserContent& user, const Format& format, const Situation& situation,
                const Store& store, std::optional<std::string_view> key) {
  return CauseLister(user, format, situation, store, key).list();
}

std::string percentText(double chance) { return format("{:.4g}%", 100 * chance); }

}  // namespace lw::xlink
