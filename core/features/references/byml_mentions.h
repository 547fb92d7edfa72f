#pragma once

// What one key or one string of a BYML file names.

#include "features/references/references.h"
#include "formats/byml/model.h"

namespace lw::references {

struct Mention {
  enum class Form : uint8_t { Name, Path, TagEntry };

  Thing thing;
  Role role = Role::Use;
  bool isGuess = false;
  bool isKey = false;
  Form form = Form::Name;

  std::string_view textIn(byml::Value value) const { return isKey ? value.key() : value.string(); }
};

class MentionReader {
 public:
  explicit MentionReader(std::string_view fileName);

  // `way` leads from the root to the value, and has both.
  std::vector<Mention> read(std::span<const byml::Value> way) const;

  // Throws Error.
  std::string respelled(const Mention& mention, std::string_view text,
                        const std::string& newName) const;

 private:
  void readText(std::span<const byml::Value> way, bool isKey, std::vector<Mention>& found) const;

  std::string_view fileName_;
  std::vector<const PlaceRule*> rules_;
};

}  // namespace lw::references
