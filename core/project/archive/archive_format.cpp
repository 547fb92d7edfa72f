#include "project/archive/archive_format.h"

#include <algorithm>
#include <array>
#include <deque>

#include "base/format.h"
#include "base/spelling.h"
#include "base/unpack_limits.h"
#include "project/archive/archive_patch.h"
#include "project/archive/descent.h"
#include "project/file_merge.h"

namespace lw {
namespace {

using archive::Sarc;

class ArchiveMerging final : public Merging {
 public:
  ArchiveMerging(const ArchiveModel& original, std::vector<ModelPtr> mods)
      : original_(original), models_(std::move(mods)) {
    const Descent descent(original, models_);
    std::map<std::string, std::vector<FileVersion>> versions;
    for (size_t mod = 0; mod < models_.size(); ++mod) {
      const Sarc& theirs = ArchiveModel::of(*models_[mod]).sarc();
      for (const Sarc::Member& member : theirs.members()) {
        const Sarc::Member* own = original.sarc().find(member.name);
        if (own == nullptr || own->content != member.content)
          versions[member.name].push_back({mod, member.content});
      }
      for (const Sarc::Member& member : original.sarc().members()) {
        if (theirs.find(member.name) == nullptr) versions[member.name].push_back({mod});
      }
    }
    models_.push_back(original.shared_from_this());
    for (const auto& [name, all] : versions) add(name, all);
  }

  const std::vector<Change>& changes() const override { return changes_; }
  const std::vector<Conflict>& conflicts() const override { return conflicts_; }

  Edited combine(std::span<const size_t> sides) const override {
    std::map<std::string, Bytes> members = original_.members();
    Problems warnings;
    for (const auto& [name, merge] : merges_) {
      std::optional<Bytes> stored = merge.combine(sides.first(merge.conflicts().size()), warnings);
      sides = sides.subspan(merge.conflicts().size());
      members.erase(name);
      if (stored) members.emplace(name, std::move(*stored));
    }
    return {original_.with(members, models_), std::move(warnings)};
  }

  Edited without(size_t /*change*/) const override {
    throw Error("open the member to take back one of its changes");
  }

 private:
  void add(const std::string& name, const std::vector<FileVersion>& versions) {
    const Sarc::Member* own = original_.sarc().find(name);
    std::optional<ByteView> before = own != nullptr ? std::optional(own->content) : std::nullopt;
    // What several mods bring in from another pack has its original there.
    const auto& findInGame = original_.archives().game.member;
    const bool differ = std::ranges::adjacent_find(versions, std::ranges::not_equal_to(),
                                                   &FileVersion::stored) != versions.end();
    if (!before && findInGame && differ) {
      if (auto found = findInGame(name)) before = borrowed_.emplace_back(std::move(found->stored));
    }
    const FileMerge& merge = merges_
                                 .try_emplace(name, original_.catalogue(), name, before, versions,
                                              before && own == nullptr)
                                 .first->second;
    appendMerge(changes_, conflicts_, merge.changes(), merge.conflicts());
  }

  const ArchiveModel& original_;
  std::vector<ModelPtr> models_;
  std::deque<Bytes> borrowed_;
  std::map<std::string, FileMerge> merges_;
  std::vector<Change> changes_;
  std::vector<Conflict> conflicts_;
};

[[noreturn]] void needMember(const std::string& name, std::string_view otherwise = {}) {
  throw InvalidFile(name,
                    Error(lw::format("this is an archive; name a member after //{}", otherwise)));
}

}  // namespace

ArchiveFormat::ArchiveFormat(const Catalogue& catalogue)
    : Format({"SARC",
              "an archive",
              {"pack", "sarc", "bactorpack", "beventpack", "blarc", "bfarc", "bmodelsh", "genvb",
               "bkres"}}),
      catalogue_(&catalogue) {}

TextKind ArchiveFormat::recognisesText(std::string_view start) const {
  return looksLikeArchivePatch(start) ? TextKind::Patch : TextKind::Other;
}

ModelPtr ArchiveFormat::read(std::string name, Bytes bare) const {
  return std::make_shared<ArchiveModel>(*this, std::move(name), std::move(bare));
}

ArchiveModel::ArchiveModel(const ArchiveFormat& format, std::string name, Bytes bare)
    : Model(format, std::move(name)), bare_(std::move(bare)), sarc_(bare_) {
  if (sizeOfMembers(sarc_) > archive::kMaxUnpackedSize) throw ExcessiveArchive(this->name());
}

const ArchiveModel& ArchiveModel::of(const Model& model) {
  return dynamic_cast<const ArchiveModel&>(model);
}

Variant ArchiveModel::variant(const Target& target) const {
  const Platform* platform = target.edition.platform;
  return {"SARC", 0, platform != nullptr ? platform->order : sarc_.order()};
}

std::vector<Fact> ArchiveModel::facts() const {
  const std::string order(orderName(sarc_.order()));
  std::vector<std::string> names;
  for (const Sarc::Member& member : sarc_.members()) names.push_back(member.name);
  std::ranges::sort(names);
  std::vector<Fact> facts = {{"kind", "SARC archive", {{"format", "SARC"}, {"kind", "binary"}}},
                             {"byte order", order + "-endian", {{"byteOrder", order}}},
                             {std::string(kWrappingFacts)},
                             {"alignment",
                              std::to_string(sarc_.alignment()),
                              {{"alignment", uint64_t{sarc_.alignment()}}}},
                             {"members", std::to_string(names.size()), {{"members", names}}}};
  for (std::string& name : names) facts.push_back({"", std::move(name)});
  return facts;
}

void ArchiveModel::forEachMember(
    const std::function<void(const Sarc::Member&, const std::string& shown)>& visit) const {
  const Descent descent(*this);
  for (const Sarc::Member& member : sarc_.members()) visit(member, name() + "//" + member.name);
}

Problems ArchiveModel::check(const Target& /*target*/, Scrutiny scrutiny) const {
  Problems problems;
  if (scrutiny == Scrutiny::Errors) return problems;
  forEachMember([&](const Sarc::Member& member, const std::string& shown) {
    collectDamage(problems, shown, [&] {
      File file = unwrapCounted(catalogue(), shown, member.content);
      const Format* named = catalogue().ofName(member.name);
      const ModelPtr model = named != nullptr && catalogue().ofBinary(file.bare) == nullptr &&
                                     !file.bare.empty() && named != &format()
                                 ? catalogue().read(file, *named)
                                 : catalogue().readAny(file);
      if (model) append(problems, model->check({}, Scrutiny::New));
    });
  });
  return problems;
}

void ArchiveModel::print(const TextStyle& /*style*/, const TextWriter& /*write*/) const {
  needMember(name(), ", or give a folder to unpack it into with -o");
}

// For another console every member has to be converted, or the game would misread it.
Bytes ArchiveModel::build(const Target& target) const {
  const ByteOrder order = variant(target).order;
  if (order == sarc_.order()) return bare_;
  std::vector<Bytes> contents;
  std::vector<std::string> foreign;
  forEachMember([&](const Sarc::Member& member, const std::string& shown) {
    File file = unwrapCounted(catalogue(), shown, member.content);
    const ModelPtr model = catalogue().readAny(file);
    if (!model) foreign.push_back(member.name);
    if (!foreign.empty()) return;
    Bytes bare = model->build({model, {}, {nullptr, target.edition.platform}, member.name});
    contents.push_back(catalogue().vfs().wrap(member.name, file.layers, std::move(bare)));
  });
  if (!foreign.empty()) {
    throw InvalidFile(
        name(), Error(lw::format("this archive cannot be converted for {}, since {} would stay as "
                                 "they are ({}); give that console's own archive as the base",
                                 platformOf(order).title, counted(foreign.size(), "member"),
                                 joined(foreign, 3))));
  }
  std::vector<Sarc::NewMember> members;
  members.reserve(contents.size());
  for (const Sarc::Member& member : sarc_.members())
    members.push_back({member.name, contents[members.size()], &member});
  return Sarc::create(members, order, sarc_.alignment());
}

bool ArchiveModel::means(const Model& other) const {
  const Descent descent(*this);
  const Sarc& theirs = of(other).sarc_;
  return sarc_.members().size() == theirs.members().size() &&
         std::ranges::all_of(sarc_.members(), [&](const Sarc::Member& member) {
           const Sarc::Member* same = theirs.find(member.name);
           return same != nullptr && sameMeaning(catalogue(), member.content, same->content);
         });
}

ModelPtr ArchiveModel::emptied() const { return with({}); }

void ArchiveModel::find(std::string_view text, const std::function<void(Found)>& take) const {
  forEachMember([&](const Sarc::Member& member, const std::string& shown) {
    if (containsIgnoringCase(member.name, text)) take({"", "", member.name});
    Problems damage;
    collectDamage(damage, shown, [&] {
      File file = unwrapCounted(catalogue(), shown, member.content);
      const ModelPtr model = catalogue().readAny(file);
      if (!model) return;
      model->find(text, [&](Found found) {
        found.file = found.file.empty() ? member.name : member.name + "//" + found.file;
        take(std::move(found));
      });
    });
  });
}

Model::Selection ArchiveModel::get(const std::string& /*path*/) const { needMember(name()); }

Edited ArchiveModel::set(const std::string& /*path*/, const std::string& /*value*/) const {
  needMember(name());
}

Edited ArchiveModel::apply(const TextFile& patch, OnMismatch onMismatch) const {
  const Descent descent(*this);
  return applyArchivePatch(*this, patch, onMismatch);
}

std::string ArchiveModel::patchTo(const Model& changed) const {
  const Descent descent(*this, std::array{changed.shared_from_this()});
  return writeArchivePatch(*this, of(changed));
}

std::unique_ptr<Merging> ArchiveModel::merge(std::vector<ModelPtr> mods) const {
  return std::make_unique<ArchiveMerging>(*this, std::move(mods));
}

ModelPtr ArchiveModel::with(const std::map<std::string, Bytes>& members,
                            std::span<const ModelPtr> others) const {
  std::vector<Sarc::NewMember> list;
  list.reserve(members.size());
  for (const auto& [member, content] : members) {
    const Sarc::Member* was = sarc_.find(member);
    for (const ModelPtr& other : others) was = was != nullptr ? was : of(*other).sarc_.find(member);
    list.push_back({member, content, was});
  }
  // Odyssey's archives ask for the most alignment.
  return format().read(name(), inFile(name(), [&] {
                         return sarc_.members().empty()
                                    ? Sarc::create(list, sarc_.order(),
                                                   hasEnding(name(), ".szs") ? 0x80 : 8)
                                    : sarc_.withMembers(list);
                       }));
}

std::map<std::string, Bytes> ArchiveModel::members() const {
  std::map<std::string, Bytes> all;
  for (const Sarc::Member& member : sarc_.members()) all.emplace(member.name, member.content);
  return all;
}

Target ArchiveModel::targetFor(const std::string& member, const Edition& edition) const {
  Target target = {nullptr, {}, {edition.game, &platformOf(sarc_.order())}, name() + "//" + member};
  const Format* wanted = catalogue().ofName(member);
  for (const Sarc::Member& other : sarc_.members()) {
    if (wanted == nullptr || !target.examples.empty()) break;
    if (catalogue().ofName(other.name) != wanted) continue;
    Problems damage;
    collectDamage(damage, other.name, [&] {
      File file = unwrapCounted(catalogue(), other.name, other.content);
      target.examples.push_back(catalogue().read(file, *wanted)->emptied());
    });
    std::erase(target.examples, nullptr);
  }
  return target;
}

}  // namespace lw
