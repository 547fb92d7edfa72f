#pragma once

// Pages as lists of numbered lines. A database repeats itself so much that a search need read only
// its distinct lines, a twentieth of its text, and then count numbers.

#include <memory>
#include <optional>
#include <string>

#include "base/diagnostic.h"
#include "base/intern_table.h"

namespace lw::xlink {

struct SearchQuery {
  std::string text;  // within one line
  bool matchCase = false;
  bool wholeWord = false;
  std::optional<size_t> page;
  std::string field;  // if given, the text must come right after "field ="

  // The first match in `line` that starts at or after `from`, or npos.
  size_t findIn(std::string_view line, size_t from) const;
};

struct SearchHit {
  size_t page = 0;
  size_t lineNumber = 1;
  size_t lineStart = 0;  // in UTF-16 code units, which only the whole page could tell otherwise
  std::string_view line;
  Span span;  // in the line
};

struct SearchResult {
  std::vector<SearchHit> hits;  // the first few
  size_t total = 0;
  std::vector<size_t> pages;
};

class LineIndex {
 public:
  bool has(size_t page) const { return page < pages_.size() && !pages_[page].empty(); }
  void set(size_t page, std::string_view text);
  void forget(size_t page);

  // In the pages that it has. The hits' lines last as long as the index.
  SearchResult search(const SearchQuery& query, size_t mostHits) const;

 private:
  void addHits(size_t page, const SearchQuery& query, std::span<const uint32_t> counts,
               size_t mostHits, std::vector<SearchHit>& hits) const;

  std::unique_ptr<InternTable> lines_ = std::make_unique<InternTable>();
  std::vector<uint32_t> utf16Lengths_ = {0};
  std::vector<std::vector<uint32_t>> pages_;
};

}  // namespace lw::xlink
