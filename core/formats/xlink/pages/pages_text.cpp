// Turns a document's pages back into one file.

#include <algorithm>
#include <utility>

#include "formats/xlink/pages/pages.h"

#include "formats/xlink/text/printer.h"

namespace lw::xlink {

void Pages::requireNoErrors() {
  for (PageId page = 0; page < pages_.size(); ++page) {
    if (countErrors(diagnostics(page)) > 0) throw HasErrors();
  }
}

ModelPtr Pages::model() {
  requireNoErrors();
  Database all = {module_, defines_.value()};
  all.users.reserve(pages_.size());
  for (PageId page = 1; page < pages_.size(); ++page) {
    if (!pages_[page].removed) all.users.push_back(pages_[page].user());
  }
  return std::make_shared<DatabaseModel>(opened_->xlinkFormat(), opened_->name(), std::move(all),
                                         aim_);
}

std::string Pages::composeText() const {
  std::string all = printMetadata(module_, store());
  all += indentLines(textOf(kDefinesPage), "", "\n");
  all += "Users {\n";
  for (PageId page = 1; page < pages_.size(); ++page) all += indentLines(textOf(page), "  ", "\n");
  return all += "}\n";
}

// The opened text, with only the edited pages replaced. New users follow the last one.
std::string Pages::spliceText() const {
  const size_t firstEnd = std::min(source_.find_first_of("\r\n"), source_.size());
  std::string_view lineEnd = std::string_view(source_).substr(firstEnd, 2);
  if (lineEnd != "\r\n") lineEnd = lineEnd.starts_with('\r') ? "\r" : "\n";

  std::vector<std::pair<Span, std::string>> replacements;
  const Excerpt* last = nullptr;
  for (const Page& page : std::span(pages_).subspan(1)) {
    if (!page.excerpts.empty() &&
        (last == nullptr || page.excerpts.back().span.offset > last->span.offset))
      last = &page.excerpts.back();
  }
  for (PageId id = 0; id < pages_.size(); ++id) {
    const Page& page = pages_[id];
    if (!page.edited && !page.removed) continue;
    std::string shown = textOf(id);
    if (page.excerpts.empty() && last != nullptr) {
      replacements.emplace_back(Span{last->span.end()}, indentLines(shown, last->indent, lineEnd));
    }
    for (const Excerpt& excerpt : page.excerpts) {
      replacements.emplace_back(excerpt.span,
                                indentLines(std::exchange(shown, {}), excerpt.indent, lineEnd));
    }
  }
  std::ranges::stable_sort(replacements, {}, [](const auto& one) {
    return std::pair(one.first.offset, one.first.length);
  });

  std::string all;
  size_t copied = 0;
  for (const auto& [span, text] : replacements) {
    all.append(source_, copied, span.offset - copied).append(text);
    copied = span.end();
  }
  return all.append(source_, copied);
}

std::string Pages::text(bool whole) {
  const ModelPtr wanted = model();
  const auto readsBack = [&](const std::string& text) {
    const DatabaseModel again(opened_->xlinkFormat(), TextFile{opened_->name(), text}, aim_);
    return countErrors(again.check({}, Scrutiny::Errors)) == 0 && again.means(*wanted);
  };
  // A page may be indented in a way that its place in the opened text does not allow, and a
  // fragment cannot say everything.
  if (!source_.empty() && (!whole || !pages_[kDefinesPage].excerpts.empty())) {
    if (std::string spliced = spliceText(); readsBack(spliced)) return spliced;
  }
  if (std::string composed = composeText(); readsBack(composed)) return composed;
  throw Error("the text would not read back as the same database, so it was not saved");
}

}  // namespace lw::xlink
