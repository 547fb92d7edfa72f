// A user's sorted index, call tables and container records.

#include "formats/xlink/binary/write_context.h"

namespace lw::xlink {
namespace {

class TableWriter {
 public:
  TableWriter(ByteWriter& out, const WriteContext& context, const User& user,
              const FormerUser& former, const TableOrder& order)
      : out_(out),
        context_(context),
        layout_(context.layout),
        names_(context.names),
        tables_(user.tables),
        former_(former),
        order_(order),
        formerParents_(findParents(former.user.tables)),
        containers_(out.order()),
        containerOffsets_(tables_.size(), kNone) {}

  void write() {
    for (const StoredContainer& stored : former_.stored.containers) {
      if (stored.table == kNone) {
        writeDeadContainer(stored.at);
      } else if (order_.currentOf[stored.table] != kNone) {
        writeContainer(order_.currentOf[stored.table]);
      }
    }
    for (const uint32_t table : order_.byNumber) writeContainer(table);

    for (const uint32_t table : order_.byKey) {
      out_.write(static_cast<uint16_t>(order_.numberOf[table]));
    }
    if (tables_.size() % 2 != 0)
      out_.append(context_.former.bytes(former_.stored.indexPaddingAt, 2));
    out_.padTo(4);
    for (const uint32_t table : order_.byNumber) writeTable(table);
    out_.append(containers_.take());
  }

 private:
  // The children of assets are top-level to the game and in the text. Only the baseline has them.
  uint32_t parentNumber(uint32_t index) const {
    uint32_t parent = order_.parentOf[index];
    if (const uint32_t before = order_.formerOf[index]; parent == kNone && before != kNone) {
      const uint32_t asset = former_.stored.tables[before].assetParent;
      parent = asset != kNone ? order_.currentOf[asset] : kNone;
      if (parent != kNone && hasChildren(tables_[parent].body)) return kNone;
    }
    return parent != kNone ? order_.numberOf[parent] : kNone;
  }

  ConditionPool::Use conditionUse(uint32_t index) const {
    ConditionPool::Use use = {tables_[index].condition, Body::Asset};
    if (const uint32_t parent = order_.parentOf[index]; parent != kNone) {
      use.parent = tables_[parent].body;
      use.tested = tables_[parent].subject;
    }
    if (const uint32_t before = order_.formerOf[index]; before != kNone) {
      const uint32_t parent = formerParents_[before];
      if (use.parent == (parent != kNone ? former_.user.tables[parent].body : Body::Asset)) {
        use.remembered = former_.stored.uses[PartKind::Table][before].condition;
        // A child without a weight shows a weight of 0.
        const bool hadNone = use.remembered == kNone || use.remembered == kPastLastCondition;
        if (hadNone && use.condition == former_.user.tables[before].condition) use.condition = {};
      }
    }
    return use;
  }

  void writeTable(uint32_t index) {
    context_.current = {PartKind::Table, index};
    const Layout::Table& f = layout_.table;
    const CallTable& table = tables_[index];
    const uint32_t before = order_.formerOf[index];
    const uint32_t at = former_.placeOf(PartKind::Table, before);
    const NewRecord record(out_, f.size, context_.former.bytes(at, f.size));

    uint32_t flags = (table.oneshot ? kTableOneshot : 0) | (table.noPause ? kTableNoPause : 0) |
                     (uint32_t{table.userFlags} << kTableUserFlagsShift);
    if (at != kNone) {
      const Layout::Table& old = context_.former.layout().table;
      flags |= context_.former.record(at, old.size).u32(old.flags) & kTableUnknownFlags;
    }
    if (table.body == Body::Asset) {
      const uint32_t set =
          before != kNone ? former_.stored.uses[PartKind::Table][before].set : kNone;
      record.set(f.assetNumber, assetCount_++);
      record.set(f.body, context_.values.place(SetKind::Asset, table.params, set));
    } else {
      flags |= kTableIsContainer;
      record.set(f.assetNumber, -1);
      record.set(f.body, containerOffsets_[index]);
    }
    record.set(f.key, names_.offset(table.key));
    record.set(f.flags, flags);
    record.set(f.emitCount, table.emitCount);
    record.set(f.parent, parentNumber(index));
    record.set(f.guid, table.guid);
    record.set(f.keyHash, names_.hash(table.key));
    context_.conditions.place(conditionUse(index), record, f.condition);
  }

  void writeDeadContainer(uint32_t at) {
    if (!context_.former.keepsPools()) return;
    const Layout::Container& f = layout_.container;
    const Record old = context_.former.record(at, f.size);
    const NewRecord record(containers_, f.size, context_.former.bytes(at, f.size));
    for (const Field field : {f.kind, f.firstChild, f.lastChild}) record.set(field, old[field]);
  }

  // Where this container's record was, if it is still of the same kind.
  uint32_t formerContainerAt(uint32_t index) const {
    const uint32_t before = order_.formerOf[index];
    return before != kNone && former_.user.tables[before].body == tables_[index].body
               ? former_.stored.tables[before].containerAt
               : kNone;
  }

  void writeContainer(uint32_t index) {
    const CallTable& table = tables_[index];
    if (table.body == Body::Asset || containerOffsets_[index] != kNone) return;
    context_.current = {PartKind::Table, index};
    containerOffsets_[index] = static_cast<uint32_t>(containers_.size());

    uint32_t first = table.jump ? order_.numberOfGuid(*table.jump) : kNone;
    uint32_t last = first;
    forEachChild(tables_, index, [&](uint32_t child) {
      last = order_.numberOf[child];
      if (first == kNone) first = last;
    });

    const Layout::Container& f = layout_.container;
    const uint32_t at = formerContainerAt(index);
    const ByteView old = context_.former.bytes(at, f.size);
    // No real jump has been seen, so one that has not moved keeps whatever its last child was.
    if (table.body == Body::Jump && !old.empty()) {
      const Record before = context_.former.record(at, f.size);
      if (before.u32(f.firstChild) == first) last = before.u32(f.lastChild);
    }
    const NewRecord head(containers_, f.size, old);
    head.set(f.kind, table.body == Body::BlendBy ? Body::Blend : table.body);
    head.set(f.byProperty, table.body == Body::BlendBy);
    head.set(f.scratch, 0);
    head.set(f.firstChild, first);
    head.set(f.lastChild, last);

    const uint32_t restAt = old.empty() ? kNone : at + static_cast<uint32_t>(f.size);
    if (hasSubject(table.body)) writeSelector(table, restAt);
    if (table.body == Body::Grid) writeGrid(context_.store.grids[table.grid], restAt);
  }

  void writeSelector(const CallTable& table, uint32_t formerAt) {
    const Layout::Selector& f = layout_.selector;
    const NewRecord record(containers_, f.size, context_.former.bytes(formerAt, f.size));
    record.set(f.subject, names_.offset(table.subject.name));
    record.set(f.unknown, table.unknown);
    record.set(f.propertyIndex, names_.propertyIndex(table.subject));
    record.set(f.global, table.subject.scope == Scope::Global);
    record.set(f.slot, table.subject.scope == Scope::ActionSlot);
  }

  void writeGridValues(std::span<const StringId> values, Property of) {
    for (const StringId value : values) {
      containers_.write(of.scope == Scope::Local ? static_cast<uint32_t>(names_.enumIndex(value))
                                                 : names_.offset(value));
    }
  }

  void writeGrid(const Grid& grid, uint32_t formerAt) {
    const Layout::GridHead& f = layout_.grid;
    const uint32_t unknownScopes =
        formerAt != kNone ? context_.former.record(formerAt, f.size).u32(f.scopes) & ~3U : 0;
    const NewRecord head(containers_, f.size);
    head.set(f.rowProperty, names_.offset(grid.rowProperty.name));
    head.set(f.columnProperty, names_.offset(grid.columnProperty.name));
    head.set(f.rowIndex, names_.propertyIndex(grid.rowProperty));
    head.set(f.columnIndex, names_.propertyIndex(grid.columnProperty));
    head.set(f.scopes, unknownScopes | (grid.rowProperty.scope == Scope::Global ? 1U : 0U) |
                           (grid.columnProperty.scope == Scope::Global ? 2U : 0U));
    head.set(f.rows, grid.rows.size());
    head.set(f.columns, grid.columns.size());
    writeGridValues(grid.rows, grid.rowProperty);
    writeGridValues(grid.columns, grid.columnProperty);
    for (const std::optional<Guid>& cell : grid.cells) {
      containers_.write(cell ? order_.numberOfGuid(*cell) : kNone);
    }
  }

  ByteWriter& out_;
  const WriteContext& context_;
  const Layout& layout_;
  const NameTable& names_;
  std::span<const CallTable> tables_;
  const FormerUser& former_;
  const TableOrder& order_;
  std::vector<uint32_t> formerParents_;
  ByteWriter containers_;
  std::vector<uint32_t> containerOffsets_;
  uint32_t assetCount_ = 0;
};

}  // namespace

void writeTables(ByteWriter& out, const WriteContext& context, const User& user,
                 const FormerUser& former, const TableOrder& order) {
  TableWriter(out, context, user, former, order).write();
}

}  // namespace lw::xlink
