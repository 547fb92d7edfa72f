#pragma once

// Reads the text form. Each function reports all the errors that it can, and then gives what it
// understood. Whether that makes sense is for the checker to say.

#include "formats/xlink/games.h"
#include "formats/xlink/parts.h"
#include "formats/xlink/store.h"

namespace lw::xlink {

// Where a user is in its text.
struct UserSource {
  Span span;
  Places places;
  bool whole = true;  // false if an error made the parser skip some of its structure
};

struct ParseOptions {
  Encoding encoding = Encoding::Utf8;  // of the binary to be, for hashes
  const Database* base = nullptr;      // gives a fragment its definitions
  bool headingsOnly = false;           // skips over the blocks of users
};

struct ParsedText {
  Database database;
  std::vector<UserSource> users;  // in the order of the database's
  std::vector<Span> defineSections;
  std::optional<Span> moduleType;
  Diagnostics diagnostics;
  Diagnostics notices;  // to be shown even where warnings are not

  // It holds only some users. If there was no base, only their headings have been read.
  bool isFragment() const { return defineSections.empty(); }
};

ParsedText parseText(std::string_view text, Store& store, const ParseOptions& options);

struct ParsedUser {
  User user;
  UserSource source;
  Diagnostics diagnostics;
};

// A text that is one user's heading and block.
ParsedUser parseUser(std::string_view text, const ParamDefines& defines, Store& store,
                     Encoding encoding);

struct ParsedDefines {
  ParamDefines defines;
  Diagnostics diagnostics;
};

// A text that is ParamDefines sections and nothing else.
ParsedDefines parseDefines(std::string_view text, Store& store, Encoding encoding);

// The place of a finding in the text that its part starts at `offset` of.
Diagnostic locate(const Finding& finding, std::string_view text, uint32_t offset);

}  // namespace lw::xlink
