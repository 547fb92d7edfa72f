#include "features/clone/steps.h"

#include <algorithm>

#include "base/format.h"
#include "base/text_position.h"
#include "formats/byml/edit/patch_steps.h"
#include "formats/byml/yaml/quoting.h"

namespace lw::cloning {
namespace {

struct Insertion {
  size_t offset = 0;
  std::string text;
};

std::string linesOf(const Steps& steps, std::string_view start) {
  std::string text;
  for (const auto& [code, comment] : steps.list)
    text += lw::format("{}{}{}{}\n", start, code, comment.empty() ? "" : "  # ", comment);
  return text;
}

size_t lineStartAt(std::string_view text, size_t offset) {
  return text.substr(0, offset).rfind('\n') + 1;
}

Insertion intoByml(std::string_view patch, const Steps& steps) {
  const byml::ParsedYaml yaml = byml::edit::readPatch(patch).yaml;
  const byml::Value list = yaml.document.root().find("Steps");
  if (!list) return {patch.size(), "Steps:\n" + linesOf(steps, "- ")};
  const auto endOf = [&](byml::Value value) -> size_t {
    return yaml.placeOf(value).value.offset + yaml.placeOf(value).value.length;
  };
  if (yaml.placeOf(list).style == byml::Style::Flow) {
    Insertion flow = {list.size() == 0 ? endOf(list) - 1 : endOf(list.at(list.size() - 1))};
    for (const Steps::Step& step : steps.list)
      flow.text += (list.size() == 0 && flow.text.empty() ? "\n  " : ",\n  ") + step.code;
    return flow;
  }
  const size_t dash = list.size() == 0 ? 0 : yaml.placeOf(list.at(0)).key.offset;
  const size_t lineEnd = patch.find('\n', endOf(list) - 1);
  return {lineEnd + 1, linesOf(steps, std::string(dash - lineStartAt(patch, dash), ' ') + "- ")};
}

// Before the brace that closes the patch. One without braces is held together by indentation.
Insertion intoDatabase(std::string_view patch, const Steps& steps) {
  size_t closing = std::string_view::npos;
  std::optional<std::string_view> indent;
  bool hasBraces = false;
  for (std::string_view rest = patch; !rest.empty();) {
    const size_t start = patch.size() - rest.size();
    const std::string_view line = takeLine(rest);
    bool isQuoted = false;
    for (size_t i = 0; i < line.size() && (isQuoted || line[i] != '#'); ++i) {
      if (line[i] == '\\' && isQuoted) {
        ++i;
      } else if (line[i] == '"') {
        isQuoted = !isQuoted;
      } else if (!isQuoted && line[i] == '{') {
        hasBraces = hasBraces || !indent;
      } else if (!isQuoted && line[i] == '}') {
        closing = start + i;
      } else if (!indent && line.substr(i).starts_with("Version")) {
        indent = line.substr(0, line.find_first_not_of(" \t"));
      }
    }
  }
  const std::string lines = linesOf(steps, indent.value_or("  "));
  if (!hasBraces) return {patch.size(), lines};
  const size_t lineStart = lineStartAt(patch, closing);
  if (patch.find_first_not_of(" \t", lineStart) == closing) return {lineStart, lines};
  return {closing, "\n" + lines};
}

}  // namespace

std::string yamlString(std::string_view text) {
  std::string out;
  byml::appendString(out, text, true);
  return out;
}

std::string copyStep(std::string_view path, std::string_view yamlName, std::string_view with) {
  return lw::format("{{copy: {}, as: {}{}}}", yamlString(path), yamlName,
                    with.empty() ? "" : lw::format(", with: {{{}}}", with));
}

std::string printPatch(const Steps& steps) {
  switch (steps.language) {
    case Steps::Language::Byml: return "BymlPatch: 1\nSteps:\n" + linesOf(steps, "- ");
    case Steps::Language::Database:
      return "Patch {\n  Version = 1\n" + linesOf(steps, "  ") + "}\n";
    case Steps::Language::Messages: break;
  }
  return "MSBT patch 1\n" + linesOf(steps, "\n");
}

std::string withSteps(std::string patch, const Steps& steps) {
  if (patch.find('\n') == std::string::npos) std::ranges::replace(patch, '\r', '\n');
  const std::string_view lineEnd = patch.find("\r\n") != std::string::npos ? "\r\n" : "\n";
  if (!patch.ends_with('\n')) patch += lineEnd;
  Insertion insertion = {patch.size(), linesOf(steps, "\n")};
  if (steps.language == Steps::Language::Byml) insertion = intoByml(patch, steps);
  if (steps.language == Steps::Language::Database) insertion = intoDatabase(patch, steps);
  std::string text;
  for (const char c : insertion.text) text += c == '\n' ? lineEnd : std::string_view(&c, 1);
  return patch.insert(insertion.offset, text);
}

}  // namespace lw::cloning
