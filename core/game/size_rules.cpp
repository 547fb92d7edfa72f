#include "game/size_rules.h"

#include <algorithm>
#include <array>

#include "base/byte_io.h"
#include "game/names.h"

namespace lw {
namespace {

using SizeEntry = SizeRule::Entry;
using SizeReads = SizeRule::Reads;

constexpr size_t kSizeAlignment = 32;
constexpr std::string_view kDlcPrefix = "Aoc/0010/";

// `endings` are parted by spaces. The first row that fits applies.
struct TotkRow {
  std::string_view endings;
  SizeRule rule;
};

constexpr auto kTotkRows = std::to_array<TotkRow>({
    {"Pack/ZsDic.pack .rsizetable .bwav .webm", {.entry = SizeEntry::Never}},
    {"Event/EventFlow/Dm_ED_0004.bfevfl", {.extra = 480}},
    {"Lib/agl/agl_resource.Nin_NX_NVN.release.sarc Lib/gsys/gsys_resource.Nin_NX_NVN.release.sarc "
     "Lib/Terrain/tera_resource.Nin_NX_NVN.release.sarc "
     "Shader/ApplicationPackage.Nin_NX_NVN.release.sarc",
     {.extra = 4096}},
    {".casset.byml", {.extra = 448}},
    {".baatarc .bagst .bcul .beco .belnk .bfarc .bfsha .bhtmp .blal .blarc .blwp .bnsh .bntx "
     ".bphcl .bphhb .bslnk .byml .cai .chunk .crbin .cutinfo .dpi .jpg .png .quad .tscb .txt .txtg "
     ".vsts .wbr",
     {.extra = 256}},
    {".baev .bfevfl .bphnm", {.extra = 288}},
    {".bphsh", {.extra = 368}},
    {".pack", {.extra = 384, .listsMembers = true}},
    {".sarc .genvb", {.extra = 384}},
    {".bars", {.extra = 576}},
    {".bgyml", {.extra = 2000, .factor = 8}},
    {".bstar", {.extra = 288, .reads = SizeReads::Bstar}},
    {".ainb", {.extra = 392, .reads = SizeReads::Ainb}},
    {".asb", {.extra = 552, .reads = SizeReads::Asb}},
    {".ta.zs", {.extra = 256, .countsStoredSize = true}},
});

constexpr SizeRule kTotkStaticEffects = {.extra = 4096};
constexpr SizeRule kTotkMeshCodec = {.reads = SizeReads::MeshCodec, .countsStoredSize = true};
constexpr SizeRule kTotkFallback = {.extra = 1500, .factor = 4, .isFallback = true};

// On Wii U, and on Switch.
struct PerConsole {
  uint32_t wiiU = 0;
  uint32_t nx = 0;
};

constexpr PerConsole kBotwOverhead = {228, 360};
// Stock entries were seen up to 104 bytes above the formula.
constexpr PerConsole kBotwMargin = {128, 128};

// A margin of its own is that of the stock entries, where none of those seen is higher.
struct BotwRow {
  std::string_view endings;
  PerConsole object;  // the size of the type's resource class
  PerConsole margin = kBotwMargin;
};

constexpr BotwRow kBotwFallback = {"", {32, 56}};
constexpr auto kBotwRows = std::to_array<BotwRow>({
    {".belnk .bslnk", {32, 56}, {28, 32}},
    {".byml .mubin", {32, 56}, {128, 32}},
    {".esetlist .bquestpack .blarc .bfarc .genvb", {32, 56}},
    {".sarc .pack .bactorpack", {60, 104}, {96, 48}},
    {".bmodelsh .stera .stats", {60, 104}},
    {".beventpack", {60 + 224, 104}},
    {".bfevfl", {36 + 88, 64}},
    {".bfevtm .batpl .bnfprl", {36, 64}},
    {".hks .lua .bgsvdata", {20, 56}},
    {".bplacement", {20, 72}},
    {".byaml .hkrg", {20, 32}},
    {".hkrb", {60, 32}},
    {".bitemico .bmaptex .bstftex .bmapopen .breviewtex", {208, 96}},
    {".jpg", {372, 128}},
    {".bactcapt", {948, 1336}},
    {".bgdata", {204, 320}},
    {".baischedule .bumii", {580, 696}},
    {".bdmgparam", {3504, 6496}},
    {".brgconfig", {10956, 17112}},
    {".bawareness", {1804, 2872}},
    {".blod", {716, 960}},
    {".bdemo", {1740, 2848}},
});

constexpr std::string_view kBotwWithoutFormula =
    ".bfres .bcamanim .bars .bmscdef .bassetting .hknm2 .hkcl .hksc .hktmrb .brgcon .bphyssb .bxml "
    ".bgparamlist .bmodellist .baslist .bas .baiprog .bphysics .bchemical .batcllist .batcl "
    ".brgconfiglist .brgbw .bdrop .bshop .brecipe .bbonectrl .blifecondition .baniminfo";
constexpr std::string_view kBotwMostlyUnlisted =
    ".pack .bgdata .bgsvdata .msbt .bfstm .txt .png Actor/ActorInfo.product.byml";
constexpr std::string_view kBotwPacks = ".pack .bactorpack .beventpack .bmodelsh";

bool hasAnyEnding(std::string_view name, std::string_view endings) {
  while (!endings.empty()) {
    const std::string_view ending = endings.substr(0, endings.find(' '));
    if (hasEnding(name, ending)) return true;
    endings.remove_prefix(std::min(ending.size() + 1, endings.size()));
  }
  return false;
}

SizeRule totkSizeRule(std::string_view name) {
  if (hasStart(name, "Effect/static.") && hasEnding(name, ".esetb.byml")) return kTotkStaticEffects;
  for (const auto& [endings, rule] : kTotkRows) {
    if (hasAnyEnding(name, endings)) return rule;
  }
  return kTotkFallback;
}

SizeRule botwSizeRule(std::string_view name, bool onWiiU) {
  if (isSizeTableName(name)) return {.entry = SizeEntry::Never};
  if (hasAnyEnding(name, kBotwWithoutFormula)) return {.entry = SizeEntry::NoFormula};
  const std::span<const BotwRow> rows = kBotwRows;
  const auto found = std::ranges::find_if(
      rows, [&](const BotwRow& row) { return hasAnyEnding(name, row.endings); });
  const BotwRow& row = found != rows.end() ? *found : kBotwFallback;
  const auto here = [&](PerConsole figures) { return onWiiU ? figures.wiiU : figures.nx; };
  return {
      .entry = hasAnyEnding(name, kBotwMostlyUnlisted) ? SizeEntry::IfListed : SizeEntry::Needed,
      .extra = here(kBotwOverhead) + here(row.object),
      .margin = here(row.margin),
      .listsMembers = hasAnyEnding(name, kBotwPacks),
      .isFallback = found == rows.end()};
}

uint64_t numberIn(ByteView file, uint64_t offset) {
  return ByteReader(file, ByteOrder::Little).read<uint32_t>(offset, "a number that its size needs");
}

uint64_t sizeOfExpressions(ByteView file, size_t offsetAt) {
  const uint64_t block = numberIn(file, offsetAt);
  if (block == 0) return 0;
  const uint64_t signatures = numberIn(file, block + numberIn(file, block + 0x20));
  return 16 + 8 * ((signatures + 1) / 2);
}

uint64_t sizeOfParts(SizeReads reads, ByteView file) {
  if (reads == SizeReads::Bstar) return 8 * numberIn(file, 0x08);
  if (reads == SizeReads::Ainb) return sizeOfExpressions(file, 0x44);
  if (reads == SizeReads::Asb) return 40 * numberIn(file, 0x10) + sizeOfExpressions(file, 0x60);
  return 0;
}

// The header gives the unpacked size as a mantissa and a shift. The factor 2.55 is a guess.
SizeRange meshCodecRange(ByteView file) {
  const uint64_t packed = numberIn(file, 0x08);
  const uint64_t unpacked = (packed >> 5U) << (packed & 15U);
  return {unpacked, (unpacked * 255 + 99) / 100};
}

}  // namespace

std::string sizeEntryName(const Edition& edition, std::string_view path, bool dlc) {
  if (path.starts_with('/')) path.remove_prefix(1);
  const bool isZstd = compressionOfName(path) == Compression::Zstd;
  if (edition.game != &totk()) {
    return std::string(dlc ? kDlcPrefix : "") + uncompressedName(path);
  }
  if (hasEnding(path, ".mc") || (isZstd && !hasEnding(path, ".ta.zs"))) {
    path = path.substr(0, path.rfind('.'));
  }
  return std::string(path);
}

SizeRule sizeRuleOf(const Edition& edition, std::string_view path) {
  const std::string name = sizeEntryName(edition, path, false);
  if (edition.game == &totk()) return hasEnding(path, ".mc") ? kTotkMeshCodec : totkSizeRule(name);
  return botwSizeRule(name, edition.platform->order == ByteOrder::Big);
}

SizeRange sizeRangeOf(const SizeRule& rule, ByteView file) {
  if (rule.reads == SizeReads::MeshCodec) return meshCodecRange(file);
  const uint64_t rounded = roundUp(file.size(), kSizeAlignment);
  const uint64_t formula = (rounded + rule.extra + sizeOfParts(rule.reads, file)) * rule.factor;
  return {rule.factor == 1 ? formula : rounded, formula + rule.margin};
}

uint32_t xlinkEntry(const Edition& edition, size_t bareSize) {
  const SizeRule rule = sizeRuleOf(edition, ".belnk");
  return static_cast<uint32_t>(roundUp(bareSize, kSizeAlignment) + rule.extra + rule.margin);
}

}  // namespace lw
