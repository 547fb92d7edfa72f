// xlink copy and xlink port

#include "cli/session.h"
#include "formats/xlink/edit/port.h"
#include "workspace/edits.h"

namespace lw::cli {

int runCopy(Session& session) {
  const Options& options = session.options();
  xlink::Store& store = session.workspace().store();
  const LoadedDatabase source = session.load(session.open(options.input), {});
  const LoadedDatabase target = session.load(options.into);
  xlink::Ported copied =
      xlink::copyInto({source.database(), source.format()}, {target.database(), target.format()},
                      {options.operands.front(), options.to, options.as}, store);
  Problems problems = warningsOf(source.name(), copied.losses);
  append(problems,
         checkResult(options.output, copied.database, copied.former, target.format(), store));
  if (countErrors(problems) > 0) throw InvalidFile(std::move(problems));
  printProblems(problems);
  session.writeResult(target, std::move(copied.database));
  return 0;
}

int runPort(Session& session) {
  const Options& options = session.options();
  const Target wanted = session.target();
  if (!wanted.isKnown() && wanted.platform == nullptr) {
    throw UsageError("say what to port to, with --base, --game or --platform");
  }
  const SaveKind kind = saveKindOf(options.output);
  if (kind == SaveKind::Text)
    throw UsageError("port writes a binary; convert that to text afterwards");
  const LoadedDatabase source = session.load(session.open(options.input), {});
  PortedBinary ported = portBinary(source.name(), source.database(), source.target(), wanted,
                                   session.workspace().store());
  printProblems(ported.warnings);
  session.writeBinary(options.output, kind, wanted.base ? wanted.base.get() : source.binary(),
                      std::move(ported.bytes));
  return 0;
}

}  // namespace lw::cli
