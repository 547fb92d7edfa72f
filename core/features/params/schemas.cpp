#include "features/params/schemas.h"

#include <algorithm>
#include <set>

#include "base/format.h"
#include "features/param/paths.h"
#include "features/params/surroundings.h"

namespace lw {
namespace {

bool isSideFile(std::string_view path) {
  const std::string_view name = fileNameOf(path);
  return name == "pp__PropAccessors.json" || name == "pp__PropEnumMap.json" ||
         name == "pp__TypedParamEnumMap.json";
}

std::vector<std::string> schemaFilesAt(Vfs& vfs, const std::string& path) {
  if (!vfs.isFolder(path)) return {path};
  std::vector<std::string> files;
  for (const auto& [name, isFolder] : vfs.list(path)) {
    if (!isFolder && hasEnding(name, ".json")) files.push_back(inFolder(path, name));
  }
  return files;
}

// Leaves an ancestor's faults to its own turn, and a file that cannot be read to the other checks.
Problems checkOneOfMany(ParamFiles& files, const param::Schema& schema, const ParamPath& path) {
  try {
    files.open(path);
  } catch (const InvalidFile&) {
    return {};
  }
  const Resolution resolution(files, schema, path);
  param::Findings findings = resolution.allFindings();
  std::erase_if(findings,
                [&](const param::Finding& one) { return one.file != &resolution.file(); });
  return toProblems(findings);
}

Problems checkMembers(ParamFiles& files, const param::Schema& schema, const std::string& archive) {
  std::vector<std::string> members = files.membersOf(archive);
  std::ranges::sort(members);
  Problems problems;
  for (const std::string& member : members) {
    if (member.ends_with(".bgyml"))
      append(problems, checkOneOfMany(files, schema, {archive, member}));
  }
  return problems;
}

Problems findAgainstSchema(Project& project, const param::Schema& schema, const std::string& path) {
  const Catalogue& catalogue = project.catalogue();
  Problems problems;
  if (!project.vfs().isFolder(path)) {
    const bool isArchive = archive::isArchive(project.read({path}).bare);
    withSurroundings(project, path, [&](ParamFiles& files, const ParamPath& input) {
      problems = isArchive ? checkMembers(files, schema, input.joined())
                           : toProblems(Resolution(files, schema, input).allFindings());
    });
    return problems;
  }
  for (const std::string& name : project.vfs().walk(path)) {
    const bool isArchive = catalogue.ofName(name) == &catalogue.archives();
    if (isLitter(name) || (!isArchive && param::classOfFile(name).empty())) continue;
    collect(problems, inFolder(path, name), [&] {
      withSurroundings(project, inFolder(path, name),
                       [&](ParamFiles& files, const ParamPath& input) {
                         append(problems, isArchive ? checkMembers(files, schema, input.joined())
                                                    : checkOneOfMany(files, schema, input));
                       });
    });
  }
  return problems;
}

}  // namespace

Problems loadSchema(Project& project, const std::string& path, param::Schema& schema) {
  Problems warnings;
  std::string main;
  for (const std::string& name : schemaFilesAt(project.vfs(), path)) {
    if (name != path && !param::Schema::looksLikeSchema(decodeText(project.vfs().read(name)).text))
      continue;
    const TextFile file = project.readText({name}, "a schema");
    param::Schema alone;
    if (!main.empty() && !isSideFile(name)) addToSchema(alone, file);
    if (!alone.classes().empty()) {
      throw InvalidFile(
          path, Error(lw::format("this folder has two schemas; name {} or {}", main, name)));
    }
    append(warnings, addToSchema(schema, file));
    if (main.empty() && !schema.classes().empty()) main = name;
  }
  if (main.empty()) {
    throw InvalidFile(path, Error("there is no schema here; it is called pp__TypedParams.NNN.json "
                                  "or pp__TypedParam.json"));
  }
  for (const std::string_view missing : schema.missingFiles()) {
    const std::string beside = inFolder(folderOf(main), missing);
    if (project.vfs().isFile(beside)) {
      append(warnings, addToSchema(schema, project.readText({beside}, "a schema")));
    } else {
      warnings.push_back(
          {Severity::Warning, path,
           lw::format("{} is not beside the schema, so some enums are not known", missing)});
    }
  }
  return warnings;
}

void checkAgainstSchema(Project& project, const param::Schema& schema, const std::string& path,
                        Problems& problems) {
  Problems found = findAgainstSchema(project, schema, path);
  std::set<std::pair<std::string_view, size_t>> places;
  for (const Problem& one : found) {
    if (one.severity == Severity::Error && one.offset) places.emplace(one.file, *one.offset);
  }
  std::erase_if(problems, [&](const Problem& one) {
    return one.offset && places.contains({one.file, *one.offset});
  });
  append(problems, std::move(found));
}

void withSurroundings(Project& project, const std::string& path,
                      const std::function<void(ParamFiles&, const ParamPath&)>& use) {
  Vfs& vfs = project.vfs();
  const std::string file = vfs.parse(path).file;
  if (!vfs.isFile(file) && !vfs.isFolder(file) && !vfs.isFile(file + ".yml"))
    vfs.read(file);  // says why
  vfs.lookAbove(file);
  const Surroundings around(project, path, true);
  ParamFiles files(project.catalogue(),
                   [&](const std::string& wanted) { return around.read(wanted); });
  use(files, around.input());
}

}  // namespace lw
