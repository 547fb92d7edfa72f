#pragma once

// What is wrong with a mod, and how to mend it where there is just one way.

#include "base/problems.h"

namespace lw::audit {

// One change to a mod's folder. Files are given by their game paths.
struct Mend {
  enum class Kind : uint8_t {
    Move,   // to the game path `detail`
    Edit,   // `detail` is a step of a BYML patch
    Sort,   // the rows of a table
    Resize  // the file's entries in the size table
  };

  Kind kind = Kind::Edit;
  std::string file;
  std::string detail;

  bool operator==(const Mend&) const = default;
};

struct Fix {
  std::string title;
  std::vector<Mend> mends;
};

struct Finding : Problem {
  std::string rule;
  std::optional<Fix> fix;

  // Findings of one rule and one likeness are the same mistake, which is said once.
  std::string likeness;
  std::string subject;              // what tells it from its like, if its file does not
  std::vector<std::string> others;  // the subjects of those that it stands for too

  std::string option;
  std::string copiedMember;             // a changed one, of which other packs have another copy
  std::vector<std::string> versionsIn;  // if its edited copies differ, a pack for each version
};

using Findings = std::vector<Finding>;

Findings findingsOf(Problems problems, std::string_view rule);
Problems problemsOf(const Findings& findings);

// Each mistake once, with a count and with the fixes of all.
Findings folded(Findings findings);

// For the steps of a patch.
std::string yamlString(std::string_view text);

}  // namespace lw::audit
