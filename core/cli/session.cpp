#include "cli/session.h"

#include <algorithm>

#include "base/format.h"
#include "cli/files.h"
#include "cli/text_output.h"
#include "formats/xlink/binary/detect.h"
#include "formats/xlink/edit/origin.h"
#include "formats/xlink/global_count.h"
#include "workspace/document.h"
#include "workspace/file_content.h"

namespace lw::cli {

Session::Session(const Options& options) : options_(&options) {
  if (!options.names.empty()) workspace_.addNames(readInput(options.names));
  for (const std::string& path : options.dictionaries) workspace_.addDictionary(readInput(path));
}

void Session::findDictionary(const std::string& neededBy, const archive::MissingDictionary& missing,
                             std::string_view advice) {
  const Options& options = *options_;
  const std::string inRomfs = options.romfs.empty() ? "" : options.romfs + "/any";
  for (const std::string& start :
       {inRomfs, options.input, options.base, options.output, neededBy}) {
    if (start.empty() || !options.dictionaries.empty()) continue;
    if (const auto found = findAbove(start, archive::kDictionaryPath)) {
      workspace_.addDictionary(readInput(*found));
      if (workspace_.dictionaries().has(missing.id())) return;
    }
  }
  throw InvalidFile(neededBy, missing, advice);
}

OpenedFile Session::open(const std::string& path) {
  // Standard input cannot be read twice, and only a compressed file is worth keeping for a retry.
  InputFile file = readInput(path);
  if (!archive::isLayer(file.bytes)) return workspace_.open(std::move(file));
  return withDictionaries(path, [&] { return workspace_.open(file); });
}

std::shared_ptr<BinaryFile> Session::openBinary(const std::string& path) {
  const OpenedFile file = open(path);
  if (file.binary) return file.binary;
  throw InvalidFile(path, Error(format("expected a binary database, but this is {}",
                                       describeFile(file.text->text))));
}

Target Session::target() {
  if (!base_ && !options_->base.empty()) base_ = openBinary(options_->base);
  return {base_, options_->game, options_->platform};
}

LoadedDatabase Session::load(OpenedFile file, const Target& target) {
  const bool isText = file.text.has_value();
  LoadedDatabase loaded(workspace_, std::move(file), isText ? target : Target(),
                        LoadedDatabase::Warnings::None);
  loaded.requireValid();
  printProblems(loaded.problems());
  return loaded;
}

void Session::requireDictionaries(const std::string& path, std::span<const archive::Layer> layers) {
  for (const archive::Layer& layer : layers) {
    if (layer.dictionaryId == 0 || workspace_.dictionaries().has(layer.dictionaryId)) continue;
    findDictionary(path, archive::MissingDictionary(layer.dictionaryId),
                   "; give it with --dict, or do without with --no-dict");
  }
}

void Session::writeBinary(const std::string& path, SaveKind kind, const BinaryFile* wrapper,
                          Bytes content) {
  const ArchivePath destination = ArchivePath::split(path);
  const std::shared_ptr<BinaryFile> replaced =
      destination.member.empty() ? nullptr : openBinary(path);
  if (replaced)
    requireModuleOfBase({replaced}, xlink::detectFormat(content).module, {.file = path});
  const std::vector<archive::Layer> layers =
      layersFor(replaced ? SaveKind::Original : kind, replaced ? replaced.get() : wrapper,
                !options_->noDictionary);
  requireDictionaries(path, layers);
  writeFile(destination.file,
            archive::restore(layers, std::move(content), workspace_.dictionaries()));
}

void Session::writeResult(const LoadedDatabase& origin, xlink::Database result) {
  const std::string& path = options_->output;
  Target target = origin.target();
  const SaveKind kind = saveKindOf(path);
  std::optional<bool> isOfD;
  if (target.isKnown()) isOfD = target.format(result.module).generation == Generation::D;
  xlink::settleCounts(result, origin.database(), isOfD, workspace_.store());
  const bool staysText = origin.text() != nullptr && kind == SaveKind::Original &&
                         ArchivePath::split(path).member.empty();
  if (kind != SaveKind::Text && !staysText) {
    requireGameFor(kind, target);
    if (options_->game != nullptr || options_->platform != nullptr) {
      target = {target.base, options_->game, options_->platform};
      xlink::rehashUsers(result.users, target.encoding(), workspace_.store());
      Problems problems =
          checkResult(path, result, result, target.format(result.module), workspace_.store());
      if (countErrors(problems) > 0) throw InvalidFile(std::move(problems));
    }
    if (target.base) xlink::inferOrigins(result.users, target.baseDatabase()->users);
    writeBinary(path, kind, target.base.get(),
                buildWithoutPlaces(result, target.format(result.module), target.baseline(),
                                   workspace_.store()));
  } else if (origin.text() != nullptr) {
    if (!target.isKnown()) target.game = &Target::defaultGame();
    Document document(workspace_, {nullptr, *origin.text()}, target);
    for (PageEdit& edit : document.editsFor(result))
      document.setText(edit.page, std::move(edit.text));
    writeFile(path, document.saveAsOpened());
  } else {
    std::ranges::stable_sort(result.users, {}, &xlink::User::hash);
    writeDatabaseText(path, result, workspace_.store());
  }
}

void requireGameFor(SaveKind kind, const Target& target) {
  if (kind != SaveKind::Yaz0 || target.isKnown()) return;
  throw UsageError(
      "a text does not say which game it is for, and the default game has no Yaz0 "
      "files; give --base ORIGINAL, or --game and --platform");
}

void report(const Session& session, std::string_view text) {
  (session.options().output == "-" ? printError : print)(text);
}

void printProblems(const Problems& problems) {
  for (const Problem& problem : problems) printError(render(problem));
}

}  // namespace lw::cli
