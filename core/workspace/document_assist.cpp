// What an editor needs of a document as a whole.

#include "workspace/document.h"

namespace lw {

void Document::showOriginalProblems(bool show) {
  showsOriginalProblems_ = show;
  for (PageId page = 1; page < pages_.size(); ++page) pages_[page].checked = false;
}

const xlink::ParamDefines& Document::defines() const {
  static const xlink::ParamDefines kNoDefines;
  return defines_ ? *defines_ : kNoDefines;
}

std::vector<const xlink::User*> Document::users() {
  std::vector<const xlink::User*> all;
  for (PageId id = 1; id < pages_.size(); ++id) {
    const Page& page = pages_[id];
    if (!page.checked && !page.showsStored) checkUser(id);
    if (!page.removed) all.push_back(&page.user());
  }
  return all;
}

bool Document::prepareSearch() {
  constexpr size_t kBytesAtOnce = size_t{1} << 20U;
  size_t read = 0;
  for (PageId page = 0; page < pages_.size(); ++page) {
    if (lines_.has(page)) continue;
    if (read > kBytesAtOnce) return false;
    const std::string shown = text(page);
    lines_.set(page, shown);
    read += shown.size();
  }
  return true;
}

SearchResult Document::search(const SearchQuery& query, size_t mostHits) {
  for (PageId page = 0; page < pages_.size(); ++page) {
    if (!lines_.has(page) && query.page.value_or(page) == page) lines_.set(page, text(page));
  }
  return lines_.search(query, mostHits);
}

}  // namespace lw
