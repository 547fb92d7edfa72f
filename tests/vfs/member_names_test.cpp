#include "vfs/member_names.h"

#include <array>
#include <catch2/catch_test_macros.hpp>
#include <set>

#include "support/random_bytes.h"

namespace lw::test {
namespace {

TEST_CASE("a member's name cannot leave its folder, or trouble Windows", "[vfs]") {
  for (const auto& [name, path] : std::initializer_list<std::pair<std::string, std::string>>{
           {"Actor/Bow 1.engine__actor__ActorParam.bgyml",
            "Actor/Bow 1.engine__actor__ActorParam.bgyml"},
           {"../x", ".%2E/x"},
           {"/x", "%2Fx"},
           {"a//b/", "a/%2Fb%2F"},
           {"C:\\x", "C%3A%5Cx"},
           {"aux.byml/nul", "%61ux.byml/%6Eul"},
           {"50% ?. ", "50%25 %3F.%20"}}) {
    CHECK(escapeMemberName(name) == path);
    CHECK(unescapeMemberName(path) == name);
  }
}

TEST_CASE("members never share a path, even where letter case does not count", "[vfs]") {
  constexpr auto kPieces =
      std::to_array<std::string_view>({"a", "A", "/", ".", "..", ".yml", "%", "%~2", "\\", "CON"});
  for (uint32_t seed = 0; seed < 200; ++seed) {
    RandomBytes random(seed);
    TreeNames names;
    std::set<std::string> files;
    std::set<std::string> folders;
    for (size_t i = 0; i < 40; ++i) {
      std::string name;
      for (size_t count = 1 + random.below(4); count > 0; --count)
        name += kPieces[random.below(kPieces.size())];
      const std::string ending = random.below(2) == 0 ? ".yml" : "";
      std::string path = names.add(name, ending);
      INFO(name << " as " << path);
      REQUIRE(unescapeMemberName(path) == name + ending);
      for (const std::string_view bad : {"//", "./", "\\"})
        REQUIRE(("/" + path + "/").find(bad) == std::string::npos);
      for (char& c : path) c = static_cast<char>(std::tolower(c));
      REQUIRE(files.insert(path).second);
      for (size_t at = 0; (at = path.find('/', at)) != std::string::npos; ++at)
        folders.insert(path.substr(0, at));
    }
    for (const std::string& folder : folders) REQUIRE_FALSE(files.contains(folder));
  }
  CHECK(TreeNames().add(std::string(1000, 'x'), ".yml").size() < 256);
}

}  // namespace
}  // namespace lw::test
