#include "support/conversions.h"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "base/format.h"
#include "formats/xlink/binary/reader.h"
#include "formats/xlink/binary/writer.h"
#include "formats/xlink/text/printer.h"
#include "workspace/loaded_database.h"

namespace lw::test {
namespace {

LoadedDatabase load(Workspace& workspace, const Bytes& file, const Settings& settings) {
  if (!settings.names.empty()) workspace.addNames({"names", settings.names});
  Target target;
  if (!settings.base.empty()) target.base = workspace.open({"base", settings.base}).binary;
  target.game = findGame(settings.game);
  target.platform = findPlatform(settings.platform);
  REQUIRE((target.game == nullptr) == settings.game.empty());
  REQUIRE((target.platform == nullptr) == settings.platform.empty());
  return {workspace, workspace.open({"file", file}), target, LoadedDatabase::Warnings::All};
}

}  // namespace

Bytes toBinary(const Bytes& file, const Settings& settings) {
  Workspace workspace;
  try {
    return load(workspace, file, settings).buildBinary();
  } catch (const InvalidFile& invalid) {
    throw Error(describe(invalid.problems));
  }
}

std::string toText(const Bytes& file, const Settings& settings) {
  Workspace workspace;
  LoadedDatabase loaded = load(workspace, file, settings);
  if (countErrors(loaded.problems()) > 0) FAIL(describe(loaded.problems()));
  loaded.showNames();
  std::string text;
  xlink::printDatabase(loaded.database(), workspace.store(), {settings.braces},
                       [&](std::string_view piece) { text += piece; });
  return text;
}

Problems problemsOf(const Bytes& file, const Settings& settings) {
  Workspace workspace;
  try {
    const LoadedDatabase loaded = load(workspace, file, settings);
    loaded.buildBinary();
    Problems problems = loaded.problems();
    if (const BinaryFile* binary = loaded.binary()) {
      append(problems, problemsInBinary(binary->name, binary->baseline.flaws));
    }
    return problems;
  } catch (const InvalidFile& invalid) {
    return invalid.problems;
  }
}

Bytes rewrite(const Bytes& base, std::string_view text) {
  xlink::Store store;
  const xlink::Baseline baseline = xlink::readBinary(base, store);
  const xlink::ParsedText parsed = xlink::parseText(text, store, {baseline.format.encoding});
  if (countErrors(parsed.diagnostics) > 0) {
    FAIL(describe(problemsInText("text", text, parsed.diagnostics)));
  }
  return xlink::writeBinary(parsed.database, baseline.format, &baseline, store);
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  const size_t at = text.find(from);
  if (at == std::string::npos) FAIL("the text lacks: " << from);
  return text.replace(at, from.size(), to);
}

std::string replacedEverywhere(std::string_view text, std::string_view from, std::string_view to) {
  if (text.find(from) == std::string_view::npos) FAIL("the text lacks: " << from);
  std::string result;
  for (size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string firstDifference(ByteView actual, ByteView expected) {
  if (actual == expected) return {};
  const auto at = static_cast<size_t>(std::ranges::mismatch(actual, expected).in1 - actual.begin());
  const size_t from = at - std::min<size_t>(at, 80);
  return lw::format("at {:#x}, of {} bytes: {:?}, but expected, of {} bytes: {:?}", at,
                    actual.size(), actual.substr(from, 160), expected.size(),
                    expected.substr(from, 160));
}

std::string describe(const Problems& problems) {
  std::string text;
  for (const Problem& problem : problems) text += render(problem);
  return text;
}

}  // namespace lw::test
