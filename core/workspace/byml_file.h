#pragma once

// BYML files and their YAML, as the command and the bindings use them. These throw InvalidFile or
// archive::MissingDictionary.

#include "formats/byml/binary/baseline.h"
#include "formats/byml/yaml/parser.h"
#include "workspace/workspace.h"

namespace lw {

struct BymlFile {
  std::string name;  // "ARCHIVE//member" for a member
  std::vector<archive::Layer> layers;
  Bytes bytes;  // without the layers
  byml::Baseline baseline;
};

// Removes compression, and enters the archives that `file.member` names.
BymlFile openByml(InputFile file, const archive::Dictionaries& dictionaries);

std::string toYaml(const BymlFile& file);

// Whether a file of this name is usually a BYML: ".bgyml", ".byml.zs", ".smubin" and so on.
bool hasBymlName(std::string_view name);

// The base gives the format, and the game and the platform override it. With none of them, a file
// is built for Tears of the Kingdom.
struct BymlTarget {
  const BymlFile* base = nullptr;
  const Game* game = nullptr;
  const Platform* platform = nullptr;
  std::optional<byml::Format> format;  // in place of the base's
};

// Parses a text, and adds to its diagnostics what would keep it from being a file. With a base,
// which may be null, it warns of values whose type has changed. Never throws.
byml::ParsedYaml checkYaml(std::string_view text, const BymlFile* base);

// The bare binary, read back and compared. If the values and the format are the base's, these are
// the base's bytes. `name` is that of the file to be, since a .bgyml has a layout of its own.
Bytes buildByml(const byml::Document& document, const BymlTarget& target, std::string_view name);

struct BuiltByml {
  Bytes bytes;
  Problems warnings;
};

// checkYaml and buildByml. Errors in the text are thrown, each with its place.
BuiltByml buildYaml(const TextFile& text, const BymlTarget& target, std::string_view name);

// What an output called `name` is wrapped in. A name that does not say keeps `had`, the base's.
std::vector<archive::Layer> bymlLayers(std::string_view name, std::span<const archive::Layer> had,
                                       bool useDictionary);

// Whether our writer, with no shortcut, gives the file's own bytes: the first offset that differs.
std::optional<size_t> firstDifferenceOnRebuild(const BymlFile& file);

// buildYaml, wrapped in the layers of the base, or without one as `name` asks: zstd with the
// game's dictionary for ".zs", Yaz0 for ".sbyml". Unchanged values give the file that was opened.
BuiltByml saveYaml(const TextFile& text, const BymlTarget& target, std::string_view name,
                   const archive::Dictionaries& dictionaries);

}  // namespace lw
