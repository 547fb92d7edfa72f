#pragma once

// The pack of a clone. A member's name means one file throughout the game, so each member that
// changes gets a new name, and so then does each that refers to it.

#include "features/clone/source_draft.h"

namespace lw::cloning {

struct PackOrder {
  std::string donor;
  std::string name;
  std::map<uint32_t, uint32_t> flags;  // the hashes of the clone's, by those of the donor's

  // The components whose user becomes the clone's own, each with the donor's file.
  std::map<std::string, std::string> users;
};

std::string packOf(std::string_view actor);

// A pack of the game or of the source that has a member of this name.
std::optional<std::string> findHolder(SourceDraft& source, const std::string& member);

// Gives warnings.
Problems clonePack(SourceDraft& source, const PackOrder& order);

}  // namespace lw::cloning
