#include "workspace/json.h"

namespace lw {

JsonMember::JsonMember(const char* key, const char* text)
    : key_(key),
      value_(text),
      make_([](const void* of) { return Json(static_cast<const char*>(of)); }) {}

// NOLINTNEXTLINE(*-rvalue-reference-param-not-moved): `take` moves it
JsonMember::JsonMember(const char* key, Json&& value)
    : key_(key),
      value_(&value),
      make_([](const void* of) { return std::move(*static_cast<Json*>(const_cast<void*>(of))); }) {}

void put(Json& object, JsonMembers members) {
  for (const JsonMember& member : members) object[member.key()] = member.take();
}

Json object(JsonMembers members) {
  Json result = Json::object();
  // Growing would copy the members, with all that is in them.
  result.get_ref<Json::object_t&>().reserve(members.size());
  put(result, members);
  return result;
}

void addObject(Json& list, JsonMembers members) { list.push_back(object(members)); }

// A file's name need not be UTF-8.
std::string toText(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace lw
