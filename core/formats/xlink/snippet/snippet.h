#pragma once

// A snippet is a piece of a database that stands by itself, as on a wiki page.

#include "formats/xlink/pages/pages.h"

namespace lw::xlink {

// All but the text may be left out, as they are for a block that someone has typed into a page.
struct Snippet {
  std::string text;     // users, or any part of one, or a whole database
  std::string defines;  // a ParamDefines section
  std::string user;     // whose part the text is
  std::optional<Module> module;
  std::optional<uint32_t> version;
};

struct TopLevelTable {
  std::string key;
  Guid guid = 0;
};

// These two throw HasErrors if the page or ParamDefines has any. Other pages do not matter.
std::vector<TopLevelTable> listTopLevelTables(Pages& pages, PageId page);

// The user, or one top-level call table with those that it jumps to, and the definitions they use.
Snippet makeSnippet(Pages& pages, PageId page, std::optional<Guid> table);

struct CompletedSnippet {
  std::string text;  // of a whole database, which is no use to a game: it lacks definitions
  const Game* game = nullptr;    // one that has the snippet's version, or else the newest
  std::optional<Module> module;  // unless it had to be guessed
  Diagnostics diagnostics;       // in the snippet's text
  std::string copyPath;          // of what can be copied to another database, if anything

  // For each user's page, what to add to the number of a line to get that in the snippet's text.
  std::vector<int> lineShifts;
};

// Supplies what is missing around the text, and checks it. A parameter without a definition takes
// the type of its values. Throws Error if the definitions or the version cannot be used.
CompletedSnippet completeSnippet(const Snippet& snippet, const DatabaseFormat& format);

}  // namespace lw::xlink
