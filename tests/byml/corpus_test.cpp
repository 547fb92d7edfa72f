#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <map>

#include "formats/byml/binary/reader.h"
#include "formats/byml/binary/writer.h"
#include "formats/byml/typing.h"
#include "formats/byml/yaml/printer.h"
#include "formats/sarc/sarc.h"
#include "support/shared_files.h"
#include "workspace/byml_file.h"

namespace lw::test {
namespace {

using namespace byml;
using archive::Sarc;

archive::Dictionaries gameDictionaries() {
  archive::Dictionaries dictionaries;
  dictionaries.add(readShared("corpus/totk/romfs/Pack/ZsDic.pack.zs"));
  return dictionaries;
}

template <typename Visit>
void visitByml(const std::string& name, Bytes file, const archive::Dictionaries& dictionaries,
               const Visit& visit) {
  const Bytes bare = archive::peel(std::move(file), {}, dictionaries).content;
  if (looksLikeByml(bare)) visit(name, bare);
  if (!archive::isArchive(bare)) return;
  const Sarc sarc(bare);
  for (const Sarc::Member& member : sarc.members()) {
    visitByml(name + "//" + member.name, Bytes(member.content), dictionaries, visit);
  }
}

std::string_view causeOfDifference(ByteView original, ByteView rebuilt) {
  return original.size() > rebuilt.size() ? "gaps or unused parts" : "another arrangement";
}

TEST_CASE("every real BYML file survives YAML, and nearly all keep their bytes", "[byml][corpus]") {
  const archive::Dictionaries dictionaries = gameDictionaries();
  std::map<std::string_view, size_t> outcomes;
  const auto visit = [&](const std::string& name, ByteView bytes) {
    INFO(name);
    const Baseline base = readBinary(bytes);
    const std::string text = printYaml(base.document.root());
    // No real file needs a tag that oead would not write.
    CHECK((text.find("!!int") == std::string::npos && text.find("!!float") == std::string::npos));
    ParsedYaml parsed = parseYaml(text);
    settleTypes(parsed, {});
    settleTypes(parsed, {.base = base.document.root()});
    CHECK(sameValue(parsed.document.root(), base.document.root()));
    if (!parsed.diagnostics.empty()) {
      CHECK(parsed.diagnostics[0].message.find("is repeated") != std::string::npos);
      CHECK_FALSE(base.flaws.empty());
      ++outcomes["repeated keys"];
      return;
    }
    const bool share = !name.ends_with(".bgyml");
    const Bytes rebuilt = writeBinary(parsed.document, base.format, &base, share);
    if (rebuilt != bytes) {
      CHECK(sameValue(readBinary(rebuilt).document.root(), base.document.root()));
    }
    ++outcomes[rebuilt == bytes ? "exact" : causeOfDifference(bytes, rebuilt)];
    const Bytes unaided = writeBinary(parsed.document, base.format, nullptr, share);
    CHECK(sameValue(readBinary(unaided).document.root(), base.document.root()));
    if (unaided == bytes) ++outcomes["exact even without a base"];
  };
  for (const std::string& path : listShared("corpus")) {
    visitByml(path, readShared(path), dictionaries, visit);
  }
  // Shown with --success.
  for (const auto& [outcome, count] : outcomes) SUCCEED(outcome << ": " << count);
  CHECK(outcomes["repeated keys"] == 2);
  CHECK(outcomes["exact"] >= 3900);
}

TEST_CASE("other libraries' YAML builds to the values of its binary", "[byml][corpus]") {
  size_t count = 0;
  for (const std::string& path : listShared("corpus/byml")) {
    if (!path.ends_with(".yml")) continue;
    INFO(path);
    const Baseline binary =
        openByml({path, readShared(path.substr(0, path.size() - 3) + "byml")}, {}).baseline;
    const BuiltByml built = buildYaml({path, readShared(path)}, {}, "a.byml");
    CHECK(built.warnings.empty());
    CHECK(sameValue(readBinary(built.bytes).document.root(), binary.document.root()));
    ++count;
  }
  CHECK(count >= 9);
}

// The same values with one more, as YAML.
std::string withAnotherEntry(const BymlFile& file) {
  Document document;
  const Value root = file.baseline.document.root();
  std::vector<Node> children = {document.keyed("AddedByTest", Node::of(1.5F))};
  for (const Value child : root)
    children.push_back(document.keyed(child.key(), document.copy(child)));
  document.setRoot(document.container(root.type(), children));
  return printYaml(document.root());
}

TEST_CASE("editing a member of a real pack leaves the others alone", "[byml][corpus]") {
  const archive::Dictionaries dictionaries = gameDictionaries();
  size_t count = 0;
  for (const std::string& path : listShared("corpus")) {
    const Bytes file = readShared(path);
    const archive::Peeled before = archive::peel(file, {}, dictionaries);
    if (!archive::isArchive(before.content)) continue;
    const Sarc old(before.content);
    const auto edited = std::ranges::find_if(old.members(), [](const Sarc::Member& member) {
      if (!looksLikeByml(member.content)) return false;
      const Baseline baseline = readBinary(member.content);
      return baseline.flaws.empty() && baseline.document.root().type() == Type::Dictionary;
    });
    if (edited == old.members().end()) continue;
    INFO(path << "//" << edited->name);
    const BymlFile base = openByml({path, file, edited->name}, dictionaries);
    CHECK(saveYaml({"a.yml", toYaml(base)}, {&base}, path, dictionaries).bytes == file);

    const Bytes saved =
        saveYaml({"a.yml", withAnotherEntry(base)}, {&base}, path, dictionaries).bytes;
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
    const BymlFile reopened = openByml({path, saved, edited->name}, dictionaries);
    CHECK(reopened.baseline.document.root().find("AddedByTest").number() == 1.5);
    ++count;
  }
  CHECK(count >= 35);
}

}  // namespace
}  // namespace lw::test
