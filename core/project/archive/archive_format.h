#pragma once

// SARC archives as a format. Their members are of any format, so this lives above the others.

#include "formats/sarc/sarc.h"
#include "project/catalogue.h"

namespace lw {

// What an archive may take from the game, if there is one. Files are as they are stored.
struct GameFiles {
  struct Member {
    std::string pack;
    Bytes stored;
  };

  std::function<std::optional<Bytes>(const std::string& gamePath)> file;
  std::function<std::optional<Member>(const std::string& name)> member;
};

class ArchiveFormat final : public Format {
 public:
  explicit ArchiveFormat(const Catalogue& catalogue);

  bool recognises(ByteView start) const override { return archive::isArchive(start); }
  TextKind recognisesText(std::string_view start) const override;
  ModelPtr read(std::string name, Bytes bare) const override;

  const Catalogue& catalogue() const { return *catalogue_; }

  GameFiles game;

 private:
  const Catalogue* catalogue_;
};

class ArchiveModel final : public Model {
 public:
  ArchiveModel(const ArchiveFormat& format, std::string name, Bytes bare);

  static const ArchiveModel& of(const Model& model);

  std::optional<ByteView> binary() const override { return bare_; }
  Variant variant(const Target& target) const override;
  std::vector<Fact> facts() const override;
  Problems check(const Target& target, Scrutiny scrutiny) const override;
  void print(const TextStyle& style, const TextWriter& write) const override;
  Bytes build(const Target& target) const override;
  bool means(const Model& other) const override;
  ModelPtr emptied() const override;
  void find(std::string_view text, const std::function<void(Found)>& take) const override;
  Selection get(const std::string& path) const override;
  Edited set(const std::string& path, const std::string& value) const override;
  Edited apply(const TextFile& patch, OnMismatch onMismatch) const override;
  std::string patchTo(const Model& changed) const override;
  std::unique_ptr<Merging> merge(std::vector<ModelPtr> mods) const override;

  const archive::Sarc& sarc() const { return sarc_; }
  const ArchiveFormat& archives() const { return dynamic_cast<const ArchiveFormat&>(format()); }
  const Catalogue& catalogue() const { return archives().catalogue(); }

  // The same archive with exactly these members. Some may come from `others`.
  ModelPtr with(const std::map<std::string, Bytes>& members,
                std::span<const ModelPtr> others = {}) const;
  std::map<std::string, Bytes> members() const;

  // What a new member takes after: the console, and a few of the others.
  Target targetFor(const std::string& member, const Edition& edition = {}) const;

 private:
  void forEachMember(const std::function<void(const archive::Sarc::Member&,
                                              const std::string& shown)>& visit) const;

  Bytes bare_;
  archive::Sarc sarc_;
};

}  // namespace lw
