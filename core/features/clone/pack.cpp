#include "features/clone/pack.h"

#include <algorithm>
#include <set>

#include "base/format.h"
#include "features/param/paths.h"
#include "features/references/references.h"
#include "formats/byml/file/byml_model.h"
#include "project/delta.h"

namespace lw::cloning {
namespace {

using Members = std::map<std::string, Bytes>;

bool isParameters(std::string_view member) { return member.ends_with(".bgyml"); }

// Null if it has none of them.
ModelPtr withFlags(const Model& model, const std::map<uint32_t, uint32_t>& flags) {
  const byml::BymlModel& old = byml::BymlModel::of(model);
  byml::Document document;
  document.setRoot(document.copy(old.root()));
  bool isChanged = false;
  for (byml::NodeId id = 0; id < document.nodes().size(); ++id) {
    const byml::Node node = document.nodes()[id];
    if (node.type != byml::Type::UInt || !flags.contains(node.low())) continue;
    document.replace(id, byml::Node::of(flags.at(node.low())));
    isChanged = true;
  }
  if (!isChanged) return nullptr;
  const Variant variant = model.variant({});
  return std::make_shared<byml::BymlModel>(
      model.format(), model.name(), std::move(document),
      byml::Format{static_cast<uint16_t>(variant.version), variant.order, old.encoding()});
}

class PackCloner {
 public:
  PackCloner(SourceDraft& source, const PackOrder& order)
      : source_(source),
        order_(order),
        donor_(source.open(packOf(order.donor))),
        members_(ArchiveModel::of(*donor_).members()),
        main_(param::actorResource(order.name)) {}

  Problems run() {
    std::set<std::string> changed = {param::actorResource(order_.donor)};
    for (auto& [name, content] : members_) {
      const ModelPtr model = isParameters(name) ? source_.open(name, content) : nullptr;
      const ModelPtr edited = model ? withFlags(*model, order_.flags) : nullptr;
      if (!edited) continue;
      content = edited->build({model, {}, {}, name});
      changed.insert(name);
    }
    Problems warnings = renameUpwards(std::move(changed));
    for (const auto& [component, file] : order_.users) giveUser(component, file);
    write();
    return warnings;
  }

 private:
  // By each file, the members that refer to it.
  std::map<std::string, std::set<std::string>> findReferrers() const {
    std::map<std::string, std::set<std::string>> referrers;
    for (const auto& [name, content] : members_) {
      if (!isParameters(name)) continue;
      for (const auto& one : references::referencesIn(*source_.open(name, content), name)) {
        if (one.thing.kind == references::Kind::File) referrers[one.thing.name].insert(name);
      }
    }
    return referrers;
  }

  // The clone's name in place of the donor's, or else of the whole name, and as a last resort
  // before it. An ActorParam that is called after the clone is the clone's own.
  std::string freshName(const std::string& member) {
    if (member == param::actorResource(order_.donor)) return main_;
    const std::string_view file = fileNameOf(member);
    const std::string stem(file.substr(0, file.find('.')));
    const auto called = [&](const std::string& name) {
      return inFolder(folderOf(member), name + std::string(file.substr(stem.size())));
    };
    const size_t at = stem.find(order_.donor);
    std::string name = called(
        at == std::string::npos ? order_.name
                                : std::string(stem).replace(at, order_.donor.size(), order_.name));
    for (size_t tries = 1; isTaken(name); ++tries)
      name =
          called(lw::format("{}_{}{}", order_.name, stem, tries > 1 ? std::to_string(tries) : ""));
    return name;
  }

  bool isTaken(const std::string& name) {
    return name == main_ || origins_.contains(name) || findHolder(source_, name) ||
           source_.read(name);
  }

  Problems renameUpwards(std::set<std::string> changed) {
    auto referrers = findReferrers();
    references::Renames renames;
    for (std::vector<std::string> waiting(changed.begin(), changed.end()); !waiting.empty();) {
      const std::string member = std::move(waiting.back());
      waiting.pop_back();
      const std::string name = freshName(member);
      origins_[name] = member;
      renames[{references::Kind::File, member}] = name;
      for (const std::string& referrer : referrers[member]) {
        if (changed.insert(referrer).second) waiting.push_back(referrer);
      }
    }
    const ModelPtr before = ArchiveModel::of(*donor_).with(members_);
    references::Redirected after = references::redirect(*before, packOf(order_.donor), renames);
    members_ = ArchiveModel::of(*after.model).members();
    return std::move(after.warnings);
  }

  void set(const std::string& member, const std::string& path, const std::string& value) {
    const ModelPtr model = source_.open(member, members_.at(member));
    members_[member] = model->set(path, value).model->build({model, {}, {}, member});
  }

  // The clone's own ActorParam names the new file, so that its ancestors stay as they are.
  void giveUser(const std::string& component, const std::string& file) {
    const std::string name = freshName(file);
    const std::string reference = "?" + name;
    const ModelPtr main = source_.open(main_, members_.at(main_));
    if (byml::BymlModel::of(*main).root().find("Components")) {
      set(main_, "Components/" + component, reference);
    } else {
      set(main_, "Components", lw::format("{{{}: {}}}", component, yamlString(reference)));
    }
    if (members_.contains(file)) {
      origins_[name] = file;
      members_[name] = members_.at(file);
      set(name, "UserName", order_.name);
      if (!findReferrers().contains(file)) members_.erase(file);
      return;
    }
    const std::string parent = lw::format("Work/{}.gyml", file.substr(0, file.rfind('.')));
    Problems warnings;
    members_[name] = built(
        source_.project().catalogue(),
        {name,
         lw::format("$parent: {}\nUserName: {}\n", yamlString(parent), yamlString(order_.name))},
        {}, ArchiveModel::of(*donor_).targetFor(name, source_.project().gameEdition()), warnings);
  }

  void write() {
    const ArchiveModel& donor = ArchiveModel::of(*donor_);
    const ModelPtr result = donor.with(members_);
    const std::string pack = packOf(order_.name);
    // A patch can start only from a pack as the game has it.
    if (source_.changes(packOf(order_.donor))) {
      source_.writer().add(source_.pathOf(pack), pack, {}, result->binary().value(),
                           {nullptr, {}, source_.project().gameEdition(), pack});
      return;
    }
    using enum MemberStep::Kind;
    ArchivePlan plan = {{{From, "", packOf(order_.donor)}}};
    for (const auto& [name, content] : members_) {
      if (donor.sarc().find(name) != nullptr) continue;
      const auto origin = origins_.find(name);
      std::optional<Bytes> before;
      if (origin != origins_.end()) {
        plan.steps.push_back(
            {members_.contains(origin->second) ? Copy : Rename, name, origin->second});
        before = donor.sarc().member(origin->second).content;
      }
      if (before != content) plan.edits.push_back({name, std::move(before), content});
    }
    source_.writer().addPlanned(source_.pathOf(pack), plan, ArchiveModel::of(*result));
  }

  SourceDraft& source_;
  const PackOrder& order_;
  ModelPtr donor_;
  Members members_;
  std::string main_;
  std::map<std::string, std::string> origins_;  // the donor's names, by the new ones
};

}  // namespace

std::string packOf(std::string_view actor) {
  return param::packOfActor(param::actorResource(actor));
}

std::optional<std::string> findHolder(SourceDraft& source, const std::string& member) {
  const std::vector<std::string> packs = source.project().gameMembers().packsHolding(member);
  if (!packs.empty()) return packs.front();
  for (const std::string& path : source.changedFiles()) {
    if (isPack(path) && ArchiveModel::of(*source.open(path)).sarc().find(member) != nullptr)
      return path;
  }
  return std::nullopt;
}

Problems clonePack(SourceDraft& source, const PackOrder& order) {
  return PackCloner(source, order).run();
}

}  // namespace lw::cloning
