// Searches, patches, merges, copies and ports of whole databases.

#include <algorithm>
#include <deque>

#include "base/advice.h"
#include "base/format.h"
#include "formats/xlink/edit/merge.h"
#include "formats/xlink/edit/origin.h"
#include "formats/xlink/edit/patch.h"
#include "formats/xlink/edit/query.h"
#include "formats/xlink/file/database_model.h"
#include "formats/xlink/global_count.h"

namespace lw::xlink {
namespace {

class DatabaseMerging final : public Merging {
 public:
  DatabaseMerging(const DatabaseModel& original, std::vector<ModelPtr> mods)
      : keep_(original.shared_from_this()),
        original_(original),
        mods_(std::move(mods)),
        merge_(original.database(), databases(), original.store()) {}

  const std::vector<Change>& changes() const override { return merge_.changes(); }
  const std::vector<Conflict>& conflicts() const override { return merge_.conflicts(); }

  Edited combine(std::span<const size_t> sides) const override {
    for (const ModelPtr& mod : mods_) requireMostUsers(DatabaseModel::of(*mod));
    return finish(merge_.combine(sides));
  }

  Edited without(size_t change) const override { return finish(merge_.without(change)); }

 private:
  std::vector<const Database*> databases() {
    std::vector<const Database*> all;
    all.reserve(mods_.size());
    for (const ModelPtr& mod : mods_) {
      all.push_back(
          &DatabaseModel::of(*mod).databaseIn(original_.layout().encoding, rooms_.emplace_back()));
    }
    return all;
  }

  void requireMostUsers(const DatabaseModel& mod) const {
    constexpr size_t kMany = 5;
    const size_t all = original_.database().users.size();
    const size_t lost = countLostUsers(original_.database(), mod.database());
    if (lost < kMany || 2 * lost <= all || (!mod.binary() && mod.text() == nullptr)) return;
    throw InvalidFile(
        mod.name(),
        Error(lw::format("this lacks {} of the {} of {}, so it is no mod of that file; to take "
                         "its users use {}, and to remove so many use a patch",
                         lost, counted(all, "user"), lw::quoted(original_.name()),
                         advice("'xlink copy'", "“Copy from another file”"))));
  }

  Edited finish(Merged merged) const {
    return original_.editedInto(std::move(merged.database), original_.database(),
                                warningsOf(original_.name(), merged.notes));
  }

  ModelPtr keep_;
  const DatabaseModel& original_;
  std::vector<ModelPtr> mods_;
  std::deque<std::optional<Database>> rooms_;
  Merge merge_;
};

}  // namespace

std::optional<bool> DatabaseModel::isOfD() const {
  return aim_.isKnown() ? std::optional(layout().generation == Generation::D) : std::nullopt;
}

std::shared_ptr<DatabaseModel> DatabaseModel::become(Database result) const {
  inferOrigins(result.users, aim_.base ? aim_.base->database.users : database().users);
  settleCounts(result, database(), isOfD(), store());
  return std::make_shared<DatabaseModel>(xlinkFormat(), name(), std::move(result), aim_);
}

Edited DatabaseModel::editedInto(Database result, const Database& former, Problems warnings) const {
  const std::shared_ptr<DatabaseModel> model = become(std::move(result));
  append(warnings, model->checkEdit(former, true));
  return {model, requireNoErrors(std::move(warnings))};
}

// Its users have been checked, with their places in `source`.
Edited DatabaseModel::finish(EditResult result, const TextFile& source) const {
  Problems problems = problemsInText(source.name, source.text, std::move(result.diagnostics));
  if (!result.database) throw InvalidFile(std::move(problems));
  for (const Finding& one : findDefineChanges(result.database->defines, database().defines)) {
    if (one.severity != Severity::Hint)
      problems.push_back({one.severity, source.name, one.message});
  }
  const size_t before = database().users.size();
  if (result.database->users.size() + 1 < before) {
    problems.push_back({Severity::Warning, source.name,
                        lw::format("this removes {} of {}", before - result.database->users.size(),
                                   counted(before, "user"))});
  }
  Edited edited = {become(std::move(*result.database)), requireNoErrors(std::move(problems))};
  LineFinder lines(source.text);
  for (const auto& [span, count] : result.counts)
    edited.counts.push_back({lines.position(span.offset).line, count, "EditAll"});
  return edited;
}

void DatabaseModel::find(std::string_view text, const std::function<void(Found)>& take) const {
  std::optional<Database> room;
  findText(named(room), store(), text, take);
}

Edited DatabaseModel::apply(const TextFile& patch, OnMismatch onMismatch) const {
  return finish(applyPatch(patch.text, database(), layout(), store(), onMismatch), patch);
}

std::string DatabaseModel::patchTo(const Model& changed) const {
  std::optional<Database> room;
  return writePatch(database(), of(changed).databaseIn(aim_.encoding(), room), aim_.encoding(),
                    store());
}

std::unique_ptr<Merging> DatabaseModel::merge(std::vector<ModelPtr> mods) const {
  return std::make_unique<DatabaseMerging>(*this, std::move(mods));
}

Edited DatabaseModel::copy(const DatabaseModel& source, const CopyRequest& request) const {
  Ported copied =
      copyInto({source.database(), source.layout()}, {database(), layout()}, request, store());
  return editedInto(std::move(copied.database), copied.former,
                    warningsOf(source.name(), copied.losses));
}

Edited DatabaseModel::port(const Target& wanted) const {
  Aim aim = Aim::of(wanted);
  aim.requireModule(database().module, {.file = name()});
  aim.example = layout();
  const Format built = aim.format(database().module);
  Ported ported = portDatabase({database(), layout()}, built, aim.baseDatabase(), store());
  Problems problems = warningsOf(name(), ported.losses);
  if (!aim.base && built.version != layout().version) {
    problems.push_back({Severity::Warning, name(),
                        "ParamDefines are still those of the old game, and a game finds its "
                        "parameters by position; give a database of the new game as the base"});
  }
  const DatabaseModel result(xlinkFormat(), name(), std::move(ported.database), {.example = built});
  append(problems, result.checkEdit(ported.former, false));
  problems = requireNoErrors(std::move(problems));
  return {xlinkFormat().read(name(), result.write(built, aim_.base.get())), std::move(problems)};
}

}  // namespace lw::xlink
