#include "formats/xlink/text_size.h"

#include <algorithm>

#include "formats/xlink/limits.h"
#include "formats/xlink/parts.h"

namespace lw::xlink {
namespace {

class TextSize {
 public:
  explicit TextSize(const Store& store) : store_(store), ofSets_(store.setCount()) {}

  uint64_t of(const User& user) {
    uint64_t size = of(user.params);
    size_t longestKey = 0;
    size_t references = 0;
    for (const CallTable& table : user.tables) {
      size += kLine + of(table.key) + of(table.params) + of(table.subject.name);
      if (table.condition.comparesName()) size += of(table.condition.name());
      if (table.body == Body::Grid) size += of(store_.grids[table.grid]);
      references += table.jump ? 1 : store_.grids[table.grid].cells.size();
      longestKey = std::max(longestKey, of(table.key));
      if (size > kMaxTextSize) return size;
    }
    forEachTrigger(user, [&](const Trigger& trigger, Part, const Property* watched) {
      size += kLine + of(trigger.overwrites) + of(trigger.previousAction);
      if (trigger.condition.comparesName()) size += of(trigger.condition.name());
      if (watched != nullptr) size += of(watched->name);
      ++references;
    });
    for (const StringId name : user.localProperties) size += of(name);
    for (const WatchedProperty& watch : user.watches) size += of(watch.property.name);
    for (const ActionSlot& slot : user.slots) {
      size += of(slot.name);
      for (const Action& action : slot.actions) size += of(action.name);
    }
    return size + uint64_t{references} * longestKey;
  }

 private:
  static constexpr uint64_t kLine = 16;

  size_t of(StringId text) const { return store_[text].size(); }

  uint64_t of(const Grid& grid) const {
    uint64_t size =
        grid.cells.size() * (kLine + of(grid.rowProperty.name) + of(grid.columnProperty.name));
    for (const StringId row : grid.rows) size += uint64_t{grid.columns.size()} * of(row);
    for (const StringId column : grid.columns) size += uint64_t{grid.rows.size()} * of(column);
    return size;
  }

  uint64_t of(SetId set) {
    uint64_t& size = ofSets_[static_cast<size_t>(set)];
    if (size != 0) return size;
    for (const Param& param : store_[set]) {
      size += kLine + of(param.name);
      if (param.kind == ValueKind::String) size += of(param.string());
      if (param.kind == ValueKind::Curve) {
        const Curve& curve = store_.curves[param.data];
        size += of(curve.property.name) + kLine * curve.points.size();
      }
      if (param.kind != ValueKind::Arrange) continue;
      for (const ArrangeGroup& group : store_.arranges[param.data]) size += kLine + of(group.name);
    }
    return size;
  }

  const Store& store_;
  std::vector<uint64_t> ofSets_;
};

}  // namespace

bool hasExcessiveText(const Database& database, const Store& store) {
  TextSize sizes(store);
  uint64_t size = 0;
  return std::ranges::any_of(database.users, [&](const User& user) {
    size += sizes.of(user);
    return size > kMaxTextSize;
  });
}

}  // namespace lw::xlink
