// The table of conditions, which all users share.

#include "base/crc32.h"
#include "base/format.h"
#include "formats/xlink/binary/read_context.h"
#include "formats/xlink/words.h"

namespace lw::xlink {
namespace {

constexpr std::string_view kCondition = "a condition";
constexpr size_t kValueTypeCount = 6;

// A name is a local enum value, given by index; a global one; or an action, given by its hash.
void readComparedName(const ReadContext& in, const Record& record, StoredCondition& stored) {
  const Layout::Comparison& f = in.layout.comparison;
  const uint32_t index = record.u32(f.enumIndex);
  const bool indexed = stored.property.scope == Scope::Local && index < in.out.localEnums.size();
  StringId name = indexed ? in.out.localEnums[index] : StringId::Empty;

  if (f.tail.exists()) {
    const Record whole(in.file, record.offset(), f.size + f.tail.size, kCondition);
    const StoredString& tail =
        in.stringAt(whole[f.tail], whole.offsetOf(f.tail), "a compared name");
    if (stored.property.scope == Scope::Local && (!indexed || name != tail.text)) {
      if (index != crc32(in.bytesOf(tail))) {
        ReadContext::fail(record.offset(), "a comparison's name and index disagree");
      }
      stored.property.scope = Scope::ActionSlot;
    }
    name = tail.text;
  } else if (stored.property.scope == Scope::Global) {
    name = in.name(record, f.value, "a compared name");
  } else if (!indexed) {
    ReadContext::fail(record.offsetOf(f.enumIndex), "a comparison names no local enum value");
  }
  stored.condition.value = static_cast<uint32_t>(name);
}

void readComparison(ReadContext& in, StoredCondition& stored) {
  const Layout::Comparison& f = in.layout.comparison;
  const Record record(in.file, stored.at, f.size, kCondition);
  Condition& condition = stored.condition;
  condition.kind = ConditionKind::Compare;
  condition.op = static_cast<Operator>(
      ReadContext::choice(record, f.op, words::kOperators.size(), "comparison operator"));
  stored.valueType = ReadContext::choice(record, f.type, kValueTypeCount, "comparison type");
  condition.operand = operandOf(stored.valueType);
  stored.property.scope = record[f.global] != 0 ? Scope::Global : Scope::Local;
  if (record[f.resolved] != 0) {
    in.flaw(Severity::Error, record.offsetOf(f.resolved), "a comparison is marked as resolved");
  }

  if (condition.operand == Operand::Name) {
    readComparedName(in, record, stored);
  } else if (condition.operand == Operand::Bool) {
    condition.value = record[f.value] != 0 ? 1 : 0;
  } else if (condition.operand == Operand::Float) {
    condition.value = shownFloat(record.u32(f.value)).bits;
  } else {
    condition.value = record.u32(f.value);
  }
}

StoredCondition readCondition(ReadContext& in, uint32_t at) {
  const Layout::Condition& f = in.layout.condition;
  StoredCondition stored;
  stored.at = at;
  stored.kind = ReadContext::choice(Record(in.file, at, f.kind.size, kCondition), f.kind,
                                    static_cast<size_t>(Body::Jump) + 1, "kind of condition");
  Condition& condition = stored.condition;
  switch (static_cast<Body>(stored.kind)) {
    case Body::Switch: readComparison(in, stored); break;
    case Body::Blend: {
      const Record record(in.file, at, f.rangeSize, kCondition);
      condition.kind = ConditionKind::Range;
      condition.value = shownFloat(record.u32(f.value)).bits;
      condition.high = shownFloat(record.u32(f.high));
      condition.lowShape = ReadContext::choice(record, f.lowShape, words::kShapes.size(), "Op");
      condition.highShape = ReadContext::choice(record, f.highShape, words::kShapes.size(), "Op");
      break;
    }
    case Body::Grid:
    case Body::Jump: break;
    default:
      condition.kind = static_cast<Body>(stored.kind) == Body::Sequence ? ConditionKind::Step
                                                                        : ConditionKind::Weight;
      condition.value = Record(in.file, at, f.size, kCondition).u32(f.value);
      if (condition.kind == ConditionKind::Weight)
        condition.value = shownFloat(condition.value).bits;
      break;
  }
  return stored;
}

}  // namespace

void readConditions(ReadContext& in) {
  const uint64_t start = in.header[in.layout.header.conditionPosition];
  in.conditionsSize = in.header[in.layout.header.namePosition] - start;
  const Record table(in.file, start, in.conditionsSize, "the conditions");
  for (uint32_t at = table.offset(); at < table.end();) {
    const StoredCondition stored = readCondition(in, at);
    if (hangsLoader(stored, in.out.format.generation)) {
      in.flaw(Severity::Error, at,
              "this version has no such kind of condition, so the game hangs as it loads the file");
    }
    in.conditions.add(at - table.offset());
    in.out.pools.conditions.push_back(stored);
    at += static_cast<uint32_t>(in.layout.conditionSize(stored.condition));
    if (at > table.end()) ReadContext::fail(stored.at, "a condition runs into the name table");
  }
}

uint32_t findCondition(const ReadContext& in, const Record& record, Field field) {
  if (record.isNone(field)) return kNone;
  if (record[field] == in.conditionsSize) return kPastLastCondition;
  const uint32_t index = in.conditions.find(record[field]);
  if (index == kNone) {
    ReadContext::fail(record.offsetOf(field), "an offset does not point at a condition");
  }
  return index;
}

Condition useComparison(ReadContext& in, uint32_t index, Property property, size_t from) {
  std::vector<StoredCondition>& conditions = in.out.pools.conditions;
  if (index >= conditions.size() || conditions[index].condition.kind != ConditionKind::Compare) {
    ReadContext::fail(from, "a switch case or property trigger has no comparison");
  }
  StoredCondition& stored = conditions[index];
  const bool named = stored.condition.comparesName();
  const Scope expected = comparisonScope(stored.condition, property.scope);
  // An action without a name has the hash 0, which is also the index of an enum value without one.
  const bool eitherScope = named && stored.condition.name() == StringId::Empty &&
                           stored.property.scope != Scope::Global && expected == Scope::ActionSlot;
  if (eitherScope && !stored.tested) stored.property.scope = expected;
  if (stored.property.scope != expected && !eitherScope) {
    ReadContext::fail(from, format("a comparison does not suit what it tests, {}",
                                   quoted(in.store[property.name])));
  }
  if (!stored.tested) {
    stored.tested = true;
    stored.property.name = property.name;
  } else if (named && expected == Scope::Global && stored.property.name != property.name &&
             in.sharedComparisons.insert(index).second) {
    in.flaw(Severity::Warning, stored.at,
            format("{} and {} share one comparison with {}, so the game tests one of them against "
                   "the wrong number; saving any edit separates them",
                   quoted(in.store[stored.property.name]), quoted(in.store[property.name]),
                   quoted(in.store[stored.condition.name()])));
  }
  return stored.condition;
}

}  // namespace lw::xlink
