#include "features/params/param_files.h"

#include <array>

#include "base/format.h"
#include "features/param/paths.h"
#include "formats/byml/binary/reader.h"
#include "formats/byml/typing.h"

namespace lw {
namespace {

using State = HostFile::State;

constexpr const char* kResidentPack = "Pack/ResidentCommon.pack.zs";
constexpr const char* kBootupPack = "Pack/Bootup.Nin_NX_NVN.pack.zs";

std::vector<ParamPath> placesFor(const std::string& resource, const std::string& archive) {
  std::vector<ParamPath> places;
  if (!archive.empty()) places.push_back({archive, resource});
  for (const char* shared : {kResidentPack, kBootupPack, ""}) {
    if (archive.empty() || shared != archive) places.push_back({shared, resource});
  }
  return places;
}

param::File parseParams(const Catalogue& catalogue, std::string name, std::string resource,
                        Bytes bytes) {
  param::File file;
  if (byml::looksLikeByml(bytes)) {
    try {
      byml::Baseline binary = byml::readBinary(bytes);
      file = {std::move(name), std::move(resource)};
      file.parsed = {std::move(binary.document), {}, std::move(binary.flaws)};
      file.offsets = std::move(binary.offsets);
      file.offsets.resize(file.parsed.document.nodes().size());
    } catch (const Error& error) {
      throw InvalidFile(name, error);
    }
  } else {
    TextFile text = catalogue.readText({name, {}, {}, std::move(bytes)}, "a file that is not BYML");
    file = parseParamText(std::move(name), std::move(resource), std::move(text.text));
    byml::settleTypes(file.parsed, {});
    if (countErrors(file.parsed.diagnostics) > 0) {
      throw InvalidFile(problemsInText(file.name, file.text, file.parsed.diagnostics));
    }
  }
  const byml::Type root = file.root().type();
  if (root != byml::Type::Dictionary && root != byml::Type::Null) {
    throw InvalidFile(
        file.name, Error(lw::format("this is not a parameter file: it holds {}, not a dictionary",
                                    byml::describe(root))));
  }
  return file;
}

std::string describeFault(const InvalidFile& invalid) {
  const Problem& first = invalid.problems.front();
  const std::string line = first.position ? lw::format(":{}", first.position->line) : "";
  return lw::format("{}{}: {}", printable(first.file), line, first.message);
}

}  // namespace

ParamPath ParamPath::split(std::string_view path) {
  const size_t at = path.rfind("//");
  if (at == std::string_view::npos) return {"", std::string(path)};
  return {std::string(path.substr(0, at)), std::string(path.substr(at + 2))};
}

param::File parseParamText(std::string name, std::string resource, std::string text) {
  byml::ParsedYaml parsed = byml::parseYaml(text);
  return {std::move(name), std::move(resource), std::move(parsed), std::move(text)};
}

Bytes ParamFiles::unwrap(const HostFile& file) {
  const auto peel = [&] { return catalogue_->vfs().unwrap(file.name, file.bytes).bare; };
  try {
    return peel();
  } catch (const archive::MissingDictionary&) {
    const HostFile dictionary = source_(std::string(archive::kDictionaryPath));
    if (dictionary.state != State::Present) throw;
    catalogue_->vfs().addDictionary(dictionary.name, dictionary.bytes);
    return peel();
  }
}

const ParamFiles::Archive& ParamFiles::openArchive(const std::string& path) {
  std::unique_ptr<Archive>& known = archives_[path];
  if (known && known->file.state != State::Pending) return *known;
  auto opened = std::make_unique<Archive>();
  HostFile& file = opened->file = read(ParamPath::split(path));
  if (file.state == State::Present) {
    file.bytes = unwrap(file);
    try {
      if (!archive::isArchive(file.bytes))
        throw Error(0, "this is not an archive: it is " + catalogue_->describe(file.bytes));
      for (const archive::Sarc::Member& member : opened->sarc.emplace(file.bytes).members()) {
        opened->members.emplace(member.name, member.content);
      }
    } catch (const Error& error) {
      throw InvalidFile(file.name, error);
    }
  }
  known = std::move(opened);
  return *known;
}

HostFile ParamFiles::read(const ParamPath& path) {
  if (path.archive.empty()) return source_(path.resource);
  const Archive& archive = openArchive(path.archive);
  if (archive.file.state == State::Folder) return source_(path.joined());
  if (archive.file.state != State::Present) return {archive.file.state};
  const auto found = archive.members.find(path.resource);
  if (found == archive.members.end()) return {};
  return {State::Present, archive.file.name + "//" + path.resource, Bytes(found->second)};
}

const param::File* ParamFiles::openIfPresent(const ParamPath& path) {
  if (const auto known = files_.find(path.joined()); known != files_.end()) {
    return known->second.get();
  }
  const HostFile found = read(path);
  if (found.state == State::Folder) throw InvalidFile(found.name, Error("this is a folder"));
  if (found.state != State::Present) return nullptr;
  Bytes bytes = unwrap(found);
  if (archive::isArchive(bytes)) {
    throw InvalidFile(found.name,
                      Error("this is an archive; name a file in it, as ARCHIVE//member"));
  }
  auto file = std::make_unique<param::File>(
      parseParams(*catalogue_, found.name, path.resource, std::move(bytes)));
  return (files_[path.joined()] = std::move(file)).get();
}

const param::File& ParamFiles::open(const ParamPath& path) {
  if (const param::File* file = openIfPresent(path)) return *file;
  if (!path.archive.empty()) {
    const Archive& archive = openArchive(path.archive);
    try {
      // It offers the nearest names.
      if (archive.sarc) archive.sarc->member(path.resource);
    } catch (const Error& error) {
      throw InvalidFile(archive.file.name, error);
    }
  }
  throw InvalidFile(path.joined(), Error("there is no such file"));
}

param::Resolver::Lookup ParamFiles::find(const std::string& resource, const std::string& archive) {
  param::Resolver::Lookup lookup;
  for (const ParamPath& place : placesFor(resource, archive)) {
    const param::File* file = nullptr;
    try {
      file = openIfPresent(place);
    } catch (const InvalidFile& invalid) {
      // A later copy must not stand in for the one that the game would take.
      if (lookup.file == nullptr) return {nullptr, "cannot be read: " + describeFault(invalid)};
    }
    if (lookup.file == nullptr) lookup.file = file;
    if (file != nullptr && !sameValue(file->root(), lookup.file->root())) {
      lookup.remark = lw::format("is taken from {}, but {} differs, and the game may take either",
                                 printable(lookup.file->name), printable(file->name));
    }
  }
  if (lookup.file != nullptr) return lookup;
  if (hasSharedPacks()) return {nullptr, "was not found"};
  return {nullptr,
          lw::format("was not found, nor was the game's {}, which may hold it", kResidentPack)};
}

bool ParamFiles::exists(const ParamPath& path) {
  const State state = read(path).state;
  return state == State::Present || state == State::Folder;
}

std::optional<ParamPath> ParamFiles::locateResource(const std::string& resource,
                                                    const std::string& archive) {
  std::vector<ParamPath> places = placesFor(resource, archive);
  if (!resource.ends_with(".bgyml")) places.push_back({"", resource + ".zs"});
  for (const ParamPath& place : places) {
    if (exists(place)) return place;
  }
  return std::nullopt;
}

std::optional<ParamPath> ParamFiles::locate(std::string_view reference,
                                            const std::string& archive) {
  for (const std::string& resource : param::linkedResources(reference)) {
    ParamPath actor = {param::packOfActor(resource), resource};
    if (!actor.archive.empty() && exists(actor)) return actor;
    if (std::optional<ParamPath> place = locateResource(resource, archive)) return place;
  }
  return std::nullopt;
}

bool ParamFiles::hasSharedPacks() {
  const State state = openArchive(kResidentPack).file.state;
  return state == State::Present || state == State::Folder;
}

std::vector<std::string> ParamFiles::membersOf(const std::string& archive) {
  const Archive& opened = openArchive(archive);
  if (opened.file.state == State::Absent)
    throw InvalidFile(archive, Error("there is no such file"));
  std::vector<std::string> names;
  for (const auto& [name, content] : opened.members) names.emplace_back(name);
  return names;
}

}  // namespace lw
