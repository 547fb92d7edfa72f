#pragma once

#include <map>
#include <string>

#include "formats/xlink/edit/tree.h"

namespace lw::xlink {

// Fits parameters to other definitions, by name: reorders them, gives users the defaults of new
// ones, and drops those that have no definition of their type.
class Conformer {
 public:
  Conformer(const ParamDefines& defines, Store& store) : defines_(&defines), store_(&store) {}

  void conform(UserContent& user);
  void conform(Tree& tree);

  // A sentence for each parameter that was dropped, with how often.
  std::vector<std::string> losses() const;

 private:
  SetId conform(SetId set, const std::vector<Param>& defines);

  const ParamDefines* defines_;
  Store* store_;
  std::map<std::string_view, size_t> dropped_;
};

// The definitions that a node's parameters have. Empty if it can have none.
const std::vector<Param>& definesFor(const NodeContent& node, const ParamDefines& defines);

}  // namespace lw::xlink
