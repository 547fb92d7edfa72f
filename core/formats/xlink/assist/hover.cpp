#include "formats/xlink/assist/hover.h"

#include <algorithm>

#include "base/format.h"
#include "formats/xlink/assist/terms.h"
#include "formats/xlink/parts.h"
#include "formats/xlink/text/literals.h"
#include "formats/xlink/words.h"

namespace lw::xlink::assist {
namespace {

using Found = std::optional<Hover>;

class Explainer {
 public:
  Explainer(const Syntax& syntax, const Term& term, const Context& context)
      : syntax_(syntax),
        term_(term),
        item_(*term.item),
        context_(context),
        name_(syntax.name(term.token)) {}

  Found explain() const {
    switch (term_.role) {
      case Role::Heading: return heading();
      case Role::Field:
      case Role::FieldValue: return field();
      case Role::Parameter:
      case Role::ParameterValue: return parameter();
      case Role::Key:
      case Role::Reference: return table();
      case Role::Scope: return word(scopeWords(), name_);
      case Role::Property: return property();
      case Role::Slot: return itemOf(List::Slots);
      case Role::Action: return itemOf(List::Actions);
      case Role::EnumValue:
        return say(name_, format("A value of {}. The game defines its values; one that it lacks "
                                 "never matches.",
                                 term_.subject.name));
      case Role::Operand: return name_ == term_.subject.name ? property() : std::nullopt;
      case Role::Weight: return weight();
      case Role::Shape: return word(shapeWords(), name_);
      case Role::Attribute: return word(otherWords(), "@" + name_);
      case Role::Symbol: return word(otherWords(), format("<{}>", name_));
      default: return word(otherWords(), name_);
    }
  }

 private:
  Hover say(std::string title, std::string_view help, Options rows = {}) const {
    return {syntax_.span(term_.token), std::move(title), std::string(help), std::move(rows)};
  }

  std::string withAge(std::string_view help, Generation since) const {
    if (since <= context_.format.generation) return std::string(help);
    return format("{}\nThis file's version does not have it. It came with {}.", help,
                  std::ranges::find(games(), since, &Game::generation)->title);
  }

  Found word(WordInfos words, const std::string& written) const {
    const WordInfo* info = findWord(words, written);
    return info != nullptr ? Found(say(written, withAge(info->help, info->since))) : std::nullopt;
  }

  Hover itemOf(List list) const {
    const WordInfo info = describeItemsOf(list);
    return say(format("{} {}", info.word, name_), info.help);
  }

  Hover heading() const {
    Hover found = itemOf(item_.in);
    if (holdsTriggers(item_.in)) {
      found.help += "\nIts GUID is any number that no other trigger of this user has.";
    } else if (item_.in == List::Page &&
               classify(syntax_.word(item_.name)).kind != LiteralKind::Hex) {
      const std::optional<uint32_t> hash = hashName(name_, context_.format.encoding);
      if (hash) found.title += format(" ({})", hashText(*hash));
    }
    return found;
  }

  Found field() const {
    const FieldInfo* info = findField(item_.in, syntax_.label(item_));
    if (info == nullptr) return std::nullopt;
    if (term_.role == Role::FieldValue) {
      if (Found choice = word(info->choices, name_)) return choice;
    }
    const std::string type = describeField(*info);
    return say(format("{}{}{}", info->name, type.empty() ? "" : ": ", type),
               withAge(info->help, info->since),
               optionsFor(info->choices, syntax_.name(item_.value), context_.format));
  }

  Found parameter() const {
    if (term_.role == Role::ParameterValue && item_.holds != List::None) {
      return word(valueWords(), name_);
    }
    const List list = parameterList(syntax_, item_);
    const Param* define = context_.findDefine(list, syntax_.label(item_));
    if (define == nullptr) return std::nullopt;
    return say(
        format("{}: {}", context_.store[define->name], describeDefine(*define, context_.store)),
        helpFor(*define, list, context_),
        optionsFor(*define, list, context_, syntax_.number(item_.value)));
  }

  Found table() const {
    const Item* found = tableOf(syntax_, term_);
    if (found == nullptr || !syntax_.guidAfter(found->name)) return std::nullopt;
    const std::string what = describeTable(syntax_, *found);
    return say(format("{}{}{}", referenceTo(syntax_, *found), what.empty() ? "" : ": ", what),
               describeItemsOf(List::Tables).help);
  }

  Found property() const {
    const auto& [scope, name] = term_.subject;
    if (scope == Scope::None) return std::nullopt;
    const WordInfo& info = scopeWords()[static_cast<size_t>(scope)];
    Hover found = say(format("{}::{}", info.word, nameText(name)), info.help);
    constexpr size_t kMostShown = 20;
    const std::vector<UsedName> values = usedNames(context_, NameKind::EnumValue, name);
    for (size_t i = 0; i < values.size() && i < kMostShown; ++i) {
      found.help.append(i == 0 ? "\nValues in this file: " : ", ").append(values[i].name);
    }
    if (values.size() > kMostShown)
      found.help += format(" and {} more", values.size() - kMostShown);
    return found;
  }

  double weightOf(const Item& child) const {
    return realOf(syntax_.word(child.first)).value_or(Float{}).value();
  }

  Hover weight() const {
    double sum = 0;
    for (const Item* child : syntax_.children(*syntax_.parent(item_))) sum += weightOf(*child);
    const double share = weightOf(item_) / sum;
    return say(share >= 0 && share <= 1 ? format("Weight {} ({:.1f}%)", name_, 100 * share)
                                        : "Weight " + name_,
               "This child's chance is its weight over the sum of all the weights.");
  }

  const Syntax& syntax_;
  const Term& term_;
  const Item& item_;
  const Context& context_;
  std::string name_;
};

}  // namespace

std::optional<Hover> hover(const Syntax& syntax, size_t offset, const Context& context) {
  const Term term = termAt(syntax, syntax.tokenAt(offset));
  if (term.role == Role::None) return std::nullopt;
  return Explainer(syntax, term, context).explain();
}

}  // namespace lw::xlink::assist
