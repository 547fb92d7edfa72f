#include "cli/windows/win32.h"

#include <cerrno>
#include <system_error>

namespace lw::cli::win32 {
namespace {

int errnoOf(DWORD error) {
  switch (error) {
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE: return EBUSY;
    case ERROR_INVALID_NAME: return EILSEQ;
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED: return EPIPE;
    case ERROR_NOT_READY:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: return ENOENT;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_DIRECTORY_NOT_SUPPORTED: return EISDIR;
    default: break;
  }
  const std::error_condition usual =
      std::system_category().default_error_condition(static_cast<int>(error));
  return usual.category() == std::generic_category() ? usual.value() : EIO;
}

}  // namespace

std::wstring widen(std::string_view utf8) {
  std::wstring wide(utf8.size(), L'\0');
  const auto size = static_cast<int>(utf8.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, wide.data(), size));
  return wide;
}

std::string narrow(std::wstring_view utf16) {
  std::string text(3 * utf16.size(), '\0');
  text.resize(WideCharToMultiByte(CP_UTF8, 0, utf16.data(), static_cast<int>(utf16.size()),
                                  text.data(), static_cast<int>(text.size()), nullptr, nullptr));
  return text;
}

Handle look(const std::wstring& native, DWORD access) {
  HANDLE handle =
      CreateFileW(native.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                  nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, CloseHandle};
}

bool fail() {
  errno = errnoOf(GetLastError());
  return false;
}

}  // namespace lw::cli::win32
