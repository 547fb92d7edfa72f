#pragma once

// What the files of this folder share.

#include <windows.h>

#include <memory>
#include <string>

namespace lw::cli::win32 {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

std::wstring widen(std::string_view utf8);
std::string narrow(std::wstring_view utf16);

// Absolute and starting with \\?\, which lifts the limit of 260 characters whatever Windows is set
// to. A device, such as NUL, starts with \\.\ instead.
std::wstring nativePath(const std::string& path);
bool isDevice(std::wstring_view native);

// A file or a folder, through any link. It hinders nobody else. Null if that fails.
Handle look(const std::wstring& native, DWORD access = 0);

// Sets errno from the last error of Windows, and gives false.
bool fail();

// Lets go of the files that are being made, since a folder cannot be removed while one in it is
// open. What is still written to them is dropped.
void abandonNewFiles();

}  // namespace lw::cli::win32
