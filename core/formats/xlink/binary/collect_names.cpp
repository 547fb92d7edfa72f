#include "formats/xlink/binary/collect_names.h"

#include "formats/xlink/limits.h"

namespace lw::xlink {

NameCollector::NameCollector(NameTable& names, const Layout& layout, const Store& store)
    : names_(names),
      store_(store),
      enumLimit_(layout.comparison.enumIndex.size == 2 ? kMaxShortIndexed : kNone),
      setsSeen_(store.setCount()) {}

void NameCollector::addUser(const User& user, Part& current) {
  addSet(user.params);
  for (const StringId name : user.localProperties) names_.addProperty({Scope::Local, name});
  for (const ActionSlot& slot : user.slots) {
    names_.add(slot.name);
    for (const Action& action : slot.actions) names_.add(action.name);
  }
  for (const WatchedProperty& watch : user.watches) names_.addProperty(watch.property);
  for (uint32_t i = 0; i < user.tables.size(); ++i) {
    current = {PartKind::Table, i};
    addTable(user.tables, i);
  }
  forEachTrigger(user, [&](const Trigger& trigger, Part part, const Property* watched) {
    current = part;
    addSet(trigger.overwrites);
    if (trigger.type == TriggerType::Previous) names_.add(trigger.previousAction);
    if (watched != nullptr) addComparison(trigger.condition, *watched);
  });
}

void NameCollector::addSet(SetId set) {
  if (setsSeen_[static_cast<size_t>(set)]) return;
  setsSeen_[static_cast<size_t>(set)] = true;
  for (const Param& param : store_[set]) {
    if (param.kind == ValueKind::String) names_.add(param.string());
    if (param.kind == ValueKind::Curve) names_.addProperty(store_.curves[param.data].property);
    if (param.kind == ValueKind::Arrange) {
      for (const ArrangeGroup& group : store_.arranges[param.data]) names_.add(group.name);
    }
  }
}

void NameCollector::addTable(std::span<const CallTable> tables, uint32_t index) {
  const CallTable& table = tables[index];
  names_.add(table.key);
  addSet(table.params);
  if (hasSubject(table.body)) {
    names_.addProperty(table.subject);
    forEachChild(tables, index,
                 [&](uint32_t child) { addComparison(tables[child].condition, table.subject); });
  } else if (table.body == Body::Grid) {
    const Grid& grid = store_.grids[table.grid];
    names_.addProperty(grid.rowProperty);
    names_.addProperty(grid.columnProperty);
    for (const StringId name : grid.rows) addValue(name, grid.rowProperty);
    for (const StringId name : grid.columns) addValue(name, grid.columnProperty);
  }
}

void NameCollector::addValue(StringId name, Property of) {
  if (of.scope == Scope::Local) {
    names_.addLocalEnum(name, enumLimit_);
  } else {
    names_.add(name);
  }
}

void NameCollector::addComparison(const Condition& condition, Property tested) {
  if (condition.comparesName()) addValue(condition.name(), tested);
}

}  // namespace lw::xlink
