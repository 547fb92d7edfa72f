#include "api/finding.h"

#include "features/search/raw_places.h"

namespace lw::api {
namespace {

// Opens a document for one question.
template <typename Ask>
Problems askOnce(Session& session, Open request, const Ask& ask) {
  Opened opened = open(session, std::move(request));
  const ModelPtr model = session.project.document(opened.documents.front()).model();
  session.project.close(opened.documents.front());
  ask(*model);
  return std::move(opened.warnings);
}

// An archive with just one database stands for that.
bool standsForOneModel(Project& project, const File& file) {
  const Catalogue& catalogue = project.catalogue();
  const Identity identity = catalogue.identify(file);
  if (identity.format == nullptr)
    return file.bare.empty() || catalogue.ofName(file.name) != nullptr;
  if (identity.format != &catalogue.archives()) return identity.form != Identity::Form::Patch;
  return identity.form == Identity::Form::Binary &&
         inFile(file.name, [&] { return project.databasesIn(file.bare); }).size() == 1;
}

}  // namespace

void searchEach(Session& session, Search request, const search::Taker& take) {
  Project& project = session.project;
  if (request.references && request.text.empty()) throw UsageError("give a name to look for");
  const search::Query query = request.references ? search::Query::forReferences(request.text)
                                                 : search::Query::forText(request.text);
  Source& source = request.where.file;
  if (!source.bytes && project.vfs().isFolder(source.path)) {
    search::searchFolder(project, source.path, query, take);
    return;
  }
  if (!source.bytes && project.vfs().host().kindOf(source.path) == Host::Kind::Stream)
    source.bytes = project.vfs().read(source.path);
  if (File file = project.read(source); request.references || !standsForOneModel(project, file)) {
    search::searchFile(project, std::move(file), query, take);
    return;
  }
  search::Hits hits;
  const Problems warnings = askOnce(session, std::move(request.where), [&](const Model& model) {
    model.find(request.text, [&](Found found) { hits.push_back({std::move(found)}); });
  });
  take(hits, warnings);
}

Searched searchAll(Session& session, Search request) {
  Searched all;
  searchEach(session, std::move(request), [&](const search::Hits& hits, const Problems& warnings) {
    all.hits.insert(all.hits.end(), hits.begin(), hits.end());
    append(all.warnings, warnings);
  });
  return all;
}

Looked look(Session& session, Look request) {
  Looked looked;
  if (search::isRawPlace(request.path)) {
    File file = session.project.read(std::move(request.what.file));
    const auto read = [&] { return search::textAtRawPlace(std::move(file.bare), request.path); };
    looked.selection.found = {{request.path, inFile(file.name, read)}};
    return looked;
  }
  looked.warnings = askOnce(session, std::move(request.what), [&](const Model& model) {
    looked.selection = model.get(request.path);
  });
  return looked;
}

Renamed renameInMod(Session& session, const Rename& request) {
  session.params.forget();
  return lw::renameInMod(session.project, request.mod, request.from, request.to);
}

}  // namespace lw::api
