// The calls behind share links and embeds.

#include "base/index_of.h"
#include "call.h"
#include "formats/xlink/words.h"
#include "positions.h"
#include "workspace/snippet.h"

namespace lw::wasm {
namespace {

namespace words = xlink::words;

Json listTables(Call& call) {
  Json list = Json::array();
  for (const auto& [key, guid] : listTopLevelTables(call.document(), call.page()))
    addObject(list, {{"key", key}, {"guid", guid}});
  return list;
}

Json make(Call& call) {
  std::optional<xlink::Guid> table;
  if (call.request.contains("table")) table = call.request.at("table").get<xlink::Guid>();
  const Snippet snippet = makeSnippet(call.document(), call.page(), table);
  return object({{"text", snippet.text},
                 {"defines", snippet.defines},
                 {"name", snippet.user},
                 {"module", words::of(words::kModules, snippet.module.value())},
                 {"version", snippet.version.value()}});
}

Json completeText(Call& call) {
  Snippet snippet = {std::move(call.payload), call.text("defines"), call.text("name")};
  if (const size_t module = indexOf(words::kModules, call.text("module"));
      module < words::kModules.size()) {
    snippet.module = static_cast<xlink::Module>(module);
  }
  if (call.request.contains("version"))
    snippet.version = call.request.at("version").get<uint32_t>();
  CompletedSnippet completed = completeSnippet(snippet, call.state.workspace);
  call.state.output = std::move(completed.text);
  sortByPlace(completed.diagnostics);
  Json reply = object({{"game", completed.game->codeName},
                       {"problems", listOf(completed.diagnostics, ProblemDescriber(snippet.text))},
                       {"copyPath", completed.copyPath},
                       {"lineShifts", completed.lineShifts}});
  if (completed.module) put(reply, {{"module", words::of(words::kModules, *completed.module)}});
  return reply;
}

const Commands kSnippetsCalls = {
    {"snippetTables", listTables}, {"makeSnippet", make}, {"completeSnippet", completeText}};

}  // namespace
}  // namespace lw::wasm
