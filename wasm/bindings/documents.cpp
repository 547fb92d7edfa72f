// The calls that open, show, edit and save a database.

#include <algorithm>

#include "base/index_of.h"
#include "call.h"
#include "formats/xlink/words.h"
#include "positions.h"
#include "workspace/report.h"

namespace lw::wasm {
namespace {

namespace words = xlink::words;

constexpr auto kFileKinds =
    words::list("database", "dictionary", "names", "patch", "sizes", "unknown");
constexpr auto kSaveKinds = words::list("original", "bare", "yaz0", "zstd", "", "text");
constexpr size_t kMaxProblems = 5000;

template <typename T>
Json describeChoice(const T& one) {
  return object({{"id", one.codeName}, {"title", one.title}});
}

template <typename T>
Json describeChoices(std::span<const T> all) {
  Json list = Json::array();
  for (const T& one : all) list.push_back(describeChoice(one));
  return list;
}

Json describePage(Document& document, PageId id) {
  const PageSummary page = document.summary(id);
  return object({{"id", id},
                 {"kind", id == kDefinesPage ? "defines" : "user"},
                 {"title", page.title},
                 {"named", page.named},
                 {"edited", page.edited},
                 {"errors", page.errors},
                 {"removed", page.removed}});
}

void addProblems(Json& list, Document& document, PageId page) {
  Diagnostics diagnostics = document.diagnostics(page);
  if (list.size() >= kMaxProblems) {
    std::erase_if(diagnostics,
                  [](const Diagnostic& one) { return one.severity != Severity::Error; });
  }
  if (diagnostics.empty() || list.size() >= 2 * kMaxProblems) return;
  const std::string text = document.text(page);
  ProblemDescriber describe(text);
  for (const Diagnostic& one : diagnostics) {
    list.push_back(describe(one));
    put(list.back(), {{"page", page}});
  }
}

Json open(Call& call) {
  const Target target = call.target();
  Workspace& workspace = call.state.workspace;
  call.state.documents.try_emplace(
      call.state.nextId, workspace,
      workspace.open({call.text("name"), std::move(call.payload), call.text("member")}), target);
  return call.state.nextId++;
}

Json addNames(Call& call) {
  const size_t count = call.state.workspace.addNames({"names", std::move(call.payload)});
  for (auto& [id, document] : call.state.documents) document.refreshNames();
  return count;
}

Json info(Call& call) {
  const Document& document = call.document();
  const Target& target = document.target();
  const xlink::Format format = document.format();
  Json games = Json::array();
  for (const Game* game : xlink::gamesOf(format)) {
    if (target.game == nullptr || target.game == game) games.push_back(describeChoice(*game));
  }
  return object(
      {{"name", document.name()},
       {"source", document.isText() ? "text" : "binary"},
       {"module", words::of(words::kModules, format.module)},
       {"version", format.version},
       {"byteOrder", format.order == ByteOrder::Big ? "big" : "little"},
       {"encoding", encodingName(format.encoding)},
       {"platform", platformTitle(format.order)},
       {"games", games},
       {"layers", target.base ? describeLayers(*target.base) : std::vector<std::string>()},
       {"notices", toJson(document.notices())}});
}

Json pages(Call& call) {
  Document& document = call.document();
  Json list = Json::array();
  for (PageId page = 0; page < document.pageCount(); ++page)
    list.push_back(describePage(document, page));
  return list;
}

Json setText(Call& call) {
  const bool remove = call.request.value("remove", false);
  call.document().setText(call.request.at("page").get<PageId>(),
                          remove ? std::nullopt : std::optional(std::move(call.payload)));
  Json list = Json::array();
  addProblems(list, call.document(), call.page());
  return list;
}

Json problems(Call& call) {
  Document& document = call.document();
  Json list = Json::array();
  for (PageId page = 0; page < document.pageCount(); ++page) addProblems(list, document, page);
  return list;
}

Json saveChoices(Call& call) {
  Json list = Json::array();
  for (const auto& [kind, name] : call.document().saveChoices()) {
    addObject(list, {{"kind", words::of(kSaveKinds, kind)}, {"name", name}});
  }
  return list;
}

Json save(Call& call) {
  const std::string kind = call.text("kind");
  const size_t found = indexOf(kSaveKinds, kind);
  if (kind.empty() || found == kSaveKinds.size())
    throw Error("unknown kind of file " + lw::quoted(kind));
  call.state.output =
      call.document().save(static_cast<SaveKind>(found), call.request.value("braces", true));
  return nullptr;
}

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): the lambdas are stored, not called
const Commands kDocumentsCalls = {
    {"games", [](Call&) { return describeChoices(games()); }},
    {"platforms", [](Call&) { return describeChoices(platforms()); }},
    {"identify",
     [](Call& c) -> Json { return words::of(kFileKinds, Workspace::identify(c.payload)); }},
    {"addDictionary",
     [](Call& c) -> Json {
       c.state.workspace.addDictionary({"dictionary", std::move(c.payload)});
       return nullptr;
     }},
    {"addNames", addNames},
    {"open", open},
    {"info", info},
    {"pages", pages},
    {"page", [](Call& c) { return describePage(c.document(), c.page()); }},
    {"findUser",
     [](Call& c) {
       const std::optional<PageId> page = c.document().findUser(c.text("name"));
       return page ? Json(*page) : Json();
     }},
    {"text",
     [](Call& c) -> Json {
       c.state.output = c.document().text(c.page());
       return nullptr;
     }},
    {"setText", setText},
    {"problems", problems},
    {"saveChoices", saveChoices},
    {"save", save},
    {"close",
     [](Call& c) -> Json {
       c.state.documents.erase(c.request.value("document", 0));
       return nullptr;
     }},
};

}  // namespace
}  // namespace lw::wasm
