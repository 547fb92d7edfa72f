#pragma once

// From an actor to the XLink users that give it effects and sounds.

#include "features/param/effective.h"
#include "features/params/param_resolution.h"
#include "formats/byml/yaml/text_edit.h"
#include "formats/xlink/model.h"

namespace lw {

struct Actor {
  std::string name;
  std::string elink;  // empty if it has none
  std::string slink;
  bool incomplete = false;  // a file that could not be read may name other users
  Problems problems;
};

// `pack` is a path for `files`. Throws InvalidFile.
Actor resolveActor(ParamFiles& files, const std::string& pack);

// The UserName of an ELinkParam or an SLinkParam.
struct NamedUser {
  xlink::Module module;
  const param::Effective* value;
};

std::optional<NamedUser> userNamedBy(const param::Effective& root);

// The game's ActorInfo table repeats the users of every actor.
struct ActorRow {
  std::string actor;
  std::string elink;
  std::string slink;
};

// Leaves out actors without users. Throws InvalidFile.
std::vector<ActorRow> readActorInfo(const Model& table);

// Sets a user in the YAML of that table. Throws Error.
byml::TextEdit editActorInfo(std::string text, std::string_view actor, xlink::Module module,
                             std::string_view user);

}  // namespace lw
