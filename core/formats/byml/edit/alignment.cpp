#include "formats/byml/edit/alignment.h"

#include <algorithm>

namespace lw::byml {
namespace {

constexpr ptrdiff_t kEditsInStretch = 64;

// For each count of edits, and of those how many are removals, how far into `a` they can lead.
class EditSearch {
 public:
  struct End {
    ptrdiff_t edits = 0;
    ptrdiff_t removals = 0;
    ptrdiff_t x = 0;

    ptrdiff_t y() const { return x - removals + (edits - removals); }
  };

  EditSearch(std::span<const uint32_t> a, std::span<const uint32_t> b) : a_(a), b_(b) {}

  // Where the best way ends: at the end of both, or as far as a stretch goes.
  End run() {
    End best;
    for (ptrdiff_t edits = 0; edits <= kEditsInStretch; ++edits) {
      for (ptrdiff_t removals = 0; removals <= edits; ++removals) {
        End end = startOf(edits, removals);
        while (end.x >= 0 && end.x < std::ssize(a_) && end.y() < std::ssize(b_) &&
               a_[end.x] == b_[end.y()]) {
          ++end.x;
        }
        const bool isInside = end.x >= 0 && end.x <= std::ssize(a_) && end.y() <= std::ssize(b_);
        reach_.push_back(isInside ? end.x : kNowhere);
        if (isInside && end.x + end.y() > best.x + best.y()) best = end;
        if (best.x == std::ssize(a_) && best.y() == std::ssize(b_)) return best;
      }
    }
    return best;
  }

  // Notes the matches on the way to `end`, with `b` counted from `offset`.
  void trace(End end, std::span<uint32_t> matches, size_t offset) const {
    for (;;) {
      const End start = startOf(end.edits, end.removals);
      for (End at = start; at.x < end.x; ++at.x) {
        matches[at.x] = static_cast<uint32_t>(offset + at.y());
      }
      if (end.edits == 0) return;
      const bool removed = start.x != reachOf(end.edits - 1, end.removals);
      end = {end.edits - 1, end.removals - (removed ? 1 : 0), start.x - (removed ? 1 : 0)};
    }
  }

 private:
  static constexpr ptrdiff_t kNowhere = -2;

  ptrdiff_t reachOf(ptrdiff_t edits, ptrdiff_t removals) const {
    return removals < 0 || removals > edits ? kNowhere : reach_[edits * (edits + 1) / 2 + removals];
  }

  // Just after the last edit.
  End startOf(ptrdiff_t edits, ptrdiff_t removals) const {
    if (edits == 0) return {};
    return {edits, removals,
            std::max(reachOf(edits - 1, removals), reachOf(edits - 1, removals - 1) + 1)};
  }

  std::span<const uint32_t> a_;
  std::span<const uint32_t> b_;
  std::vector<ptrdiff_t> reach_;
};

}  // namespace

std::vector<uint32_t> matchByFewestEdits(std::span<const uint32_t> a, std::span<const uint32_t> b) {
  std::vector<uint32_t> matches(a.size(), kUnmatched);
  for (size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    EditSearch search(a.subspan(i), b.subspan(j));
    const EditSearch::End end = search.run();
    search.trace(end, std::span(matches).subspan(i), j);
    i += end.x;
    j += end.y();
  }
  return matches;
}

}  // namespace lw::byml
