#pragma once

// The smallest readable form of a file, and the way back. Files are given as they are stored.

#include "project/catalogue.h"

namespace lw {

struct Delta {
  Identity::Form form = Identity::Form::Binary;
  const Format* format = nullptr;  // of a text or a patch
  Bytes content;

  // What follows the file's name when this is a file of its own.
  std::string ending() const;
};

// A patch of the original if there can be one, else a text, else the bytes. `target` is what a text
// would be built for.
Delta deltaOf(const Catalogue& catalogue, const std::string& name, std::optional<ByteView> original,
              ByteView changed, const Target& target);

// `original` with a patch applied, in the same layers.
Bytes patched(const Catalogue& catalogue, const std::string& name, ByteView original,
              const TextFile& patch, OnMismatch onMismatch, Problems& warnings);

// Whether `target` says enough to build a text that has no original.
bool canBuildNew(const Format& format, const Target& target);

// A text built over the original, or else for `target` and wrapped as its name says.
Bytes built(const Catalogue& catalogue, TextFile text, std::optional<ByteView> original,
            Target target, Problems& warnings);

}  // namespace lw
