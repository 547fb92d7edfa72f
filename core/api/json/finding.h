#pragma once

#include "api/finding.h"
#include "api/json/json.h"

namespace lw::api {

Json toJson(const search::Hit& hit);
Json toJson(const Searched& searched);
Json toJson(const Renamed& renamed);

}  // namespace lw::api
