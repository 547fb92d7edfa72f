#include "cli/options.h"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "base/format.h"
#include "base/index_of.h"
#include "base/spelling.h"
#include "base/version.h"
#include "cli/files.h"
#include "cli/help.h"
#include "formats/xlink/text/literals.h"
#include "formats/xlink/words.h"

namespace lw::cli {
namespace {

struct CommandSpec {
  std::string_view name;
  std::string_view usage;
  size_t fewest;  // operands, with the first
  size_t most;
  enum class Output : uint8_t { None, Optional, Required } output;
  bool reports;
};

using Output = CommandSpec::Output;
constexpr size_t kAny = std::numeric_limits<size_t>::max();

// In the order of Command.
constexpr auto kCommands = std::to_array<CommandSpec>({
    {"", "-i IN [-o OUT]", 0, 0, Output::Optional, false},
    {"info", "FILE", 1, 1, Output::None, true},
    {"check", "FILE", 1, 1, Output::None, true},
    {"find", "FILE TEXT", 2, 2, Output::None, true},
    {"get", "FILE PATH", 2, 2, Output::None, true},
    {"set", "FILE PATH VALUE -o OUT", 3, 3, Output::Required, false},
    {"diff", "OLD NEW [-o PATCH]", 2, 2, Output::Optional, true},
    {"apply", "FILE PATCH... -o OUT", 2, kAny, Output::Required, false},
    {"merge", "ORIGINAL MOD... -o OUT", 2, kAny, Output::Required, true},
    {"copy", "SOURCE PATH --into FILE -o OUT", 2, 2, Output::Required, false},
    {"port", "FILE [--base TARGET] [-g GAME] [-p PLATFORM] -o OUT", 1, 1, Output::Required, false},
    {"sizes", "TABLE MOD_DIR -o OUT", 2, 2, Output::Required, true},
    {"resolve", "FILE [--romfs DIR] [--schema FILE_OR_DIR]", 1, 1, Output::None, true},
    {"actor", "PACK [--romfs DIR]", 1, 1, Output::None, true},
    {"plays", "FILE USER [KEY]", 2, 3, Output::None, true},
});

const CommandSpec& specOf(Command command) { return kCommands[static_cast<size_t>(command)]; }
constexpr auto kFileTypes = xlink::words::list("Auto", "Binary", "Text");

template <typename T>
const T* require(const T* found, std::span<const T> all, const std::string& name,
                 std::string_view what) {
  if (found != nullptr) return found;
  std::vector<std::string_view> names;
  for (const T& one : all) names.insert(names.end(), {one.codeName, one.familiarName});
  throw UsageError(format("unknown {} {}{}", what, lw::quoted(name), suggestChoice(name, names)));
}

FileType parseFileType(const std::string& name) {
  for (size_t i = 0; i < kFileTypes.size(); ++i) {
    if (equalIgnoringCase(name, kFileTypes[i])) return static_cast<FileType>(i);
  }
  throw UsageError(format("unknown type {}{}", lw::quoted(name), suggestChoice(name, kFileTypes)));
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

void declareOptions(OptionList list, Options& options) {
  list.value("-n,--names", options.names);
  list.values("--dict", options.dictionaries);
  list.value("--romfs", options.romfs);
  list.value("--base", options.base);
  list.parsed("-g,--game", [&](const std::string& name) {
    options.game = require(findGame(name), games(), name, "game");
  });
  list.parsed("-p,--platform", [&](const std::string& name) {
    options.platform = require(findPlatform(name), platforms(), name, "platform");
  });
  const CommandSpec& spec = specOf(options.command);
  if (spec.reports) list.flag("--json", options.json);
  if (spec.output != Output::None) {
    list.value("-o,--out", options.output);
    list.flag("--no-dict", options.noDictionary);
  }
  if (options.command == Command::Check) list.flag("--all", options.allProblems);
  if (options.command == Command::Merge) {
    list.parsed("--prefer", [&](const std::string& which) {
      if (which != "first" && which != "last") throw UsageError("--prefer takes first or last");
      options.preferLast = which == "last";
    });
  }
  if (options.command == Command::Copy) {
    list.value("--into", options.into);
    list.value("--to", options.to);
    list.parsed("--as", [&](const std::string& name) { options.as = name; });
  }
  if (options.command == Command::Resolve || options.command == Command::Check) {
    list.value("--schema", options.schema);
  }
  if (options.command == Command::Plays) {
    list.values("--set", options.settings);
    list.values("--before", options.settingsBefore);
    list.values("--loop", options.loops);
  }
  if (options.command != Command::Convert) return;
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

Command takeCommand(std::vector<std::string>& arguments) {
  const std::string word = arguments.front();
  if (word.starts_with('-')) return Command::Convert;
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
  return static_cast<Command>(found);
}

bool isOption(std::string_view argument) {
  return argument.size() > 1 && argument.starts_with('-') &&
         xlink::classify(argument).kind == xlink::LiteralKind::Word;
}

void takeOperands(const CLI::App& app, Options& options) {
  const CommandSpec& spec = specOf(options.command);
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
  if (options.command == Command::Convert) {
    if (options.input.empty()) throw UsageError("no input; give one with -i");
    return;
  }
  std::string_view missing;
  if (options.command == Command::Copy && options.into.empty()) missing = "no --into";
  if (spec.output == Output::Required && options.output.empty()) missing = "no output";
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
    print(helpText());
    return std::nullopt;
  }
  if (has("--version")) {
    print(format("xlink (Linkwright) {}\n", version()));
    return std::nullopt;
  }

  Options options;
  options.command = takeCommand(arguments);
  CLI::App app;
  declareOptions(OptionList(app), options);
  spellOutShortOptions(arguments);
  std::ranges::reverse(arguments);
  try {
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  takeOperands(app, options);
  return options;
}

}  // namespace lw::cli
