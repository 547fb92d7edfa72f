#pragma once

// References to nothing: files, parents, actors, users and banks.

#include "features/audit/damage.h"
#include "features/audit/pack_values.h"
#include "features/references/references.h"

namespace lw::audit {

class LinkRule {
 public:
  explicit LinkRule(Overlay& overlay) : overlay_(&overlay), values_(overlay, Side::Modded) {}

  // Notes what a BYML file names and its original does not. `pack` is the one that holds it.
  void take(const Spot& spot, const Versions& file, const archive::Sarc* pack);

  // Once the mod's files are all known.
  void finish();

 private:
  struct Link {
    Spot spot;
    references::Reference reference;
  };

  // The game's packs that one of the mod's was made from.
  struct Origin {
    std::string pack;  // the mod's
    std::set<std::string> members;
    std::set<references::Thing> named;
  };

  bool isThere(const references::Thing& thing);
  void checkFile(const Link& link);
  void checkActor(const Link& link);
  void checkUser(const Link& link);
  void checkBank(const Link& link);

  const HashSet<std::string>& sharedMembers();
  const Origin& originOf(const Link& link);
  bool isInherited(const Link& link);
  bool isInEffect(const Link& link);
  bool mustBeFile(const Link& link);
  void report(const Link& link, Severity severity, std::string_view rule, std::string_view rest);

  Overlay* overlay_;
  PackValues values_;
  std::vector<Link> links_;
  std::set<std::string> classes_;  // of which there are files
  std::optional<HashSet<std::string>> shared_;
  std::string lackingShared_;
  Origin origin_;
  std::pair<std::string, std::set<std::string>> inEffect_;
};

// The packs that are always loaded.
inline constexpr auto kSharedPacks = std::to_array<std::string_view>(
    {"Pack/ResidentCommon.pack.zs", "Pack/Bootup.Nin_NX_NVN.pack.zs"});

}  // namespace lw::audit
