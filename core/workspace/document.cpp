#include "workspace/document.h"

#include <algorithm>

#include "base/index_of.h"
#include "formats/xlink/edit/origin.h"
#include "formats/xlink/limits.h"
#include "formats/xlink/text/printer.h"
#include "workspace/loaded_database.h"

namespace lw {
namespace {

// A user that the base lacks was renamed on its page, or is a copy, or is new.
std::optional<uint32_t> originOf(const xlink::User& user, const xlink::User* onPage,
                                 const xlink::Database& base) {
  if (contains(base.users, user.hash, &xlink::User::hash)) return std::nullopt;
  const xlink::User* origin =
      onPage != nullptr
          ? onPage
          : xlink::findOrigin(user, base.users, [](const xlink::User&) { return false; });
  return origin != nullptr ? std::optional(origin->hash) : std::nullopt;
}

}  // namespace

Document::Document(Workspace& workspace, OpenedFile file, Target target)
    : workspace_(&workspace),
      name_(file.text ? file.text->name : file.binary->name),
      isText_(file.text.has_value()),
      target_(isText_ ? std::move(target) : Target{file.binary}),
      pages_(1) {
  if (file.text) {
    addTextPages(std::move(*file.text));
  } else {
    const xlink::Baseline& baseline = file.binary->baseline;
    module_ = baseline.format.module;
    notices_ = problemsInBinary(name_, baseline.changes);
    append(notices_, problemsInBinary(name_, baseline.flaws));
    addStoredPages();
  }
  checker_.emplace(format(), target_.baseDatabase(), workspace.store());
  checkDefines();
}

void Document::addStoredPages() {
  const std::vector<xlink::User>& users = target_.baseline()->database.users;
  pages_.reserve(users.size() + 1);
  for (const xlink::User& user : users) {
    pagesByHash_[user.hash].push_back(pages_.size());
    pages_.push_back({.stored = &user, .showsStored = true});
  }
}

void Document::addTextPages(TextFile file) {
  requireNoPatch(file);
  source_ = std::move(file.text);
  const xlink::Baseline* baseline = target_.baseline();
  const xlink::ParsedText outline = xlink::parseText(
      source_, workspace_->store(), {target_.encoding(), target_.baseDatabase(), true});
  module_ = outline.database.module;

  // The blocks become pages in the order of the text, so that each knows where the last one ended.
  std::vector<std::pair<Span, const xlink::User*>> blocks;
  blocks.reserve(outline.defineSections.size() + outline.users.size());
  for (const Span section : outline.defineSections) blocks.emplace_back(section, nullptr);
  for (size_t i = 0; i < outline.users.size(); ++i) {
    blocks.emplace_back(outline.users[i].span, &outline.database.users[i]);
  }
  std::ranges::stable_sort(blocks, {}, [](const auto& block) { return block.first.offset; });

  Diagnostics outside = outline.diagnostics;
  std::erase_if(outside, [&](const Diagnostic& one) {
    return one.severity != Severity::Error ||
           (one.message != xlink::kTooManyErrors &&
            std::ranges::any_of(blocks, [&](const auto& block) {
              return one.span.offset >= block.first.offset && one.span.offset < block.first.end();
            }));
  });
  if (!outside.empty()) throw InvalidFile(problemsInText(name_, source_, outline.diagnostics));
  if (outline.isFragment() && baseline == nullptr) throw NeedsBase(std::string(kFragmentNeedsBase));
  if (!target_.isKnown()) throw NeedsTarget(module_);
  requireModuleOfBase(target_, module_, {.file = name_});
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

std::string Document::openedText(PageId page) const {
  const Page& shown = pages_.at(page);
  if (shown.stored != nullptr) return xlink::printUser(*shown.stored, workspace_->store());
  if (shown.excerpts.empty() && page == kDefinesPage) {
    return xlink::printDefines(target_.baseline()->database.defines, workspace_->store());
  }
  std::string text;
  for (const Excerpt& excerpt : shown.excerpts) text += excerpt.read(source_);
  return text;
}

std::string Document::text(PageId page) const {
  const std::optional<std::string>& edited = pages_.at(page).edited;
  if (pages_[page].removed) return "";
  return edited ? *edited : openedText(page);
}

void Document::setText(PageId id, std::optional<std::string> text) {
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

void Document::checkDefines() {
  Page& page = pages_[kDefinesPage];
  const std::string shown = text(kDefinesPage);
  xlink::ParsedDefines parsed = xlink::parseDefines(shown, workspace_->store(), target_.encoding());
  // The text cannot spell every float that a binary can hold.
  if (!page.edited && page.excerpts.empty()) parsed.defines = target_.baseline()->database.defines;
  page.diagnostics = std::move(parsed.diagnostics);
  page.checked = true;
  if (countErrors(page.diagnostics) > 0) return;
  for (const xlink::Finding& finding : xlink::findDefineErrors(
           parsed.defines, format(), workspace_->store(), target_.baseDatabase())) {
    page.diagnostics.push_back(xlink::locate(finding, shown, 0));
  }
  if (const xlink::Database* base = target_.baseDatabase()) {
    for (const xlink::Finding& finding : xlink::findDefineChanges(parsed.defines, base->defines)) {
      page.diagnostics.push_back(xlink::locate(finding, shown, 0));
    }
  }
  if (defines_ == parsed.defines) return;
  defines_ = std::move(parsed.defines);
  for (size_t i = 1; i < pages_.size(); ++i) pages_[i].checked = false;
}

// Without a base, an untouched page is the only sign that a hint is not about the user's own work.
xlink::Findings Document::findProblems(const xlink::User& user, bool edited) const {
  using Warnings = xlink::UserChecker::Warnings;
  const Warnings which = showsOriginalProblems_ ? Warnings::All : Warnings::New;
  xlink::Findings findings = checker_->check(user, which);
  if (showsOriginalProblems_ || edited || target_.base != nullptr) {
    std::ranges::move(checker_->hints(user, *defines_, which), std::back_inserter(findings));
  }
  return findings;
}

void Document::checkUser(PageId id) {
  if (!defines_) return;
  Page& page = pages_[id];
  page.checked = true;
  page.diagnostics.clear();
  if (page.removed) return;
  const bool asStored = page.stored != nullptr && !page.edited &&
                        *defines_ == target_.baseline()->database.defines &&
                        checker_->check(*page.stored, xlink::UserChecker::Warnings::None).empty();
  if (asStored) {
    setIdentity(id, *page.stored);
    page.parsed = {};
    page.showsStored = true;
    // Its text is read only to find the places of problems.
    if (!showsOriginalProblems_ || findProblems(*page.stored, false).empty()) return;
  }

  const std::string shown = text(id);
  xlink::ParsedUser parsed =
      xlink::parseUser(shown, *defines_, workspace_->store(), target_.encoding());
  page.diagnostics = std::move(parsed.diagnostics);
  page.places = std::move(parsed.source.places);
  if (page.places[xlink::PartKind::User].empty()) return;
  if (const xlink::Database* base = target_.baseDatabase();
      base != nullptr && parsed.source.whole) {
    parsed.user.origin = originOf(parsed.user, page.stored, *base);
  }
  if (parsed.source.whole) {
    for (const xlink::Finding& finding : findProblems(parsed.user, page.edited.has_value())) {
      page.diagnostics.push_back(
          xlink::locate(finding, shown, page.places[finding.part.kind][finding.part.index]));
    }
    sortByPlace(page.diagnostics);
  }
  if (asStored) return;
  setIdentity(id, parsed.user);
  page.parsed = std::move(parsed.user);
  page.showsStored = false;
}

void Document::setIdentity(PageId page, const xlink::User& user) {
  const uint32_t before = pages_[page].user().hash;
  if (before == user.hash) return;
  std::erase(pagesByHash_[before], page);
  pagesByHash_[user.hash].push_back(page);
}

Diagnostics Document::diagnostics(PageId id) {
  if (!pages_.at(id).checked) checkUser(id);
  const Page& page = pages_[id];
  Diagnostics all = page.diagnostics;
  if (id == kDefinesPage || !page.checked || page.removed || page.showsStored ||
      page.places[xlink::PartKind::User].empty()) {
    return all;
  }
  // Of the pages with one hash, the error is on those that came by it later.
  const std::vector<PageId>& sameHash = pagesByHash_[page.user().hash];
  const auto stored =
      std::ranges::find_if(sameHash, [&](PageId other) { return pages_[other].showsStored; });
  if (const PageId owner = stored != sameHash.end() ? *stored : sameHash.front(); owner != id) {
    all.insert(all.begin(),
               xlink::locate(repeatedUser(page.user(), pages_[owner].user(), workspace_->store()),
                             text(id), page.places[xlink::PartKind::User].front()));
  }
  return all;
}

PageSummary Document::summary(PageId id) {
  const size_t errors = countErrors(diagnostics(id));
  const Page& page = pages_[id];
  if (id == kDefinesPage) return {"ParamDefines", true, page.edited.has_value(), errors};
  return {xlink::displayName(page.user(), workspace_->store()), page.user().name.has_value(),
          page.edited || (page.removed && page.wasOpened()), errors, page.removed};
}

std::optional<PageId> Document::pageOf(uint32_t hash) const {
  const auto found = pagesByHash_.find(hash);
  return found != pagesByHash_.end() && !found->second.empty()
             ? std::optional(found->second.front())
             : std::nullopt;
}

std::optional<PageId> Document::findUser(std::string_view name) const {
  for (const uint32_t hash : xlink::hashesFor(name, target_.encoding())) {
    if (const std::optional<PageId> page = pageOf(hash)) return page;
  }
  return std::nullopt;
}

void Document::refreshNames() {
  if (target_.base == nullptr) return;
  xlink::Baseline& baseline = target_.base->baseline;
  workspace_->applyNames(baseline.database.users, baseline.format.encoding);
  lines_ = {};
  if (showsOriginalProblems_) showOriginalProblems(true);
}

}  // namespace lw
