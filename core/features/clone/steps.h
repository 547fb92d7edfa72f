#pragma once

// Steps for a patch, which may be one that a person has written.

#include <vector>

#include "base/text_file.h"

namespace lw::cloning {

struct Steps {
  enum class Language : uint8_t { Byml, Database, Messages };

  struct Step {
    std::string code;  // one line, but for a message
    std::string comment;
  };

  Language language = Language::Byml;
  std::vector<Step> list;
};

// A string, as it is written within a BYML step.
std::string yamlString(std::string_view text);

// `with` is the inside of a YAML map, or empty.
std::string copyStep(std::string_view path, std::string_view yamlName, std::string_view with = {});

std::string printPatch(const Steps& steps);

// `patch` is free of errors. All of its text stays, and the steps come after its own.
std::string withSteps(std::string patch, const Steps& steps);

}  // namespace lw::cloning
