// Requests that keep nothing: bytes go in, and bytes come out.

#include <algorithm>

#include "api/table/positions.h"
#include "api/table/table.h"
#include "base/format.h"
#include "formats/byml/file/byml_model.h"
#include "formats/size_table/size_table.h"
#include "game/names.h"
#include "project/archive/archive_format.h"
#include "project/chores.h"
#include "project/destination.h"
#include "vfs/member_names.h"

namespace lw::api {
namespace {

using archive::Sarc;

struct Yaml {
  std::string name;  // of the result
  std::string text;
  std::optional<Bytes> base;
  int version = 0;  // this and the next, without a base
  std::string byteOrder;
  bool bare = false;
  std::string path;  // of a parameter file among those that are supplied, for its parents' types
};
LW_FIELDS(Yaml, name, text, base, version, byteOrder, bare, path)

struct MemberChange {
  std::string kind;
  std::string name;  // as it is before any of the changes
  std::optional<std::string> newName;
  std::optional<Bytes> bytes;
};
LW_FIELDS(MemberChange, kind, name, newName, bytes)

struct Rewrite {
  std::optional<Source> file;  // with none, a new archive
  std::vector<MemberChange> changes;
  bool bare = false;
};
LW_FIELDS(Rewrite, file, changes, bare)

struct Names {
  std::vector<std::string> names;
};
LW_FIELDS(Names, names)

struct Growth {
  Bytes before;
  Bytes after;
};
LW_FIELDS(Growth, before, after)

struct Sized {
  std::string path;
  Bytes bytes;
  std::optional<Bytes> covered;
};
LW_FIELDS(Sized, path, bytes, covered)

struct UpdateSizes {
  Source table;
  std::vector<Sized> files;
};
LW_FIELDS(UpdateSizes, table, files)

const Format& bymlOf(Session& session) {
  return session.project.catalogue().get<byml::BymlFormat>();
}

// A list of user names may start with a heading such as "SLink:", which is YAML too.
bool isPlainList(ByteView text) {
  const std::string start = decodeText(Bytes(text.substr(0, size_t{1} << 20U))).text;
  return start.find('{') == std::string::npos && start.find(" = ") == std::string::npos &&
         start.find("ModuleType") == std::string::npos;
}

// Which request takes a file that is no BYML or pack.
std::string identify(Session& session, Given request) {
  const Catalogue& catalogue = session.project.catalogue();
  const Bytes& bytes = request.file.bytes.value();
  if (archive::isDictionaryFile(bytes)) return "dictionary";
  try {
    if (archive::isSizeTable(session.project.vfs().peekInto(bytes))) return "sizes";
  } catch (const archive::MissingDictionary&) {
    return "database";
  }
  const Format* format = catalogue.ofBinary(bytes);
  if (archive::isLayer(bytes) || (format != nullptr && format->naming().isSingular))
    return "database";
  if (bytes.empty() || !looksLikeText(bytes)) return "unknown";
  const Identity text = catalogue.ofText("", bytes);
  if (text.form == Identity::Form::Patch) return "patch";
  const bool isDatabase = text.format != nullptr && text.format->naming().isSingular;
  return isDatabase || !isPlainList(bytes) ? "database" : "names";
}

std::string_view kindOf(Session& session, const File& file) {
  const Catalogue& catalogue = session.project.catalogue();
  if (const Format* format = catalogue.ofBinary(file.bare)) {
    if (format == &catalogue.archives()) return "pack";
    if (format == &bymlOf(session)) return "byml";
    if (format->naming().isSingular) return "database";
    return format->naming().textEnding.empty() ? "other" : "printable";
  }
  if (!looksLikeText(file.bare)) return "other";
  const Identity text = catalogue.ofText(file.name, file.bare);
  const bool isNamedYaml = hasTextName(file.name) && !hasEnding(file.name, ".txt");
  if (text.format == nullptr) return isNamedYaml ? "yaml" : "other";
  if (text.form == Identity::Form::Text && text.format != &bymlOf(session))
    return text.format->naming().isSingular ? "other" : "printed";
  const bool isYaml = text.format == &bymlOf(session) && text.form == Identity::Form::Text;
  return isYaml && (isNamedYaml || !isPlainList(file.bare)) ? "yaml" : "other";
}

// "Foo.bgyml.yml" gives "Foo.bgyml", and "Foo.yml" gives "Foo.byml".
std::string binaryNameOfYaml(Session& session, const std::string& name) {
  const std::string stem = name.substr(0, name.size() - extensionOf(name).size());
  const Format* format = session.project.catalogue().ofName(stem);
  return format != nullptr && !format->naming().textEnding.empty() ? stem : stem + ".byml";
}

Json survey(Session& session, Given request) {
  Project& project = session.project;
  // A database is about to be opened, which unpacks it and finds any damage.
  File file = {request.file.path, {}, {}, project.vfs().peekInto(request.file.bytes.value())};
  if (kindOf(session, file) != "database") file = project.read(std::move(request.file));
  return {{"kind", kindOf(session, file)}, {"modPath", guessModPath(file.name, file.bare)}};
}

Json unwrap(Session& session, Given request) {
  const File file = session.project.read(std::move(request.file));
  return {{"name", uncompressedName(file.name)}, {"bytes", bytesToJson(file.bare)}};
}

Json decodeYaml(Session& session, Given request) {
  const TextFile file = session.project.readText(std::move(request.file), "YAML");
  const std::string binaryName = binaryNameOfYaml(session, file.name);
  // Those that it is built with, unless a base has others.
  Json layers = Json::array();
  if (const Compression compression = compressionOfName(binaryName);
      compression != Compression::None)
    layers.push_back(compression == Compression::Yaz0 ? "Yaz0" : "zstd");
  return {{"text", bytesToJson(file.text)}, {"binaryName", binaryName}, {"layers", layers}};
}

Json bymlToYaml(Session& session, Given request) {
  const BinaryPtr file = session.project.openBinary(session.project.read(std::move(request.file)),
                                                    bymlOf(session), "");
  const Variant variant = file->model->variant({});
  return {{"text", bytesToJson(file->model->printed())},
          {"version", variant.version},
          {"byteOrder", orderName(variant.order)},
          {"layers", describeLayers(file->layers)},
          {"notices", toJson(file->model->check({}, Scrutiny::Errors))}};
}

// The base tells the format: BYML, or another that is edited as one text.
Document openYaml(Session& session, Yaml& request) {
  Project& project = session.project;
  Intent intent = {{.name = request.path.empty() ? request.name : request.path}};
  const Format* format = &bymlOf(session);
  if (request.base) {
    File base = project.read({"the base", std::move(request.base)});
    if (kindOf(session, base) == "printable") format = project.catalogue().ofBinary(base.bare);
    intent.base = project.openBinary(std::move(base), *format, "");
    intent.target.base = intent.base->model;
  }
  ModelPtr model = format->parse({request.name, std::move(request.text)}, intent.target);
  return {std::move(model), {}, std::move(intent)};
}

// Other formats tell only where a problem starts.
Diagnostics diagnosticsOf(const Document& document) {
  if (const auto* model = dynamic_cast<const byml::BymlModel*>(document.opened().get()))
    return model->diagnostics();
  const std::string& text = document.opened()->text()->text;
  Diagnostics diagnostics;
  for (const Problem& problem : document.opened()->check(document.target(), Scrutiny::New)) {
    const size_t start = std::min(problem.offset.value_or(0), text.size());
    const size_t end = std::min(text.find_first_of(" \n", start + 1), text.size());
    diagnostics.push_back({problem.severity,
                           {static_cast<uint32_t>(start), static_cast<uint32_t>(end - start)},
                           problem.message});
  }
  return diagnostics;
}

Json checkYaml(Session& session, Yaml request) {
  // Of errors, and again of the rest.
  constexpr size_t kMost = 1000;
  const Document document = openYaml(session, request);
  Diagnostics diagnostics = diagnosticsOf(document);
  sortByPlace(diagnostics);
  Json list = Json::array();
  ProblemDescriber describe(document.opened()->text()->text);
  size_t errors = 0;
  size_t others = 0;
  for (const Diagnostic& one : diagnostics) {
    if (++(one.severity == Severity::Error ? errors : others) <= kMost)
      list.push_back(describe(one));
  }
  return list;
}

Json yamlToByml(Session& session, Yaml request) {
  constexpr int kLatestVersion = 7;
  const bool isBig = request.byteOrder == "big";
  if (!request.base && (request.version < 1 || request.version > kLatestVersion ||
                        (!isBig && request.byteOrder != "little"))) {
    throw Error(R"(give a base, or a version from 1 to 7 and "little" or "big")");
  }
  const Document document = openYaml(session, request);
  Target target = document.target();
  requireNoErrors(document.opened()->check(target, Scrutiny::Errors));
  std::vector<archive::Layer> layers(document.layers().begin(), document.layers().end());
  if (!target.base) {
    const byml::Format layout = {static_cast<uint16_t>(request.version),
                                 isBig ? ByteOrder::Big : ByteOrder::Little};
    target.base =
        std::make_shared<byml::BymlModel>(bymlOf(session), request.name, byml::Document(), layout);
    if (compressionOfName(request.name) != Compression::None)
      layers = layersFor(session.project.catalogue(), request.name, {bymlOf(session)});
  }
  if (request.bare) layers.clear();
  Bytes bare = inFile(request.name, [&] { return document.opened()->build(target); });
  return bytesToJson(session.project.vfs().wrap(request.name, layers, std::move(bare)));
}

BinaryPtr openPack(Session& session, Source source) {
  Project& project = session.project;
  return project.openBinary(project.read(std::move(source)), project.catalogue().archives(), "");
}

Json readPack(Session& session, Given request) {
  const BinaryPtr pack = openPack(session, std::move(request.file));
  const Json members =
      listOf(ArchiveModel::of(*pack->model).sarc().members(), [](const Sarc::Member& one) {
        return Json::array({one.name, one.offset, one.content.size()});
      });
  return {{"layers", describeLayers(pack->layers)},
          {"members", members},
          {"bytes", bytesToJson(*pack->model->binary())}};
}

Json rewritePack(Session& session, const Rewrite& request) {
  const BinaryPtr pack = openPack(
      session,
      request.file.value_or(Source{"the new pack", Sarc::create({}, ByteOrder::Little, 1)}));
  const ArchiveModel& before = ArchiveModel::of(*pack->model);
  std::map<std::string, Bytes> kept = before.members();
  std::vector<std::pair<std::string, Bytes>> coming;
  for (const MemberChange& change : request.changes) {
    if (change.kind == "add") {
      coming.emplace_back(change.name, change.bytes.value_or(""));
      continue;
    }
    if (change.kind != "change" && change.kind != "remove")
      throw Error(R"(a change must be "add", "change" or "remove")");
    auto old = kept.extract(change.name);
    if (!old) {
      const std::string name = lw::quoted(change.name);
      throw Error(before.sarc().find(change.name) != nullptr
                      ? "the member " + name + " is changed twice"
                      : "this archive has no member " + name);
    }
    if (change.kind == "change")
      coming.emplace_back(change.newName.value_or(change.name),
                          change.bytes.value_or(old.mapped()));
  }
  for (auto& [name, bytes] : coming) {
    if (!kept.emplace(name, std::move(bytes)).second)
      throw Error(lw::format("there would be two members called {}", lw::quoted(name)));
  }
  const std::span layers = request.bare ? std::span<const archive::Layer>() : pack->layers;
  return bytesToJson(
      session.project.vfs().wrap(before.name(), layers, Bytes(*before.with(kept)->binary())));
}

Json databasesInPack(Session& session, Given request) {
  const BinaryPtr pack = openPack(session, std::move(request.file));
  return listOf(session.project.databasesIn(*pack->model->binary()), archive::joinMember);
}

Json safePaths(Session& /*session*/, const Names& request) {
  TreeNames names;
  return listOf(request.names, [&](const std::string& name) { return names.add(name, ""); });
}

bool hasOutgrown(Session& session, Growth request) {
  const Vfs& vfs = session.project.vfs();
  return outgrows(vfs.unwrap("", std::move(request.before)).bare,
                  vfs.unwrap("", std::move(request.after)).bare);
}

Json updateSizes(Session& session, UpdateSizes request) {
  const std::string& name = request.table.path;
  SizeUpdate update(name, std::move(request.table.bytes.value()),
                    session.project.vfs().dictionaries());
  for (const Sized& file : request.files) update.add(file.path, file.bytes, file.covered);
  Json reply = toJson(update);
  const bool isWiiU = update.edition().platform->order == ByteOrder::Big;
  reply.update({{"modPath", lw::format("{}/System/Resource/{}", isWiiU ? "content" : "romfs",
                                       fileNameOf(name))},
                {"game", archive::titleOf(update.game())},
                {"bytes", bytesToJson(update.save())}});
  return reply;
}

struct Chores {
  Chore chore = Chore::ListMembers;
  std::vector<ChoreFiles> all;
};
LW_FIELDS(Chores, chore, all)

Json helpWithChores(Session& session, const Chores& request) {
  return listOf(tryChores(session.project.vfs(), request.chore, request.all),
                [](const auto& answer) { return answer ? bytesToJson(*answer) : Json(); });
}

}  // namespace

void addByteRequests(Table& table) {
  table.add("doChores", helpWithChores);
  table.add("identify", identify);
  table.add("survey", survey);
  table.add("unwrap", unwrap);
  table.add("decodeYaml", decodeYaml);
  table.add("bymlToYaml", bymlToYaml);
  table.add("checkYaml", checkYaml);
  table.add("yamlToByml", yamlToByml);
  table.add("readPack", readPack);
  table.add("rewritePack", rewritePack);
  table.add("databasesInPack", databasesInPack);
  table.add("safePaths", safePaths);
  table.add("outgrows", hasOutgrown);
  table.add("updateSizes", updateSizes);
}

}  // namespace lw::api
