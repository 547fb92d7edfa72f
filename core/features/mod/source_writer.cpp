#include "features/mod/source_writer.h"

#include <algorithm>

#include "base/unpack_limits.h"
#include "project/archive/archive_patch.h"
#include "project/delta.h"
#include "project/file_merge.h"
#include "vfs/member_names.h"

namespace lw {
namespace {

std::string escapedDots(std::string_view name) {
  std::string escaped;
  for (const char c : name) escaped += c == '.' ? "%2E" : std::string(1, c);
  return escaped;
}

}  // namespace

void SourceWriter::add(const std::string& path, const std::string& name,
                       std::optional<ByteView> before, ByteView after, const Target& target) {
  if (addArchive(path, name, before, after)) return;
  Delta delta = deltaOf(*catalogue_, name, before, after, target);
  if (delta.format != nullptr) {
    const Format& format = *delta.format;
    const auto take = [&](const std::string& text) {
      Problems ignored;
      collect(ignored, name, [&] {
        const Bytes result =
            before ? patched(*catalogue_, name, *before, {name, text}, OnMismatch::Fail, ignored)
                   : built(*catalogue_, {name, text}, std::nullopt, target, ignored);
        if (sameMeaning(*catalogue_, result, after)) delta.content = text;
      });
      return delta.content == text;
    };
    std::optional<TextFile> old = earlierText(path + delta.ending());
    if (!old) old = earlierText(path + std::string(format.naming().textEnding));
    if (old && !take(old->text)) {
      take(carryComments(old->text, delta.content,
                         [&](std::string_view line) { return format.codeOf(line); }));
    }
    if (typed != nullptr) typed->addTo(path, delta, take);
  }
  sink_(path + delta.ending(), delta.content);
}

void SourceWriter::addPlanned(const std::string& path, const ArchivePlan& plan,
                              const ArchiveModel& result) {
  if (!plan.steps.empty()) {
    const std::string patch = path + patchEndingOf(catalogue_->archives());
    std::string text = printArchivePatch(plan.steps);
    if (const std::optional<TextFile> old = earlierText(patch)) {
      // Only a whole line is a comment here.
      text = carryComments(old->text, text, [](std::string_view line) {
        return line.starts_with('#') ? LineCode() : LineCode{std::string(line), line.size()};
      });
    }
    sink_(patch, text);
  }
  ++depth_;
  for (const auto& [member, was, is] : plan.edits) {
    std::string file = escapeMemberName(member);
    // Or it would be taken for a note, or for litter.
    if (!was && (hasTextName(file) || hasEnding(file, ".md") || hasEnding(file, ".patch") ||
                 isLitter(file)))
      file = escapedDots(file);
    add(inFolder(path, file), member, was, is, result.targetFor(member, project_->gameEdition()));
  }
  --depth_;
}

ModelPtr SourceWriter::tryArchive(const std::string& name, ByteView stored) const {
  ModelPtr model;
  Problems other;
  collect(other, name, [&] {
    File file = project_->vfs().unwrap(name, Bytes(stored));
    model = catalogue_->read(file, catalogue_->archives());
  });
  return model;
}

// The game's pack that has the most of a new pack's members.
std::optional<std::string> SourceWriter::findDonor(const ArchiveModel& pack) const {
  std::map<std::string, size_t> shared;
  for (const archive::Sarc::Member& member : pack.sarc().members()) {
    for (const std::string& holder : project_->gameMembers().packsHolding(member.name))
      ++shared[holder];
  }
  const auto best = std::ranges::max_element(shared, {}, [](auto& one) { return one.second; });
  return best != shared.end() ? std::optional(best->first) : std::nullopt;
}

bool SourceWriter::addArchive(const std::string& path, const std::string& name,
                              std::optional<ByteView> before, ByteView after) {
  const ModelPtr changed = depth_ < archive::kMaxLayers ? tryArchive(name, after) : nullptr;
  if (!changed || (!before && catalogue_->ofName(name) != &catalogue_->archives())) return false;
  const ArchiveModel& now = ArchiveModel::of(*changed);
  ModelPtr start = before ? tryArchive(name, *before) : changed->emptied();
  if (!start || (!before && now.sarc().members().empty())) return false;
  const std::optional<std::string> donor = !before && isPack(name) ? findDonor(now) : std::nullopt;
  if (donor)
    start = tryArchive(name, project_->vfs().read(project_->game()->locate(*donor).value()));

  ArchivePlan plan = planChanges(ArchiveModel::of(*start), now);
  if (donor) plan.steps.insert(plan.steps.begin(), {MemberStep::Kind::From, "", *donor});
  addPlanned(path, plan, now);
  return true;
}

}  // namespace lw
