#include "features/rename/patch_mending.h"

#include <algorithm>

#include "base/format.h"
#include "project/archive/archive_patch.h"

namespace lw {
namespace {

bool isInName(char c) {
  return c == '_' || (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
}

std::string withNewNames(std::string_view written, const Format& format,
                         std::span<const Change> changes) {
  std::map<std::string_view, std::string_view> names;
  for (const Change& change : changes) names.emplace(change.before, change.after);
  std::string text;
  while (!written.empty()) {
    const std::string_view rest = written;
    const std::string_view line = takeLine(written);
    const std::string_view code = line.substr(0, format.codeOf(line).end);
    for (size_t at = 0; at < code.size();) {
      const auto name = std::ranges::find_if(names, [&](const auto& one) {
        const size_t end = at + one.first.size();
        return code.substr(at).starts_with(one.first) && (at == 0 || !isInName(code[at - 1])) &&
               (end == code.size() || !isInName(code[end]));
      });
      text += name != names.end() ? name->second : code.substr(at, 1);
      at += name != names.end() ? name->first.size() : 1;
    }
    text += rest.substr(code.size(), rest.size() - written.size() - code.size());
  }
  return text;
}

// All after the heading. Those of a database end with a brace.
std::string_view stepsOf(std::string_view patch) {
  takeLine(patch);
  for (const std::string_view heading : {"Steps:", "  Version =", "  ModuleType ="}) {
    if (patch.starts_with(heading)) takeLine(patch);
  }
  return patch;
}

std::string withMoreSteps(std::string_view written, const Format& format, std::string_view patch) {
  const size_t end = format.naming().isSingular ? written.rfind('}') : written.size();
  const std::string_view start = written.substr(0, end);
  std::string_view steps = stepsOf(patch);
  if (format.naming().isSingular) steps = steps.substr(0, steps.rfind('}'));
  return lw::format("{}{}{}{}", start, start.ends_with('\n') ? "" : "\n", steps,
                    written.substr(start.size()));
}

// A new pack that starts from one of the game's goes on doing so.
std::string patchLike(const TextFile& written, const Model& base, const Model& wanted) {
  if (dynamic_cast<const ArchiveModel*>(&base) == nullptr) return base.patchTo(wanted);
  const std::vector<MemberStep> steps = parseArchivePatch(written);
  if (steps.empty() || steps.front().kind != MemberStep::Kind::From) return base.patchTo(wanted);
  const std::string start = printArchivePatch(std::span(steps).first(1));
  const ModelPtr donor = base.apply({written.name, start}, OnMismatch::Fail).model;
  return start + std::string(stepsOf(donor->patchTo(wanted)));
}

}  // namespace

MendedPatch mendPatch(const TextFile& written, const Model& base, const Model& before,
                      const Model& wanted, std::span<const Change> changes) {
  const auto isRight = [&](const std::string& text) {
    bool means = false;
    Problems ignored;
    collect(ignored, written.name, [&] {
      means = base.apply({written.name, text}, OnMismatch::Fail).model->means(wanted);
    });
    return means;
  };
  const Format& format = base.format();
  if (std::string text = withNewNames(written.text, format, changes); isRight(text))
    return {std::move(text)};

  const LineReader read = [&](std::string_view line) { return format.codeOf(line); };
  const std::string printed = patchLike(written, base, wanted);
  std::string edited = retext(written.text, patchLike(written, base, before), printed, read,
                              [](const std::string&) { return true; });
  if (isRight(edited)) return {std::move(edited)};

  std::string extended = withMoreSteps(written.text, format, before.patchTo(wanted));
  if (isRight(extended)) return {std::move(extended)};

  for (std::string text : {carryComments(written.text, printed, read),
                           printed + carryComments(written.text, "", read)}) {
    if (isRight(text)) return {std::move(text), true};
  }
  throw InvalidFile(written.name, Error("its comments could not be kept, so nothing was renamed"));
}

}  // namespace lw
