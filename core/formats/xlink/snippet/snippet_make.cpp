// Cuts a snippet out of a pages.

#include <algorithm>

#include "base/index_of.h"
#include "formats/xlink/snippet/snippet.h"
#include "formats/xlink/table_index.h"
#include "formats/xlink/text/printer.h"
#include "formats/xlink/text/token_reader.h"

namespace lw::xlink {
namespace {

struct ReadPage {
  ReadPage(Pages& pages, PageId page) : text(pages.textOf(page)) {
    if (page == kDefinesPage || pages.summary(page).removed)
      throw Error("only a user or one of its call tables can be a snippet");
    if (pages.summary(kDefinesPage).errors + pages.summary(page).errors > 0) throw HasErrors();
    const Encoding encoding = pages.format().encoding;
    defines = parseDefines(pages.textOf(kDefinesPage), pages.store(), encoding).defines;
    ParsedUser parsed = parseUser(text, defines, pages.store(), encoding);
    user = std::move(parsed.user);
    tablePlaces = std::move(parsed.source.places[PartKind::Table]);
  }

  std::string text;
  ParamDefines defines;
  User user;
  std::vector<uint32_t> tablePlaces;
};

// The top-level call tables that `first` reaches by jumps, with itself, in the order of the text.
std::vector<uint32_t> findReached(std::span<const CallTable> tables, uint32_t first) {
  std::vector<uint32_t> roots;
  forEachChild(tables, kNone,
               [&](uint32_t root) { roots.resize(root + tables[root].descendants + 1, root); });
  const TableIndex byGuid(tables);
  std::vector<bool> seen(tables.size());
  std::vector<uint32_t> reached = {roots[first]};
  seen[roots[first]] = true;
  for (size_t next = 0; next < reached.size(); ++next) {
    for (const CallTable& table :
         tables.subspan(reached[next], tables[reached[next]].descendants + 1)) {
      if (!table.jump) continue;
      const uint32_t root = roots[byGuid.find(*table.jump)];
      if (!seen[root]) reached.push_back(root);
      seen[root] = true;
    }
  }
  std::ranges::sort(reached);
  return reached;
}

// As they are written, comments and all.
std::string cutTables(const ReadPage& page, std::span<const uint32_t> roots, Store& store) {
  Diagnostics none;
  TokenReader in(page.text, store, Encoding::Utf8, none);
  std::string text;
  for (const uint32_t root : roots) {
    while (in.token().span.offset < page.tablePlaces[root]) in.advance();
    const size_t from = in.previous().span.end();
    const Span heading = in.token().span;
    while (!in.accept(TokenKind::CloseBracket)) in.advance();
    in.skipBlock();
    text += Excerpt::around(page.text, in.since(heading), from).read(page.text);
  }
  return text;
}

ParamDefines usedDefines(const UserContent& user, const ParamDefines& all, const Store& store) {
  // By group: user, asset and trigger parameters.
  std::array<std::vector<StringId>, 3> used;
  const auto note = [&](size_t group, SetId set) {
    for (const Param& param : store[set]) {
      if (!contains(used[group], param.name)) used[group].push_back(param.name);
    }
  };
  note(0, user.params);
  for (const CallTable& table : user.tables) note(1, table.params);
  forEachTrigger(
      user, [&](const Trigger& trigger, Part, const Property*) { note(2, trigger.overwrites); });

  constexpr size_t kLists = 5;
  ParamDefines kept;
  for (size_t list = 0; list < kLists; ++list) {
    for (const Param& define : all.list(list)) {
      if (contains(used[list / 2], define.name)) kept.append(list, define);
    }
  }
  return kept;
}

}  // namespace

std::vector<TopLevelTable> listTopLevelTables(Pages& pages, PageId page) {
  const ReadPage read(pages, page);
  std::vector<TopLevelTable> list;
  forEachChild(read.user.tables, kNone, [&](uint32_t root) {
    const CallTable& table = read.user.tables[root];
    list.push_back({std::string(pages.store()[table.key]), table.guid});
  });
  return list;
}

Snippet makeSnippet(Pages& pages, PageId page, std::optional<Guid> table) {
  Store& store = pages.store();
  const ReadPage read(pages, page);
  Snippet snippet = {.text = read.text,
                     .user = displayName(read.user, store),
                     .module = pages.format().module,
                     .version = pages.format().version};
  UserContent shared = read.user;
  if (table) {
    const std::span<const CallTable> tables = read.user.tables;
    const uint32_t chosen = TableIndex(tables).find(*table);
    if (chosen == kNone) throw Error("this user no longer has that call table");
    const std::vector<uint32_t> roots = findReached(tables, chosen);
    snippet.text = cutTables(read, roots, store);
    shared = {};
    for (const uint32_t root : roots) {
      std::ranges::copy(tables.subspan(root, tables[root].descendants + 1),
                        std::back_inserter(shared.tables));
    }
  }
  snippet.defines = printDefines(usedDefines(shared, read.defines, store), store);
  return snippet;
}

}  // namespace lw::xlink
