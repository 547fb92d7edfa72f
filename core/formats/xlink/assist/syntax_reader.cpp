// Finds the items of a text. Each heading takes the tokens that fit its shape and leaves the rest,
// so a half-typed line does not disturb the next.

#include <utility>

#include "formats/xlink/assist/glossary.h"
#include "formats/xlink/limits.h"

namespace lw::xlink::assist {

class SyntaxReader {
  using enum TokenKind;

 public:
  explicit SyntaxReader(Syntax& out) : out_(out) {}

  void read() {
    readTokens();
    out_.owners_.assign(out_.tokenCount(), kNone);
    while (!at(End)) {
      if (!take(CloseBrace)) readItem(List::Page, kNone, 0);
    }
  }

 private:
  // A call table and its Execute are two levels, and a grid's Children a third.
  static constexpr size_t kDeepest = 3 * kMaxNesting + 10;

  void readTokens() {
    std::vector<Token>& tokens = out_.tokens_;
    tokens.reserve(out_.text_.size() / 8);
    for (Lexer lexer(out_.text_);;) {
      const Token& token = tokens.emplace_back(lexer.token());
      if (token.kind == End) return;
      if (token.kind == OpenBrace) ++unclosed_;
      if (token.kind == CloseBrace) --unclosed_;
      const size_t count = tokens.size();
      if (token.kind == GreaterOrEqual && count > 2 && tokens[count - 3].kind == Less) {
        tokens.back().kind = Greater;
        tokens.back().span.length = 1;
        lexer.splitToken();
      } else {
        lexer.advance();
      }
    }
  }

  const Token& token() const { return out_.token(next_); }
  bool at(TokenKind kind) const { return token().kind == kind; }
  bool atEdge() const { return at(End) || at(OpenBrace) || at(CloseBrace); }
  bool followedBy(TokenKind kind) const { return out_.kind(next_ + 1) == kind; }

  bool take(TokenKind kind) {
    const bool found = at(kind);
    if (found) ++next_;
    return found;
  }

  uint32_t takeName() { return out_.isName(next_) ? next_++ : kNone; }

  // A name before '=' or '=>' starts the next item.
  uint32_t takeLaterName() { return followedBy(Assign) || followedBy(Arrow) ? kNone : takeName(); }

  // As far as the matching bracket; or, if there is none, the rest of the line.
  void takeBracketed(TokenKind open, TokenKind close) {
    constexpr uint32_t kLongest = 40;
    if (!at(open)) return;
    const uint32_t start = next_;
    for (size_t depth = 0; !atEdge() && next_ - start < kLongest;) {
      if (at(open)) ++depth;
      if (at(close)) --depth;
      ++next_;
      if (depth == 0) return;
    }
    for (next_ = start + 1; !atEdge() && !token().startsLine;) ++next_;
  }

  // Key[GUID], Local::Name, <null> or a plain value.
  uint32_t takeValue() {
    const uint32_t start = next_;
    if (take(Less)) {
      takeLaterName();
      take(Greater);
      return start;
    }
    if (takeLaterName() == kNone) return kNone;
    if (take(Scope) || take(Comma)) takeLaterName();
    takeBracketed(OpenBracket, CloseBracket);
    return start;
  }

  void readExecute(Item& item) {
    item.value = takeLaterName();
    if (item.value == kNone && out_.name(next_) == "Jump") item.value = next_++;
    const std::optional<Body> body = out_.bodyOf(&item);
    // Without braces, a '(' on the next line may start a case.
    if (!token().startsLine || (body && (hasSubject(*body) || body == Body::Grid))) {
      takeBracketed(OpenParen, CloseParen);
    }
    if (take(Arrow)) item.target = takeValue();
    if (body == Body::Asset) item.holds = List::AssetParams;
    if (body && hasChildren(*body))
      item.holds = body == Body::Grid ? List::GridParts : List::Tables;
  }

  void readField(Item& item) {
    take(At);
    item.name = takeName();
    const FieldInfo* field = findField(item.in, out_.label(item));
    if (field != nullptr) item.holds = field->holds;
    if (!take(Assign) || item.holds != List::None) return;
    if (field != nullptr && field->name == "Execute") {
      readExecute(item);
      return;
    }
    item.value = takeValue();
    if (field != nullptr && field->name == "Asset") item.target = item.value;
  }

  void readParam(Item& item) {
    item.name = takeName();
    if (take(Assign)) item.value = takeValue();
    if (item.in == List::Defines) return;
    const std::string_view value = out_.word(item.value);
    if (value == "RANDOM") item.holds = List::RandomFields;
    if (value == "CURVE") item.holds = List::CurveFields;
    if (value == "ARRANGE") item.holds = List::Groups;
  }

  void readTable(Item& item) {
    if (take(At)) {
      takeName();
      if (take(Assign)) take(Word);
    }
    takeBracketed(OpenParen, CloseParen);
    if (followedBy(Arrow)) takeName();
    take(Arrow);
    item.name = takeLaterName();
    takeBracketed(OpenBracket, CloseBracket);
    item.holds = List::TableFields;
  }

  // In the oldest dumps a cell may be followed by its call table's block.
  void readCell(Item& item) {
    const bool old = item.in == List::GridParts;
    takeBracketed(OpenParen, CloseParen);
    if (take(Arrow)) item.target = takeValue();
    item.in = List::Cells;
    if (!old || !out_.isName(item.target) || !(at(OpenBrace) || atIndentedBlock())) return;
    item.in = List::Tables;
    item.holds = List::TableFields;
    item.name = std::exchange(item.target, kNone);
  }

  void readPropertyTrigger(Item& item) {
    item.holds = List::PropertyTriggerFields;
    if (out_.word(next_) != "if") return;
    do {
      ++next_;
    } while (!atEdge() && !at(Arrow) && !(token().startsLine && out_.word(next_) == "if"));
    if (take(Arrow)) item.name = takeName();
  }

  List listUnder(List list) const {
    switch (list) {
      case List::Page: return out_.page_ == PageKind::User ? List::UserItems : List::DefineLists;
      case List::Slots: return List::Actions;
      case List::Actions: return List::ActionTriggers;
      case List::Watches: return List::PropertyTriggers;
      case List::ActionTriggers: return List::ActionTriggerFields;
      case List::AlwaysTriggers: return List::AlwaysTriggerFields;
      case List::Groups: return List::GroupFields;
      default: return List::None;
    }
  }

  void readHeading(Item& item) {
    if (item.in == List::Cells || (item.in == List::GridParts && at(OpenParen))) {
      readCell(item);
    } else if (holdsFields(item.in)) {
      readField(item);
    } else if (holdsParams(item.in) || item.in == List::Defines) {
      readParam(item);
    } else if (item.in == List::Tables) {
      readTable(item);
    } else if (item.in == List::PropertyTriggers) {
      readPropertyTrigger(item);
    } else if (item.in == List::Points) {
      takeBracketed(OpenParen, CloseParen);
    } else {
      if (item.in == List::Actions && take(At)) takeName();
      item.name = takeName();
      if (item.in == List::Watches) item.name = take(Scope) ? takeName() : kNone;
      item.holds = listUnder(item.in);
    }
  }

  bool atIndentedBlock() const {
    return token().startsLine && token().depth > out_.token(next_ - 1).depth && !at(CloseBrace);
  }

  // Where the braces do not balance, the indentation shows which are missing or extra.
  void readBraces(Item& item, uint32_t index, size_t level) {
    const uint32_t depth = token().depth;
    item.braces = take(OpenBrace);
    if (item.holds == List::None) item.holds = List::Unknown;
    while (!at(End)) {
      const bool outdented = at(CloseBrace) ? token().depth < depth : token().depth <= depth;
      if (unclosed_ > 0 && token().startsLine && outdented && !at(OpenBrace)) {
        --unclosed_;
        return;
      }
      if (!at(CloseBrace)) {
        readItem(item.holds, index, level + 1);
        continue;
      }
      item.closed = unclosed_ >= 0 || !token().startsLine || token().depth <= depth;
      out_.owners_[next_++] = index;
      if (item.closed) return;
      ++unclosed_;
    }
  }

  void readItem(List list, uint32_t parent, size_t level) {
    const auto index = static_cast<uint32_t>(out_.items_.size());
    Item item = {.in = list, .first = next_, .parent = parent};
    out_.items_.emplace_back();
    readHeading(item);
    if (next_ == item.first && (!at(OpenBrace) || level == kDeepest)) ++next_;
    item.headingEnd = next_;
    for (uint32_t i = item.first; i < next_; ++i) out_.owners_[i] = index;
    if (level < kDeepest && at(OpenBrace)) {
      out_.owners_[next_] = index;
      readBraces(item, index, level);
    } else if (level < kDeepest && item.holds != List::None && atIndentedBlock()) {
      const uint32_t depth = out_.token(next_ - 1).depth;
      while (!at(End) && !at(CloseBrace) && token().depth > depth) {
        readItem(item.holds, index, level + 1);
      }
    }
    item.end = next_;
    item.descendants = static_cast<uint32_t>(out_.items_.size()) - index - 1;
    out_.items_[index] = item;
  }

  Syntax& out_;
  uint32_t next_ = 0;
  int64_t unclosed_ = 0;
};

Syntax::Syntax(std::string_view text, PageKind page) : text_(text), page_(page) {
  SyntaxReader(*this).read();
}

}  // namespace lw::xlink::assist
