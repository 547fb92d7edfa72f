#pragma once

// JSON as Python writes it, and the default values in it.

#include <nlohmann/json.hpp>

#include "features/param/value_type.h"

namespace lw::param {

using Json = nlohmann::json;

// Also takes NaN, Infinity and -Infinity. Throws Error.
Json parsePythonJson(std::string_view text);

// Null if `object` is not one, or lacks the key.
const Json& field(const Json& object, const char* key);

// The names of an enum, without the offset that may follow them. Throws Error.
std::vector<std::string> readNames(const Json& list);

// The value as a file would hold it; none where the schema does not know it. Throws Error.
byml::Value readDefault(const Json& json, const ValueType& type, byml::Document& document);

// The same for the elements of a collection, where null stands for zero, a number for a name of an
// enum (`enumList` is that enum as written), and a vector's default means nothing.
byml::Value readElementDefault(const Json& json, const ValueType& type, const Json& enumList,
                               byml::Document& document);

}  // namespace lw::param
