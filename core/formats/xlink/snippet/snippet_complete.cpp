// Makes a whole database around a snippet, so that the usual parser and checker can judge it.

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/format.h"
#include "base/index_of.h"
#include "base/spelling.h"
#include "formats/xlink/edit/path.h"
#include "formats/xlink/file/database_model.h"
#include "formats/xlink/snippet/snippet.h"
#include "formats/xlink/snippet/snippet_survey.h"
#include "formats/xlink/text/lexer.h"
#include "formats/xlink/text/literals.h"
#include "formats/xlink/text/printer.h"
#include "formats/xlink/words.h"

namespace lw::xlink {
namespace {

// Every SLink database has exactly these, whatever a snippet uses.
constexpr std::string_view kSoundUserDefines = R"(ParamDefines { SystemUserParams {
  GroupName = "" DistanceParamSetName = "" LimitType = 0x0 PlayableLimitNum = -1
  Priority = 0.5 DopplerFactor = -1.0 ArrangeGroupParams = <custom> BitFlag = 0
} })";

constexpr auto kEffectParams = words::list(
    "Scale", "Matrix", "RotateSource", "Clip", "EmissionRate", "PositionX", "PositionY",
    "PositionZ", "RotationX", "RotationY", "RotationZ", "Red", "Green", "Blue", "Alpha");

Module guessModule(const SnippetSurvey& survey, const Store& store) {
  for (const std::vector<SnippetSurvey::Use>& uses : survey.uses) {
    for (const SnippetSurvey::Use& use : uses) {
      if (contains(kEffectParams, store[use.define.name])) return Module::ELink;
    }
  }
  return Module::SLink;
}

const Game& gameOf(Module module, std::optional<uint32_t> version) {
  if (!version) return totk();
  for (const Game& game : games()) {
    if (versionIn(game, module) == *version) return game;
  }
  throw Error(lw::format("no game that this release of Linkwright knows has {} version {}",
                         words::of(words::kModules, module), *version));
}

ParamDefines readDefines(std::string_view text, Store& store) {
  if (text.empty()) return {};
  ParsedDefines parsed = parseDefines(text, store, Encoding::Utf8);
  if (countErrors(parsed.diagnostics) > 0) {
    throw Error("the definitions that come with this snippet are damaged: " +
                parsed.diagnostics.front().message);
  }
  return std::move(parsed.defines);
}

// Beside carried definitions, a parameter that has none may be misspelt or merely new.
ParamDefines supplyDefines(const Snippet& snippet, const SnippetSurvey& survey, Module module,
                           Store& store, Diagnostics& diagnostics) {
  constexpr std::array<size_t, 3> kOpenLists = {1, 3, 4};
  ParamDefines defines = readDefines(snippet.defines, store);
  if (module == Module::SLink && defines.systemUserCount == 0) {
    for (const Param& define : readDefines(kSoundUserDefines, store).user)
      defines.append(0, define);
  }
  for (size_t group = 0; group < kOpenLists.size(); ++group) {
    std::vector<std::string_view> known;
    for (const Param& define : defines.group(kOpenLists[group]))
      known.push_back(store[define.name]);
    for (const auto& [define, span] : survey.uses[group]) {
      const std::string_view name = store[define.name];
      if (contains(known, name)) continue;
      defines.append(kOpenLists[group], define);
      if (snippet.defines.empty()) continue;
      diagnostics.push_back({Severity::Warning, span,
                             lw::format("this snippet has no definition of {} to check it by{}",
                                        lw::quoted(name), didYouMean(name, known))});
    }
  }
  return defines;
}

// The blocks around a snippet's text. They are indented, as that is how a missing brace is found.
class Frame {
 public:
  Frame(std::string head, const Snippet& snippet, const SnippetSurvey& survey, const Store& store)
      : whole_(std::move(head)) {
    const std::string user = snippet.user.empty() ? "Snippet" : snippet.user;
    const bool isHash = classify(user).kind == LiteralKind::Hex;
    const std::array<std::string, 5> headings = {"Users", isHash ? user : stringText(user),
                                                 "AssetCallTables", "Snippet[0xffffffff]",
                                                 "Execute = Asset"};
    for (const std::string& heading : std::span(headings).first(static_cast<size_t>(survey.level)))
      open(heading);
    linesBefore_ = static_cast<int>(std::ranges::count(whole_, '\n'));
    for (std::string_view rest = snippet.text; !rest.empty();) {
      const size_t from = snippet.text.size() - rest.size();
      const std::string_view line = takeLine(rest);
      add(line);
      lines_.push_back({from, whole_.size() - 1 - line.size(), line.size()});
    }
    while (depth_ > kInUser) close();
    if (survey.level >= SnippetLevel::Sections) addRestOfUser(survey, store);
    while (depth_ > 0) close();
  }

  std::string& whole() { return whole_; }

  bool holds(size_t offset) const {
    return !lines_.empty() && offset >= lines_.front().inWhole &&
           offset <= lines_.back().inWhole + lines_.back().length;
  }

  // A user's page starts with the comments above it.
  std::vector<int> findLineShifts(Store& store) const {
    LineFinder lines(whole_);
    std::vector<int> shifts;
    size_t from = 0;
    for (const UserSource& user : parseText(whole_, store, {.headingsOnly = true}).users) {
      const Span page = Excerpt::around(whole_, user.span, from).span;
      shifts.push_back(static_cast<int>(lines.position(page.offset).line) - 1 - linesBefore_);
      from = page.end();
    }
    return shifts;
  }

  // From an offset in the whole to the nearest in the snippet's text.
  size_t unframe(size_t offset) const {
    const auto after = std::ranges::upper_bound(lines_, offset, {}, &Line::inWhole);
    if (after == lines_.begin()) return 0;
    const Line& line = *std::prev(after);
    return line.inSnippet + std::min(offset - line.inWhole, line.length);
  }

  // A message may end with a line of the whole.
  std::string unframe(const std::string& message) const {
    constexpr std::string_view kLead = "before line ";
    const size_t at = message.rfind(kLead);
    if (at == std::string::npos) return message;
    const char* end = message.data() + message.size();
    int line = 0;
    if (std::from_chars(message.data() + at + kLead.size(), end, line).ptr != end) return message;
    line -= linesBefore_;
    const bool isBeyond = std::cmp_greater(line, lines_.size());
    return message.substr(0, at) + (isBeyond ? "at the end" : lw::format("{}{}", kLead, line));
  }

 private:
  static constexpr size_t kInUser = 2;

  struct Line {
    size_t inSnippet;
    size_t inWhole;
    size_t length;
  };

  // A part of a user is not at fault for what it does not show.
  void addRestOfUser(const SnippetSurvey& survey, const Store& store) {
    open("LocalProperties");
    for (const StringId name : survey.localProperties) add(stringText(store[name]));
    close();
    open("AssetCallTables");
    for (const SnippetSurvey::Reference& table : survey.absentTables)
      add(table.text + " { Execute = Asset { } }");
    close();
  }

  void add(std::string_view line) {
    whole_ += line.empty() ? "\n" : indentLines(line, std::string(2 * depth_, ' '), "\n");
  }

  void open(const std::string& heading) {
    add(heading + " {");
    ++depth_;
  }

  void close() {
    --depth_;
    add("}");
  }

  std::string whole_;
  std::vector<Line> lines_;
  int linesBefore_ = 0;
  size_t depth_ = 0;
};

// Inferred types and stand-ins for call tables are good enough to read by, but not for a game.
std::string copyPathOf(const Snippet& snippet, const SnippetSurvey& survey,
                       std::span<const User> users, const Store& store) {
  if (!snippet.module || !snippet.version || snippet.defines.empty() || users.size() != 1)
    return "";
  std::string user = userStep(users.front(), store);
  if (survey.level == SnippetLevel::Users) return user;
  const std::vector<CallTable>& tables = users.front().tables;
  if (survey.level != SnippetLevel::Tables || !survey.absentTables.empty() || tables.empty())
    return "";
  const bool isAlone = tables.front().descendants + 1 == tables.size();
  return user + "/" + (isAlone ? pathName(store[tables.front().key]) : "*");
}

}  // namespace

CompletedSnippet completeSnippet(const Snippet& snippet, const DatabaseFormat& format) {
  Store& store = format.store();
  const SnippetSurvey survey = surveySnippet(snippet.text, store);
  const ParsedText outline = parseText(
      survey.level == SnippetLevel::File ? std::string_view(snippet.text) : std::string_view(),
      store, {.headingsOnly = true});
  const bool tellsModule = outline.moduleType || !outline.isFragment();

  CompletedSnippet out;
  out.module = tellsModule ? outline.database.module : snippet.module;
  const Module module = out.module.value_or(guessModule(survey, store));
  out.game = &gameOf(module, snippet.version);
  std::string head = outline.moduleType ? "" : printMetadata(module, store);
  if (outline.isFragment()) {
    head += printDefines(supplyDefines(snippet, survey, module, store, out.diagnostics), store);
  }

  Frame frame(std::move(head), snippet, survey, store);
  const DatabaseModel loaded(format, TextFile{"snippet", frame.whole()}, {.edition = {out.game}});
  for (const Problem& problem : loaded.check({}, Scrutiny::Advice)) {
    const auto offset = static_cast<uint32_t>(problem.offset.value_or(0));
    if (problem.severity != Severity::Error && !frame.holds(offset)) continue;
    const size_t from = frame.unframe(offset);
    const size_t to = frame.unframe(Lexer(frame.whole(), offset).token().span.end());
    out.diagnostics.push_back({problem.severity,
                               {static_cast<uint32_t>(from), static_cast<uint32_t>(to - from)},
                               frame.unframe(problem.message)});
  }
  sortByPlace(out.diagnostics);
  if (countErrors(out.diagnostics) == 0) {
    out.copyPath = copyPathOf(snippet, survey, loaded.database().users, store);
    out.lineShifts = frame.findLineShifts(store);
  }
  out.text = std::move(frame.whole());
  return out;
}

}  // namespace lw::xlink
