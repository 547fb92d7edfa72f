#include "formats/xlink/assist/navigation.h"

#include <algorithm>

#include "formats/xlink/assist/terms.h"
#include "formats/xlink/assist/values.h"

namespace lw::xlink::assist {
namespace {

std::string valueOfField(const Syntax& syntax, const Item& item, std::string_view name,
                         std::string_view fallback) {
  const Item* field = syntax.child(item, name);
  return field != nullptr ? syntax.name(field->value) : std::string(fallback);
}

std::string describeTrigger(const Syntax& syntax, const Item& trigger) {
  if (trigger.in == List::AlwaysTriggers) return "";
  if (trigger.in == List::PropertyTriggers) {
    return spell(syntax, trigger.first, trigger.name != kNone ? trigger.name - 1 : trigger.first);
  }
  const std::string type = valueOfField(syntax, trigger, "Type", "FrameWindow");
  return type == "FrameWindow" ? "frame " + valueOfField(syntax, trigger, "Start", "0") : type;
}

// Whether two terms name one thing, given that they are spelt alike.
bool sameThing(const Syntax& syntax, const Term& a, const Term& b) {
  if (a.role != b.role) return false;
  if (a.role == Role::Parameter) {
    return parameterList(syntax, *a.item) == parameterList(syntax, *b.item);
  }
  return a.subject.scope == b.subject.scope && a.subject.name == b.subject.name;
}

// The left side of Property::Value names the property too.
Term namedAt(const Syntax& syntax, uint32_t token) {
  Term term = termAt(syntax, token);
  if (term.role == Role::Operand && syntax.name(token) == term.subject.name) {
    term.role = term.subject.scope == Scope::ActionSlot ? Role::Slot : Role::Property;
  }
  return term;
}

std::vector<Term> findMentions(const Syntax& syntax, const Term& term) {
  std::vector<Term> mentions;
  const std::string name = syntax.name(term.token);
  for (uint32_t at = 0; at < syntax.tokenCount(); ++at) {
    if (syntax.kind(at) == TokenKind::String ? syntax.name(at) != name : syntax.word(at) != name) {
      continue;
    }
    if (Term other = namedAt(syntax, at); sameThing(syntax, term, other)) {
      mentions.push_back(std::move(other));
    }
  }
  return mentions;
}

bool canBeMentioned(Role role) {
  return role == Role::Property || role == Role::Slot || role == Role::Action ||
         role == Role::EnumValue || role == Role::Parameter;
}

}  // namespace

std::optional<OutlineItem> describeItem(const Syntax& syntax, const Item& item) {
  using enum OutlineKind;
  if (item.name == kNone) return std::nullopt;
  const auto as = [&](OutlineKind kind, std::string title, std::string detail = {}) {
    return OutlineItem{kind, std::move(title), std::move(detail), syntax.span(item),
                       syntax.span(item.name)};
  };
  if (holdsTriggers(item.in)) {
    return as(Trigger, valueOfField(syntax, item, "Asset", syntax.word(item.name)),
              describeTrigger(syntax, item));
  }
  switch (item.in) {
    case List::Page:
      return as(syntax.page() == PageKind::User ? User : Section, syntax.name(item.name));
    case List::DefineLists:
    case List::UserItems:
      if (item.holds == List::None) return std::nullopt;
      return as(Section, syntax.name(item.name));
    case List::Defines:
      return as(Parameter, syntax.name(item.name), spell(syntax, item.value, item.headingEnd));
    case List::Slots: return as(Slot, syntax.name(item.name));
    case List::Actions: return as(Action, syntax.name(item.name));
    case List::Watches: return as(Property, syntax.name(item.name), syntax.name(item.first));
    case List::Tables:
      return as(syntax.bodyOf(syntax.child(item, "Execute")).value_or(Body::Asset) == Body::Asset
                    ? Asset
                    : Container,
                syntax.name(item.name), describeTable(syntax, item));
    default: return std::nullopt;
  }
}

std::vector<OutlineItem> outline(const Syntax& syntax) {
  std::vector<OutlineItem> shown;
  std::vector<uint32_t> openUntil;
  for (const Item& item : syntax.items()) {
    std::optional<OutlineItem> one =
        item.in != List::Page ? describeItem(syntax, item) : std::nullopt;
    if (!one) continue;
    while (!openUntil.empty() && openUntil.back() <= item.first) openUntil.pop_back();
    one->depth = openUntil.size();
    openUntil.push_back(item.end);
    shown.push_back(std::move(*one));
  }
  return shown;
}

std::vector<OutlineItem> breadcrumbs(const Syntax& syntax, size_t offset) {
  std::vector<OutlineItem> trail;
  for (const Item* item = syntax.itemAt(offset); item != nullptr; item = syntax.parent(*item)) {
    if (std::optional<OutlineItem> one = describeItem(syntax, *item))
      trail.push_back(std::move(*one));
  }
  std::ranges::reverse(trail);
  for (size_t i = 0; i < trail.size(); ++i) trail[i].depth = i;
  return trail;
}

std::optional<Definition> findDefinition(const Syntax& syntax, size_t offset,
                                         const Syntax& defines) {
  const Term term = namedAt(syntax, syntax.tokenAt(offset));
  if (const Item* table = tableOf(syntax, term)) {
    return Definition{PageKind::User, syntax.span(table->name)};
  }
  if (term.role == Role::Parameter) {
    for (const Item* define : defines.itemsIn(List::Defines)) {
      if (defines.label(*define) == syntax.label(*term.item) &&
          parameterList(defines, *define) == parameterList(syntax, *term.item)) {
        return Definition{PageKind::Defines, defines.span(define->name)};
      }
    }
  }
  if (!canBeMentioned(term.role)) return std::nullopt;
  for (const Term& mention : findMentions(syntax, term)) {
    const List in = mention.item->in;
    if (in == List::LocalProperties || in == List::Slots || in == List::Actions) {
      return Definition{PageKind::User, syntax.span(mention.token)};
    }
  }
  return std::nullopt;
}

std::vector<Span> findReferences(const Syntax& syntax, size_t offset) {
  const Term term = namedAt(syntax, syntax.tokenAt(offset));
  std::vector<Span> spans;
  if (canBeMentioned(term.role)) {
    for (const Term& mention : findMentions(syntax, term))
      spans.push_back(syntax.span(mention.token));
  }
  if (term.role != Role::Key && term.role != Role::Reference) return spans;
  const std::optional<Guid> guid =
      syntax.guidAfter(term.role == Role::Key ? term.item->name : term.item->target);
  for (const Item& item : syntax.items()) {
    const uint32_t key = item.in == List::Tables ? item.name : item.target;
    if (guid && syntax.guidAfter(key) == guid) spans.push_back(syntax.span(key));
  }
  return spans;
}

}  // namespace lw::xlink::assist
