#pragma once

// Builds JSON objects with a fraction of the code that nlohmann's initializer lists make.

#include <nlohmann/json.hpp>
#include <optional>

namespace lw {

using Json = nlohmann::ordered_json;

// Refers to its value, so it is only for use as an argument. An empty optional is null.
class JsonMember {
 public:
  template <typename T>
  JsonMember(const char* key, const T& value)
      : key_(key),
        value_(&value),
        make_([](const void* of) { return convert(*static_cast<const T*>(of)); }) {}
  JsonMember(const char* key, const char* text);
  JsonMember(const char* key, Json&& value);

  const char* key() const { return key_; }
  Json take() const { return make_(value_); }

 private:
  template <typename T>
  static Json convert(const T& value) {
    return value;
  }
  template <typename T>
  static Json convert(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
  }

  const char* key_;
  const void* value_;
  Json (*make_)(const void*);
};

using JsonMembers = std::initializer_list<JsonMember>;

Json object(JsonMembers members);
void put(Json& object, JsonMembers members);
void addObject(Json& list, JsonMembers members);

template <typename Items, typename Describe>
Json listOf(const Items& items, Describe describe) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(describe(item));
  return list;
}

std::string toText(const Json& json, int indent = -1);

}  // namespace lw
