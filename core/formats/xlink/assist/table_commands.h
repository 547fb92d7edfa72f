#pragma once

// Commands on call tables that keep references right. An offset stands for the call table that the
// reference there names, or else the innermost that it is in. They throw Error if they cannot be
// done.

#include "formats/xlink/assist/fresh_names.h"
#include "formats/xlink/assist/text_changes.h"

namespace lw::xlink::assist {

Rewrite renameTable(const Syntax& syntax, size_t offset, std::string_view key);
Rewrite duplicateTables(const Syntax& syntax, std::span<const size_t> offsets);
Rewrite deleteTables(const Syntax& syntax, std::span<const size_t> offsets);

TextChanges changesToRename(const Syntax& syntax, const Item& table, std::string_view key);

// New GUIDs for a call table and for those inside it that an earlier one has, and for the
// references to them from inside it. With `all`, for every one inside it.
TextChanges changesToRenumber(const Syntax& syntax, const Item& table, FreshNames& fresh,
                              bool all = false);

// Removes call tables, triggers or what holds them, with whatever that strands or empties.
struct Removal {
  Removal(const Syntax& syntax, const Items& items);

  TextChanges changes;
  size_t tables = 0;
  size_t triggers = 0;
  size_t clearedReferences = 0;
};

}  // namespace lw::xlink::assist
