#include "api/json/cloning.h"

#include "api/json/replies.h"

namespace lw::api {

Json toJson(const Cloned& cloned) {
  return {{"created", cloned.created},
          {"amended", cloned.amended},
          {"copied", cloned.copied},
          {"left", cloned.left},
          {"warnings", toJson(cloned.warnings)}};
}

}  // namespace lw::api
