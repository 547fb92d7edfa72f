#include "formats/xlink/binary/condition_pool.h"

namespace lw::xlink {

ConditionPool::ConditionPool(const FormerFile& former, const Layout& layout, const NameTable& names)
    : former_(former), layout_(layout), names_(names) {
  if (!former.keepsPools()) return;
  for (const StoredCondition& stored : former.baseline()->pools.conditions) append(stored);
}

// The index of the first condition that can stand for this one, or kNone.
uint32_t& ConditionPool::firstEqual(const StoredCondition& stored) {
  const Condition& condition = stored.condition;
  struct Identity {
    ConditionKind kind;
    Operator op;
    Operand operand;
    Scope scope;
    uint8_t lowShape, highShape, storedKind, valueType;
    uint32_t value, high;
    StringId property;
  };
  static_assert(std::has_unique_object_representations_v<Identity>);
  const Identity identity = {condition.kind,        condition.op,        condition.operand,
                             stored.property.scope, condition.lowShape,  condition.highShape,
                             stored.kind,           stored.valueType,    condition.value,
                             condition.high.bits,   stored.property.name};
  const uint32_t id =
      identities_.intern({reinterpret_cast<const char*>(&identity), sizeof(identity)});
  if (id >= firstByIdentity_.size()) firstByIdentity_.resize(id + 1, kNone);
  return firstByIdentity_[id];
}

void ConditionPool::append(const StoredCondition& stored) {
  conditions_.push_back(stored);
  offsets_.push_back(offsets_.back() +
                     static_cast<uint32_t>(layout_.conditionSize(stored.condition)));
}

void ConditionPool::place(const Use& use, const NewRecord& record, Field field) {
  const uint32_t remembered = former_.keepsPools() ? use.remembered : kNone;
  if (use.condition.kind == ConditionKind::None && remembered == kPastLastCondition) {
    pastLast_.emplace_back(record, field);
  } else {
    record.setOffset(field, offsetOf(use, remembered));
  }
}

uint32_t ConditionPool::offsetOf(const Use& use, uint32_t remembered) {
  const StoredCondition* before =
      remembered < conditions_.size() ? &conditions_[remembered] : nullptr;
  if (use.condition.kind == ConditionKind::None) {
    // Real files keep conditions that the parent ignores, and that the text does not show.
    const bool stale =
        before != nullptr && (before->condition.kind == ConditionKind::None ||
                              before->condition.kind != conditionKindUnder(use.parent));
    return stale ? offsets_[remembered] : kNone;
  }

  StoredCondition wanted;
  wanted.condition = use.condition;
  wanted.kind = static_cast<uint8_t>(use.parent == Body::BlendBy ? Body::Blend : use.parent);
  if (use.condition.kind == ConditionKind::Compare) {
    wanted.valueType = static_cast<uint8_t>(use.condition.operand);
    wanted.property = {comparisonScope(use.condition, use.tested.scope), use.tested.name};
  }
  // The two kinds of weight look alike in the text, and so do the two types of each number.
  if (before != nullptr && before->condition.kind == use.condition.kind &&
      before->condition.operand == use.condition.operand && before->property == wanted.property) {
    if (before->condition == use.condition) return offsets_[remembered];
    wanted.valueType = before->valueType;
  }

  for (; indexed_ < conditions_.size(); ++indexed_) {
    uint32_t& first = firstEqual(conditions_[indexed_]);
    if (first == kNone) first = static_cast<uint32_t>(indexed_);
  }
  if (const uint32_t first = firstEqual(wanted); first != kNone) return offsets_[first];
  append(wanted);
  return offsets_[conditions_.size() - 1];
}

void ConditionPool::writeComparison(const NewRecord& record, const StoredCondition& stored) const {
  const Layout::Comparison& f = layout_.comparison;
  const Condition& condition = stored.condition;
  record.set(f.type, stored.valueType);
  record.set(f.op, condition.op);
  record.set(f.resolved, 0);
  record.set(f.global, stored.property.scope == Scope::Global);
  record.set(f.enumIndex, -1);
  if (!condition.comparesName()) {
    record.set(f.value, condition.value);
    return;
  }
  const StringId name = condition.name();
  record.set(f.tail.exists() ? f.tail : f.value, names_.offset(name));
  if (stored.property.scope == Scope::Local) record.set(f.enumIndex, names_.enumIndex(name));
  if (stored.property.scope == Scope::ActionSlot) record.set(f.enumIndex, names_.hash(name));
}

void ConditionPool::finish() const {
  for (const auto& [record, field] : pastLast_) record.set(field, offsets_.back());
}

void ConditionPool::write(ByteWriter& out) const {
  const Layout::Condition& f = layout_.condition;
  for (const StoredCondition& stored : conditions_) {
    const Condition& condition = stored.condition;
    const size_t size = layout_.conditionSize(condition);
    const NewRecord record(out, size, former_.bytes(stored.at, size));
    record.set(f.kind, stored.kind);
    if (condition.kind == ConditionKind::Compare) {
      writeComparison(record, stored);
    } else if (condition.kind != ConditionKind::None) {
      record.set(f.value, condition.value);
    }
    if (condition.kind == ConditionKind::Range) {
      record.set(f.high, condition.high.bits);
      record.set(f.lowShape, condition.lowShape);
      record.set(f.highShape, condition.highShape);
    }
  }
}

}  // namespace lw::xlink
