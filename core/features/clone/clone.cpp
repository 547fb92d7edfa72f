#include "features/clone/clone.h"

#include <algorithm>
#include <set>

#include "base/advice.h"
#include "base/format.h"
#include "features/clone/flags.h"
#include "features/clone/names.h"
#include "features/clone/pack.h"
#include "features/param/paths.h"
#include "features/params/actor.h"
#include "features/references/references.h"
#include "formats/byml/edit/path.h"
#include "formats/byml/file/byml_model.h"
#include "formats/byml/tables/tables.h"
#include "formats/byml/tables/tag_table.h"
#include "formats/msbt/model.h"
#include "formats/msbt/text.h"
#include "formats/xlink/edit/path.h"

namespace lw {
namespace cloning {
namespace {

using byml::edit::keyStep;

// Files are given by the starts of their paths, which leave out the version.
struct UserKind {
  references::Kind kind;
  std::string_view module;
  std::string_view database;
  std::string_view bankList;
  std::string_view bankMap;
};

constexpr UserKind kEffectUser = {references::Kind::ELinkUser, "ELink", "ELink2/elink2.",
                                  "Effect/EffectFileInfo.", "BinaryDict"};
constexpr UserKind kSoundUser = {references::Kind::SLinkUser, "SLink", "SLink2/slink2.",
                                 "Sound/ResourceListPack/BarslistPack.", "BarslistTable"};

constexpr std::string_view kMainTable = "ActorInfo";
constexpr std::string_view kItemTable = "PouchActorInfo";
constexpr auto kActorTables =
    std::to_array<std::string_view>({kMainTable, "GameActorInfo", kItemTable, "AttachmentActorInfo",
                                     "EnhancementMaterialInfo", "Tag"});

byml::Value rootOf(const ModelPtr& model) { return byml::BymlModel::of(*model).root(); }

std::string firstPartOf(std::string_view path) {
  const std::string_view file = fileNameOf(path);
  return std::string(file.substr(0, file.find('.')));
}

std::string sourcePathOf(std::string_view actor) {
  return lw::format("Work/Actor/{}.engine__actor__ActorParam.gyml", actor);
}

class Cloner {
 public:
  Cloner(Project& project, const CloneOrder& order)
      : order_(order), source_(project, order.output), pack_{order.donor, order.name} {}

  Cloned run() {
    requireDonor(source_, order_.donor);
    requireFreeName(source_, order_.name);
    if (order_.ownEffects) copyUser(kEffectUser);
    if (order_.ownSounds) copyUser(kSoundUser);
    copyRows();
    copyGameData();
    copyMessages();
    append(result_.warnings, clonePack(source_, pack_));
    sayWhatIsLeft();
    for (auto& [path, isNew] : source_.commit())
      (isNew ? result_.created : result_.amended).push_back(std::move(path));
    return std::move(result_);
  }

 private:
  std::optional<std::string> expect(std::string_view start) {
    std::optional<std::string> path = source_.findFile(start);
    if (!path) lacking_.push_back(firstPartOf(start));
    return path;
  }

  // The donor's user, and the file that its component names.
  std::pair<std::string, std::string> findUser(const UserKind& kind) {
    ParamFiles files(source_.project().catalogue(), [&](const std::string& path) {
      std::optional<Bytes> stored = source_.read(path);
      return stored ? HostFile{HostFile::State::Present, path, std::move(*stored)} : HostFile();
    });
    const std::string pack = packOf(order_.donor);
    Actor actor = resolveActor(files, pack);
    const std::string user = &kind == &kEffectUser ? actor.elink : actor.slink;
    if (user.empty()) {
      actor.problems.push_back(
          {Severity::Error, pack,
           lw::format("{} {} user to copy; {}",
                      actor.incomplete ? "the files at hand name no" : "this actor has no",
                      kind.module,
                      advice("leave out --" + lowerCase(kind.module),
                             &kind == &kEffectUser ? "leave “Its own effects” off"
                                                   : "leave “Its own sounds” off"))});
      throw InvalidFile(std::move(actor.problems));
    }
    const param::Schema schema;
    const Resolution main(files, schema, {pack, param::actorResource(order_.donor)});
    const param::Effective* reference =
        main.root().find("Components")->node->find(lw::format("{}Ref", kind.module))->node;
    return {user, param::linkedResources(reference->written.string()).front()};
  }

  void copyUser(const UserKind& kind) {
    const auto [user, file] = findUser(kind);
    pack_.users[lw::format("{}Ref", kind.module)] = file;
    const std::optional<std::string> path = source_.findFile(kind.database);
    if (!path) {
      throw InvalidFile(source_.project().game()->name(),
                        Error(lw::format("this has no database in {}, from which to copy the user",
                                         folderOf(kind.database))));
    }
    const ModelPtr database = source_.open(*path);
    const auto has = [&](const std::string& name) {
      const std::array things = {references::Thing{kind.kind, name}};
      return !references::referencesTo(*database, *path, things).empty();
    };
    if (has(order_.name)) throw nameIsTaken(*path, order_.name, "a user");
    if (!has(user))
      throw InvalidFile(*path,
                        Error(lw::format("this lacks the donor's user, {}", lw::quoted(user))));
    source_.amend(
        *path,
        {Steps::Language::Database,
         {{lw::format("Copy {} => {}", xlink::pathName(user), xlink::pathName(order_.name))}}});
    const std::optional<std::string> list = expect(kind.bankList);
    const ModelPtr banks = list ? source_.open(*list) : nullptr;
    const bool hasBanks = banks && copyEntry(*list, rootOf(banks).find(kind.bankMap), user);
    result_.copied.push_back(lw::format("the {} user {}{}", kind.module, printable(user),
                                        hasBanks ? ", with its banks" : ""));
  }

  // In a map at the top of a file. Gives whether it has the donor.
  bool copyEntry(const std::string& path, byml::Value map, const std::string& donor) {
    if (map.find(order_.name)) throw nameIsTaken(path, order_.name, "an entry");
    if (!map.find(donor)) return false;
    const std::string step =
        copyStep(lw::format("/{}/{}", map.key(), keyStep(donor)), yamlString(order_.name));
    source_.amend(path, {Steps::Language::Byml, {{step}}});
    return true;
  }

  void copyRows() {
    for (const std::string_view table : kActorTables) expect(lw::format("RSDB/{}.", table));
    for (const std::string& path : source_.filesIn("RSDB")) {
      if (!path.ends_with(".rstbl.byml.zs")) continue;
      const ModelPtr table = source_.open(path);
      if (const auto tags = byml::readableForm(byml::BymlModel::of(*table).document())) {
        if (copyEntry(path, tags->root().find(byml::kActorTags), order_.donor))
          tables_.push_back(firstPartOf(path));
      } else {
        copyRowsIn(path, rootOf(table));
      }
    }
    if (!tables_.empty()) result_.copied.push_back("rows in " + joined(tables_));
  }

  void copyRowsIn(const std::string& path, byml::Value table) {
    const std::map<std::string, std::string, std::less<>> ids = {
        {order_.donor, order_.name}, {sourcePathOf(order_.donor), sourcePathOf(order_.name)}};
    Steps steps;
    for (const byml::Value row : table) {
      const std::string_view id = row.find("__RowId").string();
      for (const auto& [donor, clone] : ids) {
        if (id == clone) throw nameIsTaken(path, order_.name, "a row");
        if (id != donor) continue;
        steps.list.push_back({copyStep("/" + keyStep(donor), yamlString(clone),
                                       firstPartOf(path) == kMainTable ? ownFields(row) : "")});
      }
    }
    if (!steps.list.empty()) tables_.push_back(firstPartOf(path));
    source_.amend(path, steps);
  }

  // ActorName says whose labels and icon an actor has, which may be another's.
  std::string ownFields(byml::Value row) {
    const std::string_view shownAs = row.find("ActorName").string();
    if (shownAs != order_.donor) shownAs_ = shownAs;
    std::vector<std::string> fields;
    const auto own = [&](std::string_view field, bool isOwn) {
      if (isOwn) fields.push_back(lw::format("{}: {}", field, yamlString(order_.name)));
    };
    own("ActorName", shownAs == order_.donor);
    own("ELinkUserName", order_.ownEffects);
    own("SLinkUserName", order_.ownSounds);
    return joined(fields);
  }

  void copyGameData() {
    const std::optional<std::string> path = expect("GameData/GameDataList.");
    if (!path) return;
    const ModelPtr list = source_.open(*path);
    FlagCopies flags =
        inFile(*path, [&] { return copyFlags(rootOf(list), order_.donor, order_.name); });
    source_.amend(*path, flags.steps);
    pack_.flags = std::move(flags.hashes);
    isInCompendium_ = std::ranges::count(flags.groups, "PictureBookData") > 0;
    std::ranges::sort(flags.groups);
    if (!flags.groups.empty()) result_.copied.push_back("flags in " + joined(flags.groups));
    unnamedFlags_ = std::move(flags.unnamed);
  }

  // ACTOR_Name and ACTOR_Caption, but not ACTOR_B_Name, which is another actor's.
  Steps labelsIn(const msbt::MessageFile& file) {
    const auto existing = msbt::indexByLabel(file);
    Steps steps = {Steps::Language::Messages};
    for (msbt::Message message : file.messages) {
      const size_t ending = message.label.rfind('_');
      if (ending == std::string::npos || message.label.substr(0, ending) != order_.donor) continue;
      message.label.replace(0, ending, order_.name);
      if (existing.contains(message.label)) continue;
      labels_.insert(message.label);
      const std::string text = msbt::printMessage(message);
      steps.list.push_back({"Add " + text.substr(0, text.find_last_not_of('\n') + 1)});
    }
    return steps;
  }

  void copyMessages() {
    const std::vector<std::string> archives = source_.filesIn("Mals");
    if (archives.empty()) lacking_.emplace_back("Mals");
    size_t languages = 0;
    for (const std::string& path : archives) {
      const ModelPtr archive = source_.open(path);
      std::map<std::string, Steps> members;
      for (const archive::Sarc::Member& member : ArchiveModel::of(*archive).sarc().members()) {
        if (!member.name.starts_with("ActorMsg/") || !member.name.ends_with(".msbt")) continue;
        const ModelPtr messages = source_.open(path + "//" + member.name, member.content);
        Steps steps = labelsIn(msbt::contentOf(*messages));
        if (!steps.list.empty()) members.emplace(member.name, std::move(steps));
      }
      languages += members.empty() ? 0 : 1;
      source_.amendMembers(path, members);
    }
    if (languages == 0) return;
    result_.copied.push_back(lw::format(
        "the {} {}, in {}", labels_.size() == 1 ? "label" : "labels",
        joined(std::vector(labels_.begin(), labels_.end())), counted(languages, "language")));
  }

  void sayWhatIsLeft() {
    const auto hasRow = [&](std::string_view table) {
      return std::ranges::count(tables_, table) > 0;
    };
    const auto iconOf = [](const std::string& actor) {
      return "UI/Tex/Icon/" + actor + ".bntx.zs";
    };
    std::vector<std::string>& left = result_.left;
    if (!hasRow(kMainTable) && std::ranges::count(lacking_, kMainTable) == 0)
      left.emplace_back("a row in ActorInfo, which the donor lacks too");
    if (!labels_.empty()) left.emplace_back("its own words in Mals, which are still the donor's");
    if (!shownAs_.empty() && hasRow(kItemTable)) {
      left.push_back(lw::format("a name and an icon: its ActorName gives it those of {}",
                                printable(shownAs_)));
    } else if ((hasRow(kItemTable) || source_.read(iconOf(order_.donor))) &&
               !source_.read(iconOf(order_.name))) {
      left.push_back("an icon, " + iconOf(order_.name));
    }
    if (isInCompendium_)
      left.emplace_back("an entry in the compendium's PictureBookInfo, if it is to have one");
    if (!unnamedFlags_.empty()) {
      left.push_back(
          lw::format("any flags that it needs in {} of GameDataList whose names are unknown: {}",
                     counted(unnamedFlags_.size(), "struct"), joined(unnamedFlags_, 6)));
    }
    left.emplace_back("a way to meet it, such as a place on a map");
    if (lacking_.empty()) return;
    result_.warnings.push_back(
        {Severity::Warning, source_.project().game()->name(),
         lw::format("this dump lacks files in which the clone may need entries: {}",
                    joined(lacking_))});
  }

  const CloneOrder& order_;
  SourceDraft source_;
  PackOrder pack_;
  Cloned result_;
  std::vector<std::string> lacking_;
  std::vector<std::string> tables_;
  std::vector<std::string> unnamedFlags_;
  std::set<std::string> labels_;
  std::string shownAs_;
  bool isInCompendium_ = false;
};

}  // namespace
}  // namespace cloning

Cloned cloneActor(Project& project, const CloneOrder& order) {
  return cloning::Cloner(project, order).run();
}

}  // namespace lw
