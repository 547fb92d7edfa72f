#pragma once

// The only code that touches the file system.

#include <cstdio>
#include <string>

#include "workspace/workspace.h"

namespace lw::cli {

// "ARCHIVE//member". A doubled slash after a folder is just a slash.
struct ArchivePath {
  std::string file;
  std::string member;

  static ArchivePath split(const std::string& path);
};

// "-" is standard input. Throws InvalidFile.
InputFile readInput(const std::string& path);

// The same, but of a file that is not compressed or an archive it may give only the first `size`
// bytes. Even standard input can still be read after it.
InputFile peekInput(const std::string& path, size_t size);

bool isFile(const std::string& path);
bool isFolder(const std::string& path);

// The nearest `relative` in the folders above `path`, if there is one.
std::optional<std::string> findAbove(const std::string& path, std::string_view relative);

// Writes to a temporary file that takes the place of `path` only when it is complete. "-" is
// standard output. Throws InvalidFile.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(ByteView bytes);
  void commit();

 private:
  void openTemporary();
  [[noreturn]] void fail(const std::string& reason) const;

  std::string path_;
  std::string destination_;  // the same, through any link
  std::string temporary_;    // empty when writing straight to a device
  std::FILE* stream_ = nullptr;
};

void writeFile(const std::string& path, ByteView bytes);
void copyFile(const std::string& from, const std::string& to);

std::string inFolder(const std::string& folder, std::string_view path);

// Every file under a folder, at any depth, as sorted paths from it. Throws InvalidFile.
std::vector<std::string> listFiles(const std::string& folder);

void print(std::string_view text);
void printError(std::string_view text);

}  // namespace lw::cli
