#pragma once

#include "call.h"
#include "workspace/param_files.h"

namespace lw::wasm {

// The schema, and the files that JavaScript has supplied.
class ParamState {
 public:
  // Each workspace has an instance of the module to itself.
  static ParamState& of(Call& call);

  explicit ParamState(Workspace& workspace) : workspace_(&workspace) { forget(); }

  param::Schema& schema() { return schema_; }
  ParamFiles& files() { return *files_; }

  void supply(const std::string& path, std::optional<Bytes> bytes);
  void forget();

  // Gives {"answer": ...}, or {"needs": [paths]} if `work` asked for files that it has not got.
  Json answer(Call& call, Handler work);

 private:
  HostFile read(const std::string& path);

  Workspace* workspace_;
  param::Schema schema_;
  std::map<std::string, std::optional<Bytes>> supplied_;
  std::vector<std::string> needs_;
  std::optional<ParamFiles> files_;
};

template <Handler Work>
Json withFiles(Call& call) {
  return ParamState::of(call).answer(call, Work);
}

}  // namespace lw::wasm
