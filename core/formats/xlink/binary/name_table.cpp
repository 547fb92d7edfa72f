#include "formats/xlink/binary/name_table.h"

#include <algorithm>
#include <numeric>

#include "base/crc32.h"
#include "base/error.h"
#include "base/format.h"
#include "formats/xlink/limits.h"

namespace lw::xlink {

Bytes encodeOrFail(std::string_view text, Encoding encoding) {
  std::optional<Bytes> bytes = encode(text, encoding);
  if (!bytes) throw Error(describeUnencodable(text));
  return std::move(*bytes);
}

NameTable::NameTable(const FormerFile& former, Encoding encoding, const Store& store)
    : store_(store),
      encoding_(encoding),
      entryOf_(store.stringCount(), kNone),
      isLocalProperty_(store.stringCount()),
      isLocalEnum_(store.stringCount()) {
  if (!former.keepsStrings()) return;
  const Baseline& baseline = *former.baseline();
  for (const StoredString& string : baseline.strings) {
    entries_.push_back(
        {string.text, ByteView(baseline.bytes).substr(string.bytes.offset, string.bytes.length)});
  }
  keptCount_ = entries_.size();
  indexEntries();
  if (!former.keepsPools()) return;
  for (const StringId name : baseline.localProperties) addProperty({Scope::Local, name});
  for (const StringId name : baseline.localEnums) addLocalEnum(name, kNone);
}

void NameTable::addNew(StringId text) {
  ByteView bytes = store_[text];
  if (encoding_ != Encoding::Utf8) bytes = encoded_.emplace_back(encodeOrFail(bytes, encoding_));
  entryOf_[static_cast<size_t>(text)] = static_cast<uint32_t>(entries_.size());
  entries_.push_back({text, bytes});
}

void NameTable::addProperty(Property property) {
  add(property.name);
  if (property.scope == Scope::Local) {
    addLocal(localProperties_, isLocalProperty_, property.name, kMaxShortIndexed);
  }
}

void NameTable::addLocalEnum(StringId name, size_t limit) {
  add(name);
  addLocal(localEnums_, isLocalEnum_, name, limit);
}

void NameTable::addLocal(std::vector<StringId>& list, std::vector<bool>& listed, StringId name,
                         size_t limit) {
  if (listed[static_cast<size_t>(name)]) return;
  if (list.size() >= limit) {
    throw Error(format("no room for {}: a file can have {} local names of one kind",
                       quoted(store_[name]), limit));
  }
  listed[static_cast<size_t>(name)] = true;
  list.push_back(name);
}

// Backwards, so that the first copy of a repeated string is the one in use.
void NameTable::indexEntries() {
  for (auto i = static_cast<uint32_t>(entries_.size()); i-- > 0;) {
    entryOf_[static_cast<size_t>(entries_[i].text)] = i;
  }
}

void NameTable::finish() {
  // Nintendo sorts by character, whatever the encoding. A table in another order keeps it.
  const auto byText = [&](const Entry& a, const Entry& b) {
    return store_[a.text] < store_[b.text];
  };
  const auto added = entries_.begin() + static_cast<ptrdiff_t>(keptCount_);
  const bool wasSorted = std::is_sorted(entries_.begin(), added, byText);
  std::ranges::stable_sort(std::span(entries_).subspan(wasSorted ? 0 : keptCount_), byText);
  if (!wasSorted && added != entries_.end() && added->text == StringId::Empty) {
    // At the end of the table it would pass for padding.
    std::rotate(entries_.begin(), added, added + 1);
  }
  indexEntries();

  uint32_t offset = 0;
  for (Entry& entry : entries_) {
    entry.offset = offset;
    entry.hash = crc32(entry.bytes);
    offset += static_cast<uint32_t>(entry.bytes.size() + 1);
  }
  std::vector<uint32_t> byBytes(entries_.size());
  std::iota(byBytes.begin(), byBytes.end(), 0U);
  if (!std::ranges::is_sorted(entries_, {}, &Entry::bytes)) {
    std::ranges::stable_sort(byBytes, {}, [&](uint32_t i) { return entries_[i].bytes; });
  }
  for (uint32_t i = 0; i < byBytes.size(); ++i) entries_[byBytes[i]].rank = i;
  sortByRank(localProperties_);
  sortByRank(localEnums_);
}

void NameTable::sortByRank(std::vector<StringId>& names) const {
  std::ranges::stable_sort(names, {}, [&](StringId name) { return rank(name); });
}

int32_t NameTable::indexIn(const std::vector<StringId>& list, StringId name) const {
  const auto found =
      std::ranges::lower_bound(list, rank(name), {}, [&](StringId other) { return rank(other); });
  return static_cast<int32_t>(found - list.begin());
}

int32_t NameTable::propertyIndex(Property property) const {
  return property.scope == Scope::Local ? indexIn(localProperties_, property.name) : -1;
}

void NameTable::write(ByteWriter& out) const {
  for (const Entry& entry : entries_) {
    out.append(entry.bytes);
    out.appendZeros(1);
  }
}

}  // namespace lw::xlink
