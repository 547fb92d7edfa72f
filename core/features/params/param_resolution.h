#pragma once

#include "features/params/param_files.h"

namespace lw {

// Warns of what it skipped. Throws InvalidFile, and then the schema has not changed.
Problems addToSchema(param::Schema& schema, const TextFile& text);

// The effective values of one file. What it is given must outlive it.
class Resolution {
 public:
  // `archive` is the one that holds the file, if any. Throws InvalidFile.
  Resolution(ParamFiles& files, const param::Schema& schema, const param::File& file,
             const std::string& archive);
  Resolution(ParamFiles& files, const param::Schema& schema, const ParamPath& path)
      : Resolution(files, schema, files.open(path), path.archive) {}

  const param::File& file() const { return *root_->file; }
  const param::Effective& root() const { return *root_; }
  std::vector<const param::File*> ancestors() const { return resolver_.ancestorsOf(file()); }

  // About parents and classes, in any file of the chain.
  const param::Findings& chainFindings() const { return resolver_.findings(); }
  // Those, and where the file itself goes against the schema.
  param::Findings allFindings() const;

  // The same, and the flaws that reading the file has shown.
  Problems problems() const;

 private:
  param::Resolver resolver_;
  const param::Effective* root_ = nullptr;
};

Problems toProblems(const param::Findings& findings);

}  // namespace lw
