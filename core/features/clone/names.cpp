#include "features/clone/names.h"

#include <algorithm>

#include "base/format.h"
#include "features/clone/pack.h"
#include "features/param/paths.h"

namespace lw::cloning {
namespace {

constexpr std::string_view kActorPacks = "Pack/Actor";
constexpr std::string_view kLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
// A saved game keeps an actor's name in 64 bytes.
constexpr size_t kLongestActorName = 63;

std::vector<std::string> actorsOf(const SourceDraft& source) {
  std::vector<std::string> actors;
  for (const std::string& path : source.filesIn(std::string(kActorPacks))) {
    const std::string_view file = fileNameOf(path);
    if (isPack(file)) actors.emplace_back(file.substr(0, file.rfind(".pack")));
  }
  return actors;
}

void requireUsableName(const std::string& name) {
  const auto refuse = [&](std::string_view reason) {
    throw UsageError(lw::format("an actor cannot be called {}: {}", lw::quoted(name), reason));
  };
  if (name.find_first_of(kLetters) != 0 ||
      name.find_first_not_of(lw::format("{}0123456789_", kLetters)) != std::string::npos) {
    refuse("start with a letter, and use only A to Z, a to z, digits and _");
  }
  if (name.size() > kLongestActorName)
    refuse(lw::format("a name has at most {} characters", kLongestActorName));
  if (escapeMemberName(packOf(name)) != packOf(name)) refuse("Windows allows no file of that name");
}

}  // namespace

InvalidFile nameIsTaken(const std::string& place, const std::string& name, std::string_view by) {
  return {place,
          Error(lw::format("the name {} is taken by {}; choose another", lw::quoted(name), by))};
}

void requireDonor(SourceDraft& source, const std::string& donor) {
  const std::vector<std::string> actors = actorsOf(source);
  const std::string& game = source.project().requireGame().name();
  if (actors.empty()) {
    throw InvalidFile(game, Error(lw::format("this has no actors in {}; only those of Tears of the "
                                             "Kingdom can be cloned",
                                             kActorPacks)));
  }
  if (std::ranges::find(actors, donor) == actors.end()) {
    const std::vector<std::string_view> known(actors.begin(), actors.end());
    const std::string_view file = param::lastSegment(donor);
    throw InvalidFile(game, Error(lw::format("{} has no actor {}{}", kActorPacks, lw::quoted(donor),
                                             didYouMean(file.substr(0, file.find('.')), known))));
  }
  const std::string main = param::actorResource(donor);
  if (ArchiveModel::of(*source.open(packOf(donor))).sarc().find(main) == nullptr) {
    throw InvalidFile(
        packOf(donor),
        Error(lw::format("this pack has no {}, so it is not an actor's", printable(main))));
  }
}

void requireFreeName(SourceDraft& source, const std::string& name) {
  requireUsableName(name);
  for (const std::string& actor : actorsOf(source)) {
    if (!equalIgnoringCase(actor, name)) continue;
    throw nameIsTaken(packOf(actor), name,
                      actor == name ? "this actor" : "this actor, as far as Windows can tell");
  }
  if (const std::optional<std::string> pack = findHolder(source, param::actorResource(name)))
    throw nameIsTaken(*pack, name, "an ActorParam in this pack");
}

}  // namespace lw::cloning
