#pragma once

// Turns a changed file into its part of a mod's source. Files are as they are stored.

#include "features/mod/typed_comments.h"
#include "project/archive/archive_plan.h"
#include "project/project.h"

namespace lw {

class SourceWriter {
 public:
  using Sink = std::function<void(const std::string& path, ByteView bytes)>;

  SourceWriter(Project& project, Sink sink)
      : project_(&project), catalogue_(&project.catalogue()), sink_(std::move(sink)) {}

  // `path` is where the file `name` would be as a binary.
  void add(const std::string& path, const std::string& name, std::optional<ByteView> before,
           ByteView after, const Target& target);

  // For an archive whose history is known.
  void addPlanned(const std::string& path, const ArchivePlan& plan, const ArchiveModel& result);

  // What an earlier source had at a path. Its comments are kept wherever the result is still right.
  std::function<std::optional<TextFile>(const std::string& path)> earlierText =
      [](const std::string&) { return std::nullopt; };

  // Those that were typed into a file's whole text, if any.
  TypedComments* typed = nullptr;

 private:
  ModelPtr tryArchive(const std::string& name, ByteView stored) const;
  std::optional<std::string> findDonor(const ArchiveModel& pack) const;
  bool addArchive(const std::string& path, const std::string& name, std::optional<ByteView> before,
                  ByteView after);

  Project* project_;
  const Catalogue* catalogue_;
  Sink sink_;
  size_t depth_ = 0;
};

}  // namespace lw
