#pragma once

#include "formats/xlink/edit/origin.h"
#include "formats/xlink/file/database_model.h"
#include "formats/xlink/pages/excerpt.h"
#include "formats/xlink/pages/line_index.h"
#include "formats/xlink/text/parser.h"

namespace lw::xlink {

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
class Pages final : public Editor {
 public:
  // A text opens with the errors in its pages. Throws InvalidFile for errors outside them.
  Pages(std::shared_ptr<const DatabaseModel> opened, Aim aim);

  // These throw HasErrors.
  ModelPtr model() override;
  void assign(const Model& wanted) override;
  std::string text(bool whole) override;

  // The pages one after another, whether or not they parse.
  std::string composeText() const;

  Format format() const { return aim_.format(module_); }
  Store& store() const { return opened_->store(); }

  size_t pageCount() const { return pages_.size(); }
  PageSummary summary(PageId id);
  // A binary's page that has not been checked yet stays so, and has no errors.
  PageSummary glance(PageId id);
  std::optional<PageId> pageOf(uint32_t hash) const;
  std::optional<PageId> findUser(std::string_view name) const;
  std::string textOf(PageId page) const;
  Diagnostics diagnostics(PageId id);

  // Whether diagnostics include the warnings and hints that the base has too.
  void showOriginalProblems(bool show);

  // As far as they could be read: the last definitions without errors, and each page's user.
  const ParamDefines& defines() const;
  std::vector<const User*> users();

  // The first search reads every page. `prepareSearch` does a little of that, and says whether it
  // is all done.
  SearchResult search(const SearchQuery& query, size_t mostHits);
  bool prepareSearch();

  // No text removes a user. A page beyond the last adds one, and any between are there but removed.
  void setText(PageId id, std::optional<std::string> text);

  // The texts that would make the pages say `wanted`. Throws HasErrors.
  std::vector<PageEdit> editsFor(const Database& wanted);

  // Takes up names that the format has been given since.
  void refreshNames();

 private:
  struct Page {
    const User* stored = nullptr;   // in the base, if the page shows that
    std::vector<Excerpt> excerpts;  // in the opened text, if the page shows that
    std::optional<std::string> edited;

    User parsed;
    Places places;
    Diagnostics diagnostics;
    bool showsStored = false;
    bool checked = false;
    bool removed = false;

    bool wasOpened() const { return stored != nullptr || !excerpts.empty(); }

    const User& user() const { return showsStored ? *stored : parsed; }
  };

  void addStoredPages();
  void addTextPages();
  std::string openedText(PageId page) const;
  void checkDefines();
  std::optional<uint32_t> originOf(const User& user, const User* onPage);
  void checkUser(PageId id);
  Findings findProblems(const User& user, bool edited) const;
  void setIdentity(PageId page, const User& user);
  void requireNoErrors();
  bool alreadyMeans(PageId page, const User& user, const ParamDefines& defines) const;
  HashMap<uint32_t, PageId> findSparePages(const Database& wanted) const;
  std::string retextUser(PageId page, const User& wanted, const ParamDefines& defines) const;
  std::string retextDefines(const ParamDefines& wanted) const;
  std::string spliceText() const;

  std::shared_ptr<const DatabaseModel> opened_;
  Aim aim_;
  Module module_ = Module::ELink;
  std::string_view source_;  // the opened text

  std::vector<Page> pages_;
  std::optional<ParamDefines> defines_;  // the last that had no errors
  std::optional<UserChecker> checker_;
  HashMap<uint32_t, std::vector<PageId>> pagesByHash_;
  HashSet<uint32_t> baseHashes_;
  std::optional<OriginFinder> origins_;
  bool showsOriginalProblems_ = false;
  LineIndex lines_;
};

}  // namespace lw::xlink
