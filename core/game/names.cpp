#include "game/names.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/format.h"

namespace lw {
namespace {

// How the extensions of Yaz0 files start. Others with an s are plain: .sarc, .stats, .stera,
// .sharc.
constexpr auto kYaz0Starts = std::to_array<std::string_view>(
    {".sb", ".ss", ".shk", ".smubin", ".sesetlist", ".srsizetable", ".sgenvb", ".spack", ".szs"});

constexpr size_t kVersionDigits = 3;
constexpr std::string_view kTablePlatform = ".Nin_NX_NVN";
constexpr uint32_t kFirstTableWithPlatform = 140;

std::string_view lastExtension(std::string_view name) {
  const size_t dot = name.find_last_of("./");
  return dot != std::string_view::npos && name[dot] == '.' ? name.substr(dot) : "";
}

// ".121" in a name, with the ".Nin_NX_NVN" that follows in later size tables.
struct VersionPart {
  size_t start = 0;
  size_t length = 0;
  uint32_t version = 0;
};

std::optional<VersionPart> findVersionPart(std::string_view name) {
  for (size_t dot = name.find('.', name.rfind('/') + 1); dot != std::string_view::npos;
       dot = name.find('.', dot + 1)) {
    const size_t end = dot + 1 + kVersionDigits;
    if (end >= name.size() || name[end] != '.') continue;
    uint32_t version = 0;
    if (std::from_chars(&name[dot + 1], &name[end], version).ptr != &name[end]) continue;
    if (name[dot + 1] != '1' && !hasEnding(name.substr(0, dot), ".Product")) continue;
    const bool hasPlatform = isSizeTableName(name) && hasStart(name.substr(end), kTablePlatform);
    return VersionPart{dot, end - dot + (hasPlatform ? kTablePlatform.size() : 0), version};
  }
  return std::nullopt;
}

}  // namespace

Compression compressionOfName(std::string_view name) {
  const std::string_view extension = lastExtension(name);
  if (equalIgnoringCase(extension, ".zs")) return Compression::Zstd;
  const bool isYaz0 = std::ranges::any_of(
      kYaz0Starts, [&](std::string_view start) { return hasStart(extension, start); });
  return isYaz0 ? Compression::Yaz0 : Compression::None;
}

std::string uncompressedName(std::string_view name) {
  const Compression compression = compressionOfName(name);
  const std::string_view extension = lastExtension(name);
  std::string stem(name.substr(0, name.size() - extension.size()));
  if (compression == Compression::Zstd && !stem.empty()) return stem;
  if (compression != Compression::Yaz0) return std::string(name);
  if (equalIgnoringCase(extension, ".szs")) return stem + ".sarc";
  return lw::format("{}.{}", stem, extension.substr(2));
}

uint32_t dictionaryFor(std::string_view name) {
  const std::string plain = uncompressedName(name.substr(name.rfind('/') + 1));
  if (equalIgnoringCase(plain, "ZsDic.pack") || isSizeTableName(name)) return 0;
  if (hasEnding(plain, ".pack")) return 3;
  return hasEnding(plain, ".bcett.byml") ? 2 : 1;
}

std::optional<uint32_t> versionInName(std::string_view name) {
  const std::optional<VersionPart> part = findVersionPart(name);
  return part ? std::optional(part->version) : std::nullopt;
}

std::string withVersion(std::string_view name, uint32_t version) {
  const std::optional<VersionPart> part = findVersionPart(name);
  if (!part) return std::string(name);
  const bool hasPlatform = isSizeTableName(name) && version >= kFirstTableWithPlatform;
  return lw::format("{}.{:03}{}{}", name.substr(0, part->start), version,
                    hasPlatform ? kTablePlatform : "", name.substr(part->start + part->length));
}

std::string canonicalName(std::string_view name) {
  constexpr std::string_view kMeshCodec = ".mc";
  if (hasEnding(name, kMeshCodec)) name.remove_suffix(kMeshCodec.size());
  std::string plain = uncompressedName(name);
  if (const auto part = findVersionPart(plain)) plain.erase(part->start, part->length);
  return plain;
}

bool isSizeTableName(std::string_view path) {
  return hasEnding(uncompressedName(path), ".rsizetable");
}

}  // namespace lw
