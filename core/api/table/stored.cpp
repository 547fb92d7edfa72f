// Requests about files of any format, given as they are stored. They keep nothing.

#include "api/table/table.h"
#include "base/format.h"
#include "base/intern_table.h"
#include "base/line_match.h"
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

struct Reverting {
  std::string name;
  Bytes before;
  Bytes after;
  size_t change = 0;  // among those of changesBetween
};
LW_FIELDS(Reverting, name, before, after, change)

ModelPtr requireModel(Project& project, const std::string& name, Bytes stored) {
  const std::optional<Binary> binary = tryToRead(project, name, std::move(stored));
  if (!binary) throw InvalidFile(name, Error("this cannot be taken apart"));
  return binary->model;
}

// `after` without one change, and without its compression.
Json withoutChange(Session& session, Reverting files) {
  const ModelPtr now = requireModel(session.project, files.name, std::move(files.after));
  const std::unique_ptr<Merging> merging =
      requireModel(session.project, files.name, std::move(files.before))->merge({now});
  if (files.change >= merging->changes().size()) throw Error("there is no such change");
  return bytesToJson(merging->without(files.change).model->build({now, {}, {}, files.name}));
}

struct Retexting {
  std::string name;
  std::string text;
  Bytes wanted;
};
LW_FIELDS(Retexting, name, text, wanted)

// A text that means what a binary does, with its own comments and layout.
Json textMeaning(Session& session, Retexting request) {
  const ModelPtr wanted = requireModel(session.project, request.name, std::move(request.wanted));
  const Target target = {wanted, {}, {}, request.name};
  const ModelPtr written = wanted->format().parse({request.name, std::move(request.text)}, target);
  requireNoErrors(written->check(target, Scrutiny::Errors));
  const std::unique_ptr<Editor> editor = written->edit(target);
  editor->assign(*wanted);
  return bytesToJson(editor->text(false));
}

struct TwoTexts {
  std::string before;
  std::string after;
};
LW_FIELDS(TwoTexts, before, after)

// Each run of lines that differ: where it starts in `after`, and its length on either side.
Json differingLines(Session& /*session*/, const TwoTexts& texts) {
  InternTable known;
  const auto numbered = [&](std::string_view text) {
    std::vector<uint32_t> lines;
    while (!text.empty()) lines.push_back(known.intern(takeLine(text)));
    return lines;
  };
  const std::vector<uint32_t> before = numbered(texts.before);
  std::vector<uint32_t> matches = matchLines(numbered(texts.after), before);
  matches.push_back(static_cast<uint32_t>(before.size()));
  Json runs = Json::array();
  size_t start = 0;
  size_t next = 0;
  for (size_t line = 0; line < matches.size(); ++line) {
    if (matches[line] == kUnmatched) continue;
    if (line > start || matches[line] > next)
      runs.push_back(
          {{"line", start + 1}, {"added", line - start}, {"removed", matches[line] - next}});
    start = line + 1;
    next = matches[line] + 1;
  }
  return runs;
}

Json unfinishedText(Session& session, OfDocument request) {
  return bytesToJson(pagesOf(session, request.document).composeText());
}

}  // namespace

void addStoredRequests(Table& table) {
  table.add("changesBetween", changesBetween);
  table.add("withoutChange", withoutChange);
  table.add("textMeaning", textMeaning);
  table.add("differingLines", differingLines);
  table.add("makePatch", makePatch);
  table.add("patchFile", patchFile);
  table.add("patchKind", patchKind);
  table.add("findMisfit", findMisfit);
  table.add("printText", printText);
  table.add("unfinishedText", unfinishedText);
}

}  // namespace lw::api
