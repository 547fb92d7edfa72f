#pragma once

// The table Tag of Tears of the Kingdom. It is stored as PathList (three strings for each entry),
// TagList, and BitTable (a bit for each entry and tag). Its readable form has ActorTags in place
// of the first and the last: a list of tags by each actor's name.

#include <optional>

#include "formats/byml/model.h"

namespace lw::byml {

inline constexpr std::string_view kActorTags = "ActorTags";
inline constexpr std::string_view kTagList = "TagList";

bool isReadableTagTable(Value root);

// Nothing unless `root` is a stored table whose parts agree.
std::optional<Document> readTagTable(Value root);

// The root of the stored form, made in `out`. TagList gains the tags that it lacks. Throws Error.
Node storeTagTable(Value readable, Document& out);

}  // namespace lw::byml
