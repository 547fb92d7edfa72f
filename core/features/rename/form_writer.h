#pragma once

// Writes a renaming into a mod's files, each in the form that it has.

#include "features/mod/file_builder.h"
#include "features/references/references.h"
#include "features/rename/rename.h"

namespace lw {

class FormWriter {
 public:
  FormWriter(Project& project, const BuildRules& rules, const references::Renames& renames)
      : project_(&project), rules_(&rules), renames_(&renames), transaction_(project) {}

  // `name` is the file's in the game, and `original` the game's, as it is stored.
  void mend(const std::string& name, const Recipe& recipe, std::optional<ByteView> original);

  // A file that the mod lacks. `path` is where its binary would be.
  void addPatch(const std::string& path, const Model& original, const Model& wanted);

  void write(const std::string& path, ByteView bytes, bool keepsReplaced = false);
  void commit(Renamed& report);

 private:
  // What a file is to hold, and where. Nothing if it holds that already.
  struct Content {
    std::string path;
    std::optional<Bytes> bytes;
    bool keepsReplaced = false;
  };

  Content mended(const std::string& name, const Recipe& recipe, const Target& target);
  Content mendedBinary(const std::string& name, const std::string& path);
  Content mendedText(const std::string& name, const std::string& path, const Target& target);
  Content mendedPatch(const std::string& name, const std::string& path, const Model& base);
  void mendFolder(const std::string& name, const Recipe& recipe, const ModelPtr& base);
  void mendMember(const std::string& folder, const std::string& place, const Recipe& recipe,
                  const archive::Sarc::Member* was, const ArchiveModel& start);
  void put(const Content& content);
  void remove(const std::string& path);
  ModelPtr modelOf(const std::string& name, ByteView stored) const;
  TextFile textAt(const std::string& path) const;

  Project* project_;
  const BuildRules* rules_;
  const references::Renames* renames_;
  Transaction transaction_;
  std::vector<Renamed::Written> written_;
};

}  // namespace lw
