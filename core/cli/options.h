#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "formats/xlink/games.h"

namespace lw::cli {

enum class Command : uint8_t {
  Convert,
  Info,
  Check,
  Find,
  Get,
  Set,
  Diff,
  Apply,
  Merge,
  Copy,
  Port,
  Sizes,
  Resolve,
  Actor,
  Plays
};
enum class FileType : uint8_t { Auto, Binary, Text };

struct Options {
  Command command = Command::Convert;
  std::string input;                  // with a command, its first operand
  std::vector<std::string> operands;  // the others
  std::string output;
  std::string base;
  std::vector<std::string> users;
  const Game* game = nullptr;
  const Platform* platform = nullptr;
  FileType inputType = FileType::Auto;
  FileType outputType = FileType::Auto;
  std::string names;
  std::vector<std::string> dictionaries;
  std::string romfs;
  std::string schema;
  std::optional<bool> preferLast;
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
};

// The command line is wrong, whatever the files hold.
class UsageError : public Error {
 public:
  using Error::Error;
};

// Gives nothing if the arguments asked for help or the version, which have then been printed.
std::optional<Options> parseOptions(std::vector<std::string> arguments);

}  // namespace lw::cli
