#pragma once

#include <nlohmann/json.hpp>
#include <optional>

namespace lw {

using Json = nlohmann::ordered_json;

// A file's name need not be UTF-8.
inline std::string toText(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

template <typename Items, typename Describe>
Json listOf(const Items& items, Describe describe) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(describe(item));
  return list;
}

}  // namespace lw

// An empty optional is null.
template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
  // NOLINTBEGIN(readability-identifier-naming): the library's names
  static void to_json(lw::Json& json, const std::optional<T>& value) {
    json = value ? lw::Json(*value) : lw::Json();
  }
  static void from_json(const lw::Json& json, std::optional<T>& value) {
    value = json.is_null() ? std::nullopt : std::optional(json.get<T>());
  }
  // NOLINTEND(readability-identifier-naming)
};
