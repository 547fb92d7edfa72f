#include "project/archive/archive_patch.h"

#include "base/advice.h"
#include "base/base64.h"
#include "base/format.h"
#include "project/archive/descent.h"
#include "project/delta.h"

namespace lw {
namespace {

// Rename and Copy read the archive as it was at the start, so their order makes no difference.
class StepRunner {
 public:
  StepRunner(const ArchiveModel& archive, const TextFile& patch, OnMismatch onMismatch)
      : start_(archive.shared_from_this()),
        patch_(patch),
        lines_(patch.text),
        onMismatch_(onMismatch),
        members_(archive.members()) {}

  Edited run() {
    const std::vector<MemberStep> steps = parseArchivePatch(patch_);
    freeRenamed(steps);
    for (const MemberStep& step : steps) {
      try {
        take(step);
        if (step.kind == MemberStep::Kind::From) freeRenamed(steps);
      } catch (const InvalidFile&) {
        throw;
      } catch (const Error& error) {
        throw InvalidFile(problemsInText(patch_.name, patch_.text,
                                         {{Severity::Error, {step.offset, 1}, error.what()}}));
      }
    }
    return {start().with(members_), std::move(warnings_)};
  }

 private:
  const ArchiveModel& start() const { return ArchiveModel::of(*start_); }

  void freeRenamed(std::span<const MemberStep> steps) {
    for (const MemberStep& step : steps) {
      if (step.kind == MemberStep::Kind::Rename) members_.erase(step.source);
    }
  }

  ModelPtr openInGame(const std::string& gamePath) const {
    const auto& read = start().archives().game.file;
    std::optional<Bytes> stored = read ? read(gamePath) : std::nullopt;
    if (!stored) {
      throw Error(lw::format("this needs the game's {}; {}", printable(gamePath),
                             advice("give the game with --romfs", "open the game")));
    }
    File file = start().catalogue().vfs().unwrap(gamePath, std::move(*stored));
    return start().catalogue().read(file, start().format());
  }

  // Another mod may have brought the same member in.
  void add(const std::string& member, ByteView content) {
    const auto [found, added] = members_.try_emplace(member, content);
    if (added || found->second == content || onMismatch_ == OnMismatch::KeepFile) return;
    if (onMismatch_ == OnMismatch::Fail)
      throw Error(lw::format("the archive already has another {}", lw::quoted(member)));
    found->second = content;
  }

  // Places in the text of a member become places in the patch.
  template <typename Build>
  void buildMember(const MemberStep& step, Build build) {
    const size_t line = lines_.position(step.offset).line;
    Problems problems;
    const bool isDone = collectDamage(problems, patch_.name, [&] {
      members_[step.member] = build(TextFile{patch_.name, step.content}, problems);
    });
    for (Problem& problem : problems) {
      if (problem.file != patch_.name || !problem.position) continue;
      problem.position->line += static_cast<uint32_t>(line);
      problem.position->column += 2;
      problem.offset.reset();
    }
    if (!isDone) throw InvalidFile(std::move(problems));
    append(warnings_, std::move(problems));
  }

  void take(const MemberStep& step) {
    using enum MemberStep::Kind;
    const Catalogue& catalogue = start().catalogue();
    const std::string name = start().name() + "//" + step.member;
    const auto found = members_.find(step.member);
    const std::optional<Bytes> now =
        found != members_.end() && step.kind >= Patch ? std::optional(found->second) : std::nullopt;
    switch (step.kind) {
      case From:
        start_ = openInGame(step.source);
        members_ = start().members();
        break;
      case Remove:
        if (onMismatch_ == OnMismatch::Fail) start().sarc().member(step.member);
        members_.erase(step.member);
        break;
      case Rename:
      case Copy: add(step.member, start().sarc().member(step.source).content); break;
      case Take:
        add(step.member,
            ArchiveModel::of(*openInGame(step.source)).sarc().member(step.member).content);
        break;
      case Patch:
        if (!now) start().sarc().member(step.member);
        if (!now) throw Error("another step removes or renames this member");
        buildMember(step, [&](const TextFile& text, Problems& warnings) {
          return patched(catalogue, name, *now, text, onMismatch_, warnings);
        });
        break;
      case Text:
        buildMember(step, [&](TextFile text, Problems& warnings) {
          return built(catalogue, std::move(text), now, start().targetFor(step.member), warnings);
        });
        break;
      case Base64: {
        std::optional<Bytes> bytes = decodeBase64(step.content);
        if (!bytes) throw Error("the lines under this are not base64");
        members_[step.member] = std::move(*bytes);
      }
    }
  }

  ModelPtr start_;
  const TextFile& patch_;
  LineFinder lines_;
  OnMismatch onMismatch_;
  std::map<std::string, Bytes> members_;
  Problems warnings_;
};

MemberStep stepFor(const std::string& member, Delta delta) {
  constexpr size_t kBytesInLine = 72;
  using enum MemberStep::Kind;
  if (delta.form != Identity::Form::Binary)
    return {delta.form == Identity::Form::Patch ? Patch : Text, member, "",
            std::move(delta.content)};
  std::string lines;
  for (size_t at = 0; at < delta.content.size(); at += kBytesInLine) {
    appendBase64(lines, ByteView(delta.content).substr(at, kBytesInLine));
    lines += '\n';
  }
  return {Base64, member, "", std::move(lines)};
}

}  // namespace

Edited applyArchivePatch(const ArchiveModel& archive, const TextFile& patch,
                         OnMismatch onMismatch) {
  return StepRunner(archive, patch, onMismatch).run();
}

std::string writeArchivePatch(const ArchiveModel& before, const ArchiveModel& after) {
  ArchivePlan plan = planChanges(before, after);
  for (const auto& [member, was, now] : plan.edits) {
    const Target target = before.targetFor(member);
    Delta delta = deltaOf(before.catalogue(), before.name() + "//" + member, was, now, target);
    // An archive may have nothing that says which game a new member's text is for.
    if (delta.form == Identity::Form::Text && !canBuildNew(*delta.format, target))
      delta = {Identity::Form::Binary, nullptr, Bytes(now)};
    plan.steps.push_back(stepFor(member, std::move(delta)));
  }
  std::string text = printArchivePatch(plan.steps);
  if (!applyArchivePatch(before, {"the new patch", text}, OnMismatch::Fail).model->means(after))
    throw Error("the patch would not give the same archive, so it was not written");
  return text;
}

}  // namespace lw
