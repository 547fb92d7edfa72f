#include "vfs/layers.h"

#include <algorithm>
#include <optional>
#include <ranges>
#include <utility>

#include "base/format.h"
#include "base/unpack_limits.h"
#include "formats/compression/yaz0.h"
#include "formats/compression/zstd_frame.h"
#include "formats/sarc/sarc.h"

namespace lw::archive {
namespace {

constexpr size_t kMagicSize = 4;
constexpr size_t kMemberSample = 16;
constexpr std::string_view kMemberSeparator = "//";

struct Compression {
  Layer layer;  // without its original bytes
  size_t unpackedSize = 0;
};

bool isCompressed(ByteView bytes) {
  return bytes.starts_with(zstd::kMagic) || bytes.starts_with(yaz0::kMagic);
}

Compression readCompression(ByteView bytes) {
  Compression compression;
  if (bytes.starts_with(zstd::kMagic)) {
    const zstd::Header header = zstd::readHeader(bytes);
    compression.layer.kind = LayerKind::Zstd;
    compression.layer.dictionaryId = header.dictionaryId;
    compression.unpackedSize = header.size;
  } else {
    const yaz0::Header header = yaz0::readHeader(bytes);
    compression.layer.kind = LayerKind::Yaz0;
    compression.layer.alignment = header.alignment;
    compression.unpackedSize = header.size;
  }
  return compression;
}

Bytes decompress(ByteView bytes, const Dictionaries& dictionaries, size_t wanted = ByteView::npos) {
  if (bytes.starts_with(yaz0::kMagic)) return yaz0::decompress(bytes, wanted);
  return zstd::decompress(bytes, dictionaries.get(zstd::readHeader(bytes).dictionaryId), wanted);
}

void checkDepth(size_t layers) {
  if (layers <= kMaxLayers) return;
  throw Error(0, format("there are more than {} layers of compression and archives", kMaxLayers));
}

void peelInto(Peeled& peeled, const MemberPath& path, const Dictionaries& dictionaries) {
  auto member = path.begin();
  uint64_t unpacked = 0;
  while (isCompressed(peeled.content) || member != path.end()) {
    checkDepth(peeled.layers.size() + 1);
    Layer layer;
    Bytes inner;
    if (isCompressed(peeled.content)) {
      const Compression compression = readCompression(peeled.content);
      unpacked += compression.unpackedSize;
      checkUnpackedSize(unpacked, 0, "the layers together");
      layer = compression.layer;
      inner = decompress(peeled.content, dictionaries);
    } else if (isArchive(peeled.content)) {
      layer.kind = LayerKind::Sarc;
      layer.member = *member++;
      inner = Sarc(peeled.content).member(layer.member).content;
    } else {
      throw Error(format("this is not an archive, so it has no member {}", *member));
    }
    layer.original = std::exchange(peeled.content, std::move(inner));
    peeled.layers.push_back(std::move(layer));
  }
}

// Offsets count within the innermost layer reached, so the message has to say which that is.
[[noreturn]] void failInside(std::span<const Layer> layers, const Error& error) {
  std::string message = format("{} (inside {}", error.what(), describe(layers.front()));
  for (const Layer& layer : layers.subspan(1)) message += " > " + describe(layer);
  message += ')';
  if (const auto offset = error.offset())
    throw Error(*offset, message + wrongDictionaryHint(layers));
  throw Error(message);
}

class MemberSearch {
 public:
  MemberSearch(const MemberTest& test, const Dictionaries& dictionaries)
      : test_(&test), dictionaries_(&dictionaries) {}

  std::vector<MemberPath> run(const Sarc& archive) {
    searchArchive(archive, 1);
    if (found_.empty() && missingDictionary_) throw MissingDictionary(*missingDictionary_);
    return std::move(found_);
  }

 private:
  // Members can share their bytes, so that a tiny file may have billions of paths through it.
  // Counting each member as this many bytes bounds the search.
  static constexpr size_t kCostOfMember = 4096;

  void searchArchive(const Sarc& archive, size_t depth) {
    for (const Sarc::Member& member : archive.members()) {
      spend(kCostOfMember);
      path_.push_back(member.name);
      search(member.content, depth);
      path_.pop_back();
    }
  }

  void search(ByteView content, size_t depth) {
    checkDepth(depth);
    if (isCompressed(content)) {
      if (const auto inner = decompressIfPromising(content)) search(*inner, depth + 1);
    } else if ((*test_)(content)) {
      found_.push_back(path_);
    } else if (isArchive(content)) {
      if (const auto inner = attempt([&] { return Sarc(content); }))
        searchArchive(*inner, depth + 1);
    }
  }

  std::optional<Bytes> decompressIfPromising(ByteView content) {
    const auto compression = attempt([&] { return readCompression(content); });
    if (!compression) return std::nullopt;
    spend(compression->unpackedSize);
    const auto start = attempt([&] { return decompress(content, *dictionaries_, kMemberSample); });
    if (!start || !((*test_)(*start) || isCompressed(*start) || isArchive(*start))) {
      return std::nullopt;
    }
    return attempt([&] { return decompress(content, *dictionaries_); });
  }

  // A member that cannot be read is no reason to refuse the others.
  template <typename Read>
  std::optional<std::invoke_result_t<Read>> attempt(Read read) {
    try {
      return read();
    } catch (const MissingDictionary& missing) {
      missingDictionary_ = missingDictionary_.value_or(missing.id());
      return std::nullopt;
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  void spend(size_t bytes) {
    spent_ += bytes;
    if (spent_ > kMaxUnpackedSize) {
      throw Error("this archive holds too much to search; name the member that you want");
    }
  }

  const MemberTest* test_;
  const Dictionaries* dictionaries_;
  MemberPath path_;
  std::vector<MemberPath> found_;
  std::optional<uint32_t> missingDictionary_;
  uint64_t spent_ = 0;
};

bool stillHolds(const Layer& layer, ByteView content, const Dictionaries& dictionaries) {
  if (layer.kind == LayerKind::Sarc) {
    return Sarc(layer.original).member(layer.member).content == content;
  }
  if (!isCompressed(layer.original)) return false;
  // The caller may have asked for other settings than the file was opened with.
  const Layer opened = readCompression(layer.original).layer;
  return opened.kind == layer.kind && opened.dictionaryId == layer.dictionaryId &&
         opened.alignment == layer.alignment && decompress(layer.original, dictionaries) == content;
}

Bytes wrap(const Layer& layer, ByteView content, const Dictionaries& dictionaries) {
  if (layer.kind == LayerKind::Sarc) return Sarc(layer.original).withMember(layer.member, content);
  Bytes bytes = layer.kind == LayerKind::Yaz0
                    ? yaz0::compress(content, layer.alignment)
                    : zstd::compress(content, dictionaries.get(layer.dictionaryId));
  if (decompress(bytes, dictionaries) != content) {
    throw Error(format("the new {} data does not read back as written; this is a bug in Linkwright",
                       describe(layer)));
  }
  return bytes;
}

}  // namespace

MemberPath splitMember(std::string_view member) {
  MemberPath path;
  while (!member.empty()) {
    path.emplace_back(member.substr(0, member.find(kMemberSeparator)));
    member.remove_prefix(std::min(path.back().size() + kMemberSeparator.size(), member.size()));
  }
  return path;
}

std::string joinMember(const MemberPath& path) {
  std::string member;
  for (const std::string& step : path) member += (member.empty() ? "" : "//") + step;
  return member;
}

bool isLayer(ByteView bytes) { return isCompressed(bytes) || isArchive(bytes); }

Peeled peel(Bytes file, const MemberPath& path, const Dictionaries& dictionaries) {
  Peeled peeled{{}, std::move(file)};
  try {
    peelInto(peeled, path, dictionaries);
  } catch (const Error& error) {
    if (peeled.layers.empty()) throw;
    failInside(peeled.layers, error);
  }
  return peeled;
}

bool isArchive(ByteView content) { return content.starts_with(Sarc::kMagic); }

Bytes peek(ByteView file, size_t wanted, const Dictionaries& dictionaries) {
  if (!isCompressed(file)) return Bytes(file.substr(0, wanted));
  Bytes start = decompress(file, dictionaries, std::max(wanted, kMagicSize));
  return isCompressed(start) ? peel(Bytes(file), {}, dictionaries).content : std::move(start);
}

std::vector<MemberPath> findMembers(ByteView archive, ByteView magic,
                                    const Dictionaries& dictionaries) {
  return findMembers(
      archive, [magic](ByteView start) { return start.starts_with(magic); }, dictionaries);
}

std::vector<MemberPath> findMembers(ByteView archive, const MemberTest& test,
                                    const Dictionaries& dictionaries) {
  return MemberSearch(test, dictionaries).run(Sarc(archive));
}

Bytes restore(std::span<const Layer> layers, Bytes content, const Dictionaries& dictionaries) {
  for (const Layer& layer : std::views::reverse(layers)) {
    content = stillHolds(layer, content, dictionaries) ? layer.original
                                                       : wrap(layer, content, dictionaries);
  }
  return content;
}

std::string wrongDictionaryHint(std::span<const Layer> layers) {
  for (const Layer& layer : layers) {
    if (layer.dictionaryId != 0) return zstd::wrongDictionaryHint(layer.dictionaryId);
  }
  return {};
}

std::string describe(const Layer& layer) {
  if (layer.kind == LayerKind::Yaz0) return "Yaz0";
  if (layer.kind == LayerKind::Sarc) return "SARC member " + layer.member;
  return layer.dictionaryId == 0 ? "zstd" : format("zstd (dictionary {})", layer.dictionaryId);
}

}  // namespace lw::archive
