#include "features/rename/form_writer.h"

#include "base/format.h"
#include "features/rename/patch_mending.h"

namespace lw {
namespace {

using WrittenKind = Renamed::Written::Kind;

// Editors on Windows write these, and version control would show every line as changed.
std::string inStyleOf(std::string_view stored, std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::string styled(stored.starts_with(kByteOrderMark) ? kByteOrderMark : "");
  if (stored.find("\r\n") == std::string_view::npos) return styled.append(text);
  while (!text.empty()) styled.append(takeLine(text)) += "\r\n";
  return styled;
}

std::string nameAfter(const references::Renames& renames, const std::string& member) {
  const auto found = renames.find({references::Kind::File, member});
  return found != renames.end() ? found->second : member;
}

}  // namespace

void FormWriter::mend(const std::string& name, const Recipe& recipe,
                      std::optional<ByteView> original) {
  const Catalogue& catalogue = project_->catalogue();
  Target target = {original ? modelOf(name, *original) : nullptr, {}, {}, name};
  const Format* format = catalogue.ofName(name);
  if (!original && format == &catalogue.archives()) {
    const Platform* platform = rules_->edition.platform;
    target.base = modelOf(
        name,
        archive::Sarc::create({}, platform != nullptr ? platform->order : ByteOrder::Little, 1));
  } else if (!original && format != nullptr) {
    target = {nullptr, rules_->findExamples(name, *format), rules_->edition, name};
  }
  if (recipe.members.empty()) {
    put(mended(name, recipe, target));
  } else {
    mendFolder(name, recipe, target.base);
  }
}

FormWriter::Content FormWriter::mended(const std::string& name, const Recipe& recipe,
                                       const Target& target) {
  if (!recipe.copies.empty()) return mendedBinary(name, recipe.copies.front());
  if (!recipe.texts.empty()) return mendedText(name, recipe.texts.front(), target);
  return mendedPatch(name, recipe.patches.front(), *target.base);
}

FormWriter::Content FormWriter::mendedBinary(const std::string& name, const std::string& path) {
  File file = project_->vfs().open({path});
  const ModelPtr model = project_->catalogue().readAny(file);
  if (!model) return {path};
  const references::Redirected result = references::redirect(*model, name, *renames_);
  if (result.changes.empty()) return {path};
  return {path,
          project_->vfs().wrap(path, file.layers, result.model->build({model, {}, {}, name}))};
}

FormWriter::Content FormWriter::mendedText(const std::string& name, const std::string& path,
                                           const Target& target) {
  const Format* format = target.base ? &target.base->format() : project_->catalogue().ofName(name);
  const ModelPtr model = format->parse(textAt(path), target);
  const references::Redirected result = references::redirect(*model, name, *renames_);
  if (result.changes.empty()) return {path};
  const std::unique_ptr<Editor> editor = model->edit(target);
  editor->assign(*result.model);
  const std::string text = editor->text(false);
  // A fragment can add a user, but cannot take one of the game's away.
  if (!format->parse({path, text}, target)->means(*result.model)) {
    throw InvalidFile(path, Error("this text is only a part of its file, and cannot rename what "
                                  "the game has; turn it into a patch with 'xlink diff'"));
  }
  return {path, inStyleOf(project_->vfs().read(path), text)};
}

FormWriter::Content FormWriter::mendedPatch(const std::string& name, const std::string& path,
                                            const Model& base) {
  const TextFile written = textAt(path);
  const ModelPtr before = base.apply(written, OnMismatch::Fail).model;
  const references::Redirected result = references::redirect(*before, name, *renames_);
  if (result.changes.empty()) return {path};
  const MendedPatch patch = mendPatch(written, base, *before, *result.model, result.changes);
  return {path, inStyleOf(project_->vfs().read(path), patch.text), patch.isRewritten};
}

// The folder has some members, and the rest come from the game's archive, through its patch.
void FormWriter::mendFolder(const std::string& name, const Recipe& recipe, const ModelPtr& base) {
  const Catalogue& catalogue = project_->catalogue();
  const std::optional<TextFile> written =
      recipe.patches.empty() ? std::nullopt : std::optional(textAt(recipe.patches.front()));
  const ModelPtr patched = written ? base->apply(*written, OnMismatch::Fail).model : base;
  const ArchiveModel& start = ArchiveModel::of(*patched);
  const references::Redirected result = references::redirect(start, name, *renames_);
  std::map<std::string, Bytes> members = ArchiveModel::of(*result.model).members();

  const MemberPlaces places(catalogue, start.sarc());
  HashMap<std::string_view, size_t> indexOf;
  for (size_t i = 0; i < places.entries.size(); ++i) indexOf[places.entries[i].path] = i;
  const Originals originals = {
      [&](const std::string& path) { return indexOf.contains(path); },
      [&](const std::string& path) { return places.names.isFolder(path); },
      [&](const std::string& path) { return places.entries[indexOf.at(path)].format; }};
  const std::string folder = Recipe{.members = recipe.members}.shownPath();
  for (const auto& [place, one] : findRecipes(catalogue, recipe.members, originals)) {
    const auto found = indexOf.find(place);
    const archive::Sarc::Member* was =
        found != indexOf.end() ? &start.sarc().members()[found->second] : nullptr;
    if (!one.members.empty()) continue;
    // The folder's file mends it, and goes on being laid over the same bytes.
    if (was != nullptr) members[nameAfter(*renames_, was->name)] = was->content;
    mendMember(folder, place, one, was, start);
  }

  if (members == start.members()) return;
  const ModelPtr wanted = start.with(members);
  if (!written) {
    addPatch(folder, *base, *wanted);
    return;
  }
  const MendedPatch patch = mendPatch(*written, *base, start, *wanted, result.changes);
  write(written->name, inStyleOf(project_->vfs().read(written->name), patch.text),
        patch.isRewritten);
}

void FormWriter::mendMember(const std::string& folder, const std::string& place,
                            const Recipe& recipe, const archive::Sarc::Member* was,
                            const ArchiveModel& start) {
  const std::string member = was != nullptr ? was->name : unescapeMemberName(place);
  Content content = mended(member, recipe,
                           was != nullptr ? Target{modelOf(member, was->content), {}, {}, member}
                                          : start.targetFor(member, rules_->edition));
  if (const std::string newName = nameAfter(*renames_, member); newName != member) {
    if (!content.bytes) content.bytes = project_->vfs().read(content.path);
    const std::string ending = content.path.substr(inFolder(folder, place).size());
    const std::string path = inFolder(folder, escapeMemberName(newName)) + ending;
    if (project_->vfs().isFile(path)) {
      throw InvalidFile(path, Error("this file is in the way; where only the letter case is to "
                                    "change, rename by way of another name"));
    }
    remove(content.path);
    content.path = path;
  }
  put(content);
}

void FormWriter::addPatch(const std::string& path, const Model& original, const Model& wanted) {
  write(path + patchEndingOf(original.format()), original.patchTo(wanted));
}

void FormWriter::put(const Content& content) {
  if (content.bytes) write(content.path, *content.bytes, content.keepsReplaced);
}

void FormWriter::write(const std::string& path, ByteView bytes, bool keepsReplaced) {
  transaction_.requireWritable(path);
  written_.push_back(
      {path, project_->vfs().isFile(path) ? WrittenKind::Changed : WrittenKind::Added});
  transaction_.write(path, bytes, keepsReplaced);
}

void FormWriter::remove(const std::string& path) {
  transaction_.requireWritable(path);
  written_.push_back({path, WrittenKind::Removed});
  transaction_.remove(path);
}

void FormWriter::commit(Renamed& report) {
  report.backups = transaction_.commit();
  report.files = std::move(written_);
}

ModelPtr FormWriter::modelOf(const std::string& name, ByteView stored) const {
  File file = project_->vfs().unwrap(name, Bytes(stored));
  return project_->catalogue().readAny(file);
}

TextFile FormWriter::textAt(const std::string& path) const {
  return project_->readText({path}, "this file");
}

}  // namespace lw
