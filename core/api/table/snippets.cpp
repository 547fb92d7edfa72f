// What share links and embeds are made of.

#include "api/table/pages.h"
#include "api/table/positions.h"
#include "base/index_of.h"
#include "formats/xlink/snippet/snippet.h"
#include "formats/xlink/words.h"

namespace lw::api {
namespace {

struct MakeSnippet {
  OfPage at;
  std::optional<xlink::Guid> table;
};
LW_FIELDS(MakeSnippet, at, table)

struct CompleteSnippet {
  std::string text;
  std::string defines;
  std::string name;
  std::string module;
  std::optional<uint32_t> version;
};
LW_FIELDS(CompleteSnippet, text, defines, name, module, version)

Json listTables(Session& session, const OfPage& request) {
  return listOf(
      listTopLevelTables(pagesOf(session, request.document), pageOf(session, request)),
      [](const xlink::TopLevelTable& one) { return Json{{"key", one.key}, {"guid", one.guid}}; });
}

Json make(Session& session, const MakeSnippet& request) {
  const xlink::Snippet snippet = makeSnippet(pagesOf(session, request.at.document),
                                             pageOf(session, request.at), request.table);
  return {{"text", snippet.text},
          {"defines", snippet.defines},
          {"name", snippet.user},
          {"module", xlink::moduleName(snippet.module.value())},
          {"version", snippet.version.value()}};
}

Json completeText(Session& session, const CompleteSnippet& request) {
  xlink::Snippet snippet = {request.text, request.defines, request.name, {}, request.version};
  const size_t module = indexOf(xlink::words::kModules, request.module);
  if (module < xlink::words::kModules.size()) snippet.module = static_cast<xlink::Module>(module);
  const xlink::CompletedSnippet completed =
      completeSnippet(snippet, session.project.catalogue().get<xlink::DatabaseFormat>());
  Json reply = {{"bytes", bytesToJson(completed.text)},
                {"game", completed.game->codeName},
                {"problems", listOf(completed.diagnostics, ProblemDescriber(snippet.text))},
                {"copyPath", completed.copyPath},
                {"lineShifts", completed.lineShifts}};
  if (completed.module) reply["module"] = xlink::moduleName(*completed.module);
  return reply;
}

}  // namespace

void addSnippetRequests(Table& table) {
  table.add("snippetTables", listTables);
  table.add("makeSnippet", make);
  table.add("completeSnippet", completeText);
}

}  // namespace lw::api
