#include "api/json/replies.h"

#include "api/json/plays.h"
#include "formats/xlink/words.h"

namespace lw::api {
namespace {

// Only what is about an archive or a mod has one.
Json withFile(Json json, const std::string& file) {
  if (!file.empty()) json["file"] = file;
  return json;
}

}  // namespace

Json bytesToJson(ByteView bytes) { return Json::binary({bytes.begin(), bytes.end()}); }

Json toJson(const Problems& problems) {
  return listOf(problems, [](const Problem& problem) {
    Json one = {{"severity", severityName(problem.severity)},
                {"file", problem.file},
                {"message", problem.message}};
    if (problem.offset) one["offset"] = *problem.offset;
    if (problem.position) {
      one.update({{"line", problem.position->line},
                  {"column", problem.position->column},
                  {"excerpt", problem.excerpt}});
    }
    return one;
  });
}

Json toJson(const std::vector<Fact>& facts) {
  Json all = Json::object();
  for (const Fact& fact : facts) {
    for (const auto& [name, value] : fact.fields)
      all[name] = std::visit([](const auto& one) { return Json(one); }, value);
  }
  return all;
}

Json toJson(const std::vector<Found>& found) {
  return listOf(found, [](const Found& one) {
    return withFile({{"path", one.path}, {"value", one.text}}, one.file);
  });
}

Json toJson(const Change& change) {
  constexpr auto kKinds = xlink::words::list("set", "add", "remove", "move", "rename");
  return withFile({{"kind", xlink::words::of(kKinds, change.kind)},
                   {"path", change.path},
                   {"before", change.before},
                   {"after", change.after}},
                  change.file);
}

Json toJson(const std::vector<Conflict>& conflicts) {
  return listOf(conflicts, [](const Conflict& conflict) {
    const Json sides = listOf(conflict.sides, [](const Conflict::Side& side) {
      return Json{{"mods", side.mods}, {"changes", side.changes}};
    });
    return withFile({{"path", conflict.path}, {"reason", conflict.reason}, {"sides", sides}},
                    conflict.file);
  });
}

Json toJson(const Combination& outcome, bool written) {
  const Json changes = listOf(outcome.changes, [](const Change& change) {
    Json one = toJson(change);
    one["mod"] = change.mod;
    return one;
  });
  return {{"written", written},
          {"changes", changes},
          {"conflicts", toJson(outcome.conflicts)},
          {"problems", toJson(outcome.problems)}};
}

Json toJson(const ModComparison& comparison) {
  const Json files = listOf(comparison.files, [](const ModFile& file) {
    return Json{{"path", file.path},
                {"option", file.option},
                {"kind", file.isNew ? "add" : "set"},
                {"changes", file.changes}};
  });
  return {{"files", files},
          {"unchanged", comparison.unchanged},
          {"changes", listOf(comparison.changes, [](const Change& one) { return toJson(one); })},
          {"problems", toJson(comparison.warnings)}};
}

Json toJson(const Assembly& assembly) {
  Json json = toJson(assembly.outcome, assembly.outcome.succeeded());
  json.update({{"mods", assembly.mods}, {"files", assembly.files}});
  if (assembly.sizes) {
    json["sizes"] = toJson(*assembly.sizes);
    json["sizes"]["game"] = archive::titleOf(assembly.sizes->game());
  }
  return json;
}

Json toJson(const SizeUpdate& update) {
  const Json entries = listOf(update.entries(), [](const SizeUpdate::Entry& entry) {
    return Json{{"name", entry.name},
                {"before", entry.before},
                {"needed", entry.needed},
                {"raised", entry.raised}};
  });
  const Json removed = listOf(update.removed(), [](const SizeUpdate::Removed& entry) {
    return Json{{"name", entry.name}, {"before", entry.before}};
  });
  const Json skipped = listOf(update.skipped(), [](const SizeUpdate::Skipped& file) {
    return Json{{"path", file.path}, {"reason", file.reason}};
  });
  return {{"entries", entries},
          {"removed", removed},
          {"skipped", skipped},
          {"warnings", toJson(update.warnings())}};
}

Json toJson(const Actor& actor) {
  return {{"actor", actor.name},
          {"elink", actor.elink},
          {"slink", actor.slink},
          {"incomplete", actor.incomplete},
          {"problems", toJson(actor.problems)}};
}

Json toJson(const Played& played) {
  const PlaysReport& report = *played.report;
  const Json causes = listOf(report.plays.causes, [&](const xlink::Cause& cause) {
    Json one = toJson(cause, report);
    one["steps"] =
        listOf(cause.steps, [&](const xlink::Step& step) { return toJson(step, report); });
    return one;
  });
  return {{"causes", causes}, {"complete", report.plays.complete}};
}

Json toJson(const std::vector<xlink::PageEdit>& edits) {
  return listOf(edits, [](const xlink::PageEdit& edit) {
    return Json{{"page", edit.page}, {"text", edit.text}};
  });
}

}  // namespace lw::api
