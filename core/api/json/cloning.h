#pragma once

#include "api/cloning.h"
#include "api/json/json.h"

namespace lw::api {

Json toJson(const Cloned& cloned);

}  // namespace lw::api
