// xlink sizes

#include <filesystem>

#include "base/format.h"
#include "base/spelling.h"
#include "cli/files.h"
#include "cli/native_path.h"
#include "cli/session.h"
#include "workspace/change_json.h"

namespace lw::cli {
namespace {

std::string absoluteFolder(const std::string& folder) {
  const std::u8string full =
      std::filesystem::absolute(toPath(folder)).lexically_normal().generic_u8string();
  return {full.begin(), full.end()};
}

// The files of --romfs, by their place in the game.
class GameIndex {
 public:
  GameIndex(const SizeUpdate& update, const std::string& folder)
      : ignoresCase_(update.game() == archive::SizeTable::Game::BotwWiiU) {
    if (folder.empty()) return;
    // A dump's update sorts after its base game, and so takes its place.
    for (SizeUpdate::Located& file : update.locate(absoluteFolder(folder), listFiles(folder))) {
      if (!file.place) continue;
      file.path = inFolder(folder, file.path);
      const std::string key = keyOf(*file.place);
      files_[key] = std::move(file);
    }
  }

  const SizeUpdate::Located* find(const Place& place) const {
    const auto found = files_.find(keyOf(place));
    return found != files_.end() ? &found->second : nullptr;
  }

 private:
  std::string keyOf(const Place& place) const {
    return lw::format("{}:{}", place.dlc, ignoresCase_ ? lowerCase(place.path) : place.path);
  }

  bool ignoresCase_;
  HashMap<std::string, SizeUpdate::Located> files_;
};

std::string describeUpdate(const SizeUpdate& update) {
  std::string text;
  for (const SizeUpdate::Entry& entry : update.entries()) {
    if (!entry.raised) continue;
    text += entry.before ? lw::format("raised   {}: {} -> {}\n", printable(entry.name),
                                      *entry.before, entry.needed)
                         : lw::format("added    {}: {}\n", printable(entry.name), entry.needed);
  }
  for (const SizeUpdate::Removed& entry : update.removed()) {
    text += lw::format("removed  {}: no formula is known, so the game will size it\n",
                       printable(entry.name));
  }
  for (const auto& [path, reason] : update.skipped()) {
    text += lw::format("skipped  {}: {}\n", printable(path), printable(reason));
  }
  return text;
}

}  // namespace

int runSizes(Session& session) {
  const Options& options = session.options();
  const std::string& folder = options.operands.front();
  const InputFile table = readInput(options.input);
  SizeUpdate update = session.withDictionaries(options.input, [&] {
    return SizeUpdate(table.name, table.bytes, session.workspace().dictionaries());
  });
  std::vector<SizeUpdate::Located> files = update.locate(absoluteFolder(folder), listFiles(folder));

  const GameIndex game(update, options.romfs);
  for (SizeUpdate::Located& file : files) {
    const SizeUpdate::Located* original = file.place ? game.find(*file.place) : nullptr;
    if (original == nullptr) continue;
    // --romfs may name the mod itself, for its dictionaries.
    if (std::filesystem::equivalent(toPath(original->path), toPath(inFolder(folder, file.path))))
      continue;
    file.place->path = original->place->path;
    session.withDictionaries(original->path,
                             [&] { update.trust(*file.place, readInput(original->path).bytes); });
  }
  for (const SizeUpdate::Located& file : files) {
    if (!file.place) {
      update.skipOutside(file.path);
      continue;
    }
    const std::string path = inFolder(folder, file.path);
    session.withDictionaries(
        path, [&] { update.add(*file.place, readInput(path).bytes, std::nullopt, file.path); });
  }
  writeFile(options.output, update.save(options.output));

  if (!options.json) printProblems(update.warnings());
  report(session, options.json ? toText(toJson(update), 2) + "\n" : describeUpdate(update));
  return 0;
}

}  // namespace lw::cli
