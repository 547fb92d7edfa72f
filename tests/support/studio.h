#pragma once

#include "features/saving.h"
#include "formats/xlink/pages/pages.h"
#include "support/memory_host.h"

namespace lw::test {

// A project whose files are in memory.
class Studio {
 public:
  Document open(std::string name, Bytes bytes, const Wish& wish = {});

  // For a text that is to be laid over this binary.
  Wish over(Bytes binary) { return {.base = open("base", std::move(binary)).intent().base}; }

  // A database in an editor, which stays open.
  xlink::Pages& openPages(std::string name, Bytes bytes, const Wish& wish = {});
  Document& documentOf(const xlink::Pages& pages);
  Bytes save(const xlink::Pages& pages, SaveKind kind, bool braces = true);

  const Catalogue& catalogue() const { return project.catalogue(); }
  xlink::DatabaseFormat& databases() const { return catalogue().get<xlink::DatabaseFormat>(); }
  xlink::Store& store() const { return databases().store(); }

  MemoryHost host;
  Project project{host};
};

inline Wish forGame(const Game& game) { return {.edition = {&game}}; }

// Throws HasErrors.
xlink::Database databaseOf(xlink::Pages& pages);

}  // namespace lw::test
