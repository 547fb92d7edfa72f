#include "formats/xlink/assist/table_commands.h"

#include <algorithm>

#include "base/error.h"
#include "base/format.h"
#include "formats/xlink/assist/terms.h"
#include "formats/xlink/text/literals.h"

namespace lw::xlink::assist {
namespace {

const Item& tableAt(const Syntax& syntax, size_t offset) {
  const Item* table = tableOf(syntax, termAt(syntax, syntax.tokenAt(offset)));
  if (table == nullptr) table = syntax.enclosing(syntax.itemAt(offset), List::Tables);
  if (table == nullptr || table->name == kNone) throw Error("there is no call table here");
  return *table;
}

// In the order of the text, and without those that are inside others.
Items tablesAt(const Syntax& syntax, std::span<const size_t> offsets) {
  std::vector<bool> chosen(syntax.items().size());
  for (const size_t offset : offsets) chosen[syntax.indexOf(tableAt(syntax, offset))] = true;
  Items tables;
  for (size_t i = 0; i < chosen.size(); ++i) {
    if (!chosen[i]) continue;
    tables.push_back(&syntax.items()[i]);
    i += tables.back()->descendants;
  }
  return tables;
}

Span spanOfName(size_t offset, std::string_view text) {
  return {static_cast<uint32_t>(offset), static_cast<uint32_t>(text.size())};
}

std::string copyOf(const Syntax& syntax, const Item& table, const std::string& key,
                   FreshNames& fresh) {
  TextChanges changes = changesToRenumber(syntax, table, fresh, true);
  changes.push_back({syntax.span(table.name), key});
  for (TextChange& change : changes) change.span.offset -= syntax.span(table).offset;
  return applyChanges(syntax.text(syntax.span(table)), std::move(changes));
}

// Marks an item, and then each holder that has nothing else left.
class Marks {
 public:
  explicit Marks(const Syntax& syntax)
      : syntax_(syntax), gone_(syntax.items().size()), left_(syntax.items().size()) {
    for (const Item& item : syntax.items()) {
      if (item.parent != kNone) ++left_[item.parent];
    }
  }

  bool has(const Item& item) const { return gone_[syntax_.indexOf(item)]; }

  void add(const Item& item) {
    if (has(item)) return;
    std::fill_n(gone_.begin() + static_cast<ptrdiff_t>(syntax_.indexOf(item)), item.descendants + 1,
                true);
    if (item.parent == kNone || --left_[item.parent] > 0) return;
    if (item.in == List::Tables) {
      if (const Item* container = syntax_.containerOf(item)) add(*syntax_.parent(*container));
    } else if (item.in >= List::LocalProperties && item.in <= List::AlwaysTriggers) {
      add(*syntax_.parent(item));
    }
  }

 private:
  const Syntax& syntax_;
  std::vector<bool> gone_;
  std::vector<uint32_t> left_;
};

// The GUIDs that no call table will have any more.
HashSet<Guid> findLostGuids(const Syntax& syntax, const Marks& marks) {
  HashSet<Guid> lost;
  for (const bool gone : {true, false}) {
    for (const Item* table : syntax.itemsIn(List::Tables)) {
      const std::optional<Guid> guid = syntax.guidAfter(table->name);
      if (!guid || marks.has(*table) != gone) continue;
      if (gone) {
        lost.insert(*guid);
      } else {
        lost.erase(*guid);
      }
    }
  }
  return lost;
}

}  // namespace

Removal::Removal(const Syntax& syntax, const Items& items) {
  Marks marks(syntax);
  for (const Item* item : items) marks.add(*item);
  const HashSet<Guid> lost = findLostGuids(syntax, marks);
  for (const Item& item : syntax.items()) {
    const std::optional<Guid> target = syntax.guidAfter(item.target);
    if (!target || !lost.contains(*target) || marks.has(item)) continue;
    if (const Item& holder = *syntax.parent(item); holdsTriggers(holder.in)) {
      marks.add(holder);
    } else {
      changes.push_back({syntax.referenceSpan(item.target), "<null>"});
      ++clearedReferences;
    }
  }
  for (const Item& item : syntax.items()) {
    if (!marks.has(item)) continue;
    if (item.in == List::Tables) ++tables;
    if (holdsTriggers(item.in)) ++triggers;
    if (item.parent != kNone && marks.has(*syntax.parent(item))) continue;
    // Neighbours on one line go as one, or they would both claim the space between them.
    Item whole = item;
    for (const Item* next = syntax.ownerOf(whole.end);
         next != nullptr && next->first == whole.end && marks.has(*next) &&
         !syntax.token(whole.end).startsLine;
         next = syntax.ownerOf(whole.end)) {
      whole.end = next->end;
    }
    changes.push_back(removeItem(syntax, whole));
  }
}

TextChanges changesToRename(const Syntax& syntax, const Item& table, std::string_view key) {
  TextChanges changes = {{syntax.span(table.name), nameText(key)}};
  const std::optional<Guid> guid = syntax.guidAfter(table.name);
  if (!guid || syntax.findTable(*guid) != &table) return changes;
  for (const Item& item : syntax.items()) {
    if (syntax.guidAfter(item.target) == guid)
      changes.push_back({syntax.span(item.target), nameText(key)});
  }
  return changes;
}

TextChanges changesToRenumber(const Syntax& syntax, const Item& table, FreshNames& fresh,
                              bool all) {
  HashSet<Guid> earlier;
  for (const Item& item : syntax.items().first(all ? 0 : syntax.indexOf(table))) {
    const std::optional<Guid> guid = syntax.guidAfter(item.name);
    if (guid && item.in == List::Tables) earlier.insert(*guid);
  }
  const std::span<const Item> inside(&table, table.descendants + 1);
  TextChanges changes;
  HashMap<Guid, std::string> guids;
  for (const Item& item : inside) {
    const std::optional<Guid> guid = syntax.guidAfter(item.name);
    if (!guid || item.in != List::Tables || !(all || earlier.contains(*guid))) continue;
    changes.push_back({syntax.span(item.name + 2), guids[*guid] = fresh.guid()});
  }
  for (const Item& item : inside) {
    const std::optional<Guid> target = syntax.guidAfter(item.target);
    if (target && guids.contains(*target)) {
      changes.push_back({syntax.span(item.target + 2), guids[*target]});
    }
  }
  return changes;
}

Rewrite renameTable(const Syntax& syntax, size_t offset, std::string_view key) {
  const Item& table = tableAt(syntax, offset);
  if (key.empty()) throw Error("a call table needs a key");
  for (const Item* other : syntax.itemsIn(List::Tables)) {
    if (other != &table && syntax.name(other->name) == key &&
        syntax.containerOf(*other) == nullptr && syntax.containerOf(table) == nullptr) {
      throw Error(format("this user already has a call table {}", quoted(key)));
    }
  }
  const TextChanges changes = changesToRename(syntax, table, key);
  const size_t before = syntax.span(table.name).offset;
  size_t after = before;
  for (const TextChange& change : changes) {
    if (change.span.offset < before) after = after + change.text.size() - change.span.length;
  }
  std::string summary = format("Renamed {} to {}", quoted(syntax.name(table.name)), quoted(key));
  if (changes.size() > 1) summary += ", with " + counted(changes.size() - 1, "reference");
  return {applyChanges(syntax.text(), changes), summary, spanOfName(after, nameText(key))};
}

Rewrite duplicateTables(const Syntax& syntax, std::span<const size_t> offsets) {
  FreshNames fresh(syntax);
  TextChanges changes;
  Rewrite rewrite;
  for (const Item* table : tablesAt(syntax, offsets)) {
    const std::string key = nameText(fresh.key(syntax.name(table->name) + "_Copy"));
    const std::string copy = copyOf(syntax, *table, key, fresh);
    const TextChange& change = changes.emplace_back(insertAfter(syntax, *table, copy));
    if (rewrite.reveal) continue;
    const size_t keyAt = syntax.span(table->name).offset - syntax.span(*table).offset;
    rewrite.reveal = spanOfName(change.span.offset + change.text.find(copy) + keyAt, key);
  }
  rewrite.summary = "Duplicated " + counted(changes.size(), "call table");
  rewrite.text = applyChanges(syntax.text(), std::move(changes));
  return rewrite;
}

Rewrite deleteTables(const Syntax& syntax, std::span<const size_t> offsets) {
  Removal removal(syntax, tablesAt(syntax, offsets));
  std::string summary = "Deleted " + counted(removal.tables, "call table");
  if (removal.triggers > 0) summary += " and " + counted(removal.triggers, "trigger");
  if (removal.clearedReferences > 0) {
    summary += format(", and set {} to <null>", counted(removal.clearedReferences, "reference"));
  }
  return {applyChanges(syntax.text(), std::move(removal.changes)), summary};
}

}  // namespace lw::xlink::assist
