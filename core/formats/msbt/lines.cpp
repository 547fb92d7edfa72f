#include "formats/msbt/lines.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/format.h"
#include "base/spelling.h"
#include "formats/msbt/values.h"

namespace lw::msbt {
namespace {

constexpr size_t kNowhere = std::string_view::npos;
constexpr size_t kMostErrors = 100;

// Takes lines from `text` up to one that says something.
std::string_view takeCode(std::string_view& text) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (const std::string_view code = codeOfLine(line); !code.empty()) return code;
  }
  return text;
}

std::string_view withoutMark(std::string_view text) {
  constexpr std::string_view kMark = "\uFEFF";
  return text.substr(text.starts_with(kMark) ? kMark.size() : 0);
}

// Takes a word from the start of a line, if it is this one.
bool takeWord(std::string_view& line, std::string_view word) {
  if (!equalIgnoringCase(line.substr(0, word.size()), word)) return false;
  const std::string_view after = line.substr(word.size());
  const std::string_view rest = skipBlanks(after);
  if (rest.size() == after.size() && !rest.empty() && rest[0] != '|' && rest[0] != '[')
    return false;
  line = rest;
  return true;
}

std::optional<Setting> settingOf(std::string_view line) {
  const size_t equals = line.find('=');
  if (equals == kNowhere || equals == 0) return std::nullopt;
  return Setting{trimBlanks(line.substr(0, equals)), trimBlanks(line.substr(equals + 1))};
}

}  // namespace

std::string_view codeOfLine(std::string_view line) {
  line = skipBlanks(line);
  std::string_view guarded = line;
  takeWord(guarded, "was");
  if (guarded.starts_with('|')) return line.substr(0, line.find_last_not_of(" \t") + 1);
  char closer = 0;
  for (size_t i = 0; i < line.size(); ++i) {
    if (closer == 0 && line[i] == '#') return trimBlanks(line.substr(0, i));
    if (closer == '"' && line[i] == '\\') {
      ++i;
    } else if (line[i] == closer) {
      closer = 0;
    } else if (closer == 0 && (line[i] == '"' || line[i] == '[')) {
      closer = line[i] == '[' ? ']' : '"';
    }
  }
  return trimBlanks(line);
}

TextKind kindOfText(std::string_view start) {
  start = withoutMark(start);
  std::string_view line = takeCode(start);
  if (!takeWord(line, "MSBT")) return TextKind::Other;
  if (takeWord(line, "patch")) return TextKind::Patch;
  return line.find_first_not_of("0123456789.") == kNowhere ? TextKind::Whole : TextKind::Other;
}

void Source::report(std::string_view place, std::string message, Severity severity) {
  if (severity == Severity::Error && ++errorCount_ > kMostErrors) return;
  if (severity == Severity::Error && errorCount_ == kMostErrors) {
    message += "; further errors are not shown";
  }
  const Span span{static_cast<uint32_t>(offsetOf(place)), static_cast<uint32_t>(place.size())};
  diagnostics.push_back({severity, span, std::move(message)});
}

bool Source::attempt(std::string_view place, const std::function<void()>& read) {
  try {
    read();
    return true;
  } catch (const Error& error) {
    report(place.substr(std::min(error.offset().value_or(0), place.size())), error.what());
    return false;
  }
}

std::optional<std::string> Source::valueOf(Field field, std::span<const std::string_view> lines,
                                           const MessageFile& file) {
  try {
    return tidyValue(field, joinLines(lines), file);
  } catch (const Error& error) {
    size_t offset = error.offset().value_or(0);
    for (; lines.size() > 1 && offset > lines[0].size(); lines = lines.subspan(1)) {
      offset -= lines[0].size() + 1;
    }
    const std::string_view rest = lines[0].substr(std::min(offset, lines[0].size()));
    report(rest.substr(0, rest.find_first_of(" }", 1)), error.what());
    return std::nullopt;
  }
}

bool Source::readFirstLine(std::string_view line, TextKind kind) {
  const bool isPatch = kind == TextKind::Patch;
  const TextKind found = kindOfText(line);
  if (found != kind) {
    const std::string_view what = isPatch ? "a patch of messages" : "the text of an MSBT file";
    report(line, format("{} starts with the line 'MSBT {}1'{}", what, isPatch ? "patch " : "",
                        found == TextKind::Patch ? "; this is a patch, so apply it" : ""));
    return false;
  }
  std::string_view version = line;
  takeWord(version, "MSBT");
  takeWord(version, "patch");
  if (version == "1") return true;
  report(line, version.empty() ? "this line must end with the version, which is 1"
                               : format("this is version {}, and this Linkwright reads version 1",
                                        quoted(version)));
  return false;
}

void Source::readValue(std::string_view line, TypedValues& values) {
  if (line.starts_with('|')) {
    line.remove_prefix(1);
    for (const std::string_view gap : {" ", "\t", "\u00A0"}) {
      if (!line.starts_with(gap)) continue;
      line.remove_prefix(gap.size());
      break;
    }
    values[Text].push_back(line);
    return;
  }
  const std::optional<Setting> setting = settingOf(line);
  for (const Field field : {Attribute, Style, Id}) {
    if (!setting || !equalIgnoringCase(setting->key, kFieldNames[field])) continue;
    if (!values[field].empty()) report(line, format("this has two {}s", kFieldNames[field]));
    values[field] = {setting->value};
    return;
  }
  const std::string hint =
      setting ? didYouMean(setting->key, std::span(kFieldNames).subspan(1)) : "";
  report(line,
         "each line of a message starts with |, unless it sets its attribute, style or id" + hint);
}

void Source::readLine(std::string_view line, TextKind kind, std::vector<Block>& blocks) {
  std::string_view rest = line;
  Block opened{line};
  for (const std::string_view verb : {"Edit", "Add", "Remove", "Header"}) {
    if (opened.verb.empty() && kind == TextKind::Patch && takeWord(rest, verb)) opened.verb = verb;
  }
  if (rest.starts_with('[')) {
    const size_t close = std::min(rest.find(']'), rest.size());
    if (close == rest.size()) report(line, "this label has no closing ]");
    opened.label = trimBlanks(rest.substr(1, close - 1));
    rest = skipBlanks(rest.substr(std::min(close + 1, rest.size())));
    if (!rest.empty()) report(rest, "a label has a line to itself; start the next one with |");
  }
  if (opened.label || !opened.verb.empty()) {
    opened.rest = rest;
    blocks.push_back(std::move(opened));
    return;
  }
  Block& block = blocks.back();
  if (block.label) {
    const bool isGuard = kind == TextKind::Patch && takeWord(rest, "was");
    readValue(rest, isGuard ? block.guards : block.values);
  } else if (const std::optional<Setting> setting = settingOf(line); setting && line[0] != '|') {
    block.settings.push_back(*setting);
  } else {
    report(line, kind == TextKind::Patch
                     ? "expected a step: Edit, Add or Remove, and a label in brackets"
                     : "expected a setting such as 'Encoding = UTF-16', or a label in brackets");
  }
}

std::vector<Block> Source::readBlocks(TextKind kind) {
  std::string_view rest = withoutMark(text_);
  const std::string_view first = takeCode(rest);
  if (!readFirstLine(first, kind)) return {};
  std::vector<Block> blocks = {{first}};
  for (std::string_view line; errorCount_ < kMostErrors && !(line = takeCode(rest)).empty();) {
    readLine(line, kind, blocks);
  }
  return blocks;
}

std::string joinLines(std::span<const std::string_view> lines) {
  std::string joined;
  for (const std::string_view line : lines) joined.append(line) += '\n';
  if (!joined.empty()) joined.pop_back();
  return joined;
}

void printValue(std::string& out, std::string_view prefix, Field field, std::string_view value) {
  if (field != Text) {
    out += format("{}{} = {}\n", prefix, kFieldNames[field], value.empty() ? "none" : value);
    return;
  }
  for (size_t at = 0; at <= value.size();) {
    const std::string_view line = value.substr(at, value.find('\n', at) - at);
    out.append(prefix).append(line.empty() ? "|" : "| ").append(line) += '\n';
    at += line.size() + 1;
  }
}

void printValues(std::string& out, std::string_view prefix, const Values& values) {
  for (const Field field : kFields) {
    if (field == Text || !values[field].empty()) printValue(out, prefix, field, values[field]);
  }
}

}  // namespace lw::msbt
