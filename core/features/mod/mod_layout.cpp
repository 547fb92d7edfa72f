#include "features/mod/mod_layout.h"

#include <nlohmann/json.hpp>

#include "base/format.h"

namespace lw {

ModLayout::ModLayout(Project& project, const std::string& output)
    : output_(output), edition_(project.gameEdition()) {
  const std::optional<Place> place = placeOf(project.vfs().host().resolve(output) + "/Pack/");
  isRoot_ = place && place->path == "Pack/" && !place->dlc;
}

std::string ModLayout::inOption(const std::string& option, const std::string& path) const {
  if (isRoot_) {
    throw InvalidFile(output_,
                      Error(lw::format("this mod has more than the main game's files, such "
                                       "as {}; give the folder above as the output",
                                       printable(path))));
  }
  return option.empty() ? path : lw::format("options/{}/{}", option, path);
}

std::string ModLayout::pathOf(const std::string& gamePath, const std::string& option) const {
  const Place place = placeInMod(gamePath, edition_);
  if (isRoot_ && !place.dlc && option.empty()) return place.path;
  return inOption(option, place.root + place.path);
}

std::string ModLayout::pathOfExtra(const std::string& extra, const std::string& option) const {
  const std::string root = rootFolderOf(edition_, false);
  return inOption(option, inFolder(folderOf(root.substr(0, root.size() - 1)), extra));
}

std::optional<std::pair<std::string, std::string>> ModLayout::description(
    const std::string& title) const {
  if (isRoot_ || edition_.platform == nullptr) return std::nullopt;
  if (edition_.platform->order == ByteOrder::Big) return {{"rules.txt", cemuRules(title)}};
  if (edition_.game != &botw()) return std::nullopt;
  const nlohmann::ordered_json info = {
      {"name", title}, {"desc", title}, {"version", "1.0.0"}, {"platform", "switch"}};
  return {{"info.json", info.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n"}};
}

}  // namespace lw
