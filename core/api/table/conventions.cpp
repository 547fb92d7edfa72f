// What an editor must know of names without asking each time, and the words in which it is advised.

#include <set>

#include "api/table/table.h"
#include "base/advice.h"
#include "base/format.h"
#include "features/mod/mod.h"
#include "features/param/paths.h"
#include "formats/list.h"
#include "game/names.h"

namespace lw::api {
namespace {

// What stands before and after the name in a path that was made with "*" for it.
Json aroundStar(std::string_view path) {
  const size_t star = path.find('*');
  return Json::array({path.substr(0, star), path.substr(star + 1)});
}

std::string kindByExtension(const Catalogue& catalogue, const Format& format,
                            std::string_view extension) {
  if (&format == &catalogue.archives()) return "pack";
  for (const std::string_view module : {"ELink", "SLink"}) {
    if (format.naming().isSingular && format.extensionOf(module) == extension)
      return std::string(module);
  }
  return format.naming().textEnding.empty() ? "" : "text";
}

Json listConventions(Session& session, Nothing /*request*/) {
  const Catalogue& catalogue = session.project.catalogue();
  Json kinds = {{".szs", "pack"}};
  std::set<std::string> patchEndings;
  std::string databasePatchEnding;
  const auto add = [&](const Format& format) {
    for (const std::string_view extension : format.naming().extensions) {
      const std::string kind = kindByExtension(catalogue, format, extension);
      for (const std::string& ending : {lw::format(".{}", extension), lw::format(".s{}", extension),
                                        lw::format(".{}.zs", extension)}) {
        if (!kind.empty() && catalogue.ofName(ending) != nullptr) kinds[ending] = kind;
      }
    }
    const std::string_view text = format.naming().textEnding;
    if (text == ".yml") kinds.update({{".yml", "text"}, {".yaml", "text"}});
    patchEndings.insert(patchEndingOf(format));
    if (format.naming().isSingular) databasePatchEnding = patchEndingOf(format);
  };
  for (const std::unique_ptr<Format>& format : makeFormats()) add(*format);
  add(catalogue.archives());
  const std::string actor = param::actorResource("*");
  return {{"kinds", kinds},
          {"patchEndings", patchEndings},
          {"databasePatchEnding", databasePatchEnding},
          {"paramEnding", extensionOf(actor)},
          {"actorPack", aroundStar(param::packOfActor(actor))},
          {"actorParam", aroundStar(actor)},
          {"manifest", {{"name", kSourceManifest}, {"text", printManifest("Mod")}}}};
}

Nothing advisePage(Session& /*session*/, Nothing /*request*/) {
  isAdvisingPage = true;
  return {};
}

}  // namespace

void addConventionRequests(Table& table) {
  table.add("conventions", listConventions);
  table.add("advisePage", advisePage);
}

}  // namespace lw::api
