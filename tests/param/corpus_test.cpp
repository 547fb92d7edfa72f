#include "param/lamps.h"
#include "support/shared_files.h"

namespace lw::test {
namespace {

constexpr const char* kRomfs = "corpus/totk/romfs/";

// A mod's folder, or none, over the game's.
class RealGame {
 public:
  explicit RealGame(const std::string& mod = kRomfs)
      : files(project_.catalogue(), [this](const std::string& path) {
          const auto found = paths_.find(path);
          if (found == paths_.end()) return HostFile();
          return HostFile{HostFile::State::Present, path, readShared(found->second)};
        }) {
    for (const std::string& folder : {std::string(kRomfs), mod}) {
      for (const std::string& path : listShared(folder.substr(0, folder.size() - 1))) {
        paths_[path.substr(folder.size())] = path;
      }
    }
  }

 private:
  Host host_;
  Project project_{host_};
  std::map<std::string, std::string> paths_;

 public:
  ParamFiles files;
};

param::Schema realSchema() {
  param::Schema schema;
  for (const std::string& path : listShared("corpus/totk/schema")) {
    if (path.ends_with(".json")) schema.add(readShared(path));
  }
  return schema;
}

struct Tally {
  size_t files = 0;
  size_t incomplete = 0;
  size_t assumed = 0;
  size_t withoutClass = 0;
  size_t errors = 0;

  void add(const Resolution& resolution) {
    const param::Doubts doubts = allDoubts(resolution.root());
    ++files;
    incomplete += doubts.incomplete ? 1 : 0;
    assumed += doubts.assumed ? 1 : 0;
    withoutClass += resolution.root().type == nullptr ? 1 : 0;
    errors += countErrors(resolution.problems());
  }
};

Tally resolveAll(const param::Schema& schema) {
  Tally tally;
  for (const std::string folder :
       {kRomfs, "corpus/totk/other-mod/", "corpus/totk/schema/", "corpus/byml/"}) {
    RealGame game(folder);
    for (const std::string& path : listShared(folder.substr(0, folder.size() - 1))) {
      const std::string name = path.substr(folder.size());
      CAPTURE(path);
      if (name.ends_with(".bgyml")) tally.add(Resolution(game.files, schema, {"", name}));
      if (!name.ends_with(".pack.zs")) continue;
      for (const std::string& member : game.files.membersOf(name)) {
        CAPTURE(member);
        if (member.ends_with(".bgyml")) tally.add(Resolution(game.files, schema, {name, member}));
      }
    }
  }
  return tally;
}

TEST_CASE("every real parameter file resolves, with and without the schema", "[param][corpus]") {
  const Tally typed = resolveAll(realSchema());
  const Tally plain = resolveAll({});
  CHECK(typed.files == 3886);
  CHECK(typed.withoutClass == 0);
  CHECK(typed.incomplete == 11);
  CHECK(typed.assumed == 492);
  // A mod has an integer for a float.
  CHECK(typed.errors == 1);
  CHECK(plain.incomplete == typed.incomplete);
  CHECK(plain.assumed == 533);
}

}  // namespace
}  // namespace lw::test
