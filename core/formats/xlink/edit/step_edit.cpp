// Edit and EditAll.

#include <algorithm>

#include "base/error.h"
#include "base/format.h"
#include "formats/xlink/edit/query.h"
#include "formats/xlink/edit/step_runner.h"

namespace lw::xlink {
namespace {

// Leaves a block whose next field the node lacks. Its value cannot be read without knowing its
// type.
struct LacksField {
  FieldName name;
  std::string reason;
};

}  // namespace

void StepRunner::replaceDefines(ParamDefines defines) {
  for (std::string& loss : draft_.setDefines(std::move(defines))) in_.warn(step_, std::move(loss));
}

void StepRunner::editDefines(const Path& path) {
  const size_t list = defineListOf(path);
  ParamDefines defines = draft_.defines();
  in_.block([&] {
    const FieldName name = fields_.parseName();
    in_.expectAssign();
    fields_.assignDefault(defines, list, name);
  });
  replaceDefines(std::move(defines));
}

// Reads one "Field == value", and keeps the matches for which it is true.
void StepRunner::filter(std::vector<Selected>& matches) {
  const FieldName name = fields_.parseName();
  const Span nameSpan = in_.since({name.offset});
  const bool equal = in_.accept(TokenKind::Equal);
  if (!equal) in_.expect(TokenKind::NotEqual, "== or !=");
  const TokenReader::Position value = in_.position();
  std::optional<TokenReader::Position> end;
  const Selected first = matches.front();
  const size_t errors = in_.errorCount();
  std::erase_if(matches, [&](Selected at) {
    in_.moveTo(value);
    const std::optional<bool> holds = fields_.holds(at, name);
    if (in_.errorCount() > errors) throw SyntaxError();
    if (holds) end = in_.position();
    return holds != equal;
  });
  if (!end)
    in_.fail(nameSpan, "nothing here has this field; " + fields_.assign(first, name).value_or(""));
  in_.moveTo(*end);
  if (matches.empty()) in_.fail(in_.since(nameSpan), "nothing matches this");
}

// Gives the first field that the node lacks, and why; it then has changed nothing.
std::optional<std::pair<FieldName, std::string>> StepRunner::editOne(Selected at) {
  const NodeContent before = draft_.tree(at.user)[at.node];
  std::vector<std::string> given;
  bool restructured = false;
  try {
    in_.block([&] {
      const FieldName name = fields_.parseName();
      const Span span = in_.since({name.offset});
      const std::string whole = format("{}{}:{}", name.quoted ? "\"" : "", name.name, name.member);
      if (std::ranges::count(given, whole) > 0)
        in_.fail(span, format("{} is given twice", quoted(name.name)));
      given.push_back(whole);
      in_.expectAssign();
      if (std::optional<std::string> reason = fields_.assign(at, name)) {
        if (restructured) in_.fail(span, *reason);
        throw LacksField{name, std::move(*reason)};
      }
      restructured = restructured || name.name == kBodyField || name.name == kGuidField;
    });
    return std::nullopt;
  } catch (LacksField& lacks) {
    if (before != draft_.tree(at.user)[at.node]) {
      static_cast<NodeContent&>(edit(at.user)[at.node]) = before;
      edit(at.user).relabel(at.node);
    }
    return std::pair(std::move(lacks.name), std::move(lacks.reason));
  }
}

void StepRunner::runEdit(bool all) {
  const Path path = parsePath();
  if (path.startsWithSection(kDefinesSection)) {
    editDefines(path);
    return;
  }
  std::vector<Selected> matches = all ? draft_.select(path) : std::vector{draft_.selectOne(path)};
  if (all && in_.acceptWord("where")) {
    do {
      filter(matches);
    } while (in_.acceptWord("and"));
  }

  // EditAll passes over whatever lacks one of its fields.
  const TokenReader::Position block = in_.position();
  const size_t errors = in_.errorCount();
  std::vector<std::pair<FieldName, std::string>> lacked;
  size_t count = 0;
  TokenReader::Position end = block;
  for (const Selected at : matches) {
    if (in_.errorCount() > errors) break;
    const auto lacksIt = [&](const auto& field) { return !fields_.has(at, field.first); };
    if (std::ranges::any_of(lacked, lacksIt)) continue;
    in_.moveTo(block);
    if (auto lacks = editOne(at)) {
      lacked.push_back(std::move(*lacks));
    } else {
      ++count;
      end = in_.position();
    }
  }
  in_.moveTo(end);
  if (count == 0) {
    in_.skipBlock();
    const auto& [name, reason] = lacked.back();
    in_.error({name.offset, static_cast<uint32_t>(name.name.size())}, reason);
  }
  if (all) result_.counts.emplace_back(step_, count);
}

}  // namespace lw::xlink
