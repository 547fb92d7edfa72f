// What must hold for any text: invented databases, whole and damaged.

#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <random>

#include "desk.h"
#include "formats/xlink/assist/formatter.h"
#include "support/random_database.h"
#include "support/seeds.h"

namespace lw::test {
namespace {

struct Opened {
  explicit Opened(uint32_t seed, bool braces = true)
      : database{seed, static_cast<Generation>(seed % 4), static_cast<xlink::Module>(seed / 4 % 2)},
        document(studio.openPages(
            "a.txt", toText(database.text(), {.game = database.game().codeName, .braces = braces}),
            forGame(database.game()))),
        random(seed) {}

  size_t below(size_t count) { return random() % count; }

  RandomDatabase database;
  Studio studio;
  Pages& document;
  std::mt19937 random;
};

std::string damaged(std::string text, Opened& opened) {
  constexpr auto kPieces = std::to_array<std::string_view>(
      {"{",      "}",   "(",          ")",      "[",       "]",   "\"",       "=", "=>", "::",
       "<",      ">",   "@",          ",",      "#",       "\n",  "\r",       " ", "\\", "鈴",
       "\u3000", "if ", "Execute = ", "CURVE ", "RANDOM ", "nan", "Asset = ", "“"});
  text.resize(std::min<size_t>(text.size(), 600 + opened.below(2400)));
  for (size_t i = 0; i < 12; ++i) {
    text.replace(opened.below(text.size() + 1), opened.below(3) * opened.below(20),
                 kPieces[opened.below(kPieces.size())]);
  }
  return text;
}

// A command may refuse, but only with a message.
template <typename Command>
void attempt(Command command) {
  try {
    command();
  } catch (const Error& error) {
    REQUIRE(*error.what() != '\0');
  }
}

}  // namespace

TEST_CASE("questions about damaged text are answered at every offset", "[assist][property]") {
  Opened opened(GENERATE(range(0U, seedCount(16))));
  const PageId id = opened.below(opened.document.pageCount());
  const std::string text = damaged(opened.document.textOf(id), opened);
  INFO(text);
  opened.document.setText(id, text);
  const PageAssist page(opened.document, id);
  size_t furthest = 0;
  for (size_t offset = 0; offset <= text.size(); ++offset) {
    furthest = std::max<size_t>(furthest, page.complete(offset).span.end());
    if (const auto found = page.hover(offset))
      furthest = std::max<size_t>(furthest, found->span.end());
    if (const auto found = page.inspect(offset))
      furthest = std::max<size_t>(furthest, found->outline.span.end());
    if (offset % 7 != 0) continue;
    for (const Span span : findReferences(page.syntax(), offset))
      furthest = std::max<size_t>(furthest, span.end());
    page.definition(offset);
    attempt([&] { page.renameTable(offset, "N"); });
    attempt([&] { page.duplicateTables(std::vector{offset}); });
    attempt([&] { page.deleteTables(std::vector{offset}); });
    attempt([&] { page.setValues(offset, std::vector<assist::FieldValue>{{"Oneshot", "true"}}); });
  }
  for (const assist::OutlineItem& item : outline(page.syntax()))
    furthest = std::max<size_t>(furthest, item.span.end());
  for (const assist::Fix& fix : page.fixes()) CHECK(applyChanges(text, fix.changes) != text);
  CHECK(furthest <= text.size());
}

TEST_CASE("nesting without end is not followed", "[assist][limits]") {
  for (const std::string_view piece : {"{", "(", "K[1] { Execute = Blend {\n", "} ", "@", "<"}) {
    std::string text = "U { AssetCallTables { ";
    for (int i = 0; i < 20'000; ++i) text += piece;
    Desk desk;
    const PageAssist page = desk.write(text);
    CHECK(page.complete(text.size()).span.end() <= text.size());
    CHECK(breadcrumbs(page.syntax(), text.size()).size() < 1000);
  }
}

TEST_CASE("formatting gives what the printer does", "[assist][property]") {
  const uint32_t seed = GENERATE(range(0U, seedCount(16)));
  Opened braced(seed);
  Opened indented(seed, false);
  for (PageId id = 0; id < braced.document.pageCount(); ++id) {
    const std::string printed = braced.document.textOf(id);
    CHECK(firstDifference(formatText(PageAssist(braced.document, id).syntax()), printed) == "");
    CHECK(firstDifference(formatText(PageAssist(indented.document, id).syntax()), printed) == "");
  }
}

TEST_CASE("commands leave a valid text valid, in either layout", "[assist][property]") {
  const uint32_t seed = GENERATE(range(0U, seedCount(16)));
  Opened opened(seed, seed / 8 % 2 == 0);
  for (size_t step = 0; step < 24; ++step) {
    const PageId id = 1 + opened.below(opened.document.pageCount() - 1);
    const PageAssist page(opened.document, id);
    const assist::Items tables = page.syntax().itemsIn(assist::List::Tables);
    if (tables.empty()) continue;
    const auto pick = [&] {
      return size_t{page.syntax().span(tables[opened.below(tables.size())]->name).offset};
    };
    const std::vector offsets = {pick(), pick()};
    INFO("seed " << seed << ", step " << step << ", at " << offsets[0] << '\n'
                 << page.syntax().text());
    std::vector<assist::FieldValue> values;
    const assist::Inspection inspection = page.inspect(offsets[0]).value();
    for (const assist::Field& field : inspection.groups.front().fields) {
      if (!field.fallback || opened.below(3) > 0) continue;
      values.push_back({field.id, field.varies ? "CURVE" : field.fallback});
      if (field.value && opened.below(2) == 0) values.back().value.reset();
    }
    const std::array outcomes = {page.deleteTables(offsets), page.duplicateTables(offsets),
                                 page.renameTable(offsets[0], "New " + std::to_string(step)),
                                 page.setValues(offsets[0], values)};
    for (const auto& [changed, text] : outcomes.at(step % 4).edits)
      opened.document.setText(changed, text);
    REQUIRE(opened.document.summary(id).errors == 0);
  }
}

}  // namespace lw::test
