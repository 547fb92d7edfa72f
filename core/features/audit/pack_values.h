#pragma once

// What the parameter files of an actor's pack come to, with their ancestors.

#include "features/audit/overlay.h"
#include "features/params/param_resolution.h"

namespace lw::audit {

// "N" for "Pack/Actor/N.pack.zs", and otherwise "".
std::string actorOfPack(std::string_view path);
std::string packOfActorNamed(std::string_view actor);

class PackValues {
 public:
  PackValues(Overlay& overlay, Side side) : overlay_(&overlay), side_(side) {}

  struct Value {
    bool isKnown = false;  // every file that could set it was read
    std::string yaml;      // empty if nothing sets it
    std::string file;      // the member that does

    bool operator==(const Value& other) const { return yaml == other.yaml; }
  };

  // `way` is keys with slashes. A step > goes on into the file that the value so far names.
  Value valueAt(const std::string& pack, std::string_view way);

  // Every string that is in effect, from the ActorParam on.
  std::set<std::string> stringsOf(const std::string& pack);

 private:
  void enter(const std::string& pack);
  const param::Effective* resolve(const std::string& resource);
  const param::Effective* follow(std::string_view reference);

  Overlay* overlay_;
  Side side_;
  param::Schema noSchema_;
  std::optional<ParamFiles> files_;
  size_t packsRead_ = 0;
  std::string pack_;
  std::map<std::string, std::unique_ptr<Resolution>> resolved_;
};

// A row's value in the same form.
std::string yamlOfCell(byml::Value value);

}  // namespace lw::audit
