// xlink info and xlink check

#include "base/format.h"
#include "base/version.h"
#include "cli/byml_commands.h"
#include "cli/facts.h"
#include "cli/files.h"
#include "formats/xlink/words.h"
#include "game/size_rules.h"
#include "workspace/mod_files.h"
#include "workspace/problem_json.h"
#include "workspace/report.h"

namespace lw::cli {
namespace {

using Warnings = LoadedDatabase::Warnings;

void addFormat(Facts& facts, const BinaryFile& file) {
  const xlink::Format& f = file.baseline.format;
  const char generation = static_cast<char>('A' + static_cast<int>(f.generation));
  facts.add("version", format("{} (generation {})", f.version, generation),
            {{"version", f.version}, {"generation", std::string(1, generation)}});
  const std::string_view order = f.order == ByteOrder::Big ? "big" : "little";
  facts.add("platform", format("{} ({}-endian)", platformTitle(f.order), order),
            {{"byteOrder", order}});
  facts.add("strings", std::string(encodingName(f.encoding)),
            {{"encoding", encodingName(f.encoding)}});
  std::vector<std::string> games;
  for (const Game* game : xlink::gamesOf(f)) games.emplace_back(game->codeName);
  facts.add("games", "one of " + join(games), {{"games", games}});
  const std::vector<std::string> layers = describeLayers(file);
  facts.add("layers", layers.empty() ? "none" : join(layers), {{"layers", layers}});
  facts.add("size", format("{} bytes unwrapped", file.baseline.bytes.size()),
            {{"size", file.baseline.bytes.size()}});
  if (const auto game = sizeTableGameOf(f)) {
    const uint32_t entry = xlinkEntry(archive::editionOf(*game), file.baseline.bytes.size());
    facts.add("size entry", format("at least {}, if this is {}", entry, archive::titleOf(*game)),
              {{"sizeEntry", entry}});
  }
}

// One line that says all we need to know about a game whose files we have not seen.
void addRebuild(Facts& facts, const xlink::Baseline& baseline, xlink::Store& store) {
  std::string outcome = "exact";
  try {
    const Rebuild rebuild = tryRebuild(baseline, store);
    if (rebuild.firstDifference) {
      outcome = format(
          "same meaning, other bytes from {:#x}, {} in all; saving an edit will tidy "
          "the layout",
          *rebuild.firstDifference, rebuild.size);
    }
  } catch (const Error& error) {
    outcome = format("failed: {}", error.what());
  }
  const xlink::Format& f = baseline.format;
  const std::string report = format("{} [{} {}, {}, {} bytes, xlink {}]", outcome,
                                    xlink::words::of(xlink::words::kModules, f.module), f.version,
                                    platformTitle(f.order), baseline.bytes.size(), version());
  facts.add("rebuild", report, {{"rebuildsExactly", outcome == "exact"}, {"rebuild", report}});
}

Problems findProblems(Session& session) {
  try {
    if (const Job job = chooseJob(session); job != Job::XLink)
      return findBymlProblems(session, job);
    const Target target = session.target();
    const bool all = session.options().allProblems;
    const LoadedDatabase loaded(session.workspace(), session.open(session.options().input), target,
                                target.base && !all ? Warnings::New : Warnings::All);
    Problems problems = loaded.problems();
    // A game's own file has hundreds of hints, and only a base tells them from new ones.
    if (target.base || all) append(problems, loaded.advice());
    if (const BinaryFile* binary = loaded.binary()) {
      append(problems, problemsInBinary(binary->name, binary->baseline.flaws));
    }
    // Some limits hold for the file as a whole, and show only in the writing.
    if (countErrors(problems) == 0) loaded.buildBinary();
    return problems;
  } catch (const InvalidFile& invalid) {
    return invalid.problems;
  }
}

}  // namespace

int runInfo(Session& session) {
  if (const Job job = chooseJob(session); job != Job::XLink) return runBymlInfo(session, job);
  OpenedFile file = session.open(session.options().input);
  const Target target = file.text ? session.target() : Target();
  const LoadedDatabase loaded(session.workspace(), std::move(file), target, Warnings::None);
  const BinaryFile* binary = loaded.binary();
  if (binary == nullptr) loaded.requireValid();

  Facts facts;
  const xlink::Module module = loaded.database().module;
  const std::string_view moduleName = xlink::words::of(xlink::words::kModules, module);
  const std::string_view kind = binary != nullptr ? "binary" : "text";
  facts.add("file", loaded.name(), {{"file", loaded.name()}});
  facts.add("kind",
            format("{} ({}), {}", moduleName, module == xlink::Module::ELink ? "effects" : "sounds",
                   kind),
            {{"module", moduleName}, {"kind", kind}});
  if (binary != nullptr) addFormat(facts, *binary);
  const Counts counts = countContent(loaded.database());
  facts.add("users", format("{} ({} named)", counts.users, counts.namedUsers),
            {{"users", counts.users}, {"namedUsers", counts.namedUsers}});
  facts.add("call tables", format("{}", counts.callTables), {{"callTables", counts.callTables}});
  facts.add("triggers", format("{}", counts.triggers), {{"triggers", counts.triggers}});
  if (binary != nullptr) addRebuild(facts, binary->baseline, session.workspace().store());
  print(facts.render(session.options().json));
  return 0;
}

int runCheck(Session& session) {
  const Problems problems = findProblems(session);
  const size_t errors = countErrors(problems);
  const auto hints =
      static_cast<size_t>(std::ranges::count(problems, Severity::Hint, &Problem::severity));
  const size_t warnings = problems.size() - errors - hints;
  if (session.options().json) {
    print(
        toText(object({{"errors", errors}, {"warnings", warnings}, {"problems", toJson(problems)}}),
               2) +
        "\n");
  } else if (!problems.empty()) {
    printProblems(problems);
    print(lw::format("{}, {}{}\n", counted(errors, "error"), counted(warnings, "warning"),
                     hints > 0 ? ", " + counted(hints, "hint") : ""));
  }
  return errors > 0 ? 1 : 0;
}

}  // namespace lw::cli
