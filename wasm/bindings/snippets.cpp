// The calls behind share links and embeds.

#include "base/index_of.h"
#include "call.h"
#include "workspace/snippet.h"
#include "xlink/words.h"

namespace lw::wasm {
namespace {

namespace words = xlink::words;

// The core counts UTF-8 bytes, and JavaScript UTF-16 code units.
Json describe(Diagnostics diagnostics, std::string_view text) {
  sortByPlace(diagnostics);
  LineFinder lines(text);
  size_t offset = 0;
  size_t from = 0;
  Json list = Json::array();
  for (const Diagnostic& one : diagnostics) {
    const std::string_view passed = text.substr(offset, one.span.offset - offset);
    offset += passed.size();
    from += utf16Length(passed);
    list.push_back({{"severity", severityName(one.severity)},
                    {"message", one.message},
                    {"from", from},
                    {"to", from + utf16Length(text.substr(offset, one.span.length))},
                    {"line", lines.position(offset).line}});
  }
  return list;
}

Json listTables(Call& call) {
  Json list = Json::array();
  for (const auto& [key, guid] : listTopLevelTables(call.document(), call.page()))
    list.push_back({{"key", key}, {"guid", guid}});
  return list;
}

Json make(Call& call) {
  std::optional<xlink::Guid> table;
  if (call.request.contains("table")) table = call.request.at("table").get<xlink::Guid>();
  const Snippet snippet = makeSnippet(call.document(), call.page(), table);
  return {{"text", snippet.text},
          {"defines", snippet.defines},
          {"name", snippet.user},
          {"module", words::of(words::kModules, snippet.module.value())},
          {"version", snippet.version.value()}};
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
  Json reply = {{"game", completed.game->codeName},
                {"problems", describe(std::move(completed.diagnostics), snippet.text)},
                {"copyPath", completed.copyPath},
                {"lineShifts", completed.lineShifts}};
  if (completed.module) reply["module"] = words::of(words::kModules, *completed.module);
  return reply;
}

const Commands kSnippetsCalls = {
    {"snippetTables", listTables}, {"makeSnippet", make}, {"completeSnippet", completeText}};

}  // namespace
}  // namespace lw::wasm
