#include "api/checking.h"

#include <algorithm>

#include "api/opening.h"
#include "features/audit/check_mod.h"
#include "features/inspection.h"
#include "features/params/schemas.h"

namespace lw::api {
namespace {

bool isFolderToCheck(Project& project, const Open& what) {
  if (what.file.bytes || !project.vfs().isFolder(what.file.path)) return false;
  if (!what.basePath.empty())
    throw UsageError("checking a folder takes no --base; give the game with --romfs");
  return true;
}

audit::Findings foldedUnless(bool all, audit::Findings findings) {
  return all ? std::move(findings) : audit::folded(std::move(findings));
}

}  // namespace

audit::Findings check(Session& session, Check request) {
  Project& project = session.project;
  const std::string path = request.what.file.path;
  const bool isOnHost = !request.what.file.bytes;
  audit::Findings findings;
  Problems problems;
  const bool isRead = collect(problems, path, [&] {
    if (!isFolderToCheck(project, request.what)) {
      request.what.use = Open::Use::Inspect;
      Wish wish = wishOf(project, request.what);
      wish.converts = true;
      problems = checkDocument(project.open(project.read(std::move(request.what.file)), wish),
                               request.all);
    } else if (audit::isModOfGame(project, path)) {
      findings = audit::checkMod(project, path);
      for (audit::Finding& one : findings) {
        if (request.membersApart && !one.copiedMember.empty()) one.likeness += one.copiedMember;
      }
      findings = foldedUnless(request.all, std::move(findings));
    } else {
      problems = checkFolder(project, path);
    }
  });
  const param::Schema& schema = session.params.schema();
  if (isRead && isOnHost && !schema.classes().empty())
    collect(problems, path, [&] { checkAgainstSchema(project, schema, path, problems); });
  std::ranges::move(audit::findingsOf(std::move(problems), ""), std::back_inserter(findings));
  return findings;
}

Mended fixMod(Session& session, Check request) {
  Project& project = session.project;
  const std::string path = request.what.file.path;
  project.requireGame();
  if (!isFolderToCheck(project, request.what) || !audit::isModOfGame(project, path))
    throw UsageError("--fix takes the folder of a mod of the game, and never changes the game");
  session.params.forget();
  Mended mended;
  mended.fixed =
      foldedUnless(request.all, audit::fixMod(project, path, audit::checkMod(project, path)));
  mended.left = check(session, std::move(request));
  return mended;
}

}  // namespace lw::api
