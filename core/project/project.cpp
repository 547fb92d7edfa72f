#include "project/project.h"

#include <algorithm>

#include "base/advice.h"
#include "base/format.h"
#include "game/names.h"
#include "project/archive/archive_format.h"
#include "project/target.h"

namespace lw {
namespace {

std::string listMembers(const std::string& file, const std::vector<std::string>& members) {
  std::string list;
  for (const std::string& member : members) {
    list += lw::format("{} {}//{}", list.empty() ? "" : " or", file, member);
  }
  return lw::format("this archive holds {} databases; name one:{}", members.size(), list);
}

void fillIn(Edition& edition, const Edition& more) {
  if (edition.game == nullptr) edition.game = more.game;
  if (edition.platform == nullptr) edition.platform = more.platform;
}

}  // namespace

AmbiguousArchive::AmbiguousArchive(const std::string& file, std::vector<std::string> choices)
    : InvalidFile(file, Error(listMembers(file, choices))), members(std::move(choices)) {}

Project::Project(Host& host) : vfs_(host), catalogue_(vfs_) {
  GameFiles& files = catalogue_.get<ArchiveFormat>().game;
  files.file = [this](const std::string& gamePath) -> std::optional<Bytes> {
    const std::optional<std::string> path = game_ ? game_->locate(gamePath) : std::nullopt;
    return path ? std::optional(vfs_.read(*path)) : std::nullopt;
  };
  files.member = [this](const std::string& name) -> std::optional<GameFiles::Member> {
    const std::vector<std::string> packs =
        game_ ? gameMembers().packsHolding(name) : std::vector<std::string>();
    if (packs.empty()) return std::nullopt;
    const File pack = vfs_.open({game_->locate(packs.front()).value()});
    return {{packs.front(), Bytes(archive::Sarc(pack.bare).member(name).content)}};
  };
}

void Project::setGame(std::vector<std::string> folders, bool isDefault) {
  game_.emplace(vfs_, std::move(folders), Mount::Role::Game);
  gameIsDefault_ = isDefault;
  gameEdition_.reset();
  gameMembers_.reset();
}

const MemberIndex& Project::gameMembers() {
  if (!gameMembers_) gameMembers_.emplace(vfs_, requireGame());
  return *gameMembers_;
}

const Mount& Project::requireGame() const {
  if (game() == nullptr)
    throw UsageError(lw::format("this needs the game's files; {}",
                                advice("give them with --romfs", "open the game")));
  return *game();
}

Edition Project::gameEdition() {
  if (gameEdition_) return *gameEdition_;
  const Edition edition = game() != nullptr ? editionOf(*game()) : Edition();
  vfs_.host().requireKnown();
  return gameEdition_.emplace(edition);
}

std::optional<std::string> Project::locate(std::string_view gamePath) {
  if (std::optional<std::string> own = mod_ ? mod_->locate(gamePath) : std::nullopt) return own;
  return game() != nullptr ? game()->locate(gamePath) : std::nullopt;
}

// An archive or a database has its console's byte order, which counts for more than the name of
// the folder that someone put it in.
Edition Project::editionOf(const Mount& mount) {
  Edition edition;
  const std::map<std::string, std::string> sample = mount.sample();
  for (const auto& [gamePath, path] : sample) {
    const Format* named = catalogue_.ofName(path);
    if (edition.platform != nullptr || named == nullptr ||
        compressionOfName(path) == Compression::Zstd ||
        (named != &catalogue_.archives() && !named->naming().isSingular)) {
      continue;
    }
    Problems ignored;
    collect(ignored, path, [&] {
      File file = vfs_.open({path});
      edition.platform = &platformOf(catalogue_.read(file, *named)->variant({}).order);
    });
  }
  for (const Mount::Root& root : mount.roots()) fillIn(edition, root.edition);
  for (const auto& [gamePath, path] : sample) {
    const Edition shown = editionOfGamePath(placeInMod(gamePath, {}).path);
    if (edition.platform == nullptr || shown.platform == nullptr ||
        shown.platform == edition.platform) {
      fillIn(edition, shown);
    }
  }
  return edition;
}

File Project::read(Source source) {
  const archive::MemberPath members = archive::splitMember(source.member);
  if (source.bytes) return vfs_.unwrap(std::move(source.path), std::move(*source.bytes), members);
  Path path = vfs_.parse(source.path);
  if (vfs_.isFolder(path.file)) {
    throw InvalidFile(path.file,
                      Error(lw::format("this is a {}; name a file in it",
                                       hasEnding(path.file, ".zip") ? "zip" : "folder")));
  }
  std::ranges::copy(members, std::back_inserter(path.members));
  return vfs_.open(path);
}

TextFile Project::readText(Source source, std::string_view what) {
  return catalogue_.readText(read(std::move(source)), what);
}

std::vector<archive::MemberPath> Project::databasesIn(ByteView bare, std::string_view kind) {
  const auto isDatabase = [&](ByteView start) {
    const Format* format = catalogue_.ofBinary(start);
    return format != nullptr && format->naming().isSingular;
  };
  std::vector<archive::MemberPath> found =
      archive::findMembers(bare, isDatabase, vfs_.dictionaries());
  if (kind.empty()) return found;
  std::erase_if(found, [&](const archive::MemberPath& path) {
    const Bytes content = archive::peel(Bytes(bare), path, vfs_.dictionaries()).content;
    return catalogue_.ofBinary(content)->kindOf(content) != kind;
  });
  return found;
}

File Project::enterDatabase(File file, Wish::Archives archives, std::string_view kind) {
  if (archives == Wish::Archives::Themselves || !archive::isArchive(file.bare)) return file;
  const std::string name = file.name;
  std::vector<archive::MemberPath> found =
      inFile(name, [&] { return databasesIn(file.bare); }, hintFor(file.layers));
  if (found.size() > 1 && !kind.empty()) {
    if (auto ofKind = inFile(name, [&] { return databasesIn(file.bare, kind); }); !ofKind.empty())
      found = std::move(ofKind);
  }
  if (found.size() == 1) {
    file = vfs_.enter(std::move(file), found.front());
    file.name = name;
    return file;
  }
  if (archives == Wish::Archives::DatabaseIfOnlyOne) return file;
  if (found.empty()) {
    throw InvalidFile(name, Error("this archive holds no XLink database; name a member after //"));
  }
  std::vector<std::string> members(found.size());
  std::ranges::transform(found, members.begin(), archive::joinMember);
  throw AmbiguousArchive(name, std::move(members));
}

BinaryPtr Project::openBinary(File file, const Format& format, std::string_view kind) {
  if (format.naming().isSingular)
    file = enterDatabase(std::move(file), Wish::Archives::Database, kind);
  ModelPtr model = catalogue_.read(file, format);
  return std::make_shared<Binary>(
      Binary{std::move(model), std::move(file.path), std::move(file.layers)});
}

const Format* Project::expectedFormat(const Wish& wish) {
  if (wish.format != nullptr) return wish.format;
  if (wish.base) return &wish.base->model->format();
  for (const std::string& path : {wish.basePath, wish.output}) {
    if (const Format* named = catalogue_.ofName(path);
        named != &catalogue_.archives() && named != nullptr)
      return named;
  }
  return vfs_.isFile(wish.basePath) ? catalogue_.ofBinary(vfs_.peek(wish.basePath)) : nullptr;
}

Document Project::open(File file, const Wish& wish) {
  file = enterDatabase(std::move(file), wish.archives, wish.kind);
  const bool isBinary = catalogue_.ofBinary(file.bare) != nullptr;
  const Identity identity = catalogue_.identify(file, isBinary ? nullptr : expectedFormat(wish));
  const Format* format = wish.format != nullptr ? wish.format : identity.format;
  if (identity.form == Identity::Form::Patch) {
    throw InvalidFile(file.name, Error(lw::format("this is a patch, not {}; apply it to one",
                                                  identity.format->naming().isSingular
                                                      ? "a database"
                                                      : identity.format->naming().noun)));
  }
  if (format == nullptr) format = catalogue_.ofName(file.name);
  if (format == nullptr) {
    throw InvalidFile(
        file.name,
        Error("Linkwright cannot open this file: it is " + catalogue_.describe(file.bare)),
        archive::wrongDictionaryHint(file.layers));
  }
  return identity.form == Identity::Form::Text
             ? openText(*this, std::move(file), *format, wish)
             : openAsBinary(*this, std::move(file), *format, wish);
}

DocumentId Project::keep(Document document) {
  documents_.emplace(nextId_, std::move(document));
  return nextId_++;
}

Document& Project::document(DocumentId id) {
  const auto found = documents_.find(id);
  if (found == documents_.end()) throw Error("this document is closed");
  return found->second;
}

}  // namespace lw
