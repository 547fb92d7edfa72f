#pragma once

#include "features/param/schema.h"

namespace lw::param {

// It has either classes or side entries.
struct SchemaFile {
  std::map<std::string, Class, std::less<>> classes;
  std::map<std::string, Schema::SideEntry, std::less<>> sideEntries;
  std::vector<std::string> notes;  // of what was skipped
};

inline constexpr std::string_view kAccessorKey = "pp__PropAccessor<";
inline constexpr std::string_view kPropEnumMapKey = "pp__PropEnumMap<";
inline constexpr std::string_view kObjectEnumMapKey = "pp__TypedParamEnumMap<";

// Puts default values in `defaults`. Throws Error, with an offset if the JSON itself is at fault.
SchemaFile readSchemaFile(std::string_view text, byml::Document& defaults);

}  // namespace lw::param
