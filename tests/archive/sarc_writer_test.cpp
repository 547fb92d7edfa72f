#include <catch2/catch_test_macros.hpp>
#include <map>

#include "base/byte_io.h"
#include "base/format.h"
#include "formats/sarc/sarc.h"
#include "support/check_error.h"
#include "support/random_bytes.h"
#include "support/sarc_builder.h"

namespace lw::test {
namespace {

using archive::Sarc;
using Files = std::map<std::string, Bytes>;

std::vector<Sarc::NewMember> membersOf(const Files& files) {
  std::vector<Sarc::NewMember> members;
  for (const auto& [name, content] : files) members.push_back({name, content});
  return members;
}

Bytes build(const Files& files, ByteOrder order, size_t alignment) {
  std::vector<SarcFile> list;
  for (const auto& [name, content] : files) list.push_back({name, content});
  return buildSarc(list, order, alignment);
}

TEST_CASE("adding, removing and replacing members gives what packing anew would", "[archive]") {
  for (uint32_t seed = 0; seed < 100; ++seed) {
    INFO("seed " << seed);
    RandomBytes random(seed);
    const ByteOrder order = seed % 2 == 0 ? ByteOrder::Little : ByteOrder::Big;
    const size_t alignment = size_t{4} << random.below(6);
    Files files;
    // Members of one byte show the alignment beyond doubt.
    for (size_t i = 0; i < 3; ++i) files[format("Kept/{}", i)] = "x";
    for (size_t i = 0; i < 6; ++i)
      files[format("A/{}", random.below(9))] = random.noise(random.below(30));
    const Bytes before = build(files, order, alignment);
    const Sarc sarc(before);
    CHECK(Sarc::create(membersOf(files), order, alignment) == before);
    CHECK(sarc.alignment() == alignment);
    CHECK(sarc.withMembers(membersOf(files)) == before);

    files.erase(format("A/{}", random.below(9)));
    for (size_t i = 0; i < 2; ++i)
      files[format("A/{}", random.below(12))] = random.noise(random.below(30));
    CHECK(sarc.withMembers(membersOf(files)) == build(files, order, alignment));
  }
}

TEST_CASE("members keep a hash without a name, and an alignment of their own", "[archive]") {
  const Bytes before =
      buildSarc({{"a", "1"}, {"hidden", "22", false}, {"model", "333", true, 0x100}, {"b", "4"}});
  const Sarc old(before);
  std::vector<Sarc::NewMember> members = {{"new.sharc", "55555"}};
  for (const Sarc::Member& member : old.members()) members.push_back({member.name, member.content});
  const Bytes after = old.withMembers(members);
  const Sarc fresh(after);
  CHECK(fresh.member("hidden").content == "22");
  CHECK_FALSE(fresh.member("hidden").hasName);
  CHECK(fresh.member("model").offset % 0x100 == 0);
  CHECK(fresh.member("new.sharc").offset % 0x1000 == 0);

  members.push_back({"a", "again"});
  checkError([&] { old.withMembers(members); }, std::nullopt, "two members are called 'a'");
  members.back().name = "";
  checkError([&] { old.withMembers(members); }, std::nullopt, "cannot be the name");
}

std::vector<Sarc::NewMember> membersOf(const Sarc& sarc) {
  std::vector<Sarc::NewMember> members;
  for (const Sarc::Member& member : sarc.members())
    members.push_back({member.name, member.content});
  return members;
}

TEST_CASE("a name that is not UTF-8 outlives changes to other members", "[archive]") {
  const SarcFile odd{"Sound/\x89\xB9.bin", "odd"};
  const SarcFile hidden{"hidden", "22", false};
  const Bytes before = buildSarc({odd, hidden, {"a", "1"}});
  const Sarc old(before);
  std::vector<Sarc::NewMember> members = membersOf(old);
  std::ranges::find(members, "a", &Sarc::NewMember::name)->name = "renamed";
  CHECK(old.withMembers(members) == buildSarc({odd, hidden, {"renamed", "1"}}));
  std::erase_if(members, [](const Sarc::NewMember& member) { return member.name == "renamed"; });
  CHECK(old.withMembers(members) == buildSarc({odd, hidden}));

  CHECK(old.find(odd.name)->content == "odd");
  CHECK(old.find("absent") == nullptr);
  members.push_back({odd.name, "again"});
  checkError([&] { old.withMembers(members); }, std::nullopt, "stand for the same member");
  members.back().name = "hidden";
  checkError([&] { old.withMembers(members); }, std::nullopt, "stand for the same member");
}

TEST_CASE("members without a readable name can go into another archive", "[archive]") {
  const Bytes before = buildSarc({{"\xFF\xFE", "odd"}, {"hidden", "22", false}});
  const Sarc old(before);
  std::vector<Sarc::NewMember> members = membersOf(old);
  CHECK(Sarc::create(members, ByteOrder::Little, 8) ==
        buildSarc({{"\xFF\xFE", "odd", false}, {"hidden", "22", false}}));
  for (Sarc::NewMember& member : members) member.original = old.find(member.name);
  CHECK(Sarc::create(members, ByteOrder::Little, 8) == before);
}

TEST_CASE("new names are hashed with a sign where the archive's are", "[archive]") {
  constexpr size_t kFirstHash = 0x20;
  constexpr uint32_t kSignedHash = (0U - 0x3D) * 101 - 0x57;  // é is C3 A9
  const auto withSignedHash = [](bool storeName) {
    Bytes bytes = buildSarc({{"é", "1", storeName}});
    store(bytes.data() + kFirstHash, kSignedHash, ByteOrder::Little);
    return bytes;
  };
  CHECK(Sarc(withSignedHash(false)).member("é").content == "1");
  const std::vector<Sarc::NewMember> members = {{"é", "1"}, {"ê", "2"}};
  const Bytes after = Sarc(withSignedHash(true)).withMembers(members);
  CHECK(Sarc(after).member("é").hash == kSignedHash);
  CHECK(Sarc(after).member("ê").hash == kSignedHash + 1);
}

}  // namespace
}  // namespace lw::test
