#include "support/shared_files.h"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <filesystem>
#include <fstream>

namespace lw::test {
namespace {

namespace fs = std::filesystem;

fs::path projectFolder() { return LINKWRIGHT_SOURCE_DIR; }

fs::path sharedFolder() { return projectFolder().parent_path() / "shared"; }

void skipWithoutShared() {
  if (!haveShared()) SKIP("the folder of real game files is absent");
}

Bytes readFile(const fs::path& path) {
  Bytes bytes(fs::file_size(path), '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(bytes.data(), std::ssize(bytes))) FAIL("cannot read " << path);
  return bytes;
}

}  // namespace

bool haveShared() { return fs::is_directory(sharedFolder() / "corpus"); }

Bytes readShared(std::string_view relativePath) {
  skipWithoutShared();
  return readFile(sharedFolder() / relativePath);
}

std::vector<std::string> listShared(std::string_view relativeFolder) {
  skipWithoutShared();
  std::vector<std::string> paths;
  for (const auto& entry : fs::recursive_directory_iterator(sharedFolder() / relativeFolder)) {
    if (!entry.is_regular_file()) continue;
    paths.push_back(entry.path().lexically_relative(sharedFolder()).generic_string());
  }
  std::ranges::sort(paths);
  return paths;
}

Bytes readProjectFile(std::string_view relativePath) {
  return readFile(projectFolder() / relativePath);
}

}  // namespace lw::test
