// Whole mods, and parameter files among the files around them.

#include "api/requests.h"
#include "features/params/report.h"
#include "features/params/schemas.h"
#include "features/sizes/raise_sizes.h"

namespace lw::api {

ModComparison compareMod(Session& session, const OfMod& request) {
  session.params.forget();
  if (request.output.empty()) return lw::compareMod(session.project, request.mod);
  return writeSource(session.project, request.mod, request.output);
}

Assembly assemble(Session& session, const AssemblyOrder& request) {
  session.params.forget();
  return lw::assemble(session.project, request);
}

SizeUpdate raiseSizes(Session& session, RaiseSizes request) {
  Project& project = session.project;
  SizeUpdate update = lw::raiseSizes(project, request.table, request.mod);
  // Saving it as a document has its output guarded as any other is.
  File table = project.vfs().unwrap(request.table, update.save(request.output));
  Document document =
      project.open(std::move(table), {.edition = {nullptr, update.edition().platform}});
  Document* saved = &document;
  writeDocuments(project, {{saved, {request.output, Output::Form::Binary}}});
  return update;
}

Explained explainParams(Session& session, const ParamFile& request) {
  Explained explained;
  withSurroundings(session.project, request.path, [&](ParamFiles& files, const ParamPath& input) {
    const Resolution resolution(files, session.params.schema(), input);
    explained = {printResolution(resolution), resolution.problems()};
  });
  return explained;
}

Actor findActor(Session& session, const ParamFile& request) {
  Actor actor;
  withSurroundings(session.project, request.path, [&](ParamFiles& files, const ParamPath& input) {
    actor = resolveActor(files, input.joined());
  });
  return actor;
}

}  // namespace lw::api
