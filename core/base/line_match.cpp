#include "base/line_match.h"

#include <algorithm>

#include "base/hash_map.h"
#include "base/longest_run.h"

namespace lw {
namespace {

struct Gap {
  uint32_t aStart, aEnd, bStart, bEnd;
};

// Patience matching: lines that occur once on each side, such as headings with GUIDs, are anchors.
class LineMatcher {
 public:
  LineMatcher(std::span<const uint32_t> a, std::span<const uint32_t> b)
      : a_(a), b_(b), matches_(a.size(), kUnmatched) {}

  std::vector<uint32_t> match() {
    gaps_.push_back({0, static_cast<uint32_t>(a_.size()), 0, static_cast<uint32_t>(b_.size())});
    while (!gaps_.empty()) {
      Gap gap = gaps_.back();
      gaps_.pop_back();
      if (splitAtAnchors(gap)) continue;
      const auto open = [&] { return gap.aStart < gap.aEnd && gap.bStart < gap.bEnd; };
      while (open() && a_[gap.aStart] == b_[gap.bStart]) matches_[gap.aStart++] = gap.bStart++;
      while (open() && a_[gap.aEnd - 1] == b_[gap.bEnd - 1]) matches_[--gap.aEnd] = --gap.bEnd;
      matchGreedily(gap);
    }
    return std::move(matches_);
  }

 private:
  bool splitAtAnchors(Gap gap) {
    struct Seen {
      uint32_t inA = 0, inB = 0, atB = 0;
    };
    HashMap<uint32_t, Seen> seen;
    for (uint32_t i = gap.aStart; i < gap.aEnd; ++i) ++seen[a_[i]].inA;
    for (uint32_t j = gap.bStart; j < gap.bEnd; ++j) {
      ++seen[b_[j]].inB;
      seen[b_[j]].atB = j;
    }
    std::vector<uint32_t> atA;
    std::vector<uint32_t> atB;
    for (uint32_t i = gap.aStart; i < gap.aEnd; ++i) {
      if (const Seen& line = seen[a_[i]]; line.inA == 1 && line.inB == 1) {
        atA.push_back(i);
        atB.push_back(line.atB);
      }
    }
    if (atA.empty()) return false;
    for (const size_t anchor : longestRisingRun(atB)) {
      matches_[atA[anchor]] = atB[anchor];
      gaps_.push_back({gap.aStart, atA[anchor], gap.bStart, atB[anchor]});
      gap.aStart = atA[anchor] + 1;
      gap.bStart = atB[anchor] + 1;
    }
    gaps_.push_back(gap);
    return true;
  }

  void matchGreedily(Gap gap) {
    constexpr uint32_t kReach = 16;
    for (uint32_t i = gap.aStart; i < gap.aEnd; ++i) {
      for (uint32_t j = gap.bStart; j < std::min(gap.bEnd, gap.bStart + kReach); ++j) {
        if (a_[i] != b_[j]) continue;
        matches_[i] = j;
        gap.bStart = j + 1;
        break;
      }
    }
  }

  std::span<const uint32_t> a_;
  std::span<const uint32_t> b_;
  std::vector<uint32_t> matches_;
  std::vector<Gap> gaps_;
};

}  // namespace

std::vector<uint32_t> matchLines(std::span<const uint32_t> a, std::span<const uint32_t> b) {
  return LineMatcher(a, b).match();
}

}  // namespace lw
