#include "features/conversion.h"

#include "features/mod/tree.h"

namespace lw {
namespace {

using Form = Output::Form;

void requireForm(const Conversion& order, bool isText) {
  if (order.inputForm != (isText ? Form::Binary : Form::Text)) return;
  throw InvalidFile(order.input, Error(isText ? "--input-type says Binary, but this is text"
                                              : "--input-type says Text, but this is a binary"));
}

// An archive that holds a database stands for it, unless the output is a folder or an archive for
// another console.
bool wantsMembers(Project& project, const File& archive, const Conversion& order) {
  const std::string& output = order.output.path;
  if (output.ends_with('/') || output.ends_with('\\') || project.vfs().isFolder(output))
    return true;
  const bool isPlainName = !output.empty() && output != "-" && !hasTextName(output) &&
                           !hasEnding(output, ".bin") && !hasEnding(output, ".zs") &&
                           project.catalogue().ofName(output) == nullptr;
  return isPlainName &&
         inFile(archive.name, [&] { return project.databasesIn(archive.bare); }).empty();
}

Written convertFolder(Project& project, const Conversion& order) {
  if (!order.output.style.only.empty()) throw UsageError("--user is for one XLink database");
  if (hasTextName(order.output.path))
    throw InvalidFile(order.input,
                      Error("this is a folder or a zip, so the output must be a folder"));
  if (order.base.empty()) return {unpackFolder(project, order.input, order.output.path)};
  return {rebuildTree(project, order.input, order.base, order.output.path, order.edition)};
}

void requireNoYamlForDatabase(const Catalogue& catalogue, const Format& format,
                              const Conversion& order) {
  const Format* named = catalogue.ofName(order.output.path);
  if (named == nullptr || !named->naming().isSingular || format.naming().textEnding != ".yml")
    return;
  throw InvalidFile(order.input, Error("this looks like YAML, but the output is named like " +
                                       std::string(named->naming().noun)));
}

// Fills in what the order leaves open, but for the name of a text. Says whether it is one.
bool settleOutput(const Catalogue& catalogue, Conversion& order, const File& file, bool fromText) {
  Output& output = order.output;
  const bool isPart = !output.style.only.empty();
  if (output.form == Form::AsNamed && (output.path.empty() || output.path == "-"))
    output.form = !fromText || isPart ? Form::Text : Form::Binary;
  output.afresh = true;
  const bool toText = output.isText(catalogue, false);
  if (isPart && !toText)
    throw UsageError("--user prints text; give the output a name that ends in .txt");
  if (output.path.empty() && (isPart || order.input == "-")) output.path = "-";
  if (output.path.empty() && !toText) output.path = file.path.file + ".bin";
  return toText;
}

}  // namespace

Written convert(Project& project, Conversion order) {
  const Catalogue& catalogue = project.catalogue();
  Output& output = order.output;
  if (project.vfs().isFolder(order.input)) return convertFolder(project, order);
  File file = project.read({order.input});
  const bool isArchive = archive::isArchive(file.bare);
  if (isArchive && wantsMembers(project, file, order)) {
    if (!order.base.empty()) throw UsageError("unpacking an archive takes no --base");
    return {unpackArchive(project, std::move(file), output.path)};
  }

  const bool fromText = catalogue.identify(file).form != Identity::Form::Binary;
  requireForm(order, fromText);
  const bool toText = settleOutput(catalogue, order, file, fromText);

  Wish wish = {.basePath = order.base, .converts = !toText, .edition = order.edition};
  if (!toText) wish.output = output.path;
  // The bytes say what they are. Scripts for the reference tool name a game here too.
  if (!fromText && toText) wish.edition = {};
  const bool toArchive = catalogue.ofName(output.path) == &catalogue.archives();
  if (isArchive && toArchive && order.base.empty())
    wish.archives = Wish::Archives::DatabaseIfOnlyOne;
  const std::string stem = file.path.file;
  Document document = project.open(std::move(file), wish);
  if (output.path.empty()) output.path = stem + std::string(document.format().naming().textEnding);

  if (fromText && !toText) requireNoYamlForDatabase(catalogue, document.format(), order);
  const Scrutiny scrutiny = document.intent().baseWasGiven ? Scrutiny::New : Scrutiny::Errors;
  Problems warnings = requireNoErrors(document.opened()->check(document.target(), scrutiny));
  return {std::move(warnings), writeDocuments(project, {{&document, output}})};
}

std::vector<Backup> writeDocuments(Project& project,
                                   const std::vector<std::pair<Document*, Output>>& outputs) {
  constexpr int kMostTries = 100;
  for (int tries = 1;; ++tries) {
    try {
      Transaction transaction(project);
      for (const auto& [document, output] : outputs) transaction.save(*document, output);
      return transaction.commit();
    } catch (const ChangedMeanwhile& changed) {
      if (tries == kMostTries) throw Error(changed.what());
    }
  }
}

}  // namespace lw
