#pragma once

// What each system does with files in its own way; posix/ and windows/ have it. Paths are UTF-8.
// After a false or a null, lastError() says why.

#include <chrono>
#include <cstdio>

#include "vfs/host.h"

namespace lw::cli::files {

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

// Create takes only a name that is free, and otherwise fails with EEXIST.
enum class Access : uint8_t { Read, Write, Create };

Stream open(const std::string& path, Access access);

// As in Host.
Host::Kind kindOf(const std::string& path);
uint64_t sizeOf(const std::string& path);
std::vector<Host::Entry> list(const std::string& folder);
std::string resolve(const std::string& path);
bool isSpeltAs(const std::string& folder, std::string_view below);

// The same for resolved paths that would be one file, even if there is none yet.
std::string identityOf(const std::string& resolved);

std::optional<std::chrono::file_clock::time_point> writeTimeOf(const std::string& path);
void touch(const std::string& path);

bool isReadOnly(const std::string& path);
void copyPermissions(const std::string& from, const std::string& to);

// Fails with EEXIST if the name is taken.
bool makeFolder(const std::string& path);

// Replaces a file that is there.
bool move(const std::string& from, const std::string& to);

// A file, or a folder that is empty. It may be called on an interruption.
bool remove(const std::string& path);

// The system's words for what has just gone wrong.
std::string lastError();

}  // namespace lw::cli::files
