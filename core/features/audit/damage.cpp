#include "features/audit/damage.h"

#include <algorithm>

#include "base/advice.h"
#include "base/byte_io.h"
#include "base/format.h"
#include "features/sizes/mismatch.h"
#include "game/names.h"

namespace lw::audit {
namespace {

constexpr size_t kMagicSize = 4;
constexpr std::string_view kDamageOutcome = "; the game would crash on it, so ";

// Formats that Linkwright does not read, but whose header has the size of the file.
struct SizedHeader {
  std::string_view magic;
  size_t markAt = 0;  // of the byte order; 0 if it is always little-endian
  size_t sizeAt = 0;
};

constexpr auto kSizedHeaders = std::to_array<SizedHeader>({{"FRES    ", 0xC, 0x1C},
                                                           {"FRES", 8, 0xC},
                                                           {"BNTX", 0xC, 0x1C},
                                                           {"BFEVFL", 0xC, 0x1C},
                                                           {"BARS", 8, 4},
                                                           {"AAMP", 0, 0xC}});

std::optional<uint32_t> statedSizeOf(ByteView bare) {
  for (const auto& [magic, markAt, sizeAt] : kSizedHeaders) {
    if (!bare.starts_with(magic)) continue;
    if (bare.size() < std::max(markAt, sizeAt) + sizeof(uint32_t)) return std::nullopt;
    const ByteView mark = markAt != 0 ? bare.substr(markAt, 2) : "\xFF\xFE";
    if (mark != "\xFF\xFE" && mark != "\xFE\xFF") return std::nullopt;
    return load<uint32_t>(&bare[sizeAt], mark == "\xFE\xFF" ? ByteOrder::Big : ByteOrder::Little);
  }
  return std::nullopt;
}

bool hasMagic(ByteView bare) {
  return bare.size() > kMagicSize && !looksLikeText(bare.substr(0, kSampleSize)) &&
         std::ranges::all_of(bare.substr(0, kMagicSize),
                             [](char c) { return c >= 'A' && c <= 'Z'; });
}

Compression compressionOf(const File& file) {
  if (file.layers.empty()) return Compression::None;
  return file.layers.front().kind == archive::LayerKind::Zstd ? Compression::Zstd
                                                              : Compression::Yaz0;
}

std::string_view wordsFor(Compression compression) {
  if (compression == Compression::None) return "not compressed";
  return compression == Compression::Zstd ? "compressed with zstd" : "compressed with Yaz0";
}

// What one version of a file has wrong with it.
class ContentCheck {
 public:
  ContentCheck(Overlay& overlay, const Spot& spot)
      : overlay_(overlay), catalogue_(overlay.project().catalogue()), spot_(spot) {}

  ModelPtr model;
  Findings findings;

  // The game's own is only read, unless the mod's turns out to have a fault.
  void read(ByteView stored) {
    Problems problems;
    collect(problems, spot_.shown, [&] {
      File file = catalogue_.vfs().unwrap(spot_.shown, Bytes(stored));
      // Map mods of Breath of the Wild empty this pack on purpose.
      isEmpty_ = file.bare.empty();
      if (isEmpty_ && (!spot_.member.empty() || hasEnding(spot_.file, "Pack/AocMainField.pack")))
        return;
      if (hasMagic(file.bare)) magic_ = file.bare.substr(0, kMagicSize);
      start_ = file.bare.substr(0, kMagicSize);
      checkHeader(file.bare);
      const Format* named = catalogue_.ofName(spot_.name());
      const Compression compression = compressionOf(file);
      model = named != nullptr ? catalogue_.read(file, *named) : catalogue_.readAny(file);
      checkCompression(compression);
    });
    for (Problem& problem : problems)
      problem.message += lw::format("{}take it from its source again", kDamageOutcome);
    std::ranges::move(findingsOf(std::move(problems), "damage"), std::back_inserter(findings));
  }

  void compareWith(const ContentCheck& original) {
    if (!findings.empty()) return;
    if (!model && !original.magic_.empty() && start_ != original.magic_) {
      add(isEmpty_ ? Severity::Warning : Severity::Error, "damage",
          lw::format("this {}, but the game's file starts with {}{}take it from its source again",
                     isEmpty_ ? "is empty" : "is another kind of file", original.magic_,
                     kDamageOutcome));
    }
    if (!model || !original.model || &model->format() != &original.model->format()) return;
    const Variant own = model->variant({});
    const Variant theirs = original.model->variant({});
    if (own.kind == theirs.kind && model->format().agree(own, theirs)) return;
    const bool mayBeRead = own.kind == theirs.kind && overlay_.edition().game != nullptr &&
                           model->format().suits(own, overlay_.edition());
    add(mayBeRead ? Severity::Warning : Severity::Error, "platform",
        lw::format("this is {}, but the game's file is {}, so the game {} misread it; {}",
                   describe(own), describe(theirs), mayBeRead ? "may" : "would",
                   advice("build it with that file as --base",
                          "convert it, with that file as the target")));
  }

  void checkMeaning(const ModelPtr& original, Scrutiny scrutiny) {
    if (!model || &model->format() == &catalogue_.archives() || !findings.empty()) return;
    const bool isAlike = original && &original->format() == &model->format();
    Problems problems;
    collect(problems, spot_.shown, [&] {
      problems = model->check({isAlike ? original : nullptr, {}, {}, spot_.name()}, scrutiny);
    });
    findings = findingsOf(std::move(problems), "content");
  }

 private:
  void add(Severity severity, std::string_view rule, std::string message) {
    findings.push_back({{severity, spot_.shown, std::move(message)}, std::string(rule)});
  }

  void checkHeader(ByteView bare) {
    const Edition& edition = overlay_.edition();
    const bool isKnown =
        edition.platform != nullptr && (overlay_.isTotk() || edition.game == &botw());
    if (const auto other = isKnown ? sizes::mismatchOfContent(bare, edition) : std::nullopt) {
      add(Severity::Error, "platform",
          lw::format("{}, and {} on {} would crash on it; take that game's own file, and make the "
                     "change again",
                     *other, edition.game->title, edition.platform->title));
    } else if (const std::optional<uint32_t> size = statedSizeOf(bare); size > bare.size()) {
      throw Error(lw::format("this is cut short: it has {} of its {} bytes", bare.size(), *size));
    }
    const Format* format = catalogue_.ofBinary(bare);
    if (format == nullptr || format != catalogue_.ofName(spot_.name())) return;
    const std::string kind = format->kindOf(bare);
    const std::string_view wanted = format->extensionOf(kind);
    if (wanted.empty() || hasEnding(uncompressedName(spot_.name()), wanted)) return;
    add(Severity::Error, "module",
        lw::format("this is an {} database under the name of the other kind, and the game would "
                   "misread it; its name must have .{}",
                   kind, wanted));
  }

  void checkCompression(Compression found) {
    const Compression named = compressionOfName(spot_.name());
    if (found == named || (named == Compression::None && !model)) return;
    add(named == Compression::Zstd ? Severity::Error : Severity::Warning, "compression",
        lw::format("this is {}, but by its name the game expects a file that is {}, and may crash; "
                   "save it under this name with {}",
                   wordsFor(found), wordsFor(named),
                   advice("'xlink -i FILE -o FILE'", "the right compression")));
  }

  Overlay& overlay_;
  const Catalogue& catalogue_;
  const Spot& spot_;
  std::string magic_;
  std::string start_;
  bool isEmpty_ = false;
};

bool isGamesMember(Overlay& overlay, const Spot& spot, ByteView stored) {
  if (spot.member.empty() || !isPack(spot.file)) return false;
  const auto theirs = overlay.project().catalogue().get<ArchiveFormat>().game.member(spot.member);
  return theirs && theirs->stored == stored;
}

}  // namespace

Versions checkContent(Overlay& overlay, const Spot& spot, ByteView stored,
                      std::optional<ByteView> original) {
  ContentCheck own(overlay, spot);
  ContentCheck theirs(overlay, spot);
  own.read(stored);
  if (original) theirs.read(*original);
  own.compareWith(theirs);
  const bool isReadable = countErrors(problemsOf(own.findings)) == 0;

  // The warnings of a text or a patch have been given at their lines.
  const Recipe* recipe = overlay.recipeOf(spot.file);
  const bool isCopy = recipe != nullptr && recipe->onlyCopy() != nullptr;
  if (isCopy || !spot.member.empty())
    own.checkMeaning(theirs.model, isCopy ? Scrutiny::New : Scrutiny::Errors);

  if (!own.findings.empty()) {
    theirs.checkMeaning(nullptr, Scrutiny::New);
    HashSet<std::string_view> known;
    for (const Finding& one : theirs.findings) known.insert(one.message);
    std::erase_if(own.findings, [&](const Finding& one) { return known.contains(one.message); });
  }
  if (!own.findings.empty() && (original || !isGamesMember(overlay, spot, stored)))
    overlay.report(std::move(own.findings));
  return {isReadable ? own.model : nullptr, theirs.model};
}

}  // namespace lw::audit
