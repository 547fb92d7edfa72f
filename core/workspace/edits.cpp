#include "workspace/edits.h"

#include "base/format.h"
#include "formats/xlink/edit/patch.h"
#include "formats/xlink/edit/port.h"
#include "formats/xlink/limits.h"
#include "formats/xlink/words.h"
#include "workspace/checks.h"

namespace lw {
namespace {

EditedDatabase finish(xlink::EditResult result, const TextFile& source) {
  Problems problems = problemsInText(source.name, source.text, std::move(result.diagnostics));
  if (!result.database) throw InvalidFile(std::move(problems));
  EditedDatabase edited = {std::move(*result.database), std::move(problems)};
  LineFinder lines(source.text);
  for (const auto& [span, count] : result.counts) {
    edited.counts.push_back({lines.position(span.offset).line, count});
  }
  return edited;
}

}  // namespace

EditedDatabase applyPatch(const TextFile& patch, const xlink::Database& database,
                          const xlink::Format& format, xlink::Store& store) {
  return finish(xlink::applyPatch(patch.text, database, format, store), patch);
}

EditedDatabase setByPath(const std::string& path, const std::string& value,
                         const xlink::Database& database, const xlink::Format& format,
                         xlink::Store& store) {
  if (findInvalidUtf8(path) || findInvalidUtf8(value))
    throw Error("a path and a value must be UTF-8");
  xlink::EditResult result;
  try {
    result = xlink::setByPath(path, value, database, format, store);
  } catch (const Error& error) {
    throw errorInPath(path, error);
  }
  return finish(std::move(result), {"value", value});
}

InvalidFile errorInPath(const std::string& path, const Error& error) {
  const auto offset = static_cast<uint32_t>(error.offset().value_or(0));
  return InvalidFile(problemsInText("path", path, {{Severity::Error, {offset, 1}, error.what()}}));
}

Problems checkResult(const std::string& name, const xlink::Database& database,
                     const xlink::Database& former, const xlink::Format& format,
                     const xlink::Store& store) {
  Problems problems;
  for (const xlink::Finding& finding :
       xlink::findDefineErrors(database.defines, format, store, &former)) {
    problems.push_back({finding.severity, name, "in ParamDefines: " + finding.message});
  }
  const xlink::UserChecker checker(format, &former, store);
  HashMap<uint32_t, const xlink::User*> seen(database.users.size());
  for (const xlink::User& user : database.users) {
    xlink::Findings findings = checker.check(user, xlink::UserChecker::Warnings::New);
    if (const auto [first, added] = seen.emplace(user.hash, &user); !added) {
      findings.push_back(repeatedUser(user, *first->second, store));
    }
    for (const xlink::Finding& finding : findings) {
      problems.push_back(
          {finding.severity, name,
           xlink::describePlace(user, finding.part, store) + ": " + finding.message});
    }
    if (!findings.empty() && countErrors(problems) > xlink::kMaxErrors) break;
  }
  return problems;
}

Problems warningsOf(const std::string& file, std::span<const std::string> sentences) {
  Problems problems;
  for (const std::string& sentence : sentences)
    problems.push_back({Severity::Warning, file, sentence});
  return problems;
}

xlink::Database inEncodingOf(xlink::Database database, const xlink::Format& format,
                             const std::string& name, const xlink::Store& store) {
  if (database.module != format.module) {
    throw InvalidFile(name,
                      Error(lw::format("this is {}, but the other file is {}",
                                       xlink::words::of(xlink::words::kModules, database.module),
                                       xlink::words::of(xlink::words::kModules, format.module))));
  }
  xlink::rehashUsers(database.users, format.encoding, store);
  return database;
}

PortedBinary portBinary(const std::string& name, const xlink::Database& database,
                        const Target& source, const Target& wanted, xlink::Store& store) {
  requireModuleOfBase(wanted, database.module, {.file = name});
  Target target = wanted;
  if (target.base == nullptr) {
    target.base = source.base;
    if (target.game == nullptr) target.game = source.game;
    if (target.platform == nullptr && wanted.game == nullptr) target.platform = source.platform;
    // Only the oldest games have a Wii U version.
    if (target.platform == nullptr && target.format(database.module).generation != Generation::A) {
      target.platform = findPlatform("NX");
    }
  }
  const xlink::Format format = target.format(database.module);
  const xlink::Ported ported =
      xlink::portDatabase({database, source.format(database.module)}, format,
                          wanted.base != nullptr ? &wanted.baseline()->database : nullptr, store);
  Problems problems = warningsOf(name, ported.losses);
  if (wanted.base == nullptr && format.version != source.format(database.module).version) {
    problems.push_back(
        {Severity::Warning, name,
         "ParamDefines are still those of the old game, and a game finds its parameters "
         "by position; give a database of the new game as the base"});
  }
  append(problems, checkResult(name, ported.database, ported.former, format, store));
  if (countErrors(problems) > 0) throw InvalidFile(std::move(problems));
  return {buildWithoutPlaces(ported.database, format, source.baseline(), store), format,
          std::move(problems)};
}

}  // namespace lw
