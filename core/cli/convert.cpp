// xlink -i IN -o OUT

#include <algorithm>

#include "base/format.h"
#include "base/spelling.h"
#include "cli/files.h"
#include "cli/session.h"
#include "xlink/text/printer.h"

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

struct Output {
  std::string path;
  SaveKind kind;
};

Output chooseOutput(const Options& options, bool inputIsText) {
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

xlink::User findUser(const LoadedDatabase& loaded, const std::string& name, xlink::Store& store) {
  const std::vector<xlink::User>& users = loaded.database().users;
  const Encoding encoding = loaded.target().encoding();
  for (const uint32_t hash : xlink::hashesFor(name, encoding)) {
    const auto found = std::ranges::find(users, hash, &xlink::User::hash);
    if (found == users.end()) continue;
    xlink::User user = *found;
    if (xlink::hashName(name, encoding) == hash) user.name = store.intern(name);
    return user;
  }
  std::vector<std::string_view> names;
  for (const xlink::User& user : users) {
    if (user.name) names.push_back(store[*user.name]);
  }
  throw InvalidFile(loaded.name(),
                    Error(format("there is no user {}{}", quoted(name), didYouMean(name, names))));
}

void writeText(Session& session, LoadedDatabase& loaded, const std::string& path) {
  const Options& options = session.options();
  xlink::Store& store = session.workspace().store();
  loaded.showNames();
  xlink::Database chosen = {loaded.database().module};
  for (const std::string& name : options.users) {
    xlink::User user = findUser(loaded, name, store);
    if (std::ranges::count(chosen.users, user.hash, &xlink::User::hash) == 0) {
      chosen.users.push_back(std::move(user));
    }
  }
  const bool fragment = !options.users.empty();
  OutputFile out(path);
  xlink::printDatabase(fragment ? chosen : loaded.database(), store, {!options.noBraces, fragment},
                       [&](std::string_view piece) { out.write(piece); });
  out.commit();
}

}  // namespace

int runConvert(Session& session) {
  const Options& options = session.options();
  OpenedFile file = session.open(options.input);
  requireInputType(options, file);
  const Output output = chooseOutput(options, file.text.has_value());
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
