// The calls on archives. They keep nothing: bytes go in, and bytes come out.

#include "base/index_of.h"
#include "base/text_file.h"
#include "formats/sarc/sarc.h"
#include "parts.h"
#include "workspace/byml_tree_names.h"
#include "workspace/file_content.h"
#include "workspace/pack_files.h"

namespace lw::wasm {
namespace {

const archive::Dictionaries& dictionariesOf(const Call& call) {
  return call.state.workspace.dictionaries();
}

InputFile takeFile(Call& call) { return {call.text("name"), std::move(call.payload)}; }

std::string_view kindOf(std::string_view name, ByteView bare) {
  switch (contentOf(bare)) {
    case Content::Database: return "database";
    case Content::Byml: return "byml";
    case Content::Yaml:
      // A list of user names may start with a heading such as "SLink:".
      return hasYamlName(name) || Workspace::identify(bare) != FileKind::Names ? "yaml" : "other";
    case Content::Archive: return "pack";
    case Content::DatabaseText: return "other";
    default: return hasYamlName(name) && looksLikeText(bare) ? "yaml" : "other";
  }
}

Json survey(Call& call) {
  // A database is about to be opened, which unpacks it and finds any damage.
  const Bytes bare = contentOf(call.payload, "", dictionariesOf(call)) == Content::Database
                         ? archive::peek(call.payload, kContentSample, dictionariesOf(call))
                         : unwrap(takeFile(call), dictionariesOf(call)).content;
  const std::string name = call.text("name");
  return object({{"kind", kindOf(name, bare)}, {"modPath", guessModPath(name, bare)}});
}

Json unwrapFile(Call& call) {
  call.state.output = unwrap(takeFile(call), dictionariesOf(call)).content;
  return uncompressedName(call.text("name"));
}

Json readPack(Call& call) {
  archive::Peeled peeled = openPack(takeFile(call), dictionariesOf(call));
  Json layers = Json::array();
  for (const archive::Layer& layer : peeled.layers) layers.push_back(archive::describe(layer));
  Json members = Json::array();
  const archive::Sarc pack(peeled.content);
  for (const archive::Sarc::Member& member : pack.members()) {
    members.push_back(Json::array({member.name, member.offset, member.content.size()}));
  }
  call.state.output = std::move(peeled.content);
  return object({{"layers", std::move(layers)}, {"members", std::move(members)}});
}

// The parts are the archive, and then the bytes of each change that has any.
Json rewritePack(Call& call) {
  constexpr auto kKinds = std::to_array<std::string_view>({"add", "change", "remove"});
  const std::vector<ByteView> parts = partsOf(call);
  size_t taken = 0;
  std::vector<PackChange> changes;
  for (const Json& one : call.request.at("changes")) {
    const size_t kind = indexOf(kKinds, one.value("kind", ""));
    if (kind == kKinds.size()) throw Error(R"(a change must be "add", "change" or "remove")");
    PackChange change = {static_cast<PackChange::Kind>(kind), one.value("name", "")};
    if (one.contains("newName")) change.newName = one.value("newName", "");
    if (one.value("hasBytes", false)) change.content = parts.at(++taken);
    changes.push_back(std::move(change));
  }
  archive::Peeled peeled = openPack({call.text("name"), Bytes(parts.at(0))}, dictionariesOf(call));
  if (call.request.value("bare", false)) peeled.layers.clear();
  call.state.output =
      archive::restore(peeled.layers, changeMembers(peeled.content, changes), dictionariesOf(call));
  return nullptr;
}

Json createPack(Call& call) {
  constexpr size_t kAlignment = 8;
  std::vector<archive::Sarc::NewMember> members;
  for (const ByteView content : partsOf(call)) {
    members.push_back({call.request.at("names").at(members.size()).get<std::string>(), content});
  }
  call.state.output = archive::Sarc::create(members, ByteOrder::Little, kAlignment);
  return nullptr;
}

Json databasesInPack(Call& call) {
  return databasesIn(openPack(takeFile(call), dictionariesOf(call)).content, dictionariesOf(call));
}

Json safePaths(Call& call) {
  TreeNames names;
  Json paths = Json::array();
  for (const Json& name : call.request.at("names")) {
    paths.push_back(names.add(name.get<std::string>(), ""));
  }
  return paths;
}

Json hasOutgrown(Call& call) {
  const auto bare = [&](ByteView file) {
    return unwrap({"", Bytes(file)}, dictionariesOf(call)).content;
  };
  const std::vector<ByteView> parts = partsOf(call);
  return outgrows(bare(parts.at(0)), bare(parts.at(1)));
}

const Commands kPacksCalls = {{"survey", survey},         {"unwrap", unwrapFile},
                              {"readPack", readPack},     {"rewritePack", rewritePack},
                              {"createPack", createPack}, {"databasesInPack", databasesInPack},
                              {"safePaths", safePaths},   {"outgrows", hasOutgrown}};

}  // namespace
}  // namespace lw::wasm
