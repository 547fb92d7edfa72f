#pragma once

#include "features/params/library.h"
#include "project/project.h"

namespace lw::api {

// All that lasts from one request to the next.
struct Session {
  explicit Session(Host& host) : project(host), params(project) {}

  Project project;
  ParamLibrary params;
};

}  // namespace lw::api
