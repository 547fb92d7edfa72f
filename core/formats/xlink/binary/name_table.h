#pragma once

#include <deque>

#include "formats/xlink/binary/former_file.h"
#include "formats/xlink/store.h"

namespace lw::xlink {

// The name table of a file being written, and its two lists of local names. Offsets depend on
// every string, so all are added first, then the table is finished, then it is asked.
class NameTable {
 public:
  NameTable(const FormerFile& former, Encoding encoding, const Store& store);

  void add(StringId text) {
    if (entryOf_[static_cast<size_t>(text)] == kNone) addNew(text);
  }
  void addProperty(Property property);
  void addLocalEnum(StringId name, size_t limit);
  void finish();

  uint32_t offset(StringId text) const { return entry(text).offset; }
  uint32_t hash(StringId text) const { return entry(text).hash; }

  // The string's position in the order of stored bytes, which is how the game searches.
  uint32_t rank(StringId text) const { return entry(text).rank; }
  void sortByRank(std::vector<StringId>& names) const;

  // -1 unless the property is local.
  int32_t propertyIndex(Property property) const;
  int32_t enumIndex(StringId name) const { return indexIn(localEnums_, name); }
  const std::vector<StringId>& localProperties() const { return localProperties_; }
  const std::vector<StringId>& localEnums() const { return localEnums_; }

  void write(ByteWriter& out) const;

 private:
  struct Entry {
    StringId text;
    ByteView bytes;
    uint32_t offset = 0;
    uint32_t hash = 0;
    uint32_t rank = 0;
  };

  const Entry& entry(StringId text) const { return entries_[entryOf_[static_cast<size_t>(text)]]; }
  void addNew(StringId text);
  void addLocal(std::vector<StringId>& list, std::vector<bool>& listed, StringId name,
                size_t limit);
  void indexEntries();
  int32_t indexIn(const std::vector<StringId>& list, StringId name) const;

  const Store& store_;
  Encoding encoding_;
  std::vector<Entry> entries_;
  size_t keptCount_ = 0;
  std::vector<uint32_t> entryOf_;
  std::deque<Bytes> encoded_;
  std::vector<StringId> localProperties_;
  std::vector<StringId> localEnums_;
  std::vector<bool> isLocalProperty_;
  std::vector<bool> isLocalEnum_;
};

// The bytes to store for `text`. Throws Error if the encoding lacks one of its characters.
Bytes encodeOrFail(std::string_view text, Encoding encoding);

}  // namespace lw::xlink
