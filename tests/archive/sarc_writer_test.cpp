#include <catch2/catch_test_macros.hpp>
#include <map>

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

}  // namespace
}  // namespace lw::test
