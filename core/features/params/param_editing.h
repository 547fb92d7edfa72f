#pragma once

// What the editor asks about the text of a parameter file, where that takes other files too.

#include "features/param/assist.h"
#include "features/param/effective.h"
#include "features/params/param_resolution.h"
#include "formats/byml/yaml/text_edit.h"

namespace lw {

// A text, with or without errors, in the place of the file at `path`.
class ParamText {
 public:
  ParamText(ParamFiles& files, const param::Schema& schema, ParamPath path, std::string text);
  ParamText(const ParamText&) = delete;
  ParamText& operator=(const ParamText&) = delete;
  ~ParamText() = default;

  const param::File& file() const { return file_; }
  const Resolution& resolution() const { return resolution_; }

  // Those of the resolution, and hints about paths that lead nowhere.
  param::Findings findings() const;

  struct Override {
    byml::TextEdit edit;
    Span value;  // in the edited text
  };
  // Throws Error if no edit would leave the effective values as they are.
  Override overrideValue(const param::Keys& keys) const;

  struct Completions {
    Span word;
    std::vector<param::Completion> options;
  };
  Completions complete(size_t offset) const;

  std::optional<ParamPath> follow(std::string_view reference, bool isParent) const;

 private:
  ParamFiles* files_;
  const param::Schema* schema_;
  ParamPath path_;
  param::File file_;
  Resolution resolution_;
};

}  // namespace lw
