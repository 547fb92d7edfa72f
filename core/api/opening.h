#pragma once

// What the requests that open a file share.

#include "api/requests.h"

namespace lw::api {

// A base that is itself a text hands on what it goes with.
Wish wishOf(Project& project, const Open& request);

}  // namespace lw::api
