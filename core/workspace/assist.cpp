#include "workspace/assist.h"

#include "base/format.h"
#include "formats/xlink/assist/formatter.h"
#include "formats/xlink/assist/table_commands.h"
#include "formats/xlink/compare.h"
#include "formats/xlink/text/part_printer.h"

namespace lw {
namespace {

namespace assist = xlink::assist;

assist::Context contextOf(Document& document) {
  return {document.format(), document.defines(), document.store(), document.users()};
}

// A user with nothing in it, if no page but `own` has its hash.
xlink::User userNamed(Document& document, std::string_view name, PageId own) {
  if (name.empty()) throw Error("a user needs a name");
  if (name.find('\0') != std::string_view::npos) throw Error("a name cannot hold a NUL");
  const std::optional<uint32_t> hash = xlink::hashName(name, document.format().encoding);
  if (!hash) throw Error(xlink::describeUnencodable(name));
  xlink::User user;
  user.hash = *hash;
  user.name = document.store().intern(name);
  if (const std::optional<PageId> other = document.pageOf(*hash); other && other != own) {
    const std::string title = document.summary(*other).title;
    throw Error(title == name
                    ? format("there is already a user {}", quoted(name))
                    : format("user {} has the same hash, and the game knows users by hash "
                             "alone; choose another name",
                             quoted(title)));
  }
  return user;
}

std::string headingOf(const xlink::User& user, const xlink::Store& store) {
  xlink::PartPrinter printer(store, {});
  printer.userHeading(user, true);
  return printer.out().take();
}

xlink::ParsedUser parse(const Document& document, std::string_view text) {
  return xlink::parseUser(text, document.defines(), document.store(), document.format().encoding);
}

size_t errorsIn(const Document& document, std::string_view text, std::string& first) {
  const xlink::ParsedUser parsed = parse(document, text);
  size_t count = 0;
  const auto note = [&](const auto& problem) {
    if (problem.severity == Severity::Error && count++ == 0) first = problem.message;
  };
  std::ranges::for_each(parsed.diagnostics, note);
  if (parsed.source.whole) {
    std::ranges::for_each(
        xlink::findErrors(parsed.user, document.format(), document.store(), nullptr), note);
  }
  return count;
}

}  // namespace

PageAssist::PageAssist(Document& document, PageId page)
    : document_(&document),
      page_(page),
      text_(document.text(page)),
      syntax_(text_, page == kDefinesPage ? assist::PageKind::Defines : assist::PageKind::User) {}

assist::Completions PageAssist::complete(size_t offset) const {
  return assist::complete(syntax_, offset, contextOf(*document_));
}

std::optional<assist::Hover> PageAssist::hover(size_t offset) const {
  return assist::hover(syntax_, offset, contextOf(*document_));
}

std::optional<assist::Inspection> PageAssist::inspect(size_t offset) const {
  return assist::inspect(syntax_, offset, contextOf(*document_));
}

std::optional<std::pair<PageId, Span>> PageAssist::definition(size_t offset) const {
  const PageAssist defines(*document_, kDefinesPage);
  const auto found = assist::findDefinition(syntax_, offset, defines.syntax());
  if (!found) return std::nullopt;
  return std::pair(found->page == assist::PageKind::Defines ? kDefinesPage : page_, found->span);
}

std::vector<assist::Fix> PageAssist::fixes() const {
  return assist::findFixes(syntax_, document_->diagnostics(page_), contextOf(*document_));
}

void PageAssist::requireUser() const {
  if (page_ == kDefinesPage || document_->summary(page_).removed) throw Error("this is not a user");
}

Outcome PageAssist::edit(assist::Rewrite rewrite) const {
  if (rewrite.text == text_) return {.summary = "Nothing to change"};
  return {{{page_, std::move(rewrite.text)}}, std::move(rewrite.summary), rewrite.reveal};
}

// A page that had no errors must not get one from a command.
Outcome PageAssist::editWithoutHarm(assist::Rewrite rewrite) const {
  std::string before;
  std::string after;
  if (document_->summary(page_).errors == 0 &&
      errorsIn(*document_, rewrite.text, after) > errorsIn(*document_, text_, before)) {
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
  return editWithoutHarm(assist::setValues(text_, offset, values, contextOf(*document_)));
}

Outcome PageAssist::format() const {
  const auto readDefines = [&](std::string_view text) {
    return xlink::parseDefines(text, document_->store(), document_->format().encoding);
  };
  const bool defines = page_ == kDefinesPage;
  if (countErrors(defines ? readDefines(text_).diagnostics : parse(*document_, text_).diagnostics) >
      0) {
    throw Error("this text cannot be formatted until its errors are mended");
  }
  std::string text = assist::formatText(syntax_);
  const bool same =
      defines ? readDefines(text).defines == readDefines(text_).defines
              : xlink::sameContent(parse(*document_, text).user, parse(*document_, text_).user);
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
  const std::string heading = headingOf(userNamed(*document_, name, page), document_->store());
  std::string text = assist::applyChanges(text_, {{syntax_.span(0), heading}});
  if (page == page_ && text == text_) return edit({std::move(text)});
  return {{{page, std::move(text)}},
          std::move(summary),
          Span{syntax_.span(0).offset, static_cast<uint32_t>(heading.size())}};
}

Outcome PageAssist::cloneUser(std::string_view name) const {
  return withHeading(document_->pageCount(), name,
                     lw::format("Cloned {} as {}", quoted(syntax_.name(0)), quoted(name)));
}

Outcome PageAssist::renameUser(std::string_view name) const {
  return withHeading(page_, name,
                     lw::format("Renamed {} to {}", quoted(syntax_.name(0)), quoted(name)));
}

Outcome PageAssist::deleteUser() const {
  requireUser();
  return {{{page_, std::nullopt}}, "Deleted " + quoted(document_->summary(page_).title)};
}

Outcome newUser(Document& document, std::string_view name) {
  xlink::User user = userNamed(document, name, document.pageCount());
  user.params = parse(document, "U { }").user.params;
  return {{{document.pageCount(), xlink::printUser(user, document.store())}},
          "Added " + quoted(name),
          Span{0, static_cast<uint32_t>(headingOf(user, document.store()).size())}};
}

Outcome replaceAll(Document& document, const SearchQuery& query, std::string_view replacement) {
  const SearchResult found = document.search(query, 0);
  Outcome edited = {.summary = format("Replaced {} {} in {}", found.total,
                                      found.total == 1 ? "match" : "matches",
                                      counted(found.pages.size(), "page"))};
  for (const PageId page : found.pages) {
    const std::string text = document.text(page);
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

}  // namespace lw
