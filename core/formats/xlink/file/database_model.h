#pragma once

#include "formats/xlink/check/user_checker.h"
#include "formats/xlink/edit/patch.h"
#include "formats/xlink/edit/port.h"
#include "formats/xlink/file/aim.h"
#include "formats/xlink/file/database_format.h"
#include "formats/xlink/text/parser.h"

namespace lw::xlink {

// A whole database: a binary, a text, or what an edit has made of either.
class DatabaseModel final : public Model {
 public:
  DatabaseModel(const DatabaseFormat& format, std::string name, std::shared_ptr<Baseline> baseline);
  DatabaseModel(const DatabaseFormat& format, TextFile text, Aim aim);
  DatabaseModel(const DatabaseFormat& format, std::string name, Database database, Aim aim);

  // Throws InvalidFile for a model of another format.
  static const DatabaseModel& of(const Model& model);

  std::optional<ByteView> binary() const override;
  const TextFile* text() const override { return text_ ? &*text_ : nullptr; }
  Variant variant(const Target& target) const override;
  std::vector<Fact> facts() const override;
  Problems check(const Target& target, Scrutiny scrutiny) const override;
  void print(const TextStyle& style, const TextWriter& write) const override;
  Bytes build(const Target& target) const override;
  bool means(const Model& other) const override;
  bool resembles(const Model& other) const override;
  ModelPtr emptied() const override;
  void find(std::string_view text, const std::function<void(Found)>& take) const override;
  Selection get(const std::string& path) const override;
  Edited set(const std::string& path, const std::string& value) const override;
  Edited apply(const TextFile& patch, OnMismatch onMismatch) const override;
  std::string patchTo(const Model& changed) const override;
  std::unique_ptr<Merging> merge(std::vector<ModelPtr> mods) const override;
  std::unique_ptr<Editor> edit(const Target& target) const override;
  std::unique_ptr<Worksheet> worksheet() const override;

  // With the users or call tables of `source` that the request names.
  Edited copy(const DatabaseModel& source, const CopyRequest& request) const;

  // For another game or platform, without what has no place there. The base of `wanted`, if it has
  // one, gives the ParamDefines.
  Edited port(const Target& wanted) const;

  const DatabaseFormat& xlinkFormat() const;
  Store& store() const { return xlinkFormat().store(); }
  const Database& database() const;
  Format layout() const { return aim_.format(database().module); }
  const std::shared_ptr<Baseline>& baseline() const { return baseline_; }

  // By name or by hash. Throws InvalidFile.
  User findUser(std::string_view userName) const;

  // This, edited into `result`. Throws InvalidFile if that has errors; a warning that `former` has
  // too is left out.
  Edited editedInto(Database result, const Database& former, Problems warnings) const;

  // The database with the hashes that its users have in `encoding`. `room` holds it if need be.
  const Database& databaseIn(Encoding encoding, std::optional<Database>& room) const;

 private:
  class Checker;
  class Sheet;

  struct Parse {
    Database database;
    std::vector<UserSource> sources;
    Diagnostics diagnostics;
    Diagnostics notices;
    uint32_t definesAt = 0;
    bool isFragment = false;
    bool definesAreWhole = true;
  };

  // An editor reads a text page by page, and may never need it whole.
  const Parse& parsed() const;
  void layOverBase(Parse& fragment) const;
  Aim aimFor(const Target& target) const;
  const Database& named(std::optional<Database>& room) const;
  Bytes write(const Format& built, const Baseline* base) const;
  Problem place(const Finding& finding, size_t user) const;
  // The errors of an edited database, and the warnings that `former` does not have.
  Problems checkEdit(const Database& former, bool keepsDefines) const;
  std::optional<bool> isOfD() const;
  std::shared_ptr<DatabaseModel> become(Database result) const;
  Edited finish(EditResult result, const TextFile& source) const;

  Aim aim_;
  std::shared_ptr<Baseline> baseline_;  // of a binary
  std::optional<TextFile> text_;
  mutable std::optional<Parse> parse_;
  std::optional<Database> edited_;
};

// The error for a fragment that has nothing to be added to.
constexpr std::string_view kFragmentNeedsBase =
    "this text has no ParamDefines, so it is a fragment: it needs the database that it adds to";

Finding repeatedUser(const User& user, const User& other, const Store& store);

// How many users of `before` are not in `after`, by that name or another.
size_t countLostUsers(const Database& before, const Database& after);

}  // namespace lw::xlink
