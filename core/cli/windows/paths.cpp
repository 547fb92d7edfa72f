// Between the core's paths and those of Windows.

#include <algorithm>
#include <cctype>

#include "cli/files.h"
#include "cli/windows/win32.h"
#include "vfs/path.h"

namespace lw::cli {
namespace {

constexpr std::wstring_view kVerbatim = LR"(\\?\)";
constexpr std::wstring_view kVerbatimShare = LR"(\\?\UNC\)";

// `fill` gives the length of its text or, if that does not fit, the room that it needs.
template <typename Fill>
std::wstring filled(Fill fill) {
  std::wstring text(MAX_PATH, L'\0');
  for (;;) {
    const size_t room = text.size();
    text.resize(fill(text.data(), static_cast<DWORD>(room)));
    if (text.size() < room) return text;
    text += L'\0';
  }
}

// Of \\?\C: or \\?\UNC\host\share.
size_t lengthOfRoot(std::wstring_view native) {
  const size_t last = native.starts_with(kVerbatimShare)
                          ? std::min(native.find(L'\\', kVerbatimShare.size()), native.size()) + 1
                          : kVerbatim.size();
  return std::min(native.find(L'\\', last), native.size());
}

// Each step from the backslash `at` on, as the disk spells it.
std::wstring respelled(const std::wstring& native, size_t at) {
  std::wstring path = native.substr(0, at);
  while (at + 1 < native.size()) {
    const size_t end = std::min(native.find(L'\\', at + 1), native.size());
    std::wstring step = native.substr(at + 1, end - at - 1);
    path += L'\\';
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileExW((path + step).c_str(), FindExInfoBasic, &found,
                                     FindExSearchNameMatch, nullptr, 0);
    if (search != INVALID_HANDLE_VALUE) {
      step = found.cFileName;
      FindClose(search);
    }
    path += step;
    at = end;
  }
  return path;
}

std::string portable(std::wstring_view native) {
  std::string path = native.starts_with(kVerbatimShare)
                         ? "//" + win32::narrow(native.substr(kVerbatimShare.size()))
                         : win32::narrow(native.substr(kVerbatim.size()));
  std::ranges::replace(path, '\\', '/');
  if (path.find(':') == 1) path[0] = static_cast<char>(std::toupper(path[0]));
  while (path.ends_with('/')) path.pop_back();
  return path;
}

}  // namespace

std::wstring win32::nativePath(const std::string& path) {
  // To Windows, "C:" is the current folder of that drive. To the core it is what holds "C:/a".
  const std::wstring given = widen(path.size() == 2 && path[1] == ':' ? path + "/" : path);
  const std::wstring full = filled([&](wchar_t* text, DWORD room) {
    return GetFullPathNameW(given.c_str(), room, text, nullptr);
  });
  if (full.empty() || full.starts_with(kVerbatim) || isDevice(full)) return full;
  return full.starts_with(LR"(\\)") ? std::wstring(kVerbatimShare) + full.substr(2)
                                    : std::wstring(kVerbatim) + full;
}

bool win32::isDevice(std::wstring_view native) { return native.starts_with(LR"(\\.\)"); }

std::string files::resolve(const std::string& path) {
  const std::wstring native = win32::nativePath(path);
  if (!native.starts_with(kVerbatim)) return path;
  const size_t root = lengthOfRoot(native);
  for (size_t end = native.size();; end = native.rfind(L'\\', end - 1)) {
    const std::wstring start = native.substr(0, end) + (end == root ? L"\\" : L"");
    if (const win32::Handle there = win32::look(start)) {
      const std::wstring real = filled([&](wchar_t* text, DWORD room) {
        return GetFinalPathNameByHandleW(there.get(), text, room, 0);
      });
      // Not every kind of drive has final paths, or mends their letter case.
      const std::wstring& known = real.starts_with(kVerbatim) ? real : start;
      return portable(respelled(known, lengthOfRoot(known)) + native.substr(end));
    }
    if (end <= root) return portable(native);
  }
}

bool files::isSpeltAs(const std::string& folder, std::string_view below) {
  const std::wstring native = win32::nativePath(inFolder(folder, below));
  const size_t own = std::min(native.size(), win32::widen(below).size());
  const size_t at = native.rfind(L'\\', native.size() - own);
  return respelled(native, std::max(at, lengthOfRoot(native))) == native;
}

std::string files::identityOf(const std::string& resolved) {
  std::wstring wide = win32::widen(resolved);
  const auto size = static_cast<int>(wide.size());
  LCMapStringEx(LOCALE_NAME_INVARIANT, LCMAP_UPPERCASE, wide.data(), size, wide.data(), size,
                nullptr, nullptr, 0);
  return win32::narrow(wide);
}

}  // namespace lw::cli
