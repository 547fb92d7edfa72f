// Writes the inspector's changes to the text.

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/format.h"
#include "formats/xlink/assist/inspection.h"
#include "formats/xlink/assist/snippets.h"
#include "formats/xlink/text/characters.h"
#include "formats/xlink/text/literals.h"
#include "formats/xlink/text/parser.h"

namespace lw::xlink::assist {
namespace {

const Field* findIn(const std::vector<Field>& fields, std::string_view id) {
  for (const Field& field : fields) {
    if (field.id == id) return &field;
    if (const Field* member = findIn(field.members, id)) return member;
  }
  return nullptr;
}

const Field& findById(const std::optional<Inspection>& inspection, std::string_view id) {
  for (size_t i = 0; inspection && i < inspection->groups.size(); ++i) {
    if (const Field* field = findIn(inspection->groups[i].fields, id)) return *field;
  }
  throw Error(format("there is no {} here any more", quoted(id)));
}

[[noreturn]] void refuse(const Field& field, std::string_view value) {
  throw Error(format("{} is not a value for {}", quoted(value), field.name));
}

// It must be one value, so that it cannot end its block or add to it.
std::string spellCode(const Field& field, std::string_view value) {
  const bool points = field.list == List::CurveFields && field.name == "Points";
  const bool selection = field.id == kSelectionId;
  std::string wrapped = format("U {{ UserParams {{ P = {} }} }}", value);
  if (points) wrapped = format("U {{ UserParams {{ P = CURVE {{ Points = {{ {} }} }} }} }}", value);
  if (selection) wrapped = format("U {{ AssetCallTables {{ {} => K[0] }} }}", value);
  const Syntax syntax(wrapped, PageKind::User);
  const auto braces = [](std::string_view text) {
    size_t count = 0;
    for (Lexer lexer(text); lexer.token().kind != TokenKind::End; lexer.advance()) {
      const TokenKind kind = lexer.token().kind;
      if (kind == TokenKind::OpenBrace || kind == TokenKind::CloseBrace) ++count;
    }
    return count;
  };
  if (value.empty() || braces(value) > 0 || !syntax.items().front().closed) refuse(field, value);
  if (points) {
    std::string lines;
    for (const Item* point : syntax.itemsIn(List::Points)) {
      lines += (lines.empty() ? "" : "\n") + spell(syntax, point->first, point->end);
    }
    if (lines.empty()) refuse(field, value);
    return block("", lines).substr(1);
  }
  const Item& item = syntax.items().back();
  if (syntax.items().size() != 3 || (!selection && item.value == kNone)) refuse(field, value);
  return selection ? spell(syntax, item.first, item.name - 1) : spell(syntax, item.value, item.end);
}

void requireFinite(const Field& field, std::string_view value) {
  for (Lexer lexer(value); lexer.token().kind != TokenKind::End; lexer.advance()) {
    if (const std::optional<Float> real = realOf(lexer.text());
        real && !std::isfinite(real->value())) {
      throw Error(format("{} must be a finite number, not {}", field.name, lexer.text()));
    }
  }
}

// A random or a curve that gives much what the field gives now.
std::string spellVarying(const Syntax& syntax, const Field& field, bool isRandom) {
  std::string low = realOf(field.value.value_or("")) ? *field.value : *field.fallback;
  std::string high = low;
  if (field.random) {
    low = shortFloatText(Float::of(field.random->summary.least));
    high = shortFloatText(Float::of(field.random->summary.greatest));
  } else if (field.curve && !field.curve->points.empty()) {
    const auto [least, greatest] = std::ranges::minmax(
        field.curve->points, {}, [](const CurvePoint& point) { return point.y.value(); });
    low = shortFloatText(least.y);
    high = shortFloatText(greatest.y);
  }
  return isRandom ? randomText(low, high) : curveText(someProperty(syntax), low, high);
}

std::string spellValue(const Syntax& syntax, const Field& field, std::string_view value) {
  if (field.type == FieldType::String) {
    return holdsParams(field.list) ? stringText(value) : nameText(value);
  }
  value = trimSpaces(value);
  requireFinite(field, value);
  if (field.varies && (value == "RANDOM" || value == "CURVE")) {
    return spellVarying(syntax, field, value == "RANDOM");
  }
  if (const std::optional<Float> real = realOf(value); real && field.type == FieldType::Float) {
    return shortFloatText(*real);
  }
  const Literal number = classify(value);
  if (field.type == FieldType::Flags && number.isInteger() && number.integer >= 0 &&
      number.integer <= int64_t{kNone}) {
    return bitsText(static_cast<uint32_t>(number.integer));
  }
  return spellCode(field, value);
}

TextChange addField(const Syntax& syntax, const Item& owner, const Field& field,
                    const std::string& line, const Context& context) {
  if (field.holder == nullptr) {
    const bool user = field.list == List::UserParams;
    return insertField(syntax, owner, user ? "UserParams" : "OverwriteParams",
                       block(user ? "UserParams" : "OverwriteParams =", line));
  }
  if (!holdsParams(field.list)) return insertField(syntax, *field.holder, field.name, line);
  std::vector<std::string_view> order;
  for (const Param& define : context.definesOf(field.list))
    order.push_back(context.store[define.name]);
  return insertInOrder(syntax, *field.holder, order, field.name, line);
}

TextChanges unset(const Syntax& syntax, const Field& field) {
  if (!field.fallback) throw Error(format("{} cannot be left out", field.name));
  if (field.item == nullptr) return {};
  const Item& holder = *field.holder;
  const bool last = field.list == List::TriggerParams && syntax.children(holder).size() == 1 &&
                    syntax.text(syntax.span(holder)).find('#') == std::string_view::npos;
  return {removeItem(syntax, last ? holder : *field.item)};
}

// The first change is the one that holds the value.
TextChanges set(const Syntax& syntax, const Item& owner, const Field& field, std::string_view value,
                const Context& context) {
  if (field.value == value) return {};
  const std::string spelt = spellValue(syntax, field, value);
  if (field.id == kSelectionId) return {replaceTokens(syntax, owner.first, owner.name - 1, spelt)};
  const std::string line =
      format("{} = {}", holdsParams(field.list) ? nameText(field.name) : field.name, spelt);
  const Item* item = field.item;
  TextChanges changes;
  if (item == nullptr) {
    changes.push_back(addField(syntax, owner, field, line, context));
  } else if (item->value == kNone) {
    changes.push_back(replaceTokens(syntax, item->first, item->end, line));
  } else {
    changes.push_back(replaceTokens(syntax, item->value, item->end, spelt));
  }
  if (field.list == List::RandomFields && spelt == "Linear") {
    if (const Item* power = syntax.child(*field.holder, "Power")) {
      changes.push_back(removeItem(syntax, *power));
    }
  }
  return changes;
}

// The parser is the judge of values.
void requireValid(std::string_view text, const TextChange& change, const Context& context) {
  const std::string changed = applyChanges(text, {change});
  const ParsedUser parsed =
      parseUser(changed, context.defines, context.store, context.format.encoding);
  for (const Diagnostic& one : parsed.diagnostics) {
    if (one.severity == Severity::Error && one.span.offset >= change.span.offset &&
        one.span.offset < change.span.offset + change.text.size()) {
      throw Error(one.message);
    }
  }
}

}  // namespace

Rewrite setValues(std::string_view text, size_t offset, std::span<const FieldValue> values,
                  const Context& context) {
  Rewrite rewrite = {std::string(text)};
  for (const auto& [id, value] : values) {
    const Syntax syntax(rewrite.text, PageKind::User);
    const std::optional<Inspection> inspection = inspect(syntax, offset, context);
    const Field& field = findById(inspection, id);
    const TextChanges changes =
        value ? set(syntax, *inspection->item, field, *value, context) : unset(syntax, field);
    if (value && !changes.empty()) requireValid(rewrite.text, changes.front(), context);
    if (rewrite.summary.empty()) {
      rewrite.summary = (value ? "Set " : "Unset ") + field.name;
    } else {
      rewrite.summary += ", " + field.name;
    }
    // Every change is after the start of the item.
    offset = inspection->outline.span.offset;
    rewrite.text = applyChanges(rewrite.text, changes);
  }
  return rewrite;
}

}  // namespace lw::xlink::assist
