#pragma once

#include "base/problems.h"
#include "workspace/json.h"

namespace lw {

inline Json toJson(const Problems& problems) {
  Json list = Json::array();
  for (const Problem& problem : problems) {
    Json one = object({{"severity", severityName(problem.severity)},
                       {"file", problem.file},
                       {"message", problem.message}});
    if (problem.offset) put(one, {{"offset", *problem.offset}});
    if (problem.position) {
      put(one, {{"line", problem.position->line},
                {"column", problem.position->column},
                {"excerpt", problem.excerpt}});
    }
    list.push_back(std::move(one));
  }
  return list;
}

}  // namespace lw
