#include "formats/xlink/pages/page_assist.h"

#include "base/format.h"
#include "formats/xlink/assist/formatter.h"
#include "formats/xlink/assist/table_commands.h"
#include "formats/xlink/compare.h"
#include "formats/xlink/text/part_printer.h"

namespace lw::xlink {
namespace {

assist::Context contextOf(Pages& pages) {
  return {pages.format(), pages.defines(), pages.store(), pages.users()};
}

// A user with nothing in it, if no page but `own` has its hash.
User userNamed(Pages& pages, std::string_view name, PageId own) {
  if (name.empty()) throw Error("a user needs a name");
  if (name.find('\0') != std::string_view::npos) throw Error("a name cannot hold a NUL");
  const std::optional<uint32_t> hash = hashName(name, pages.format().encoding);
  if (!hash) throw Error(describeUnencodable(name));
  User user;
  user.hash = *hash;
  user.name = pages.store().intern(name);
  if (const std::optional<PageId> other = pages.pageOf(*hash); other && other != own) {
    const std::string title = pages.summary(*other).title;
    throw Error(title == name
                    ? format("there is already a user {}", quoted(name))
                    : format("user {} has the same hash, and the game knows users by hash "
                             "alone; choose another name",
                             quoted(title)));
  }
  return user;
}

std::string headingOf(const User& user, const Store& store) {
  PartPrinter printer(store, {});
  printer.userHeading(user, true);
  return printer.out().take();
}

ParsedUser parse(const Pages& pages, std::string_view text) {
  return parseUser(text, pages.defines(), pages.store(), pages.format().encoding);
}

size_t errorsIn(const Pages& pages, std::string_view text, std::string& first) {
  const ParsedUser parsed = parse(pages, text);
  size_t count = 0;
  const auto note = [&](const auto& problem) {
    if (problem.severity == Severity::Error && count++ == 0) first = problem.message;
  };
  std::ranges::for_each(parsed.diagnostics, note);
  if (parsed.source.whole) {
    std::ranges::for_each(findErrors(parsed.user, pages.format(), pages.store(), nullptr), note);
  }
  return count;
}

}  // namespace

PageAssist::PageAssist(Pages& pages, PageId page)
    : pages_(&pages),
      page_(page),
      text_(pages.textOf(page)),
      syntax_(text_, page == kDefinesPage ? assist::PageKind::Defines : assist::PageKind::User) {}

assist::Completions PageAssist::complete(size_t offset) const {
  return assist::complete(syntax_, offset, contextOf(*pages_));
}

std::optional<assist::Hover> PageAssist::hover(size_t offset) const {
  return assist::hover(syntax_, offset, contextOf(*pages_));
}

std::optional<assist::Inspection> PageAssist::inspect(size_t offset) const {
  return assist::inspect(syntax_, offset, contextOf(*pages_));
}

std::optional<std::pair<PageId, Span>> PageAssist::definition(size_t offset) const {
  const PageAssist defines(*pages_, kDefinesPage);
  const auto found = assist::findDefinition(syntax_, offset, defines.syntax());
  if (!found) return std::nullopt;
  return std::pair(found->page == assist::PageKind::Defines ? kDefinesPage : page_, found->span);
}

std::vector<assist::Fix> PageAssist::fixes() const {
  return assist::findFixes(syntax_, pages_->diagnostics(page_), contextOf(*pages_));
}

void PageAssist::requireUser() const {
  if (page_ == kDefinesPage || pages_->summary(page_).removed) throw Error("this is not a user");
}

Outcome PageAssist::edit(assist::Rewrite rewrite) const {
  if (rewrite.text == text_) return {.summary = "Nothing to change"};
  return {{{page_, std::move(rewrite.text)}}, std::move(rewrite.summary), rewrite.reveal};
}

// A page that had no errors must not get one from a command.
Outcome PageAssist::editWithoutHarm(assist::Rewrite rewrite) const {
  std::string before;
  std::string after;
  if (pages_->summary(page_).errors == 0 &&
      errorsIn(*pages_, rewrite.text, after) > errorsIn(*pages_, text_, before)) {
    throw Error("that would leave an error: " + after);
  }
  return edit(std::move(rewrite));
}

Outcome PageAssist::applyFix(size_t offset, std::string_view title) const {
  for (const assist::Fix& fix : fixes()) {
    if (fix.problem.span.offset == offset && fix.title == title) {
      return edit({assist::applyChanges(text_, fix.changes), fix.title});
    }
  }
  throw Error("the text has changed, and this fix no longer applies");
}

Outcome PageAssist::setValues(size_t offset, std::span<const assist::FieldValue> values) const {
  requireUser();
  return editWithoutHarm(assist::setValues(text_, offset, values, contextOf(*pages_)));
}

Outcome PageAssist::format() const {
  const auto readDefines = [&](std::string_view text) {
    return parseDefines(text, pages_->store(), pages_->format().encoding);
  };
  const bool defines = page_ == kDefinesPage;
  if (countErrors(defines ? readDefines(text_).diagnostics : parse(*pages_, text_).diagnostics) >
      0) {
    throw Error("this text cannot be formatted until its errors are mended");
  }
  std::string text = assist::formatText(syntax_);
  const bool same = defines ? readDefines(text).defines == readDefines(text_).defines
                            : sameContent(parse(*pages_, text).user, parse(*pages_, text_).user);
  if (!same) throw Error("formatting would change what this text means, so it was left as it is");
  return edit({std::move(text), "Formatted"});
}

Outcome PageAssist::renameTable(size_t offset, std::string_view key) const {
  return editWithoutHarm(assist::renameTable(syntax_, offset, key));
}

Outcome PageAssist::duplicateTables(std::span<const size_t> offsets) const {
  return editWithoutHarm(assist::duplicateTables(syntax_, offsets));
}

Outcome PageAssist::deleteTables(std::span<const size_t> offsets) const {
  return editWithoutHarm(assist::deleteTables(syntax_, offsets));
}

Outcome PageAssist::withHeading(PageId page, std::string_view name, std::string summary) const {
  requireUser();
  if (!syntax_.isName(0)) throw Error("this text does not start with the name of a user");
  const std::string heading = headingOf(userNamed(*pages_, name, page), pages_->store());
  std::string text = assist::applyChanges(text_, {{syntax_.span(0), heading}});
  if (page == page_ && text == text_) return edit({std::move(text)});
  return {{{page, std::move(text)}},
          std::move(summary),
          Span{syntax_.span(0).offset, static_cast<uint32_t>(heading.size())}};
}

Outcome PageAssist::cloneUser(std::string_view name) const {
  return withHeading(pages_->pageCount(), name,
                     lw::format("Cloned {} as {}", quoted(syntax_.name(0)), quoted(name)));
}

Outcome PageAssist::renameUser(std::string_view name) const {
  return withHeading(page_, name,
                     lw::format("Renamed {} to {}", quoted(syntax_.name(0)), quoted(name)));
}

Outcome PageAssist::deleteUser() const {
  requireUser();
  return {{{page_, std::nullopt}}, "Deleted " + quoted(pages_->summary(page_).title)};
}

Outcome newUser(Pages& pages, std::string_view name) {
  User user = userNamed(pages, name, pages.pageCount());
  user.params = parse(pages, "U { }").user.params;
  return {{{pages.pageCount(), printUser(user, pages.store())}},
          "Added " + quoted(name),
          Span{0, static_cast<uint32_t>(headingOf(user, pages.store()).size())}};
}

Outcome replaceAll(Pages& pages, const SearchQuery& query, std::string_view replacement) {
  const SearchResult found = pages.search(query, 0);
  Outcome edited = {.summary = format("Replaced {} {} in {}", found.total,
                                      found.total == 1 ? "match" : "matches",
                                      counted(found.pages.size(), "page"))};
  for (const PageId page : found.pages) {
    const std::string text = pages.textOf(page);
    std::string changed;
    size_t copied = 0;
    for (size_t at = query.findIn(text, 0); at != std::string::npos;
         at = query.findIn(text, copied)) {
      changed.append(text, copied, at - copied).append(replacement);
      copied = at + query.text.size();
    }
    if (changed.append(text, copied) != text) edited.edits.push_back({page, std::move(changed)});
  }
  return edited;
}

}  // namespace lw::xlink
