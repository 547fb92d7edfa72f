#include "formats/xlink/assist/completion.h"

#include <algorithm>

#include "base/format.h"
#include "base/index_of.h"
#include "formats/xlink/assist/snippets.h"
#include "formats/xlink/assist/terms.h"
#include "formats/xlink/assist/values.h"
#include "formats/xlink/text/literals.h"

namespace lw::xlink::assist {
namespace {

using Kind = CompletionKind;

class Completer {
 public:
  Completer(const Syntax& syntax, uint32_t token, const Context& context)
      : syntax_(syntax),
        token_(token),
        term_(termAt(syntax, token)),
        item_(*syntax.ownerOf(token)),
        context_(context),
        alone_(item_.headingEnd == token + 1 && !item_.braces) {}

  std::vector<Completion> find() {
    addWordsAndNames();
    const bool starts = token_ == item_.first || term_.role == Role::Key;
    const bool isHeading = item_.in == List::Slots || item_.in == List::Actions ||
                           item_.in == List::Watches || item_.in == List::Groups;
    if (alone_ && (starts || isHeading)) snippets().addItems(item_);
    if (alone_ && isHeading) addBlocksToHeadings(starts);
    return std::move(options_);
  }

 private:
  // A heading is nothing without its block. So each name gets that of the snippet, which was added
  // last and has the heading as its first blank. The snippet then goes first, or else goes.
  void addBlocksToHeadings(bool keepsSnippet) {
    Completion whole = std::move(options_.back());
    options_.pop_back();
    const std::string body = whole.text.substr(whole.text.find('}') + 1);
    for (Completion& option : options_) {
      const bool isName = option.kind == Kind::Name || option.kind == Kind::Property;
      if (!isName || option.text.find_first_of("{}\\\t") != std::string::npos) continue;
      option.text += body;
      option.snippet = true;
    }
    if (keepsSnippet) options_.insert(options_.begin(), std::move(whole));
  }

  void addWordsAndNames() {
    switch (term_.role) {
      case Role::Field: addFields(); break;
      case Role::FieldValue: addFieldValues(); break;
      case Role::Parameter: addParameters(); break;
      case Role::ParameterValue: addParameterValues(); break;
      case Role::Reference: addTables(); break;
      case Role::Scope: addSubjects(); break;
      case Role::Property: addProperties(term_.subject.scope, ""); break;
      case Role::Slot: addNames(NameKind::Slot, "", ""); break;
      case Role::Action:
      case Role::EnumValue: addValuesOfSubject(""); break;
      case Role::Operand: addOperands(""); break;
      case Role::Case: addCases(); break;
      case Role::Shape: addWords(shapeWords()); break;
      case Role::RangeWord: addOtherWords({"Min", "Max", "Op"}); break;
      case Role::Attribute:
        addOtherWords({item_.in == List::Actions ? "@Prefix" : "@ForceContinue"});
        break;
      case Role::Symbol: addSymbols(); break;
      case Role::Heading:
        if (item_.in == List::Groups) addNames(NameKind::Group, "", "");
        break;
      default: break;
    }
  }

  Snippets snippets() { return {syntax_, context_, options_}; }

  Completion& add(Kind kind, std::string_view label, std::string_view text,
                  std::string_view detail = {}, std::string_view help = {}) {
    return options_.emplace_back(Completion{kind, std::string(label), std::string(text),
                                            std::string(detail), std::string(help)});
  }

  void addWords(WordInfos words) {
    for (const Option& one : optionsFor(words, "", context_.format)) {
      add(Kind::Word, one.name, one.value, "", one.help);
    }
  }

  // The '@' or '<' before the word has been typed already.
  void addOtherWords(std::initializer_list<std::string_view> words) {
    const bool closed = syntax_.kind(token_ + 1) == TokenKind::Greater;
    for (std::string_view word : words) {
      const WordInfo& info = *findWord(otherWords(), word);
      if (word.starts_with('@') || word.starts_with('<')) word.remove_prefix(1);
      if (closed && word.ends_with('>')) word.remove_suffix(1);
      if (info.since <= context_.format.generation) add(Kind::Word, word, word, "", info.help);
    }
  }

  void addSymbols() {
    if (item_.in == List::Defines) {
      addOtherWords({"<custom>"});
    } else if (token_ == item_.first + 2 && !holdsFields(item_.in)) {
      addOtherWords({"<value>"});
    } else {
      addOtherWords({item_.in == List::Tables ? "<action>" : "<null>"});
    }
  }

  bool isGiven(std::string_view name) const {
    return std::ranges::any_of(syntax_.children(*syntax_.parent(item_)), [&](const Item* other) {
      return other != &item_ && syntax_.label(*other) == name;
    });
  }

  // A name that stands alone gets its "=" and a value to type over.
  void finishItem(Completion& option, std::string_view value, bool quoted) const {
    if (!alone_ || option.text.find_first_of("{}\\") != std::string::npos) return;
    option.snippet = true;
    option.text +=
        quoted ? " = \"${1}\"" : format(" = ${{1{}{}}}", value.empty() ? "" : ":", value);
  }

  void addFields() {
    const bool attribute = token_ != item_.first;
    for (const FieldInfo& field : fieldsOf(item_.in)) {
      if (field.since > context_.format.generation || isGiven(field.name) ||
          (attribute && !field.name.starts_with('@'))) {
        continue;
      }
      const std::string_view name = field.name.substr(attribute ? 1 : 0);
      Completion& option = add(Kind::Field, name, name, describeField(field), field.help);
      if (field.type != FieldType::Block) {
        finishItem(option, field.fallback.value_or(""), field.type == FieldType::String);
      } else if (alone_) {
        const bool assigned = field.holds == List::Points || field.holds == List::TriggerParams;
        option.text = block(option.text + (assigned ? " =" : ""), "${1}");
        option.snippet = true;
      }
    }
  }

  void addBooleans() {
    for (const std::string_view word : {"true", "false"}) add(Kind::Word, word, word);
  }

  void addFieldValues() {
    const FieldInfo* field = findField(item_.in, syntax_.label(item_));
    if (field == nullptr) return;
    if (field->name == "Execute" && alone_) {
      snippets().addBodies(item_);
    } else if (field->type == FieldType::Bool) {
      addBooleans();
    } else {
      addWords(field->choices);
    }
  }

  void addParameters() {
    if (!holdsParams(item_.in)) return;
    for (const Param& define : context_.definesOf(item_.in)) {
      const std::string_view name = context_.store[define.name];
      if (isGiven(name)) continue;
      Completion& option =
          add(Kind::Parameter, name, nameText(name), describeDefine(define, context_.store),
              helpFor(define, item_.in, context_));
      const bool flags = name == "BitFlag" && define.kind == ValueKind::Int;
      finishItem(option, flags ? bitsText(define.data) : valueText(define, context_.store),
                 define.kind == ValueKind::String);
    }
  }

  // Leaves out the name that is being typed, which the file has only because of that.
  std::vector<UsedName> used(NameKind kind, std::string_view owner) const {
    std::vector<UsedName> names = usedNames(context_, kind, owner);
    const std::string typed = syntax_.name(token_);
    std::erase_if(names, [&](const UsedName& one) { return one.uses == 1 && one.name == typed; });
    return names;
  }

  void addParameterValues() {
    const std::string name = syntax_.label(item_);
    const Param* define = holdsParams(item_.in) ? context_.findDefine(item_.in, name) : nullptr;
    if (define == nullptr) return;
    if (define->kind == ValueKind::Bool) addBooleans();
    if (alone_) snippets().addValues(*define);
    if (define->kind == ValueKind::String) {
      for (const auto& [value, uses] : used(NameKind::Value, name)) {
        add(Kind::Name, value, stringText(value), counted(uses, "use"));
      }
    }
    for (const Option& one : optionsFor(*define, item_.in, context_, std::nullopt)) {
      const std::string value = define->kind == ValueKind::Enum
                                    ? one.value
                                    : bitsText(static_cast<uint32_t>(classify(one.value).integer));
      add(Kind::Word, one.name, value, value, one.help);
    }
  }

  void addTables() {
    if (token_ != item_.target) return;
    const Item* grid = item_.in == List::Cells ? syntax_.containerOf(item_) : nullptr;
    for (const bool nested : {false, true}) {
      for (const Item* table : syntax_.itemsIn(List::Tables)) {
        const Item* container = syntax_.containerOf(*table);
        const bool around = table->first < token_ && token_ < table->end;
        if ((container != nullptr) != nested || (grid != nullptr && container != grid) || around ||
            !syntax_.guidAfter(table->name)) {
          continue;
        }
        add(Kind::Table, syntax_.name(table->name), referenceTo(syntax_, *table),
            describeTable(syntax_, *table),
            nested ? "Inside " + syntax_.name(syntax_.parent(*container)->name) : "");
      }
    }
    if (item_.in == List::Cells || item_.in == List::TableFields)
      add(Kind::Word, "<null>", "<null>");
  }

  void addNames(NameKind kind, std::string_view owner, const std::string& prefix) {
    const bool property = kind == NameKind::Local || kind == NameKind::Global;
    for (const auto& [name, uses] : used(kind, owner)) {
      add(property ? Kind::Property : Kind::Name, prefix + std::string(name),
          prefix + nameText(name), counted(uses, "use"));
    }
  }

  // The user's own come first. Those of other users follow, unless scopes are being offered too.
  void addProperties(Scope scope, const std::string& prefix) {
    if (scope == Scope::Global) addNames(NameKind::Global, "", prefix);
    if (scope != Scope::Local) return;
    std::vector<std::string> own;
    for (const Item* property : syntax_.itemsIn(List::LocalProperties)) {
      if (property != &item_) own.push_back(syntax_.name(property->name));
    }
    if (item_.in != List::LocalProperties) {
      for (const std::string& name : own) {
        add(Kind::Property, prefix + name, prefix + nameText(name), "of this user");
      }
    }
    if (!prefix.empty()) return;
    for (const auto& [name, uses] : used(NameKind::Local, "")) {
      if (contains(own, name)) continue;
      add(Kind::Property, name, nameText(name), "of " + counted(uses, "other user"));
    }
  }

  void addSubjects() {
    const bool isSwitch = syntax_.bodyOf(&item_) == Body::Switch;
    if (syntax_.kind(token_ + 1) == TokenKind::Scope) {
      addWords(scopeWords().first(isSwitch ? 3 : 2));
      return;
    }
    addProperties(Scope::Local, "Local::");
    addProperties(Scope::Global, "Global::");
    for (const Option& scope :
         optionsFor(scopeWords().first(isSwitch ? 3 : 2), "", context_.format)) {
      add(Kind::Word, scope.name + "::", scope.name + "::", "", scope.help);
    }
  }

  void addValuesOfSubject(const std::string& prefix) {
    const bool slot = term_.subject.scope == Scope::ActionSlot;
    addNames(slot ? NameKind::Action : NameKind::EnumValue, term_.subject.name, prefix);
  }

  void addOperands(const std::string& prefix) {
    const auto& [scope, name] = term_.subject;
    if (scope == Scope::None) return;
    const std::string owner = scope == Scope::ActionSlot ? "<action>" : nameText(name);
    if (syntax_.kind(token_ + 1) == TokenKind::Scope) {
      add(Kind::Property, name, owner);
    } else {
      addValuesOfSubject(prefix + owner + "::");
    }
  }

  void addCases() {
    addOperands("<value> == ");
    add(Kind::Word, "<value>", "<value> ", "", findWord(otherWords(), "<value>")->help);
    if (item_.in == List::Tables) addOtherWords({"_"});
  }

  const Syntax& syntax_;
  uint32_t token_;
  Term term_;
  const Item& item_;
  const Context& context_;
  bool alone_;  // nothing of its item follows the word
  std::vector<Completion> options_;
};

}  // namespace

// Where no word has been begun, a letter is put at the cursor, so that there is one to ask about.
Completions complete(const Syntax& written, size_t offset, const Context& context) {
  offset = std::min(offset, written.text().size());
  const uint32_t touched = written.tokenAt(offset);
  const bool afterString =
      written.kind(touched) == TokenKind::String && written.span(touched).end() == offset;
  if (afterString) return {};

  std::string marked;
  std::optional<Syntax> withLetter;
  if (!written.isName(touched)) {
    marked = std::string(written.text()).insert(offset, "x");
    withLetter.emplace(marked, written.page());
  }
  const Syntax& syntax = withLetter ? *withLetter : written;
  const uint32_t token = withLetter ? syntax.tokenAt(offset) : touched;
  if (!syntax.isName(token) || syntax.ownerOf(token) == nullptr) return {};

  Span span =
      token == syntax.ownerOf(token)->target ? syntax.referenceSpan(token) : syntax.span(token);
  if (withLetter) --span.length;
  if (syntax.kind(token) == TokenKind::UnclosedString) {
    span.length = static_cast<uint32_t>(offset) - span.offset;
  }
  return {span, Completer(syntax, token, context).find()};
}

}  // namespace lw::xlink::assist
