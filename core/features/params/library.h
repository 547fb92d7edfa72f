#pragma once

// What a project knows of parameter files: the schema, and the files that their parents are in.

#include <utility>

#include "features/params/param_resolution.h"
#include "features/params/surroundings.h"
#include "formats/byml/typing.h"

namespace lw {

class ParamLibrary {
 public:
  // From now on, the project's parameter texts take their types from their class and parents.
  explicit ParamLibrary(Project& project);
  ParamLibrary(const ParamLibrary&) = delete;
  ParamLibrary& operator=(const ParamLibrary&) = delete;
  ~ParamLibrary() = default;

  param::Schema& schema() { return schema_; }

  // Files for a caller that cannot be asked for them, by their path from the romfs.
  ParamFiles& supplied() { return *suppliedFiles_; }
  void supply(const std::string& path, std::optional<Bytes> bytes);
  void forget();

  // The paths that were wanted and not supplied since this was last called.
  std::vector<std::string> takeNeeds() { return std::exchange(needs_, {}); }

 private:
  HostFile readSupplied(const std::string& path);
  std::unique_ptr<byml::TypeGuide> findGuide(const TextFile& text, const Target& target);

  Project* project_;
  param::Schema schema_;
  std::map<std::string, std::optional<Bytes>> supplies_;
  std::vector<std::string> needs_;
  std::optional<ParamFiles> suppliedFiles_;
  std::optional<Surroundings> around_;
  std::optional<ParamFiles> filesAround_;
};

}  // namespace lw
