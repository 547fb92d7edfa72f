#pragma once

#include "formats/format.h"
#include "formats/xlink/binary/baseline.h"

namespace lw::xlink {

// A Target, in the terms of a database.
struct Aim {
  std::shared_ptr<Baseline> base;
  std::string baseName;
  std::optional<Format> example;
  Edition edition;

  static Aim of(const Target& target);

  bool isKnown() const { return base != nullptr || example || edition.game != nullptr; }
  const Database* baseDatabase() const { return base != nullptr ? &base->database : nullptr; }

  Format format(Module module) const;
  Encoding encoding() const { return format({}).encoding; }

  // Throws InvalidFile, at `place`, if a database of this module cannot go with the base.
  void requireModule(Module module, Problem place) const;
};

std::string_view moduleName(Module module);

}  // namespace lw::xlink
