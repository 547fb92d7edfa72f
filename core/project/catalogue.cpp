#include "project/catalogue.h"

#include <algorithm>

#include "base/format.h"
#include "formats/list.h"
#include "formats/zip/zip.h"
#include "game/names.h"
#include "project/archive/archive_format.h"

namespace lw {
namespace {

using Form = Identity::Form;

constexpr std::string_view kPatchMark = ".patch";

std::string_view textEndingOf(std::string_view name) {
  if (hasEnding(name, ".txt")) return ".txt";
  return hasEnding(name, ".yml") || hasEnding(name, ".yaml") ? ".yml" : "";
}

}  // namespace

Catalogue::Catalogue(Vfs& vfs)
    : vfs_(&vfs),
      formats_(makeFormats()),
      archives_(formats_.emplace_back(std::make_unique<ArchiveFormat>(*this)).get()) {}

const Format* Catalogue::ofBinary(ByteView start) const {
  for (const std::unique_ptr<Format>& format : formats_) {
    if (format->recognises(start)) return format.get();
  }
  return nullptr;
}

const Format* Catalogue::ofName(std::string_view name) const {
  const std::string bare = uncompressedName(name);
  const std::string_view extension = extensionOf(bare);
  for (const std::unique_ptr<Format>& format : formats_) {
    for (const std::string_view known : format->naming().extensions) {
      if (!extension.empty() && equalIgnoringCase(extension.substr(1), known)) return format.get();
    }
  }
  return nullptr;
}

// One text may pass for several formats' patches and texts, and then its ending decides.
Identity Catalogue::ofText(std::string_view name, ByteView start) const {
  const std::string text = decodeText(Bytes(start.substr(0, kSampleSize))).text;
  Identity best = {nullptr, Form::Text};
  int bestScore = 0;
  for (const std::unique_ptr<Format>& format : formats_) {
    const TextKind kind = format->recognisesText(text);
    if (kind == TextKind::Other) continue;
    const int score = 1 + (kind == TextKind::Patch ? 4 : 0) +
                      (format.get() == ofName(withoutTextEnding(name)) ? 2 : 0);
    if (score <= bestScore) continue;
    best = {format.get(), kind == TextKind::Patch ? Form::Patch : Form::Text};
    bestScore = score;
  }
  return best;
}

Identity Catalogue::identify(const File& file, const Format* expected) const {
  if (const Format* format = ofBinary(file.bare)) return {format};
  if (!looksLikeText(file.bare)) return {};
  Identity found = ofText(file.name, file.bare);
  // The wrong dictionary can give its own words in the place of a binary.
  if (found.format == nullptr && !archive::wrongDictionaryHint(file.layers).empty()) return {};
  if (found.form == Form::Patch) return found;

  if (expected == nullptr || expected->naming().textEnding.empty())
    expected = ofName(withoutTextEnding(file.name));
  if (expected != nullptr && expected->naming().textEnding.empty()) expected = nullptr;
  const std::string_view ending = textEndingOf(file.name);
  if (expected != nullptr &&
      (found.format == nullptr ||
       (expected->naming().textEnding == ending && found.format->naming().textEnding != ending))) {
    found.format = expected;
  }
  for (const std::unique_ptr<Format>& format : formats_) {
    if (found.format == nullptr && !ending.empty() && format->naming().textEnding == ending)
      found.format = format.get();
  }
  if (found.format == nullptr) found.format = formats_.front().get();
  return found;
}

std::string Catalogue::describe(ByteView bare) const {
  if (bare.empty()) return "empty";
  if (archive::isDictionaryFile(bare)) return "a zstd dictionary";
  if (const Format* format = ofBinary(bare)) return std::string(format->naming().noun);
  if (archive::looksLikeZip(bare)) return "a zip; give it the ending .zip to use it as a folder";
  if (const auto other = archive::describeOtherArchive(bare)) return std::string(*other);
  return looksLikeText(bare) ? "text" : "a binary of another kind";
}

ModelPtr Catalogue::read(File& file, const Format& format) const {
  if (!format.recognises(file.bare)) {
    throw InvalidFile(
        file.name,
        Error(0, lw::format("this is not {}: it is {}", format.naming().noun, describe(file.bare))),
        archive::wrongDictionaryHint(file.layers));
  }
  return inFile(
      file.name, [&] { return format.read(file.name, std::move(file.bare)); },
      hintFor(file.layers));
}

ModelPtr Catalogue::readAny(File& file) const {
  const Format* format = ofBinary(file.bare);
  return format != nullptr ? read(file, *format) : nullptr;
}

TextFile Catalogue::readText(File file, std::string_view what) const {
  if (!looksLikeText(file.bare) || ofBinary(file.bare) != nullptr) {
    throw InvalidFile(
        file.name, Error(lw::format("{} must be text, and this is {}", what, describe(file.bare))));
  }
  return decodeFile(std::move(file.name), std::move(file.bare));
}

bool hasTextName(std::string_view name) { return !textEndingOf(name).empty(); }

std::string_view withoutTextEnding(std::string_view name) {
  return hasTextName(name) ? name.substr(0, name.rfind('.')) : name;
}

std::optional<std::string_view> patchedName(std::string_view name) {
  const std::string_view stem = withoutTextEnding(name);
  if (!hasTextName(name) || !hasEnding(stem, kPatchMark)) return std::nullopt;
  return stem.substr(0, stem.size() - kPatchMark.size());
}

std::string patchEndingOf(const Format& format) {
  const std::string_view ending = format.naming().textEnding;
  return lw::format("{}{}", kPatchMark, ending.empty() ? ".txt" : ending);
}

}  // namespace lw
