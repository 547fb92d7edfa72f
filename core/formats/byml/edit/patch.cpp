#include "formats/byml/edit/patch.h"

#include "base/format.h"
#include "formats/byml/edit/patcher.h"

namespace lw::byml {

Patched setValues(const Document& document, std::string_view fileName, std::string_view path,
                  std::string_view value, const GuideFinder& findGuide) {
  // The path is given the first offsets, and the value those after them.
  const auto pathLength = static_cast<uint32_t>(path.size());
  edit::PatchStep step{.path = {edit::parsePath(path), std::string(path), {0, pathLength}}};
  const ParsedYaml yaml = parseYaml(value);
  step.value = edit::Literal::given(yaml, value);
  step.value->span = {pathLength + 1, 0};

  edit::Patcher patcher(document, fileName, OnMismatch::Fail, findGuide);
  Patched patched;
  try {
    if (const std::optional<size_t> count = patcher.run(step))
      patched.counts.push_back({0, *count});
  } catch (const edit::StepError& error) {
    if (error.span.offset > pathLength) throw Error(format("in the value: {}", error.what()));
    throw Error(error.span.offset, error.what());
  }
  patched.document = patcher.finish();
  patched.diagnostics = patcher.takeWarnings();
  for (Diagnostic& warning : patched.diagnostics) warning.span = {};
  return patched;
}

Patched applyPatch(const Document& document, std::string_view fileName, std::string_view patch,
                   OnMismatch onMismatch, const GuideFinder& findGuide) {
  constexpr size_t kMostErrors = 50;
  edit::PatchText text = edit::readPatch(patch);
  Patched patched{.diagnostics = std::move(text.diagnostics)};
  size_t errors = countErrors(patched.diagnostics);
  if (errors != 0) return patched;
  try {
    edit::Patcher patcher(document, fileName, onMismatch, findGuide);
    uint32_t line = 1;
    size_t counted = 0;
    for (const edit::PatchStep& step : text.steps) {
      for (; counted < step.span.offset; ++counted) {
        const bool endsLine = patch[counted] == '\n' ||
                              (patch[counted] == '\r' && patch.substr(counted + 1, 1) != "\n");
        line += endsLine ? 1 : 0;
      }
      try {
        if (const auto count = patcher.run(step)) patched.counts.push_back({line, *count});
      } catch (const edit::StepError& error) {
        patched.diagnostics.push_back({Severity::Error, error.span, error.what()});
        if (++errors == kMostErrors) break;
      }
    }
    for (Diagnostic& warning : patcher.takeWarnings()) {
      patched.diagnostics.push_back(std::move(warning));
    }
    if (errors == 0) patched.document = patcher.finish();
  } catch (const Error& error) {
    patched.diagnostics.push_back({Severity::Error, {}, error.what()});
  }
  sortByPlace(patched.diagnostics);
  return patched;
}

}  // namespace lw::byml
