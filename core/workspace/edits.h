#pragma once

// Edits of whole databases, with their problems tied to files. The command and documents share
// them.

#include "formats/changes.h"
#include "workspace/target.h"

namespace lw {

struct EditedDatabase {
  xlink::Database database;
  Problems warnings;
  std::vector<EditCount> counts;
};

// These throw InvalidFile unless all of it can be done.
EditedDatabase applyPatch(const TextFile& patch, const xlink::Database& database,
                          const xlink::Format& format, xlink::Store& store);
EditedDatabase setByPath(const std::string& path, const std::string& value,
                         const xlink::Database& database, const xlink::Format& format,
                         xlink::Store& store);

// An Error whose offset is within `path`, with the path shown under it.
InvalidFile errorInPath(const std::string& path, const Error& error);

// The errors of a database made from `former`, and the warnings that are new in it.
Problems checkResult(const std::string& name, const xlink::Database& database,
                     const xlink::Database& former, const xlink::Format& format,
                     const xlink::Store& store);

Problems warningsOf(const std::string& file, std::span<const std::string> sentences);

// The database with its users' hashes as a file of `format` has them. Throws InvalidFile if it is
// of the other module.
xlink::Database inEncodingOf(xlink::Database database, const xlink::Format& format,
                             const std::string& name, const xlink::Store& store);

struct PortedBinary {
  Bytes bytes;  // bare
  xlink::Format format;
  Problems warnings;
};

// `source` says what the database is now. `wanted.base`, if any, gives the format and ParamDefines.
PortedBinary portBinary(const std::string& name, const xlink::Database& database,
                        const Target& source, const Target& wanted, xlink::Store& store);

}  // namespace lw
