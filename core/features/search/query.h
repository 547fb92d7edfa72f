#pragma once

// What is looked for: a text, or the references to whatever has a name.

#include "features/references/references.h"
#include "features/search/needle.h"

namespace lw::search {

// Without a path, it is the file's own name that was found.
struct Hit : Found {
  // Of a reference. A name that was found in a patch or among bytes has none.
  std::optional<references::Kind> kind;
  references::Role role = references::Role::Use;
};

using Hits = std::vector<Hit>;

class Query {
 public:
  static Query forText(std::string text);

  // A path in any spelling, a file's name, or the name of anything else.
  static Query forReferences(const std::string& name);

  // All have the same stem.
  static Query forThings(std::vector<references::Thing> things);

  bool wantsReferences() const { return !things_.empty(); }
  const std::string& text() const { return text_; }

  bool isInName(std::string_view path) const;

  // In a line or a string. A reference must be there as a whole word.
  bool isIn(std::string_view string) const;

  // False only if the file would give no hit. It does not speak for messages and databases.
  bool mayBeInBinary(std::string_view name, ByteView bare) const;
  bool mayBeInYaml(std::string_view name, std::string_view text) const;

  Hits hitsIn(const Model& model, std::string_view name) const;

 private:
  Query(std::string text, std::vector<references::Thing> things)
      : text_(std::move(text)), needle_(text_), things_(std::move(things)) {}

  bool wants(const references::Thing& thing) const;
  Hits hitsOfText(const Model& model) const;

  std::string text_;
  Needle needle_;
  std::vector<references::Thing> things_;  // a File without a folder may be in any
};

}  // namespace lw::search
