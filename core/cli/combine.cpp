// xlink diff, apply and merge

#include <algorithm>
#include <deque>

#include "base/format.h"
#include "cli/files.h"
#include "cli/session.h"
#include "formats/xlink/edit/patch.h"
#include "workspace/change_json.h"
#include "workspace/edits.h"
#include "workspace/excerpt.h"
#include "workspace/mod_files.h"

namespace lw::cli {
namespace {

// Versions of one original: binaries, texts, fragments or patches.
class Versions {
 public:
  Versions(Session& session, const LoadedDatabase& original)
      : session_(session), original_(original) {}

  const xlink::Database& add(const std::string& path) {
    xlink::Store& store = session_.workspace().store();
    OpenedFile file = session_.open(path);
    if (file.text && xlink::looksLikePatch(file.text->text)) {
      return databases_.emplace_back(
          applyPatch(*file.text, original_.database(), original_.format(), store).database);
    }
    LoadedDatabase loaded = session_.load(std::move(file), original_.target());
    if (loaded.binary() != nullptr && original_.binary() != nullptr) {
      std::ranges::move(otherChangedMembers(*original_.binary(), *loaded.binary()),
                        std::back_inserter(otherMembers_));
    }
    databases_.push_back(inEncodingOf(loaded.database(), original_.format(), path, store));
    if (databases_.size() == 1 && loaded.text() != nullptr) firstText_ = std::move(loaded);
    return databases_.back();
  }

  // What else the versions have changed in the archives around them.
  const Problems& otherMembers() const { return otherMembers_; }

  // If the first is a text, that.
  const LoadedDatabase* firstText() const { return firstText_ ? &*firstText_ : nullptr; }

 private:
  Session& session_;
  const LoadedDatabase& original_;
  std::deque<xlink::Database> databases_;
  std::optional<LoadedDatabase> firstText_;
  Problems otherMembers_;
};

// A block is given by its first line.
std::string brief(const std::string& text) {
  const size_t end = text.find('\n');
  return end == std::string::npos ? text : text.substr(0, end) + " ... }";
}

std::string shortened(std::string_view text) {
  constexpr size_t kLines = 20;
  std::string start;
  for (size_t i = 0; i < kLines && !text.empty(); ++i) start.append(takeLine(text)) += '\n';
  return text.empty() ? start : start + "...";
}

std::string describe(const Change& change) {
  using Kind = Change::Kind;
  switch (change.kind) {
    case Kind::Add: return printable(lw::format("added    {}", change.path));
    case Kind::Remove: return printable(lw::format("removed  {}", change.path));
    case Kind::Move: return printable(lw::format("moved    {}: now {}", change.path, change.after));
    case Kind::Rename: return printable(lw::format("renamed  {} -> {}", change.path, change.after));
    default:
      return printable(lw::format("changed  {} = {} (was {})", change.path, brief(change.after),
                                  brief(change.before)));
  }
}

std::string describe(const Conflict& conflict, const xlink::Merge& merge,
                     std::span<const std::string> names) {
  constexpr size_t kShown = 5;
  std::string text = lw::format("conflict: {}: {}\n", printable(conflict.path), conflict.reason);
  for (const Conflict::Side& side : conflict.sides) {
    for (size_t i = 0; i < std::min(side.changes.size(), kShown); ++i) {
      const Change& change = merge.changes()[side.changes[i]];
      text += lw::format("  {}: {}\n", printable(names[change.mod]), describe(change));
      if (change.kind == Change::Kind::Add && change.path == conflict.path) {
        text += indentLines(printableLines(shortened(change.after)), "      ", "\n");
      }
    }
    if (side.changes.size() > kShown)
      text += lw::format("  and {} more\n", side.changes.size() - kShown);
  }
  return text;
}

}  // namespace

int runDiff(Session& session) {
  const Options& options = session.options();
  xlink::Store& store = session.workspace().store();
  const LoadedDatabase before = session.load(options.input);
  Versions versions(session, before);
  const xlink::Database& after = versions.add(options.operands.front());
  if (!options.output.empty()) {
    writeFile(options.output,
              xlink::writePatch(before.database(), after, before.format().encoding, store));
    if (!options.json) return 0;
  }
  std::vector<Change> changes = xlink::Merge(before.database(), {&after}, store).changes();
  const auto userOf = [](const Change& change) {
    return std::string_view(change.path).substr(0, change.path.find_first_of("/:"));
  };
  std::ranges::stable_sort(changes, {}, userOf);
  std::string text;
  Json list = Json::array();
  for (const Change& change : changes) {
    text += describe(change) + "\n";
    if (options.json) list.push_back(toJson(change));
  }
  print(options.json ? toText(object({{"changes", list}}), 2) + "\n" : text);
  return 0;
}

int runApply(Session& session) {
  const LoadedDatabase loaded = session.load(session.options().input);
  xlink::Database database = loaded.database();
  std::string counts;
  for (const std::string& path : session.options().operands) {
    EditedDatabase edited = applyPatch(Workspace::readText(readInput(path), "a patch"), database,
                                       loaded.format(), session.workspace().store());
    printProblems(edited.warnings);
    database = std::move(edited.database);
    for (const auto& [line, count] : edited.counts) {
      counts +=
          lw::format("{}:{}: EditAll edited {}\n", printable(path), line, counted(count, "thing"));
    }
  }
  session.writeResult(loaded, std::move(database));
  report(session, counts);
  return 0;
}

int runMerge(Session& session) {
  const Options& options = session.options();
  xlink::Store& store = session.workspace().store();
  const LoadedDatabase original = session.load(options.input);
  Versions versions(session, original);
  std::vector<const xlink::Database*> mods;
  mods.reserve(options.operands.size());
  for (const std::string& path : options.operands) mods.push_back(&versions.add(path));

  const xlink::Merge merge(original.database(), mods, store);
  const bool unsettled = !merge.conflicts().empty() && !options.preferLast;
  Problems problems;
  if (!unsettled) {
    xlink::Merged merged = merge.combine(merge.prefer(options.preferLast.value_or(false)));
    problems = versions.otherMembers();
    append(problems, warningsOf(options.output, merged.notes));
    append(problems, checkResult(options.output, merged.database, original.database(),
                                 original.format(), store));
    // As a merge driver it is the first mod whose comments belong to whoever runs it.
    const bool intoFirst = original.text() != nullptr && versions.firstText() != nullptr;
    if (countErrors(problems) == 0) {
      session.writeResult(intoFirst ? *versions.firstText() : original, std::move(merged.database));
    }
  }

  const bool written = !unsettled && countErrors(problems) == 0;
  if (options.json) {
    Json changes = Json::array();
    for (const Change& change : merge.changes()) {
      changes.push_back(toJson(change));
      changes.back()["mod"] = change.mod;
    }
    print(toText(object({{"written", written},
                         {"changes", changes},
                         {"conflicts", toJson(merge.conflicts())},
                         {"problems", toJson(problems)}}),
                 2) +
          "\n");
  } else if (unsettled) {
    for (const Conflict& conflict : merge.conflicts())
      printError(describe(conflict, merge, options.operands));
    printError(format(
        "xlink: error: {}, so nothing was written; settle with --prefer first or --prefer last\n",
        counted(merge.conflicts().size(), "conflict")));
  } else {
    printProblems(problems);
  }
  return written ? 0 : 1;
}

}  // namespace lw::cli
