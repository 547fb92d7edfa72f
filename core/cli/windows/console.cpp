#include "cli/console.h"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <bit>

#include "cli/windows/win32.h"

namespace lw::cli {
namespace {

HANDLE handleOf(std::FILE* stream) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

// Without a last character that is cut short.
size_t wholeLength(std::string_view utf8) {
  for (size_t back = 1; back <= std::min<size_t>(3, utf8.size()); ++back) {
    const auto needed = static_cast<size_t>(std::countl_one(uint8_t(utf8[utf8.size() - back])));
    if (needed != 1) return needed > back ? utf8.size() - back : utf8.size();
  }
  return utf8.size();
}

// As UTF-16, since the console's code page belongs to the shell too.
bool show(HANDLE console, std::string_view piece) {
  static std::string waiting;
  waiting += piece;
  const size_t whole = wholeLength(waiting);
  const std::wstring text = win32::widen(std::string_view(waiting).substr(0, whole));
  waiting.erase(0, whole);
  DWORD written = 0;
  return WriteConsoleW(console, text.data(), static_cast<DWORD>(text.size()), &written, nullptr) !=
         0;
}

}  // namespace

void useBinaryStreams() {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
}

bool isTerminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handleOf(stream), &mode) != 0;
}

bool putBytes(std::FILE* stream, ByteView bytes) {
  if (stream != stdout && stream != stderr)
    return std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size();
  // The C library would not tell a closed pipe from other failures.
  const bool isShown = isTerminal(stream);
  const size_t most = size_t{1} << (isShown ? 13U : 20U);
  while (!bytes.empty()) {
    auto size = static_cast<DWORD>(std::min(bytes.size(), most));
    const bool isPut = isShown
                           ? show(handleOf(stream), bytes.substr(0, size))
                           : WriteFile(handleOf(stream), bytes.data(), size, &size, nullptr) != 0;
    if (!isPut) return win32::fail();
    bytes.remove_prefix(size);
  }
  return true;
}

void holdOwnWindow() {
  DWORD process = 0;
  if (GetConsoleProcessList(&process, 1) != 1 || !isTerminal(stdin) || !isTerminal(stderr)) return;
  putBytes(stderr, "\nPress Enter to close this window.");
  std::getchar();
}

}  // namespace lw::cli
