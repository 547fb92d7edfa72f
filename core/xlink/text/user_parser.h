#pragma once

#include "xlink/parts.h"
#include "xlink/text/value_parser.h"

namespace lw::xlink {

// Reads the block of one user. Triggers are in parse_triggers.cpp, call tables in parse_tables.cpp.
class UserParser {
 public:
  UserParser(TokenReader& in, const ParamDefines& defines, User& user, Places& places)
      : in_(in), defines_(defines), user_(user), places_(places) {}

  void parseBlock();

 private:
  // Key[GUID]
  struct Reference {
    StringId key;
    Guid guid;
    Span span;
  };

  void mark(PartKind kind, Span span) { places_[kind].push_back(span.offset); }
  Reference parseReference();
  Guid parseTarget();
  std::optional<Guid> parseTargetOrNull();
  void fillDefaults();
  void checkReferenceKeys();

  void parseSlot();
  void parseAction(ActionSlot& slot);
  void parseWatch();
  void parseActionTrigger(std::vector<Trigger>& triggers);
  void parseAlwaysTrigger();
  void parsePropertyTrigger(WatchedProperty& watch);
  template <typename OtherField>
  void parseTriggerBlock(Trigger& trigger, Fields& fields, OtherField otherField);
  void addTrigger(std::vector<Trigger>& triggers, const Trigger& trigger, PartKind kind,
                  Span heading, bool hasTarget);

  void parseTable(Condition condition);
  void parseTableBlock(const Reference& heading, Condition condition);
  void parseBody(size_t index);
  Property parseSubject(Body body);
  void parseChild(Body parent, Property subject);
  Condition parseStep();
  Condition parseBlendRange();
  uint32_t parseGrid();

  TokenReader& in_;
  const ParamDefines& defines_;
  User& user_;
  Places& places_;
  std::vector<Reference> references_;
  size_t depth_ = 0;
};

// A user's name or hash.
void parseUserHeading(TokenReader& in, User& user);

}  // namespace lw::xlink
