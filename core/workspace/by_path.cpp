#include "workspace/by_path.h"

#include <algorithm>

namespace lw {

std::vector<Found> getByPath(Document& document, const std::string& path) {
  const xlink::Database database = document.database();
  xlink::Draft draft(database, document.format().encoding, document.store());
  try {
    return xlink::getByPath(draft, xlink::parsePath(path, xlink::PathEnd::AtEndOfText));
  } catch (const Error& error) {
    throw errorInPath(path, error);
  }
}

size_t setByPath(Document& document, const std::string& path, const std::string& value) {
  const EditedDatabase edited =
      setByPath(path, value, document.database(), document.format(), document.store());
  commit(document, document.editsFor(edited.database));
  return edited.counts.empty() ? 1 : edited.counts.front().count;
}

// ParamDefines goes first, so that users are read with the definitions that come with them.
void commit(Document& document, std::vector<PageEdit> edits) {
  std::ranges::stable_sort(edits, {}, &PageEdit::page);
  for (PageEdit& edit : edits) document.setText(edit.page, std::move(edit.text));
}

}  // namespace lw
