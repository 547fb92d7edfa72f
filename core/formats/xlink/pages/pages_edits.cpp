// Turns a new meaning for a document into new texts for its pages.

#include <algorithm>
#include "formats/xlink/compare.h"
#include "formats/xlink/edit/conform.h"
#include "formats/xlink/text/printer.h"

#include "formats/xlink/pages/pages.h"

namespace lw::xlink {
namespace {

LineReader readerOf(const Model& model) {
  return [&model](std::string_view line) { return model.format().codeOf(line); };
}

}  // namespace

std::string Pages::retextUser(PageId page, const User& wanted, const ParamDefines& defines) const {
  Store& store = this->store();
  User shown = wanted;
  if (!shown.name && shown.hash == pages_[page].user().hash) shown.name = pages_[page].user().name;
  return retext(textOf(page), printUser(pages_[page].user(), store), printUser(shown, store),
                readerOf(*opened_), [&](const std::string& candidate) {
                  const ParsedUser parsed = parseUser(candidate, defines, store, aim_.encoding());
                  return countErrors(parsed.diagnostics) == 0 && parsed.user.hash == wanted.hash &&
                         sameContent(parsed.user, wanted);
                });
}

std::string Pages::retextDefines(const ParamDefines& wanted) const {
  Store& store = this->store();
  return retext(textOf(kDefinesPage), printDefines(defines_.value(), store),
                printDefines(wanted, store), readerOf(*opened_), [&](const std::string& candidate) {
                  const ParsedDefines parsed = parseDefines(candidate, store, aim_.encoding());
                  return countErrors(parsed.diagnostics) == 0 && parsed.defines == wanted;
                });
}

// Whether a page's text, as it is, reads as `user` under the definitions that are to come.
bool Pages::alreadyMeans(PageId page, const User& user, const ParamDefines& defines) const {
  const User& shown = pages_[page].user();
  if (shown.hash != user.hash) return false;
  if (defines == defines_) return sameContent(shown, user);
  UserContent fitted = shown;
  Conformer conformer(defines, store());
  conformer.conform(fitted);
  // A user's text may leave out a parameter, and so depend on its default.
  return conformer.losses().empty() && sameContent(fitted, user) &&
         (pages_[page].showsStored || defines.user == defines_->user);
}

// The pages whose users are gone or going, by each hash that they are known by.
HashMap<uint32_t, PageId> Pages::findSparePages(const Database& wanted) const {
  HashSet<uint32_t> wantedHashes(wanted.users.size());
  for (const User& user : wanted.users) wantedHashes.insert(user.hash);
  HashMap<uint32_t, PageId> spare;
  for (PageId page = 1; page < pages_.size(); ++page) {
    const User& user = pages_[page].user();
    if (!pages_[page].removed && wantedHashes.contains(user.hash)) continue;
    spare.emplace(user.hash, page);
    if (user.origin && !pages_[page].removed) spare.emplace(*user.origin, page);
  }
  return spare;
}

std::vector<PageEdit> Pages::editsFor(const Database& wanted) {
  requireNoErrors();
  std::vector<PageEdit> edits;
  if (wanted.defines != defines_) edits.push_back({kDefinesPage, retextDefines(wanted.defines)});

  const HashMap<uint32_t, PageId> sparePages = findSparePages(wanted);
  std::vector<bool> kept(pages_.size());
  PageId nextPage = pages_.size();
  for (const User& user : wanted.users) {
    std::optional<PageId> page = pageOf(user.hash);
    // A user that comes back takes its old page, and so does one that is renamed.
    for (const uint32_t hash : {user.hash, user.origin.value_or(user.hash)}) {
      const auto spare = sparePages.find(hash);
      if (!page && spare != sparePages.end() && !kept[spare->second]) page = spare->second;
    }
    if (page) kept[*page] = true;
    if (!page || pages_[*page].removed) {
      edits.push_back({page ? *page : nextPage++, printUser(user, store())});
    } else if (!alreadyMeans(*page, user, wanted.defines)) {
      edits.push_back({*page, retextUser(*page, user, wanted.defines)});
    }
  }
  for (PageId page = 1; page < pages_.size(); ++page) {
    if (!kept[page] && !pages_[page].removed) edits.push_back({page, std::nullopt});
  }
  return edits;
}

// ParamDefines comes first, so that users are read with the definitions that come with them.
void Pages::assign(const Model& wanted) {
  std::vector<PageEdit> edits = editsFor(DatabaseModel::of(wanted).database());
  std::ranges::stable_sort(edits, {}, &PageEdit::page);
  for (PageEdit& edit : edits) setText(edit.page, std::move(edit.text));
}

}  // namespace lw::xlink
