#pragma once

// Requests that make one actor from another, in the manner of api/requests.h.

#include "api/session.h"
#include "features/clone/clone.h"

namespace lw::api {

Cloned clone(Session& session, const CloneOrder& request);

}  // namespace lw::api
