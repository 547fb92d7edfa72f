#pragma once

// A path is a label, in which * stands for any text, and may end with a field: "Sword_*:style".

#include "formats/format.h"
#include "formats/msbt/messages.h"

namespace lw::msbt {

class LabelPattern {
 public:
  // Throws Error if it could not be a label.
  explicit LabelPattern(std::string_view typed);

  bool hasWildcard() const { return pieces_.size() > 1; }
  // As the printer spells it, unless it has a wildcard.
  const std::string& label() const { return label_; }
  bool fits(std::string_view label) const;

 private:
  std::string label_;
  std::vector<Bytes> pieces_;  // between the wildcards
};

// "there is no message 'X'; did you mean 'Y'?"
std::string describeMissing(const MessageFile& file, const LabelPattern& pattern);

// Throws Error if no message fits.
std::vector<size_t> select(const MessageFile& file, const LabelPattern& pattern);

Model::Selection getByPath(const MessageFile& file, std::string_view path);

// Gives how many messages a wildcard reached.
std::vector<EditCount> setByPath(MessageFile& file, std::string_view path, std::string value);

void findText(const MessageFile& file, std::string_view text,
              const std::function<void(Found)>& take);

}  // namespace lw::msbt
