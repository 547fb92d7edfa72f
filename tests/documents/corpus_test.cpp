#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "formats/byml/binary/reader.h"
#include "formats/byml/file/byml_model.h"
#include "formats/byml/yaml/printer.h"
#include "formats/sarc/sarc.h"
#include "support/shared_files.h"
#include "support/studio.h"

namespace lw::test {
namespace {

using archive::Sarc;

// The same values with one more, as YAML.
std::string withAnotherEntry(const Model& file) {
  byml::Document document;
  const byml::Value root = byml::BymlModel::of(file).root();
  std::vector<byml::Node> children = {document.keyed("AddedByTest", byml::Node::of(1.5F))};
  for (const byml::Value child : root)
    children.push_back(document.keyed(child.key(), document.copy(child)));
  document.setRoot(document.container(root.type(), children));
  return byml::printYaml(document.root());
}

TEST_CASE("editing a member of a real pack leaves the others alone", "[byml][corpus]") {
  Studio studio;
  Project& project = studio.project;
  project.vfs().addDictionary("ZsDic", readShared("corpus/totk/romfs/Pack/ZsDic.pack.zs"));
  const archive::Dictionaries& dictionaries = project.vfs().dictionaries();
  size_t count = 0;
  for (const std::string& path : listShared("corpus")) {
    const Bytes file = readShared(path);
    const archive::Peeled before = archive::peel(file, {}, dictionaries);
    if (!archive::isArchive(before.content)) continue;
    const Sarc old(before.content);
    const auto edited = std::ranges::find_if(old.members(), [](const Sarc::Member& member) {
      if (!byml::looksLikeByml(member.content)) return false;
      const byml::Baseline baseline = byml::readBinary(member.content);
      return baseline.flaws.empty() && baseline.document.root().type() == byml::Type::Dictionary;
    });
    if (edited == old.members().end()) continue;
    INFO(path << "//" << edited->name);
    const BinaryPtr base = project.open(project.read({path, file, edited->name}), {}).intent().base;
    const auto save = [&](const std::string& yaml) {
      Document text = studio.open("a.yml", yaml, {.base = base});
      requireNoErrors(text.model()->check(text.target(), Scrutiny::Errors));
      return saveAs(project, text, SaveKind::Original);
    };
    CHECK(save(base->model->printed()) == file);

    const Bytes saved = save(withAnotherEntry(*base->model));
    const archive::Peeled after = archive::peel(saved, {}, dictionaries);
    CHECK(
        std::ranges::equal(before.layers, after.layers, {}, archive::describe, archive::describe));
    const Sarc fresh(after.content);
    REQUIRE(fresh.members().size() == old.members().size());
    for (size_t i = 0; i < old.members().size(); ++i) {
      const Sarc::Member& member = old.members()[i];
      CHECK(fresh.members()[i].name == member.name);
      CHECK((fresh.members()[i].content == member.content) == (&member != &*edited));
      CHECK(fresh.members()[i].offset % old.alignment() == 0);
    }
    const Document reopened = project.open(project.read({path, saved, edited->name}), {});
    CHECK(byml::BymlModel::of(*reopened.model()).root().find("AddedByTest").number() == 1.5);
    ++count;
  }
  CHECK(count >= 35);
}

}  // namespace
}  // namespace lw::test
