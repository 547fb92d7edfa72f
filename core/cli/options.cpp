#include "cli/options.h"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "base/format.h"
#include "base/index_of.h"
#include "base/spelling.h"
#include "cli/files.h"
#include "cli/help.h"
#include "workspace/version.h"
#include "xlink/words.h"

namespace lw::cli {
namespace {

constexpr auto kCommands = xlink::words::list("info", "check");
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
    options.game = require(xlink::findGame(name), xlink::games(), name, "game");
  });
  list.parsed("-p,--platform", [&](const std::string& name) {
    options.platform = require(xlink::findPlatform(name), xlink::platforms(), name, "platform");
  });
  if (options.command != Command::Convert) {
    list.flag("--json", options.json);
    return;
  }
  list.value("-i,--in", options.input);
  list.value("-o,--out", options.output);
  list.values("--user", options.users);
  list.parsed("--input-type",
              [&](const std::string& name) { options.inputType = parseFileType(name); });
  list.parsed("--output-type",
              [&](const std::string& name) { options.outputType = parseFileType(name); });
  list.flag("--no-braces", options.noBraces);
  list.flag("--no-dict", options.noDictionary);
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
  const size_t found = indexOf(kCommands, word);
  if (found == kCommands.size()) {
    const std::string hint = didYouMean(word, kCommands);
    throw UsageError(format("unknown command {}{}", lw::quoted(word),
                            hint.empty() ? "; to convert a file, put -i before it" : hint));
  }
  arguments.erase(arguments.begin());
  return static_cast<Command>(found + 1);
}

void takeOperands(const CLI::App& app, Options& options) {
  std::vector<std::string> known;
  for (const CLI::Option* option : app.get_options()) known.push_back(option->get_name());
  const std::vector<std::string_view> names(known.begin(), known.end());
  bool optionsEnded = false;
  for (const std::string& extra : app.remaining()) {
    if (!optionsEnded && extra == "--") {
      optionsEnded = true;
    } else if (!optionsEnded && extra.size() > 1 && extra.starts_with('-')) {
      throw UsageError(format("unknown option {}{}", lw::quoted(extra), didYouMean(extra, names)));
    } else if (options.command == Command::Convert || !options.input.empty()) {
      throw UsageError(format("unexpected {}; quote a path that has spaces", lw::quoted(extra)));
    } else {
      options.input = extra;
    }
  }
  if (options.input.empty()) {
    throw UsageError(options.command == Command::Convert ? "no input; give one with -i"
                                                         : "no file; name one after the command");
  }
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
