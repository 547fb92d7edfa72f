#include "cli/session.h"

#include "cli/files.h"

namespace lw::cli {

Session::Session(const Options& options) : options_(&options) {
  if (!options.names.empty()) workspace_.addNames(readInput(options.names));
  for (const std::string& path : options.dictionaries) workspace_.addDictionary(readInput(path));
}

void Session::findDictionary(const std::string& neededBy, const archive::MissingDictionary& missing,
                             std::string_view advice) {
  const Options& options = *options_;
  const std::string inRomfs = options.romfs.empty() ? "" : options.romfs + "/any";
  for (const std::string& start : {inRomfs, options.input, options.base, options.output}) {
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
  while (true) {
    try {
      return workspace_.open(file);
    } catch (const archive::MissingDictionary& missing) {
      findDictionary(path, missing, "; give it with --dict");
    }
  }
}

std::shared_ptr<BinaryFile> Session::openBinary(const std::string& path) {
  OpenedFile file = open(path);
  if (!file.binary) throw InvalidFile(path, Error("expected a binary database, but this is text"));
  return file.binary;
}

Target Session::target() {
  return {options_->base.empty() ? nullptr : openBinary(options_->base), options_->game,
          options_->platform};
}

void Session::writeBinary(const std::string& path, std::span<const archive::Layer> layers,
                          Bytes content) {
  for (const archive::Layer& layer : layers) {
    if (layer.dictionaryId == 0 || workspace_.dictionaries().has(layer.dictionaryId)) continue;
    findDictionary(path, archive::MissingDictionary(layer.dictionaryId),
                   "; give it with --dict, or do without with --no-dict");
  }
  const Bytes wrapped = archive::restore(layers, std::move(content), workspace_.dictionaries());
  OutputFile out(path);
  out.write(wrapped);
  out.commit();
}

void printProblems(const Problems& problems) {
  for (const Problem& problem : problems) printError(render(problem));
}

}  // namespace lw::cli
