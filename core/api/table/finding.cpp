// Searching and renaming, and where a text has what was found.

#include "api/json/finding.h"

#include "api/table/positions.h"
#include "api/table/table.h"
#include "base/format.h"
#include "features/clone/flags.h"
#include "features/search/file_search.h"
#include "features/search/yaml_places.h"
#include "game/layout.h"

namespace lw::api {

LW_FIELDS(Rename, mod, from, to)

namespace {

struct Sought {
  Source file;
  std::vector<std::string> paths;
  std::string text;
  bool references = false;
};
LW_FIELDS(Sought, file, paths, text, references)

struct InYaml {
  std::string name;
  std::string text;
  std::string path;
};
LW_FIELDS(InYaml, name, text, path)

search::Query queryOf(const Sought& request) {
  if (request.text.empty()) throw UsageError("give something to look for");
  return request.references ? search::Query::forReferences(request.text)
                            : search::Query::forText(request.text);
}

Json searchWithin(Session& session, Sought request) {
  return toJson(
      searchAll(session, {{.file = std::move(request.file)}, request.text, request.references}));
}

// These two are a folder's search in steps, for a host that must fetch each file before it is read.
Json searchNames(Session& /*session*/, const Sought& request) {
  const search::Query query = queryOf(request);
  std::vector<std::string> named;
  std::vector<std::string> toRead;
  for (const std::string& path : request.paths) {
    if (isLitter(path)) continue;
    if (query.isInName(path)) named.push_back(path);
    if (!search::isMedia(path)) toRead.push_back(path);
  }
  return {{"named", named}, {"toRead", toRead}};
}

Json searchContent(Session& session, Sought request) {
  Searched all;
  search::searchFile(
      session.project, session.project.read(std::move(request.file)), queryOf(request),
      [&](const search::Hits& hits, const Problems& warnings) { all = {hits, warnings}; });
  return toJson(all);
}

Json findInYaml(Session& /*session*/, const InYaml& request) {
  return Positions(request.text)
      .withRange(search::placeInYaml(request.text, request.name, request.path));
}

// As lists of plain values, since a table may have 200,000 rows.
Json listTableRows(Session& /*session*/, const InYaml& request) {
  Positions positions(request.text);
  std::vector<std::string> titles;
  std::vector<size_t> starts;
  std::vector<size_t> ends;
  for (search::TableRow& row : search::rowsInYaml(request.text, request.name)) {
    titles.push_back(std::move(row.title));
    starts.push_back(positions.toUnits(row.lines.offset));
    ends.push_back(positions.toUnits(row.lines.end()));
  }
  return {{"titles", titles}, {"starts", starts}, {"ends", ends}};
}

std::string showFlagHash(Session& /*session*/, const InYaml& request) {
  return lw::format("{:#010x}", cloning::hashFlagName(request.name));
}

}  // namespace

void addFindingRequests(Table& table) {
  table.add("searchWithin", searchWithin);
  table.add("searchNames", searchNames);
  table.add("searchContent", searchContent);
  table.add("renameInMod", renameInMod, [](const Renamed& renamed) { return toJson(renamed); });
  table.add("placeInYaml", findInYaml);
  table.add("tableRows", listTableRows);
  table.add("flagHash", showFlagHash);
}

}  // namespace lw::api
