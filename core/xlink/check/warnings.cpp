#include <algorithm>
#include <set>

#include "base/format.h"
#include "xlink/check/check.h"
#include "xlink/compare.h"

namespace lw::xlink {
namespace {

class WarningFinder {
 public:
  WarningFinder(const User& user, Module module, const Store& store)
      : user_(user), tables_(user.tables), module_(module), store_(store) {}

  // With each finding goes what it is about, which stays the same when other parts move.
  using Identity = std::tuple<PartKind, uint32_t, std::string>;

  void find() {
    checkParams(user_.params);
    checkTables();
    checkHolders();
    std::set<std::pair<PartKind, Guid>> guids;
    forEachTrigger(user_, [&](const Trigger& trigger, Part part, const Property*) {
      moveTo(part, trigger.guid);
      if (!guids.emplace(part.kind, trigger.guid).second) {
        report({}, format("another trigger of this user has the GUID {}", hashText(trigger.guid)));
      }
      if (trigger.type == TriggerType::FrameWindow && trigger.end <= trigger.start) {
        report("End", "this frame window does not end after its start, so it never fires");
      }
      checkParams(trigger.overwrites);
    });
  }

  Findings findings;
  std::vector<Identity> identities;

 private:
  void moveTo(Part part, uint32_t identity) {
    part_ = part;
    identity_ = identity;
  }

  void report(std::string_view word, std::string message) {
    identities.emplace_back(part_.kind, identity_, message);
    findings.push_back({Severity::Warning, part_, word, std::move(message)});
  }

  void checkDeclared(Property property) {
    const std::string_view name = store_[property.name];
    if (property.scope != Scope::Local ||
        std::ranges::binary_search(user_.localProperties, name, {},
                                   [&](StringId other) { return store_[other]; })) {
      return;
    }
    report(name, format("{} is not in this user's LocalProperties, so the game does not update it",
                        quoted(name)));
  }

  void checkCurve(std::string_view name, const Curve& curve) {
    const auto problem = [&](std::string_view what) {
      report(name, format("the curve of {} {}", quoted(name), what));
    };
    checkDeclared(curve.property);
    if (curve.property.scope == Scope::Global && curve.update != CurveUpdate::Global) {
      problem("has a global property, so its UpdateType will read back as Global");
    }
    if (curve.property.scope == Scope::Local && curve.update == CurveUpdate::Global) {
      problem("has a local property, but the UpdateType of a global one");
    }
    if (curve.unknown < 0) problem("has a negative Unknown, which makes it give infinity");
    if (curve.points.empty()) {
      problem("has no points");
    } else if (curve.type == CurveType::Constant && curve.points.size() > 1) {
      problem("is Constant, so only its last point counts");
    }
    if (!std::ranges::is_sorted(curve.points, {},
                                [](CurvePoint point) { return point.x.value(); })) {
      problem("has its points out of order");
    }
  }

  void checkParams(SetId set) {
    for (const Param& param : store_[set]) {
      const std::string_view name = store_[param.name];
      if (param.kind == ValueKind::Curve) checkCurve(name, store_.curves[param.data]);
      if (param.kind == ValueKind::Arrange && module_ == Module::ELink) {
        report(name, format("{} is an ARRANGE list, which only SLink uses", quoted(name)));
      }
      if (param.kind != ValueKind::Random) continue;
      if (const Random& random = store_.randoms[param.data];
          random.min.value() > random.max.value()) {
        report(name, format("the random range of {} has its Min above its Max", quoted(name)));
      }
    }
  }

  void checkTables() {
    std::set<StringId> keys;
    forEachChild(tables_, kNone, [&](uint32_t root) {
      moveTo({PartKind::Table, root}, tables_[root].guid);
      if (keys.insert(tables_[root].key).second) return;
      report({}, format("another top-level call table has the key {}; the game finds only one",
                        quoted(store_[tables_[root].key])));
    });
    for (uint32_t i = 0; i < tables_.size(); ++i) {
      const CallTable& table = tables_[i];
      moveTo({PartKind::Table, i}, table.guid);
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
    forEachChild(tables_, parent, [&](uint32_t child) {
      moveTo({PartKind::Table, child}, tables_[child].guid);
      if (earlier.contains({})) {
        report({}, "this case is never reached: it comes after the default, (_)");
      } else if (!earlier.insert(tables_[child].condition).second) {
        report({}, "this case is never reached: an earlier one has the same comparison");
      }
    });
  }

  void checkWeights(uint32_t parent) {
    bool anyPositive = tables_[parent].descendants == 0;
    forEachChild(tables_, parent, [&](uint32_t child) {
      const float weight = Float{tables_[child].condition.value}.value();
      moveTo({PartKind::Table, child}, tables_[child].guid);
      anyPositive = anyPositive || weight > 0;
      if (weight < 0) report({}, "this child has a negative weight");
    });
    moveTo({PartKind::Table, parent}, tables_[parent].guid);
    if (!anyPositive) report("Execute", "no child has a weight above 0, so nothing plays");
  }

  void checkHolders() {
    uint32_t index = 0;
    for (const ActionSlot& slot : user_.slots) {
      for (const Action& action : slot.actions) {
        moveTo({PartKind::Action, index++}, static_cast<uint32_t>(action.name));
        if (action.triggers.empty()) report({}, "this action has no triggers");
      }
    }
    index = 0;
    for (const WatchedProperty& watch : user_.watches) {
      moveTo({PartKind::Watch, index++}, static_cast<uint32_t>(watch.property.name));
      checkDeclared(watch.property);
      if (watch.triggers.empty()) report({}, "this property has no triggers");
    }
  }

  const User& user_;
  std::span<const CallTable> tables_;
  Module module_;
  const Store& store_;
  Part part_;
  uint32_t identity_ = 0;
};

}  // namespace

Findings findWarnings(const User& user, Module module, const Store& store, const User* former) {
  if (former != nullptr && sameContent(user, *former)) return {};
  WarningFinder now(user, module, store);
  now.find();
  if (former == nullptr || now.findings.empty()) return std::move(now.findings);

  WarningFinder before(*former, module, store);
  before.find();
  const std::set<WarningFinder::Identity> known(before.identities.begin(), before.identities.end());
  Findings added;
  for (size_t i = 0; i < now.findings.size(); ++i) {
    if (!known.contains(now.identities[i])) added.push_back(std::move(now.findings[i]));
  }
  return added;
}

}  // namespace lw::xlink
