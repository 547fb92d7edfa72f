#pragma once

// Converting, `info` and `check` for what is not an XLink database.

#include "cli/session.h"
#include "workspace/byml_file.h"

namespace lw::cli {

enum class Job : uint8_t { XLink, Byml, Yaml, Archive, Folder };

// What the input is, from its bytes. The base and the names decide for a text that does not show.
Job chooseJob(Session& session);

BymlFile openByml(Session& session, const std::string& path);
// From --base.
std::optional<BymlFile> openBymlBase(Session& session);
TextFile readYaml(Session& session, const std::string& path);

// Each returns the exit status.
int convertByml(Session& session, Job job);
int unpackTree(Session& session);
int rebuildTree(Session& session);
int runBymlInfo(Session& session, Job job);

Problems findBymlProblems(Session& session, Job job);

}  // namespace lw::cli
