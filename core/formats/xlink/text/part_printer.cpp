#include "formats/xlink/text/part_printer.h"

#include "formats/xlink/text/characters.h"
#include "formats/xlink/text/literals.h"
#include "formats/xlink/words.h"

namespace lw::xlink {

using Hash = TextWriter::Hash;
using Name = TextWriter::Name;
using Quoted = TextWriter::Quoted;

void PartPrinter::useTables(std::span<const CallTable> tables, KeyFinder otherKeys) {
  tables_ = tables;
  byGuid_ = TableIndex(tables);
  otherKeys_ = std::move(otherKeys);
}

void PartPrinter::metadata(Module module) {
  out_.block("Metadata", [&] { out_.line("ModuleType = ", words::of(words::kModules, module)); });
}

void PartPrinter::defines(const ParamDefines& all) {
  out_.block("ParamDefines", [&] {
    for (size_t i = 0; i < words::kDefineLists.size(); ++i) {
      out_.block(words::kDefineLists[i], [&] {
        for (const Param& one : all.list(i)) define(one);
      });
    }
  });
}

void PartPrinter::define(const Param& define) {
  if (define.kind == ValueKind::Arrange) {
    out_.line(Name{define.name}, " = <custom>");
  } else {
    param(define);
  }
}

void PartPrinter::users(std::span<const User> all) {
  constexpr std::string_view kRuler = "=========================\n";
  out_.block("Users", [&] {
    for (const User& one : all) {
      if (!out_.braces()) out_.add(kRuler);
      user(one, false);
      if (!out_.braces()) out_.add(kRuler, "\n");
    }
  });
}

void PartPrinter::user(const User& user, bool atLineStart) {
  useTables(user.tables);
  userHeading(user, atLineStart);
  out_.open([&] {
    if (shows(user.unknown, UserContent().unknown)) out_.line("Unknown = ", int32_t{user.unknown});
    out_.block("UserParams", [&] { params(user.params); });
    section("LocalProperties", user.localProperties, [&](StringId name) { out_.line(Name{name}); });
    section("ActionSlots", user.slots, [&](const ActionSlot& one) { slot(one); });
    section("Properties", user.watches, [&](const WatchedProperty& one) { watch(one); });
    section("AlwaysTriggers", user.alwaysTriggers, [&](const Trigger& one) { always(one); });
    out_.block("AssetCallTables", [&] { children(kNone); });
  });
}

// A bare hex number would be read as a hash, and the reference tool refuses a bare float.
void PartPrinter::userHeading(const User& user, bool atLineStart) {
  if (!user.name) {
    out_.begin(Hash{user.hash});
    return;
  }
  const Literal literal = classify(store_[*user.name]);
  if (literal.kind == LiteralKind::Hex ||
      (literal.kind == LiteralKind::Float && !literal.lenient) ||
      (atLineStart && wideSpaceLength(store_[*user.name]) > 0)) {
    out_.begin(Quoted{*user.name});
  } else {
    out_.begin(Name{*user.name});
  }
}

template <typename Item, typename Print>
void PartPrinter::section(std::string_view heading, const std::vector<Item>& items, Print print) {
  if (!items.empty()) out_.block(heading, [&] { std::ranges::for_each(items, print); });
}

void PartPrinter::params(SetId set) {
  out_.recurring(set, [&] {
    for (const Param& one : store_[set]) param(one);
  });
}

void PartPrinter::param(const Param& param) {
  out_.begin(Name{param.name}, " = ");
  value(param);
}

void PartPrinter::value(const Param& param) {
  switch (param.kind) {
    case ValueKind::Int: out_.add(static_cast<int32_t>(param.data), "\n"); break;
    case ValueKind::Bits: out_.add(TextWriter::Bits{param.data}, "\n"); break;
    case ValueKind::Float: out_.add(Float{param.data}, "\n"); break;
    case ValueKind::Bool: out_.add(param.data != 0, "\n"); break;
    case ValueKind::Enum: out_.add(TextWriter::Hex{param.data}, "\n"); break;
    case ValueKind::String: out_.add(Quoted{param.string()}, "\n"); break;
    case ValueKind::Random: random(store_.randoms[param.data]); break;
    case ValueKind::Curve: curve(store_.curves[param.data]); break;
    case ValueKind::Arrange: arrange(store_.arranges[param.data]); break;
  }
}

void PartPrinter::random(const Random& random) {
  out_.add("RANDOM");
  out_.open([&] {
    out_.line("Type = ", words::of(words::kRandomTypes, random.type));
    if (random.type != RandomType::Linear) {
      out_.line("Power = ", Float::of(words::kRandomPowers[static_cast<size_t>(random.power)]));
    }
    out_.line("Min = ", random.min);
    out_.line("Max = ", random.max);
  });
}

void PartPrinter::curve(const Curve& curve) {
  out_.add("CURVE");
  out_.open([&] {
    out_.line("Type = ", words::of(words::kCurveTypes, curve.type));
    out_.line("Property = ", curve.property);
    out_.line("Unknown = ", curve.unknown);
    out_.line("UpdateType = ", words::of(words::kCurveUpdates, curve.update));
    out_.block("Points =", [&] {
      for (const CurvePoint& point : curve.points) out_.line("(", point.x, ", ", point.y, ")");
    });
  });
}

void PartPrinter::arrange(const Arrange& groups) {
  out_.add("ARRANGE");
  out_.open([&] {
    for (const ArrangeGroup& group : groups) {
      out_.block(Name{group.name}, [&] {
        out_.line("LimitType = ", words::kLimitTypes[group.limitType]);
        out_.line("Threshold = ", int32_t{group.threshold});
        out_.line("IncludeFading = ", group.includeFading);
      });
    }
  });
}

void PartPrinter::comparison(const Condition& condition, Property tested) {
  out_.add("<value> ", words::of(words::kOperators, condition.op), " ");
  switch (condition.operand) {
    case Operand::Int: out_.add(static_cast<int32_t>(condition.value)); return;
    case Operand::Float: out_.add(Float{condition.value}); return;
    case Operand::Bool: out_.add(condition.value != 0); return;
    case Operand::Name: break;
  }
  if (tested.scope == Scope::ActionSlot) {
    out_.add("<action>");
  } else if (classify(store_[tested.name]).isName()) {
    out_.add(Name{tested.name});
  } else {
    out_.add(Quoted{tested.name});
  }
  out_.add("::", Name{condition.name()});
}

void PartPrinter::reference(std::optional<Guid> guid) {
  if (guid) {
    const uint32_t target = byGuid_.find(*guid);
    StringId key = StringId::Empty;
    if (target != kNone) {
      key = tables_[target].key;
    } else if (otherKeys_) {
      key = otherKeys_(*guid);
    }
    out_.add(Name{key}, "[", Hash{*guid}, "]\n");
  } else {
    out_.add("<null>\n");
  }
}

void PartPrinter::target(const Trigger& trigger) {
  out_.begin("Asset = ");
  reference(trigger.target);
  if (trigger.overwrites == SetId::Empty) return;
  out_.block("OverwriteParams = ", [&] { params(trigger.overwrites); });
}

void PartPrinter::slot(const ActionSlot& slot) {
  out_.block(Name{slot.name}, [&] {
    for (const Action& one : slot.actions) action(one);
  });
}

void PartPrinter::action(const Action& action) {
  if (action.prefix) out_.line("@Prefix");
  out_.block(Name{action.name}, [&] {
    for (const Trigger& trigger : action.triggers) actionTrigger(trigger);
  });
}

void PartPrinter::actionTrigger(const Trigger& trigger) {
  out_.block(Hash{trigger.guid}, [&] {
    out_.line("Type = ", words::of(words::kTriggerTypes, trigger.type));
    if (shows(trigger.start, 0)) out_.line("Start = ", trigger.start);
    if (shows(trigger.end, Trigger().end)) out_.line("End = ", trigger.end);
    if (trigger.type == TriggerType::Previous) {
      out_.line("PreviousAction = ", Name{trigger.previousAction});
    }
    if (shows(trigger.unknown1, 0U)) out_.line("Unknown1 = ", trigger.unknown1);
    out_.line("Unknown2 = ", int32_t{trigger.overwriteHash});
    if (shows(trigger.oneshot, false)) out_.line("Oneshot = ", trigger.oneshot);
    target(trigger);
  });
}

void PartPrinter::watch(const WatchedProperty& watch) {
  out_.block(watch.property, [&] {
    for (const Trigger& trigger : watch.triggers) propertyTrigger(trigger, watch.property);
  });
}

void PartPrinter::propertyTrigger(const Trigger& trigger, Property watched) {
  out_.begin("if ");
  comparison(trigger.condition, watched);
  out_.add(" => ", Hash{trigger.guid});
  out_.open([&] {
    if (shows(trigger.lazy, false)) out_.line("Lazy = ", trigger.lazy);
    out_.line("Unknown = ", int32_t{trigger.overwriteHash});
    target(trigger);
  });
}

void PartPrinter::always(const Trigger& trigger) {
  out_.block(Hash{trigger.guid}, [&] {
    if (shows(trigger.flags, Trigger().flags)) out_.line("Flags = ", int32_t{trigger.flags});
    out_.line("Unknown = ", int32_t{trigger.overwriteHash});
    target(trigger);
  });
}

void PartPrinter::children(uint32_t parent) {
  const CallTable topLevel;
  forEachChild(tables_, parent,
               [&](uint32_t index) { child(index, parent != kNone ? tables_[parent] : topLevel); });
}

void PartPrinter::child(uint32_t index, const CallTable& parent) {
  const Condition& condition = tables_[index].condition;
  if (condition.kind == ConditionKind::Step) out_.line("@ForceContinue = ", condition.value);
  out_.begin();
  if (parent.body != Body::Sequence && conditionKindUnder(parent.body) != ConditionKind::None) {
    selection(condition, parent.subject);
    out_.add(" => ");
  }
  table(index);
}

void PartPrinter::selection(const Condition& condition, Property tested) {
  switch (condition.kind) {
    case ConditionKind::None: out_.add("(_)"); break;
    case ConditionKind::Step: out_.add(condition.value); break;
    case ConditionKind::Weight: out_.add(Float{condition.value}); break;
    case ConditionKind::Compare:
      out_.add("(");
      comparison(condition, tested);
      out_.add(")");
      break;
    case ConditionKind::Range:
      out_.add("([Min: ", Float{condition.value}, ", Op: ", words::kShapes[condition.lowShape],
               "], [Max: ", condition.high, ", Op: ", words::kShapes[condition.highShape], "])");
      break;
  }
}

void PartPrinter::table(uint32_t index) {
  const CallTable& table = tables_[index];
  out_.add(Name{table.key}, "[", Hash{table.guid}, "]");
  out_.open([&] {
    if (shows(table.emitCount, 1)) out_.line("EmitCount = ", table.emitCount);
    if (shows(table.oneshot, false)) out_.line("Oneshot = ", table.oneshot);
    if (shows(table.noPause, false)) out_.line("NoPause = ", table.noPause);
    if (shows(table.userFlags, CallTable().userFlags))
      out_.line("UserFlags = ", TextWriter::Bits{table.userFlags});
    if (hasSubject(table.body) && shows(table.unknown, -1)) out_.line("@Unknown = ", table.unknown);
    out_.begin("Execute = ");
    body(index);
  });
}

void PartPrinter::body(uint32_t index) {
  const CallTable& table = tables_[index];
  out_.add(words::of(words::kBodies, table.body));
  if (table.body == Body::Asset) {
    out_.open([&] { params(table.params); });
  } else if (table.body == Body::Jump) {
    out_.add(" => ");
    reference(table.jump);
  } else if (table.body == Body::Grid) {
    grid(store_.grids[table.grid], index);
  } else {
    if (hasSubject(table.body)) out_.add(" (", table.subject, ")");
    out_.open([&] { children(index); });
  }
}

void PartPrinter::grid(const Grid& grid, uint32_t index) {
  out_.add(" (", grid.rowProperty, ", ", grid.columnProperty, ")");
  out_.open([&] {
    out_.block("Cases", [&] {
      auto cell = grid.cells.begin();
      for (const StringId row : grid.rows) {
        for (const StringId column : grid.columns) {
          out_.begin("(", Name{grid.rowProperty.name}, "::", Name{row}, ", ",
                     Name{grid.columnProperty.name}, "::", Name{column}, ") => ");
          reference(*cell++);
        }
      }
    });
    out_.block("Children", [&] { children(index); });
  });
}

}  // namespace lw::xlink
