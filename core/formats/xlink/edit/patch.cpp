#include "formats/xlink/edit/patch.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/format.h"
#include "formats/xlink/check/user_checker.h"
#include "formats/xlink/edit/query.h"
#include "formats/xlink/edit/step_runner.h"
#include "formats/xlink/text/brace_repair.h"
#include "formats/xlink/words.h"

namespace lw::xlink {
namespace {

// Checks what was edited, and hands it over if it has no errors.
void finish(const Draft& draft, const Database& before, const Format& format, EditResult& result) {
  if (countErrors(result.diagnostics) > 0) return;
  const Store& store = draft.store();
  std::vector<Draft::Edited> edited;
  Database after = draft.finish(&edited);
  if (after.defines != before.defines) {
    for (const Finding& finding : findDefineErrors(after.defines, format, store, &before)) {
      result.diagnostics.push_back({finding.severity, {0, 1}, finding.message});
    }
  }
  const UserChecker checker(format, &before, store);
  for (const auto& [index, places] : edited) {
    const User& user = after.users[index];
    for (const Finding& finding : checker.check(user, UserChecker::Warnings::New)) {
      result.diagnostics.push_back(
          {finding.severity,
           {places[finding.part.kind][finding.part.index], 1},
           lw::format("{}: {}", describePlace(user, finding.part, store), finding.message)});
    }
  }
  if (countErrors(result.diagnostics) == 0) result.database = std::move(after);
}

// A block that is read once for each match says the same each time.
void removeRepeats(Diagnostics& diagnostics) {
  sortByPlace(diagnostics);
  const auto repeats =
      std::ranges::unique(diagnostics, [](const Diagnostic& a, const Diagnostic& b) {
        return a.span.offset == b.span.offset && a.message == b.message;
      });
  diagnostics.erase(repeats.begin(), repeats.end());
}

class PatchReader {
 public:
  PatchReader(std::string_view text, Draft& draft, EditResult& result, OnMismatch onMismatch)
      : in_(text, draft.store(), draft.encoding(), result.diagnostics),
        draft_(draft),
        steps_(in_, draft, result, onMismatch) {}

  void read() {
    if (in_.at(TokenKind::End)) in_.error({}, "there is nothing in this file");
    bool seen = false;
    in_.readToEnd([&] {
      if (std::exchange(seen, true)) in_.unexpected("the end of the patch");
      const Span heading = in_.token().span;
      if (!in_.acceptWord("Patch"))
        abandon(heading, "this is not a patch, which starts with 'Patch {'");
      in_.block([&] { readItem(); });
      if (!versionSeen_) abandon(heading, std::string(kVersionFirst));
      if (in_.errorCount() == 0) steps_.checkRemovals();
    });
  }

 private:
  static constexpr std::string_view kVersionFirst = "a patch must start with 'Version = 1'";

  [[noreturn]] void abandon(Span span, std::string message) {
    in_.error(span, std::move(message));
    throw TooManyErrors();
  }

  void readItem() {
    const Span start = in_.token().span;
    if (!std::exchange(versionSeen_, true)) {
      if (!in_.acceptWord("Version")) abandon(start, std::string(kVersionFirst));
      in_.expectAssign();
      if (const auto version = in_.integer<int32_t>("Version"); version != kPatchVersion) {
        abandon(in_.previous().span,
                format("this patch is version {}, and this Linkwright reads only "
                       "version {}; get a newer one",
                       version, kPatchVersion));
      }
    } else if (in_.acceptWord("ModuleType")) {
      in_.expectAssign();
      const size_t module = in_.choice(words::kModules, "a ModuleType");
      if (static_cast<Module>(module) != draft_.module()) {
        abandon(in_.previous().span,
                format("this patch is for {}, but the database is {}", words::kModules[module],
                       words::of(words::kModules, draft_.module())));
      }
    } else {
      steps_.runStep();
    }
  }

  TokenReader in_;
  Draft& draft_;
  StepRunner steps_;
  bool versionSeen_ = false;
};

// A shell has taken the quotes from a string, unless the user went to some trouble.
std::string spellValue(std::string_view value, bool isText) {
  return isText && !value.starts_with('"') && value != "unset" ? stringText(value)
                                                               : std::string(value);
}

// Calls `assign` with an editor that reads `value`. Errors are placed in the value as it was given.
template <typename Assign>
void assignValue(Draft& draft, std::string_view value, bool isText, EditResult& result,
                 Assign assign) {
  const std::string text = spellValue(value, isText);
  TokenReader in(text, draft.store(), draft.encoding(), result.diagnostics);
  if (in.at(TokenKind::End)) in.error({}, "the value is empty");
  bool seen = false;
  in.readToEnd([&] {
    if (std::exchange(seen, true)) in.unexpected("the end of the value");
    assign(FieldEditor(in, draft, false));
  });
}

size_t setDefault(Draft& draft, const Path& path, std::string_view value, EditResult& result) {
  const size_t list = defineListOf(path);
  ParamDefines defines = draft.defines();
  const Param define =
      defines.group(list)[findDefinition(defines, list, *path.field, draft.store())];
  assignValue(draft, value, define.kind == ValueKind::String, result,
              [&](FieldEditor editor) { editor.assignDefault(defines, list, *path.field); });
  draft.setDefines(std::move(defines));
  return 1;
}

size_t setFields(Draft& draft, const Path& path, std::string_view value, EditResult& result) {
  const FieldName& name = *path.field;
  Diagnostics unused;
  TokenReader nothing("", draft.store(), draft.encoding(), unused);
  FieldEditor asker(nothing, draft, false);
  std::vector<Selected> matches = draft.select(path);
  const Selected first = matches.front();
  std::erase_if(matches, [&](Selected at) { return !asker.has(at, name); });
  if (matches.empty()) throw Error(name.offset, asker.assign(first, name).value_or(""));

  for (const Selected at : matches) {
    if (countErrors(result.diagnostics) > 0) break;
    const Tree& tree = draft.tree(at.user);
    if (!tree.isAttached(at.node)) continue;
    const NodeField field = *findField(tree, at.node, name, draft.defines(), draft.store());
    assignValue(draft, value, takesText(tree[at.node], field, draft.defines()), result,
                [&](FieldEditor editor) { editor.assign(at, name); });
  }
  return matches.size();
}

}  // namespace

bool looksLikePatch(std::string_view text) {
  Lexer lexer(text);
  if (lexer.text() != "Patch") return false;
  lexer.advance();
  return lexer.token().kind == TokenKind::OpenBrace || lexer.text() == "Version";
}

EditResult applyPatch(std::string_view patch, const Database& database, const Format& format,
                      Store& store, OnMismatch onMismatch) {
  EditResult applied = parseRepairingBraces(patch, false, [&](std::string_view text) {
    EditResult result;
    Draft draft(database, format.encoding, store);
    PatchReader(text, draft, result, onMismatch).read();
    finish(draft, database, format, result);
    return result;
  });
  removeRepeats(applied.diagnostics);
  if (countErrors(applied.diagnostics) > 0) applied.database.reset();
  return applied;
}

EditResult setByPath(std::string_view path, std::string_view value, const Database& database,
                     const Format& format, Store& store) {
  const Path parsed = parsePath(path, PathEnd::AtEndOfText);
  if (!parsed.field)
    throw Error(path.size(), "a path to set ends with a field, as in User/Key:Volume");
  EditResult result;
  Draft draft(database, format.encoding, store);
  const size_t count = parsed.startsWithSection(kDefinesSection)
                           ? setDefault(draft, parsed, value, result)
                           : setFields(draft, parsed, value, result);
  if (parsed.isWild()) result.counts.emplace_back(Span(), count);
  finish(draft, database, format, result);
  removeRepeats(result.diagnostics);
  return result;
}

}  // namespace lw::xlink
