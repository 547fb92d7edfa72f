#include "features/params/param_resolution.h"

#include <algorithm>

#include "features/param/check.h"

namespace lw {
namespace {

Problems problemsIn(const param::File& file, Diagnostics diagnostics) {
  sortByPlace(diagnostics);
  return file.isText() ? problemsInText(file.name, file.text, std::move(diagnostics))
                       : problemsInBinary(file.name, diagnostics);
}

}  // namespace

Problems addToSchema(param::Schema& schema, const TextFile& text) {
  try {
    Problems notes;
    for (std::string& note : schema.add(text.text)) {
      notes.push_back(
          {.severity = Severity::Warning, .file = text.name, .message = std::move(note)});
    }
    return notes;
  } catch (const Error& error) {
    if (!error.offset()) throw InvalidFile(text.name, error);
    const Span span = {static_cast<uint32_t>(*error.offset()), 1};
    throw InvalidFile(
        problemsInText(text.name, text.text, {{Severity::Error, span, error.what()}}));
  }
}

Resolution::Resolution(ParamFiles& files, const param::Schema& schema, const param::File& file,
                       const std::string& archive)
    : resolver_(schema, [&files, archive](const std::string& resource) {
        return files.find(resource, archive);
      }) {
  try {
    root_ = &resolver_.resolve(file);
  } catch (const Error& error) {
    throw InvalidFile(file.name, error);
  }
}

param::Findings Resolution::allFindings() const {
  param::Findings findings = chainFindings();
  std::ranges::move(param::checkWritten(root()), std::back_inserter(findings));
  return findings;
}

Problems Resolution::problems() const {
  Problems problems = problemsIn(file(), file().parsed.diagnostics);
  append(problems, toProblems(allFindings()));
  return problems;
}

Problems toProblems(const param::Findings& findings) {
  std::map<std::string_view, std::pair<const param::File*, Diagnostics>> byFile;
  for (const param::Finding& finding : findings) {
    auto& [file, diagnostics] = byFile[finding.file->name];
    file = finding.file;
    diagnostics.push_back({finding.severity, finding.span(), finding.message});
  }
  Problems problems;
  for (auto& [name, group] : byFile) {
    append(problems, problemsIn(*group.first, std::move(group.second)));
  }
  return problems;
}

}  // namespace lw
