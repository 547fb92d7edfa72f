#include "workspace/pack_files.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/format.h"
#include "base/spelling.h"
#include "formats/sarc/sarc.h"
#include "formats/xlink/binary/layout.h"
#include "workspace/byml_file.h"
#include "workspace/file_content.h"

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

std::string_view folderOf(std::string_view name, ByteView bare) {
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

std::string_view extensionOf(std::string_view name) {
  return name.substr(std::min(name.rfind('.'), name.size()));
}

}  // namespace

archive::Peeled unwrap(InputFile file, const archive::Dictionaries& dictionaries) {
  try {
    return archive::peel(std::move(file.bytes), {}, dictionaries);
  } catch (const archive::MissingDictionary&) {
    throw;
  } catch (const Error& error) {
    throw InvalidFile(file.name, error);
  }
}

archive::Peeled openPack(InputFile file, const archive::Dictionaries& dictionaries) {
  const std::string name = file.name;
  archive::Peeled peeled = unwrap(std::move(file), dictionaries);
  try {
    requireArchive(peeled.content);
    static_cast<void>(Sarc(peeled.content));
  } catch (const Error& error) {
    const std::string where = peeled.layers.empty() ? "" : " (counting in the unwrapped bytes)";
    throw InvalidFile(name, error, where + archive::wrongDictionaryHint(peeled.layers));
  }
  return peeled;
}

Bytes changeMembers(ByteView bare, std::span<const PackChange> changes) {
  const Sarc pack(bare);
  std::vector<Sarc::NewMember> members;
  std::map<std::string_view, const PackChange*> pending;
  for (const PackChange& change : changes) {
    if (change.kind == PackChange::Kind::Add) {
      members.push_back({change.name, change.content.value_or("")});
    } else if (!pending.emplace(change.name, &change).second) {
      throw Error(lw::format("the member {} is changed twice", lw::quoted(change.name)));
    }
  }
  for (const Sarc::Member& member : pack.members()) {
    const auto found = pending.extract(member.name);
    if (!found) {
      members.push_back({member.name, member.content});
    } else if (const PackChange& change = *found.mapped();
               change.kind != PackChange::Kind::Remove) {
      members.push_back(
          {change.newName.value_or(member.name), change.content.value_or(member.content)});
    }
  }
  if (!pending.empty()) {
    throw Error(lw::format("this archive has no member {}", lw::quoted(pending.begin()->first)));
  }
  return pack.withMembers(members);
}

std::vector<std::string> databasesIn(ByteView bare, const archive::Dictionaries& dictionaries) {
  std::vector<std::string> members;
  for (const archive::MemberPath& path : archive::findMembers(bare, xlink::kMagic, dictionaries)) {
    members.push_back(archive::joinMember(path));
  }
  return members;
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

std::string guessModPath(std::string_view name, ByteView bare) {
  const std::string built = hasYamlName(name) ? binaryNameOfYaml(name) : std::string(name);
  return lw::format("{}/{}{}", isForWiiU(name, bare) ? "content" : "romfs",
                    folderOf(uncompressedName(built), bare), name);
}

bool hasYamlName(std::string_view name) {
  const std::string_view extension = extensionOf(name);
  return equalIgnoringCase(extension, ".yml") || equalIgnoringCase(extension, ".yaml");
}

std::string binaryNameOfYaml(std::string_view name) {
  const std::string stem(name.substr(0, name.size() - extensionOf(name).size()));
  return hasBymlName(stem) ? stem : stem + ".byml";
}

}  // namespace lw
