#include "cli/files.h"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>

#include "cli/process.h"

namespace lw::cli::files {
namespace {

namespace fs = std::filesystem;

// Built for Node, the library knows only POSIX paths, even on Windows. wasm/node/files.ts takes
// "/C:/a" and "/UNC:/host/a" back to what they stand for.
fs::path toPath(std::string path) {
  if (!hasWindowsPaths()) return path;
  std::ranges::replace(path, '\\', '/');
  if (path.starts_with("//")) return "/UNC:" + path.substr(1);
  return path.size() > 1 && path[1] == ':' ? "/" + path : path;
}

fs::file_status statusOf(const std::string& path) {
  std::error_code ignored;
  return fs::status(toPath(path), ignored);
}

}  // namespace

Stream open(const std::string& path, Access access) {
  constexpr std::array kModes = {"rb", "wb", "wbx"};
  return {std::fopen(path.c_str(), kModes[static_cast<size_t>(access)]), std::fclose};
}

Host::Kind kindOf(const std::string& path) {
  const fs::file_status status = statusOf(path);
  if (fs::is_regular_file(status)) return Host::Kind::File;
  if (fs::is_directory(status)) return Host::Kind::Folder;
  return fs::exists(status) ? Host::Kind::Stream : Host::Kind::Absent;
}

uint64_t sizeOf(const std::string& path) {
  std::error_code unknown;
  const uintmax_t size = fs::file_size(toPath(path), unknown);
  return unknown ? 0 : size;
}

std::vector<Host::Entry> list(const std::string& folder) {
  std::vector<Host::Entry> entries;
  std::error_code error;
  for (fs::directory_iterator at(toPath(folder), error), end; !error && at != end;
       at.increment(error)) {
    std::error_code broken;
    const bool isFolder = at->is_directory(broken);
    if (isFolder || at->is_regular_file(broken))
      entries.push_back({at->path().filename().string(), isFolder});
  }
  if (error) throw Error(error.message());
  return entries;
}

std::string resolve(const std::string& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(toPath(path), error);
  const fs::path real = fs::weakly_canonical(absolute, error);
  std::string text = (error ? absolute : real).lexically_normal().string();
  if (text.size() > 1 && text.ends_with('/')) text.pop_back();
  return text;
}

#ifdef __EMSCRIPTEN__
// From wasm/node/library.js.
extern "C" bool linkwrightIsSpeltAs(const char* folder, const char* below);

bool isSpeltAs(const std::string& folder, std::string_view below) {
  return linkwrightIsSpeltAs(folder.c_str(), std::string(below).c_str());
}
#else
bool isSpeltAs(const std::string& /*folder*/, std::string_view /*below*/) { return true; }
#endif

std::string identityOf(const std::string& resolved) { return resolved; }

std::optional<std::chrono::file_clock::time_point> writeTimeOf(const std::string& path) {
  std::error_code gone;
  const fs::file_time_type time = fs::last_write_time(toPath(path), gone);
  return gone ? std::nullopt : std::optional(time);
}

void touch(const std::string& path) {
  std::error_code ignored;
  fs::last_write_time(toPath(path), fs::file_time_type::clock::now(), ignored);
}

bool isReadOnly(const std::string& path) {
  return (statusOf(path).permissions() & fs::perms::owner_write) == fs::perms::none;
}

void copyPermissions(const std::string& from, const std::string& to) {
  std::error_code ignored;
  fs::permissions(toPath(to), statusOf(from).permissions(), ignored);
}

bool makeFolder(const std::string& path) {
  return mkdir(toPath(path).c_str(), static_cast<mode_t>(fs::perms::all)) == 0;
}

bool move(const std::string& from, const std::string& to) {
  return std::rename(toPath(from).c_str(), toPath(to).c_str()) == 0;
}

bool remove(const std::string& path) { return std::remove(path.c_str()) == 0; }

std::string lastError() { return std::generic_category().message(errno); }

}  // namespace lw::cli::files
