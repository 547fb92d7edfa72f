#pragma once

#include "formats/xlink/edit/fields.h"
#include "formats/xlink/text/part_printer.h"

namespace lw::xlink {

// Prints nodes and their fields in the text form, without a final line end.
class NodePrinter {
 public:
  NodePrinter(const Store& store, bool brief) : store_(&store), printer_(store, {.brief = brief}) {}

  // A reference shows the key that its target has in the first of these trees that holds it.
  void findKeysIn(std::vector<const Tree*> trees);

  // A value takes one line, except the body of a call table.
  std::string field(const Tree& tree, NodeId id, NodeField field);

  // One field of a random or a curve. Empty if it does not show.
  std::string member(const Param& param, std::string_view name);

  // As its parent's block would hold it. A section gives its items.
  std::string node(const Tree& tree, NodeId id);

  std::string user(const User& identity, const Tree& tree);
  std::string userHeading(const User& identity);
  std::string defaultOf(const Param& define);
  std::string defines(const ParamDefines& all);

 private:
  void use(std::span<const CallTable> tables);
  void print(const Tree& tree, NodeId id);
  std::string take();

  const Store* store_;
  PartPrinter printer_;
  std::vector<const Tree*> keyTrees_;
  std::optional<HashMap<Guid, StringId>> keys_;
};

// Every line of `text` after the first is indented by `indent`.
std::string hangLines(std::string_view text, std::string_view indent);

}  // namespace lw::xlink
