#include "formats/xlink/edit/setter.h"

#include <utility>

#include "base/error.h"
#include "formats/xlink/check/linter.h"
#include "formats/xlink/edit/edit_check.h"
#include "formats/xlink/edit/field_editor.h"
#include "formats/xlink/edit/query.h"
#include "formats/xlink/global_count.h"
#include "formats/xlink/text/literals.h"

namespace lw::xlink {
namespace {

// A shell has taken the quotes from a string, unless the user went to some trouble.
std::string spellValue(std::string_view value, bool isText) {
  return isText && !value.starts_with('"') && value != "unset" ? stringText(value)
                                                               : std::string(value);
}

// Calls `read` with an editor that reads `value`. Errors are placed in the value as it was given.
template <typename Read>
void readValue(Draft& draft, std::string_view value, bool isText, Diagnostics& diagnostics,
               Read read) {
  const std::string text = spellValue(value, isText);
  TokenReader in(text, draft.store(), draft.encoding(), diagnostics);
  if (in.at(TokenKind::End)) in.error({}, "the value is empty");
  bool seen = false;
  in.readToEnd([&] {
    if (std::exchange(seen, true)) in.unexpected("the end of the value");
    read(FieldEditor(in, draft, false));
  });
}

// A curve reads a property. Its user lists the local ones, and counts the global ones.
std::optional<Scope> scopeReadBy(const FieldValue& value, const Store& store) {
  if (!value.param || value.param->kind != ValueKind::Curve) return std::nullopt;
  return store.curves[value.param->data].property.scope;
}

}  // namespace

Setter::Outcome Setter::set(std::string_view path, std::string_view value) {
  const Path parsed = parsePath(path, PathEnd::AtEndOfText);
  if (!parsed.field)
    throw Error(path.size(), "a path to set ends with a field, as in User/Key:Volume");
  Outcome outcome;
  size_t count = 1;
  if (parsed.startsWithSection(kDefinesSection)) {
    outcome.diagnostics = setDefault(parsed, value);
  } else {
    const std::vector<Selected> matches = selectHaving(parsed);
    count = matches.size();
    if (!setIfHarmless(matches, *parsed.field, value))
      outcome.diagnostics = setAndCheck(matches, *parsed.field, value);
  }
  if (parsed.isWild()) outcome.count = count;
  removeRepeats(outcome.diagnostics);
  return outcome;
}

Diagnostics Setter::setDefault(const Path& path, std::string_view value) {
  const size_t list = defineListOf(path);
  const FieldName& name = path.field.value();
  const Database before = {draft_->module(), draft_->defines()};
  Database after = before;
  ParamDefines& defines = after.defines;
  const Param define = defines.group(list)[findDefinition(defines, list, name, draft_->store())];
  Diagnostics diagnostics;
  readValue(*draft_, value, define.kind == ValueKind::String, diagnostics,
            [&](FieldEditor editor) { editor.assignDefault(defines, list, name); });
  if (countErrors(diagnostics) > 0) return diagnostics;
  checkEdited(before, after, {}, format_, draft_->store(), diagnostics);
  if (countErrors(diagnostics) == 0) draft_->setDefines(std::move(defines));
  return diagnostics;
}

// Those of the path's matches that have its field.
std::vector<Selected> Setter::selectHaving(const Path& path) {
  const FieldName& name = path.field.value();
  Diagnostics unused;
  TokenReader nothing("", draft_->store(), draft_->encoding(), unused);
  FieldEditor asker(nothing, *draft_, false);
  std::vector<Selected> matches = draft_->select(path);
  const Selected first = matches.front();
  std::erase_if(matches, [&](Selected at) { return !asker.has(at, name); });
  if (matches.empty()) throw Error(name.offset, asker.assign(first, name).value_or(""));
  return matches;
}

NodeField Setter::fieldOf(Selected at, const FieldName& name) {
  return findField(draft_->tree(at.user), at.node, name, draft_->defines(), draft_->store())
      .value();
}

// The checks find nothing in a user that has only this.
bool Setter::isHarmless(const Param& param) const {
  Store& store = draft_->store();
  User alone;
  alone.params = store.intern(std::span(&param, 1));
  Linter found(Severity::Warning);
  lintNumbers(alone, {}, store, found);
  lintWarnings(alone, format_.module, store, found);
  return found.empty();
}

// If the value can bear on nothing else in any of the users. Otherwise it changes nothing.
bool Setter::setIfHarmless(std::span<const Selected> matches, const FieldName& name,
                           std::string_view value) {
  Draft& draft = *draft_;
  std::vector<std::pair<NodeField, FieldValue>> values;
  for (const Selected at : matches) {
    const NodeField field = fieldOf(at, name);
    if (field.spec != nullptr && !isFreeField(field)) return false;
    const Node& node = draft.tree(at.user)[at.node];
    Diagnostics diagnostics;
    FieldValue read;
    readValue(draft, value, takesText(node, field, draft.defines()), diagnostics,
              [&](FieldEditor editor) { read = editor.read(at, name); });
    const Store& store = draft.store();
    const bool losesGlobal = scopeReadBy(getField(node, field, store), store) == Scope::Global;
    if (!diagnostics.empty() || (losesGlobal && isOfD_.value_or(true)) ||
        scopeReadBy(read, store) || (read.param && !isHarmless(*read.param))) {
      return false;
    }
    values.emplace_back(field, read);
  }
  for (size_t i = 0; i < matches.size(); ++i) {
    setField(draft.edit(matches[i].user)[matches[i].node], values[i].first, values[i].second,
             draft.defines(), draft.store());
  }
  return true;
}

Diagnostics Setter::setAndCheck(std::span<const Selected> matches, const FieldName& name,
                                std::string_view value) {
  Draft& draft = *draft_;
  std::vector<size_t> users;
  Database before = {draft.module(), draft.defines()};
  Database after = before;
  for (const Selected at : matches) {
    if (!users.empty() && users.back() == at.user) continue;
    users.push_back(at.user);
    before.users.push_back(draft.user(at.user));
  }
  const auto keep = [&](Database& version) {
    for (size_t i = 0; i < users.size(); ++i)
      draft.replaceUser(users[i], std::move(version.users[i]));
  };

  Diagnostics diagnostics;
  try {
    for (const Selected at : matches) {
      if (countErrors(diagnostics) > 0) break;
      const Tree& tree = draft.tree(at.user);
      if (!tree.isAttached(at.node)) continue;
      readValue(draft, value, takesText(tree[at.node], fieldOf(at, name), draft.defines()),
                diagnostics, [&](FieldEditor editor) { editor.assign(at, name); });
    }
    if (countErrors(diagnostics) == 0) {
      std::vector<Draft::Edited> edited;
      for (const size_t user : users) {
        Places& places = edited.emplace_back(Draft::Edited{after.users.size()}).places;
        after.users.push_back(draft.user(user, &places));
      }
      checkEdited(before, after, edited, format_, draft.store(), diagnostics);
      settleCounts(after, before, isOfD_, draft.store());
    }
  } catch (...) {
    keep(before);
    throw;
  }
  keep(countErrors(diagnostics) == 0 ? after : before);
  return diagnostics;
}

}  // namespace lw::xlink
