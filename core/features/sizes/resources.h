#pragma once

// The files that a size table may list for one file of a mod: itself, and members of packs.

#include <functional>

#include "game/layout.h"
#include "game/size_rules.h"
#include "vfs/dictionaries.h"

namespace lw::sizes {

struct Resource {
  std::string path;  // for people: "mod/romfs/Pack/A.pack.zs//Actor/A.bgyml"
  std::string name;  // of its entry
  SizeRule rule;
  ByteView bytes;  // as the rule measures them
  bool isMember = false;
  bool hasName = true;  // otherwise `name` is the hash that its pack has for it
};

struct ResourceVisitor {
  // Returns whether to go on to its members. An Error that is no InvalidFile goes to `fail`.
  std::function<bool(const Resource&)> take;
  std::function<void(const std::string& path, const Error& cause)> fail;
};

// `top` has the file's stored bytes. Throws archive::MissingDictionary.
void visitResources(const Edition& edition, const archive::Dictionaries& dictionaries, Resource top,
                    bool dlc, const ResourceVisitor& visitor);

}  // namespace lw::sizes
