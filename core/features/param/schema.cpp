#include "features/param/schema.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "features/param/schema_reader.h"

namespace lw::param {
namespace {

struct SideFile {
  std::string_view key;
  std::string_view name;
};

constexpr auto kSideFiles = std::to_array<SideFile>({
    {kAccessorKey, "pp__PropAccessors.json"},
    {kPropEnumMapKey, "pp__PropEnumMap.json"},
    {kObjectEnumMapKey, "pp__TypedParamEnumMap.json"},
});

}  // namespace

Inheritance Member::assumedInheritance() const {
  if (shape == Shape::Buffer) {
    if (!inheritance || *inheritance != Inheritance::Merge) {
      return inheritance.value_or(Inheritance::Replace);
    }
    return holdsObjects() ? Inheritance::Replace : Inheritance::Add;
  }
  return inheritance.value_or(holdsObjects() ? Inheritance::Merge : Inheritance::Add);
}

std::string describe(const Member& member) {
  std::string element = member.holdsObjects() ? member.className : describe(member.type);
  switch (member.shape) {
    case Shape::Buffer:
      return member.count > 0 ? format("list of {} × {}", member.count, element)
                              : "list of " + element;
    case Shape::Map: return "map of " + element;
    case Shape::EnumMap: return "enum map of " + element;
    default: return element;
  }
}

const Member* Class::find(std::string_view member) const {
  const auto found = std::ranges::lower_bound(members, member, std::less<>(), &Member::name);
  return found != members.end() && found->name == member ? &*found : nullptr;
}

bool Class::skips(std::string_view member) const {
  return std::ranges::binary_search(skipped, member, std::less<>());
}

std::vector<std::string> Schema::add(std::string_view text) {
  SchemaFile file = readSchemaFile(text, defaults_);
  if (!file.classes.empty()) classes_ = std::move(file.classes);
  for (auto& [key, entry] : file.sideEntries) sideEntries_[key] = std::move(entry);
  applySideFiles();
  return std::move(file.notes);
}

bool Schema::looksLikeSchema(std::string_view text) {
  const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  const size_t start = text.find_first_not_of(" \t\r\n");
  return start != std::string_view::npos && text[start] == '{' &&
         (has("\"Props\"") || has("\"Composites\"") || has("\"Embeds\"") ||
          std::ranges::any_of(kSideFiles, has, &SideFile::key));
}

void Schema::applySideFiles() {
  for (auto& [name, type] : classes_) {
    for (Member& member : type.members) {
      const auto found = sideEntries_.find(member.sideKey);
      if (found == sideEntries_.end()) continue;
      if (member.shape == Shape::Prop) {
        member.type.names = found->second.names;
      } else {
        member.keys = found->second.names;
        member.fallback = found->second.fallback;
      }
    }
  }
}

const Class* Schema::find(std::string_view name) const {
  const auto found = classes_.find(name);
  return found != classes_.end() ? &found->second : nullptr;
}

bool Schema::derives(const Class& derived, std::string_view base) const {
  constexpr size_t kMaxBases = 64;
  const Class* at = &derived;
  for (size_t step = 0; at != nullptr && step < kMaxBases; ++step) {
    if (!at->base || at->name == base || *at->base == base) return true;
    at = find(*at->base);
  }
  return false;
}

std::vector<std::string_view> Schema::missingFiles() const {
  std::vector<std::string_view> missing;
  if (classes_.empty()) missing.emplace_back("pp__TypedParam.json");
  for (const SideFile& side : kSideFiles) {
    const auto given = sideEntries_.lower_bound(side.key);
    if (given != sideEntries_.end() && given->first.starts_with(side.key)) continue;
    const auto needsIt = [&](const auto& entry) {
      return std::ranges::any_of(entry.second.members, [&](const Member& member) {
        return member.sideKey.starts_with(side.key);
      });
    };
    if (std::ranges::any_of(classes_, needsIt)) missing.push_back(side.name);
  }
  return missing;
}

}  // namespace lw::param
