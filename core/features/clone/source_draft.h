#pragma once

// A mod's source, which may be yet to be made, while things are added to it. Files are named by
// their game paths and read as they were at the start, so each may be amended once.

#include "features/clone/steps.h"
#include "features/mod/mod.h"
#include "features/mod/source_writer.h"
#include "project/transaction.h"

namespace lw::cloning {

class SourceDraft {
 public:
  struct Written {
    std::string path;
    bool isNew = false;
  };

  SourceDraft(Project& project, const std::string& folder);

  Project& project() const { return *project_; }
  bool changes(const std::string& gamePath) const { return recipes_.contains(gamePath); }
  std::vector<std::string> changedFiles() const;

  // Those that the game would load with the mod, directly in a folder.
  std::vector<std::string> filesIn(const std::string& folder) const;

  // Of those, the one whose name starts so.
  std::optional<std::string> findFile(std::string_view start) const;

  // With the mod's changes. `open` throws InvalidFile if there is no such file.
  std::optional<Bytes> read(const std::string& gamePath);
  ModelPtr open(const std::string& gamePath);
  ModelPtr open(const std::string& name, ByteView stored) const;

  // However the source has the file: not at all, as a patch, as a text or as a binary.
  void amend(const std::string& gamePath, const Steps& steps);
  void amendMembers(const std::string& gamePath, const std::map<std::string, Steps>& members);

  // For new files.
  std::string pathOf(const std::string& gamePath) const { return inFolder(root_, gamePath); }
  SourceWriter writer();

  std::vector<Written> commit();

 private:
  // A file of the game or a member, with what the source says of it.
  struct Subject {
    std::string name;
    std::string path;  // where its binary would be in the source
    Recipe recipe;
    std::optional<Bytes> original;
  };

  Subject subjectOf(const std::string& gamePath) const;
  std::optional<Bytes> build(const Subject& subject) const;
  void amend(const Subject& subject, const Steps& steps);
  std::string amendedText(const Subject& subject, const TextFile& text, ByteView wanted) const;
  void write(const std::string& path, ByteView bytes);

  Project* project_;
  std::string root_;
  BuildRules rules_;
  std::map<std::string, Recipe> recipes_;
  std::map<std::string, std::string> namesInSource_;  // a patch may be named for an older game
  std::map<std::string, std::optional<Bytes>> built_;
  Transaction transaction_;
  std::vector<Written> written_;
};

}  // namespace lw::cloning
