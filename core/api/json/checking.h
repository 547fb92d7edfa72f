#pragma once

#include "api/checking.h"
#include "api/json/json.h"

namespace lw::api {

// As Problems are, and for a mod with `rule`, `count`, `others`, `option` and `fix`.
Json toJson(const audit::Findings& findings);
Json toJson(const Mended& mended);

}  // namespace lw::api
