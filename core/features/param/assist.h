#pragma once

// Help for someone who is editing the text of a parameter file.

#include "features/param/effective.h"

namespace lw::param {

struct Hover {
  Span span;
  std::string title;
  std::vector<std::string> lines;
};

std::optional<Hover> hoverAt(const Effective& root, size_t offset);

// What is being typed is seldom YAML yet. These texts have a mark in its place, and one should be.
struct Draft {
  Span word;
  bool hasColon = false;  // after the word
  std::vector<std::string> texts;
};

Draft draftAt(std::string_view text, size_t offset);

struct Completion {
  std::string label;
  std::string detail;
  std::string text;
  bool isKey = false;
};

// For the mark in one of a draft's texts. Gives nothing if that text has it in no useful place.
std::vector<Completion> completeMark(const Effective& root, const Schema& schema, bool hasColon);

// A string in the text that names another file.
struct Link {
  byml::Value value;
  bool isParent = false;
};

bool isLink(byml::Value value);
std::vector<Link> linksIn(const File& file);

}  // namespace lw::param
