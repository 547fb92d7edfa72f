#pragma once

#include "base/intern_table.h"
#include "formats/xlink/binary/name_table.h"

namespace lw::xlink {

// The conditions of a file being written. No comparison serves two properties, because the game
// resolves a name once for each record.
class ConditionPool {
 public:
  ConditionPool(const FormerFile& former, const Layout& layout, const NameTable& names);

  struct Use {
    Condition condition;
    Body parent = Body::Switch;  // also for a property trigger
    Property tested;
    uint32_t remembered = kNone;  // its index in the baseline, if its parent is of the same kind
  };

  // Sets `field` to the condition's offset, adding the condition if it is new.
  void place(const Use& use, const NewRecord& record, Field field);

  // Completes the fields that depend on the table's size. Call after every use is placed.
  void finish() const;
  void write(ByteWriter& out) const;

 private:
  uint32_t& firstEqual(const StoredCondition& stored);
  uint32_t offsetOf(const Use& use, uint32_t remembered);
  void append(const StoredCondition& stored);
  void writeComparison(const NewRecord& record, const StoredCondition& stored) const;

  const FormerFile& former_;
  const Layout& layout_;
  const NameTable& names_;
  std::vector<StoredCondition> conditions_;
  std::vector<uint32_t> offsets_ = {0};  // of each condition, and of the end
  InternTable identities_;
  std::vector<uint32_t> firstByIdentity_;
  size_t indexed_ = 0;
  std::vector<std::pair<NewRecord, Field>> pastLast_;
};

}  // namespace lw::xlink
