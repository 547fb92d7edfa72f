#pragma once

#include "formats/xlink/binary/baseline.h"
#include "formats/xlink/binary/record.h"

namespace lw::xlink {

// The baseline as the writer sees it: what of it may be carried into a file of the target format.
class FormerFile {
 public:
  FormerFile(const Baseline* baseline, const Format& target, const ParamDefines& defines);

  // Null if there is none.
  const Baseline* baseline() const { return baseline_; }
  const Layout& layout() const { return layoutOf(baseline_->format.generation); }

  bool keepsStrings() const { return keepsStrings_; }
  bool keepsPools() const { return keepsPools_; }

  // A record of the baseline, for the facts that the text does not show.
  Record record(uint32_t at, size_t size) const {
    return {ByteReader(baseline_->bytes, baseline_->format.order), at, size, {}};
  }

  // A record's bytes, to start its successor from. Empty if there is none or the layout differs.
  ByteView bytes(uint32_t at, size_t size) const {
    return sameLayout_ && at != kNone ? ByteView(baseline_->bytes).substr(at, size) : ByteView();
  }

 private:
  const Baseline* baseline_;
  bool sameLayout_ = false;
  bool keepsStrings_ = false;
  bool keepsPools_ = false;
};

}  // namespace lw::xlink
