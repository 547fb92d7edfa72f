#include <algorithm>

#include "base/format.h"
#include "base/index_of.h"
#include "base/spelling.h"
#include "project/archive/archive_patch.h"
#include "vfs/member_names.h"

namespace lw {
namespace {

using StepKind = MemberStep::Kind;

constexpr std::string_view kHeading = "ArchivePatch";
constexpr std::string_view kPatchVersion = "1";
constexpr auto kStepWords = std::to_array<std::string_view>(
    {"From", "Remove", "Rename", "Copy", "Take", "Patch", "Text", "Bytes"});
// No escaped name holds a '>'.
constexpr std::string_view kArrow = "->";
constexpr char kContentMark = '|';

bool hasSource(StepKind kind) {
  return kind == StepKind::Rename || kind == StepKind::Copy || kind == StepKind::Take;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

bool saysNothing(std::string_view line) { return line.empty() || line.starts_with('#'); }

std::string nameFrom(std::string_view typed) {
  std::string name(trimmed(typed));
  std::ranges::replace(name, '\\', '/');
  return unescapeMemberName(name);
}

// A space that starts a name would be taken for spacing.
std::string spelt(std::string_view name) {
  const std::string escaped = escapeMemberName(name);
  return escaped.starts_with(' ') ? "%20" + escaped.substr(1) : escaped;
}

MemberStep parseStep(std::string_view line) {
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  const size_t kind = indexOf(kStepWords, word);
  if (kind == kStepWords.size())
    throw Error(lw::format("unknown step {}{}", lw::quoted(word), suggestChoice(word, kStepWords)));
  MemberStep step = {static_cast<StepKind>(kind)};
  const std::string_view names = line.substr(word.size());
  const size_t arrow = names.find(kArrow);
  if (hasSource(step.kind) != (arrow != std::string_view::npos)) {
    const std::string_view pair = step.kind == StepKind::Take ? "PACK -> MEMBER" : "OLD -> NEW";
    throw Error(lw::format("this is written '{} {}'", word, hasSource(step.kind) ? pair : "NAME"));
  }
  (step.kind == StepKind::From ? step.source : step.member) =
      nameFrom(hasSource(step.kind) ? names.substr(arrow + kArrow.size()) : names);
  if (hasSource(step.kind)) step.source = nameFrom(names.substr(0, arrow));
  if (step.kind == StepKind::From
          ? step.source.empty()
          : step.member.empty() || (hasSource(step.kind) && step.source.empty())) {
    throw Error("a name is missing here");
  }
  return step;
}

void addContent(std::vector<MemberStep>& steps, std::string_view line) {
  if (steps.empty() || steps.back().kind < StepKind::Patch)
    throw Error("a line that starts with | belongs under Patch, Text or Bytes");
  line.remove_prefix(line.find(kContentMark) + 1);
  steps.back().content.append(line.substr(line.starts_with(' ') ? 1 : 0)) += '\n';
}

}  // namespace

bool looksLikeArchivePatch(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = trimmed(takeLine(text));
    if (!saysNothing(line)) return line.starts_with(kHeading);
  }
  return false;
}

std::vector<MemberStep> parseArchivePatch(const TextFile& patch) {
  std::vector<MemberStep> steps;
  bool hasHeading = false;
  std::string_view rest = patch.text;
  uint32_t offset = 0;
  try {
    while (!rest.empty()) {
      offset = static_cast<uint32_t>(patch.text.size() - rest.size());
      const std::string_view whole = takeLine(rest);
      const std::string_view line = trimmed(whole);
      if (saysNothing(line)) continue;
      if (!hasHeading) {
        if (!line.starts_with(kHeading)) break;
        if (trimmed(line.substr(kHeading.size())) != kPatchVersion)
          throw Error(
              "this version of Linkwright reads 'ArchivePatch 1'; a newer one may read this");
        hasHeading = true;
      } else if (line.starts_with(kContentMark)) {
        addContent(steps, whole);
      } else {
        steps.emplace_back(parseStep(line)).offset = offset;
        if (steps.back().kind == StepKind::From && steps.size() > 1)
          throw Error("From must be the first step");
      }
    }
    if (!hasHeading) {
      throw Error(
          "this is not a patch of an archive, which starts with 'ArchivePatch 1'; to patch "
          "a member, name it after //");
    }
  } catch (const Error& error) {
    throw InvalidFile(
        problemsInText(patch.name, patch.text, {{Severity::Error, {offset, 1}, error.what()}}));
  }
  return steps;
}

std::string printArchivePatch(std::span<const MemberStep> steps) {
  std::string text = lw::format("{} {}\n", kHeading, kPatchVersion);
  for (const MemberStep& step : steps) {
    text += kStepWords[static_cast<size_t>(step.kind)];
    if (!step.source.empty()) text += " " + spelt(step.source);
    if (hasSource(step.kind)) text += lw::format(" {}", kArrow);
    if (step.kind != StepKind::From) text += " " + spelt(step.member);
    text += '\n';
    for (std::string_view rest = step.content; !rest.empty();) {
      const std::string_view line = takeLine(rest);
      text += lw::format("{}{}{}\n", kContentMark, line.empty() ? "" : " ", line);
    }
  }
  return text;
}

}  // namespace lw
