#pragma once

// A game, a mod over it, and the documents that are open. One file opened alone is a project with
// neither. Functions throw InvalidFile, or archive::MissingDictionary and can then be called again.

#include "project/catalogue.h"
#include "project/document.h"
#include "project/member_index.h"
#include "vfs/mount.h"

namespace lw {

// Where a file comes from: a path of the Vfs, or bytes and the name to call them by.
struct Source {
  std::string path;
  std::optional<Bytes> bytes;
  std::string member;
};

// What is wanted of a file that is opened.
struct Wish {
  // What an archive is taken for, if no member is named.
  enum class Archives : uint8_t { Database, DatabaseIfOnlyOne, Themselves };

  Archives archives = Archives::Database;
  const Format* format = nullptr;  // if it must be of one
  std::string kind;                // which of an archive's databases, if it has several

  std::string basePath;
  BinaryPtr base;
  // It is to become a binary. Otherwise a binary is its own base, and a text stays one unless the
  // name of its output says otherwise.
  bool converts = false;

  Edition edition;
  std::vector<ModelPtr> examples;
  std::string output;  // where its binary is to go, if that is known
};

using DocumentId = int;

class Project {
 public:
  explicit Project(Host& host);

  Vfs& vfs() { return vfs_; }
  const Catalogue& catalogue() const { return catalogue_; }

  // The game is read, and never written. One that is only a default gives way to other evidence.
  void setGame(std::vector<std::string> folders, bool isDefault = false);
  const Mount* game() const { return game_ ? &*game_ : nullptr; }
  const Mount& requireGame() const;
  bool gameIsDefault() const { return gameIsDefault_; }
  Edition gameEdition();

  // The first call reads all of the game's packs.
  const MemberIndex& gameMembers();

  void setMod(const std::string& folder) {
    mod_.emplace(vfs_, std::vector{folder}, Mount::Role::Mod);
  }
  const Mount* mod() const { return mod_ ? &*mod_ : nullptr; }

  // The file that the game would load: the mod's, or else its own.
  std::optional<std::string> locate(std::string_view gamePath);

  // As far as its folders and a sample of its files tell.
  Edition editionOf(const Mount& mount);

  File read(Source source);
  TextFile readText(Source source, std::string_view what);

  // A binary of that format, or the one of that kind in an archive.
  BinaryPtr openBinary(File file, const Format& format, std::string_view kind);

  // It is not checked. Throws for a patch.
  Document open(File file, const Wish& wish);

  // The members that an archive may stand for: its databases, of one kind if that is not empty.
  std::vector<archive::MemberPath> databasesIn(ByteView bare, std::string_view kind = {});

  DocumentId keep(Document document);
  Document& document(DocumentId id);
  void close(DocumentId id) { documents_.erase(id); }
  std::map<DocumentId, Document>& documents() { return documents_; }

  // Long work says how far it is.
  std::function<void(std::string_view task, size_t done, size_t all)> onProgress;
  void report(std::string_view task, size_t done, size_t all) const {
    if (onProgress) onProgress(task, done, all);
  }

 private:
  File enterDatabase(File file, Wish::Archives archives, std::string_view kind);
  const Format* expectedFormat(const Wish& wish);

  Vfs vfs_;
  Catalogue catalogue_;
  bool gameIsDefault_ = false;
  std::optional<Mount> game_;
  std::optional<Edition> gameEdition_;
  std::optional<MemberIndex> gameMembers_;
  std::optional<Mount> mod_;
  std::map<DocumentId, Document> documents_;
  DocumentId nextId_ = 1;
};

// The archive holds several databases, and the caller must say which.
class AmbiguousArchive : public InvalidFile {
 public:
  AmbiguousArchive(const std::string& file, std::vector<std::string> choices);

  std::vector<std::string> members;
};

}  // namespace lw
