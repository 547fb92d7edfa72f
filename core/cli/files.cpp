#include "cli/files.h"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <map>
#include <random>
#include <utility>

#include "base/format.h"
#include "cli/native_path.h"

namespace lw::cli {
namespace {

namespace fs = std::filesystem;

bool isRegular(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

std::string lastError() { return std::generic_category().message(errno); }

Bytes readStream(std::FILE* stream, size_t expectedSize) {
  // A step at a time, so that what `resize` clears is still in the cache when it is filled.
  constexpr size_t kStep = size_t{1} << 18U;
  Bytes bytes;
  size_t used = 0;
  while (true) {
    if (std::max(used, expectedSize) > kMaxFileSize) throw Error("it is larger than 1 GiB");
    if (used < bytes.size()) break;
    if (used == 0) bytes.reserve(expectedSize + 1);
    bytes.resize(used + (used > expectedSize ? kStep : std::min(kStep, expectedSize + 1 - used)));
    used += std::fread(bytes.data() + used, 1, bytes.size() - used, stream);
  }
  if (std::ferror(stream) != 0) throw Error(lastError());
  bytes.resize(used);
  return bytes;
}

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

Stream openToRead(const std::string& path) { return {std::fopen(path.c_str(), "rb"), std::fclose}; }

// A pipe can be read only once, so what peekInput took from one waits here for readInput.
std::map<std::string, Bytes>& peekedPipes() {
  static std::map<std::string, Bytes> pipes;
  return pipes;
}

Bytes readFile(const std::string& path) {
  if (auto peeked = peekedPipes().extract(path)) return std::move(peeked.mapped());
  if (path == "-") return readStream(stdin, 0);
  const Stream stream = openToRead(path);
  if (!stream) throw Error(lastError());
  std::error_code unknown;
  const uintmax_t size = fs::file_size(toPath(path), unknown);
  return readStream(stream.get(),
                    unknown ? 0 : static_cast<size_t>(std::min<uintmax_t>(size, kMaxFileSize + 1)));
}

}  // namespace

ArchivePath ArchivePath::split(const std::string& path) {
  for (size_t at = path.find("//"); at != std::string::npos; at = path.find("//", at + 1)) {
    if (isRegular(toPath(path.substr(0, at)))) return {path.substr(0, at), path.substr(at + 2)};
  }
  return {path, ""};
}

InputFile readInput(const std::string& path) {
  auto [file, member] = ArchivePath::split(path);
  try {
    return {file, readFile(file), std::move(member)};
  } catch (const Error& error) {
    throw InvalidFile(file, Error(format("cannot read this file: {}", error.what())));
  }
}

InputFile peekInput(const std::string& path, size_t size) {
  const bool isPipe = path == "-" || !isFile(ArchivePath::split(path).file);
  if (const Stream stream = isPipe ? Stream(nullptr, std::fclose) : openToRead(path)) {
    Bytes start(size, '\0');
    start.resize(std::fread(start.data(), 1, size, stream.get()));
    if (!archive::isLayer(start) && ArchivePath::split(path).member.empty()) return {path, start};
  }
  InputFile file = readInput(path);
  if (isPipe) peekedPipes()[path] = file.bytes;
  return file;
}

bool isFile(const std::string& path) { return isRegular(toPath(path)); }

bool isFolder(const std::string& path) {
  std::error_code ignored;
  return path != "-" && fs::is_directory(toPath(path), ignored);
}

std::optional<std::string> findAbove(const std::string& path, std::string_view relative) {
  std::error_code ignored;
  fs::path folder = fs::absolute(toPath(ArchivePath::split(path).file), ignored).lexically_normal();
  while (folder.has_relative_path()) {
    folder = folder.parent_path();
    if (isRegular(folder / relative)) return fromPath(folder / relative);
  }
  return std::nullopt;
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  std::error_code ignored;
  const fs::file_status status = fs::status(toPath(path_), ignored);
  if (path_ == "-") {
    stream_ = stdout;
  } else if (fs::exists(status) && !fs::is_regular_file(status)) {
    stream_ = std::fopen(path_.c_str(), "wb");
  } else if (fs::exists(status) &&
             (status.permissions() & fs::perms::owner_write) == fs::perms::none) {
    fail("it is read-only");
  } else {
    openTemporary();
    if (fs::exists(status)) fs::permissions(toPath(temporary_), status.permissions(), ignored);
  }
  if (stream_ == nullptr) fail(lastError());
}

void OutputFile::openTemporary() {
  std::error_code error;
  const fs::path destination = fs::weakly_canonical(fs::absolute(toPath(path_), error), error);
  if (!error) fs::create_directories(destination.parent_path(), error);
  if (error) fail(error.message());
  destination_ = fromPath(destination);
  const std::string temporary =
      fromPath(destination.parent_path() / format(".xlink-{:08x}.tmp", std::random_device()()));
  stream_ = std::fopen(temporary.c_str(), "wbx");
  if (stream_ == nullptr) fail(lastError());
  temporary_ = temporary;
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr && stream_ != stdout) std::fclose(stream_);
  if (!temporary_.empty()) std::remove(temporary_.c_str());
}

void OutputFile::write(ByteView bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail(lastError());
}

void OutputFile::commit() {
  std::FILE* stream = std::exchange(stream_, nullptr);
  if ((stream == stdout ? std::fflush(stream) : std::fclose(stream)) != 0) fail(lastError());
  if (temporary_.empty()) return;
  std::error_code error;
  fs::rename(toPath(temporary_), toPath(destination_), error);
  if (error) fail(error.message());
  temporary_.clear();
}

void OutputFile::fail(const std::string& reason) const {
  throw InvalidFile(path_, Error("cannot write this file: " + reason));
}

void writeFile(const std::string& path, ByteView bytes) {
  OutputFile out(path);
  out.write(bytes);
  out.commit();
}

void copyFile(const std::string& from, const std::string& to) {
  const Stream stream = openToRead(from);
  OutputFile out(to);
  Bytes piece(size_t{1} << 16U, '\0');
  while (stream && std::feof(stream.get()) == 0 && std::ferror(stream.get()) == 0) {
    out.write({piece.data(), std::fread(piece.data(), 1, piece.size(), stream.get())});
  }
  if (!stream || std::ferror(stream.get()) != 0) {
    throw InvalidFile(from, Error("cannot read this file: " + lastError()));
  }
  out.commit();
}

std::string inFolder(const std::string& folder, std::string_view path) {
  return format("{}{}{}", folder, folder.ends_with('/') ? "" : "/", path);
}

std::vector<std::string> listFiles(const std::string& folder) {
  std::vector<std::string> files;
  try {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(
             toPath(folder), fs::directory_options::follow_directory_symlink)) {
      if (!entry.is_regular_file()) continue;
      const std::u8string path = entry.path().lexically_relative(toPath(folder)).generic_u8string();
      files.emplace_back(path.begin(), path.end());
    }
  } catch (const fs::filesystem_error& error) {
    throw InvalidFile(folder, Error("cannot read this folder: " + error.code().message()));
  }
  std::ranges::sort(files);
  return files;
}

void print(std::string_view text) { writeFile("-", text); }

void printError(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

}  // namespace lw::cli
