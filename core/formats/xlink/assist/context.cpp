#include "formats/xlink/assist/context.h"

#include <algorithm>

#include "formats/xlink/parts.h"

namespace lw::xlink::assist {
namespace {

class NameCounter {
 public:
  NameCounter(const Store& store, NameKind kind, std::string_view owner)
      : store_(store), kind_(kind), owner_(owner), uses_(store.stringCount()) {}

  void count(const User& user) {
    countParams(user.params);
    for (const StringId name : user.localProperties) note(NameKind::Local, name);
    for (const ActionSlot& slot : user.slots) {
      note(NameKind::Slot, slot.name);
      for (const Action& action : slot.actions) note(NameKind::Action, action.name, slot.name);
    }
    for (const WatchedProperty& watch : user.watches) countProperty(watch.property);
    forEachTrigger(user, [&](const Trigger& trigger, Part, const Property* watched) {
      countParams(trigger.overwrites);
      if (watched != nullptr) countCondition(trigger.condition, *watched);
    });
    for (uint32_t i = 0; i < user.tables.size(); ++i) countTable(user.tables, i);
  }

  std::vector<UsedName> finish() const {
    std::vector<UsedName> names;
    for (uint32_t id = 1; id < uses_.size(); ++id) {
      if (uses_[id] > 0) names.push_back({store_[static_cast<StringId>(id)], uses_[id]});
    }
    std::ranges::stable_sort(names, [](const UsedName& a, const UsedName& b) {
      return a.uses != b.uses ? a.uses > b.uses : a.name < b.name;
    });
    return names;
  }

 private:
  void note(NameKind kind, StringId name, StringId owner = StringId::Empty) {
    if (kind == kind_ && store_[owner] == owner_) ++uses_[static_cast<size_t>(name)];
  }

  void countProperty(Property property) {
    if (property.scope == Scope::Global) note(NameKind::Global, property.name);
    if (property.scope == Scope::ActionSlot) note(NameKind::Slot, property.name);
  }

  void countCondition(const Condition& condition, Property tested) {
    if (!condition.comparesName()) return;
    note(tested.scope == Scope::ActionSlot ? NameKind::Action : NameKind::EnumValue,
         condition.name(), tested.name);
  }

  void countParams(SetId set) {
    for (const Param& param : store_[set]) {
      if (param.kind == ValueKind::String) note(NameKind::Value, param.string(), param.name);
      if (param.kind == ValueKind::Curve) countProperty(store_.curves[param.data].property);
      if (param.kind != ValueKind::Arrange) continue;
      for (const ArrangeGroup& group : store_.arranges[param.data])
        note(NameKind::Group, group.name);
    }
  }

  void countTable(std::span<const CallTable> tables, uint32_t index) {
    const CallTable& table = tables[index];
    countParams(table.params);
    countProperty(table.subject);
    forEachChild(tables, index,
                 [&](uint32_t child) { countCondition(tables[child].condition, table.subject); });
    if (table.body != Body::Grid) return;
    const Grid& grid = store_.grids[table.grid];
    countProperty(grid.rowProperty);
    countProperty(grid.columnProperty);
    for (const StringId row : grid.rows) note(NameKind::EnumValue, row, grid.rowProperty.name);
    for (const StringId column : grid.columns) {
      note(NameKind::EnumValue, column, grid.columnProperty.name);
    }
  }

  const Store& store_;
  NameKind kind_;
  std::string_view owner_;
  std::vector<uint32_t> uses_;
};

}  // namespace

std::span<const Param> Context::definesOf(List list) const {
  if (list == List::UserParams) return defines.user;
  return list == List::AssetParams ? defines.asset : defines.trigger;
}

const Param* Context::findDefine(List list, std::string_view name) const {
  for (const Param& define : definesOf(list)) {
    if (store[define.name] == name) return &define;
  }
  return nullptr;
}

std::vector<UsedName> usedNames(const Context& context, NameKind kind, std::string_view owner) {
  NameCounter counter(context.store, kind, owner);
  for (const User* user : context.users) counter.count(*user);
  return counter.finish();
}

}  // namespace lw::xlink::assist
