#include "formats/xlink/assist/terms.h"

namespace lw::xlink::assist {
namespace {

class TermFinder {
 public:
  TermFinder(const Syntax& syntax, const Item& item, uint32_t token)
      : syntax_(syntax), item_(item), token_(token) {}

  Term find() const {
    if (isOperator(token_)) return as(Role::Keyword);
    if (!syntax_.isName(token_)) return {};
    if (follows(TokenKind::At)) return as(holdsFields(item_.in) ? Role::Field : Role::Attribute);
    if (follows(TokenKind::Less) && !isOperator(token_ - 1)) return as(Role::Symbol, tested());
    if (isPartOf(item_.target)) return as(Role::Reference);
    if (item_.in == List::Tables && isPartOf(item_.name)) return as(Role::Key);
    if (isInSubject()) {
      if (!follows(TokenKind::Scope)) return as(Role::Scope);
      const Subject subject = syntax_.subjectAt(token_ - 2);
      return as(subject.scope == Scope::ActionSlot ? Role::Slot : Role::Property, subject);
    }
    if (token_ == item_.name) return asName();
    if (token_ == item_.value) return asValue();
    if (item_.in == List::Points) return as(Role::Heading);
    return asSelection();
  }

 private:
  Term as(Role role, Subject subject = {}) const {
    return {role, token_, &item_, std::move(subject)};
  }

  bool follows(TokenKind kind) const {
    return token_ > item_.first && syntax_.kind(token_ - 1) == kind;
  }

  bool isOperator(uint32_t at) const {
    return syntax_.kind(at) >= TokenKind::Equal && syntax_.kind(at) <= TokenKind::GreaterOrEqual &&
           syntax_.kind(at - 1) == TokenKind::Greater && syntax_.word(at - 2) == "value";
  }

  bool isPartOf(uint32_t key) const {
    return key != kNone &&
           (token_ == key || (token_ == key + 2 && follows(TokenKind::OpenBracket)));
  }

  bool isInSubject() const {
    if (item_.in == List::Watches) return true;
    if (item_.in == List::CurveFields) {
      return token_ >= item_.value && syntax_.label(item_) == "Property";
    }
    return token_ > item_.value && syntax_.bodyOf(&item_);
  }

  Subject slot() const {
    const Item* found = syntax_.enclosing(&item_, List::Slots);
    return {Scope::ActionSlot, found != nullptr ? syntax_.name(found->name) : ""};
  }

  Subject tested() const {
    if (item_.in == List::PropertyTriggers) return syntax_.subjectAt(syntax_.parent(item_)->first);
    const Item* container = syntax_.containerOf(item_);
    if (container == nullptr || container->value == kNone) return {};
    bool second = false;
    for (uint32_t at = item_.first; at < token_; ++at) {
      second = second || syntax_.kind(at) == TokenKind::Comma;
    }
    return syntax_.subjectAt(container->value + (second ? 6 : 2));
  }

  Term asName() const {
    if (holdsFields(item_.in)) return as(Role::Field);
    if (holdsParams(item_.in)) return as(Role::Parameter);
    switch (item_.in) {
      case List::Unknown: return {};
      case List::Page: return as(syntax_.page() == PageKind::User ? Role::Heading : Role::Keyword);
      case List::Defines: return as(Role::Parameter);
      case List::LocalProperties: return as(Role::Property, {Scope::Local, syntax_.name(token_)});
      case List::Slots: return as(Role::Slot, slot());
      case List::Actions: return as(Role::Action, slot());
      default: return as(Role::Heading);
    }
  }

  Term asValue() const {
    if (!holdsFields(item_.in)) return as(Role::ParameterValue);
    return syntax_.label(item_) == "PreviousAction" ? as(Role::Action, slot())
                                                    : as(Role::FieldValue);
  }

  // What stands before "=>".
  Term asSelection() const {
    const bool trigger = item_.in == List::PropertyTriggers;
    if (!trigger && item_.in != List::Tables && item_.in != List::Cells) return {};
    if (token_ == item_.first) return as(trigger ? Role::Keyword : Role::Weight);
    const Subject subject = tested();
    if (follows(TokenKind::Scope)) {
      return as(subject.scope == Scope::ActionSlot ? Role::Action : Role::EnumValue, subject);
    }
    const std::optional<Body> container = syntax_.bodyOf(syntax_.containerOf(item_));
    if (container == Body::BlendBy) {
      if (!follows(TokenKind::Colon)) return as(Role::RangeWord);
      return as(syntax_.name(token_ - 2) == "Op" ? Role::Shape : Role::Operand, subject);
    }
    if (container == Body::Grid || isOperator(token_ - 1)) return as(Role::Operand, subject);
    return token_ == item_.first + 1 ? as(Role::Case, subject) : Term();
  }

  const Syntax& syntax_;
  const Item& item_;
  uint32_t token_;
};

}  // namespace

Term termAt(const Syntax& syntax, uint32_t token) {
  const Item* item = syntax.ownerOf(token);
  if (item == nullptr || token >= item->headingEnd) return {};
  return TermFinder(syntax, *item, token).find();
}

List parameterList(const Syntax& syntax, const Item& item) {
  if (item.in != List::Defines) return item.in;
  const std::string list = syntax.label(*syntax.parent(item));
  if (list == "TriggerParams") return List::TriggerParams;
  return list.ends_with("UserParams") ? List::UserParams : List::AssetParams;
}

const Item* tableOf(const Syntax& syntax, const Term& term) {
  if (term.role == Role::Key) return term.item;
  if (term.role != Role::Reference) return nullptr;
  const std::optional<Guid> guid = syntax.guidAfter(term.item->target);
  return guid ? syntax.findTable(*guid) : nullptr;
}

}  // namespace lw::xlink::assist
