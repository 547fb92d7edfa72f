// Parameter files and actors, among files that the caller supplies as they are needed.

#include "api/table/param_requests.h"
#include "formats/byml/file/byml_model.h"

namespace lw::api {

LW_FIELDS(ParamFile, path)

namespace {

Json describeSchema(Session& session, Nothing /*request*/) {
  const param::Schema& schema = session.params.schema();
  return {{"classes", schema.classes().size()},
          {"hasResolveTypes", schema.hasResolveTypes()},
          {"missing", schema.missingFiles()}};
}

Json addSchema(Session& session, Given request) {
  const Problems notes = addToSchema(session.params.schema(),
                                     session.project.readText(std::move(request.file), "a schema"));
  Json reply = describeSchema(session, {});
  if (!notes.empty()) reply["notes"] = toJson(notes);
  return reply;
}

bool isSchema(Session& /*session*/, Given request) {
  Bytes& bytes = request.file.bytes.value();
  return looksLikeText(bytes) && param::Schema::looksLikeSchema(decodeText(std::move(bytes)).text);
}

Nothing supply(Session& session, Given request) {
  session.params.supply(request.file.path, std::move(request.file.bytes));
  return {};
}

Nothing forget(Session& session, Nothing /*request*/) {
  session.params.forget();
  return {};
}

Json resolve(Session& session, const ParamFile& request) {
  const Resolution resolution(session.params.supplied(), session.params.schema(),
                              ParamPath::split(request.path));
  return toJson(resolution, LargeIntegers::AsStrings);
}

Json actorUsers(Session& session, const ParamFile& request) {
  return toJson(resolveActor(session.params.supplied(), request.path));
}

Json actorRows(Session& session, Given request) {
  const Catalogue& catalogue = session.project.catalogue();
  File file = session.project.read(std::move(request.file));
  return listOf(readActorInfo(*catalogue.read(file, catalogue.get<byml::BymlFormat>())),
                [](const ActorRow& row) {
                  return Json{{"actor", row.actor}, {"elink", row.elink}, {"slink", row.slink}};
                });
}

}  // namespace

void addParamRequests(Table& table) {
  table.add("addSchema", addSchema);
  table.add("describeSchema", describeSchema);
  table.add("isSchema", isSchema);
  table.add("supplyParamFile", supply);
  table.add("forgetParamFiles", forget);
  table.add("resolveParams", withFiles<ParamFile, resolve>);
  table.add("actorUsers", withFiles<ParamFile, actorUsers>);
  table.add("actorRows", actorRows);
}

}  // namespace lw::api
