// Turns a new meaning for a document into new texts for its pages.

#include "formats/xlink/compare.h"
#include "formats/xlink/edit/conform.h"
#include "formats/xlink/text/printer.h"
#include "workspace/document.h"
#include "workspace/retext.h"

namespace lw {

std::string Document::retextUser(PageId page, const xlink::User& wanted,
                                 const xlink::ParamDefines& defines) const {
  xlink::Store& store = workspace_->store();
  xlink::User shown = wanted;
  if (!shown.name && shown.hash == pages_[page].user().hash) shown.name = pages_[page].user().name;
  return retext(text(page), xlink::printUser(pages_[page].user(), store),
                xlink::printUser(shown, store), [&](const std::string& candidate) {
                  const xlink::ParsedUser parsed =
                      xlink::parseUser(candidate, defines, store, target_.encoding());
                  return countErrors(parsed.diagnostics) == 0 && parsed.user.hash == wanted.hash &&
                         xlink::sameContent(parsed.user, wanted);
                });
}

std::string Document::retextDefines(const xlink::ParamDefines& wanted) const {
  xlink::Store& store = workspace_->store();
  return retext(text(kDefinesPage), xlink::printDefines(defines_.value(), store),
                xlink::printDefines(wanted, store), [&](const std::string& candidate) {
                  const xlink::ParsedDefines parsed =
                      xlink::parseDefines(candidate, store, target_.encoding());
                  return countErrors(parsed.diagnostics) == 0 && parsed.defines == wanted;
                });
}

// Whether a page's text, as it is, reads as `user` under the definitions that are to come.
bool Document::alreadyMeans(PageId page, const xlink::User& user,
                            const xlink::ParamDefines& defines) const {
  const xlink::User& shown = pages_[page].user();
  if (shown.hash != user.hash) return false;
  if (defines == defines_) return xlink::sameContent(shown, user);
  xlink::UserContent fitted = shown;
  xlink::Conformer conformer(defines, store());
  conformer.conform(fitted);
  // A user's text may leave out a parameter, and so depend on its default.
  return conformer.losses().empty() && xlink::sameContent(fitted, user) &&
         (pages_[page].showsStored || defines.user == defines_->user);
}

// The pages whose users are gone or going, by each hash that they are known by.
HashMap<uint32_t, PageId> Document::findSparePages(const xlink::Database& wanted) const {
  HashSet<uint32_t> wantedHashes(wanted.users.size());
  for (const xlink::User& user : wanted.users) wantedHashes.insert(user.hash);
  HashMap<uint32_t, PageId> spare;
  for (PageId page = 1; page < pages_.size(); ++page) {
    const xlink::User& user = pages_[page].user();
    if (!pages_[page].removed && wantedHashes.contains(user.hash)) continue;
    spare.emplace(user.hash, page);
    if (user.origin && !pages_[page].removed) spare.emplace(*user.origin, page);
  }
  return spare;
}

std::vector<PageEdit> Document::editsFor(const xlink::Database& wanted) {
  requireNoErrors();
  std::vector<PageEdit> edits;
  if (wanted.defines != defines_) edits.push_back({kDefinesPage, retextDefines(wanted.defines)});

  const HashMap<uint32_t, PageId> sparePages = findSparePages(wanted);
  std::vector<bool> kept(pages_.size());
  PageId nextPage = pages_.size();
  for (const xlink::User& user : wanted.users) {
    std::optional<PageId> page = pageOf(user.hash);
    // A user that comes back takes its old page, and so does one that is renamed.
    for (const uint32_t hash : {user.hash, user.origin.value_or(user.hash)}) {
      const auto spare = sparePages.find(hash);
      if (!page && spare != sparePages.end() && !kept[spare->second]) page = spare->second;
    }
    if (page) kept[*page] = true;
    if (!page || pages_[*page].removed) {
      edits.push_back({page ? *page : nextPage++, xlink::printUser(user, store())});
    } else if (!alreadyMeans(*page, user, wanted.defines)) {
      edits.push_back({*page, retextUser(*page, user, wanted.defines)});
    }
  }
  for (PageId page = 1; page < pages_.size(); ++page) {
    if (!kept[page] && !pages_[page].removed) edits.push_back({page, std::nullopt});
  }
  return edits;
}

}  // namespace lw
