#pragma once

// What the parts of the writer share.

#include "formats/xlink/binary/condition_pool.h"
#include "formats/xlink/binary/value_pools.h"
#include "formats/xlink/table_index.h"

namespace lw::xlink {

struct WriteContext {
  const Layout& layout;
  const Store& store;
  const FormerFile& former;
  const NameTable& names;
  ValuePools& values;
  ConditionPool& conditions;
  Part& current;  // what is being written, so that an Error can be placed
};

// A user's counterpart in the baseline. Both are empty if it has none.
struct FormerUser {
  const User& user;
  const StoredUser& stored;

  // The record at the same position among its kind, or kNone.
  uint32_t placeOf(PartKind kind, size_t index) const {
    return index < stored.places[kind].size() ? stored.places[kind][index] : kNone;
  }
};

// How a user's call tables are arranged in the file. Call tables are given by model index.
struct TableOrder {
  TableOrder(const User& user, const FormerUser& former, const NameTable& names);

  TableIndex byGuid;
  std::vector<uint32_t> formerOf;   // the same call table in the baseline, or kNone
  std::vector<uint32_t> currentOf;  // the reverse
  std::vector<uint32_t> numberOf;   // the position in the file's table
  std::vector<uint32_t> byNumber;   // the reverse
  std::vector<uint32_t> parentOf;
  std::vector<uint32_t> byKey;  // the sorted index

  // The number of the call table with this GUID. Throws Error if there is none.
  uint32_t numberOfGuid(Guid guid) const;
};

void writeDefines(ByteWriter& out, const ParamDefines& defines, const Format& format,
                  const FormerFile& former, const Store& store);
void writeUser(ByteWriter& out, const WriteContext& context, const User& user,
               const FormerUser& former);

// The sorted index, the call tables and the container records.
void writeTables(ByteWriter& out, const WriteContext& context, const User& user,
                 const FormerUser& former, const TableOrder& order);

}  // namespace lw::xlink
