#include "formats/xlink/text/user_parser.h"

#include "base/format.h"
#include "formats/xlink/table_index.h"
#include "formats/xlink/words.h"

namespace lw::xlink {

void parseUserHeading(TokenReader& in, User& user) {
  if (in.literal().kind == LiteralKind::Hex) {
    user.hash = in.integer<uint32_t>("a user's hash");
  } else {
    const StringId name = in.name("the name of a user");
    user.name = name;
    user.hash = hashName(in.store()[name], in.encoding()).value_or(0);
  }
}

void UserParser::parseBlock(RepeatedTables* repeats) {
  enum : uint8_t { Unknown, UserParams, LocalProperties, ActionSlots, Properties, AlwaysTriggers };
  static constexpr auto kNames =
      words::list("Unknown", "UserParams", "LocalProperties", "ActionSlots", "Properties",
                  "AlwaysTriggers", "AssetCallTables");
  Fields fields = {kNames, "a user", ~(1U << Unknown)};
  user_.countSource = CountSource::LeftOut;
  in_.block([&] {
    switch (in_.field(fields)) {
      case Unknown:
        user_.countSource = CountSource::Shown;
        in_.expectAssign();
        user_.unknown = in_.integer<int16_t>("Unknown");
        break;
      case UserParams: user_.params = parseParams(in_, userDefines(defines_), user_.params); break;
      case LocalProperties:
        in_.block([&] { user_.localProperties.push_back(in_.name("the name of a property")); });
        break;
      case ActionSlots: in_.block([&] { parseSlot(); }); break;
      case Properties: in_.block([&] { parseWatch(); }); break;
      case AlwaysTriggers: in_.block([&] { parseAlwaysTrigger(); }); break;
      default: in_.block([&] { parseTopLevel(repeats); }); break;
    }
  });
  user_.tables.shrink_to_fit();
  sortLocalProperties(user_, in_.store());
  fillDefaults();
  checkReferenceKeys();
}

UserParser::Reference UserParser::parseReference() {
  const Span start = in_.token().span;
  const StringId key = in_.name("a call table, as in Key[0x1]");
  if (!in_.accept(TokenKind::OpenBracket)) {
    if (improviser_ != nullptr) return {key, std::nullopt, start};
    in_.fail(start,
             format("expected a call table with its GUID, as in Key[0x1], found {}",
                    quoted(in_.store()[key])),
             rules::kNoGuid);
  }
  const Guid guid = in_.integer<Guid>("a GUID");
  in_.expect(TokenKind::CloseBracket, "']'");
  return {key, guid, in_.since(start)};
}

Guid UserParser::parseTarget() {
  Reference& reference = references_.emplace_back(parseReference());
  if (!reference.guid) reference.guid = improviser_->findKey(reference.key, reference.span);
  return *reference.guid;
}

std::optional<Guid> UserParser::parseTargetOrNull() {
  if (!in_.at(TokenKind::Less)) return parseTarget();
  in_.expectSymbol("null");
  return std::nullopt;
}

void UserParser::fillDefaults() {
  std::span<const Param> given = in_.store()[user_.params];
  std::vector<Param> all = defines_.user;
  for (Param& param : all) {
    if (given.empty() || given.front().name != param.name) continue;
    param = given.front();
    given = given.subspan(1);
  }
  user_.params = in_.store().intern(all);
}

// Only the GUID counts, so a changed key with an unchanged GUID does not do what it seems to.
void UserParser::checkReferenceKeys() {
  if (references_.empty()) return;
  const TableIndex tables(user_.tables);
  for (const Reference& reference : references_) {
    const uint32_t target = tables.find(*reference.guid);
    if (target == kNone || user_.tables[target].key == reference.key) continue;
    in_.warn(
        reference.span,
        format("this GUID is that of {}, not {}; only the GUID counts",
               quoted(in_.store()[user_.tables[target].key]), quoted(in_.store()[reference.key])),
        rules::kWrongKey);
  }
}

}  // namespace lw::xlink
