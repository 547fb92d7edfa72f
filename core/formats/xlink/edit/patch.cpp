#include "formats/xlink/edit/patch.h"

#include <utility>

#include "base/format.h"
#include "formats/xlink/edit/edit_check.h"
#include "formats/xlink/edit/step_runner.h"
#include "formats/xlink/text/brace_repair.h"
#include "formats/xlink/words.h"

namespace lw::xlink {
namespace {

// Checks what was edited, and hands it over if it has no errors.
void finish(const Draft& draft, const Database& before, const Format& format, EditResult& result) {
  if (countErrors(result.diagnostics) > 0) return;
  std::vector<Draft::Edited> edited;
  Database after = draft.finish(&edited);
  checkEdited(before, after, edited, format, draft.store(), result.diagnostics);
  if (countErrors(result.diagnostics) == 0) result.database = std::move(after);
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

}  // namespace lw::xlink
