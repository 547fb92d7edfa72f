#pragma once

#include "base/hash_map.h"
#include "formats/xlink/binary/name_table.h"

namespace lw::xlink {

enum class SetKind : uint8_t { Asset, Overwrite };

// The parameter sets of a file being written, and the values that they point at. A use gets the
// entry that it had in the baseline if that still fits, else the first equal one, else a new one.
class ValuePools {
 public:
  ValuePools(const FormerFile& former, const Format& format, const ParamDefines& defines,
             const NameTable& names, const Store& store);

  // Returns the set's offset. `remembered` is its use's index in the baseline's pool, or kNone.
  uint32_t place(SetKind kind, SetId params, uint32_t remembered);
  void writeUserParams(ByteWriter& out, SetId params, const StoredSet* remembered);

  // Writes everything from the asset sets to the arrange lists, and their fields of the header.
  void write(ByteWriter& out, const NewRecord& header) const;

 private:
  struct SetPool {
    std::span<const Param> defines;
    Field mask;
    std::vector<StoredSet> sets;
    std::vector<uint32_t> offsets = {0};  // of each set, and of the end
    std::vector<uint32_t> firstBySetId;
  };

  void append(SetPool& pool, StoredSet set) const;
  void appendArrange(StoredArrange arrange);
  StoredSet placeValues(SetId params, const StoredSet* remembered);
  uint32_t placeValue(const Param& param);
  size_t addValue(const Param& param);
  void indexBaselineValues();

  uint32_t refOf(const Param& param, size_t operand) const;
  void writeRefs(ByteWriter& out, StoredSet set) const;
  void writeSets(ByteWriter& out, const SetPool& pool) const;
  void writeCurves(ByteWriter& out) const;
  void writeArranges(ByteWriter& out) const;

  const FormerFile& former_;
  Generation generation_;
  const Layout& layout_;
  const NameTable& names_;
  const Store& store_;

  SetPool assets_;
  SetPool overwrites_;
  std::vector<uint32_t> operands_;
  std::vector<uint32_t> directValues_;
  std::vector<StoredRange> ranges_;
  std::vector<StoredCurve> curves_;
  std::vector<StoredArrange> arranges_;
  std::vector<size_t> arrangeOffsets_ = {0};
  size_t pointCount_ = 0;

  HashMap<uint64_t, uint32_t> firstOperands_;
  bool baselineIndexed_ = false;
};

}  // namespace lw::xlink
