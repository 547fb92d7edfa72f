// xlink -i IN -o OUT, for one BYML file or its YAML

#include "base/index_of.h"
#include "cli/byml_commands.h"
#include "cli/files.h"
#include "formats/byml/yaml/printer.h"
#include "workspace/file_content.h"

namespace lw::cli {
namespace {

void checkOptions(const Options& options, bool inputIsText) {
  if (!options.users.empty()) throw UsageError("--user is for XLink databases, and this is BYML");
  if (options.inputType == (inputIsText ? FileType::Binary : FileType::Text)) {
    throw InvalidFile(options.input,
                      Error(inputIsText ? "--input-type says Binary, but this is text"
                                        : "--input-type says Text, but this is a binary"));
  }
  if (hasDatabaseName(options.output)) {
    throw InvalidFile(options.input,
                      Error("this is a BYML file or its YAML, but the output is named "
                            "like an XLink database"));
  }
}

bool wantsText(const Options& options, bool inputIsText) {
  if (options.outputType != FileType::Auto) return options.outputType == FileType::Text;
  if (options.output.empty() || options.output == "-") return !inputIsText;
  return saveKindOf(options.output) == SaveKind::Text;
}

std::string outputPath(const Options& options, bool text) {
  if (!options.output.empty()) return options.output;
  if (options.input == "-") return "-";
  return ArchivePath::split(options.input).file + (text ? ".yml" : ".bin");
}

std::string reformat(const TextFile& text) {
  byml::ParsedYaml parsed = checkYaml(text.text, nullptr);
  const Problems problems = problemsInText(text.name, text.text, std::move(parsed.diagnostics));
  if (countErrors(problems) > 0) throw InvalidFile(problems);
  printProblems(problems);
  return byml::printYaml(parsed.document.root());
}

void writeYaml(Session& session, Job job, const std::string& path) {
  const std::string& input = session.options().input;
  if (!ArchivePath::split(path).member.empty()) {
    throw UsageError("text cannot be written into an archive");
  }
  if (job == Job::Yaml) {
    writeFile(path, reformat(readYaml(session, input)));
    return;
  }
  const BymlFile file = openByml(session, input);
  printProblems(problemsInBinary(file.name, file.baseline.flaws));
  writeFile(path, toYaml(file));
}

void writeByml(Session& session, Job job, const std::string& path) {
  const Options& options = session.options();
  const std::optional<BymlFile> input =
      job == Job::Byml ? std::optional(openByml(session, options.input)) : std::nullopt;
  const std::optional<BymlFile> base = openBymlBase(session);
  // A member of an archive is replaced in place, and is the base unless there is another.
  const ArchivePath destination = ArchivePath::split(path);
  const std::optional<BymlFile> replaced =
      destination.member.empty() ? std::nullopt : std::optional(openByml(session, path));

  BymlTarget target{nullptr, options.game, options.platform};
  for (const std::optional<BymlFile>* file : {&input, &replaced, &base}) {
    if (*file) target.base = &**file;
  }
  const BuiltByml built = input ? BuiltByml{buildByml(input->baseline.document, target, path)}
                                : buildYaml(readYaml(session, options.input), target, path);
  printProblems(built.warnings);

  const bool useDictionary = !options.noDictionary;
  const auto had = target.base != nullptr ? target.base->layers : std::span<const archive::Layer>();
  const std::vector<archive::Layer> layers =
      replaced ? layersOver(SaveKind::Original, replaced->layers, useDictionary)
               : bymlLayers(path, had, useDictionary);
  if (hasArchiveName(path) && !contains(layers, archive::LayerKind::Sarc, &archive::Layer::kind)) {
    throw InvalidFile(path, Error("this is the name of an archive; give the member that the file "
                                  "replaces as --base ARCHIVE//MEMBER"));
  }
  session.requireDictionaries(path, layers);
  writeFile(destination.file,
            archive::restore(layers, built.bytes, session.workspace().dictionaries()));
}

}  // namespace

int convertByml(Session& session, Job job) {
  const Options& options = session.options();
  checkOptions(options, job == Job::Yaml);
  const bool text = wantsText(options, job == Job::Yaml);
  (text ? writeYaml : writeByml)(session, job, outputPath(options, text));
  return 0;
}

}  // namespace lw::cli
