#pragma once

#include "formats/xlink/text/parser.h"
#include "workspace/checks.h"
#include "workspace/edits.h"
#include "workspace/excerpt.h"
#include "workspace/line_index.h"

namespace lw {

// A text cannot be opened until the caller says more.
class NeedsTarget : public Error {
 public:
  explicit NeedsTarget(xlink::Module of)
      : Error("a text does not say which game it is for"), module(of) {}

  xlink::Module module;
};

class NeedsBase : public Error {
 public:
  using Error::Error;
};

class HasErrors : public Error {
 public:
  HasErrors() : Error("there are errors, so nothing was saved") {}
};

using PageId = size_t;
constexpr PageId kDefinesPage = 0;

struct PageSummary {
  std::string title;
  bool named = true;
  bool edited = false;
  size_t errors = 0;
  bool removed = false;
};

struct PageEdit {
  PageId page = 0;
  std::optional<std::string> text;  // nothing removes the user
};

// A database open for editing, as pages: ParamDefines, then one for each user. The text of a page
// is the truth whether it parses or not, so comments and layout survive.
class Document {
 public:
  // A text opens with the errors in its pages. Throws InvalidFile for errors outside them.
  Document(Workspace& workspace, OpenedFile file, Target target);

  const std::string& name() const { return name_; }
  bool isText() const { return isText_; }
  const Target& target() const { return target_; }
  xlink::Format format() const { return target_.format(module_); }
  xlink::Store& store() const { return workspace_->store(); }
  const Problems& notices() const { return notices_; }

  size_t pageCount() const { return pages_.size(); }
  PageSummary summary(PageId id);
  std::optional<PageId> pageOf(uint32_t hash) const;
  std::optional<PageId> findUser(std::string_view name) const;
  std::string text(PageId page) const;
  Diagnostics diagnostics(PageId id);

  // Whether diagnostics include the warnings and hints that the base has too.
  void showOriginalProblems(bool show);

  // As far as they could be read: the last definitions without errors, and each page's user.
  const xlink::ParamDefines& defines() const;
  std::vector<const xlink::User*> users();

  // The first search reads every page. `prepareSearch` does a little of that, and says whether it
  // is all done.
  SearchResult search(const SearchQuery& query, size_t mostHits);
  bool prepareSearch();

  // No text removes a user. A page beyond the last adds one, and any between are there but removed.
  void setText(PageId id, std::optional<std::string> text);

  // What the pages say now, and the texts that would make them say `wanted`. Throw HasErrors.
  xlink::Database database();
  std::vector<PageEdit> editsFor(const xlink::Database& wanted);

  // What changes are counted from: the base if there is one, else the opened text. Throws Error.
  xlink::Database openedDatabase() const;

  // Takes up names that the workspace has been given since.
  void refreshNames();

  // The kinds of file that suit this document, the likeliest first, with their names.
  std::vector<std::pair<SaveKind, std::string>> saveChoices() const;

  // Text without braces is printed afresh, and so has no comments. Throws HasErrors,
  // archive::MissingDictionary or Error.
  Bytes save(SaveKind kind, bool braces = true);
  Bytes saveBare();

  // The opened text with its edits: a fragment stays one, unless a fragment cannot say them.
  Bytes saveAsOpened();

 private:
  struct Page {
    const xlink::User* stored = nullptr;  // in the base, if the page shows that
    std::vector<Excerpt> excerpts;        // in the opened text, if the page shows that
    std::optional<std::string> edited;

    xlink::User parsed;
    xlink::Places places;
    Diagnostics diagnostics;
    bool showsStored = false;
    bool checked = false;
    bool removed = false;

    bool wasOpened() const { return stored != nullptr || !excerpts.empty(); }

    const xlink::User& user() const { return showsStored ? *stored : parsed; }
  };

  void addStoredPages();
  void addTextPages(TextFile file);
  std::string openedText(PageId page) const;
  void checkDefines();
  void checkUser(PageId id);
  xlink::Findings findProblems(const xlink::User& user, bool edited) const;
  void setIdentity(PageId page, const xlink::User& user);
  void requireNoErrors();
  bool alreadyMeans(PageId page, const xlink::User& user, const xlink::ParamDefines& defines) const;
  HashMap<uint32_t, PageId> findSparePages(const xlink::Database& wanted) const;
  std::string retextUser(PageId page, const xlink::User& wanted,
                         const xlink::ParamDefines& defines) const;
  std::string retextDefines(const xlink::ParamDefines& wanted) const;
  std::string composeText() const;
  std::string spliceText() const;
  Bytes saveText(const xlink::Database& database, bool braces) const;

  Workspace* workspace_;
  std::string name_;
  bool isText_;
  Target target_;
  xlink::Module module_ = xlink::Module::ELink;
  std::string source_;  // the opened text
  Problems notices_;

  std::vector<Page> pages_;
  std::optional<xlink::ParamDefines> defines_;  // the last that had no errors
  std::optional<xlink::UserChecker> checker_;
  HashMap<uint32_t, std::vector<PageId>> pagesByHash_;
  bool showsOriginalProblems_ = false;
  LineIndex lines_;
};

}  // namespace lw
