// SARC, Yaz0 and size tables.

#include <algorithm>
#include <set>

#include "features/mod/tree.h"
#include "features/sizes/size_update.h"
#include "formats/compression/yaz0.h"
#include "formats/sarc/sarc.h"
#include "formats/size_table/size_table.h"
#include "fuzz/targets/readers.h"
#include "support/random_bytes.h"
#include "support/sarc_builder.h"
#include "support/size_table_builder.h"
#include "support/studio.h"

namespace lw::test::fuzz {
namespace {

using archive::Sarc;
using archive::SizeTable;

void requireMembers(ByteView saved, std::span<const Sarc::NewMember> wanted) {
  const Sarc read(saved);
  require(read.members().size() == wanted.size(), "an archive keeps its number of members");
  for (const Sarc::NewMember& member : wanted) {
    const auto same = [&](const Sarc::Member& found) {
      return found.name == member.name && found.content == member.content;
    };
    require(std::ranges::any_of(read.members(), same), "a saved archive has each member");
  }
}

void tryReplacingAndAdding(const Sarc& sarc) {
  std::vector<Sarc::NewMember> wanted;
  for (const Sarc::Member& member : sarc.members()) wanted.push_back({member.name, member.content});
  for (size_t i = 0; i < std::min<size_t>(wanted.size(), 3); ++i) {
    std::vector<Sarc::NewMember> edited = wanted;
    edited[i].content = i == 1 ? "" : "some new content";
    const auto saved =
        unlessRefused([&] { return sarc.withMember(edited[i].name, edited[i].content); });
    if (saved) requireMembers(*saved, edited);
  }
  wanted.push_back({"New/Member.bin", "added"});
  if (const auto saved = unlessRefused([&] { return sarc.withMembers(wanted); })) {
    requireMembers(*saved, wanted);
    const Sarc read(*saved);
    for (const Sarc::Member& old : sarc.members()) {
      const Sarc::Member& now = read.member(old.name);
      require(now.storedName == old.storedName && now.hash == old.hash, "names and hashes stay");
    }
  }
}

bool staysInFolder(const std::string& path) {
  const std::string closed = path + '/';
  const auto has = [&](std::string_view part) { return closed.find(part) != std::string::npos; };
  return path.starts_with("out/") && !has("./") && !has("//") && !has("\\") && !has(":") &&
         !has({"\0", 1});
}

void tryUnpacking(ByteView input) {
  Studio studio;
  if (!unlessRefused(
          [&] { return unpackArchive(studio.project, {"a", {}, {}, Bytes(input)}, "out"); }))
    return;
  std::set<std::string> paths;
  for (const std::string& path : studio.host.written) {
    require(staysInFolder(path), "no member leaves its folder");
    require(paths.insert(path).second, "no member overwrites another");
  }
}

}  // namespace

void trySarc(ByteView input) {
  const auto sarc = unlessRefused([&] { return Sarc(input); });
  if (!sarc) return;
  tryReplacingAndAdding(*sarc);
  tryUnpacking(input);

  const auto paths = unlessRefused([&] { return archive::findMembers(input, "XLNK", {}); });
  if (!paths || paths->empty()) return;
  const auto peeled = unlessRefused([&] { return archive::peel(Bytes(input), paths->back(), {}); });
  if (!peeled) return;
  require(archive::restore(peeled->layers, peeled->content, {}) == input, "no edit, no change");
  const Bytes edited = archive::restore(peeled->layers, "XLNK, edited", {});
  require(archive::peel(edited, paths->back(), {}).content == "XLNK, edited", "an edit is saved");
}

Seeds sarcSeeds() {
  const Bytes inner = buildSarc({{"Sound.sbslnk", archive::yaz0::compress("XLNK and more", 0)}});
  Seeds seeds;
  for (const ByteOrder order : {ByteOrder::Little, ByteOrder::Big}) {
    seeds.push_back(buildSarc({}, order));
    seeds.push_back(buildSarc({{"A/b.txt", "text"}, {"c", "XLNK"}, {"d", "", false}}, order, 4));
    seeds.push_back(buildSarc({{"in.sarc", inner}, {"e.gtx", "image", true, 64}}, order));
    seeds.push_back(buildSarc({{"../x", "1"}, {"/x", "2"}, {"C:\\nul", "3"}, {"/X", "4"}}, order));
  }
  return seeds;
}

void tryYaz0(ByteView input) {
  namespace yaz0 = archive::yaz0;
  require(yaz0::decompress(yaz0::compress(input, 0)) == input, "any bytes survive compression");
  const auto content = unlessRefused([&] { return yaz0::decompress(input); });
  if (!content) return;
  require(content->size() == yaz0::readHeader(input).size, "the size is the header's");
  const Bytes start = yaz0::decompress(input, content->size() / 2);
  require(start.size() >= content->size() / 2 && content->starts_with(start), "a peek is a start");
  require(yaz0::decompress(yaz0::compress(*content, 0)) == *content, "the content survives");
}

Seeds yaz0Seeds() {
  RandomBytes random(1);
  Seeds seeds = {archive::yaz0::compress("", 0)};
  for (const size_t size : {1, 20, 300, 1000, 6000}) {
    seeds.push_back(archive::yaz0::compress(random.compressible(size), 0x80));
  }
  return seeds;
}

namespace {

// Whatever a mod's file holds, it gets its entry, a warning or a refusal.
void trySizing(ByteView input) {
  const archive::Dictionaries none;
  for (const char* path : {"AI/a.ainb", "AS/a.asb", "Model/a.bfres.mc", "Pack/a.pack"}) {
    SizeUpdate update("table", buildSizeTable(SizeTable::Game::Totk, {}), none);
    const auto covered = unlessRefused([&] {
      update.add(path, input);
      return !update.entries().empty() || !update.warnings().empty();
    });
    require(covered.value_or(true), "no file is passed over in silence");
  }
}

}  // namespace

void trySizes(ByteView input) {
  trySizing(input);
  auto table = unlessRefused([&] { return SizeTable(input); });
  if (!table) return;
  require(table->write() == input, "no edit, no change");
  const std::optional<uint32_t> untouched = table->find("Other");
  for (const std::string_view name : {"Hashed", "Named", "Absent", ""}) {
    const uint32_t wanted = std::max(table->find(name).value_or(0), 5000U);
    table->raise(name, 5000);
    const SizeTable saved(table->write());
    require(saved.game() == table->game(), "a table stays that of its game");
    require(saved.find(name) == wanted, "an entry is raised, and never lowered");
    require(saved.find("Other") == untouched, "other entries stay");
  }
  for (const std::string_view name : {"Hashed", "Named"}) {
    table->remove(name);
    require(!SizeTable(table->write()).find(name), "a removed entry is gone");
  }
}

Seeds sizesSeeds() {
  using enum SizeTable::Game;
  Seeds seeds = {Bytes(256, '\0'), buildSarc({{"a.ainb", Bytes(128, '\0')}})};
  for (const SizeTable::Game game : {BotwWiiU, BotwSwitch, Totk}) {
    seeds.push_back(buildSizeTable(game, {{"Other", 1}}));
    seeds.push_back(buildSizeTable(game, {{"Hashed", 100}, {"Other", 9000}}, {{"Named", 7000}}));
  }
  return seeds;
}

}  // namespace lw::test::fuzz
