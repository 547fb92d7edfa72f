#pragma once

// The one door. Each request is a struct and a function; the command and the library call these,
// and api/table/table.cpp lists them for JavaScript. A request that throws has changed nothing.

#include "api/session.h"
#include "features/conversion.h"
#include "features/mod/assemble.h"
#include "features/mod/compare.h"
#include "features/params/actor.h"
#include "features/plays_report.h"
#include "features/saving.h"
#include "features/sizes/size_update.h"
#include "features/versions.h"
#include "formats/xlink/pages/pages.h"

namespace lw::api {

struct Nothing {};

// A game and a platform by name. Either may be empty. Throws UsageError.
Edition findEdition(const std::string& game, const std::string& platform);

// ---- The project

struct Given {
  Source file;
};
Nothing addDictionary(Session& session, Given request);
size_t addNames(Session& session, Given request);

struct Folders {
  std::vector<std::string> game;  // later ones lie over earlier ones
  bool gameIsDefault = false;
  std::string mod;
  std::string schema;
  std::vector<std::string> dictionariesAbove;
  bool avoidsDictionaries = false;
};
Problems mount(Session& session, Folders request);

struct InGame {
  std::string path;
};
// The file that the game would load, by its path for other requests.
std::optional<std::string> locate(Session& session, const InGame& request);
// The game paths of the mod's files.
std::vector<std::string> listMod(Session& session, Nothing request);

// ---- Opening and saving

// A text cannot be opened for an editor until the caller says more.
class NeedsTarget : public Error {
 public:
  explicit NeedsTarget(std::string of)
      : Error("a text does not say which game it is for"), kind(std::move(of)) {}

  std::string kind;
};

struct Open {
  enum class Use : uint8_t {
    Work,         // it must be free of errors
    WorkOnWhole,  // the same, and an archive is itself unless it has just one database
    Inspect,      // as that, but it may have errors
    Edit          // a database, as pages that may have errors
  };

  Source file;
  Use use = Use::Work;
  std::optional<DocumentId> base;  // an open binary; its edits are not taken over
  std::string basePath;
  std::string game;
  std::string platform;
  std::string output;  // where it is to be saved, if that is known

  // Of an archive, these choose what a patch is for, or the database of a document's kind.
  std::optional<Source> forPatch;
  std::optional<DocumentId> like;
};
struct Opened {
  std::vector<DocumentId> documents;
  Problems warnings;
};
Opened open(Session& session, Open request);

// An original, then its versions.
struct OpenVersions {
  Open original;
  std::vector<Source> versions;
  Prefer prefer = Prefer::Neither;
};
Opened openVersions(Session& session, OpenVersions request);

struct OfDocument {
  DocumentId document = 0;
};
Nothing close(Session& session, OfDocument request);
std::vector<Fact> facts(Session& session, OfDocument request);
std::vector<SaveChoice> saveChoices(Session& session, OfDocument request);
Measurement measure(Session& session, OfDocument request);

struct Blob {
  Bytes bytes;
};

struct Save {
  DocumentId document = 0;
  std::optional<SaveKind> kind;  // by default the first of its choices
  bool braces = true;
};
Blob save(Session& session, Save request);

// All of them or none.
struct Write {
  struct One {
    DocumentId document = 0;
    std::string path;
  };
  std::vector<One> outputs;
};
Written write(Session& session, Write request);

struct Convert {
  std::string input;
  std::string output;
  std::string base;
  std::string game;
  std::string platform;
  Output::Form inputForm = Output::Form::AsNamed;
  Output::Form outputForm = Output::Form::AsNamed;
  std::vector<std::string> users;
  bool braces = true;
};
Written convert(Session& session, Convert request);

// ---- Reading and editing

struct Find {
  DocumentId document = 0;
  std::string text;
};
std::vector<Found> find(Session& session, const Find& request);

struct Get {
  DocumentId document = 0;
  std::string path;
};
Model::Selection get(Session& session, const Get& request);

// One transaction, over any number of documents.
struct Edit {
  // A value to set, or else a patch.
  struct Step {
    DocumentId document = 0;
    std::string path;
    std::string value;
    std::optional<Source> patch;
  };
  std::vector<Step> steps;
  Prefer prefer = Prefer::Neither;
};
struct EditsMade {
  std::vector<std::vector<EditCount>> counts;  // for each step, what its wildcards reached
  Problems warnings;
};
EditsMade edit(Session& session, Edit request);

// With pages, a change says which shows it.
struct ShownChange : Change {
  std::optional<xlink::PageId> page;
};

// Against `other`, or else against the document's original.
struct Compare {
  DocumentId document = 0;
  std::optional<DocumentId> other;
  size_t change = 0;   // for `revert`
  std::string output;  // for `patch`, if it is to be written
};
std::vector<ShownChange> changes(Session& session, const Compare& request);

struct Patch {
  std::string text;
  std::vector<Backup> backups;
};
Patch patch(Session& session, const Compare& request);

// What a request would do or, with `commit`, has done. Only a document with pages is given the
// changes and the edits.
struct Proposal {
  std::vector<ShownChange> changes;
  std::vector<xlink::PageEdit> edits;
  Problems warnings;
  std::vector<EditCount> counts;
};
Proposal revert(Session& session, const Compare& request);

struct Apply {
  DocumentId document = 0;
  Source patch;
  bool commit = false;
};
Proposal apply(Session& session, Apply request);

struct Copy {
  DocumentId document = 0;
  DocumentId source = 0;
  std::string path;
  std::string to;
  std::optional<std::string> as;
  bool commit = false;
  bool replace = false;
};
Proposal copy(Session& session, const Copy& request);

struct Combine {
  DocumentId document = 0;
  std::vector<DocumentId> mods;
  std::vector<std::optional<size_t>> choices;
  Prefer prefer = Prefer::Neither;
  bool commit = false;

  // As a merge driver it is the first mod whose comments belong to whoever runs it. So if that and
  // the original are texts, it may take the result in the original's place.
  bool mayTakeFirst = false;
};
struct Combined {
  Combination outcome;
  std::vector<ShownChange> changes;  // those of the outcome
  std::vector<xlink::PageEdit> edits;
  DocumentId result = 0;
};
Combined combine(Session& session, Combine request);

struct Port {
  DocumentId document = 0;
  std::optional<DocumentId> base;
  std::string basePath;
  std::string game;
  std::string platform;
  std::string output;
};
// The result is a new document.
Opened port(Session& session, const Port& request);

struct Plays {
  DocumentId document = 0;
  std::string user;
  PlaysQuestion question;
};
struct Played {
  std::unique_ptr<xlink::User> user;
  std::unique_ptr<PlaysReport> report;
};
Played plays(Session& session, const Plays& request);

// ---- Whole mods

struct OfMod {
  std::string mod;
  std::string output;  // for its source
};
ModComparison compareMod(Session& session, const OfMod& request);

Assembly assemble(Session& session, const AssemblyOrder& request);

struct RaiseSizes {
  std::string table;
  std::string mod;
  std::string output;
};
SizeUpdate raiseSizes(Session& session, RaiseSizes request);

// ---- Parameter files, among the files around them

struct ParamFile {
  std::string path;
};
struct Explained {
  std::string text;
  Problems problems;
};
Explained explainParams(Session& session, const ParamFile& request);
Actor findActor(Session& session, const ParamFile& request);

// The pages of a database that was opened for an editor. Throws for any other document.
xlink::Pages& pagesOf(Session& session, DocumentId document);

}  // namespace lw::api
