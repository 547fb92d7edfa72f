#include "features/rename/scope.h"

#include <algorithm>
#include <set>

#include "base/format.h"
#include "features/param/paths.h"

namespace lw {
namespace {

using references::Thing;
using ThingKind = references::Kind;

[[noreturn]] void refuse(const ModView& view, const std::string& reason) {
  throw InvalidFile(view.mod().mount.name(), Error(reason));
}

// Every other pack can use the members of these.
bool isAlwaysLoaded(std::string_view gamePath) {
  return gamePath.starts_with("Pack/ResidentCommon.") || gamePath.starts_with("Pack/Bootup.");
}

// ".engine__component__ELinkParam.bgyml", which the game takes its class from.
std::string typeEndingOf(std::string_view member) {
  const std::string_view type = param::classOfFile(member);
  return format("{}{}{}", type.empty() ? "" : ".", type, extensionOf(member));
}

std::string memberTyped(std::string typed) {
  std::ranges::replace(typed, '\\', '/');
  if (const size_t inside = typed.rfind("//"); inside != std::string::npos)
    typed.erase(0, inside + 2);
  const std::vector<std::string> linked = param::linkedResources(typed);
  return linked.size() == 1 ? linked.front() : typed;
}

class MemberScope {
 public:
  MemberScope(Project& project, const ModView& view) : project_(&project), view_(&view) {
    for (const ModView::Entry& entry : view.ownFiles()) {
      if (project.catalogue().ofName(entry.gamePath) != &project.catalogue().archives()) continue;
      const ModelPtr model = view.open(entry).model;
      const auto* archive = dynamic_cast<const ArchiveModel*>(model.get());
      if (archive == nullptr) continue;
      for (const archive::Sarc::Member& member : archive->sarc().members())
        holders_[member.name].push_back(entry);
    }
  }

  // Empty if the mod has none.
  std::string find(const std::string& typed) const {
    if (holders_.contains(typed)) return typed;
    std::vector<std::string> named;
    for (const auto& [member, packs] : holders_) {
      if (fileNameOf(member) == typed) named.push_back(member);
    }
    if (named.size() > 1) refuse(*view_, format("say which member is meant: {}", joined(named)));
    return named.empty() ? "" : named.front();
  }

  [[noreturn]] void failMissing(const std::string& typed) const {
    std::vector<std::string_view> names;
    names.reserve(holders_.size());
    for (const auto& [member, packs] : holders_) names.emplace_back(member);
    refuse(*view_, format("no archive of this mod has a member {}{}", printable(typed),
                          didYouMean(typed, names)));
  }

  RenameScope scopeOf(const std::string& member, const std::string& typed) {
    RenameScope scope = {{{{ThingKind::File, member}, newNameFor(member, typed)}},
                         holders_.at(member)};
    const std::vector<std::string> copies = gamePacksHolding(member);
    const bool isShared = std::ranges::any_of(
        scope.files, [](const ModView::Entry& pack) { return isAlwaysLoaded(pack.gamePath); });
    // Where the game keeps a copy under the old name, other files can go on using that.
    if (isShared || copies.empty()) {
      for (const ModView::Entry& entry : view_->ownFiles()) include(scope, entry);
      for (const std::string& path :
           view_->gameFilesNaming({{ThingKind::File, member}}, scope.warnings)) {
        if (!std::ranges::binary_search(copies, path)) include(scope, {path});
      }
    }
    includeCopiesOfMended(scope);
    return scope;
  }

 private:
  std::vector<std::string> gamePacksHolding(const std::string& member) const {
    std::vector<std::string> packs = project_->gameMembers().packsHolding(member);
    std::erase_if(packs, [&](const std::string& pack) { return !view_->loadsFromGame(pack); });
    return packs;
  }

  std::string newNameFor(const std::string& member, std::string name) const {
    for (const ModView::Entry& pack : holders_.at(member)) {
      if (pack.gamePath != param::packOfActor(member)) continue;
      refuse(*view_,
             "the game finds an actor's own ActorParam by the name of its pack; to give an "
             "actor another name, use 'xlink clone'");
    }
    if (name.find('/') == std::string::npos) name = inFolder(folderOf(member), name);
    const std::string ending = typeEndingOf(member);
    if (extensionOf(name).empty()) name += ending;
    if (!name.ends_with(ending) || fileNameOf(name) == ending)
      throw UsageError(format("the new name must be like NAME{}, as the old one is", ending));
    if (escapeMemberName(name) != name)
      throw UsageError(format("{} cannot be the name of a file", lw::quoted(name)));

    std::vector<std::string> places = gamePacksHolding(name);
    if (holders_.contains(name)) places = {holders_.at(name).front().gamePath};
    for (const std::string& loose : {name, name + ".zs"}) {
      if (project_->requireGame().locate(loose) || view_->mod().parts.front().files.contains(loose))
        places = {loose};
    }
    if (places.empty()) return name;
    refuse(*view_, format("{} is taken, in {}; a name means one file throughout the game",
                          printable(name), printable(joined(places, 3))));
  }

  void include(RenameScope& scope, const ModView::Entry& entry) {
    if (included_.empty()) {
      for (const ModView::Entry& one : scope.files) included_.emplace(one.gamePath, one.recipe);
    }
    if (included_.emplace(entry.gamePath, entry.recipe).second) scope.files.push_back(entry);
  }

  // A member that is mended must stay the same in all packs that have it.
  void includeCopiesOfMended(RenameScope& scope) {
    std::set<std::string> mended;
    for (size_t i = 0; i < scope.files.size(); ++i) {
      const ModView::Entry entry = scope.files[i];
      const ModelPtr model = isPack(entry.gamePath) ? view_->open(entry).model : nullptr;
      if (!model) continue;
      for (const Change& change :
           references::redirect(*model, entry.gamePath, scope.renames).changes) {
        if (change.path.empty() || !mended.insert(change.file).second) continue;
        for (const ModView::Entry& pack : holders_[change.file]) include(scope, pack);
        for (const std::string& pack : gamePacksHolding(change.file)) include(scope, {pack});
      }
    }
  }

  Project* project_;
  const ModView* view_;
  std::map<std::string, std::vector<ModView::Entry>> holders_;  // the mod's, for each member
  std::set<std::pair<std::string, const Recipe*>> included_;
};

void requireUserName(const std::string& name) {
  if (name.empty() || printable(name) != name || name.find('/') != std::string::npos)
    throw UsageError(format("{} cannot be the name of a user", lw::quoted(name)));
}

RenameScope scopeOfUser(Project& project, const ModView& view, std::string from, std::string to) {
  std::vector<ThingKind> kinds = {ThingKind::ELinkUser, ThingKind::SLinkUser};
  if (hasStart(from, "elink:") || hasStart(from, "slink:")) {
    const std::string prefix = from.substr(0, from.find(':') + 1);
    kinds = {hasStart(from, "elink:") ? ThingKind::ELinkUser : ThingKind::SLinkUser};
    from.erase(0, prefix.size());
    if (hasStart(to, prefix)) to.erase(0, prefix.size());
  }
  requireUserName(from);
  requireUserName(to);
  if (from == to) throw UsageError("the new name is the same as the old");
  if (project.gameEdition().game == &botw()) {
    refuse(view, format("the actors of {} name their users in AAMP files, which cannot be edited "
                        "here; to rename only the user, use a patch",
                        botw().title));
  }
  std::vector<Thing> things;
  things.reserve(kinds.size());
  for (const ThingKind kind : kinds) things.push_back({kind, from});

  RenameScope scope = {{}, view.ownFiles()};
  for (const std::string& path : view.gameFilesNaming(things, scope.warnings))
    scope.files.push_back({path});
  for (const ModView::Entry& entry : scope.files) {
    const Format* named = project.catalogue().ofName(entry.gamePath);
    const ModelPtr model =
        named != nullptr && named->naming().isSingular ? view.open(entry).model : nullptr;
    if (!model) continue;
    for (const references::Reference& one :
         references::referencesTo(*model, entry.gamePath, things))
      scope.renames[one.thing] = to;
  }
  if (scope.renames.empty()) {
    refuse(view, format("there is no {} {}, in the mod or in the game",
                        kinds.size() == 1 ? nounOf(kinds.front()) : "user", lw::quoted(from)));
  }
  return scope;
}

}  // namespace

RenameScope scopeOfRename(Project& project, const ModView& view, const std::string& from,
                          const std::string& to) {
  if (from.find_first_of("./\\") != std::string::npos) {
    MemberScope members(project, view);
    const std::string typed = memberTyped(from);
    if (const std::string member = members.find(typed); !member.empty())
      return members.scopeOf(member, memberTyped(to));
    if (typed.find('/') != std::string::npos || project.catalogue().ofName(typed) != nullptr)
      members.failMissing(typed);
  }
  return scopeOfUser(project, view, from, to);
}

}  // namespace lw
