#include <array>

#include "formats/zip/zip.h"

namespace lw::archive {
namespace {

struct OtherArchive {
  ByteView magic;
  std::string_view description;
};

constexpr auto kOtherArchives = std::to_array<OtherArchive>({
    {"7z\xBC\xAF\x27\x1C",
     "this is a 7z archive, or a .bnp package, which is one; unpack a .7z first, and export a "
     ".bnp from BCML as a graphic pack"},
    {"Rar!\x1A\x07", "this is a RAR archive; unpack it first, or make a zip of it"},
    {"TKMP",
     "this is a .tkcl package, which only TKMM can read; export the mod from TKMM as a folder"},
    {"\x1F\x8B\x08", "this is a gzip file; unpack it first, or make a zip of it"},
});

}  // namespace

bool looksLikeZip(ByteView start) {
  // An entry, the end of an empty zip, and two marks of a zip that was written to be split.
  return start.starts_with("PK\3\4") || start.starts_with("PK\5\6") ||
         start.starts_with("PK\7\x08") || start.starts_with("PK00PK");
}

std::optional<std::string> describeOtherArchive(ByteView start) {
  for (const auto& [magic, description] : kOtherArchives) {
    if (start.starts_with(magic)) return std::string(description);
  }
  return std::nullopt;
}

}  // namespace lw::archive
