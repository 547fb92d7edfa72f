#pragma once

#include "formats/xlink/text/parser.h"
#include "workspace/checks.h"

namespace lw {

// A whole file read and checked in one go, as a command needs it. For editing, see Document.
class LoadedDatabase {
 public:
  using Warnings = xlink::UserChecker::Warnings;

  // A binary is its own base, unless the target has one. Throws InvalidFile if the file does not
  // go with the target; its own faults are in problems().
  LoadedDatabase(Workspace& workspace, OpenedFile file, Target target, Warnings warnings);

  const std::string& name() const { return file_.text ? file_.text->name : file_.binary->name; }
  const xlink::Database& database() const { return own_ ? *own_ : file_.binary->baseline.database; }
  const Target& target() const { return target_; }
  xlink::Format format() const { return target_.format(database().module); }
  const Problems& problems() const { return problems_; }

  // What only a check asks for: hints, and how ParamDefines differs from the base's.
  Problems advice() const;

  // One of these two is null.
  const TextFile* text() const { return file_.text ? &*file_.text : nullptr; }
  const BinaryFile* binary() const { return file_.binary.get(); }

  // Throws InvalidFile if there are errors.
  void requireValid() const;

  // By name or by hash. Throws InvalidFile.
  xlink::User findUser(std::string_view userName) const;

  // The bare binary, read back and compared. Throws InvalidFile.
  Bytes buildBinary() const;

  // Shows the names that the workspace's lists have for a text's hashes. Not to be built after.
  void showNames();

 private:
  void loadText();
  void loadBinary();
  void layOverBase(xlink::Database fragment);

  void check();
  Diagnostic placeInDefines(const xlink::Finding& finding) const;
  void add(const xlink::Finding& finding, size_t user, Diagnostics& diagnostics) const;
  Problems toProblems(Diagnostics diagnostics) const;

  Workspace* workspace_;
  OpenedFile file_;
  Target target_;
  Warnings warnings_;
  std::optional<xlink::Database> own_;  // unless it is a binary's, as it stands
  std::vector<xlink::UserSource> sources_;
  uint32_t definesAt_ = 0;
  bool isFragment_ = false;
  bool definesAreWhole_ = true;
  Diagnostics diagnostics_;
  Problems problems_;
};

// The error for a fragment that has nothing to be added to.
constexpr std::string_view kFragmentNeedsBase =
    "this text has no ParamDefines, so it is a fragment: it needs the database that it adds to";

}  // namespace lw
