#include "project/destination.h"

#include <algorithm>

#include "base/format.h"
#include "formats/sarc/sarc.h"
#include "game/names.h"

namespace lw {
namespace {

using archive::Layer;
using archive::LayerKind;

[[noreturn]] void refuseToReplace(const std::string& output, std::string_view is,
                                  std::string_view with) {
  throw InvalidFile(output, Error(lw::format("this is {}, which is not replaced with {}; choose "
                                             "another output, or delete it first",
                                             is, with)));
}

archive::MemberPath findMember(Project& project, const File& pack, const Format& format,
                               std::string_view kind, const Path& origin) {
  if (format.naming().isSingular) {
    const std::vector<archive::MemberPath> found = project.databasesIn(pack.bare, kind);
    if (std::ranges::find(found, origin.members) != found.end()) return origin.members;
    if (found.size() == 1) return found.front();
  } else if (!origin.members.empty()) {
    return origin.members;
  } else {
    const std::string_view wanted = fileNameOf(withoutTextEnding(origin.file));
    std::vector<std::string> found;
    const archive::Sarc sarc(pack.bare);
    for (const archive::Sarc::Member& member : sarc.members()) {
      if (fileNameOf(member.name) == wanted) found.push_back(member.name);
    }
    if (found.size() == 1) return found;
  }
  throw Error(lw::format("this is an archive; name the member to replace, as {}//MEMBER",
                         printable(pack.name)));
}

// An older version that is damaged may be replaced, if its name says what it was.
void requireSameKind(const Catalogue& catalogue, const File& old, const Format& format,
                     std::string_view kind) {
  const Format* is = catalogue.ofBinary(old.bare);
  const std::string_view noun = format.naming().noun;
  if (is == &format) {
    std::string oldKind;
    Problems damage;
    collect(damage, old.name, [&] { oldKind = format.kindOf(old.bare); });
    if (!kind.empty() && !oldKind.empty() && oldKind != kind)
      refuseToReplace(old.name, oldKind, kind);
    return;
  }
  if (is == nullptr && looksLikeText(old.bare) &&
      catalogue.ofText(old.name, old.bare).format != nullptr)
    refuseToReplace(old.name, "a text", noun);
  const bool mayBeDamaged = catalogue.ofName(old.name) == &format || hasEnding(old.name, ".zs") ||
                            (hasEnding(old.name, ".bin") && looksLikeText(old.bare));
  if (!old.bare.empty() && (is != nullptr || !mayBeDamaged))
    refuseToReplace(old.name, catalogue.describe(old.bare), noun);
}

Layer compressionFor(std::string_view name, Compression compression, const Wrapping& wrapping,
                     const Layer* had) {
  const LayerKind kind = compression == Compression::Yaz0 ? LayerKind::Yaz0 : LayerKind::Zstd;
  if (had != nullptr && had->kind == kind) return *had;
  if (kind == LayerKind::Yaz0) return {kind, 0, wrapping.format.naming().yaz0Alignment};
  const bool hasDictionaries = wrapping.game == nullptr || wrapping.game->habits.usesDictionaries;
  return {kind, hasDictionaries ? dictionaryFor(name) : 0};
}

}  // namespace

Destination findDestination(Project& project, const std::string& output, const Format& format,
                            std::string_view kind, const Path& origin) {
  Vfs& vfs = project.vfs();
  const Catalogue& catalogue = project.catalogue();
  Destination found = {vfs.parse(output)};
  if (!vfs.isFile(found.path.file)) return found;
  try {
    found.replaced = vfs.open(found.path);
  } catch (const InvalidFile&) {
    if (!found.path.members.empty() || catalogue.ofName(output) != &format) throw;
    return found;
  } catch (const archive::MissingDictionary&) {
    // It cannot be looked into, so its name has to do.
    if (!found.path.members.empty() || catalogue.ofName(output) != &format) throw;
    return found;
  }
  if (archive::isArchive(found.replaced->bare) && &format != &catalogue.archives()) {
    const archive::MemberPath members =
        inFile(output, [&] { return findMember(project, *found.replaced, format, kind, origin); });
    found.replaced = vfs.enter(std::move(*found.replaced), members);
    found.path = found.replaced->path;
  }
  // A text that is converted in place is kept as any other is.
  if (vfs.host().resolve(output) != vfs.host().resolve(origin.file) || !origin.members.empty() ||
      !looksLikeText(found.replaced->bare)) {
    requireSameKind(catalogue, *found.replaced, format, kind);
  }
  return found;
}

std::vector<Layer> layersFor(const Catalogue& catalogue, std::string_view name,
                             const Wrapping& wrapping) {
  const Format* named = hasEnding(name, ".bin") ? &wrapping.format : catalogue.ofName(name);
  const Compression compression = compressionOfName(name);
  const std::span<const Layer> had = wrapping.had;
  const bool isInArchive = !membersOf(had).empty();
  if (named != nullptr && named != &wrapping.format && named != &catalogue.archives()) {
    throw Error(lw::format("this is the name of {}, and what would be written is {}",
                           named->naming().noun, wrapping.format.naming().noun));
  }
  if (named == &catalogue.archives() && named != &wrapping.format && !isInArchive) {
    throw Error(
        "this is the name of an archive; give the member that the file replaces as --base "
        "ARCHIVE//MEMBER");
  }

  std::vector<Layer> layers;
  if (named == &wrapping.format) {
    if (compression != Compression::None)
      layers = {compressionFor(name, compression, wrapping, had.empty() ? nullptr : &had.back())};
  } else if (named == nullptr && compression == Compression::None) {
    layers.assign(had.begin(), had.end());
  } else {
    const bool isCompressed = !had.empty() && had.front().kind != LayerKind::Sarc;
    if (compression != Compression::None)
      layers = {compressionFor(name, compression, wrapping, isCompressed ? had.data() : nullptr)};
    layers.insert(layers.end(), had.begin() + (isCompressed ? 1 : 0), had.end());
  }
  return layers;
}

archive::MemberPath membersOf(std::span<const Layer> layers) {
  archive::MemberPath members;
  for (const Layer& layer : layers) {
    if (layer.kind == LayerKind::Sarc) members.push_back(layer.member);
  }
  return members;
}

}  // namespace lw
