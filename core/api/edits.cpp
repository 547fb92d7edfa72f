// Reading, comparing and changing open documents.

#include "api/requests.h"

namespace lw::api {
namespace {

xlink::Pages* pagesIfAny(Document& document) {
  return dynamic_cast<xlink::Pages*>(document.openEditor());
}

std::vector<ShownChange> shown(Document& document, std::span<const Change> changes) {
  const xlink::Pages* pages = pagesIfAny(document);
  std::vector<ShownChange> all;
  all.reserve(changes.size());
  for (const Change& change : changes) {
    all.push_back({change});
    if (pages != nullptr)
      all.back().page = change.user ? pages->pageOf(*change.user) : xlink::kDefinesPage;
  }
  return all;
}

std::vector<xlink::PageEdit> editsFor(Document& document, const Model& wanted) {
  xlink::Pages* pages = pagesIfAny(document);
  return pages != nullptr ? pages->editsFor(xlink::DatabaseModel::of(wanted).database())
                          : std::vector<xlink::PageEdit>();
}

void commit(Session& session, Document& document, ModelPtr model) {
  Transaction transaction(session.project);
  transaction.edit(document, std::move(model));
  transaction.commit();
}

Proposal propose(Session& session, Document& document, Edited edited, bool commits) {
  Proposal proposal = {
      {}, editsFor(document, *edited.model), std::move(edited.warnings), std::move(edited.counts)};
  if (pagesIfAny(document) != nullptr)
    proposal.changes = shown(document, document.model()->merge({edited.model})->changes());
  if (commits) commit(session, document, std::move(edited.model));
  return proposal;
}

ModelPtr referenceOf(Session& session, const Compare& request, const Model& now) {
  ModelPtr reference = request.other ? session.project.document(*request.other).model()
                                     : session.project.document(request.document).original();
  requireSameKind(now, *reference);
  return reference;
}

}  // namespace

std::vector<Found> find(Session& session, const Find& request) {
  std::vector<Found> all;
  session.project.document(request.document).model()->find(request.text, [&](Found found) {
    all.push_back(std::move(found));
  });
  return all;
}

Model::Selection get(Session& session, const Get& request) {
  return session.project.document(request.document).get(request.path);
}

EditsMade edit(Session& session, Edit request) {
  Project& project = session.project;
  const OnMismatch onMismatch = Settlement{{}, request.prefer}.onMismatch();
  Transaction transaction(project);
  EditsMade made;
  for (Edit::Step& step : request.steps) {
    if (findInvalidUtf8(step.path) || findInvalidUtf8(step.value))
      throw Error("a path and a value must be UTF-8");
    Document& document = project.document(step.document);
    Worksheet::Remarks remarks;
    if (step.patch) {
      const ModelPtr now = transaction.modelOf(document);
      Edited edited = now->apply(project.readText(std::move(*step.patch), "a patch"), onMismatch);
      remarks = {std::move(edited.warnings), std::move(edited.counts)};
      transaction.edit(document, std::move(edited.model));
    } else if (request.steps.size() == 1) {
      // With no later step to fail, it needs no copy to go back to.
      remarks = document.set(step.path, step.value);
    } else {
      remarks = transaction.set(document, step.path, step.value);
    }
    append(made.warnings, std::move(remarks.warnings));
    made.counts.push_back(std::move(remarks.counts));
  }
  transaction.commit();
  return made;
}

std::vector<ShownChange> changes(Session& session, const Compare& request) {
  Document& document = session.project.document(request.document);
  const ModelPtr now = document.model();
  return shown(document, referenceOf(session, request, *now)->merge({now})->changes());
}

Patch patch(Session& session, const Compare& request) {
  const ModelPtr now = session.project.document(request.document).model();
  Patch result = {referenceOf(session, request, *now)->patchTo(*now)};
  if (request.output.empty()) return result;
  Transaction transaction(session.project);
  transaction.writeText(request.output, &now->format(), TextKind::Patch,
                        [&](const ByteSink& write) { write(result.text); });
  result.backups = transaction.commit();
  return result;
}

Proposal revert(Session& session, const Compare& request) {
  Document& document = session.project.document(request.document);
  const ModelPtr now = document.model();
  const std::unique_ptr<Merging> merging = referenceOf(session, request, *now)->merge({now});
  if (request.change >= merging->changes().size()) throw Error("there is no such change");
  return propose(session, document, merging->without(request.change), false);
}

Proposal apply(Session& session, Apply request) {
  Document& document = session.project.document(request.document);
  const TextFile text = session.project.readText(std::move(request.patch), "a patch");
  return propose(session, document, document.model()->apply(text, OnMismatch::Fail),
                 request.commit);
}

Proposal copy(Session& session, const Copy& request) {
  Document& document = session.project.document(request.document);
  const ModelPtr now = document.model();
  const ModelPtr source = session.project.document(request.source).model();
  Edited edited = xlink::DatabaseModel::of(*now).copy(
      xlink::DatabaseModel::of(*source), {request.path, request.to, request.as, request.replace});
  return propose(session, document, std::move(edited), request.commit);
}

Combined combine(Session& session, Combine request) {
  Project& project = session.project;
  Document& original = project.document(request.document);
  std::vector<ModelPtr> mods;
  std::vector<std::string> names;
  for (const DocumentId id : request.mods) {
    const Document& mod = project.document(id);
    mods.push_back(mod.model());
    names.push_back(mod.path().file.empty() ? mod.name() : mod.path().text());
  }
  MergedFile merged =
      mergeVersions(original.model(), mods, {std::move(request.choices), request.prefer});
  Combined combined = {std::move(merged.combination), {}, {}, request.document};
  combined.changes = shown(original, combined.outcome.changes);
  if (!merged.model) return combined;

  append(combined.outcome.problems, countRemovals(combined.outcome.changes, names));
  combined.edits = editsFor(original, *merged.model);
  if (request.mayTakeFirst && original.isText() && project.document(request.mods.at(0)).isText())
    combined.result = request.mods.front();
  if (request.commit) commit(session, project.document(combined.result), std::move(merged.model));
  return combined;
}

Played plays(Session& session, const Plays& request) {
  const ModelPtr model = session.project.document(request.document).model();
  const xlink::DatabaseModel& database = xlink::DatabaseModel::of(*model);
  Played played = {std::make_unique<xlink::User>(database.findUser(request.user))};
  played.report = std::make_unique<PlaysReport>(*played.user, database.layout(), database.store(),
                                                request.question);
  if (!played.report->refusals.empty()) throw Error(played.report->refusals.front());
  return played;
}

}  // namespace lw::api
