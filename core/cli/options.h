#pragma once

#include "features/combination.h"
#include "project/transaction.h"

namespace lw::cli {

struct Run;

struct Options {
  int (*run)(const Run&) = nullptr;
  std::string input;                  // with a command, its first operand
  std::vector<std::string> operands;  // the others
  std::string output;
  std::string base;
  std::vector<std::string> users;
  std::string game;
  std::string platform;
  Output::Form inputType = Output::Form::AsNamed;
  Output::Form outputType = Output::Form::AsNamed;
  std::string names;
  std::vector<std::string> dictionaries;
  std::vector<std::string> romfs;
  std::string schema;
  Prefer prefer = Prefer::Neither;
  std::string onto;
  std::vector<std::string> options;
  std::string into;
  std::string to;
  std::optional<std::string> as;
  std::vector<std::string> settings;
  std::vector<std::string> settingsBefore;
  std::vector<std::string> loops;
  bool noDictionary = false;
  bool noBraces = false;
  bool json = false;
  bool allProblems = false;
  bool allCopies = false;
  bool force = false;
  bool watch = false;
  bool fix = false;
  bool references = false;
  bool ownEffects = false;
  bool ownSounds = false;
};

// Gives nothing if the arguments asked for help or the version, which have then been printed.
// Throws UsageError.
std::optional<Options> parseOptions(std::vector<std::string> arguments);

}  // namespace lw::cli
