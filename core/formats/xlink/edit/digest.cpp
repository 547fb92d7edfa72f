#include "formats/xlink/edit/digest.h"

#include "base/crc32.h"
#include "formats/xlink/edit/node_printer.h"

namespace lw::xlink {

uint32_t digestOfBody(const Tree& tree, NodeId table, const Store& store) {
  const NodeField body = *findField(tree, table, {std::string(kBodyField)}, {}, store);
  return crc32(NodePrinter(store, false).field(tree, table, body));
}

uint32_t digestOfUser(const Tree& tree, const Store& store) {
  return crc32(NodePrinter(store, false).user({}, tree));
}

uint32_t digestOfDefines(const ParamDefines& defines, const Store& store) {
  return crc32(NodePrinter(store, false).defines(defines));
}

}  // namespace lw::xlink
