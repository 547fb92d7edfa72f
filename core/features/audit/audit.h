#pragma once

// Finds what a mod would do wrong in its game. It is given the files one at a time, and keeps only
// what the rules that span files need. Only what the mod brings in is reported.

#include "features/audit/overlay.h"

namespace lw::audit {

class Audit {
 public:
  // A build has its own words for some things, which are then left out.
  enum class Use : uint8_t { Check, Build };

  Audit(Project& project, const Mount& game, std::vector<Ingredient> ingredients,
        Overlay::Rebuild rebuild, Use use);
  ~Audit();

  // Gives whether the game would look for such a file.
  bool take(const std::string& gamePath, const Blend::Result& file);

  // Runs the rules that span files, and gives all findings. What a partial dump kept from being
  // checked is added to `gaps`.
  Findings finish(Overlay::Gaps& gaps);

  Overlay& overlay();

 private:
  class Rules;
  std::unique_ptr<Rules> rules_;
};

}  // namespace lw::audit
