#include "formats/xlink/preview/dials.h"

#include <algorithm>

#include "base/error.h"
#include "base/format.h"
#include "base/index_of.h"
#include "base/spelling.h"
#include "formats/xlink/parts.h"

namespace lw::xlink {
namespace {

void sortValues(Dial& dial) {
  std::ranges::sort(dial.values);
  dial.values.erase(std::ranges::unique(dial.values).begin(), dial.values.end());
  if (dial.kind == DialKind::Name) return;
  std::erase(dial.values, "nan");
  std::erase(dial.values, "-nan");
  std::ranges::stable_sort(dial.values, {}, [](const std::string& one) {
    return Setting::parse(one).number.value_or(0);
  });
}

}  // namespace

Dials::Dials(const UserContent& user, const Store& store) : store_(&store) {
  for (const ActionSlot& slot : user.slots) {
    for (const Action& action : slot.actions) {
      const Property property = {Scope::ActionSlot, slot.name};
      noteValue(property, DialKind::Name, std::string(store[action.name]));
      for (const Trigger& trigger : action.triggers) {
        if (trigger.type != TriggerType::Previous) continue;
        noteValue(property, DialKind::Name, std::string(store[trigger.previousAction]));
      }
    }
  }
  forEachTrigger(user, [&](const Trigger& trigger, Part, const Property* watched) {
    if (watched != nullptr) noteCondition(*watched, trigger.condition);
    noteCurves(trigger.overwrites);
  });
  for (uint32_t i = 0; i < user.tables.size(); ++i) {
    noteCurves(user.tables[i].params);
    noteContainer(user.tables, i);
  }
  for (Dial& dial : dials_) sortValues(dial);
}

Dial& Dials::note(Property property, DialKind kind) {
  const auto [entry, added] = positions_.try_emplace(property, dials_.size());
  if (added) dials_.push_back({property});
  Dial& dial = dials_[entry->second];
  if (kind == DialKind::Name && dial.kind != DialKind::Name) dial.values.clear();
  dial.kind = std::max(dial.kind, kind);
  return dial;
}

void Dials::noteValue(Property property, DialKind kind, std::string value) {
  Dial& dial = note(property, kind);
  if ((dial.kind == DialKind::Name) == (kind == DialKind::Name)) {
    dial.values.push_back(std::move(value));
  }
}

void Dials::noteCondition(Property property, const Condition& condition) {
  const std::string number = numberText(Float{condition.value}.value());
  if (condition.kind == ConditionKind::Range) {
    noteValue(property, DialKind::Float, number);
    noteValue(property, DialKind::Float, numberText(condition.high.value()));
  }
  if (condition.kind != ConditionKind::Compare) return;
  switch (condition.operand) {
    case Operand::Name:
      noteValue(property, DialKind::Name, std::string((*store_)[condition.name()]));
      break;
    case Operand::Int:
      noteValue(property, DialKind::Int, std::to_string(static_cast<int32_t>(condition.value)));
      break;
    case Operand::Float: noteValue(property, DialKind::Float, number); break;
    case Operand::Bool: note(property, DialKind::Bool); break;
  }
}

void Dials::noteCurves(SetId params) {
  for (const Param& param : (*store_)[params]) {
    if (param.kind != ValueKind::Curve) continue;
    const Curve& curve = store_->curves[param.data];
    for (const CurvePoint& point : curve.points) {
      noteValue(curve.property, DialKind::Float, numberText(point.x.value()));
    }
  }
}

void Dials::noteContainer(std::span<const CallTable> tables, uint32_t index) {
  const CallTable& table = tables[index];
  if (hasSubject(table.body) && table.subject.scope != Scope::None) {
    note(table.subject,
         table.subject.scope == Scope::ActionSlot ? DialKind::Name : DialKind::Float);
    forEachChild(tables, index,
                 [&](uint32_t child) { noteCondition(table.subject, tables[child].condition); });
  } else if (table.body == Body::Grid) {
    const Grid& grid = store_->grids[table.grid];
    for (const StringId row : grid.rows) {
      noteValue(grid.rowProperty, DialKind::Name, std::string((*store_)[row]));
    }
    for (const StringId column : grid.columns) {
      noteValue(grid.columnProperty, DialKind::Name, std::string((*store_)[column]));
    }
  }
}

const Dial& Dials::find(std::string_view name) const {
  std::vector<std::string> scoped;
  std::vector<std::string_view> bare;
  const Dial* found = nullptr;
  for (const Dial& dial : dials_) {
    const std::string full = describe(dial.property, *store_);
    if (full == name) return dial;
    bare.push_back((*store_)[dial.property.name]);
    if (bare.back() != name) continue;
    found = &dial;
    scoped.push_back(full);
  }
  if (scoped.size() > 1) {
    throw Error(format("{} may mean {} or {}", quoted(name), scoped[0], scoped[1]));
  }
  if (found != nullptr) return *found;
  throw Error(format("nothing in this user depends on a property or slot {}{}", quoted(name),
                     bare.empty() ? "" : suggestChoice(name, bare)));
}

std::string Dials::set(Settings& settings, std::string_view name, std::string_view value) const {
  const Dial& dial = find(name);
  const std::string prefix = format("{}::", (*store_)[dial.property.name]);
  if (value.starts_with(prefix)) value.remove_prefix(prefix.size());
  const Setting setting = Setting::parse(value);
  if (dial.kind != DialKind::Name && !setting.number) {
    throw Error(format("{} takes {}, not {}", quoted(name),
                       dial.kind == DialKind::Bool ? "true or false" : "a number", quoted(value)));
  }
  settings[dial.property] = setting;
  const auto mentions = [&](const std::string& known) {
    return dial.property.scope == Scope::ActionSlot ? value.starts_with(known) : value == known;
  };
  if (dial.kind != DialKind::Name || std::ranges::any_of(dial.values, mentions)) return "";
  const std::vector<std::string_view> known(dial.values.begin(), dial.values.end());
  return format("this user never mentions the value {} of {}{}", quoted(value), quoted(name),
                didYouMean(value, known));
}

}  // namespace lw::xlink
