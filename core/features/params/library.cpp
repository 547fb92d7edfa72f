#include "features/params/library.h"

#include <algorithm>

#include "features/param/guide.h"
#include "features/param/paths.h"
#include "formats/byml/file/byml_model.h"
#include "game/names.h"

namespace lw {
namespace {

bool isParamName(std::string_view name) {
  return hasEnding(uncompressedName(withoutTextEnding(name)), ".bgyml");
}

class ResolvedGuide final : public byml::TypeGuide {
 public:
  ResolvedGuide(ParamFiles& files, const param::Schema& schema, const ParamPath& path,
                const TextFile& text)
      : file_(parseParamText(text.name, path.resource, text.text)),
        resolution_(files, schema, file_, path.archive),
        guide_(resolution_.root()) {}

  Answer at(std::span<const byml::Value> way) const override { return guide_.at(way); }

 private:
  param::File file_;
  Resolution resolution_;
  param::Guide guide_;
};

}  // namespace

ParamLibrary::ParamLibrary(Project& project) : project_(&project) {
  forget();
  project.catalogue().get<byml::BymlFormat>().findGuide =
      [this](const TextFile& text, const Target& target) { return findGuide(text, target); };
}

void ParamLibrary::supply(const std::string& path, std::optional<Bytes> bytes) {
  // What was read from the former bytes is out of date.
  if (supplies_.contains(path)) {
    suppliedFiles_.emplace(project_->catalogue(),
                           [this](auto& wanted) { return readSupplied(wanted); });
  }
  supplies_[path] = std::move(bytes);
}

void ParamLibrary::forget() {
  supplies_.clear();
  suppliedFiles_.emplace(project_->catalogue(),
                         [this](auto& wanted) { return readSupplied(wanted); });
  filesAround_.emplace(project_->catalogue(),
                       [this](auto& wanted) { return around_->read(wanted); });
}

HostFile ParamLibrary::readSupplied(const std::string& path) {
  const auto found = supplies_.find(path);
  if (found == supplies_.end()) {
    if (std::ranges::find(needs_, path) == needs_.end()) needs_.push_back(path);
    return {HostFile::State::Pending};
  }
  return found->second ? HostFile{HostFile::State::Present, path, *found->second} : HostFile();
}

// The file's place is that of its base, its output or its text: the first that is a parameter file.
std::unique_ptr<byml::TypeGuide> ParamLibrary::findGuide(const TextFile& text,
                                                         const Target& target) {
  const bool hasParent = text.text.find(param::kParentKey) != std::string::npos;
  if (!hasParent && schema_.classes().empty()) return nullptr;
  Vfs& vfs = project_->vfs();
  std::vector<std::string> places = {text.name, target.name};
  if (target.base) places.insert(places.begin(), target.base->name());
  std::erase_if(places, [](const std::string& name) { return !isParamName(name); });
  if (places.empty()) return nullptr;
  // While a mod is built, files go by their paths in the game.
  for (std::string& name : places) {
    const std::string outer = name.substr(0, name.find("//", 1));
    const Mount* game = vfs.isFile(outer) ? nullptr : project_->game();
    if (const auto found = game != nullptr ? game->locate(outer) : std::nullopt)
      name.replace(0, outer.size(), *found);
  }
  const auto onHost = std::ranges::find_if(
      places, [&](const std::string& name) { return vfs.isFile(vfs.parse(name).file); });

  std::unique_ptr<byml::TypeGuide> guide;
  Problems damage;
  collect(damage, text.name, [&] {
    if (onHost == places.end() && !vfs.isFile(text.name) && project_->game() == nullptr) {
      guide = std::make_unique<ResolvedGuide>(supplied(), schema_, ParamPath::split(places.back()),
                                              text);
      return;
    }
    around_.emplace(*project_, onHost != places.end() ? *onHost : places.back(), false);
    ParamPath path = around_->input();
    path.resource = withoutTextEnding(path.resource);
    guide = std::make_unique<ResolvedGuide>(*filesAround_, schema_, path, text);
  });
  return guide;
}

}  // namespace lw
