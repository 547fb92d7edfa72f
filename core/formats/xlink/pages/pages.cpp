#include "formats/xlink/pages/pages.h"

#include <algorithm>

#include "formats/xlink/limits.h"
#include "formats/xlink/text/printer.h"

namespace lw::xlink {

Pages::Pages(std::shared_ptr<const DatabaseModel> opened, Aim aim)
    : opened_(std::move(opened)), aim_(std::move(aim)), pages_(1) {
  if (opened_->text() != nullptr) {
    addTextPages();
  } else {
    module_ = aim_.base->format.module;
    addStoredPages();
  }
  checker_.emplace(format(), aim_.baseDatabase(), store());
  checkDefines();
}

void Pages::addStoredPages() {
  const std::vector<User>& users = aim_.base->database.users;
  pages_.reserve(users.size() + 1);
  for (const User& user : users) {
    pagesByHash_[user.hash].push_back(pages_.size());
    pages_.push_back({.stored = &user, .showsStored = true});
  }
}

void Pages::addTextPages() {
  const std::string& name = opened_->name();
  source_ = opened_->text()->text;
  const ParsedText outline =
      parseText(source_, store(), {aim_.encoding(), aim_.baseDatabase(), true});
  module_ = outline.database.module;

  // The blocks become pages in the order of the text, so that each knows where the last one ended.
  std::vector<std::pair<Span, const User*>> blocks;
  blocks.reserve(outline.defineSections.size() + outline.users.size());
  for (const Span section : outline.defineSections) blocks.emplace_back(section, nullptr);
  for (size_t i = 0; i < outline.users.size(); ++i) {
    blocks.emplace_back(outline.users[i].span, &outline.database.users[i]);
  }
  std::ranges::stable_sort(blocks, {}, [](const auto& block) { return block.first.offset; });

  Diagnostics outside = outline.diagnostics;
  std::erase_if(outside, [&](const Diagnostic& one) {
    return one.severity != Severity::Error ||
           (one.message != kTooManyErrors && std::ranges::any_of(blocks, [&](const auto& block) {
              return one.span.offset >= block.first.offset && one.span.offset < block.first.end();
            }));
  });
  if (!outside.empty()) throw InvalidFile(problemsInText(name, source_, outline.diagnostics));
  if (outline.isFragment() && !aim_.base) throw NeedsBase(std::string(kFragmentNeedsBase));
  aim_.requireModule(module_, {.file = name});
  if (outline.isFragment()) addStoredPages();

  size_t from = 0;
  for (const auto& [span, user] : blocks) {
    PageId page = user == nullptr ? kDefinesPage : pages_.size();
    if (user != nullptr) {
      std::vector<PageId>& sameHash = pagesByHash_[user->hash];
      if (!sameHash.empty() && pages_[sameHash.front()].stored != nullptr) {
        page = sameHash.front();
        pages_[page] = {.parsed = *user};
      } else {
        sameHash.push_back(page);
        pages_.push_back({.parsed = *user});
      }
    }
    from = pages_[page].excerpts.emplace_back(Excerpt::around(source_, span, from)).span.end();
  }
}

std::string Pages::openedText(PageId page) const {
  const Page& shown = pages_.at(page);
  if (shown.stored != nullptr) return printUser(*shown.stored, store());
  if (shown.excerpts.empty() && page == kDefinesPage) {
    return printDefines(aim_.base->database.defines, store());
  }
  std::string text;
  for (const Excerpt& excerpt : shown.excerpts) text += excerpt.read(source_);
  return text;
}

std::string Pages::textOf(PageId page) const {
  const std::optional<std::string>& edited = pages_.at(page).edited;
  if (pages_[page].removed) return "";
  return edited ? *edited : openedText(page);
}

void Pages::setText(PageId id, std::optional<std::string> text) {
  constexpr size_t kMostPages = size_t{1} << 20U;
  if (id >= kMostPages || (id == kDefinesPage && !text)) throw Error("this page cannot be set so");
  if (id >= pages_.size()) pages_.resize(id + 1, {.checked = true, .removed = true});
  Page& page = pages_[id];
  if (id != kDefinesPage && page.removed == text.has_value()) {
    std::vector<PageId>& sameHash = pagesByHash_[page.user().hash];
    std::erase(sameHash, id);
    if (text) sameHash.push_back(id);
  }
  page.removed = !text;
  lines_.forget(id);
  if (text && (id == kDefinesPage || page.wasOpened()) && *text == openedText(id)) text.reset();
  page.edited = std::move(text);
  if (id == kDefinesPage) {
    checkDefines();
  } else {
    checkUser(id);
  }
}

void Pages::checkDefines() {
  Page& page = pages_[kDefinesPage];
  const std::string shown = textOf(kDefinesPage);
  ParsedDefines parsed = parseDefines(shown, store(), aim_.encoding());
  // The text cannot spell every float that a binary can hold.
  if (!page.edited && page.excerpts.empty()) parsed.defines = aim_.base->database.defines;
  page.diagnostics = std::move(parsed.diagnostics);
  page.checked = true;
  if (countErrors(page.diagnostics) > 0) return;
  for (const Finding& finding :
       findDefineErrors(parsed.defines, format(), store(), aim_.baseDatabase())) {
    page.diagnostics.push_back(locate(finding, shown, 0));
  }
  if (const Database* base = aim_.baseDatabase()) {
    for (const Finding& finding : findDefineChanges(parsed.defines, base->defines)) {
      page.diagnostics.push_back(locate(finding, shown, 0));
    }
  }
  if (defines_ == parsed.defines) return;
  defines_ = std::move(parsed.defines);
  for (size_t i = 1; i < pages_.size(); ++i) pages_[i].checked = false;
}

// Without a base, an untouched page is the only sign that a hint is not about the user's own work.
Findings Pages::findProblems(const User& user, bool edited) const {
  using Warnings = UserChecker::Warnings;
  const Warnings which = showsOriginalProblems_ ? Warnings::All : Warnings::New;
  Findings findings = checker_->check(user, which);
  if (showsOriginalProblems_ || edited || aim_.base != nullptr) {
    std::ranges::move(checker_->hints(user, *defines_, which), std::back_inserter(findings));
  }
  return findings;
}

// A user that the base lacks was renamed on its page, or is a copy, or is new.
std::optional<uint32_t> Pages::originOf(const User& user, const User* onPage) {
  if (!origins_) {
    const std::vector<User>& users = aim_.base->database.users;
    for (const User& stored : users) baseHashes_.insert(stored.hash);
    origins_.emplace(users, [](const User&) { return false; });
  }
  if (baseHashes_.contains(user.hash)) return std::nullopt;
  const User* origin = onPage != nullptr ? onPage : origins_->find(user);
  return origin != nullptr ? std::optional(origin->hash) : std::nullopt;
}

void Pages::checkUser(PageId id) {
  if (!defines_) return;
  Page& page = pages_[id];
  page.checked = true;
  page.diagnostics.clear();
  if (page.removed) return;
  const bool asStored = page.stored != nullptr && !page.edited &&
                        *defines_ == aim_.base->database.defines &&
                        checker_->check(*page.stored, UserChecker::Warnings::None).empty();
  if (asStored) {
    setIdentity(id, *page.stored);
    page.parsed = {};
    page.showsStored = true;
    // Its text is read only to find the places of problems.
    if (!showsOriginalProblems_ || findProblems(*page.stored, false).empty()) return;
  }

  const std::string shown = textOf(id);
  ParsedUser parsed = parseUser(shown, *defines_, store(), aim_.encoding());
  page.diagnostics = std::move(parsed.diagnostics);
  page.places = std::move(parsed.source.places);
  if (page.places[PartKind::User].empty()) return;
  if (parsed.source.whole) {
    if (aim_.base) parsed.user.origin = originOf(parsed.user, page.stored);
    for (const Finding& finding : findProblems(parsed.user, page.edited.has_value())) {
      page.diagnostics.push_back(
          locate(finding, shown, page.places[finding.part.kind][finding.part.index]));
    }
    sortByPlace(page.diagnostics);
  }
  if (asStored) return;
  setIdentity(id, parsed.user);
  page.parsed = std::move(parsed.user);
  page.showsStored = false;
}

void Pages::setIdentity(PageId page, const User& user) {
  const uint32_t before = pages_[page].user().hash;
  if (before == user.hash) return;
  std::erase(pagesByHash_[before], page);
  pagesByHash_[user.hash].push_back(page);
}

Diagnostics Pages::diagnostics(PageId id) {
  if (!pages_.at(id).checked) checkUser(id);
  const Page& page = pages_[id];
  Diagnostics all = page.diagnostics;
  if (id == kDefinesPage || !page.checked || page.removed || page.showsStored ||
      page.places[PartKind::User].empty()) {
    return all;
  }
  // Of the pages with one hash, the error is on those that came by it later.
  const std::vector<PageId>& sameHash = pagesByHash_[page.user().hash];
  const auto stored =
      std::ranges::find_if(sameHash, [&](PageId other) { return pages_[other].showsStored; });
  if (const PageId owner = stored != sameHash.end() ? *stored : sameHash.front(); owner != id) {
    all.insert(all.begin(), locate(repeatedUser(page.user(), pages_[owner].user(), store()),
                                   textOf(id), page.places[PartKind::User].front()));
  }
  return all;
}

PageSummary Pages::summary(PageId id) {
  const size_t errors = countErrors(diagnostics(id));
  const Page& page = pages_[id];
  if (id == kDefinesPage) return {"ParamDefines", true, page.edited.has_value(), errors};
  // A text that was edited before the name was known still has the hash.
  const bool hasGainedName =
      !page.user().name && page.stored != nullptr && page.stored->hash == page.user().hash;
  const User& user = hasGainedName ? *page.stored : page.user();
  return {displayName(user, store()), user.name.has_value(),
          page.edited || (page.removed && page.wasOpened()), errors, page.removed};
}

PageSummary Pages::glance(PageId id) {
  const Page& page = pages_.at(id);
  if (page.checked || !page.showsStored) return summary(id);
  return {displayName(*page.stored, store()), page.stored->name.has_value()};
}

std::optional<PageId> Pages::pageOf(uint32_t hash) const {
  const auto found = pagesByHash_.find(hash);
  return found != pagesByHash_.end() && !found->second.empty()
             ? std::optional(found->second.front())
             : std::nullopt;
}

std::optional<PageId> Pages::findUser(std::string_view name) const {
  for (const uint32_t hash : hashesFor(name, aim_.encoding())) {
    if (const std::optional<PageId> page = pageOf(hash)) return page;
  }
  return std::nullopt;
}

void Pages::refreshNames() {
  if (aim_.base == nullptr) return;
  Baseline& baseline = *aim_.base;
  opened_->xlinkFormat().applyNames(baseline.database.users, baseline.format.encoding);
  lines_ = {};
  if (showsOriginalProblems_) showOriginalProblems(true);
}

}  // namespace lw::xlink
