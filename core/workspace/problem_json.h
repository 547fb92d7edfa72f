#pragma once

#include <nlohmann/json.hpp>

#include "workspace/problems.h"

namespace lw {

using Json = nlohmann::ordered_json;

inline Json toJson(const Problems& problems) {
  Json list = Json::array();
  for (const Problem& problem : problems) {
    Json one = {{"severity", severityName(problem.severity)},
                {"file", problem.file},
                {"message", problem.message}};
    if (problem.offset) one["offset"] = *problem.offset;
    if (problem.position) {
      one["line"] = problem.position->line;
      one["column"] = problem.position->column;
      one["excerpt"] = problem.excerpt;
    }
    list.push_back(std::move(one));
  }
  return list;
}

// A file's name need not be UTF-8.
inline std::string toText(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace lw
