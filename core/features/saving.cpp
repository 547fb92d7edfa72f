#include "features/saving.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "formats/sarc/sarc.h"
#include "game/names.h"
#include "game/size_rules.h"
#include "project/destination.h"

namespace lw {
namespace {

using archive::Sarc;

struct UsualFolder {
  std::string_view ending;
  std::string_view folder;
};

// By the name without its compression. The first that fits applies.
constexpr auto kUsualFolders = std::to_array<UsualFolder>({
    {".bactorpack", "Actor/Pack/"},
    {".beventpack", "Event/"},
    {".pack", "Pack/"},
    {".rstbl.byml", "RSDB/"},
    {".esetb.byml", "Effect/"},
    {"ActorInfo.product.byml", "Actor/"},
    {"EventInfo.product.byml", "Event/"},
});

// ResidentCommon and Bootup hold actors too.
bool isActorPack(std::string_view name, ByteView bare) {
  if (!archive::isArchive(bare)) return false;
  const std::string_view stem = name.substr(0, name.find('.'));
  if (stem == "ResidentCommon" || stem == "Bootup") return false;
  try {
    return std::ranges::any_of(Sarc(bare).members(), [](const Sarc::Member& member) {
      return member.name.starts_with("Actor/") &&
             member.name.ends_with(".engine__actor__ActorParam.bgyml");
    });
  } catch (const Error&) {
    return false;
  }
}

std::string_view usualFolderOf(std::string_view name, ByteView bare) {
  if (isActorPack(name, bare)) return "Pack/Actor/";
  if (name.starts_with("GameDataList.")) return "GameData/";
  for (const auto& [ending, folder] : kUsualFolders) {
    if (name.ends_with(ending)) return folder;
  }
  return "";
}

// Tears of the Kingdom has a few big-endian files too.
bool isForWiiU(std::string_view name, ByteView bare) {
  constexpr size_t kOrderMark = 6;
  if (name.ends_with(".zs") || name.ends_with(".bgyml")) return false;
  if (archive::isArchive(bare)) return bare.size() > kOrderMark && bare[kOrderMark] == '\xFE';
  return bare.starts_with(ByteView("BY\0\2", 4)) || bare.starts_with(ByteView("BY\0\1", 4));
}

// A browser or a file manager numbers a second copy: "X.pack (1).zs", "X - Copy.pack".
std::string withoutCopyMark(std::string_view given) {
  std::string name(given);
  for (size_t at = name.rfind(" ("); at != std::string::npos && at > 0;
       at = name.rfind(" (", at - 1)) {
    const size_t end = name.find_first_not_of("0123456789", at + 2);
    if (end != std::string::npos && end > at + 2 && name[end] == ')') name.erase(at, end + 1 - at);
  }
  constexpr std::string_view kCopy = " - Copy";
  if (const size_t at = name.find(std::string(kCopy) + "."); at != std::string::npos)
    name.erase(at, kCopy.size());
  return name;
}

std::string nameFor(const Document& document, SaveKind kind) {
  const BinaryPtr& base = document.intent().base;
  std::string name = base ? document.target().name : document.name();
  if (base && base->model != document.opened()) name = base->model->name();
  if (kind == SaveKind::Original) return name.substr(0, name.find("//"));
  if (const archive::MemberPath members = membersOf(document.layers()); !members.empty())
    name = members.back();
  name = uncompressedName(withoutTextEnding(fileNameOf(name)));

  const Format& format = document.format();
  const std::vector<std::string_view>& known = format.naming().extensions;
  std::string extension = lowerCase(extensionOf(name)).erase(0, 1);
  const bool isKnown = std::ranges::find(known, extension) != known.end();
  if (isKnown || extension == "bin") name.resize(name.size() - extension.size() - 1);
  if (!isKnown) extension = known.front();
  if (const std::string_view own =
          format.extensionOf(document.opened()->variant(document.target()).kind);
      !own.empty()) {
    extension = own;
  }
  if (kind == SaveKind::Yaz0) return lw::format("{}.s{}", name, extension);
  if (kind == SaveKind::Zstd) return lw::format("{}.{}.zs", name, extension);
  return lw::format("{}.{}{}", name, extension,
                    kind == SaveKind::Text ? format.naming().textEnding : "");
}

}  // namespace

std::vector<SaveChoice> saveChoicesOf(const Document& document) {
  std::vector<SaveChoice> choices;
  const auto offer = [&](SaveKind kind) { choices.push_back({kind, nameFor(document, kind)}); };
  const bool hasBase = document.intent().base != nullptr;
  if (hasBase) offer(SaveKind::Original);
  if (!hasBase || !document.layers().empty()) offer(SaveKind::Bare);
  if (document.layers().empty()) {
    const Variant variant = document.opened()->variant(document.target());
    offer(document.format().suits(variant, {&botw()}) ? SaveKind::Yaz0 : SaveKind::Zstd);
  }
  if (!document.format().naming().textEnding.empty()) offer(SaveKind::Text);
  return choices;
}

Bytes saveAs(Project& project, Document& document, SaveKind kind, bool braces) {
  if (kind == SaveKind::Text)
    return braces ? document.editor().text(true) : document.model()->printed({false});
  const std::string name = nameFor(document, kind);
  const Wrapping wrapping = {document.format(), document.layers(), document.target().edition.game};
  Bytes bare = document.build();
  if (kind == SaveKind::Original)
    return project.vfs().wrap(name, document.layers(), std::move(bare));
  return project.vfs().wrap(name, layersFor(project.catalogue(), name, wrapping), std::move(bare));
}

std::vector<std::string> describeLayers(std::span<const archive::Layer> layers) {
  std::vector<std::string> names(layers.size());
  std::ranges::transform(layers, names.begin(), archive::describe);
  return names;
}

std::optional<DatabaseEntry> sizeEntryOf(const Document& document) {
  const Format& format = document.format();
  const Variant variant = document.opened()->variant({});
  const Platform& platform = platformOf(variant.order);
  for (const Game* game : {&totk(), &botw()}) {
    const bool isWiiU = variant.order == ByteOrder::Big;
    if (!format.naming().isSingular || !format.suits(variant, {game}) ||
        (isWiiU && !game->habits.onWiiU))
      continue;
    return DatabaseEntry{xlinkEntry({game, &platform}, document.opened()->binary()->size()),
                         game == &totk() ? "Tears of the Kingdom"
                                         : lw::format("Breath of the Wild on {}", platform.title)};
  }
  return std::nullopt;
}

bool outgrows(ByteView before, ByteView after) {
  if (after.size() > before.size()) return true;
  if (!archive::isArchive(before) || !archive::isArchive(after)) return false;
  const Sarc former(before);
  std::map<std::string_view, ByteView> contents;
  for (const Sarc::Member& member : former.members()) contents[member.name] = member.content;
  // What a compressed member or an archive holds may have grown although it has not.
  return std::ranges::any_of(Sarc(after).members(), [&](const Sarc::Member& member) {
    const auto found = contents.find(member.name);
    return found == contents.end() || member.content.size() > found->second.size() ||
           (archive::isLayer(member.content) && member.content != found->second);
  });
}

std::string guessModPath(std::string_view given, ByteView bare) {
  const std::string name = withoutCopyMark(given);
  return lw::format("{}/{}{}", isForWiiU(name, bare) ? "content" : "romfs",
                    usualFolderOf(uncompressedName(withoutTextEnding(name)), bare), name);
}

Measurement measure(const Document& document) {
  const ModelPtr& base = document.target().base;
  const bool isInArchive = !membersOf(document.layers()).empty();
  const Variant variant = document.model()->variant(document.target());
  Measurement result = {std::nullopt, document.build().size()};
  if (base) result.before = base->binary()->size();
  // Entries round a size up to 32. An archive around it has an entry too, which rounds elsewhere.
  result.outgrown = base && result.after > roundUp(*result.before, isInArchive ? 1 : 32);
  result.modPath = lw::format("{}/{}/{}", variant.order == ByteOrder::Big ? "content" : "romfs",
                              isInArchive ? "Pack" : variant.kind + "2",
                              withoutCopyMark(fileNameOf(saveChoicesOf(document).front().name)));
  return result;
}

}  // namespace lw
