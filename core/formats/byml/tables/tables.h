#pragma once

// The tables that have rules: RSDB rows, Tag, GameDataList, and Breath of the Wild's ActorInfo and
// map units. A table is told from its content and from `fileName`, which may be a path or empty.
// Every function takes Tag in either of its forms, and throws Error for a readable one that is not
// lists of names.

#include <optional>

#include "formats/byml/model.h"

namespace lw::byml {

// Whether the two differ at most in what is derived, such as the order of a table's rows.
bool sameMeaning(const Document& a, const Document& b, std::string_view fileName);

// Makes a document what the game expects: sorts rows, computes again what is derived, and turns
// a readable Tag into the stored one. Says whether anything changed. It only adds nodes and sets
// the root, so other values and their ids stay valid.
bool tidy(Document& document, std::string_view fileName);

// What to show and to edit in place of a stored Tag, which `tidy` turns back. Otherwise nothing.
std::optional<Document> readableForm(const Document& document);

}  // namespace lw::byml
