#pragma once

// Every request by name, for a caller that speaks JSON. wasm/src/requests.ts has their types, and a
// test holds those against real replies.

#include "api/json/replies.h"

// Lists the members that a request takes from JSON. Those that it lacks keep their defaults.
// NOLINTNEXTLINE(*-macro-usage)
#define LW_FIELDS NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT

namespace lw {

// Bytes arrive as a string, which need not be UTF-8.
LW_FIELDS(Source, path, bytes, member)

// NOLINTNEXTLINE(readability-identifier-naming): the library's name
void from_json(const Json& json, Prefer& value);
LW_FIELDS(Settlement, choices, prefer)

}  // namespace lw

namespace lw::api {

LW_FIELDS(Given, file)
LW_FIELDS(OfDocument, document)

// NOLINTNEXTLINE(readability-identifier-naming): the library's name
inline void from_json(const Json& /*json*/, Nothing& /*request*/) {}

class Table {
 public:
  Table();

  // Gives {ok: true, value}.
  Json answer(Session& session, const std::string& name, const Json& request) const;

  template <typename Request, typename Reply, typename Describe>
  void add(const char* name, Reply (*function)(Session&, Request), Describe describe) {
    handlers_[name] = [=](Session& session, const Json& request) -> Json {
      return describe(function(session, request.get<std::decay_t<Request>>()));
    };
  }

  // For a reply that is JSON as it stands.
  template <typename Request, typename Reply>
  void add(const char* name, Reply (*function)(Session&, Request)) {
    add(name, function, []([[maybe_unused]] auto&& reply) {
      if constexpr (std::is_same_v<Reply, Nothing>) {
        return Json();
      } else {
        return Json(std::forward<decltype(reply)>(reply));
      }
    });
  }

 private:
  std::map<std::string, std::function<Json(Session&, const Json&)>> handlers_;
};

// {ok: false, error} for the exception that is being handled.
Json describeFailure();

// Each of the other files here has the requests of one part of an editor.
void addModRequests(Table& table);
void addFindingRequests(Table& table);
void addPageRequests(Table& table);
void addAssistRequests(Table& table);
void addPlaysRequests(Table& table);
void addSnippetRequests(Table& table);
void addParamRequests(Table& table);
void addParamEditorRequests(Table& table);
void addByteRequests(Table& table);
void addStoredRequests(Table& table);
void addFolderRequests(Table& table);
void addConventionRequests(Table& table);
void addMergingRequests(Table& table);

}  // namespace lw::api
