#include "support/random_archive.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "formats/compression/yaz0.h"
#include "formats/compression/zstd_frame.h"
#include "formats/sarc/sarc.h"
#include "support/sarc_builder.h"
#include "support/snippets.h"

namespace lw::test {
namespace {

constexpr auto kMemberEndings =
    std::to_array<std::string_view>({".byml", ".sbyml", ".msbt", ".sbelnk", ".dat", ".sarc"});
constexpr size_t kDeepestSketch = 2;
constexpr std::string_view kValueMark = "value_";

bool isArchiveName(std::string_view name) { return name.ends_with(".sarc"); }

std::string randomEnding(RandomBytes& random, size_t depth) {
  return std::string(
      kMemberEndings[random.below(kMemberEndings.size() - (depth < kDeepestSketch ? 0 : 1))]);
}

// The members in "Own0/" are the first owner's, and in those of "Shared/" each has its own keys.
std::string ownName(RandomBytes& random, size_t owner, std::string_view ending) {
  return lw::format("Own{}/m {}{}", owner, random.below(3), ending);
}

void putMember(Sketch& archive, const std::string& name, Sketch member) {
  std::erase_if(archive.members, [&](const auto& one) { return one.name == name; });
  archive.members.push_back({name, std::move(member)});
}

Sketch randomSketch(RandomBytes& random, std::string_view name, size_t depth) {
  Sketch file = {.compression = random.below(3), .depth = depth};
  for (size_t i = 0; i < 4; ++i) {
    if (!isArchiveName(name)) {
      const size_t key = random.below(2 * kOwners);
      file.values[key] = random.below(4);
      continue;
    }
    const std::string ending = depth == 0 && i == 0 ? ".sarc" : randomEnding(random, depth);
    const bool isShared = i < 2 && ending != ".dat";
    const std::string member = isShared ? lw::format("Shared/m{}{}", i, ending)
                                        : ownName(random, random.below(kOwners), ending);
    putMember(file, member, randomSketch(random, member, depth + 1));
  }
  return file;
}

void editSketch(Sketch& file, std::string_view name, size_t owner, RandomBytes& random) {
  if (!isArchiveName(name)) {
    for (size_t count = random.below(3); count > 0; --count) {
      const size_t key = (random.below(2) * kOwners) + owner;
      file.values[key] = random.below(8);
      if (random.below(4) == 0) file.values.erase(key);
    }
    return;
  }
  std::ranges::sort(file.members, {}, &Sketch::Member::name);
  const std::string own = lw::format("Own{}/", owner);
  for (auto& [member, content] : std::exchange(file.members, {})) {
    const bool isOwn = member.starts_with(own);
    if (isOwn || member.starts_with("Shared/")) {
      if (random.below(4) == 0) content.compression = random.below(3);
      if (random.below(3) != 0) editSketch(content, member, owner, random);
    }
    const size_t fate = isOwn ? random.below(4) : 2;
    if (fate == 0) continue;
    putMember(file, fate == 1 ? ownName(random, owner, extensionOf(member)) : member,
              std::move(content));
  }
  if (random.below(2) == 0) {
    const std::string added = ownName(random, owner, randomEnding(random, file.depth));
    putMember(file, added, randomSketch(random, added, file.depth + 1));
  }
}

std::string textOfSketch(const Sketch& file, std::string_view name) {
  const bool isMessages = name.ends_with(".msbt");
  const bool isDatabase = name.ends_with("lnk");
  std::string text;
  for (const auto& [key, number] : file.values) {
    const std::string value = lw::format("{}{}_{}", kValueMark, key, number);
    if (isDatabase) {
      text += lw::format("User{} {{ AssetCallTables {{ {} }} }}\n", key,
                         asset(lw::format("Key{0}[{0}]", key + 1), "S = \"" + value + '"'));
    } else {
      text += isMessages ? lw::format("[Key{}]\n| {}\n", key, value)
                         : lw::format("Key{}: {}\n", key, value);
    }
  }
  if (isDatabase) return withUsers(text);
  return (isMessages ? "MSBT 1\n[Fixed]\n| a\n" : "Fixed: a\n") + text;
}

Bytes storeSketch(const Catalogue& catalogue, const Sketch& file, const std::string& name,
                  ByteOrder order) {
  Bytes bare;
  if (isArchiveName(name)) {
    std::vector<SarcFile> members;
    members.reserve(file.members.size());
    for (const auto& [member, content] : file.members)
      members.push_back({member, storeSketch(catalogue, content, member, order)});
    bare = buildSarc(std::move(members), order);
  } else if (const Format* format = catalogue.ofName(name)) {
    const Target target = {.edition = {&botw(), &platformOf(order)}, .name = name};
    const ModelPtr model = format->parse({name, textOfSketch(file, name)}, target);
    requireNoErrors(model->check(target, Scrutiny::Errors));
    bare = model->build(target);
  } else {
    bare = '\0' + textOfSketch(file, name);
  }
  if (file.compression == 0) return bare;
  return file.compression == 1 ? archive::yaz0::compress(bare, 0)
                               : archive::zstd::compress(bare, {});
}

void listContents(const Catalogue& catalogue, const std::string& name, ByteView stored,
                  Contents& contents) {
  contents.insert(name);
  File file = catalogue.vfs().unwrap(name, Bytes(stored));
  if (archive::isArchive(file.bare)) {
    const archive::Sarc sarc(file.bare);
    for (const archive::Sarc::Member& member : sarc.members())
      listContents(catalogue, name + "//" + member.name, member.content, contents);
    return;
  }
  const ModelPtr model = catalogue.readAny(file);
  const std::string text = model ? model->printed() : file.bare;
  for (size_t at = 0; (at = text.find(kValueMark, at)) != std::string::npos; ++at)
    contents.insert(name + " " + text.substr(at, kValueMark.size() + 3));
}

}  // namespace

Sketch randomArchive(uint32_t seed) {
  RandomBytes random(seed);
  return randomSketch(random, "a.sarc", 0);
}

Sketch modded(Sketch archive, size_t owner, uint32_t seed) {
  RandomBytes random(seed);
  editSketch(archive, "a.sarc", owner, random);
  return archive;
}

Bytes storedFormOf(const Catalogue& catalogue, const Sketch& archive, ByteOrder order) {
  return storeSketch(catalogue, archive, "a.sarc", order);
}

Contents contentsOf(const Catalogue& catalogue, ByteView archive) {
  Contents contents;
  listContents(catalogue, "", archive, contents);
  return contents;
}

}  // namespace lw::test
