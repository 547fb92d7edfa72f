#include "features/audit/pack_values.h"

#include <algorithm>

#include "base/format.h"
#include "features/param/paths.h"
#include "formats/byml/yaml/printer.h"

namespace lw::audit {
namespace {

constexpr std::string_view kActorPacks = "Pack/Actor/";
constexpr std::string_view kPackEnding = ".pack.zs";

// The files keep all that they read, and the shared packs are costly to read again.
constexpr size_t kPacksAtOnce = 16;

void gatherStrings(const param::Effective& node, std::vector<std::string_view>& strings) {
  if (node.written.type() == byml::Type::String) strings.push_back(node.written.string());
  for (const param::Effective::Child& child : node.children) gatherStrings(*child.node, strings);
}

}  // namespace

std::string actorOfPack(std::string_view path) {
  if (!path.starts_with(kActorPacks) || !path.ends_with(kPackEnding)) return "";
  path.remove_prefix(kActorPacks.size());
  path.remove_suffix(kPackEnding.size());
  return path.find('/') == std::string_view::npos ? std::string(path) : "";
}

std::string packOfActorNamed(std::string_view actor) {
  return param::packOfActor(param::actorResource(actor));
}

// A table leaves out what is empty, and has a list of names as one string.
std::string yamlOfCell(byml::Value value) {
  if (value.type() == byml::Type::Array && value.at(0).type() == byml::Type::String) {
    std::string names;
    for (const byml::Value name : value) names.append(names.empty() ? "" : ",") += name.string();
    return yamlString(names);
  }
  const bool isEmpty = !value || (byml::isContainer(value.type()) && value.size() == 0) ||
                       (value.type() == byml::Type::String && value.string().empty());
  return isEmpty ? "" : byml::printValue(value);
}

void PackValues::enter(const std::string& pack) {
  if (pack == pack_) return;
  pack_ = pack;
  resolved_.clear();
  if (packsRead_++ % kPacksAtOnce != 0) return;
  files_.emplace(overlay_->project().catalogue(), [this](const std::string& path) {
    std::optional<Bytes> stored = overlay_->read(path, side_);
    return stored ? HostFile{HostFile::State::Present, path, std::move(*stored)} : HostFile();
  });
}

const param::Effective* PackValues::resolve(const std::string& resource) {
  const auto [entry, isNew] = resolved_.try_emplace(resource);
  Problems saidElsewhere;
  if (isNew) {
    collect(saidElsewhere, pack_, [&] {
      if (const param::File* file = files_->find(resource, pack_).file)
        entry->second = std::make_unique<Resolution>(*files_, noSchema_, *file, pack_);
    });
  }
  return entry->second ? &entry->second->root() : nullptr;
}

const param::Effective* PackValues::follow(std::string_view reference) {
  const std::vector<std::string> resources = param::linkedResources(reference);
  const bool isParams = !resources.empty() && resources.front().ends_with(".bgyml");
  return isParams && param::packOfActor(resources.front()).empty() ? resolve(resources.front())
                                                                   : nullptr;
}

PackValues::Value PackValues::valueAt(const std::string& pack, std::string_view way) {
  enter(pack);
  const param::Effective* at = resolve(param::actorResource(actorOfPack(pack)));
  while (at != nullptr && !way.empty()) {
    const std::string_view step = way.substr(0, way.find('/'));
    way.remove_prefix(std::min(step.size() + 1, way.size()));
    if (step == ">") {
      if (at->written.string().empty()) return {true};
      at = follow(at->written.string());
      continue;
    }
    const param::Effective::Child* child = at->find(step);
    if (child == nullptr) return {!at->doubts.incomplete};
    at = child->node;
  }
  if (at == nullptr || at->file == nullptr) return {};
  // Whether a list adds to its parent's is up to the class.
  if (at->kind != param::Effective::Kind::Value && at->replaces != nullptr) return {};
  return {true, yamlOfCell(at->written), at->file->resource};
}

std::set<std::string> PackValues::stringsOf(const std::string& pack) {
  enter(pack);
  std::set<std::string> all;
  std::vector<std::string_view> waiting;
  if (const param::Effective* main = resolve(param::actorResource(actorOfPack(pack))))
    gatherStrings(*main, waiting);
  while (!waiting.empty()) {
    const std::string_view text = waiting.back();
    waiting.pop_back();
    if (!all.emplace(text).second) continue;
    if (const param::Effective* next = follow(text)) gatherStrings(*next, waiting);
  }
  return all;
}

}  // namespace lw::audit
