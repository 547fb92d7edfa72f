#include "project/target.h"

#include <algorithm>

#include "base/format.h"
#include "formats/sarc/sarc.h"
#include "game/names.h"
#include "project/transaction.h"

namespace lw {
namespace {

bool isFileOutput(const std::string& output) { return !output.empty() && output != "-"; }

// Null for anything but a sound binary of that format and kind.
BinaryPtr tryBinary(Project& project, const std::function<File()>& read, const Format& format,
                    std::string_view kind) {
  BinaryPtr found;
  Problems ignored;
  try {
    collect(ignored, "", [&] { found = project.openBinary(read(), format, kind); });
  } catch (const archive::MissingDictionary&) {
    return nullptr;
  }
  return found && (kind.empty() || found->model->variant({}).kind == kind) ? found : nullptr;
}

BinaryPtr tryPath(Project& project, const Path& path, const Format& format, std::string_view kind) {
  if (!project.vfs().isFile(path.file)) return nullptr;
  return tryBinary(project, [&] { return project.vfs().open(path); }, format, kind);
}

std::optional<Place> placeOfFile(Project& project, const std::string& file) {
  return isFileOutput(file) ? placeOf(project.vfs().host().resolve(file)) : std::nullopt;
}

// A name such as "content" says less than the game's own files under it.
Edition editionAt(const Place& place) {
  Edition edition = place.edition;
  if (edition.game == nullptr) edition.game = editionOfGamePath(place.path).game;
  return edition;
}

std::string describe(const Edition& edition) {
  if (edition.game == nullptr) return std::string(edition.platform->title);
  return lw::format("{}{}{}", edition.game->title, edition.platform != nullptr ? " on " : "",
                    edition.platform != nullptr ? edition.platform->title : "");
}

// "a.bslnk" for "a.bslnk.txt", and for "a.txt" if that is to become some ".bslnk".
BinaryPtr findBeside(Project& project, const Path& input, const std::string& output,
                     const Format& format, std::string_view kind) {
  if (!hasTextName(input.file) || !input.members.empty()) return nullptr;
  const std::string stem(withoutTextEnding(input.file));
  if (BinaryPtr own = tryPath(project, {stem}, format, kind)) return own;
  if (project.catalogue().ofName(output) != &format) return nullptr;
  const std::string extension(extensionOf(uncompressedName(output)));
  for (const std::string& ending : {extension, ".s" + extension.substr(1), extension + ".zs"}) {
    if (BinaryPtr found = tryPath(project, {stem + ending}, format, kind)) return found;
  }
  return nullptr;
}

BinaryPtr findInGame(Project& project, const Path& output, const Format& format,
                     std::string_view kind) {
  const Mount* game = project.game();
  if (game == nullptr || !isFileOutput(output.file)) return nullptr;
  const std::optional<Place> place = placeOfFile(project, output.file);
  const std::string full = project.vfs().host().resolve(output.file);
  // Without a root folder in its path, the longest end of that which the game has is taken.
  std::optional<std::string> found = place ? game->locate(gamePathOf(*place)) : std::nullopt;
  for (size_t at = 0; !place && !found && at != std::string::npos; at = full.find('/', at + 1))
    found = game->locate(full.substr(at + (full[at] == '/' ? 1 : 0)));
  // A database has one folder, which is named after its kind.
  if (!found && format.naming().isSingular)
    found = game->locate(lw::format("{}2/{}", kind, fileNameOf(full)));
  return found ? tryPath(project, {*found, output.members}, format, kind) : nullptr;
}

// What the output's folder, the game and the neighbours say of a file that has no base.
void learnFromSurroundings(Project& project, const Format& format, const std::string& output,
                           Target& target) {
  const std::optional<Place> place = placeOfFile(project, output);
  Edition& edition = target.edition;
  for (const Edition& known : {place ? editionAt(*place) : Edition(), project.gameEdition()}) {
    const bool isOtherGame =
        edition.game != nullptr && known.game != nullptr && edition.game != known.game;
    const bool isOtherConsole = edition.platform != nullptr && known.platform != nullptr &&
                                edition.platform != known.platform;
    if (isOtherGame || (isOtherConsole && (known.game == nullptr || !known.game->habits.onWiiU)))
      continue;
    if (edition.game == nullptr) edition.game = known.game;
    if (edition.platform == nullptr) edition.platform = known.platform;
  }
  if (edition.game != nullptr || !target.examples.empty() || !isFileOutput(output) ||
      format.naming().isSingular) {
    return;
  }
  target.examples = examplesIn(project, folderOf(output), format, output);
}

Intent intentOf(const Wish& wish, BinaryPtr base, bool wasGiven, const std::string& name) {
  const std::string& output = wish.output;
  return {{base ? base->model : nullptr, wish.examples, wish.edition,
           isFileOutput(output) ? output : name},
          std::move(base),
          wasGiven,
          wish.edition};
}

BinaryPtr givenBase(Project& project, const Wish& wish, const Format& format,
                    std::string_view kind) {
  if (wish.base || wish.basePath.empty()) return wish.base;
  File file = project.read({wish.basePath});
  if (format.naming().isSingular && looksLikeText(file.bare) && file.layers.empty() &&
      project.catalogue().ofBinary(file.bare) == nullptr) {
    throw InvalidFile(file.name, Error("expected a binary database, but this is " +
                                       project.catalogue().describe(file.bare)));
  }
  return project.openBinary(std::move(file), format, kind);
}

}  // namespace

Document openAsBinary(Project& project, File file, const Format& format, const Wish& wish) {
  const BinaryPtr own = project.openBinary(std::move(file), format, "");
  const BinaryPtr other =
      wish.converts ? givenBase(project, wish, format, own->model->variant({}).kind) : nullptr;
  return {own->model, own->path,
          intentOf(wish, other ? other : own, other != nullptr, own->model->name())};
}

Document openText(Project& project, File file, const Format& format, Wish wish) {
  if (!wish.converts && Output{wish.output}.isText(project.catalogue(), true)) wish.output.clear();
  const std::string kind = format.kindOf(file.bare);
  const Path path = file.path;
  TextFile text = decodeFile(std::move(file.name), std::move(file.bare));
  const std::string name(withoutTextEnding(text.name));
  const auto finish = [&](Intent intent) {
    ModelPtr model = format.parse(std::move(text), intent.target);
    return Document(std::move(model), path, std::move(intent));
  };
  if (BinaryPtr base = givenBase(project, wish, format, kind))
    return finish(intentOf(wish, std::move(base), true, name));

  BinaryPtr found = findReplaced(project, wish.output, format, kind, path);
  if (found && !found->path.members.empty()) return finish(intentOf(wish, found, true, name));
  // Naming the game builds a database afresh, as the reference tool does.
  const bool isAfresh = wish.edition.game != nullptr && format.naming().isSingular;
  if (!found && !isAfresh && isFileOutput(wish.output))
    found = findBeside(project, path, wish.output, format, kind);

  Intent intent = intentOf(wish, nullptr, false, name);
  const Edition& given = wish.edition;
  if (found && !format.suits(found->model->variant({}), given)) found = nullptr;
  const bool isReplaced = found && found->path.file == wish.output;
  if (found && !isAfresh) {
    Intent based = intentOf(wish, found, false, name);
    based.target.baseIsEarlierBuild = isReplaced;
    if (ModelPtr model = format.parse(text, based.target); model->resembles(*found->model))
      return {std::move(model), path, std::move(based)};
  }
  if (isReplaced && given.game == nullptr) intent.target.examples = {found->model->emptied()};
  learnFromSurroundings(project, format, wish.output, intent.target);
  return finish(std::move(intent));
}

BinaryPtr findReplaced(Project& project, const std::string& output, const Format& format,
                       std::string_view kind, const Path& origin) {
  if (!isFileOutput(output)) return nullptr;
  Destination destination = findDestination(project, output, format, kind, origin);
  BinaryPtr replaced;
  if (destination.replaced) {
    replaced = tryBinary(project, [&] { return std::move(*destination.replaced); }, format, kind);
  }
  return replaced ? replaced : findInGame(project, destination.path, format, kind);
}

std::vector<ModelPtr> examplesIn(Project& project, const std::string& folder, const Format& format,
                                 std::string_view name) {
  constexpr size_t kEnough = 3;
  std::vector<ModelPtr> examples;
  if (!project.vfs().isFolder(folder.empty() ? "." : folder)) return examples;
  for (const Host::Entry& entry : project.vfs().list(folder)) {
    if (examples.size() == kEnough || entry.isFolder || isLitter(entry.name) ||
        project.catalogue().ofName(entry.name) != &format ||
        compressionOfName(entry.name) != compressionOfName(name) ||
        extensionOf(uncompressedName(entry.name)) != extensionOf(uncompressedName(name))) {
      continue;
    }
    const BinaryPtr found = tryPath(project, {inFolder(folder, entry.name)}, format, "");
    if (!found) continue;
    if (!examples.empty() && !format.agree(examples[0]->variant({}), found->model->variant({}))) {
      throw InvalidFile(
          std::string(name),
          Error(lw::format("the files beside this are for different consoles ({} and {}); give "
                           "--base, or --game and --platform",
                           lw::quoted(examples[0]->name()), lw::quoted(found->model->name()))));
    }
    // It says how files are stored here, and nothing of another file's values.
    if (ModelPtr empty = found->model->emptied()) examples.push_back(std::move(empty));
  }
  return examples;
}

void requireFit(Project& project, const Document& document, const Variant& variant,
                const Destination& destination, std::span<const archive::Layer> layers) {
  const Format& format = document.format();
  const std::string& output = destination.path.file;
  const bool wasAskedFor = document.intent().given != Edition();
  const auto refuse = [&](const std::string& evidence, std::string_view advice) {
    throw InvalidFile(output, Error(lw::format("this would be {}, but {}; {}", describe(variant),
                                               evidence, advice)));
  };

  if (const std::string_view wanted = format.extensionOf(variant.kind);
      !wanted.empty() && project.catalogue().ofName(output) == &format &&
      !hasEnding(uncompressedName(output), wanted)) {
    refuse("its name is that of another kind", lw::format("end it in .{}", wanted));
  }

  // Among the members of an archive, even the flags have no say.
  const auto pack = std::ranges::find(layers.rbegin(), layers.rend(), archive::LayerKind::Sarc,
                                      &archive::Layer::kind);
  if (pack != layers.rend() || (destination.replaced && !wasAskedFor)) {
    const BinaryPtr old = tryBinary(
        project,
        [&] {
          return pack == layers.rend()
                     ? *destination.replaced
                     : project.vfs().unwrap(
                           output,
                           Bytes(archive::Sarc(pack->original).member(pack->member).content));
        },
        format, variant.kind);
    if (old && !format.agree(old->model->variant({}), variant)) {
      const std::string was = describe(old->model->variant({}));
      if (pack == layers.rend()) {
        refuse("the file there is " + was, "delete it first, or give --game and --platform");
      }
      refuse("the archive around it holds " + was,
             "use 'xlink port' for the whole archive, or give the other one as --base");
    }
  }

  if (const std::optional<Place> place = placeOfFile(project, output)) {
    const Edition edition = wasAskedFor ? place->edition : editionAt(*place);
    if (!format.suits(variant, edition) && (!wasAskedFor || edition.game != nullptr))
      refuse("its folder is for " + describe(edition), "use 'xlink port', or another folder");
  }
  if (!wasAskedFor && !project.gameIsDefault() && !format.suits(variant, project.gameEdition())) {
    refuse("the game is " + describe(project.gameEdition()), "use 'xlink port'");
  }
}

Path originOf(const Document& document) {
  const archive::MemberPath members = membersOf(document.layers());
  if (!members.empty()) return {document.path().file, members};
  const BinaryPtr& base = document.intent().base;
  const bool isOwn = !base || !document.intent().baseWasGiven || base->path.file.empty();
  return isOwn ? document.path() : base->path;
}

}  // namespace lw
