#pragma once

// A game with a mod over it, as the rules see it. A file is read only when a rule asks for it.

#include "features/audit/finding.h"
#include "features/mod/blend.h"
#include "formats/byml/model.h"
#include "formats/size_table/size_table.h"

namespace lw::audit {

enum class Side : uint8_t { Game, Modded };

// The game path of the size table that a game loads.
std::optional<std::string> findSizeTable(const Mount& game);

class Overlay {
 public:
  // Gives one of the mod's files again, as it is stored.
  using Rebuild = std::function<std::optional<Bytes>(const std::string& gamePath)>;

  Overlay(Project& project, const Mount& game, std::vector<Ingredient> ingredients,
          Rebuild rebuild);

  Project& project() const { return *project_; }
  const Mount& game() const { return *game_; }
  const Edition& edition() const { return edition_; }
  bool isTotk() const { return edition_.game == &totk(); }

  // Notes a file of the mod. One that could not be built has no bytes.
  void add(const std::string& path, const std::optional<Bytes>& stored);
  // If the mod has this file, before its turn has come.
  void addEarly(const std::string& path);
  const std::set<std::string>& changed() const { return changed_; }

  // Null for a file that is not the mod's own.
  const Recipe* recipeOf(const std::string& path) const;
  std::string shown(const std::string& path) const;

  // Whether the mod has a romfs or a content folder, and so is more than an unpacked archive.
  bool hasRoot() const;

  bool has(const std::string& path) const;
  std::optional<Bytes> read(const std::string& path, Side side) const;

  // Without its layers. Nothing if it is absent or damaged.
  std::optional<Bytes> readBare(const std::string& path, Side side) const;

  // Null, or none, if it is absent or damaged. What is opened is kept.
  ModelPtr open(const std::string& path, Side side);
  byml::Value rootOf(const std::string& path, Side side);
  void keep(const std::string& path, Side side, const ModelPtr& model);

  // The path that a canonical name has in this version of the game, or "".
  const std::string& find(const std::string& canonical);

  // A table's rows by their keys, given its name: "ActorInfo". Null if it cannot be read.
  using Rows = HashMap<std::string_view, byml::Value>;
  const std::string& tablePath(std::string_view table);
  const Rows* rowsOf(std::string_view table, Side side);

  // The game's own, which lists every name that it has. May be null.
  const archive::SizeTable* sizeTable();
  bool isListed(const std::string& path);

  // Whether the game has such a file, as far as can be told, and the dump has not.
  bool isLeftOut(const std::string& path);

  // The game's packs that a pack of the mod was made from: its own, or else the most like it.
  const std::vector<std::string>& originsOf(const std::string& pack);

  void report(Finding finding) { findings_.push_back(std::move(finding)); }
  void report(Findings findings);
  Findings takeFindings() { return std::move(findings_); }

  // Notes that `what` could not be checked, since the dump has no `lacking`.
  void skip(std::string_view what, std::string_view lacking);

  struct Gaps {
    std::set<std::string> unchecked;
    std::set<std::string> lacking;
  };
  const Gaps& gaps() const { return gaps_; }

 private:
  using Key = std::pair<std::string, Side>;
  Key keyOf(const std::string& path, Side side) const;

  Project* project_;
  const Mount* game_;
  std::vector<Ingredient> ingredients_;
  Rebuild rebuild_;
  Edition edition_;
  std::set<std::string> changed_;
  std::map<std::string, std::optional<Bytes>> kept_;
  size_t keptSize_ = 0;
  std::map<Key, ModelPtr> models_;
  std::map<Key, Rows> rows_;
  std::map<std::string, std::string> paths_;
  std::map<std::string, std::vector<std::string>> origins_;
  bool hasSoughtTable_ = false;
  std::optional<archive::SizeTable> sizeTable_;
  Findings findings_;
  Gaps gaps_;
};

// One note for all that a partial dump kept from being checked, if anything.
std::optional<Finding> noteOf(const Overlay::Gaps& gaps, const Mount& game);

}  // namespace lw::audit
