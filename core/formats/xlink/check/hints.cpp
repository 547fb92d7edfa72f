// What does no harm, but may not be what was meant.

#include <algorithm>

#include "base/format.h"
#include "base/hash_map.h"
#include "formats/xlink/check/linter.h"
#include "formats/xlink/known_values.h"
#include "formats/xlink/rules.h"

namespace lw::xlink {
namespace {

class HintFinder {
 public:
  HintFinder(const User& user, const ParamDefines& defines, const Format& format,
             const Store& store, Linter& out)
      : user_(user), tables_(user.tables), format_(format), store_(store), out_(out) {
    for (const Param& define : defines.asset) {
      if (store[define.name] == kResource && define.kind == ValueKind::String &&
          define.string() == StringId::Empty) {
        resource_ = define.name;
      }
    }
  }

  void find() {
    checkParams(user_.params, true);
    for (uint32_t i = 0; i < tables_.size(); ++i) checkTable(i);
    for (const WatchedProperty& watch : user_.watches) use(watch.property);
    forEachTrigger(user_, [&](const Trigger& trigger, Part part, const Property*) {
      out_.moveTo(part, trigger.guid);
      checkParams(trigger.overwrites, false);
    });
    out_.moveTo({}, 0);
    for (const StringId name : user_.localProperties) {
      if (used_.contains(static_cast<uint32_t>(name))) continue;
      out_.report(store_[name], format("nothing in this user reads {}", quoted(store_[name])),
                  rules::kUnused);
    }
  }

 private:
  static constexpr std::string_view kResource = "RuntimeAssetName";

  void use(Property property) {
    if (property.scope == Scope::Local) used_.insert(static_cast<uint32_t>(property.name));
  }

  void checkParams(SetId set, bool ofUser) {
    for (const Param& param : store_[set]) {
      if (param.kind == ValueKind::Curve) use(store_.curves[param.data].property);
      const std::string_view name = store_[param.name];
      const KnownValues known = knownValues(name, param.kind, ofUser, format_);
      const std::optional<uint32_t> other = known.undocumented(param.data);
      if (!other) continue;
      out_.report(name,
                  known.flags
                      ? format("the bits {:#b} of {} have no known meaning", *other, name)
                      : format("{:#x} is not a known value of {} in this version", *other, name));
    }
  }

  void checkTable(uint32_t index) {
    const CallTable& table = tables_[index];
    out_.moveToTable(user_, index);
    checkParams(table.params, false);
    use(table.subject);
    if (table.emitCount == 0) out_.report("EmitCount", "an EmitCount of 0 plays once, as 1 does");
    if (table.body == Body::Asset && resource_ &&
        std::ranges::none_of(store_[table.params], [&](const Param& param) {
          return param.name == resource_ && param.string() != StringId::Empty;
        })) {
      out_.report({}, format("this asset has no {}, so it names nothing to play", kResource));
    }
    if (table.body == Body::Grid) checkGrid(index);
    if (table.body == Body::Sequence) checkSequence(index);
    if (table.descendants > 0) checkChildren(index);
  }

  void checkChildren(uint32_t parent) {
    HashSet<uint32_t> keys;
    bool anyPlays = false;
    forEachChild(tables_, parent, [&](uint32_t child) {
      anyPlays = anyPlays || Float{tables_[child].condition.value}.value() > 0;
    });
    forEachChild(tables_, parent, [&](uint32_t child) {
      const CallTable& table = tables_[child];
      out_.moveToTable(user_, child);
      if (!keys.insert(static_cast<uint32_t>(table.key)).second) {
        out_.report(
            {}, format("another child of this container has the key {}", quoted(store_[table.key])),
            rules::kRepeatedKey);
      }
      if (table.condition.kind == ConditionKind::Weight && anyPlays &&
          Float{table.condition.value}.value() == 0) {
        out_.report({}, "this child has a weight of 0, so it is never chosen");
      }
    });
  }

  void checkGrid(uint32_t index) {
    const Grid& grid = store_.grids[tables_[index].grid];
    use(grid.rowProperty);
    use(grid.columnProperty);
    HashSet<Guid> chosen;
    for (const std::optional<Guid>& cell : grid.cells) {
      if (cell) chosen.insert(*cell);
    }
    forEachChild(tables_, index, [&](uint32_t child) {
      out_.moveToTable(user_, child);
      if (!chosen.contains(tables_[child].guid))
        out_.report({}, "no cell of the Grid uses this child");
    });
  }

  // Whether a resource loops by itself is not in the file, so these go by EmitCount alone.
  void checkSequence(uint32_t index) {
    const std::span<const CallTable> all = tables_.subspan(index, tables_[index].descendants + 1);
    const bool mayLoop = std::ranges::any_of(
        all, [](const CallTable& table) { return table.emitCount < 0 || table.jump; });
    forEachChild(tables_, index, [&](uint32_t child) {
      const CallTable& table = tables_[child];
      out_.moveToTable(user_, child);
      if (table.condition.kind == ConditionKind::Step && !mayLoop) {
        out_.report({},
                    "@ForceContinue has no effect here, unless an asset of this Sequence loops");
      }
      if (table.emitCount < 0 && table.condition.value == 0 &&
          child + table.descendants + 1 < index + all.size()) {
        out_.report("EmitCount",
                    "this child plays for ever, so the Sequence does not reach the next");
      }
    });
  }

  const User& user_;
  std::span<const CallTable> tables_;
  const Format& format_;
  const Store& store_;
  Linter& out_;
  std::optional<StringId> resource_;
  HashSet<uint32_t> used_;
};

}  // namespace

void lintHints(const User& user, const ParamDefines& defines, const Format& format,
               const Store& store, Linter& out) {
  HintFinder(user, defines, format, store, out).find();
}

}  // namespace lw::xlink
