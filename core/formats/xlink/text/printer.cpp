#include "formats/xlink/text/printer.h"

#include "formats/xlink/text/part_printer.h"

namespace lw::xlink {

void printDatabase(const Database& database, const Store& store, PrintOptions options,
                   const TextSink& sink) {
  PartPrinter printer(store, options, sink);
  printer.metadata(database.module);
  if (!options.fragment) printer.defines(database.defines);
  printer.users(database.users);
  sink(printer.out().take());
}

std::string printMetadata(Module module, const Store& store) {
  PartPrinter printer(store, {});
  printer.metadata(module);
  return printer.out().take();
}

std::string printDefines(const ParamDefines& defines, const Store& store) {
  PartPrinter printer(store, {});
  printer.defines(defines);
  return printer.out().take();
}

std::string printUser(const User& user, const Store& store) {
  PartPrinter printer(store, {});
  printer.user(user, true);
  return printer.out().take();
}

}  // namespace lw::xlink
