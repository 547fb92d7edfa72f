// The three kinds of trigger, and the slots, actions and properties that hold them.

#include "formats/xlink/text/user_parser.h"
#include "formats/xlink/words.h"

namespace lw::xlink {
namespace {

// Every kind of trigger lists these fields first.
enum : uint8_t { Asset, OverwriteParams, OverwriteHash };
constexpr uint32_t kRepeatable = 1U << OverwriteParams;

}  // namespace

void UserParser::parseSlot() {
  const Span heading = in_.token().span;
  const StringId name = in_.name("the name of a slot");
  mark(PartKind::Slot, heading);
  ActionSlot& slot = user_.slots.emplace_back(ActionSlot{name});
  in_.block([&] { parseAction(slot); });
}

void UserParser::parseAction(ActionSlot& slot) {
  const Span heading = in_.token().span;
  const bool prefix = in_.accept(TokenKind::At);
  if (prefix) {
    static constexpr auto kAttributes = words::list("Prefix");
    in_.choice(kAttributes, "an attribute of an action");
    if (in_.at(TokenKind::CloseBrace) || (in_.token().depth < in_.previous().depth)) {
      in_.fail(in_.since(heading), "@Prefix must be followed by an action");
    }
  }
  const StringId name = in_.name("the name of an action");
  mark(PartKind::Action, heading);
  Action& action = slot.actions.emplace_back(Action{name, prefix});
  in_.block([&] { parseActionTrigger(action.triggers); });
}

void UserParser::parseWatch() {
  const Span heading = in_.token().span;
  const Property property = parseProperty(in_);
  mark(PartKind::Watch, heading);
  WatchedProperty& watch = user_.watches.emplace_back(WatchedProperty{property});
  in_.block([&] { parsePropertyTrigger(watch); });
}

template <typename OtherField>
void UserParser::parseTriggerBlock(Trigger& trigger, Fields& fields, OtherField otherField) {
  errorsBeforeTrigger_ = in_.errorCount();
  in_.block([&] {
    const size_t field = in_.field(fields);
    const Span name = in_.previous().span;
    in_.expectAssign();
    switch (field) {
      case Asset: trigger.target = parseTarget(); break;
      case OverwriteParams:
        trigger.overwrites = parseParams(in_, triggerDefines(defines_), trigger.overwrites);
        break;
      case OverwriteHash: trigger.overwriteHash = in_.integer<uint16_t>(fields.names[field]); break;
      default: otherField(field, name); break;
    }
  });
}

std::optional<Guid> UserParser::parseTriggerGuid() {
  if (improviser_ != nullptr && in_.acceptWord("_")) return std::nullopt;
  return in_.integer<Guid>(improviser_ != nullptr ? "a trigger's GUID, or _" : "a trigger's GUID");
}

void UserParser::addTrigger(std::vector<Trigger>& triggers, Trigger trigger,
                            std::optional<Guid> guid, PartKind kind, Span heading,
                            const Fields& fields) {
  if (!fields.has(Asset)) {
    // After an error, the rest of its line has gone unread.
    if (in_.errorCount() > errorsBeforeTrigger_) return;
    in_.error(heading, "this trigger needs an 'Asset = Key[GUID]' to say what it plays");
    return;
  }
  if (improviser_ != nullptr && !fields.has(OverwriteHash)) {
    trigger.overwriteHash = improviser_->overwriteHash();
  }
  trigger.guid = guid ? *guid : improviser_->triggerGuid(trigger);
  mark(kind, heading);
  triggers.push_back(trigger);
}

void UserParser::parseActionTrigger(std::vector<Trigger>& triggers) {
  enum : uint8_t { Type = OverwriteHash + 1, Start, End, PreviousAction, Unknown1 };
  static constexpr auto kNames =
      words::list("Asset", "OverwriteParams", "Unknown2", "Type", "Start", "End", "PreviousAction",
                  "Unknown1", "Oneshot");
  Fields fields = {kNames, "an action trigger", kRepeatable};
  const Span heading = in_.token().span;
  Trigger trigger;
  const std::optional<Guid> guid = parseTriggerGuid();
  Span start;
  Span previousAction;
  parseTriggerBlock(trigger, fields, [&](size_t field, Span name) {
    switch (field) {
      case Type:
        trigger.type =
            static_cast<TriggerType>(in_.choice(words::kTriggerTypes, "a type of trigger"));
        break;
      case Start:
        start = name;
        trigger.start = in_.integer<int32_t>("Start");
        break;
      case End: trigger.end = in_.integer<int32_t>("End"); break;
      case PreviousAction:
        previousAction = name;
        trigger.previousAction = in_.name("the name of an action");
        break;
      case Unknown1: trigger.unknown1 = in_.integer<uint32_t>("Unknown1"); break;
      default: trigger.oneshot = in_.boolean("Oneshot"); break;
    }
  });
  if (trigger.type != TriggerType::FrameWindow && trigger.start != 0) {
    in_.warn(start, "Start has an effect only in a FrameWindow trigger, and will read back as 0",
             rules::kNoEffect);
  }
  if (trigger.type != TriggerType::Previous && trigger.previousAction != StringId::Empty) {
    in_.warn(previousAction, "PreviousAction needs 'Type = Previous', and is not kept without it",
             rules::kNoEffect);
    trigger.previousAction = StringId::Empty;
  }
  addTrigger(triggers, trigger, guid, PartKind::ActionTrigger, heading, fields);
}

void UserParser::parsePropertyTrigger(WatchedProperty& watch) {
  static constexpr auto kNames = words::list("Asset", "OverwriteParams", "Unknown", "Lazy");
  Fields fields = {kNames, "a property trigger", kRepeatable};
  const Span heading = in_.token().span;
  if (!in_.acceptWord("if")) in_.unexpected("a trigger, as in: if <value> > 0.0 => 0x1");
  Trigger trigger;
  trigger.condition = parseComparison(in_, watch.property);
  in_.expect(TokenKind::Arrow, "'=>'");
  const std::optional<Guid> guid = parseTriggerGuid();
  parseTriggerBlock(trigger, fields, [&](size_t, Span) { trigger.lazy = in_.boolean("Lazy"); });
  addTrigger(watch.triggers, trigger, guid, PartKind::PropertyTrigger, heading, fields);
}

void UserParser::parseAlwaysTrigger() {
  static constexpr auto kNames = words::list("Asset", "OverwriteParams", "Unknown", "Flags");
  Fields fields = {kNames, "an always trigger", kRepeatable};
  const Span heading = in_.token().span;
  Trigger trigger;
  const std::optional<Guid> guid = parseTriggerGuid();
  parseTriggerBlock(trigger, fields,
                    [&](size_t, Span) { trigger.flags = in_.integer<uint16_t>("Flags"); });
  addTrigger(user_.alwaysTriggers, trigger, guid, PartKind::AlwaysTrigger, heading, fields);
}

}  // namespace lw::xlink
