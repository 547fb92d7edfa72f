#include "features/params/actor.h"

#include <algorithm>

#include "base/format.h"
#include "features/param/paths.h"
#include "formats/byml/file/byml_model.h"
#include "formats/byml/yaml/printer.h"

namespace lw {
namespace {

using param::Effective;
using xlink::Module;

struct ModuleNames {
  Module module;
  const char* reference;  // among an actor's Components
  std::string_view className;
  std::string_view column;  // of ActorInfo
};

constexpr ModuleNames kELink = {Module::ELink, "ELinkRef", "engine__component__ELinkParam",
                                "ELinkUserName"};
constexpr ModuleNames kSLink = {Module::SLink, "SLinkRef", "engine__component__SLinkParam",
                                "SLinkUserName"};
constexpr const char* kUserName = "UserName";
constexpr std::string_view kRowId = "__RowId";

// A pack that has been renamed still has one main file that no other inherits from.
std::string findMainFile(ParamFiles& files, const std::string& pack) {
  std::vector<std::string> candidates = files.membersOf(pack);
  std::erase_if(candidates,
                [](const std::string& name) { return param::packOfActor(name).empty(); });
  HashSet<std::string> parents;
  for (const std::string& name : candidates) {
    const byml::Value parent = files.open({pack, name}).root().find(param::kParentKey);
    parents.insert(param::parentResource(parent.string(), name));
  }
  std::erase_if(candidates, [&](const std::string& name) { return parents.contains(name); });
  return candidates.size() == 1 ? candidates.front() : "";
}

// The game's code gives none of these values a default, so no schema is needed.
class ActorReader {
 public:
  ActorReader(ParamFiles& files, std::string pack) : files_(&files), pack_(std::move(pack)) {}

  Actor read() {
    const Resolution main(*files_, schema_, {pack_, mainFile()});
    append(actor_.problems, toProblems(main.chainFindings()));
    actor_.elink = userOf(main, kELink);
    actor_.slink = userOf(main, kSLink);
    return std::move(actor_);
  }

 private:
  std::string mainFile() {
    const std::string_view fileName = param::lastSegment(pack_);
    actor_.name = fileName.substr(0, fileName.find('.'));
    std::string expected = param::actorResource(actor_.name);
    if (files_->exists({pack_, expected})) return expected;
    const std::string lack = "this pack has no " + printable(expected);
    std::string found = findMainFile(*files_, pack_);
    if (found.empty())
      throw InvalidFile(files_->nameOf(pack_), Error(lack + ", so it is not an actor's"));
    const std::string_view foundName = param::lastSegment(found);
    actor_.name = foundName.substr(0, foundName.find('.'));
    actor_.problems.push_back({Severity::Warning, files_->nameOf(pack_),
                               format("{}, which the game looks for; it holds the actor {}", lack,
                                      lw::quoted(actor_.name))});
    return found;
  }

  // Null if nothing sets it.
  const Effective* valueAt(const Resolution& resolution, const param::Keys& keys) {
    const Effective* at = &resolution.root();
    for (const std::string& key : keys) {
      const Effective::Child* child = at->find(key);
      actor_.incomplete |= child != nullptr ? child->doubts.incomplete : at->doubts.incomplete;
      if (child == nullptr) return nullptr;
      at = child->node;
    }
    if (at->written.type() == byml::Type::String)
      return at->written.string().empty() ? nullptr : at;
    giveUp(*at, keys.back() + " must be a string");
    return nullptr;
  }

  void giveUp(const Effective& value, const std::string& reason) {
    actor_.incomplete = true;
    append(actor_.problems,
           toProblems({{Severity::Warning, value.file, value.written, false, reason}}));
  }

  std::string userOf(const Resolution& main, const ModuleNames& names) {
    const Effective* reference = valueAt(main, {"Components", names.reference});
    if (reference == nullptr) return {};
    const std::vector<std::string> resources = param::linkedResources(reference->written.string());
    if (resources.empty()) {
      giveUp(*reference, format("{} must be a path that starts with ? or Work/", names.reference));
      return {};
    }
    const auto [file, remark] = files_->find(resources.front(), pack_);
    if (file == nullptr) {
      giveUp(*reference, format("{} {}", printable(resources.front()), remark));
      return {};
    }
    if (!remark.empty()) {
      actor_.problems.push_back({Severity::Warning, file->name, "this file " + remark});
    }
    const Resolution component(*files_, schema_, *file, pack_);
    append(actor_.problems, toProblems(component.chainFindings()));
    const Effective* user = valueAt(component, {kUserName});
    return user != nullptr ? std::string(user->written.string()) : "";
  }

  ParamFiles* files_;
  std::string pack_;
  param::Schema schema_;
  Actor actor_;
};

}  // namespace

Actor resolveActor(ParamFiles& files, const std::string& pack) {
  return ActorReader(files, pack).read();
}

std::optional<NamedUser> userNamedBy(const Effective& root) {
  const Effective::Child* user = root.find(kUserName);
  if (user == nullptr || user->node->written.string().empty()) return std::nullopt;
  for (const ModuleNames& names : {kELink, kSLink}) {
    if (root.className == names.className) return NamedUser{names.module, user->node};
  }
  return std::nullopt;
}

std::vector<ActorRow> readActorInfo(const Model& table) {
  const byml::Value root = byml::BymlModel::of(table).root();
  if (root.type() != byml::Type::Array || !root.at(0).find(kRowId)) {
    throw InvalidFile(table.name(), Error("this is not Tears of the Kingdom's ActorInfo table"));
  }
  std::vector<ActorRow> rows;
  for (const byml::Value row : root) {
    const auto cell = [&](std::string_view key) { return std::string(row.find(key).string()); };
    ActorRow one = {cell(kRowId), cell(kELink.column), cell(kSLink.column)};
    if (!one.elink.empty() || !one.slink.empty()) rows.push_back(std::move(one));
  }
  return rows;
}

byml::TextEdit editActorInfo(std::string text, std::string_view actor, Module module,
                             std::string_view user) {
  const param::File file = parseParamText("", "", std::move(text));
  if (countErrors(file.parsed.diagnostics) > 0)
    throw Error("ActorInfo has errors; mend them first");
  const std::string_view column = (module == Module::ELink ? kELink : kSLink).column;
  byml::Document scratch;
  const byml::Value name = scratch.add(scratch.string(user));
  for (const byml::Value row : file.root()) {
    if (row.find(kRowId).string() != actor) continue;
    if (file.parsed.placeOf(row).style == byml::Style::Alias) throw Error("its row is an alias");
    const byml::Value cell = row.find(column);
    if (!cell) return byml::addEntry(file.text, file.parsed, row, column, name);
    const Span span = file.parsed.placeOf(cell).value;
    return {span, (span.length == 0 ? " " : "") + byml::printValue(name)};
  }
  throw Error("ActorInfo has no row for " + lw::quoted(actor));
}

}  // namespace lw
