#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <map>

#include "formats/byml/binary/reader.h"
#include "formats/byml/binary/writer.h"
#include "formats/byml/file/byml_model.h"
#include "formats/byml/typing.h"
#include "formats/byml/yaml/printer.h"
#include "formats/sarc/sarc.h"
#include "support/shared_files.h"
#include "vfs/layers.h"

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
    const Bytes stored = readShared(path.substr(0, path.size() - 3) + "byml");
    const Baseline binary = readBinary(archive::peel(stored, {}, {}).content);
    const BymlFormat format;
    const Target target = {.name = "a.byml"};
    const ModelPtr text = format.parse(decodeFile(path, readShared(path)), target);
    CHECK(text->check(target, Scrutiny::All).empty());
    CHECK(sameValue(readBinary(text->build(target)).document.root(), binary.document.root()));
    ++count;
  }
  CHECK(count >= 9);
}

}  // namespace
}  // namespace lw::test
