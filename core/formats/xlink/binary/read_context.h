#pragma once

// What the parts of the reader share.

#include <cmath>
#include <set>

#include "formats/xlink/binary/baseline.h"
#include "formats/xlink/binary/offset_index.h"
#include "formats/xlink/binary/record.h"
#include "formats/xlink/store.h"

namespace lw::xlink {

// Records of one size, back to back.
class RecordArray {
 public:
  RecordArray(const ByteReader& file, uint64_t offset, uint64_t count, size_t size,
              std::string_view what)
      : file_(&file), all_(file, offset, count * size, what), size_(size) {}

  uint32_t count() const { return static_cast<uint32_t>((all_.end() - all_.offset()) / size_); }
  uint32_t end() const { return all_.end(); }
  Record operator[](size_t index) const {
    return {*file_, all_.offset() + (index * size_), size_, {}};
  }

 private:
  const ByteReader* file_;
  Record all_;
  size_t size_;
};

constexpr Field kU16 = {0, 2};
constexpr Field kU32 = {0, 4};

// The model is what the text shows, and the text has one NaN of each sign.
inline Float shownFloat(uint32_t bits) {
  return std::isnan(Float{bits}.value()) ? Float{(bits & 0x80000000U) | 0x7FC00000U} : Float{bits};
}

struct ReadContext {
  ReadContext(Baseline& baseline, Store& valueStore);

  [[noreturn]] static void fail(size_t offset, const std::string& message);
  void flaw(Severity severity, size_t offset, std::string message);
  void change(size_t offset, std::string message);

  // A field that holds one of `count` choices.
  static uint8_t choice(const Record& record, Field field, size_t count, std::string_view what);

  // The name table's string at `offset`. `from` is where that offset was read.
  const StoredString& stringAt(uint64_t offset, size_t from, std::string_view what) const;
  StringId name(const Record& record, Field field, std::string_view what) const {
    return stringAt(record[field], record.offsetOf(field), what).text;
  }
  ByteView bytesOf(const StoredString& string) const {
    return ByteView(out.bytes).substr(string.bytes.offset, string.bytes.length);
  }
  StringId decode(ByteView bytes, size_t offset);

  // A property given by its name and, if it is local, also by an index, which must agree.
  Property property(const Record& record, Field name, Field index, bool global) const;

  Baseline& out;
  Store& store;
  const Layout& layout;
  ByteReader file;
  Record header;

  OffsetIndex strings;
  std::vector<bool> secondSpellings;  // for each string, if the file is in Shift-JIS
  OffsetIndex arranges;
  OffsetIndex assetSets;
  OffsetIndex overwriteSets;
  OffsetIndex conditions;
  uint64_t conditionsSize = 0;
  std::vector<Param> scratchParams;
  std::set<uint32_t> sharedComparisons;
};

// In the order of use. Those that return a number give the position after what they read.
void readNameTable(ReadContext& in, ByteView defineStrings);
ByteView findDefineStrings(const ReadContext& in);
uint32_t readDefines(ReadContext& in);
void readPools(ReadContext& in, uint32_t assetSetsAt, uint64_t firstUserAt);
void readConditions(ReadContext& in);
uint32_t readUser(ReadContext& in, uint64_t at, User& user, StoredUser& stored);

// Reads one ref for each bit of `mask`, or for every definition if there is no mask.
StoredSet readSet(ReadContext& in, const RecordArray& refs, std::span<const Param> defines,
                  std::optional<uint64_t> mask);

// The condition that a field points at: its index, kNone or kPastLastCondition.
uint32_t findCondition(const ReadContext& in, const Record& record, Field field);

// The comparison with that index, as used on `property`. `from` is the record that uses it.
Condition useComparison(ReadContext& in, uint32_t index, Property property, size_t from);

// The call tables of a user, and where they end. Returns each one's GUID, in stored order.
struct TableArea {
  RecordArray sortedIndex;
  RecordArray tables;
  uint32_t end;
  uint32_t assetCount;
};
std::vector<Guid> readTables(ReadContext& in, const TableArea& area, User& user,
                             StoredUser& stored);

}  // namespace lw::xlink
