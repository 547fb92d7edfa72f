// Setting a project up, and opening and saving its documents.

#include "api/opening.h"
#include "base/format.h"
#include "features/inspection.h"
#include "features/params/schemas.h"
#include "features/port.h"

namespace lw::api {
namespace {

template <typename Choice>
const Choice* require(const Choice* found, std::span<const Choice> all, const std::string& name,
                      std::string_view what) {
  if (found != nullptr || name.empty()) return found;
  std::vector<std::string_view> names;
  for (const Choice& one : all) names.insert(names.end(), {one.codeName, one.familiarName});
  throw UsageError(
      lw::format("unknown {} {}{}", what, lw::quoted(name), suggestChoice(name, names)));
}

}  // namespace

Wish wishOf(Project& project, const Open& request) {
  Wish wish = {.basePath = request.basePath,
               .edition = findEdition(request.game, request.platform),
               .output = request.output};
  if (request.base) {
    const Intent& intent = project.document(*request.base).intent();
    wish.base = intent.base;
    if (wish.edition.game == nullptr) wish.edition.game = intent.target.edition.game;
    if (wish.edition.platform == nullptr) wish.edition.platform = intent.target.edition.platform;
  }
  if (hasTextName(wish.output)) wish.output.clear();
  if (request.use == Open::Use::Inspect || request.use == Open::Use::WorkOnWhole)
    wish.archives = Wish::Archives::DatabaseIfOnlyOne;
  if (request.like) wish.kind = project.document(*request.like).model()->variant({}).kind;
  if (request.forPatch) {
    const File patch = project.read(*request.forPatch);
    const Format* format = project.catalogue().identify(patch).format;
    if (format == &project.catalogue().archives()) wish.archives = Wish::Archives::Themselves;
    if (format != nullptr)
      wish.kind = inFile(patch.name, [&] { return format->kindOf(patch.bare); });
  }
  if (request.use == Open::Use::Edit)
    wish.format = &project.catalogue().get<xlink::DatabaseFormat>();
  return wish;
}

Edition findEdition(const std::string& game, const std::string& platform) {
  return {require(findGame(game), games(), game, "game"),
          require(findPlatform(platform), platforms(), platform, "platform")};
}

Nothing addDictionary(Session& session, Given request) {
  Source& file = request.file;
  Vfs& vfs = session.project.vfs();
  vfs.addDictionary(file.path, file.bytes ? std::move(*file.bytes) : vfs.read(file.path));
  return {};
}

size_t addNames(Session& session, Given request) {
  Project& project = session.project;
  const size_t count = project.catalogue().get<xlink::DatabaseFormat>().addNames(
      project.readText(std::move(request.file), "a list of names, with one name to a line,").text);
  for (auto& [id, document] : project.documents()) {
    if (auto* pages = dynamic_cast<xlink::Pages*>(document.openEditor())) pages->refreshNames();
  }
  return count;
}

Problems mount(Session& session, Folders request) {
  Project& project = session.project;
  if (!request.game.empty()) project.setGame(std::move(request.game), request.gameIsDefault);
  if (!request.mod.empty()) project.setMod(request.mod);
  for (const std::string& path : request.dictionariesAbove) project.vfs().lookAbove(path);
  if (request.avoidsDictionaries) project.vfs().avoidDictionaries();
  return request.schema.empty() ? Problems()
                                : loadSchema(project, request.schema, session.params.schema());
}

std::optional<std::string> locate(Session& session, const InGame& request) {
  return session.project.locate(request.path);
}

std::vector<std::string> listMod(Session& session, Nothing /*request*/) {
  std::vector<std::string> paths;
  if (const Mount* mod = session.project.mod()) {
    for (const auto& [gamePath, path] : mod->files()) {
      if (!isLitter(gamePath)) paths.push_back(gamePath);
    }
  }
  return paths;
}

Opened open(Session& session, Open request) {
  Project& project = session.project;
  const Wish wish = wishOf(project, request);
  Document document = project.open(project.read(std::move(request.file)), wish);
  Opened opened;
  const Target& target = document.target();
  if (request.use == Open::Use::Work || request.use == Open::Use::WorkOnWhole) {
    opened.warnings = requireNoErrors(document.opened()->check(target, Scrutiny::Errors));
  } else if (request.use == Open::Use::Edit) {
    const auto& pages = dynamic_cast<xlink::Pages&>(document.editor());
    if (!target.base && target.edition.game == nullptr)
      throw NeedsTarget(std::string(xlink::moduleName(pages.format().module)));
  }
  opened.documents = {project.keep(std::move(document))};
  return opened;
}

Opened openVersions(Session& session, OpenVersions request) {
  Project& project = session.project;
  Wish wish = wishOf(project, request.original);
  wish.output = request.original.output;
  Versions versions =
      lw::openVersions(project, std::move(request.original.file), std::move(request.versions),
                       std::move(wish), Settlement{{}, request.prefer}.onMismatch());
  Opened opened = {{}, std::move(versions.warnings)};
  for (Document& document : versions.documents)
    opened.documents.push_back(project.keep(std::move(document)));
  return opened;
}

Nothing close(Session& session, OfDocument request) {
  session.project.close(request.document);
  return {};
}

std::vector<Fact> facts(Session& session, OfDocument request) {
  return factsOf(session.project.document(request.document));
}

std::vector<SaveChoice> saveChoices(Session& session, OfDocument request) {
  return saveChoicesOf(session.project.document(request.document));
}

Measurement measure(Session& session, OfDocument request) {
  return lw::measure(session.project.document(request.document));
}

Blob save(Session& session, Save request) {
  Document& document = session.project.document(request.document);
  const SaveKind kind = request.kind ? *request.kind : saveChoicesOf(document).front().kind;
  return {saveAs(session.project, document, kind, request.braces)};
}

Written write(Session& session, Write request) {
  std::vector<std::pair<Document*, Output>> outputs;
  outputs.reserve(request.outputs.size());
  for (auto& [document, path] : request.outputs)
    outputs.emplace_back(&session.project.document(document), Output{std::move(path)});
  return {{}, writeDocuments(session.project, outputs)};
}

Written convert(Session& session, Convert request) {
  Output output = {
      std::move(request.output), request.outputForm, {request.braces, std::move(request.users)}};
  return lw::convert(session.project,
                     {std::move(request.input), std::move(output), std::move(request.base),
                      findEdition(request.game, request.platform), request.inputForm});
}

Opened port(Session& session, const Port& request) {
  Project& project = session.project;
  const Wish wish = wishOf(project, {.base = request.base,
                                     .basePath = request.basePath,
                                     .game = request.game,
                                     .platform = request.platform,
                                     .output = request.output});
  if (hasTextName(request.output))
    throw UsageError("port writes a binary; convert that to text afterwards");
  PortedFile ported = portFile(project, project.document(request.document), wish);
  return {{project.keep(std::move(ported.document))}, std::move(ported.warnings)};
}

xlink::Pages& pagesOf(Session& session, DocumentId document) {
  auto* pages = dynamic_cast<xlink::Pages*>(session.project.document(document).openEditor());
  if (pages == nullptr) throw Error("this document was not opened as the pages of a database");
  return *pages;
}

}  // namespace lw::api
