#pragma once

// An editor's questions and commands, put to a pages. None needs the document to be free of
// errors. A command changes nothing, and throws Error if it cannot be done.

#include "formats/xlink/assist/completion.h"
#include "formats/xlink/assist/fixes.h"
#include "formats/xlink/assist/hover.h"
#include "formats/xlink/assist/inspection.h"
#include "formats/xlink/pages/pages.h"

namespace lw::xlink {

struct Outcome {
  std::vector<PageEdit> edits;
  std::string summary;
  std::optional<Span> reveal;  // in the text of the first edit
};

// One page as it is now. Offsets are bytes of its text.
class PageAssist {
 public:
  PageAssist(Pages& pages, PageId page);
  PageAssist(const PageAssist&) = delete;
  PageAssist& operator=(const PageAssist&) = delete;
  ~PageAssist() = default;

  const assist::Syntax& syntax() const { return syntax_; }

  assist::Completions complete(size_t offset) const;
  std::optional<assist::Hover> hover(size_t offset) const;
  std::optional<assist::Inspection> inspect(size_t offset) const;
  std::optional<std::pair<PageId, Span>> definition(size_t offset) const;
  std::vector<assist::Fix> fixes() const;

  Outcome applyFix(size_t offset, std::string_view title) const;
  Outcome setValues(size_t offset, std::span<const assist::FieldValue> values) const;
  Outcome format() const;
  Outcome renameTable(size_t offset, std::string_view key) const;
  Outcome duplicateTables(std::span<const size_t> offsets) const;
  Outcome deleteTables(std::span<const size_t> offsets) const;
  Outcome cloneUser(std::string_view name) const;
  Outcome renameUser(std::string_view name) const;
  Outcome deleteUser() const;

 private:
  void requireUser() const;
  Outcome edit(assist::Rewrite rewrite) const;
  Outcome editWithoutHarm(assist::Rewrite rewrite) const;
  Outcome withHeading(PageId page, std::string_view name, std::string summary) const;

  Pages* pages_;
  PageId page_;
  std::string text_;
  assist::Syntax syntax_;
};

Outcome newUser(Pages& pages, std::string_view name);
Outcome replaceAll(Pages& pages, const SearchQuery& query, std::string_view replacement);

}  // namespace lw::xlink
