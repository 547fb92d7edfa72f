#pragma once

#include "api/table/table.h"

namespace lw::api {

// A page, and what a request may say about it. Offsets count UTF-16 code units.
struct OfPage {
  DocumentId document = 0;
  int64_t page = -1;
  int offset = 0;
  std::vector<int> offsets;
  std::string name;
};
LW_FIELDS(OfPage, document, page, offset, offsets, name)

// Throws Error if the document has no such page.
xlink::PageId pageOf(Session& session, const OfPage& request);

}  // namespace lw::api
