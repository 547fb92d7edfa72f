// Call tables: assets, and the eight containers.

#include <algorithm>
#include <map>

#include "base/format.h"
#include "base/index_of.h"
#include "formats/xlink/limits.h"
#include "formats/xlink/text/repeated_tables.h"
#include "formats/xlink/text/user_parser.h"
#include "formats/xlink/words.h"

namespace lw::xlink {
namespace {

class Nested {
 public:
  explicit Nested(size_t& depth) : depth_(++depth) {}
  ~Nested() { --depth_; }
  Nested(const Nested&) = delete;
  Nested& operator=(const Nested&) = delete;

 private:
  size_t& depth_;
};

// Rows and columns come in order of first mention, so cells wait until all are known.
class GridBuilder {
 public:
  GridBuilder(TokenReader& in, Property rows, Property columns) : in_(in), grid_{rows, columns} {}

  // Reads "(Row::a, Column::b) =>" and returns the cell.
  std::optional<Guid>& parseCell() {
    const Span start = in_.token().span;
    in_.expect(TokenKind::OpenParen, "a cell, as in: (Row::a, Column::b) => Key[0x1]");
    const size_t row = parseValue(grid_.rows, grid_.rowProperty);
    in_.expect(TokenKind::Comma, "','");
    const size_t column = parseValue(grid_.columns, grid_.columnProperty);
    in_.expect(TokenKind::CloseParen, "')'");
    const auto [cell, added] = cells_.try_emplace({row, column});
    if (!added) in_.error(in_.since(start), "this cell is given twice");
    in_.expect(TokenKind::Arrow, "'=>'");
    return cell->second;
  }

  Grid finish() {
    grid_.cells.resize(grid_.rows.size() * grid_.columns.size());
    for (const auto& [at, target] : cells_) {
      grid_.cells[(at.first * grid_.columns.size()) + at.second] = target;
    }
    return std::move(grid_);
  }

 private:
  size_t parseValue(std::vector<StringId>& values, Property of) {
    const StringId value = parseEnumValue(in_, of);
    const size_t index = indexOf(values, value);
    if (index == kMaxGridSide) {
      in_.fail(in_.previous().span,
               format("a grid can have {} values of each property", kMaxGridSide));
    }
    if (index == values.size()) values.push_back(value);
    return index;
  }

  TokenReader& in_;
  Grid grid_;
  std::map<std::pair<size_t, size_t>, std::optional<Guid>> cells_;
};

// "[Min: 0.0, Op: None]", in either order.
std::pair<Float, uint8_t> parseRangeEnd(TokenReader& in, std::string_view bound) {
  const std::array<std::string_view, 2> names = {bound, "Op"};
  Fields fields = {names, "this end of a range"};
  std::pair<Float, uint8_t> end;
  in.expect(TokenKind::OpenBracket, "'['");
  for (const TokenKind after : {TokenKind::Comma, TokenKind::CloseBracket}) {
    const bool isBound = in.field(fields) == 0;
    in.expect(TokenKind::Colon, "':'");
    if (isBound) {
      end.first = in.real(bound);
    } else {
      end.second = static_cast<uint8_t>(in.choice(words::kShapes, "an Op"));
    }
    in.expect(after, after == TokenKind::Comma ? "','" : "']'");
  }
  return end;
}

Property parseSubject(TokenReader& in, Body body) {
  in.expect(TokenKind::OpenParen, "'(' and a property");
  Property subject = {Scope::None};
  if (body == Body::Switch && in.at(TokenKind::Less)) {
    in.expectSymbol("null");
  } else if (body == Body::Switch && in.acceptWord("ActionSlot")) {
    in.expect(TokenKind::Scope, "'::'");
    subject = {Scope::ActionSlot, in.name("the name of a slot")};
  } else {
    subject = parseProperty(in);
  }
  in.expect(TokenKind::CloseParen, "')'");
  return subject;
}

// Older dumps call it @ContinueOnFade.
Condition parseStep(TokenReader& in) {
  static constexpr auto kAttributes = words::list("ForceContinue");
  const Token start = in.token();
  if (!in.accept(TokenKind::At)) return {};
  if (!in.acceptWord("ContinueOnFade"))
    in.choice(kAttributes, "an attribute of a Sequence's child");
  in.expectAssign();
  const auto value = in.integer<uint32_t>("@ForceContinue");
  if (in.at(TokenKind::CloseBrace) || in.token().depth < start.depth) {
    in.fail(in.since(start.span), "@ForceContinue must be followed by the child that it is for");
  }
  return {.kind = ConditionKind::Step, .value = value};
}

Condition parseBlendRange(TokenReader& in) {
  in.expect(TokenKind::OpenParen, "a range, as in: ([Min: 0.0, Op: None], [Max: 1.0, Op: None])");
  const auto [low, lowShape] = parseRangeEnd(in, "Min");
  in.expect(TokenKind::Comma, "','");
  const auto [high, highShape] = parseRangeEnd(in, "Max");
  in.expect(TokenKind::CloseParen, "')'");
  return {.kind = ConditionKind::Range,
          .lowShape = lowShape,
          .highShape = highShape,
          .value = low.bits,
          .high = high};
}

}  // namespace

Condition parseSelection(TokenReader& in, ConditionKind kind, Property subject) {
  if (kind == ConditionKind::Range) return parseBlendRange(in);
  if (kind == ConditionKind::Weight)
    return {.kind = kind, .value = in.real("a child's weight").bits};
  in.expect(TokenKind::OpenParen, "a case, such as (<value> == 1) or (_)");
  const Condition condition = in.acceptWord("_") ? Condition() : parseComparison(in, subject);
  in.expect(TokenKind::CloseParen, "')'");
  return condition;
}

void UserParser::parseTable(const Reference& heading, Condition condition) {
  enum : uint8_t { EmitCount, Oneshot, NoPause, UserFlags, Execute };
  static constexpr auto kNames =
      words::list("EmitCount", "Oneshot", "NoPause", "UserFlags", "Execute");
  static constexpr auto kAttributes = words::list("Unknown");
  if (depth_ == kMaxNesting) {
    in_.fail(heading.span, format("call tables are nested more than {} deep", kMaxNesting));
  }
  const size_t index = user_.tables.size();
  const Guid guid = improviser_ != nullptr
                        ? improviser_->tableGuid(heading.key, heading.guid, depth_)
                        : *heading.guid;
  user_.tables.push_back({.key = heading.key, .guid = guid, .condition = condition});
  mark(PartKind::Table, heading.span);

  // Children move the vector, so the call table is found anew each time.
  const auto table = [&]() -> CallTable& { return user_.tables[index]; };
  Fields fields = {kNames, "a call table"};
  Fields attributes = {kAttributes, "a call table's attributes"};
  Span attribute;
  const size_t errors = in_.errorCount();
  in_.block([&] {
    if (in_.accept(TokenKind::At)) {
      attribute = in_.token().span;
      in_.field(attributes);
      in_.expectAssign();
      table().unknown = in_.integer<int32_t>("@Unknown");
      return;
    }
    const size_t field = in_.field(fields);
    in_.expectAssign();
    switch (field) {
      case EmitCount: table().emitCount = in_.integer<int32_t>("EmitCount"); break;
      case Oneshot: table().oneshot = in_.boolean("Oneshot"); break;
      case NoPause: table().noPause = in_.boolean("NoPause"); break;
      case UserFlags: table().userFlags = in_.integer<uint8_t>("UserFlags"); break;
      default: parseBody(index); break;
    }
  });

  table().descendants = static_cast<uint32_t>(user_.tables.size() - index - 1);
  if (!fields.has(Execute) && in_.errorCount() == errors) {
    in_.error(heading.span,
              "this call table has no 'Execute = ...'; each is written out in full, "
              "and only a Jump can reuse another");
  } else if (attributes.given != 0 && !hasSubject(table().body)) {
    in_.warn(attribute, "@Unknown belongs to a Switch or a BlendBy, and is not kept elsewhere",
             rules::kNoEffect);
  }
  if (!hasSubject(table().body)) table().unknown = CallTable().unknown;
}

void UserParser::parseBody(size_t index) {
  const auto body = in_.acceptWord("Asset")
                        ? Body::Asset
                        : static_cast<Body>(in_.choice(words::kBodies, "a kind of call table"));
  if (body == Body::Asset) {
    user_.tables[index].params = parseParams(in_, assetDefines(defines_));
    return;
  }
  if (body == Body::Jump) {
    user_.tables[index].body = body;
    in_.expect(TokenKind::Arrow, "'=>'");
    user_.tables[index].jump = parseTargetOrNull();
    if (in_.at(TokenKind::OpenBrace)) {
      in_.fail(in_.token().span, "a Jump only points at a call table; write that one elsewhere");
    }
    return;
  }

  const Property subject = hasSubject(body) ? parseSubject(in_, body) : CallTable().subject;
  const uint32_t grid = body == Body::Grid ? parseGrid() : 0;
  if (body != Body::Grid) in_.block([&] { parseInnerChild(body, subject); });
  CallTable& table = user_.tables[index];
  table.body = body;
  table.subject = subject;
  table.grid = grid;
}

void UserParser::parseChild(Body parent, Property subject) {
  const ConditionKind kind = conditionKindUnder(parent);
  Condition condition;
  if (kind == ConditionKind::Step) {
    condition = parseStep(in_);
  } else if (kind != ConditionKind::None) {
    condition = parseSelection(in_, kind, subject);
    in_.expect(TokenKind::Arrow, "'=>'");
  }
  parseTable(parseReference(), condition);
}

// Without braces, where a call table ends depends on what follows it, so it is read every time.
void UserParser::parseTopLevel(RepeatedTables* repeats) {
  std::vector<uint32_t>& places = places_[PartKind::Table];
  const bool repeatable = repeats != nullptr && !in_.inIndentedBlock();
  if (repeatable && repeats->take(in_, user_, places)) return;

  const Token first = in_.token();
  const size_t index = user_.tables.size();
  const size_t leftToSettle = in_.diagnosticCount() + references_.size();
  const Reference heading = parseReference();
  const bool braced = in_.at(TokenKind::OpenBrace);
  parseTable(heading, {});
  if (repeatable && braced && in_.errorCount() == 0 &&
      in_.diagnosticCount() + references_.size() == leftToSettle) {
    repeats->add(in_, first, std::span(user_.tables).subspan(index),
                 std::span(places).subspan(index));
  }
}

void UserParser::parseInnerChild(Body parent, Property subject) {
  const Nested nested(depth_);
  parseChild(parent, subject);
}

uint32_t UserParser::parseGrid() {
  static constexpr auto kNames = words::list("Cases", "Children");
  in_.expect(TokenKind::OpenParen, "'(' and two properties");
  const Property rows = parseProperty(in_);
  in_.expect(TokenKind::Comma, "','");
  GridBuilder grid(in_, rows, parseProperty(in_));
  in_.expect(TokenKind::CloseParen, "')'");

  Fields fields = {kNames, "a Grid", ~0U};
  in_.block([&] {
    if (in_.at(TokenKind::OpenParen)) {
      // The oldest dumps put cells here, and write a child in full at its first use.
      std::optional<Guid>& cell = grid.parseCell();
      cell = parseTargetOrNull();
      const Nested nested(depth_);
      if (cell && in_.atBlock()) parseTable(Reference(references_.back()), {});
    } else if (in_.field(fields) == 0) {
      in_.block([&] {
        std::optional<Guid>& cell = grid.parseCell();
        cell = parseTargetOrNull();
      });
    } else {
      in_.block([&] { parseInnerChild(Body::Grid, {}); });
    }
  });
  return in_.store().grids.intern(grid.finish());
}

}  // namespace lw::xlink
