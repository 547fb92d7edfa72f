#include "formats/xlink/pages/line_index.h"

#include "base/encoding.h"
#include "base/spelling.h"

namespace lw::xlink {
namespace {

bool isWordByte(char c) {
  return static_cast<uint8_t>(c) >= 0x80 || c == '_' || (c >= '0' && c <= '9') ||
         (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool joinsWords(std::string_view line, size_t at) {
  return at > 0 && at < line.size() && isWordByte(line[at - 1]) && isWordByte(line[at]);
}

bool endsWithAssignmentTo(std::string_view line, std::string_view field) {
  const auto take = [&](std::string_view end) {
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    if (!line.ends_with(end)) return false;
    line.remove_suffix(end.size());
    return true;
  };
  if (!take("=")) return false;
  take("\"");
  return take(field) && (line.empty() || !isWordByte(line.back()));
}

}  // namespace

size_t SearchQuery::findIn(std::string_view line, size_t from) const {
  constexpr uint8_t kCaseBit = 0x20;
  if (text.empty()) return std::string_view::npos;
  const uint8_t first = static_cast<uint8_t>(text.front()) | kCaseBit;
  for (size_t at = from; at + text.size() <= line.size(); ++at) {
    if ((static_cast<uint8_t>(line[at]) | kCaseBit) != first) continue;
    const std::string_view here = line.substr(at, text.size());
    if ((matchCase ? here == text : equalIgnoringCase(here, text)) &&
        (field.empty() || endsWithAssignmentTo(line.substr(0, at), field)) &&
        !(wholeWord && (joinsWords(line, at) || joinsWords(line, at + text.size())))) {
      return at;
    }
  }
  return std::string_view::npos;
}

void LineIndex::set(size_t page, std::string_view text) {
  if (page >= pages_.size()) pages_.resize(page + 1);
  std::vector<uint32_t>& numbers = pages_[page];
  numbers.clear();
  for (size_t at = 0; at <= text.size();) {
    const size_t end = std::min(text.find('\n', at), text.size());
    const std::string_view line = text.substr(at, end - at);
    numbers.push_back(lines_->intern(line));
    if (numbers.back() == utf16Lengths_.size()) {
      utf16Lengths_.push_back(static_cast<uint32_t>(utf16Length(line)));
    }
    at = end + 1;
  }
  numbers.shrink_to_fit();
}

void LineIndex::forget(size_t page) {
  if (has(page)) pages_[page].clear();
}

void LineIndex::addHits(size_t page, const SearchQuery& query, std::span<const uint32_t> counts,
                        size_t mostHits, std::vector<SearchHit>& hits) const {
  SearchHit hit = {page};
  for (const uint32_t number : pages_[page]) {
    hit.line = (*lines_)[number];
    hit.span = {};
    for (uint32_t i = 0; i < counts[number] && hits.size() < mostHits; ++i) {
      hit.span = {static_cast<uint32_t>(query.findIn(hit.line, hit.span.end())),
                  static_cast<uint32_t>(query.text.size())};
      hits.push_back(hit);
    }
    ++hit.lineNumber;
    hit.lineStart += utf16Lengths_[number] + 1;
  }
}

SearchResult LineIndex::search(const SearchQuery& query, size_t mostHits) const {
  std::vector<uint32_t> counts(lines_->size());
  for (uint32_t number = 0; number < counts.size(); ++number) {
    const std::string_view line = (*lines_)[number];
    for (size_t at = query.findIn(line, 0); at != std::string_view::npos;
         at = query.findIn(line, at + query.text.size())) {
      ++counts[number];
    }
  }
  SearchResult result;
  for (size_t page = 0; page < pages_.size(); ++page) {
    if (query.page.value_or(page) != page) continue;
    size_t total = 0;
    for (const uint32_t number : pages_[page]) total += counts[number];
    if (total == 0) continue;
    result.total += total;
    result.pages.push_back(page);
    if (result.hits.size() < mostHits) addHits(page, query, counts, mostHits, result.hits);
  }
  return result;
}

}  // namespace lw::xlink
