#pragma once

// The one place that chooses what a file is built for. The game, the version, the byte order and
// the layers come from the first of these that tells:
//
//   the flags, the base, a binary input, the file being replaced, the binary that the text lies
//   beside, the game's file of that name, the folder of the output, the game, the files around it.
//
// With no evidence at all it is Tears of the Kingdom, as in the reference tool.

#include "project/destination.h"

namespace lw {

Document openText(Project& project, File file, const Format& format, Wish wish);
Document openAsBinary(Project& project, File file, const Format& format, const Wish& wish);

// The binary that the result of `document` at `output` would take the place of, in the output or
// in the game. May be null.
BinaryPtr findReplaced(Project& project, const std::string& output, const Format& format,
                       std::string_view kind, const Path& origin);

// Binaries of a format in a folder, which show what a new one there should be like. Throws
// InvalidFile if they disagree.
std::vector<ModelPtr> examplesIn(Project& project, const std::string& folder, const Format& format,
                                 std::string_view name);

// Throws InvalidFile if any evidence says that the game would misread `variant` there.
void requireFit(Project& project, const Document& document, const Variant& variant,
                const Destination& destination, std::span<const archive::Layer> layers);

// What a document's result is made from, for findDestination.
Path originOf(const Document& document);

}  // namespace lw
