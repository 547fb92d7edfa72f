#pragma once

// An editor's questions and commands, put to a document. None needs the document to be free of
// errors. A command changes nothing, and throws Error if it cannot be done.

#include "formats/xlink/assist/completion.h"
#include "formats/xlink/assist/fixes.h"
#include "formats/xlink/assist/hover.h"
#include "formats/xlink/assist/inspection.h"
#include "workspace/document.h"

namespace lw {

struct Outcome {
  std::vector<PageEdit> edits;
  std::string summary;
  std::optional<Span> reveal;  // in the text of the first edit
};

// One page as it is now. Offsets are bytes of its text.
class PageAssist {
 public:
  PageAssist(Document& document, PageId page);
  PageAssist(const PageAssist&) = delete;
  PageAssist& operator=(const PageAssist&) = delete;
  ~PageAssist() = default;

  const xlink::assist::Syntax& syntax() const { return syntax_; }

  xlink::assist::Completions complete(size_t offset) const;
  std::optional<xlink::assist::Hover> hover(size_t offset) const;
  std::optional<xlink::assist::Inspection> inspect(size_t offset) const;
  std::optional<std::pair<PageId, Span>> definition(size_t offset) const;
  std::vector<xlink::assist::Fix> fixes() const;

  Outcome applyFix(size_t offset, std::string_view title) const;
  Outcome setValues(size_t offset, std::span<const xlink::assist::FieldValue> values) const;
  Outcome format() const;
  Outcome renameTable(size_t offset, std::string_view key) const;
  Outcome duplicateTables(std::span<const size_t> offsets) const;
  Outcome deleteTables(std::span<const size_t> offsets) const;
  Outcome cloneUser(std::string_view name) const;
  Outcome renameUser(std::string_view name) const;
  Outcome deleteUser() const;

 private:
  void requireUser() const;
  Outcome edit(xlink::assist::Rewrite rewrite) const;
  Outcome editWithoutHarm(xlink::assist::Rewrite rewrite) const;
  Outcome withHeading(PageId page, std::string_view name, std::string summary) const;

  Document* document_;
  PageId page_;
  std::string text_;
  xlink::assist::Syntax syntax_;
};

Outcome newUser(Document& document, std::string_view name);
Outcome replaceAll(Document& document, const SearchQuery& query, std::string_view replacement);

}  // namespace lw
