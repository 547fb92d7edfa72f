#include "base/format.h"
#include "features/references/by_format.h"
#include "features/references/spellings.h"
#include "project/archive/archive_format.h"

namespace lw::references {
namespace {

void warnOfMentions(const File& file, const std::string& member, const Renames& renames,
                    Problems& warnings) {
  for (const auto& [thing, newName] : renames) {
    if (thing.kind != Kind::File || thing.name == member) continue;
    const std::string mention =
        format("{}{}", stemOf(thing), stemOf(thing).ends_with('.') ? "" : ".");
    if (file.bare.find(mention) == Bytes::npos) continue;
    warnings.push_back({Severity::Warning, file.name,
                        format("this may refer to {}, but files of its kind cannot be edited here",
                               quoted(thing.name))});
  }
}

// The member as it is to be stored.
Bytes mendedMember(const ArchiveModel& archive, const archive::Sarc::Member& member,
                   const Renames& renames, Reach reach, Redirected& result) {
  const Catalogue& catalogue = archive.catalogue();
  File file = catalogue.vfs().unwrap(archive.name() + "//" + member.name, Bytes(member.content));
  const Format* kind = catalogue.ofBinary(file.bare);
  if (kind == nullptr || kind == &catalogue.archives()) {
    warnOfMentions(file, member.name, renames, result.warnings);
    return Bytes(member.content);
  }
  const ModelPtr model = catalogue.read(file, *kind);
  Redirected mended = redirect(*model, member.name, renames, reach);
  if (mended.changes.empty()) return Bytes(member.content);
  for (Change& change : mended.changes) {
    change.file = member.name;
    result.changes.push_back(std::move(change));
  }
  append(result.warnings, std::move(mended.warnings));
  return catalogue.vfs().wrap(member.name, file.layers,
                              mended.model->build({model, {}, {}, member.name}));
}

}  // namespace

Redirected redirectArchive(const ArchiveModel& model, const Renames& renames, Reach reach) {
  Redirected result = {model.shared_from_this()};
  std::map<std::string, Bytes> members;
  std::string repeated;
  for (const archive::Sarc::Member& member : model.sarc().members()) {
    const std::string* newName =
        newNameOf({Kind::File, member.name}, Role::Definition, renames, reach);
    if (newName != nullptr) {
      result.changes.push_back({.kind = Change::Kind::Rename,
                                .before = member.name,
                                .after = *newName,
                                .file = member.name});
    }
    const std::string& name = newName != nullptr ? *newName : member.name;
    if (!members.emplace(name, mendedMember(model, member, renames, reach, result)).second)
      repeated = name;
  }
  if (result.changes.empty()) return result;
  if (!repeated.empty()) throw Error(format("there is a member {} already", quoted(repeated)));
  result.model = model.with(members);
  return result;
}

}  // namespace lw::references
