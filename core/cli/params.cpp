// The commands on parameter files: resolve and actor.

#include "cli/params.h"

#include <algorithm>

#include "base/format.h"
#include "base/text_file.h"
#include "cli/files.h"
#include "cli/game_files.h"
#include "features/param/paths.h"
#include "workspace/file_content.h"
#include "workspace/param_report.h"

namespace lw::cli {
namespace {

bool isSideFile(std::string_view path) {
  const std::string_view name = param::lastSegment(path);
  return name == "pp__PropAccessors.json" || name == "pp__PropEnumMap.json" ||
         name == "pp__TypedParamEnumMap.json";
}

// Of a folder, every file that looks like a part of one. A file brings the side files beside it.
param::Schema loadSchema(const std::string& path) {
  param::Schema schema;
  if (path.empty()) return schema;
  std::string main;
  for (const std::string& name : schemaFilesAt(path)) {
    InputFile file = readInput(name);
    if (name != path && !param::Schema::looksLikeSchema(decodeText(file.bytes).text)) continue;
    param::Schema alone;
    if (!main.empty() && !isSideFile(name)) addToSchema(alone, file);
    if (!alone.classes().empty()) {
      throw InvalidFile(
          path, Error(lw::format("this folder has two schemas; name {} or {}", main, name)));
    }
    printProblems(addToSchema(schema, std::move(file)));
    if (main.empty() && !schema.classes().empty()) main = name;
  }
  if (main.empty()) {
    throw InvalidFile(path, Error("there is no schema here; it is called pp__TypedParams.NNN.json "
                                  "or pp__TypedParam.json"));
  }
  for (const std::string_view missing : schema.missingFiles()) {
    const std::string beside =
        lw::format("{}{}", main.substr(0, main.find_last_of("/\\") + 1), missing);
    if (isFile(beside)) {
      printProblems(addToSchema(schema, readInput(beside)));
    } else {
      printProblems(
          {{Severity::Warning, path,
            lw::format("{} is not beside the schema, so some enums are not known", missing)}});
    }
  }
  return schema;
}

// Calls `use` with the game's files and the place of the input among them.
template <typename Use>
auto withGameFiles(Session& session, const std::string& path, Use use) {
  const GameFiles game(path, session.options().romfs);
  ParamFiles files(session.workspace(),
                   [&](const std::string& wanted) { return game.read(wanted); });
  return session.withDictionaries(path, [&] { return use(files, game.input()); });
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

Problems checkOneOrAll(Session& session, const param::Schema& schema, const std::string& path,
                       bool isArchive) {
  return withGameFiles(session, path, [&](ParamFiles& files, const ParamPath& input) {
    if (!isArchive) return checkOneOfMany(files, schema, input);
    std::vector<std::string> members = files.membersOf(input.joined());
    std::ranges::sort(members);
    Problems problems;
    for (const std::string& member : members) {
      if (!member.ends_with(".bgyml")) continue;
      append(problems, checkOneOfMany(files, schema, {input.joined(), member}));
    }
    return problems;
  });
}

}  // namespace

Problems findSchemaProblems(Session& session, Job job) {
  const std::string& path = session.options().input;
  const param::Schema schema = loadSchema(session.options().schema);
  if (job == Job::Archive) return checkOneOrAll(session, schema, path, true);
  if (job != Job::Folder) {
    return withGameFiles(session, path, [&](ParamFiles& files, const ParamPath& input) {
      return toProblems(Resolution(files, schema, input).allFindings());
    });
  }
  Problems problems;
  for (const std::string& name : listFiles(path)) {
    const bool isArchive = hasArchiveName(name);
    if (!isArchive && param::classOfFile(name).empty()) continue;
    try {
      append(problems, checkOneOrAll(session, schema, inFolder(path, name), isArchive));
    } catch (const InvalidFile& invalid) {
      append(problems, invalid.problems);
    }
  }
  return problems;
}

int runResolve(Session& session) {
  const param::Schema schema = loadSchema(session.options().schema);
  return withGameFiles(session, session.options().input,
                       [&](ParamFiles& files, const ParamPath& input) {
                         const Resolution resolution(files, schema, input);
                         if (session.options().json) {
                           print(toText(toJson(resolution, LargeIntegers::AsNumbers), 2) + "\n");
                           return 0;
                         }
                         // What `check` calls an error does not keep the values from being shown.
                         Problems problems = resolution.problems();
                         for (Problem& problem : problems) problem.severity = Severity::Warning;
                         printProblems(problems);
                         print(printResolution(resolution));
                         return 0;
                       });
}

int runActor(Session& session) {
  const Actor actor = withGameFiles(session, session.options().input,
                                    [](ParamFiles& files, const ParamPath& input) {
                                      return resolveActor(files, input.joined());
                                    });
  if (session.options().json) {
    print(toText(toJson(actor), 2) + "\n");
    return 0;
  }
  printProblems(actor.problems);
  const auto shown = [&](const std::string& user) {
    const char* none = actor.incomplete ? "(not known)" : "(none)";
    return user.empty() ? none : printable(user);
  };
  print(lw::format("actor: {}\nELink: {}\nSLink: {}\n", printable(actor.name), shown(actor.elink),
                   shown(actor.slink)));
  return 0;
}

}  // namespace lw::cli
