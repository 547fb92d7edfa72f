#include "support/conversions.h"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "base/format.h"
#include "formats/xlink/binary/reader.h"
#include "formats/xlink/binary/writer.h"
#include "support/studio.h"

namespace lw::test {
namespace {

Document load(Studio& studio, const Bytes& file, const Settings& settings) {
  studio.databases().addNames(decodeFile("names", settings.names).text);
  Wish wish = settings.base.empty() ? Wish() : studio.over(settings.base);
  wish.format = &studio.databases();
  wish.converts = true;
  wish.edition = {findGame(settings.game), findPlatform(settings.platform)};
  REQUIRE((wish.edition.game == nullptr) == settings.game.empty());
  REQUIRE((wish.edition.platform == nullptr) == settings.platform.empty());
  return studio.open("file", file, wish);
}

// Gives the warnings. Throws InvalidFile.
Problems requireValid(const Document& document) {
  Problems problems = document.model()->check(document.target(), Scrutiny::All);
  std::erase_if(problems, [](const Problem& one) { return one.severity == Severity::Hint; });
  return requireNoErrors(std::move(problems));
}

}  // namespace

Bytes toBinary(const Bytes& file, const Settings& settings) {
  Studio studio;
  try {
    const Document document = load(studio, file, settings);
    requireNoErrors(document.model()->check(document.target(), Scrutiny::Errors));
    return document.build();
  } catch (const InvalidFile& invalid) {
    throw Error(describe(invalid.problems));
  }
}

Bytes toBinaryUnchecked(const Bytes& file, const Settings& settings) {
  Studio studio;
  return load(studio, file, settings).build();
}

std::string toText(const Bytes& file, const Settings& settings) {
  Studio studio;
  const Document document = load(studio, file, settings);
  const Problems problems = document.model()->check(document.target(), Scrutiny::Errors);
  if (countErrors(problems) > 0) FAIL(describe(problems));
  return document.model()->printed({settings.braces});
}

Problems problemsOf(const Bytes& file, const Settings& settings) {
  Studio studio;
  try {
    const Document document = load(studio, file, settings);
    Problems warnings = requireValid(document);
    document.build();
    return warnings;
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
