#include "features/sizes/size_update.h"

#include <algorithm>

#include "base/format.h"
#include "features/sizes/mismatch.h"
#include "features/sizes/naming.h"
#include "features/sizes/resources.h"
#include "game/names.h"

namespace lw {
namespace {

using archive::SizeTable;
using sizes::Resource;
using Fit = SizeUpdate::Need::Fit;

constexpr std::string_view kOutside = "it is not among the game's files";

archive::Peeled peelTable(const std::string& name, Bytes table,
                          const archive::Dictionaries& dictionaries) {
  try {
    return archive::peel(std::move(table), {}, dictionaries);
  } catch (const archive::MissingDictionary&) {
    throw;
  } catch (const Error& error) {
    throw InvalidFile(name, error);
  }
}

SizeTable readTable(const std::string& name, ByteView bare, bool wasWrapped) {
  try {
    return SizeTable(bare);
  } catch (const Error& error) {
    throw InvalidFile(name, error, wasWrapped ? " (counting in the unwrapped bytes)" : "");
  }
}

bool hasRoot(const Place& place) { return place.edition.platform != nullptr; }

uint64_t hashOfCopy(const Resource& resource) {
  return hashNumber(digestOf(resource.name)) ^ digestOf(resource.bytes);
}

// A Wii U finds a file in any letter case, but the game looks its entry up as it spells it.
Resource resourceAt(const SizeTable& table, const Place& place, ByteView file) {
  const Edition edition = archive::editionOf(table.game());
  const std::string path =
      table.game() == SizeTable::Game::BotwWiiU
          ? sizes::listedSpelling(table, place).value_or(sizes::usualSpelling(place.path))
          : place.path;
  return {.name = sizeEntryName(edition, path, place.dlc),
          .rule = sizeRuleOf(edition, path),
          .bytes = file};
}

// A text, a picture or an unknown file where the game keeps none: rules.txt, exefs/main.npdm.
bool isStray(const SizeTable& table, const Place& place, const Resource& resource) {
  if (table.find(resource.name)) return false;
  const size_t slash = place.path.find('/');
  if (slash != std::string::npos && (hasRoot(place) || isTopFolder(place.path.substr(0, slash)))) {
    return false;
  }
  return resource.rule.isFallback || hasEnding(place.path, ".txt") ||
         hasEnding(place.path, ".png") || hasEnding(place.path, ".jpg");
}

// Works out what one file needs, apart from the update, so that a failure changes nothing.
class Surveyor {
 public:
  explicit Surveyor(const SizeTable& table) : table_(&table) {}

  void refuseIf(const std::string& path, const std::optional<std::string>& mismatch) const {
    if (mismatch) throw InvalidFile(path, Error(butTheTable(*mismatch)));
  }

  void skip(const std::string& path, std::string_view reason) {
    result.skipped.push_back({path, std::string(reason)});
  }

  void fail(const std::string& path, std::string_view cause) {
    skip(path, cause);
    warn(path, lw::format("this file may crash the game, as it cannot be sized: {}", cause));
  }

  void measure(const Resource& resource) {
    const auto mismatch =
        sizes::mismatchOfContent(resource.bytes, archive::editionOf(table_->game()));
    if (!resource.isMember) refuseIf(resource.path, mismatch);
    if (mismatch) warn(resource.path, butTheTable(*mismatch));
    if (!resource.hasName) throw Error("the pack does not hold its name");

    const std::optional<uint32_t> entry = table_->find(resource.name);
    const SizeRule::Entry kind = resource.rule.entry;
    if (kind == SizeRule::Entry::Never || (kind != SizeRule::Entry::Needed && !entry)) {
      skip(resource.path, "the game loads it without an entry");
    } else if (kind == SizeRule::Entry::NoFormula) {
      const Fit fit = *entry < resource.bytes.size() ? Fit::TooSmall : Fit::Unsure;
      result.needs.push_back({resource.path, resource.name, entry, std::nullopt, fit});
    } else {
      const SizeRange range = sizeRangeOf(resource.rule, resource.bytes);
      if (range.enough > UINT32_MAX) throw Error("it is too large for an entry");
      result.needs.push_back({resource.path, resource.name, entry,
                              static_cast<uint32_t>(range.enough), fitOf(entry, range)});
    }
  }

  // A Switch does not, but some emulators find such a file, and the user is likely to rename it.
  void coverListedSpelling(const Place& place, Resource resource) {
    const std::optional<std::string> listed = sizes::listedSpelling(*table_, place);
    if (table_->game() == SizeTable::Game::BotwWiiU || !listed || listed == place.path) return;
    warn(resource.path, lw::format("the game's file is {}, and a Switch minds letter case; rename "
                                   "this file to replace that one",
                                   printable(*listed)));
    resource.name = sizeEntryName(archive::editionOf(table_->game()), *listed, place.dlc);
    measure(resource);
  }

  SizeUpdate::Survey result;

 private:
  Fit fitOf(std::optional<uint32_t> entry, SizeRange range) const {
    if (!entry) return table_->game() == SizeTable::Game::Totk ? Fit::TooSmall : Fit::Unsure;
    if (*entry >= range.enough) return Fit::Enough;
    return *entry < range.least ? Fit::TooSmall : Fit::Unsure;
  }

  std::string butTheTable(std::string_view mismatch) const {
    return lw::format("{}, but the size table is that of {}", mismatch,
                      archive::titleOf(table_->game()));
  }

  void warn(const std::string& path, std::string message) {
    result.warnings.push_back({Severity::Warning, path, std::move(message)});
  }

  const SizeTable* table_;
};

}  // namespace

SizeUpdate::SizeUpdate(const std::string& name, Bytes table,
                       const archive::Dictionaries& dictionaries)
    : SizeUpdate(name, peelTable(name, std::move(table), dictionaries), dictionaries) {}

SizeUpdate::SizeUpdate(const std::string& name, archive::Peeled peeled,
                       const archive::Dictionaries& dictionaries)
    : dictionaries_(&dictionaries),
      layers_(std::move(peeled.layers)),
      table_(readTable(name, peeled.content, !layers_.empty())) {}

std::vector<SizeUpdate::Located> SizeUpdate::locate(std::string_view folder,
                                                    std::span<const std::string> paths) const {
  std::vector<Located> files;
  for (const std::string& path : paths) {
    if (!isLitter(path)) files.push_back({path, sizes::locate(table_, folder, path)});
  }
  if (std::ranges::any_of(files, [](const Located& file) { return hasRoot(*file.place); })) {
    for (Located& file : files) {
      if (!hasRoot(*file.place)) file.place.reset();
    }
  }
  return files;
}

void SizeUpdate::collect(const Place& place, ByteView file, Copies& copies) const {
  const auto take = [&](const Resource& resource) {
    copies.insert(hashOfCopy(resource));
    return true;
  };
  // What cannot be read vouches for nothing.
  sizes::visitResources(edition(), *dictionaries_, resourceAt(table_, place, file), place.dlc,
                        {take, [](const std::string& /*path*/, const Error& /*cause*/) {}});
}

void SizeUpdate::trust(const Place& place, ByteView file) { collect(place, file, trusted_); }

SizeUpdate::Survey SizeUpdate::survey(const Place& place, ByteView file,
                                      std::optional<ByteView> original,
                                      std::string_view shownAs) const {
  Resource top = resourceAt(table_, place, file);
  top.path = shownAs.empty() ? place.root + place.path : std::string(shownAs);
  Surveyor surveyor(table_);
  if (isSizeTableName(place.path) || isStray(table_, place, top)) {
    surveyor.skip(top.path, isSizeTableName(place.path) ? "it is a size table" : kOutside);
    return std::move(surveyor.result);
  }
  surveyor.refuseIf(top.path, sizes::mismatchOfPlace(place, edition()));

  Copies originals;
  if (original) collect(place, *original, originals);
  const auto take = [&](const Resource& resource) {
    const uint64_t copy = hashOfCopy(resource);
    if (trusted_.contains(copy) || originals.contains(copy)) return false;
    surveyor.measure(resource);
    if (!resource.isMember) surveyor.coverListedSpelling(place, resource);
    return true;
  };
  const auto fail = [&](const std::string& path, const Error& cause) {
    surveyor.fail(path, cause.what());
  };
  sizes::visitResources(edition(), *dictionaries_, std::move(top), place.dlc, {take, fail});
  return std::move(surveyor.result);
}

void SizeUpdate::add(const Place& place, ByteView file, std::optional<ByteView> original,
                     std::string_view shownAs) {
  if (original) trust(place, *original);
  Survey found = survey(place, file, std::nullopt, shownAs);
  for (const Need& need : found.needs) record(need);
  std::ranges::move(found.skipped, std::back_inserter(skipped_));
  append(warnings_, std::move(found.warnings));
}

void SizeUpdate::add(std::string_view path, ByteView file, std::optional<ByteView> original) {
  const Place place = sizes::locate(table_, "", path);
  if (!isLitter(place.path) && !containsIgnoringCase(place.root, "__MACOSX/")) {
    add(place, file, original, path);
  }
}

void SizeUpdate::skipOutside(std::string path) {
  skipped_.push_back({std::move(path), std::string(kOutside)});
}

void SizeUpdate::record(const Need& need) {
  if (!need.needed) {
    if (removedNames_.insert(need.name).second) removed_.push_back({need.name, *need.entry});
    return;
  }
  const auto [index, added] = entryByName_.try_emplace(need.name, entries_.size());
  if (added) entries_.push_back({need.name, need.entry});
  Entry& entry = entries_[index->second];
  entry.needed = std::max(entry.needed, *need.needed);
  entry.raised = !entry.before || entry.needed > *entry.before;
}

bool SizeUpdate::changed() const {
  return !removed_.empty() || std::ranges::any_of(entries_, &Entry::raised);
}

Bytes SizeUpdate::bare() const {
  SizeTable table = table_;
  for (const Entry& entry : entries_) table.raise(entry.name, entry.needed);
  // Last, because a name that shares its CRC with one of these must not bring a small entry back.
  for (const Removed& entry : removed_) table.remove(entry.name);
  return table.write();
}

Bytes SizeUpdate::save(std::string_view name) const {
  const Compression compression = compressionOfName(name);
  if (compression == Compression::None) {
    return isSizeTableName(name) ? bare() : archive::restore(layers_, bare(), *dictionaries_);
  }
  const bool isYaz0 = compression == Compression::Yaz0;
  if (isYaz0 != edition().game->habits.usesYaz0) {
    throw InvalidFile(
        std::string(name),
        Error(lw::format("the size table of {} has a name that ends in {}",
                         archive::titleOf(game()), isYaz0 ? ".rsizetable.zs" : ".srsizetable")));
  }
  const archive::Layer fresh{isYaz0 ? archive::LayerKind::Yaz0 : archive::LayerKind::Zstd};
  const bool cameSo = layers_.size() == 1 && layers_[0].kind == fresh.kind;
  return archive::restore({cameSo ? layers_.data() : &fresh, 1}, bare(), *dictionaries_);
}

}  // namespace lw
