// A database as pages of text.

#include "api/table/pages.h"

#include <algorithm>

#include "api/table/positions.h"

namespace lw::api {
namespace {

using xlink::PageId;
using xlink::Pages;

constexpr size_t kMaxProblems = 5000;

struct SetText {
  DocumentId document = 0;
  PageId page = 0;
  std::optional<std::string> text;
};
LW_FIELDS(SetText, document, page, text)

struct PageList {
  DocumentId document = 0;
  bool unchecked = false;
};
LW_FIELDS(PageList, document, unchecked)

template <typename Choice>
Json describeChoice(const Choice& one) {
  return {{"id", one.codeName}, {"title", one.title}};
}

Json listGames(Session& /*session*/, Nothing /*request*/) {
  return listOf(games(), describeChoice<Game>);
}

Json listPlatforms(Session& /*session*/, Nothing /*request*/) {
  return listOf(platforms(), describeChoice<Platform>);
}

Json describePage(PageId id, const xlink::PageSummary& page) {
  return {{"id", id},
          {"kind", id == xlink::kDefinesPage ? "defines" : "user"},
          {"title", page.title},
          {"named", page.named},
          {"edited", page.edited},
          {"errors", page.errors},
          {"removed", page.removed}};
}

void addProblems(Json& list, Pages& pages, PageId page) {
  Diagnostics diagnostics = pages.diagnostics(page);
  if (list.size() >= kMaxProblems)
    std::erase_if(diagnostics,
                  [](const Diagnostic& one) { return one.severity != Severity::Error; });
  if (diagnostics.empty() || list.size() >= 2 * kMaxProblems) return;
  const std::string text = pages.textOf(page);
  ProblemDescriber describe(text);
  for (const Diagnostic& one : diagnostics) list.emplace_back(describe(one))["page"] = page;
}

Json info(Session& session, OfDocument request) {
  const Document& document = session.project.document(request.document);
  const xlink::Format format = pagesOf(session, request.document).format();
  std::vector<const Game*> family = xlink::gamesOf(format);
  if (const Game* game = document.target().edition.game) family = {game};
  Problems notices;
  if (const auto& baseline = xlink::DatabaseModel::of(*document.opened()).baseline()) {
    notices = problemsInBinary(document.name(), baseline->changes);
    append(notices, problemsInBinary(document.name(), baseline->flaws));
  }
  return {{"name", document.name()},
          {"source", document.isText() ? "text" : "binary"},
          {"module", xlink::moduleName(format.module)},
          {"version", format.version},
          {"byteOrder", orderName(format.order)},
          {"encoding", encodingName(format.encoding)},
          {"platform", platformOf(format.order).title},
          {"games", listOf(family, [](const Game* game) { return describeChoice(*game); })},
          {"layers", describeLayers(document.layers())},
          {"notices", toJson(notices)}};
}

Json listPages(Session& session, PageList request) {
  Pages& pages = pagesOf(session, request.document);
  Json list = Json::array();
  for (PageId page = 0; page < pages.pageCount(); ++page)
    list.push_back(
        describePage(page, request.unchecked ? pages.glance(page) : pages.summary(page)));
  return list;
}

Json onePage(Session& session, const OfPage& request) {
  const PageId page = pageOf(session, request);
  return describePage(page, pagesOf(session, request.document).summary(page));
}

std::optional<PageId> findUser(Session& session, const OfPage& request) {
  return pagesOf(session, request.document).findUser(request.name);
}

Json textOfPage(Session& session, const OfPage& request) {
  return bytesToJson(pagesOf(session, request.document).textOf(pageOf(session, request)));
}

Json setText(Session& session, SetText request) {
  Pages& pages = pagesOf(session, request.document);
  pages.setText(request.page, std::move(request.text));
  Json list = Json::array();
  addProblems(list, pages, request.page);
  return list;
}

Json listProblems(Session& session, OfDocument request) {
  Pages& pages = pagesOf(session, request.document);
  Json list = Json::array();
  for (PageId page = 0; page < pages.pageCount(); ++page) addProblems(list, pages, page);
  return list;
}

}  // namespace

PageId pageOf(Session& session, const OfPage& request) {
  if (request.page < 0 ||
      std::cmp_greater_equal(request.page, pagesOf(session, request.document).pageCount())) {
    throw Error("this document has no such page");
  }
  return static_cast<PageId>(request.page);
}

void addPageRequests(Table& table) {
  table.add("games", listGames);
  table.add("platforms", listPlatforms);
  table.add("info", info);
  table.add("pages", listPages);
  table.add("page", onePage);
  table.add("findUser", findUser);
  table.add("text", textOfPage);
  table.add("setText", setText);
  table.add("problems", listProblems);
}

}  // namespace lw::api
