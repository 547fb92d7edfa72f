// The C++ library's own file system stops at 260 characters here, and tells time in whole seconds.

#include "cli/files.h"

#include <fcntl.h>
#include <io.h>

#include <cerrno>
#include <set>

#include "cli/interruption.h"
#include "cli/windows/win32.h"

namespace lw::cli {
namespace {

using win32::nativePath;

// Their descriptors. It is used only while Uninterrupted.
std::set<int>& newFiles() {
  static std::set<int> descriptors;
  return descriptors;
}

int closeNewFile(std::FILE* stream) {
  const Uninterrupted uninterrupted;
  newFiles().erase(_fileno(stream));
  return std::fclose(stream);
}

// Of what a link leads to.
std::optional<WIN32_FILE_ATTRIBUTE_DATA> factsOf(const std::wstring& native) {
  WIN32_FILE_ATTRIBUTE_DATA own;
  if (GetFileAttributesExW(native.c_str(), GetFileExInfoStandard, &own) == 0) return std::nullopt;
  if ((own.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) return own;
  const win32::Handle target = win32::look(native);
  BY_HANDLE_FILE_INFORMATION its;
  if (!target || GetFileInformationByHandle(target.get(), &its) == 0) return std::nullopt;
  return {{its.dwFileAttributes, its.ftCreationTime, its.ftLastAccessTime, its.ftLastWriteTime,
           its.nFileSizeHigh, its.nFileSizeLow}};
}

uint64_t fromHalves(DWORD high, DWORD low) { return (uint64_t{high} << 32U) | low; }

bool isOpenElsewhere(const std::wstring& native) {
  HANDLE alone = CreateFileW(native.c_str(), GENERIC_READ, 0, nullptr, OPEN_EXISTING, 0, nullptr);
  if (alone == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_SHARING_VIOLATION;
  CloseHandle(alone);
  return false;
}

// A virus scanner, the search index or another run may hold a file for a moment.
template <typename Attempt>
bool patiently(Attempt attempt) {
  constexpr ULONGLONG kPatience = 2000;
  constexpr DWORD kPause = 10;
  for (const ULONGLONG start = GetTickCount64(); !attempt(); Sleep(kPause)) {
    win32::fail();
    if ((errno != EBUSY && errno != EACCES) || GetTickCount64() - start > kPatience) return false;
  }
  return true;
}

}  // namespace

void win32::abandonNewFiles() {
  const int nowhere = _open("NUL", _O_WRONLY | _O_BINARY);
  for (const int descriptor : newFiles()) _dup2(nowhere, descriptor);
}

namespace files {

Stream open(const std::string& path, Access access) {
  const std::wstring native = nativePath(path);
  const bool reads = access == Access::Read;
  HANDLE handle = INVALID_HANDLE_VALUE;
  const bool isOpen = patiently([&] {
    handle = CreateFileW(native.c_str(), reads ? GENERIC_READ : GENERIC_WRITE,
                         FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                         access == Access::Create ? CREATE_NEW : OPEN_EXISTING, 0, nullptr);
    const bool isDenied = handle == INVALID_HANDLE_VALUE && GetLastError() == ERROR_ACCESS_DENIED;
    if (isDenied)
      SetLastError(kindOf(path) == Host::Kind::Folder ? ERROR_DIRECTORY_NOT_SUPPORTED
                                                      : ERROR_ACCESS_DENIED);
    return handle != INVALID_HANDLE_VALUE;
  });
  if (!isOpen) return {nullptr, std::fclose};
  const int descriptor = _open_osfhandle(reinterpret_cast<intptr_t>(handle), _O_BINARY);
  std::FILE* stream = _fdopen(descriptor, reads ? "rb" : "wb");
  if (access != Access::Create) return {stream, std::fclose};
  const Uninterrupted uninterrupted;
  newFiles().insert(descriptor);
  return {stream, closeNewFile};
}

Host::Kind kindOf(const std::string& path) {
  const std::wstring native = nativePath(path);
  if (win32::isDevice(native)) return Host::Kind::Stream;
  const auto facts = factsOf(native);
  if (!facts) return Host::Kind::Absent;
  return (facts->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? Host::Kind::Folder
                                                                   : Host::Kind::File;
}

uint64_t sizeOf(const std::string& path) {
  const auto facts = factsOf(nativePath(path));
  return facts ? fromHalves(facts->nFileSizeHigh, facts->nFileSizeLow) : 0;
}

std::vector<Host::Entry> list(const std::string& folder) {
  std::wstring pattern = nativePath(folder);
  pattern += pattern.ends_with(L'\\') ? L"*" : L"\\*";
  std::vector<Host::Entry> entries;
  WIN32_FIND_DATAW found;
  HANDLE first = FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &found, FindExSearchNameMatch,
                                  nullptr, FIND_FIRST_EX_LARGE_FETCH);
  const win32::Handle search(first == INVALID_HANDLE_VALUE ? nullptr : first, FindClose);
  for (bool hasMore = search != nullptr; hasMore; hasMore = FindNextFileW(first, &found) != 0) {
    std::string name = win32::narrow(found.cFileName);
    if (name != "." && name != "..")
      entries.push_back(
          {std::move(name), (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0});
  }
  // The top of an empty drive has not even a ".".
  if (GetLastError() == ERROR_NO_MORE_FILES || GetLastError() == ERROR_FILE_NOT_FOUND)
    return entries;
  win32::fail();
  throw Error(lastError());
}

std::optional<std::chrono::file_clock::time_point> writeTimeOf(const std::string& path) {
  using namespace std::chrono;
  using Ticks = duration<int64_t, std::ratio<1, 10'000'000>>;
  const auto facts = factsOf(nativePath(path));
  if (!facts) return std::nullopt;
  const auto [low, high] = facts->ftLastWriteTime;
  return file_clock::from_sys(sys_days(1601y / January / 1) + Ticks(fromHalves(high, low)));
}

void touch(const std::string& path) {
  FILETIME now;
  GetSystemTimeAsFileTime(&now);
  if (const win32::Handle file = win32::look(nativePath(path), FILE_WRITE_ATTRIBUTES))
    SetFileTime(file.get(), nullptr, nullptr, &now);
}

bool isReadOnly(const std::string& path) {
  const auto facts = factsOf(nativePath(path));
  return facts && (facts->dwFileAttributes & FILE_ATTRIBUTE_READONLY) != 0;
}

// A file has those of its folder.
void copyPermissions(const std::string& /*from*/, const std::string& /*to*/) {}

bool makeFolder(const std::string& path) {
  return CreateDirectoryW(nativePath(path).c_str(), nullptr) != 0 || win32::fail();
}

bool move(const std::string& from, const std::string& to) {
  const std::wstring source = nativePath(from);
  const std::wstring target = nativePath(to);
  if (patiently([&] {
        return MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) != 0;
      })) {
    return true;
  }
  // Windows only denies access, if it is the file to be replaced that is open.
  if (errno == EACCES && isOpenElsewhere(target)) errno = EBUSY;
  return false;
}

bool remove(const std::string& path) {
  const std::wstring native = nativePath(path);
  const DWORD attributes = GetFileAttributesW(native.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return win32::fail();
  if ((attributes & FILE_ATTRIBUTE_DIRECTORY) != 0) {
    // A link to a folder would go even if that is full.
    return (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0 &&
           (RemoveDirectoryW(native.c_str()) != 0 || win32::fail());
  }
  if ((attributes & FILE_ATTRIBUTE_READONLY) != 0)
    SetFileAttributesW(native.c_str(), FILE_ATTRIBUTE_NORMAL);
  return patiently([&] { return DeleteFileW(native.c_str()) != 0; });
}

std::string lastError() {
  if (errno == EBUSY) return "another program has it open; close it there, and try again";
  if (errno == EILSEQ) return R"(Windows allows no such name; leave out < > : " | ? and *)";
  return std::generic_category().message(errno);
}

}  // namespace files
}  // namespace lw::cli
