#pragma once

// A first look at XLink text that may be any part of a database, and has no definitions to go by.

#include <array>
#include <string>

#include "base/diagnostic.h"
#include "formats/xlink/store.h"

namespace lw::xlink {

// What the outermost items of a text are. Each level lies within a block of the one before.
enum class SnippetLevel : uint8_t { File, Users, Sections, Tables, Fields, Params };

struct SnippetSurvey {
  // A parameter with the type of its values, and the place of its first.
  struct Use {
    Param define;
    Span span;
  };

  struct Reference {
    std::string text;  // Key[GUID]
    Guid guid = 0;
  };

  SnippetLevel level = SnippetLevel::File;
  std::array<std::vector<Use>, 3> uses;  // of user, asset and trigger parameters
  std::vector<StringId> localProperties;
  std::vector<Reference> absentTables;  // what triggers and jumps lead to, if the text lacks it
};

// Faults are passed over: the parser reports them later.
SnippetSurvey surveySnippet(std::string_view text, Store& store);

}  // namespace lw::xlink
