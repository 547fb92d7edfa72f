#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace lw::byml {

// Untagged numbers as they were typed, where an integer or a float of 32 bits may not tell. They
// are needed if the number turns out to have a wider type.
class Digits {
 public:
  // In the order of the text.
  void add(uint32_t offset, std::string_view digits) {
    entries_.push_back({offset, static_cast<uint32_t>(all_.size())});
    all_ += digits;
  }

  // Of the value that starts there; empty if none were kept.
  std::string_view at(uint32_t offset) const {
    const auto found = std::ranges::lower_bound(entries_, offset, {}, &Entry::offset);
    if (found == entries_.end() || found->offset != offset) return {};
    const size_t end = found + 1 == entries_.end() ? all_.size() : found[1].start;
    return std::string_view(all_).substr(found->start, end - found->start);
  }

 private:
  struct Entry {
    uint32_t offset = 0;
    uint32_t start = 0;
  };

  std::vector<Entry> entries_;
  std::string all_;
};

}  // namespace lw::byml
