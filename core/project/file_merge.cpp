#include "project/file_merge.h"

#include <algorithm>

#include "base/format.h"
#include "project/archive/descent.h"

namespace lw {
namespace {

std::string within(const std::string& name, const std::string& inner) {
  return inner.empty() ? name : name + "//" + inner;
}

}  // namespace

bool sameMeaning(const Catalogue& catalogue, ByteView one, ByteView other) {
  if (one == other) return true;
  const Format* bare = catalogue.ofBinary(one);
  if (bare != nullptr && bare->arePlainlySame(one, other)) return true;
  bool same = false;
  Problems damage;
  collectDamage(damage, "", [&] {
    File first = unwrapCounted(catalogue, "", one);
    File second = unwrapCounted(catalogue, "", other);
    const Format* format = catalogue.ofBinary(first.bare);
    same = first.bare == second.bare ||
           (format != nullptr && format != bare && format->arePlainlySame(first.bare, second.bare));
    if (same || format == nullptr || format != catalogue.ofBinary(second.bare)) return;
    const ModelPtr a = catalogue.read(first, *format);
    const ModelPtr b = catalogue.read(second, *format);
    same = a->variant({}).kind == b->variant({}).kind && a->means(*b);
  });
  return same;
}

FileMerge::FileMerge(const Catalogue& catalogue, std::string name, std::optional<ByteView> original,
                     const std::vector<FileVersion>& versions, bool originalIsElsewhere)
    : catalogue_(&catalogue), name_(std::move(name)), original_(original) {
  std::vector<size_t> placers = sortVersions(versions);
  if (!originalIsElsewhere) placers.clear();
  addChanges(placers, Change::Kind::Add);
  if (original || contents_.size() > 1) compareByValue();
  if (!merging_ && contents_.size() > 1) joinRecompressed();

  Conflict::Side changers;
  if (merging_) {
    for (size_t i = placers.size(); i < changes_.size(); ++i) changers.changes.push_back(i);
  } else {
    Conflict whole = {"", "given different contents, which cannot be merged", {}, name_};
    for (const Content& content : contents_) {
      whole.sides.push_back(
          addChanges(content.mods, original ? Change::Kind::Set : Change::Kind::Add));
      std::ranges::copy(whole.sides.back().changes, std::back_inserter(changers.changes));
    }
    if (whole.sides.size() > 1) conflicts_.push_back(std::move(whole));
  }
  for (const Content& content : contents_)
    std::ranges::copy(content.mods, std::back_inserter(changers.mods));
  std::ranges::sort(changers.mods);

  const Conflict::Side removal = addChanges(removers_, Change::Kind::Remove);
  if (removers_.empty() || contents_.empty()) return;
  conflicts_.push_back(
      {"", "removed by one mod and changed by another", {removal, changers}, name_});
  std::ranges::sort(conflicts_.back().sides, {}, &Conflict::Side::mods);
}

// Into removers and contents. Gives the mods whose version means the original.
std::vector<size_t> FileMerge::sortVersions(std::span<const FileVersion> versions) {
  std::vector<size_t> keepers;
  for (const auto& [mod, stored] : versions) {
    if (!stored) {
      if (original_) removers_.push_back(mod);
    } else if (original_ && sameMeaning(*catalogue_, *original_, *stored)) {
      keepers.push_back(mod);
    } else if (const auto same = std::ranges::find(contents_, *stored, &Content::stored);
               same != contents_.end()) {
      same->mods.push_back(mod);
    } else {
      contents_.push_back({*stored, {mod}});
    }
  }
  return keepers;
}

Binary FileMerge::open(ByteView stored) const {
  File file = unwrapCounted(*catalogue_, name_, stored);
  ModelPtr model = catalogue_->readAny(file);
  return {std::move(model), {}, std::move(file.layers)};
}

// A damaged version, or one of another kind, leaves the file one value.
void FileMerge::compareByValue() {
  if (contents_.empty()) return;
  std::vector<ModelPtr> models;
  std::vector<size_t> mods;
  Problems damage;
  const bool isRead = collectDamage(damage, name_, [&] {
    // Whichever mod comes first, a new file has the layout of the same one.
    base_ = open(original_.value_or(std::ranges::min(contents_, {}, &Content::stored).stored));
    if (!base_.model) return;
    const Variant variant = base_.model->variant({});
    mayTakeWhole_ = contents_.size() == 1;
    for (const Content& content : contents_) {
      const ModelPtr model = open(content.stored).model;
      if (!model || model->variant({}).kind != variant.kind) return;
      mayTakeWhole_ &= model->format().agree(model->variant({}), variant);
      models.insert(models.end(), content.mods.size(), model);
      std::ranges::copy(content.mods, std::back_inserter(mods));
    }
    const ModelPtr start = original_ ? base_.model : base_.model->emptied();
    if (start) merging_ = start->merge(models);
  });
  if (!isRead || !merging_) return;

  std::vector<Change> changes = merging_->changes();
  std::vector<Conflict> conflicts = merging_->conflicts();
  for (Change& change : changes) {
    change.mod = mods[change.mod];
    change.file = within(name_, change.file);
  }
  for (Conflict& conflict : conflicts) {
    conflict.file = within(name_, conflict.file);
    for (Conflict::Side& side : conflict.sides) {
      for (size_t& mod : side.mods) mod = mods[mod];
      std::ranges::sort(side.mods);
    }
  }
  appendMerge(changes_, conflicts_, changes, conflicts);
}

// Whichever mod comes first, the same one of the compressions is kept.
void FileMerge::joinRecompressed() {
  std::map<Bytes, size_t> placeOfBare;
  std::vector<Content> joined;
  for (Content& content : contents_) {
    Bytes bare(content.stored);
    Problems damage;
    collectDamage(damage, name_,
                  [&] { bare = unwrapCounted(*catalogue_, name_, content.stored).bare; });
    const auto [place, isNew] = placeOfBare.try_emplace(std::move(bare), joined.size());
    if (isNew) joined.push_back({content.stored});
    Content& same = joined[place->second];
    same.stored = std::min(same.stored, content.stored);
    std::ranges::copy(content.mods, std::back_inserter(same.mods));
    std::ranges::sort(same.mods);
  }
  contents_ = std::move(joined);
}

Conflict::Side FileMerge::addChanges(std::span<const size_t> mods, Change::Kind kind) {
  Conflict::Side side = {{mods.begin(), mods.end()}};
  for (const size_t mod : mods) {
    side.changes.push_back(changes_.size());
    changes_.push_back({.mod = mod, .kind = kind, .file = name_});
  }
  return side;
}

std::optional<Bytes> FileMerge::combine(std::span<const size_t> sides, Problems& warnings) const {
  if (!removers_.empty() &&
      (contents_.empty() || conflicts_.back().sides[sides.back()].mods == removers_)) {
    return std::nullopt;
  }
  if (contents_.empty()) return original_ ? std::optional<Bytes>(*original_) : std::nullopt;
  if (!merging_) return Bytes(contents_[contents_.size() > 1 ? sides.front() : 0].stored);

  Edited merged = merging_->combine(sides.first(merging_->conflicts().size()));
  append(warnings, std::move(merged.warnings));
  if (mayTakeWhole_) return Bytes(contents_.front().stored);
  Bytes bare = inFile(name_, [&] { return merged.model->build({base_.model, {}, {}, name_}); });
  return catalogue_->vfs().wrap(name_, base_.layers, std::move(bare));
}

void appendMerge(std::vector<Change>& changes, std::vector<Conflict>& conflicts,
                 std::span<const Change> moreChanges, std::span<const Conflict> moreConflicts) {
  for (Conflict conflict : moreConflicts) {
    for (Conflict::Side& side : conflict.sides) {
      for (size_t& change : side.changes) change += changes.size();
    }
    conflicts.push_back(std::move(conflict));
  }
  changes.insert(changes.end(), moreChanges.begin(), moreChanges.end());
}

size_t preferredSide(const Conflict& conflict, bool last) {
  const auto rank = [&](const Conflict::Side& side) {
    return last ? std::ranges::max(side.mods) : SIZE_MAX - std::ranges::min(side.mods);
  };
  return static_cast<size_t>(std::ranges::max_element(conflict.sides, {}, rank) -
                             conflict.sides.begin());
}

}  // namespace lw
