#pragma once

// A member's name means one file throughout the game, whatever packs hold it. So edits that mods
// make to it in different packs are merged, and copies that are left behind are named or changed.

#include "features/mod/blend.h"

namespace lw {

// Leaves every other member alone.
struct OnlyCopies {
  std::string member;
  std::string like;  // where its edited copies differ, the pack whose copy is to be kept
};

class Copies {
 public:
  // Goes through the packs of `blend`. With `changesAll`, the game's other packs follow.
  Copies(Project& project, Blend& blend, Combination& outcome, bool changesAll,
         OnlyCopies only = {});

  // The game's packs that must now be written too.
  std::vector<std::string> morePacks() const;

  // The game's packs from which a mod has taken a member.
  const std::set<std::string>& donors() const { return donors_; }

  // Blend::resolve, with the members that have changed through their copies.
  Blend::Result resolve(const std::string& gamePath);

 private:
  // A pack of the result that has a member which the game's pack has not, or not so.
  struct Holder {
    std::string pack;
    std::vector<size_t> mods;
    bool isEdited = false;  // against the game's file of that name
    uint64_t hash = 0;
  };

  void survey(const std::string& pack);
  void reconcile(const std::string& member, std::span<const Holder> holders);
  std::optional<Bytes> mergeEdits(const std::string& member, std::span<const Holder> holders);
  Bytes memberOf(const std::string& pack, const std::string& member);
  Blend::Result fromBlend(const std::string& gamePath);

  Project* project_;
  Blend* blend_;
  Combination* outcome_;
  bool changesAll_;
  OnlyCopies only_;
  std::map<std::string, std::vector<Holder>> holders_;
  std::map<std::string, std::set<std::string>> removed_;  // from each pack
  std::map<std::string, std::map<std::string, std::shared_ptr<const Bytes>>> replacements_;
  std::set<std::string> donors_;
  std::map<std::string, Blend::Result> kept_;
  size_t keptSize_ = 0;
};

}  // namespace lw
