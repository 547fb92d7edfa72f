#include "cli/process.h"

#include <algorithm>
#include <cstdlib>

#include "cli/windows/win32.h"

namespace lw::cli {
namespace {

// The C library reads the \" of "my mod\" as a quote within the word, and so runs on into the next
// words. But that is how people write a folder, and how PowerShell completes one.
bool endsFolder(std::string_view word, std::string_view afterQuote) {
  return word.find('"') == std::string_view::npos &&
         (afterQuote.empty() || afterQuote.starts_with(' ')) &&
         std::ranges::count(afterQuote, '"') % 2 == 0;
}

// By the rules of the C library, but for endsFolder.
std::string takeArgument(std::string_view& line) {
  std::string word;
  bool isQuoted = false;
  while (!line.empty() && (isQuoted || (line[0] != ' ' && line[0] != '\t'))) {
    const size_t slashes = std::min(line.find_first_not_of('\\'), line.size());
    if (slashes == line.size() || line[slashes] != '"') {
      word += line.substr(0, std::max<size_t>(slashes, 1));
      line.remove_prefix(std::max<size_t>(slashes, 1));
      continue;
    }
    line.remove_prefix(slashes + 1);
    word.append(slashes / 2, '\\');
    if (slashes % 2 == 1) {
      const bool ends = isQuoted && endsFolder(word, line);
      word += ends ? '\\' : '"';
      if (ends) break;
    } else if (isQuoted && line.starts_with('"')) {
      word += '"';
      line.remove_prefix(1);
    } else {
      isQuoted = !isQuoted;
    }
  }
  return word;
}

}  // namespace

std::vector<std::string> argumentsOf(std::span<char*> /*ofMain*/) {
  const std::string whole = win32::narrow(GetCommandLineW());
  std::string_view line = whole;
  takeArgument(line);
  std::vector<std::string> arguments;
  for (size_t start = 0; (start = line.find_first_not_of(" \t")) != std::string_view::npos;) {
    line.remove_prefix(start);
    arguments.push_back(takeArgument(line));
  }
  return arguments;
}

std::string pathInEnvironment(const char* name) {
  const wchar_t* value = _wgetenv(win32::widen(name).c_str());
  std::string path = value == nullptr ? "" : win32::narrow(value);
  // `set NAME="a b"` keeps the quotes.
  std::erase(path, '"');
  return path;
}

bool hasWindowsPaths() { return true; }

}  // namespace lw::cli
