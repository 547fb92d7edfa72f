// Cuts a snippet out of a document.

#include <algorithm>

#include "base/index_of.h"
#include "formats/xlink/table_index.h"
#include "formats/xlink/text/printer.h"
#include "formats/xlink/text/token_reader.h"
#include "workspace/snippet.h"

namespace lw {
namespace {

using xlink::kNone;

struct ReadPage {
  ReadPage(Document& document, PageId page) : text(document.text(page)) {
    if (page == kDefinesPage || document.summary(page).removed)
      throw Error("only a user or one of its call tables can be a snippet");
    if (document.summary(kDefinesPage).errors + document.summary(page).errors > 0)
      throw HasErrors();
    const Encoding encoding = document.format().encoding;
    defines = xlink::parseDefines(document.text(kDefinesPage), document.store(), encoding).defines;
    xlink::ParsedUser parsed = xlink::parseUser(text, defines, document.store(), encoding);
    user = std::move(parsed.user);
    tablePlaces = std::move(parsed.source.places[xlink::PartKind::Table]);
  }

  std::string text;
  xlink::ParamDefines defines;
  xlink::User user;
  std::vector<uint32_t> tablePlaces;
};

// The top-level call tables that `first` reaches by jumps, with itself, in the order of the text.
std::vector<uint32_t> findReached(std::span<const xlink::CallTable> tables, uint32_t first) {
  std::vector<uint32_t> roots;
  xlink::forEachChild(tables, kNone, [&](uint32_t root) {
    roots.resize(root + tables[root].descendants + 1, root);
  });
  const xlink::TableIndex byGuid(tables);
  std::vector<bool> seen(tables.size());
  std::vector<uint32_t> reached = {roots[first]};
  seen[roots[first]] = true;
  for (size_t next = 0; next < reached.size(); ++next) {
    for (const xlink::CallTable& table :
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
std::string cutTables(const ReadPage& page, std::span<const uint32_t> roots, xlink::Store& store) {
  Diagnostics none;
  xlink::TokenReader in(page.text, store, Encoding::Utf8, none);
  std::string text;
  for (const uint32_t root : roots) {
    while (in.token().span.offset < page.tablePlaces[root]) in.advance();
    const size_t from = in.previous().span.end();
    const Span heading = in.token().span;
    while (!in.accept(xlink::TokenKind::CloseBracket)) in.advance();
    in.skipBlock();
    text += Excerpt::around(page.text, in.since(heading), from).read(page.text);
  }
  return text;
}

xlink::ParamDefines usedDefines(const xlink::UserContent& user, const xlink::ParamDefines& all,
                                const xlink::Store& store) {
  // By group: user, asset and trigger parameters.
  std::array<std::vector<xlink::StringId>, 3> used;
  const auto note = [&](size_t group, xlink::SetId set) {
    for (const xlink::Param& param : store[set]) {
      if (!contains(used[group], param.name)) used[group].push_back(param.name);
    }
  };
  note(0, user.params);
  for (const xlink::CallTable& table : user.tables) note(1, table.params);
  xlink::forEachTrigger(user, [&](const xlink::Trigger& trigger, xlink::Part,
                                  const xlink::Property*) { note(2, trigger.overwrites); });

  constexpr size_t kLists = 5;
  xlink::ParamDefines kept;
  for (size_t list = 0; list < kLists; ++list) {
    for (const xlink::Param& define : all.list(list)) {
      if (contains(used[list / 2], define.name)) kept.append(list, define);
    }
  }
  return kept;
}

}  // namespace

std::vector<TopLevelTable> listTopLevelTables(Document& document, PageId page) {
  const ReadPage read(document, page);
  std::vector<TopLevelTable> list;
  xlink::forEachChild(read.user.tables, kNone, [&](uint32_t root) {
    const xlink::CallTable& table = read.user.tables[root];
    list.push_back({std::string(document.store()[table.key]), table.guid});
  });
  return list;
}

Snippet makeSnippet(Document& document, PageId page, std::optional<xlink::Guid> table) {
  xlink::Store& store = document.store();
  const ReadPage read(document, page);
  Snippet snippet = {.text = read.text,
                     .user = xlink::displayName(read.user, store),
                     .module = document.format().module,
                     .version = document.format().version};
  xlink::UserContent shared = read.user;
  if (table) {
    const std::span<const xlink::CallTable> tables = read.user.tables;
    const uint32_t chosen = xlink::TableIndex(tables).find(*table);
    if (chosen == kNone) throw Error("this user no longer has that call table");
    const std::vector<uint32_t> roots = findReached(tables, chosen);
    snippet.text = cutTables(read, roots, store);
    shared = {};
    for (const uint32_t root : roots) {
      std::ranges::copy(tables.subspan(root, tables[root].descendants + 1),
                        std::back_inserter(shared.tables));
    }
  }
  snippet.defines = xlink::printDefines(usedDefines(shared, read.defines, store), store);
  return snippet;
}

}  // namespace lw
