#pragma once

// Giving a document back as bytes, for a caller that has no file system, and what such a file needs
// in a mod.

#include "project/project.h"

namespace lw {

// Original is in the layers of the base.
enum class SaveKind : uint8_t { Original, Bare, Yaz0, Zstd, Text };

struct SaveChoice {
  SaveKind kind;
  std::string name;
};

// The kinds of file that suit a document, the likeliest first.
std::vector<SaveChoice> saveChoicesOf(const Document& document);

// A text without braces is printed afresh, and so has no comments.
Bytes saveAs(Project& project, Document& document, SaveKind kind, bool braces = true);

std::vector<std::string> describeLayers(std::span<const archive::Layer> layers);

struct DatabaseEntry {
  uint32_t size = 0;
  std::string game;
};

// What an opened database needs in a size table, if it is of a game whose table we know.
std::optional<DatabaseEntry> sizeEntryOf(const Document& document);

// Whether a file, or a member of it, may need a larger size table entry than it had, or a new one.
// Both are without their compression.
bool outgrows(ByteView before, ByteView after);

// A guess at where a file, or its text, goes in a mod: "romfs/Pack/Actor/NAME". If nothing tells
// its folder, it is at the top.
std::string guessModPath(std::string_view given, ByteView bare);

// Of a database, without its layers.
struct Measurement {
  std::optional<size_t> before;
  size_t after = 0;
  bool outgrown = false;
  std::string modPath;
};

Measurement measure(const Document& document);

}  // namespace lw
