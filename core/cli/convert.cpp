// xlink -i IN -o OUT

#include <algorithm>

#include "cli/byml_commands.h"
#include "cli/files.h"
#include "cli/session.h"
#include "cli/text_output.h"

namespace lw::cli {
namespace {

void requireInputType(const Options& options, const OpenedFile& file) {
  if (options.inputType == FileType::Binary && file.text) {
    throw InvalidFile(options.input, Error("--input-type says Binary, but this is text"));
  }
  if (options.inputType == FileType::Text && file.binary) {
    throw InvalidFile(options.input, Error("--input-type says Text, but this is a binary"));
  }
}

struct Destination {
  std::string path;
  SaveKind kind;
};

Destination chooseOutput(const Options& options, bool inputIsText) {
  const bool unnamed = options.output.empty() || options.output == "-";
  bool text = unnamed ? !inputIsText || !options.users.empty()
                      : saveKindOf(options.output) == SaveKind::Text;
  if (options.outputType != FileType::Auto) text = options.outputType == FileType::Text;
  if (!text && !options.users.empty()) {
    throw UsageError("--user prints text; give the output a name that ends in .txt");
  }

  std::string path = options.output;
  if (path.empty()) {
    const bool toConsole = !options.users.empty() || options.input == "-";
    path = toConsole ? "-" : ArchivePath::split(options.input).file + (text ? ".txt" : ".bin");
  }
  if (text) return {path, SaveKind::Text};
  const SaveKind named = saveKindOf(path);
  return {path, named == SaveKind::Text ? SaveKind::Original : named};
}

void writeText(Session& session, LoadedDatabase& loaded, const std::string& path) {
  const Options& options = session.options();
  const xlink::Store& store = session.workspace().store();
  loaded.showNames();
  xlink::Database chosen = {loaded.database().module};
  for (const std::string& name : options.users) {
    xlink::User user = loaded.findUser(name);
    if (std::ranges::count(chosen.users, user.hash, &xlink::User::hash) == 0) {
      chosen.users.push_back(std::move(user));
    }
  }
  const bool fragment = !options.users.empty();
  writeDatabaseText(path, fragment ? chosen : loaded.database(), store,
                    {!options.noBraces, fragment});
}

}  // namespace

int runConvert(Session& session) {
  const Options& options = session.options();
  switch (const Job job = chooseJob(session)) {
    case Job::Byml:
    case Job::Yaml: return convertByml(session, job);
    case Job::Archive:
    case Job::Folder: return options.base.empty() ? unpackTree(session) : rebuildTree(session);
    case Job::XLink: break;
  }
  OpenedFile file = session.open(options.input);
  requireInputType(options, file);
  const Destination output = chooseOutput(options, file.text.has_value());
  Target target = session.target();

  // A member of an archive is replaced in place, and is the base unless there is another.
  if (!ArchivePath::split(output.path).member.empty()) {
    if (output.kind == SaveKind::Text) throw UsageError("text cannot be written into an archive");
    if (target.base == nullptr) target.base = session.openBinary(output.path);
  }
  // The bytes say what they are. Scripts for the reference tool name a game here too.
  if (file.binary && output.kind == SaveKind::Text) target = {};
  if (file.text) requireGameFor(output.kind, target);

  const auto warnings =
      target.base ? LoadedDatabase::Warnings::New : LoadedDatabase::Warnings::None;
  LoadedDatabase loaded(session.workspace(), std::move(file), std::move(target), warnings);
  loaded.requireValid();
  printProblems(loaded.problems());
  if (output.kind == SaveKind::Text) {
    writeText(session, loaded, output.path);
  } else {
    session.writeBinary(output.path, output.kind, loaded.target().base.get(), loaded.buildBinary());
  }
  return 0;
}

}  // namespace lw::cli
