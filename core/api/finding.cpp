#include "api/finding.h"

#include <utility>

#include "features/search/raw_places.h"

namespace lw::api {
namespace {

struct Once {
  ModelPtr model;
  Problems warnings;
};

// Opens a document for one question.
Once openOnce(Session& session, Open request) {
  Opened opened = open(session, std::move(request));
  Once once = {session.project.document(opened.documents.front()).model(),
               std::move(opened.warnings)};
  session.project.close(opened.documents.front());
  return once;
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
  constexpr size_t kHitsAtOnce = 1024;
  Once once = openOnce(session, std::move(request.where));
  search::Hits hits;
  const auto handOver = [&] { take(std::exchange(hits, {}), std::exchange(once.warnings, {})); };
  once.model->find(request.text, [&](Found found) {
    hits.push_back({std::move(found)});
    if (hits.size() == kHitsAtOnce) handOver();
  });
  handOver();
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
  Once once = openOnce(session, std::move(request.what));
  looked.warnings = std::move(once.warnings);
  looked.selection = once.model->get(request.path);
  return looked;
}

Renamed renameInMod(Session& session, const Rename& request) {
  session.params.forget();
  return lw::renameInMod(session.project, request.mod, request.from, request.to);
}

}  // namespace lw::api
