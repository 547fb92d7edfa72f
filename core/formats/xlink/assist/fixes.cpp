#include "formats/xlink/assist/fixes.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/format.h"
#include "base/spelling.h"
#include "formats/xlink/assist/fresh_names.h"
#include "formats/xlink/assist/snippets.h"
#include "formats/xlink/assist/table_commands.h"
#include "formats/xlink/assist/terms.h"
#include "formats/xlink/assist/values.h"
#include "formats/xlink/rules.h"
#include "formats/xlink/text/characters.h"
#include "formats/xlink/text/literals.h"

namespace lw::xlink::assist {
namespace {

class Fixer {
 public:
  Fixer(const Syntax& syntax, const Context& context)
      : syntax_(syntax), context_(context), fresh_(syntax) {}

  void add(const Diagnostic& problem) {
    problem_ = &problem;
    token_ = syntax_.tokenFrom(problem.span.offset);
    item_ = syntax_.ownerOf(token_);
    if (item_ == nullptr) return;
    using Mend = void (Fixer::*)();
    static constexpr auto kMends = std::to_array<std::pair<std::string_view, Mend>>({
        {rules::kUnknownWord, &Fixer::respell},
        {rules::kGivenTwice, &Fixer::removeField},
        {rules::kNoEffect, &Fixer::removeField},
        {rules::kDecimalComma, &Fixer::usePoint},
        {rules::kCurlyQuotes, &Fixer::straightenQuotes},
        {rules::kNoGuid, &Fixer::addGuid},
        {rules::kWrongKey, &Fixer::mendKey},
        {rules::kRepeatedGuid, &Fixer::renumber},
        {rules::kRepeatedKey, &Fixer::rename},
        {rules::kNoTarget, &Fixer::mendTarget},
        {rules::kEmpty, &Fixer::removeEmpty},
        {rules::kUnreachable, &Fixer::mendCase},
        {rules::kUndeclared, &Fixer::declare},
        {rules::kUnused, &Fixer::undeclare},
        {rules::kUpdateType, &Fixer::mendUpdateType},
        {rules::kUnsortedPoints, &Fixer::sortPoints},
        {rules::kSwappedRange, &Fixer::swapRange},
    });
    for (const auto& [rule, mend] : kMends) {
      if (rule == problem.rule) (this->*mend)();
    }
  }

  std::vector<Fix> fixes;

 private:
  void offer(std::string title, TextChanges changes) {
    // After a stray brace, the parser and the outline may differ on what is wrong where.
    const bool changesText = std::ranges::any_of(
        changes, [&](const TextChange& one) { return syntax_.text(one.span) != one.text; });
    if (changesText) fixes.push_back({*problem_, std::move(title), std::move(changes)});
  }

  void offerRemoval(std::string title, const Item& item) {
    offer(std::move(title), Removal(syntax_, {&item}).changes);
  }

  std::vector<std::string_view> knownWords() const {
    std::vector<std::string_view> known;
    const auto addAll = [&](WordInfos words) {
      for (const WordInfo& one : words) known.push_back(one.word);
    };
    const Role role = termAt(syntax_, token_).role;
    if (role == Role::Scope) addAll(scopeWords());
    if (role == Role::Shape) addAll(shapeWords());
    if (role == Role::RangeWord) known = {"Min", "Max", "Op"};
    if (role == Role::Attribute) known = {item_->in == List::Actions ? "Prefix" : "ForceContinue"};
    for (const FieldInfo& field : fieldsOf(item_->in)) {
      if (role == Role::Field) known.push_back(field.name.substr(token_ != item_->first ? 1 : 0));
      if (role == Role::FieldValue && field.name == syntax_.label(*item_)) addAll(field.choices);
    }
    if (role == Role::Parameter) {
      for (const Param& define : context_.definesOf(item_->in)) {
        known.push_back(context_.store[define.name]);
      }
    }
    return known;
  }

  void respell() {
    if (const auto nearest = nearestWord(syntax_.name(token_), knownWords())) {
      offer("Change to " + quoted(*nearest), {{syntax_.span(token_), nameText(*nearest)}});
    }
    if (token_ == item_->name && holdsParams(item_->in)) removeField();
  }

  void removeField() {
    if (token_ != item_->name) return;
    offer("Remove " + quoted(syntax_.label(*item_)), {removeItem(syntax_, *item_)});
  }

  void usePoint() { offer("Change the comma to a point", {{syntax_.span(token_), "."}}); }

  void straightenQuotes() {
    constexpr uint32_t kQuoteLength = 3;
    const std::string_view text = syntax_.text();
    const uint32_t open = problem_->span.offset;
    const size_t end = lineEnd(text, open);
    for (uint32_t close = open + kQuoteLength; close < end; ++close) {
      if (!startsWithCurlyQuote(text.substr(close))) continue;
      offer("Use straight quotes", {{{open, kQuoteLength}, "\""}, {{close, kQuoteLength}, "\""}});
      return;
    }
  }

  // The one call table that has the reference's key, a top-level one for choice.
  void offerTableOfKey() {
    Items found;
    for (const Item* table : syntax_.itemsIn(List::Tables)) {
      if (syntax_.guidAfter(table->name) &&
          syntax_.name(table->name) == syntax_.name(item_->target)) {
        found.push_back(table);
      }
    }
    if (found.size() > 1) {
      std::erase_if(found, [&](const Item* one) { return syntax_.containerOf(*one) != nullptr; });
    }
    if (found.size() != 1) return;
    const std::string reference = referenceTo(syntax_, *found.front());
    offer("Point at " + reference, {{syntax_.referenceSpan(item_->target), reference}});
  }

  void addGuid() {
    if (token_ == item_->target) {
      offerTableOfKey();
    } else {
      offer("Give it a GUID", {{{syntax_.span(token_).end()}, format("[{}]", fresh_.guid())}});
    }
  }

  void mendKey() {
    const Item* table = tableOf(syntax_, termAt(syntax_, token_));
    if (table == nullptr) return;
    offerTableOfKey();
    const std::string key = syntax_.name(table->name);
    offer("Change the key to " + quoted(key), {{syntax_.span(token_), nameText(key)}});
  }

  // A pasted container repeats all its children's GUIDs too, so they change with it.
  void renumber() {
    if (holdsTriggers(item_->in) && item_->name != kNone) {
      offer("Give it a new GUID", {{syntax_.span(item_->name), fresh_.guid()}});
    } else if (item_->in == List::Tables) {
      offer("Give it a new GUID", changesToRenumber(syntax_, *item_, fresh_));
    }
  }

  void rename() {
    const std::string key = fresh_.key(syntax_.name(item_->name));
    offer("Rename to " + quoted(key), changesToRename(syntax_, *item_, key));
  }

  void mendTarget() {
    if (item_->target == kNone) return;
    offerTableOfKey();
    if (const Item& holder = *syntax_.parent(*item_); holdsTriggers(holder.in)) {
      offerRemoval("Remove the trigger", holder);
    } else {
      offer("Change to <null>", {{syntax_.referenceSpan(item_->target), "<null>"}});
    }
  }

  void removeEmpty() {
    const Item* table = syntax_.enclosing(item_, List::Tables);
    offerRemoval("Remove it", table != nullptr ? *table : *item_);
  }

  void mendCase() {
    if (item_->in != List::Tables) return;
    const Items cases = syntax_.children(*syntax_.parent(*item_));
    Items defaults = cases;
    std::erase_if(defaults, [&](const Item* one) { return syntax_.word(one->first + 1) != "_"; });
    if (defaults.size() == 1 && defaults.front() < item_) {
      const Item& fallback = *defaults.front();
      offer("Move the default to the end",
            {removeItem(syntax_, fallback),
             insertAfter(syntax_, *cases.back(), syntax_.text(syntax_.span(fallback)))});
    }
    offerRemoval("Remove this case", *item_);
  }

  void declare() {
    const Term term = termAt(syntax_, token_);
    if (term.role != Role::Property) return;
    const std::string name = nameText(term.subject.name);
    const Item& user = *syntax_.enclosing(item_, List::Page);
    const Item* list = syntax_.child(user, "LocalProperties");
    const std::string title = format("Add {} to LocalProperties", quoted(term.subject.name));
    if (list == nullptr) {
      offer(title, {insertField(syntax_, user, "LocalProperties", block("LocalProperties", name))});
      return;
    }
    const Item* after = nullptr;
    for (const Item* other : syntax_.children(*list)) {
      if (syntax_.name(other->name) < term.subject.name) after = other;
    }
    offer(title, {insertItem(syntax_, *list, after, name)});
  }

  void undeclare() {
    if (item_->in == List::LocalProperties) offerRemoval("Remove it from LocalProperties", *item_);
  }

  void mendUpdateType() {
    const Item* property = syntax_.child(*item_, "Property");
    if (property == nullptr) return;
    const bool global = syntax_.subjectAt(property->value).scope == Scope::Global;
    const std::string line = format("UpdateType = {}", global ? "Global" : "LocalVolatile");
    const Item* field = syntax_.child(*item_, "UpdateType");
    if (field == nullptr) field = syntax_.child(*item_, "Unknown2");
    offer("Set " + line, {field != nullptr ? replaceTokens(syntax_, field->first, field->end, line)
                                           : insertField(syntax_, *item_, "UpdateType", line)});
  }

  void sortPoints() {
    std::vector<Span> places;
    std::multimap<float, std::string_view> sorted;
    for (const Item& point : syntax_.descendants(*item_)) {
      if (point.in != List::Points) continue;
      const std::optional<Float> x = realOf(syntax_.word(point.first + 1));
      if (!x || std::isnan(x->value())) return;
      places.push_back(syntax_.span(point));
      sorted.emplace(x->value(), syntax_.text(places.back()));
    }
    TextChanges changes;
    for (const auto& [x, text] : sorted)
      changes.push_back({places[changes.size()], std::string(text)});
    offer("Sort the points", std::move(changes));
  }

  void swapRange() {
    const Item* min = syntax_.child(*item_, "Min");
    const Item* max = syntax_.child(*item_, "Max");
    if (min == nullptr || max == nullptr || min->value == kNone || max->value == kNone) return;
    offer("Swap Min and Max", {{syntax_.span(min->value), std::string(syntax_.word(max->value))},
                               {syntax_.span(max->value), std::string(syntax_.word(min->value))}});
  }

  const Syntax& syntax_;
  const Context& context_;
  FreshNames fresh_;
  const Diagnostic* problem_ = nullptr;
  uint32_t token_ = 0;
  const Item* item_ = nullptr;
};

}  // namespace

std::vector<Fix> findFixes(const Syntax& syntax, std::span<const Diagnostic> problems,
                           const Context& context) {
  // Each may have to look through the whole page.
  constexpr size_t kMostFixes = 300;
  Fixer fixer(syntax, context);
  for (const Diagnostic& problem : problems) {
    if (fixer.fixes.size() < kMostFixes) fixer.add(problem);
  }
  return std::move(fixer.fixes);
}

}  // namespace lw::xlink::assist
