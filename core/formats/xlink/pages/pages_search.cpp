// What an editor needs of a document as a whole.

#include "formats/xlink/pages/pages.h"

namespace lw::xlink {

void Pages::showOriginalProblems(bool show) {
  showsOriginalProblems_ = show;
  for (PageId page = 1; page < pages_.size(); ++page) pages_[page].checked = false;
}

const ParamDefines& Pages::defines() const {
  static const ParamDefines kNoDefines;
  return defines_ ? *defines_ : kNoDefines;
}

std::vector<const User*> Pages::users() {
  std::vector<const User*> all;
  for (PageId id = 1; id < pages_.size(); ++id) {
    const Page& page = pages_[id];
    if (!page.checked && !page.showsStored) checkUser(id);
    if (!page.removed) all.push_back(&page.user());
  }
  return all;
}

bool Pages::prepareSearch() {
  constexpr size_t kBytesAtOnce = size_t{1} << 20U;
  size_t read = 0;
  for (PageId page = 0; page < pages_.size(); ++page) {
    if (lines_.has(page)) continue;
    if (read > kBytesAtOnce) return false;
    const std::string shown = textOf(page);
    lines_.set(page, shown);
    read += shown.size();
  }
  return true;
}

SearchResult Pages::search(const SearchQuery& query, size_t mostHits) {
  for (PageId page = 0; page < pages_.size(); ++page) {
    if (!lines_.has(page) && query.page.value_or(page) == page) lines_.set(page, textOf(page));
  }
  return lines_.search(query, mostHits);
}

}  // namespace lw::xlink
