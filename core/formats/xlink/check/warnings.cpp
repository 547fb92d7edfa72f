#include <algorithm>
#include <set>

#include "base/format.h"
#include "formats/xlink/check/linter.h"
#include "formats/xlink/check/open_values.h"
#include "formats/xlink/rules.h"

namespace lw::xlink {
namespace {

class WarningFinder {
 public:
  WarningFinder(const User& user, Module module, const Store& store, Linter& out)
      : user_(user), tables_(user.tables), module_(module), store_(store), out_(out) {}

  void find() {
    checkParams(user_.params);
    checkRoom();
    checkTables();
    checkHolders();
    std::set<std::pair<PartKind, Guid>> guids;
    forEachTrigger(user_, [&](const Trigger& trigger, Part part, const Property*) {
      out_.moveTo(part, trigger.guid);
      if (!guids.emplace(part.kind, trigger.guid).second) {
        out_.report({},
                    format("another trigger of this user has the GUID {}", hashText(trigger.guid)),
                    rules::kRepeatedGuid);
      }
      if (trigger.type == TriggerType::FrameWindow && trigger.end <= trigger.start) {
        out_.report("End", "this frame window does not end after its start, so it never fires");
      }
      checkParams(trigger.overwrites);
    });
  }

 private:
  // The file can hold more than the game can.
  void checkRoom() {
    constexpr size_t kMostProperties = 64;
    constexpr size_t kMostSlots = 32;
    if (user_.localProperties.size() > kMostProperties) {
      out_.report("LocalProperties",
                  format("the game gives a user at most {} local properties", kMostProperties));
    }
    if (user_.slots.size() > kMostSlots) {
      out_.report("ActionSlots",
                  format("the game gives a user at most {} action slots", kMostSlots));
    }
  }

  void checkDeclared(Property property) {
    constexpr size_t kLongestName = 63;
    const std::string_view name = store_[property.name];
    if (name.size() > kLongestName && property.scope != Scope::ActionSlot) {
      out_.report(name,
                  format("the game holds at most {} bytes of a property's name", kLongestName));
    }
    if (property.scope != Scope::Local ||
        std::ranges::binary_search(user_.localProperties, name, {},
                                   [&](StringId other) { return store_[other]; })) {
      return;
    }
    out_.report(name,
                format("{} is not in this user's LocalProperties, so the game does not update it",
                       quoted(name)),
                rules::kUndeclared);
  }

  void checkCurve(std::string_view name, const Curve& curve) {
    const auto problem = [&](std::string_view what, std::string_view rule = {}) {
      out_.report(name, format("the curve of {} {}", quoted(name), what), rule);
    };
    checkDeclared(curve.property);
    if (curve.property.scope == Scope::Global && curve.update != CurveUpdate::Global) {
      problem("has a global property, so its UpdateType will read back as Global",
              rules::kUpdateType);
    }
    if (curve.property.scope == Scope::Local && curve.update == CurveUpdate::Global) {
      problem("has a local property, but the UpdateType of a global one", rules::kUpdateType);
    }
    if (curve.unknown < 0) problem("has a negative Unknown, which makes it give infinity");
    if (curve.points.empty()) {
      problem("has no points");
    } else if (curve.type == CurveType::Constant && curve.points.size() > 1) {
      problem("is Constant, so only its last point counts");
    }
    if (!std::ranges::is_sorted(curve.points, {},
                                [](CurvePoint point) { return point.x.value(); })) {
      problem("has its points out of order", rules::kUnsortedPoints);
    }
  }

  void checkParams(SetId set) {
    for (const Param& param : store_[set]) {
      const std::string_view name = store_[param.name];
      if (param.kind == ValueKind::Curve) checkCurve(name, store_.curves[param.data]);
      if (param.kind == ValueKind::Arrange && module_ == Module::ELink) {
        out_.report(name, format("{} is an ARRANGE list, which only SLink uses", quoted(name)));
      }
      if (param.kind != ValueKind::Random) continue;
      if (const Random& random = store_.randoms[param.data];
          random.min.value() > random.max.value()) {
        out_.report(name, format("the random range of {} has its Min above its Max", quoted(name)),
                    rules::kSwappedRange);
      }
    }
  }

  void checkTables() {
    std::set<StringId> keys;
    forEachChild(tables_, kNone, [&](uint32_t root) {
      out_.moveToTable(user_, root);
      if (keys.insert(tables_[root].key).second) return;
      out_.report({},
                  format("another top-level call table has the key {}; the game finds only one",
                         quoted(store_[tables_[root].key])),
                  rules::kRepeatedKey);
    });
    for (uint32_t i = 0; i < tables_.size(); ++i) {
      const CallTable& table = tables_[i];
      out_.moveToTable(user_, i);
      checkParams(table.params);
      checkDeclared(table.subject);
      if (table.body == Body::Grid) {
        checkDeclared(store_.grids[table.grid].rowProperty);
        checkDeclared(store_.grids[table.grid].columnProperty);
      }
      if (table.body == Body::Switch) checkCases(i);
      if (conditionKindUnder(table.body) == ConditionKind::Weight) checkWeights(i);
    }
  }

  void checkCases(uint32_t parent) {
    std::set<Condition> earlier;
    OpenValues open;
    forEachChild(tables_, parent, [&](uint32_t child) {
      const Condition& condition = tables_[child].condition;
      out_.moveToTable(user_, child);
      if (earlier.contains({})) {
        out_.report({}, "this case is never reached: it comes after the default, (_)",
                    rules::kUnreachable);
      } else if (!earlier.insert(condition).second) {
        out_.report({}, "this case is never reached: an earlier one has the same comparison",
                    rules::kUnreachable);
      } else if (condition.kind == ConditionKind::Compare && !open.take(condition) &&
                 OpenValues().take(condition)) {
        out_.report({}, "this case is never reached: earlier ones match all that it does",
                    rules::kUnreachable);
      }
    });
  }

  void checkWeights(uint32_t parent) {
    bool anyPositive = tables_[parent].descendants == 0;
    forEachChild(tables_, parent, [&](uint32_t child) {
      const float weight = Float{tables_[child].condition.value}.value();
      out_.moveToTable(user_, child);
      anyPositive = anyPositive || weight > 0;
      if (weight < 0) out_.report({}, "this child has a negative weight");
    });
    out_.moveToTable(user_, parent);
    if (!anyPositive) out_.report("Execute", "no child has a weight above 0, so nothing plays");
  }

  void checkHolders() {
    uint32_t index = 0;
    for (const ActionSlot& slot : user_.slots) {
      std::set<std::pair<StringId, bool>> names;
      for (const Action& action : slot.actions) {
        out_.moveTo({PartKind::Action, index++}, static_cast<uint32_t>(action.name));
        if (action.triggers.empty()) out_.report({}, "this action has no triggers", rules::kEmpty);
        if (!names.emplace(action.name, action.prefix).second) {
          out_.report(
              {}, "this slot already has an action of this name; the game finds only the first");
        }
      }
    }
    index = 0;
    for (const WatchedProperty& watch : user_.watches) {
      out_.moveTo({PartKind::Watch, index++}, static_cast<uint32_t>(watch.property.name));
      checkDeclared(watch.property);
      if (watch.triggers.empty()) out_.report({}, "this property has no triggers", rules::kEmpty);
    }
  }

  const User& user_;
  std::span<const CallTable> tables_;
  Module module_;
  const Store& store_;
  Linter& out_;
};

}  // namespace

void lintWarnings(const User& user, Module module, const Store& store, Linter& out) {
  WarningFinder(user, module, store, out).find();
}

}  // namespace lw::xlink
