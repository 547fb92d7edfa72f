#include "cli/options.h"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "base/format.h"
#include "base/index_of.h"
#include "base/spelling.h"
#include "base/version.h"
#include "cli/commands.h"
#include "cli/help.h"
#include "cli/terminal.h"
#include "formats/xlink/text/literals.h"

namespace lw::cli {
namespace {

struct CommandSpec {
  std::string_view name;
  int (*run)(const Run&);
  std::string_view usage;
  size_t fewest;  // operands, with the first
  size_t most;
  enum class Writes : uint8_t { Never, Maybe, Always } writes;
  bool reports;
};

using enum CommandSpec::Writes;
constexpr size_t kAny = std::numeric_limits<size_t>::max();

constexpr auto kCommands = std::to_array<CommandSpec>({
    {"", runConvert, "-i IN [-o OUT]", 0, 0, Maybe, false},
    {"info", runInfo, "FILE", 1, 1, Never, true},
    {"check", runCheck, "FILE", 1, 1, Never, true},
    {"find", runFind, "DIR_OR_FILE TEXT", 2, 2, Never, true},
    {"get", runGet, "FILE PATH", 2, 2, Never, true},
    {"set", runSet, "FILE PATH VALUE -o OUT", 3, 3, Always, false},
    {"diff", runDiff, "OLD NEW [-o PATCH]", 2, 2, Maybe, true},
    {"apply", runApply, "FILE PATCH... -o OUT", 2, kAny, Always, false},
    {"merge", runMerge, "ORIGINAL MOD... -o OUT", 2, kAny, Always, true},
    {"build", runBuild, "MOD --romfs GAME -o OUT", 1, 1, Always, true},
    {"clone", runClone, "ACTOR NEW_NAME --romfs GAME -o SOURCE_DIR", 2, 2, Always, true},
    {"rename", runRename, "MOD OLD NEW --romfs GAME", 3, 3, Never, true},
    {"copy", runCopy, "SOURCE PATH --into FILE -o OUT", 2, 2, Always, false},
    {"port", runPort, "FILE [--base TARGET] [-g GAME] [-p PLATFORM] -o OUT", 1, 1, Always, false},
    {"sizes", runSizes, "TABLE MOD_DIR -o OUT", 2, 2, Always, true},
    {"resolve", runResolve, "FILE [--romfs DIR] [--schema FILE_OR_DIR]", 1, 1, Never, true},
    {"actor", runActor, "PACK [--romfs DIR]", 1, 1, Never, true},
    {"plays", runPlays, "FILE USER [KEY]", 2, 3, Never, true},
});

Output::Form parseFileType(const std::string& name) {
  constexpr auto kTypes = std::to_array<std::string_view>({"Auto", "Binary", "Text"});
  for (size_t i = 0; i < kTypes.size(); ++i) {
    if (equalIgnoringCase(name, kTypes[i])) return static_cast<Output::Form>(i);
  }
  throw UsageError(format("unknown type {}{}", lw::quoted(name), suggestChoice(name, kTypes)));
}

// Declares options. As in the reference tool, the last of a repeated one wins.
class OptionList {
 public:
  explicit OptionList(CLI::App& app) : app_(&app) {
    app.set_help_flag();
    app.allow_extras();
    app.allow_windows_style_options(false);
  }

  void value(const std::string& names, std::string& target) {
    app_->add_option(names, target)->take_last();
  }
  void values(const std::string& names, std::vector<std::string>& target) {
    app_->add_option(names, target)->allow_extra_args(false);
  }
  void parsed(const std::string& names, const std::function<void(const std::string&)>& take) {
    app_->add_option_function<std::string>(names, take)->take_last();
  }
  void flag(const std::string& names, bool& target) { app_->add_flag(names, target); }

 private:
  CLI::App* app_;
};

void declareOptions(OptionList list, const CommandSpec& spec, Options& options) {
  const auto isOneOf = [&](std::initializer_list<std::string_view> names) {
    return contains(names, spec.name);
  };
  list.value("-n,--names", options.names);
  list.values("--dict", options.dictionaries);
  list.values("--romfs", options.romfs);
  list.value("--schema", options.schema);
  list.value("--base", options.base);
  list.value("-g,--game", options.game);
  list.value("-p,--platform", options.platform);
  if (spec.reports) list.flag("--json", options.json);
  if (spec.writes != Never) {
    list.value("-o,--out", options.output);
    list.flag("--no-dict", options.noDictionary);
  }
  if (spec.name == "check") {
    list.flag("--all", options.allProblems);
    list.flag("--fix", options.fix);
  }
  if (spec.name == "find") list.flag("--references", options.references);
  if (spec.name == "clone") {
    list.flag("--elink", options.ownEffects);
    list.flag("--slink", options.ownSounds);
  }
  if (isOneOf({"merge", "apply", "build"})) {
    list.parsed("--prefer", [&](const std::string& which) {
      if (which != "first" && which != "last") throw UsageError("--prefer takes first or last");
      options.prefer = which == "last" ? Prefer::Last : Prefer::First;
    });
  }
  if (isOneOf({"merge", "build"})) {
    list.values("--option", options.options);
    list.flag("--all-copies", options.allCopies);
    list.flag("--force", options.force);
  }
  if (spec.name == "merge") list.value("--onto", options.onto);
  if (spec.name == "build") list.flag("--watch", options.watch);
  if (spec.name == "copy") {
    list.value("--into", options.into);
    list.value("--to", options.to);
    list.parsed("--as", [&](const std::string& name) { options.as = name; });
  }
  if (spec.name == "plays") {
    list.values("--set", options.settings);
    list.values("--before", options.settingsBefore);
    list.values("--loop", options.loops);
  }
  if (!spec.name.empty()) return;
  list.value("-i,--in", options.input);
  list.values("--user", options.users);
  list.parsed("--input-type",
              [&](const std::string& name) { options.inputType = parseFileType(name); });
  list.parsed("--output-type",
              [&](const std::string& name) { options.outputType = parseFileType(name); });
  list.flag("--no-braces", options.noBraces);
}

// CLI11 would read "-it" as "-i t".
void spellOutShortOptions(std::vector<std::string>& arguments) {
  for (std::string& argument : arguments) {
    if (argument == "-it") argument = "--input-type";
    if (argument == "-ot") argument = "--output-type";
    if (argument == "-nb") argument = "--no-braces";
  }
}

const CommandSpec& takeCommand(std::vector<std::string>& arguments) {
  const std::string word = arguments.front();
  if (word.starts_with('-')) return kCommands.front();
  if (word == "serve") throw UsageError("only the xlink of the npm package has a site to serve");
  std::array<std::string_view, kCommands.size()> names;
  std::ranges::transform(kCommands, names.begin(), &CommandSpec::name);
  const size_t found = indexOf(names, word);
  if (found == names.size() || word.empty()) {
    const std::string hint = didYouMean(word, std::span(names).subspan(1));
    throw UsageError(format("unknown command {}{}", lw::quoted(word),
                            hint.empty() ? "; to convert a file, put -i before it" : hint));
  }
  arguments.erase(arguments.begin());
  return kCommands[found];
}

bool isOption(std::string_view argument) {
  return argument.size() > 1 && argument.starts_with('-') &&
         xlink::classify(argument).kind == xlink::LiteralKind::Word;
}

void takeOperands(const CLI::App& app, const CommandSpec& spec, Options& options) {
  std::vector<std::string> known;
  for (const CLI::Option* option : app.get_options()) known.push_back(option->get_name());
  const std::vector<std::string_view> names(known.begin(), known.end());
  std::vector<std::string>& operands = options.operands;
  bool optionsEnded = false;
  for (const std::string& extra : app.remaining()) {
    if (!optionsEnded && extra == "--") {
      optionsEnded = true;
    } else if (!optionsEnded && isOption(extra)) {
      throw UsageError(format("unknown option {}{}", lw::quoted(extra), didYouMean(extra, names)));
    } else if (operands.size() == spec.most) {
      throw UsageError(
          format("unexpected {}; quote a path that has spaces or a *", lw::quoted(extra)));
    } else {
      operands.push_back(extra);
    }
  }
  if (spec.name.empty()) {
    if (options.input.empty()) throw UsageError("no input; give one with -i");
    return;
  }
  std::string_view missing;
  if (spec.name == "copy" && options.into.empty()) missing = "no --into";
  if (spec.writes == Always && options.output.empty()) missing = "no output";
  if (operands.size() < spec.fewest) missing = operands.empty() ? "no file" : "too few arguments";
  if (!missing.empty())
    throw UsageError(format("{}; the command is: xlink {} {}", missing, spec.name, spec.usage));
  options.input = operands.front();
  operands.erase(operands.begin());
}

}  // namespace

std::optional<Options> parseOptions(std::vector<std::string> arguments) {
  const auto has = [&](std::string_view word) {
    return std::ranges::find(arguments, word) != arguments.end();
  };
  if (arguments.empty() || arguments.front() == "help" || has("-h") || has("--help")) {
    const size_t topic = !arguments.empty() && arguments.front() == "help" ? 1 : 0;
    print(helpText(topic < arguments.size() ? arguments[topic] : ""));
    return std::nullopt;
  }
  if (has("--version")) {
    print(format("xlink (Linkwright) {}\n", version()));
    return std::nullopt;
  }

  Options options;
  const CommandSpec& spec = takeCommand(arguments);
  options.run = spec.run;
  CLI::App app;
  declareOptions(OptionList(app), spec, options);
  spellOutShortOptions(arguments);
  std::ranges::reverse(arguments);
  try {
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  api::findEdition(options.game, options.platform);
  takeOperands(app, spec, options);
  return options;
}

}  // namespace lw::cli
