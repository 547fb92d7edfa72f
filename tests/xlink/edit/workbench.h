#pragma once

#include "formats/xlink/games.h"
#include "formats/xlink/store.h"
#include "support/conversions.h"

namespace lw::test {

// A small invented database to try edits on.
class Workbench {
 public:
  Workbench();

  static const std::string& text();
  xlink::Database parse(const std::string& source);

  // `steps` go inside a patch, after its version. `patched` fails the test on an error.
  xlink::Database patched(const std::string& steps, const xlink::Database* from = nullptr);

  // "LINE: MESSAGE" for each error or warning, with the first step on line 1.
  std::string complaints(const std::string& steps);

  // "PATH = VALUE" lines, or only the value for a path without wildcards.
  std::string get(const xlink::Database& database, const std::string& path);

  // The path of each change against the original, after its kind: "set Bell/Ring:Volume".
  std::string diff(const xlink::Database& database);

  xlink::Store store;
  xlink::Format format;
  xlink::Database original;
};

}  // namespace lw::test
