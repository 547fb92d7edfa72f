#pragma once

// The one place that knows what refers to what. `fileName` is a file's name or path, of its binary
// or its text, and tells which table or class it is. Functions throw InvalidFile.

#include <map>

#include "formats/format.h"
#include "game/reference_rules.h"

namespace lw::references {

// An actor's ActorParam is a File only in a $parent. Anywhere else its path names the Actor.
struct Thing {
  Kind kind = Kind::File;
  std::string name;

  auto operator<=>(const Thing&) const = default;
};

// "ELink user"
std::string_view nounOf(Kind kind);

// The file that holds a thing, as a Thing names files, if its name tells: an actor's pack, a bank.
std::optional<std::string> fileOf(const Thing& thing);

struct Reference {
  Thing thing;  // a user whose name is not known is called by its hash: "0x4d4be0ac"
  Role role = Role::Use;
  bool isGuess = false;  // so it is no fault if there is no such thing
  std::string spelling;  // as the file has it
  std::string path;      // for `get`
  std::string owner;     // the user or the keyed row or entry that it is in, if any
};

// Decides before a reference's path is made, which is most of the cost.
using Wanted = std::function<bool(const Thing& thing, Role role)>;

// In the order of the file. An archive has none of its own: ask for each member's.
std::vector<Reference> referencesIn(const Model& model, std::string_view fileName,
                                    const Wanted& wanted = {});

// Those to any of `things`. It also knows a user that a database holds only by its hash.
std::vector<Reference> referencesTo(const Model& model, std::string_view fileName,
                                    std::span<const Thing> things);

// Each thing's new name.
using Renames = std::map<Thing, std::string>;

struct Redirected {
  ModelPtr model;               // the one that was given, if nothing has changed
  std::vector<Change> changes;  // by their paths before the change; `file` is the member
  Problems warnings;
};

enum class Reach : uint8_t {
  Uses,  // and parents. The old thing keeps its rows, its entries and its name.
  All
};

// The file with its references pointed at the new names, each spelled as it was. Rows are sorted
// again. It refuses an entry or a user whose new name is taken, and a name that a spelling cannot
// express.
//
// In an archive it mends every member, and with Reach::All renames those that are among the files.
// It warns of a member that seems to name such a file, but is of a format that cannot be edited.
Redirected redirect(const Model& model, std::string_view fileName, const Renames& renames,
                    Reach reach = Reach::All);

// `redirect`, for a member that the archive must have.
Redirected renameMember(const Model& archive, const std::string& from, const std::string& to);

}  // namespace lw::references
