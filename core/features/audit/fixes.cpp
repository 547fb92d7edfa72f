// Applies the fixes of findings to a mod's folder.

#include <algorithm>

#include "base/format.h"
#include "features/audit/check_mod.h"
#include "features/audit/mod_part.h"
#include "features/audit/overlay.h"
#include "features/audit/rows.h"
#include "features/mod/copies.h"
#include "formats/byml/file/byml_model.h"
#include "game/names.h"
#include "project/delta.h"
#include "project/destination.h"
#include "project/transaction.h"

namespace lw::audit {
namespace {

constexpr std::string_view kPatchHeading = "BymlPatch: 1\nSteps:\n";

// The steps go last, indented and ended as those before them are.
std::string withSteps(std::string patch, std::span<const std::string> steps) {
  const std::string_view lineEnd = patch.find("\r\n") != std::string::npos ? "\r\n" : "\n";
  std::string indent;
  for (std::string_view rest = patch; !rest.empty();) {
    const std::string_view line = takeLine(rest);
    const size_t start = line.find_first_not_of(' ');
    if (start == std::string_view::npos || line[start] != '-' || line.starts_with("---")) continue;
    indent = line.substr(0, start);
    break;
  }
  if (!patch.ends_with('\n')) patch += lineEnd;
  for (const std::string& step : steps) patch += lw::format("{}- {}{}", indent, step, lineEnd);
  return patch;
}

struct TableEdit {
  std::vector<std::string> steps;
  bool sorts = false;
};

class Fixer {
 public:
  Fixer(Project& project, const std::string& folder)
      : project_(project),
        vfs_(project.vfs()),
        catalogue_(project.catalogue()),
        mod_(project, folder),
        isSource_(isSource(project, mod_)),
        transaction_(project) {}

  Findings run(Findings findings) {
    std::erase_if(findings, [&](const Finding& one) { return !one.fix || !claimPlaces(one); });
    if (findings.empty()) return findings;
    for (const Mod::Part& part : mod_.parts) fixPart(part, findings);
    for (const auto& [path, table] : tables_) {
      if (table.isShort) write(path, table.sizes.save());
    }
    transaction_.commit();
    return findings;
  }

 private:
  struct Table {
    SizeUpdate sizes;
    bool isShort = false;
  };

  // Where a file of the game is in a part of the mod, or would be.
  std::string placeFor(const std::string& gamePath, const std::string& option) const {
    const Mount::Root* best = nullptr;
    for (const Mount::Root& root : mod_.mount.roots()) {
      if (root.option != option || !gamePath.starts_with(root.prefix)) continue;
      if (best == nullptr || root.prefix.size() >= best->prefix.size()) best = &root;
    }
    return best != nullptr ? inFolder(best->folder, gamePath.substr(best->prefix.size())) : "";
  }

  const Recipe* recipeIn(const std::string& option, const std::string& gamePath) const {
    const auto& files = std::ranges::find(mod_.parts, option, &Mod::Part::option)->files;
    // A patch may be named for another version of the game.
    const auto found = files.contains(gamePath)
                           ? files.find(gamePath)
                           : std::ranges::find_if(files, [&](const auto& one) {
                               return !one.second.patches.empty() &&
                                      canonicalName(one.first) == canonicalName(gamePath);
                             });
    return found != files.end() ? &found->second : nullptr;
  }

  // A move must not replace a file, nor the one that it moves, on a host that cannot tell.
  bool claimPlaces(const Finding& finding) {
    return std::ranges::all_of(finding.fix->mends, [&](const Mend& mend) {
      if (mend.kind == Mend::Kind::Resize) return true;
      if (mend.kind != Mend::Kind::Move) return !placeFor(mend.file, finding.option).empty();
      const std::string to = placeFor(mend.detail, finding.option);
      const Recipe* recipe = recipeIn(finding.option, mend.file);
      if (to.empty() || recipe == nullptr || !claimed_.insert(lowerCase(to)).second) return false;
      const size_t length = placeFor(mend.file, finding.option).size();
      return std::ranges::all_of(filesOf(*recipe), [&](const std::string& file) {
        const std::string place = to + file.substr(length);
        return vfs_.host().kindOf(place) == Host::Kind::Absent ||
               (equalIgnoringCase(place, file) && !vfs_.host().isSpeltAs("", place));
      });
    });
  }

  static std::vector<std::string> filesOf(const Recipe& recipe) {
    std::vector<std::string> files;
    for (const std::vector<std::string>* some : {&recipe.copies, &recipe.texts, &recipe.patches})
      files.insert(files.end(), some->begin(), some->end());
    for (const auto& [name, path] : recipe.members) files.push_back(path);
    return files;
  }

  void write(const std::string& path, ByteView bytes) {
    transaction_.requireWritable(path);
    transaction_.write(path, bytes);
  }

  void fixPart(const Mod::Part& own, const Findings& findings) {
    option_ = own.option;
    moved_.clear();
    rewritten_.clear();
    ModPart part(project_, mod_, own);
    std::map<std::string, TableEdit> edits;
    for (const Finding& finding : findings) {
      if (finding.option != option_) continue;
      for (const Mend& mend : finding.fix->mends) {
        if (mend.kind == Mend::Kind::Move) move(mend.file, mend.detail);
        if (mend.kind == Mend::Kind::Edit) edits[mend.file].steps.push_back(mend.detail);
        if (mend.kind == Mend::Kind::Sort) edits[mend.file].sorts = true;
      }
    }
    for (const auto& [path, edit] : edits) editTable(part, path, edit);
    if (!isSource_) resize(part);
  }

  void move(const std::string& from, const std::string& to) {
    const Recipe& recipe = *recipeIn(option_, from);
    const size_t length = placeFor(from, option_).size();
    for (const std::string& file : filesOf(recipe)) {
      Bytes bytes = vfs_.read(file);
      if (recipe.onlyCopy() != nullptr && compressionOfName(from) != compressionOfName(to)) {
        File opened = vfs_.unwrap(file, std::move(bytes));
        const Format* format = catalogue_.ofBinary(opened.bare);
        const Wrapping wrapping = {format != nullptr ? *format : catalogue_.archives(),
                                   opened.layers, project_.gameEdition().game};
        bytes = vfs_.wrap(to, layersFor(catalogue_, to, wrapping), std::move(opened.bare));
      }
      write(placeFor(to, option_) + file.substr(length), bytes);
      transaction_.remove(file);
    }
    moved_[from] = to;
  }

  void editTable(ModPart& part, const std::string& path, const TableEdit& edit) {
    const Blend::Result now = part.resolve(path);
    const Recipe* recipe = recipeIn(option_, path);
    const std::string name = recipe != nullptr ? recipe->shownPath() : placeFor(path, option_);
    const TextFile patch = {name, withSteps(std::string(kPatchHeading), edit.steps)};
    const auto changed = [&](const ModelPtr& model) -> ModelPtr {
      if (!edit.steps.empty()) return model->apply(patch, OnMismatch::Fail).model;
      const ModelPtr sorted = model->tidied();
      return sorted ? sorted : model;
    };

    if (recipe != nullptr && !recipe->texts.empty()) {
      const Target target = {now.original ? read(path, *now.original) : nullptr, {}, {}, path};
      const ModelPtr text = catalogue_.ofName(path)->parse(readText(name), target);
      write(name, editedText(*text, target, *changed(text)));
    } else if (recipe != nullptr && !recipe->patches.empty()) {
      extendPatch(name, path, edit, *changed(read(path, now.stored.value())));
    } else if (recipe == nullptr && isSource_) {
      write(name + patchEndingOf(*catalogue_.ofName(path)), patch.text);
    } else {
      // An option's own binary is edited as it is, and not as it is merged with the main part's.
      File file = vfs_.unwrap(name, recipe != nullptr ? vfs_.read(name) : now.stored.value());
      const ModelPtr model = catalogue_.readAny(file);
      Bytes stored = vfs_.wrap(path, file.layers, changed(model)->build({model, {}, {}, path}));
      write(name, stored);
      rewritten_[path] = std::move(stored);
    }
  }

  static std::string editedText(const Model& text, const Target& target, const Model& wanted) {
    const std::unique_ptr<Editor> editor = text.edit(target);
    editor->assign(wanted);
    return editor->text(false);
  }

  // A patch that is not laid out as a list at its end is written anew, with its comments.
  void extendPatch(const std::string& file, const std::string& path, const TableEdit& edit,
                   const Model& wanted) {
    const TextFile old = readText(file);
    const ModelPtr start =
        read(path, option_.empty()
                       ? vfs_.read(project_.requireGame().locate(path).value())
                       : ModPart(project_, mod_, mod_.parts.front()).resolve(path).stored.value());
    const auto givesWanted = [&](const std::string& text) {
      bool isRight = false;
      Problems ignored;
      collect(ignored, file,
              [&] { isRight = start->apply({file, text}, OnMismatch::Fail).model->means(wanted); });
      return isRight;
    };
    std::string text = withSteps(old.text, edit.steps);
    if (!givesWanted(text)) {
      text = carryComments(old.text, start->patchTo(wanted),
                           [&](std::string_view line) { return wanted.format().codeOf(line); });
      if (!givesWanted(text))
        throw InvalidFile(file,
                          Error("the fix could not be added to this, so nothing was changed"));
    }
    write(file, text);
  }

  // For the files as they will be, since a fix may make one larger or give it another name.
  void resize(ModPart& part) {
    const Mount& game = project_.requireGame();
    const std::optional<std::string> tablePath = findSizeTable(game);
    if (!tablePath) return;
    const std::optional<std::string> own = part.ownTable(*tablePath);
    std::string output = own.value_or(placeFor(*tablePath, ""));
    if (output.empty()) output = placeFor(*tablePath, option_);
    if (output.empty()) return;
    const std::string source = own.value_or(game.locate(*tablePath).value());
    Table& table =
        tables_.try_emplace(output, Table{{source, vfs_.read(source), vfs_.dictionaries()}})
            .first->second;
    Combination ignored;
    trustDonors(vfs_, game, Copies(project_, part.blend(), ignored, false).donors(), table.sizes);

    const std::vector<std::string> had = part.paths();
    std::set<std::string> paths(had.begin(), had.end());
    for (const auto& [path, stored] : rewritten_) paths.insert(path);
    for (const std::string& from : paths) {
      collect(ignored.problems, from, [&] {
        const std::string& path = moved_.contains(from) ? moved_.at(from) : from;
        const std::optional<Bytes> stored =
            rewritten_.contains(from) ? rewritten_.at(from) : part.resolve(from).stored;
        const std::optional<std::string> theirs = game.locate(path);
        const std::optional<Bytes> original =
            theirs ? std::optional(vfs_.read(*theirs)) : std::nullopt;
        if (!stored) return;
        const Place place = placeInMod(path, table.sizes.edition());
        const auto needs = table.sizes.survey(place, *stored, original).needs;
        if (std::ranges::count(needs, SizeUpdate::Need::Fit::TooSmall, &SizeUpdate::Need::fit) > 0)
          table.isShort = true;
        table.sizes.add(place, *stored, original);
      });
    }
  }

  ModelPtr read(const std::string& path, Bytes stored) const {
    File file = vfs_.unwrap(path, std::move(stored));
    return catalogue_.read(file, *catalogue_.ofName(path));
  }

  TextFile readText(const std::string& file) { return project_.readText({file}, "this file"); }

  Project& project_;
  Vfs& vfs_;
  const Catalogue& catalogue_;
  Mod mod_;
  bool isSource_;
  Transaction transaction_;
  std::set<std::string> claimed_;
  std::map<std::string, Table> tables_;

  // Of the part in hand.
  std::string option_;
  std::map<std::string, std::string> moved_;
  std::map<std::string, Bytes> rewritten_;
};

}  // namespace

Findings fixMod(Project& project, const std::string& folder, Findings findings) {
  return Fixer(project, folder).run(std::move(findings));
}

}  // namespace lw::audit
