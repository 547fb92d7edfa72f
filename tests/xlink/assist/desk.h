#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "formats/xlink/pages/page_assist.h"
#include "support/conversions.h"
#include "support/studio.h"

namespace lw::test {

namespace assist = xlink::assist;
using Catch::Matchers::ContainsSubstring;
using xlink::kDefinesPage;
using xlink::Outcome;
using xlink::PageAssist;
using xlink::PageId;
using xlink::Pages;
using xlink::SearchQuery;
using xlink::SearchResult;

// An invented file with two users, open for editing. The page of the first is the one to work on.
class Desk {
 public:
  static constexpr PageId kPage = 1;

  explicit Desk(std::string_view game = "totk", xlink::Module module = xlink::Module::ELink);

  // Sets the page's text. Each § in it is a cursor.
  PageAssist write(std::string text);
  size_t cursor() const { return cursors.at(0); }

  // Takes a command's edits, and gives the page's text.
  std::string apply(const Outcome& outcome);
  // Each as "severity: message", on a line of its own.
  std::string problems(std::optional<Severity> only = std::nullopt);

  Studio studio;
  Pages& document;
  std::vector<size_t> cursors;
};

// A user "U" with these call tables and other sections.
std::string userWith(std::string_view tables, std::string_view sections = "");
std::string playing(std::string_view reference, std::string_view params = "");

// What an editor makes of a snippet if no placeholder is typed over.
std::string expandSnippet(std::string_view snippet);

}  // namespace lw::test
