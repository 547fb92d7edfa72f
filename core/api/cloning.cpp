#include "api/cloning.h"

namespace lw::api {

Cloned clone(Session& session, const CloneOrder& request) {
  session.params.forget();
  return cloneActor(session.project, request);
}

}  // namespace lw::api
