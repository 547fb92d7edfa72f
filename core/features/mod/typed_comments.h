#pragma once

// An editor shows a file's whole text, and its source is a patch. This takes comments from the one
// to the other.

#include <map>

#include "features/mod/mod_layout.h"
#include "project/delta.h"

namespace lw {

// At the top of a source, for the comments on files that it has no text of.
inline constexpr std::string_view kLooseComments = "comments.txt";

// A file's text, or a page of it, as it stands in an editor.
struct TypedText {
  std::string path;  // in the game
  std::string option;
  std::vector<std::string> members;
  std::string before;  // as it is printed without the mod's changes
  std::string text;
};

class TypedComments {
 public:
  TypedComments(const Catalogue& catalogue, const ModLayout& layout, std::vector<TypedText> texts);

  // Paths are those of SourceWriter. Members count too.
  bool hasAnyIn(const std::string& path) const;
  // Offers `take` the delta's text with that file's comments.
  void addTo(const std::string& path, const Delta& delta,
             const std::function<bool(const std::string&)>& take);
  // All that has not been taken, as the text of kLooseComments.
  std::string leftOver() const;

 private:
  const Catalogue* catalogue_;
  std::map<std::string, std::vector<TypedText>> waiting_;
};

}  // namespace lw
