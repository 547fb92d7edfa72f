// Requests about files of any format, given as they are stored. They keep nothing.

#include "api/table/table.h"
#include "base/format.h"
#include "project/delta.h"
#include "project/file_merge.h"

namespace lw::api {
namespace {

struct TwoVersions {
  std::string name;
  std::optional<Bytes> before;
  Bytes after;
};
LW_FIELDS(TwoVersions, name, before, after)

struct Patching {
  Source file;
  Source patch;
};
LW_FIELDS(Patching, file, patch)

Json changesBetween(Session& session, const TwoVersions& files) {
  const FileMerge merge(session.project.catalogue(), files.name, files.before, {{0, files.after}});
  return listOf(merge.changes(), [](const Change& change) {
    Json one = toJson(change);
    one["page"] = nullptr;
    return one;
  });
}

Json makePatch(Session& session, const TwoVersions& files) {
  const Delta delta = deltaOf(session.project.catalogue(), files.name, files.before, files.after,
                              {.name = files.name});
  if (delta.form != Identity::Form::Patch) throw Error("no patch can say what has changed in it");
  return {{"name", files.name + delta.ending()}, {"text", bytesToJson(delta.content)}};
}

Json patchFile(Session& session, Patching request) {
  Project& project = session.project;
  TwoVersions files = {request.file.path, std::move(request.file.bytes)};
  Problems warnings;
  files.after = patched(project.catalogue(), files.name, files.before.value(),
                        project.readText(std::move(request.patch), "a patch"),
                        Settlement().onMismatch(), warnings);
  return {{"bytes", bytesToJson(files.after)},
          {"changes", changesBetween(session, files)},
          {"warnings", toJson(requireNoErrors(std::move(warnings)))}};
}

// What a patch is for. A database's need not say which kind.
std::string patchKind(Session& session, Given request) {
  const Catalogue& catalogue = session.project.catalogue();
  const File patch = session.project.read(std::move(request.file));
  const Format* format = catalogue.identify(patch).format;
  if (format == &catalogue.archives()) return "pack";
  if (format != nullptr && !format->naming().isSingular) return "text";
  std::string kind;
  Problems unreadable;
  collect(unreadable, patch.name,
          [&] { kind = format != nullptr ? format->kindOf(patch.bare) : ""; });
  return kind.empty() ? "database" : kind;
}

std::optional<Binary> tryToRead(Project& project, const std::string& name, Bytes stored) {
  std::optional<Binary> binary;
  Problems damage;
  collect(damage, name, [&] {
    File file = project.vfs().unwrap(name, std::move(stored));
    if (ModelPtr model = project.catalogue().readAny(file))
      binary = Binary{std::move(model), {}, std::move(file.layers)};
  });
  return binary;
}

std::string describeStored(const Binary& file) {
  const std::vector<std::string> layers = describeLayers(file.layers);
  return lw::format("{} ({}, {})", file.model->format().naming().noun,
                    describe(file.model->variant({})),
                    layers.empty() ? "uncompressed" : joined(layers));
}

// Why the game could not read `after` in the place of `before`, if it could not.
std::optional<std::string> findMisfit(Session& session, TwoVersions files) {
  const auto old = tryToRead(session.project, files.name, std::move(files.before.value()));
  if (!old) return std::nullopt;
  const auto fresh = tryToRead(session.project, files.name, std::move(files.after));
  const Format& format = old->model->format();
  if (fresh && &fresh->model->format() == &format &&
      describeLayers(old->layers) == describeLayers(fresh->layers)) {
    const Variant wanted = old->model->variant({});
    const Variant given = fresh->model->variant({});
    if (wanted.kind == given.kind && format.agree(wanted, given)) return std::nullopt;
  }
  return lw::format("the game expects {}, and this is {}", describeStored(*old),
                    fresh ? describeStored(*fresh) : "not one");
}

Json printText(Session& session, Given request) {
  File file = session.project.read(std::move(request.file));
  const ModelPtr model = session.project.catalogue().readAny(file);
  if (!model || model->format().naming().textEnding.empty())
    throw InvalidFile(file.name, Error("this kind of file has no text"));
  const Variant variant = model->variant({});
  return {{"text", bytesToJson(model->printed())},
          {"format", model->format().naming().title},
          {"textEnding", model->format().naming().textEnding},
          {"version", variant.version},
          {"byteOrder", orderName(variant.order)},
          {"layers", describeLayers(file.layers)},
          {"notices", toJson(model->check({}, Scrutiny::Errors))}};
}

Json unfinishedText(Session& session, OfDocument request) {
  return bytesToJson(pagesOf(session, request.document).composeText());
}

}  // namespace

void addStoredRequests(Table& table) {
  table.add("changesBetween", changesBetween);
  table.add("makePatch", makePatch);
  table.add("patchFile", patchFile);
  table.add("patchKind", patchKind);
  table.add("findMisfit", findMisfit);
  table.add("printText", printText);
  table.add("unfinishedText", unfinishedText);
}

}  // namespace lw::api
