#pragma once

#include "api/table/table.h"

namespace lw::api {

// Gives {answer}, or {needs: paths} if `Work` asked for files that have not been supplied.
template <typename Request, Json (*Work)(Session&, const Request&)>
Json withFiles(Session& session, const Request& request) {
  session.params.takeNeeds();
  std::vector<std::string> needs;
  try {
    Json reply = Json::object();
    reply["answer"] = Work(session, request);
    needs = session.params.takeNeeds();
    if (needs.empty()) return reply;
  } catch (const std::runtime_error&) {
    needs = session.params.takeNeeds();
    if (needs.empty()) throw;
  }
  return {{"needs", needs}};
}

}  // namespace lw::api
