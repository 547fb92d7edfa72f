#pragma once

#include "formats/xlink/parts.h"
#include "formats/xlink/text/value_parser.h"

namespace lw::xlink {

class RepeatedTables;

// Supplies what a patch may leave out and a database's text may not.
class Improviser {
 public:
  Improviser() = default;
  Improviser(const Improviser&) = delete;
  Improviser& operator=(const Improviser&) = delete;
  virtual ~Improviser() = default;

  // Called for every call table, in text order. `depth` counts the containers around it.
  virtual Guid tableGuid(StringId key, std::optional<Guid> written, size_t depth) = 0;
  virtual Guid triggerGuid(const Trigger& trigger) = 0;
  virtual Guid findKey(StringId key, Span span) = 0;
  virtual uint16_t overwriteHash() = 0;
};

// Reads the block of one user, or single items of one, into `user`. Triggers are in
// parse_triggers.cpp, and call tables in parse_tables.cpp.
class UserParser {
 public:
  UserParser(TokenReader& in, const ParamDefines& defines, User& user, Places& places,
             Improviser* improviser = nullptr)
      : in_(in), defines_(defines), user_(user), places_(places), improviser_(improviser) {}

  void parseBlock(RepeatedTables* repeats = nullptr);

  void parseSlot();
  void parseAction(ActionSlot& slot);
  void parseActionTrigger(std::vector<Trigger>& triggers);
  void parseWatch();
  void parsePropertyTrigger(WatchedProperty& watch);
  void parseAlwaysTrigger();
  Guid parseTarget();

  // A call table with what selects it. At top level the parent is an Asset.
  void parseChild(Body parent, Property subject);

  // What follows "Execute =", for the call table at `index`, which must be the last so far.
  void parseBody(size_t index);

 private:
  // Key[GUID]
  struct Reference {
    StringId key;
    std::optional<Guid> guid;
    Span span;
  };

  void mark(PartKind kind, Span span) { places_[kind].push_back(span.offset); }
  Reference parseReference();
  std::optional<Guid> parseTargetOrNull();
  void fillDefaults();
  void checkReferenceKeys();

  template <typename OtherField>
  void parseTriggerBlock(Trigger& trigger, Fields& fields, OtherField otherField);
  std::optional<Guid> parseTriggerGuid();
  void addTrigger(std::vector<Trigger>& triggers, Trigger trigger, std::optional<Guid> guid,
                  PartKind kind, Span heading, const Fields& fields);

  void parseTopLevel(RepeatedTables* repeats);
  void parseTable(const Reference& heading, Condition condition);
  void parseInnerChild(Body parent, Property subject);
  uint32_t parseGrid();

  TokenReader& in_;
  const ParamDefines& defines_;
  User& user_;
  Places& places_;
  Improviser* improviser_;
  std::vector<Reference> references_;
  size_t depth_ = 0;
  size_t errorsBeforeTrigger_ = 0;
};

// What stands before "=>" under a Switch, a Random or a BlendBy.
Condition parseSelection(TokenReader& in, ConditionKind kind, Property subject);

// A user's name or hash.
void parseUserHeading(TokenReader& in, User& user);

}  // namespace lw::xlink
