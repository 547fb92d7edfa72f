#pragma once

// Templates for whole items, in the notation of CodeMirror's snippets.

#include "formats/xlink/assist/completion.h"
#include "formats/xlink/assist/fresh_names.h"

namespace lw::xlink::assist {

// "heading {", the body one level deeper, and "}".
std::string block(std::string_view heading, std::string_view body);

// The text of "RANDOM { ... }" and "CURVE { ... }", given the text of their values.
std::string randomText(std::string_view min, std::string_view max);
std::string curveText(std::string_view property, std::string_view low, std::string_view high);

// "Local::Name" for the user's first property, or for one that it has yet to declare.
std::string someProperty(const Syntax& syntax);

class Snippets {
 public:
  Snippets(const Syntax& syntax, const Context& context, std::vector<Completion>& out)
      : syntax_(syntax), context_(context), out_(out), fresh_(syntax) {}

  // What can be written where `item` has been begun.
  void addItems(const Item& item);
  // What can follow "Execute =".
  void addBodies(const Item& execute);
  // What can follow "Name =".
  void addValues(const Param& define);

 private:
  void add(std::string_view label, std::string_view help, std::string text);
  std::string hole(std::string_view text);
  std::string guid() { return fresh_.guid(); }

  void addTables(const Item& item);
  std::string table(Body body, const std::string& key, const std::string& tableGuid);
  std::string execute(Body body, const std::string& key);
  std::string grid(const std::string& key);
  std::string selection(Body parent, size_t child);
  std::string someTarget();

  std::string triggerEnd(std::string_view hashField);
  std::string actionTrigger(TriggerType type);
  std::string propertyTrigger();
  std::string alwaysTrigger();
  std::string action();
  std::string slot();
  std::string watch();
  std::string group();

  const Syntax& syntax_;
  const Context& context_;
  std::vector<Completion>& out_;
  FreshNames fresh_;
  size_t holes_ = 0;
};

}  // namespace lw::xlink::assist
