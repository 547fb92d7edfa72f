#include "vfs/vfs.h"

#include <algorithm>

#include "base/format.h"
#include "base/spelling.h"
#include "base/unpack_limits.h"
#include "formats/zip/zip.h"

namespace lw {
namespace {

using Kind = Host::Kind;

constexpr std::string_view kZipEnding = ".zip";

template <typename Work>
auto reading(const std::string& path, std::string_view what, Work work) {
  try {
    return work();
  } catch (const InvalidFile&) {
    throw;
  } catch (const Error& error) {
    throw InvalidFile(path, Error(lw::format("cannot read this {}: {}", what, error.what())));
  }
}

template <typename Work>
auto usingDictionaries(const std::string& name, bool toWrite, Work work) {
  try {
    return inFile(name, work);
  } catch (archive::MissingDictionary& missing) {
    missing.neededBy = name;
    missing.toWrite = toWrite;
    throw;
  }
}

}  // namespace

class Vfs::Zip {
 public:
  Zip(Host& host, const std::string& file)
      : reader(host.sizeOf(file), [&host, file](uint64_t offset, size_t size) {
          return host.read(file, offset, size);
        }) {
    folders[""];
    for (size_t i = 0; i < reader.entries().size(); ++i) {
      std::string path = reader.entries()[i].path;
      files.emplace(path, i);
      for (bool isFolder = false, isNew = true; isNew; isFolder = true) {
        const auto [parent, added] = folders.try_emplace(folderOf(path));
        parent->second.push_back({std::string(fileNameOf(path)), isFolder});
        path = parent->first;
        isNew = added;
      }
    }
  }

  archive::ZipReader reader;
  std::map<std::string, size_t> files;
  std::map<std::string, std::vector<Host::Entry>> folders;
};

Vfs::Vfs(Host& host) : host_(&host) {
  dictionaries_.onMissing = [this](uint32_t id) { findDictionary(id); };
}

Vfs::~Vfs() = default;

Vfs::InZip Vfs::findZip(const std::string& path) {
  for (size_t end = 0; end < path.size();) {
    end = std::min(path.find('/', end + 1), path.size());
    const std::string_view start = std::string_view(path).substr(0, end);
    if (!hasEnding(start, kZipEnding)) continue;
    const std::string file(start);
    const std::scoped_lock lock(mutex_);
    auto known = zips_.find(file);
    if (known == zips_.end()) {
      if (host_->kindOf(file) != Kind::File) continue;
      known = zips_.emplace(file, inFile(file, [&] { return std::make_unique<Zip>(*host_, file); }))
                  .first;
    }
    std::string inner = path.substr(std::min(path.find_first_not_of('/', end), path.size()));
    while (inner.ends_with('/')) inner.pop_back();
    return {known->second.get(), std::move(inner)};
  }
  return {};
}

Kind Vfs::kindOf(const std::string& path) {
  const auto [zip, inner] = findZip(path);
  if (zip == nullptr) return host_->kindOf(path);
  if (zip->files.contains(inner)) return Kind::File;
  return zip->folders.contains(inner) ? Kind::Folder : Kind::Absent;
}

Path Vfs::parse(const std::string& text) {
  for (size_t at = text.find("//"); at != std::string::npos; at = text.find("//", at + 1)) {
    if (isFile(text.substr(0, at))) {
      return {text.substr(0, at), archive::splitMember(text.substr(at + 2))};
    }
  }
  return {text};
}

std::vector<Host::Entry> Vfs::list(const std::string& folder) {
  std::vector<Host::Entry> entries = reading(folder, "folder", [&] {
    const auto [zip, inner] = findZip(folder);
    if (zip == nullptr) return host_->list(folder.empty() ? "." : folder);
    if (!zip->folders.contains(inner)) throw Error("the zip has no such folder");
    return zip->folders.at(inner);
  });
  std::ranges::sort(entries, {}, &Host::Entry::name);
  return entries;
}

void Vfs::walkInto(const std::string& folder, const std::string& below, size_t depth,
                   std::vector<std::string>& files) {
  constexpr size_t kDeepest = 64;
  if (depth > kDeepest) throw InvalidFile(folder, Error("its folders nest too deep, or in a ring"));
  for (const auto& [name, isFolder] : list(inFolder(folder, below))) {
    if (isFolder) {
      walkInto(folder, inFolder(below, name), depth + 1, files);
    } else {
      files.push_back(inFolder(below, name));
    }
  }
}

std::vector<std::string> Vfs::walk(const std::string& folder) {
  std::vector<std::string> files;
  walkInto(folder, "", 0, files);
  std::ranges::sort(files);
  return files;
}

Bytes Vfs::read(const std::string& file, size_t most) {
  return reading(file, "file", [&] {
    const auto [zip, inner] = findZip(file);
    if (zip == nullptr) return host_->read(file, 0, most);
    if (zip->folders.contains(inner)) throw Error("it is a folder, or a zip; name a file in it");
    if (!zip->files.contains(inner)) throw Error("the zip has no such file");
    return zip->reader.read(zip->files.at(inner), most);
  });
}

Bytes Vfs::peek(const std::string& file) {
  Bytes start = read(file, kSampleSize);
  if (!archive::isLayer(start) || archive::isArchive(start)) return start;
  lookAbove(file);
  return usingDictionaries(
      file, false, [&] { return peekInto(start.size() < kSampleSize ? start : read(file)); });
}

Bytes Vfs::peekInto(ByteView stored) const {
  try {
    return archive::peek(stored, kSampleSize, dictionaries_);
  } catch (const Error&) {
    return {};
  }
}

File Vfs::open(const Path& path) {
  Bytes stored = read(path.file);
  if (archive::isLayer(stored)) lookAbove(path.file);
  File file = unwrap(path.file, std::move(stored), path.members);
  file.path = path;
  return file;
}

File Vfs::unwrap(std::string name, Bytes stored, const archive::MemberPath& members) const {
  return enter({std::move(name), {}, {}, std::move(stored)}, members);
}

File Vfs::enter(File file, const archive::MemberPath& members) const {
  archive::Peeled peeled = usingDictionaries(file.name, false, [&] {
    if (file.bare.size() > kMaxFileSize) throw Error("the file is larger than 1 GiB");
    return archive::peel(std::move(file.bare), members, dictionaries_);
  });
  file.name = Path{file.name, members}.text();
  file.bare = std::move(peeled.content);
  std::ranges::copy(members, std::back_inserter(file.path.members));
  std::ranges::move(peeled.layers, std::back_inserter(file.layers));
  return file;
}

Bytes Vfs::wrap(const std::string& name, std::span<const archive::Layer> layers, Bytes bare) const {
  std::vector<archive::Layer> plain;
  if (avoidsDictionaries_) {
    for (const archive::Layer& layer : layers)
      plain.push_back(layer.dictionaryId != 0 ? archive::Layer{archive::LayerKind::Zstd} : layer);
    layers = plain;
  }
  return usingDictionaries(
      name, true, [&] { return archive::restore(layers, std::move(bare), dictionaries_); });
}

void Vfs::addDictionary(const std::string& name, ByteView file) {
  inFile(name, [&] { dictionaries_.add(file); });
  dictionaries_.onMissing = nullptr;
}

void Vfs::lookAbove(const std::string& path) {
  // The files of one job are near each other.
  constexpr size_t kMostPlaces = 64;
  const std::scoped_lock lock(mutex_);
  const std::string folder = folderOf(path);
  if (dictionaryPlaces_.size() < kMostPlaces &&
      std::ranges::find(dictionaryPlaces_, folder) == dictionaryPlaces_.end()) {
    dictionaryPlaces_.push_back(folder);
  }
}

void Vfs::findDictionary(uint32_t id) {
  std::unique_lock lock(mutex_);
  const std::vector<std::string> places = dictionaryPlaces_;
  lock.unlock();
  for (const std::string& place : places) {
    std::string folder = host_->resolve(place.empty() ? "." : place);
    for (bool isTop = false; !isTop; folder = folderOf(folder)) {
      isTop = folder == folderOf(folder);
      const std::string file = inFolder(folder, archive::kDictionaryPath);
      if (!isFile(file)) continue;
      // Adding it whole would replace dictionaries that other threads are reading.
      inFile(file, [&] { dictionaries_.addMissing(read(file)); });
      if (dictionaries_.has(id)) return;
    }
  }
}

std::string hintFor(std::span<const archive::Layer> layers) {
  return (layers.empty() ? "" : " (counting in the unwrapped bytes)") +
         archive::wrongDictionaryHint(layers);
}

}  // namespace lw
