#include <algorithm>
#include <list>

#include "base/format.h"
#include "base/unpack_limits.h"
#include "formats/byml/binary/reader.h"
#include "workspace/byml_tree_members.h"
#include "workspace/loaded_database.h"
#include "workspace/target.h"

namespace lw {
namespace {

using archive::Layer;
using archive::Sarc;

// What a new member takes from the archive that it goes into.
using Neighbours = std::optional<byml::Format>;

Neighbours formatOfMembers(const Sarc& sarc) {
  const auto found =
      std::ranges::find_if(sarc.members(), byml::looksLikeByml, &Sarc::Member::content);
  if (found != sarc.members().end()) {
    const ByteOrder order = found->content[0] == 'B' ? ByteOrder::Big : ByteOrder::Little;
    const auto version = static_cast<uint8_t>(found->content[order == ByteOrder::Big ? 3 : 2]);
    return byml::Format{version, order};
  }
  // Version 7 came long after the last big-endian console.
  return sarc.order() == ByteOrder::Big ? Neighbours({2, ByteOrder::Big}) : std::nullopt;
}

bool isYaz0Archive(std::string_view name) {
  const std::string_view ending = name.substr(std::min(name.rfind('.'), name.size()));
  return ending.starts_with(".s") && ending != ".sarc";
}

class Rebuilder {
 public:
  Rebuilder(Workspace& workspace, const TreeSource& source)
      : workspace_(&workspace), source_(&source) {}

  // Errors are collected, so that one run shows those of every file.
  Bytes rebuild(const std::string& path, std::span<const std::string> parts,
                const InputFile* original, const Neighbours& neighbours, size_t depth) {
    try {
      const bool isFolder =
          std::ranges::all_of(parts, [](const std::string& part) { return part.starts_with('/'); });
      if (isFolder) return rebuildArchive(path, parts, original, depth);
      if (parts.size() > 1) {
        throw Error(format("{} and {} stand for the same file; remove one",
                           quoted(path + parts.front()), quoted(path + parts.back())));
      }
      InputFile file{path + parts[0], source_->read(path + parts[0])};
      if (parts[0].empty()) return asItIs(std::move(file), original);
      const TextFile text = Workspace::readText(std::move(file), "this file");
      return hasEnding(parts[0], kXLinkTextEnding) ? rebuildDatabase(path, text, original)
                                                   : rebuildByml(path, text, original, neighbours);
    } catch (const archive::MissingDictionary&) {
      throw;
    } catch (const InvalidFile& invalid) {
      append(problems, invalid.problems);
    } catch (const Error& error) {
      problems.push_back({Severity::Error, path, error.what()});
    }
    return {};
  }

  Problems problems;

 private:
  const archive::Dictionaries& dictionaries() const { return workspace_->dictionaries(); }

  Bytes asItIs(InputFile file, const InputFile* original) {
    if (original == nullptr && (hasEnding(file.name, ".yml") || hasEnding(file.name, ".yaml"))) {
      problems.push_back({Severity::Warning, file.name,
                          "this is copied as text; to build it, name it like NAME.bgyml.yml or "
                          "NAME.byml.yml"});
    }
    return std::move(file.bytes);
  }

  Bytes rebuildByml(const std::string& path, const TextFile& text, const InputFile* original,
                    const Neighbours& neighbours) {
    if (original == nullptr) {
      BymlTarget target{nullptr, source_->game, source_->platform};
      if (!hasEnding(path, ".bgyml")) target.format = neighbours;
      BuiltByml built = buildYaml(text, target, path);
      append(problems, std::move(built.warnings));
      return archive::restore(bymlLayers(path, {}, source_->useDictionary), std::move(built.bytes),
                              dictionaries());
    }
    const BymlFile base = openByml(*original, dictionaries());
    // Quicker, and it lets a file with a repeated key stay as it is.
    if (toYaml(base) == text.text) return original->bytes;
    BuiltByml built = buildYaml(text, {&base}, path);
    append(problems, std::move(built.warnings));
    if (built.bytes == base.bytes) return original->bytes;
    return restore(base.layers, std::move(built.bytes));
  }

  Bytes rebuildDatabase(const std::string& path, const TextFile& text, const InputFile* original) {
    const Target target = original != nullptr ? Target{workspace_->open(*original).binary}
                                              : Target{nullptr, source_->game, source_->platform};
    if (!target.isKnown()) throw Error("the original has no such database, so give the game");
    const LoadedDatabase loaded(
        *workspace_, {nullptr, text}, target,
        target.base ? LoadedDatabase::Warnings::New : LoadedDatabase::Warnings::None);
    loaded.requireValid();
    append(problems, loaded.problems());
    Bytes bytes = loaded.buildBinary();
    if (!target.base) return restore(layersOver(saveKindOf(path), {}, true), std::move(bytes));
    if (bytes == target.base->baseline.bytes) return original->bytes;
    return restore(target.base->layers, std::move(bytes));
  }

  Bytes restore(std::span<const Layer> layers, Bytes content) const {
    return archive::restore(layersOver(SaveKind::Original, layers, source_->useDictionary),
                            std::move(content), dictionaries());
  }

  static std::vector<std::string> withoutSlashes(std::span<const std::string> parts) {
    std::vector<std::string> paths;
    for (const std::string& part : parts) paths.push_back(part.substr(1));
    return paths;
  }

  Bytes createArchive(const std::string& path, std::span<const std::string> parts, size_t depth) {
    const bool isYaz0 = isYaz0Archive(path);
    if (isYaz0 && source_->platform == nullptr) {
      throw Error("the original has no such archive, so give the game and the platform");
    }
    const Originals none{[](const std::string&) { return std::optional<Content>(); },
                         [](const std::string&) { return false; }};
    std::list<Bytes> contents;
    std::vector<Sarc::NewMember> members;
    for (const auto& [stem, group] : groupByFile(withoutSlashes(parts), none)) {
      contents.push_back(rebuild(format("{}/{}", path, stem), group, nullptr, {}, depth + 1));
      members.push_back({unescapeMemberName(stem), contents.back()});
    }
    const ByteOrder order =
        source_->platform != nullptr ? source_->platform->order : ByteOrder::Little;
    std::vector<Layer> layers;
    if (isYaz0) layers.push_back({archive::LayerKind::Yaz0});
    if (hasEnding(path, ".zs")) {
      layers.push_back({archive::LayerKind::Zstd,
                        hasEnding(path, ".pack.zs") ? kPackDictionary : kGeneralDictionary});
    }
    // Odyssey's archives ask for the most.
    return restore(layers, Sarc::create(members, order, hasEnding(path, ".szs") ? 0x80 : 8));
  }

  Bytes rebuildArchive(const std::string& path, std::span<const std::string> parts,
                       const InputFile* original, size_t depth) {
    if (depth > archive::kMaxLayers) throw Error("archives nest too deep here");
    if (original == nullptr) return createArchive(path, parts, depth);
    const archive::Peeled peeled =
        archive::peel(original->bytes, archive::splitMember(original->member), dictionaries());
    if (!archive::isArchive(peeled.content)) {
      throw Error(format("this is a folder, but {} is not an archive", quoted(original->name)));
    }
    const Sarc sarc(peeled.content);
    const TreeMembers old(sarc, dictionaries());
    HashMap<std::string_view, size_t> indexOf;
    for (size_t i = 0; i < old.entries.size(); ++i) indexOf[old.entries[i].path] = i;
    const auto contentAt = [&](const std::string& at) {
      const auto found = indexOf.find(at);
      return found != indexOf.end() ? std::optional(old.entries[found->second].content)
                                    : std::nullopt;
    };
    const TreeGroups groups =
        groupByFile(withoutSlashes(parts),
                    {contentAt, [&](const std::string& at) { return old.names.isFolder(at); }});

    const Neighbours neighbours = formatOfMembers(sarc);
    std::list<Bytes> contents;
    std::vector<Sarc::NewMember> members;
    bool changed = groups.size() != old.entries.size();
    for (const auto& [stem, group] : groups) {
      const auto found = indexOf.find(stem);
      const Sarc::Member* member =
          found != indexOf.end() ? &sarc.members()[found->second] : nullptr;
      const std::string name = member != nullptr ? member->name : unescapeMemberName(stem);
      const InputFile before{format("{}//{}", original->name, name),
                             member != nullptr ? Bytes(member->content) : Bytes()};
      contents.push_back(rebuild(format("{}/{}", path, stem), group,
                                 member != nullptr ? &before : nullptr, neighbours, depth + 1));
      members.push_back({name, contents.back()});
      changed = changed || member == nullptr || contents.back() != member->content;
    }
    for (const TreeMembers::Entry& entry : old.entries) {
      if (groups.contains(entry.path)) continue;
      problems.push_back({Severity::Warning, path,
                          format("{} is not in this folder, so it is removed from the archive",
                                 quoted(entry.path))});
    }
    if (!changed || countErrors(problems) > 0) return original->bytes;
    return restore(peeled.layers, sarc.withMembers(members));
  }

  Workspace* workspace_;
  const TreeSource* source_;
};

}  // namespace

Rebuilt rebuildFromTree(Workspace& workspace, const TreeSource& source, const std::string& path,
                        std::span<const std::string> parts, const InputFile* original) {
  Rebuilder rebuilder(workspace, source);
  Bytes bytes = rebuilder.rebuild(path, parts, original, {}, 0);
  if (countErrors(rebuilder.problems) > 0) throw InvalidFile(std::move(rebuilder.problems));
  return {std::move(bytes), std::move(rebuilder.problems)};
}

}  // namespace lw
