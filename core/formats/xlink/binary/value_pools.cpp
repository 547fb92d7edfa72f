#include "formats/xlink/binary/value_pools.h"

#include <algorithm>

#include "base/error.h"
#include "base/format.h"
#include "formats/xlink/limits.h"

namespace lw::xlink {
namespace {

// Nintendo keeps floats apart, but lets integers, booleans, enums and flags share entries.
uint64_t identityOf(const Param& param) {
  const bool shares = param.kind == ValueKind::Bool || param.kind == ValueKind::Enum ||
                      param.kind == ValueKind::Bits;
  return (static_cast<uint64_t>(shares ? ValueKind::Int : param.kind) << 32U) | param.data;
}

uint32_t refKindOf(const Param& param, const Store& store) {
  RefKind kind = RefKind::Direct;
  switch (param.kind) {
    case ValueKind::String: kind = RefKind::String; break;
    case ValueKind::Curve: kind = RefKind::Curve; break;
    case ValueKind::Arrange: kind = RefKind::Arrange; break;
    case ValueKind::Bits: kind = RefKind::Bits; break;
    case ValueKind::Random: {
      const Random& random = store.randoms[param.data];
      if (random.type == RandomType::Linear) return static_cast<uint32_t>(RefKind::Linear);
      return static_cast<uint32_t>(RefKind::FirstPolynomial) +
             (4 * (static_cast<uint32_t>(random.type) - 1)) + static_cast<uint32_t>(random.power);
    }
    default: break;
  }
  return static_cast<uint32_t>(kind);
}

// Generation A stores 0 for a global curve. Later ones are thought to store -1.
int16_t updateToStore(const Curve& curve, Generation generation) {
  if (curve.update != CurveUpdate::Global) return static_cast<int16_t>(curve.update);
  return curve.property.scope == Scope::Global && generation == Generation::A ? 0 : -1;
}

}  // namespace

ValuePools::ValuePools(const FormerFile& former, const Format& format, const ParamDefines& defines,
                       const NameTable& names, const Store& store)
    : former_(former),
      generation_(format.generation),
      layout_(layoutOf(format.generation)),
      names_(names),
      store_(store),
      assets_{defines.asset, {0, 8}},
      overwrites_{defines.trigger, {0, 4}} {
  assets_.firstBySetId.assign(store.setCount(), kNone);
  overwrites_.firstBySetId.assign(store.setCount(), kNone);
  if (!former.keepsPools()) return;
  const Pools& pools = former.baseline()->pools;
  operands_ = pools.operands;
  directValues_ = pools.directValues;
  ranges_ = pools.ranges;
  curves_ = pools.curves;
  for (const StoredCurve& curve : curves_) pointCount_ += store.curves[curve.curve].points.size();
  for (const StoredArrange& arrange : pools.arranges) appendArrange(arrange);
  for (const StoredSet& set : pools.assetSets) append(assets_, set);
  for (const StoredSet& set : pools.overwriteSets) append(overwrites_, set);
}

void ValuePools::append(SetPool& pool, StoredSet set) const {
  uint32_t& first = pool.firstBySetId[static_cast<size_t>(set.params)];
  first = std::min(first, static_cast<uint32_t>(pool.sets.size()));
  pool.sets.push_back(set);
  pool.offsets.push_back(pool.offsets.back() + pool.mask.size +
                         static_cast<uint32_t>(4 * store_[set.params].size()));
}

void ValuePools::appendArrange(StoredArrange arrange) {
  arranges_.push_back(arrange);
  arrangeOffsets_.push_back(arrangeOffsets_.back() + 4 +
                            (store_.arranges[arrange.arrange].size() * layout_.arrangeGroup.size));
}

uint32_t ValuePools::place(SetKind kind, SetId params, uint32_t remembered) {
  SetPool& pool = kind == SetKind::Asset ? assets_ : overwrites_;
  const StoredSet* before =
      former_.keepsPools() && remembered != kNone ? &pool.sets[remembered] : nullptr;
  if (before != nullptr && before->params == params) return pool.offsets[remembered];
  const uint32_t& first = pool.firstBySetId[static_cast<size_t>(params)];
  if (first == kNone) append(pool, placeValues(params, before));
  return pool.offsets[first];
}

void ValuePools::writeUserParams(ByteWriter& out, SetId params, const StoredSet* remembered) {
  writeRefs(out, placeValues(params, former_.keepsPools() ? remembered : nullptr));
}

StoredSet ValuePools::placeValues(SetId params, const StoredSet* remembered) {
  const StoredSet set = {params, static_cast<uint32_t>(operands_.size())};
  const std::span<const Param> before =
      store_[remembered != nullptr ? remembered->params : SetId::Empty];
  for (const Param& param : store_[params]) {
    const auto same = static_cast<size_t>(std::ranges::find(before, param) - before.begin());
    const uint32_t operand = remembered != nullptr && same < before.size()
                                 ? operands_[remembered->firstOperand + same]
                                 : placeValue(param);
    refOf(param, operand);  // fails now, while the place in the text is known
    operands_.push_back(operand);
  }
  return set;
}

uint32_t ValuePools::placeValue(const Param& param) {
  if (param.kind == ValueKind::String) return 0;
  if (!baselineIndexed_) indexBaselineValues();
  const auto [entry, added] = firstOperands_.try_emplace(identityOf(param), 0);
  if (added) entry->second = static_cast<uint32_t>(addValue(param) - 1);
  return entry->second;
}

// Returns the new size of the value's pool.
size_t ValuePools::addValue(const Param& param) {
  switch (param.kind) {
    case ValueKind::Random:
      ranges_.push_back({store_.randoms[param.data].min, store_.randoms[param.data].max});
      return ranges_.size();
    case ValueKind::Curve: {
      const Curve& curve = store_.curves[param.data];
      if (pointCount_ > kMaxCurvePoints || curve.points.size() > kMaxCurvePoints) {
        throw Error(format("no room for the curve of {}: a file can have about {} curve points",
                           quoted(store_[param.name]), kMaxCurvePoints));
      }
      pointCount_ += curve.points.size();
      curves_.push_back({param.data, updateToStore(curve, generation_)});
      return curves_.size();
    }
    case ValueKind::Arrange: appendArrange({param.data}); return arranges_.size();
    default: directValues_.push_back(param.data); return directValues_.size();
  }
}

// An entry is known by what points at it. A dead one has no type, and is never matched.
void ValuePools::indexBaselineValues() {
  baselineIndexed_ = true;
  if (!former_.keepsPools()) return;
  const auto index = [&](StoredSet set) {
    uint32_t at = set.firstOperand;
    for (const Param& param : store_[set.params]) {
      const uint32_t operand = operands_[at++];
      const bool oddBoolean = param.kind == ValueKind::Bool && directValues_[operand] > 1;
      if (param.kind == ValueKind::String || oddBoolean) continue;
      uint32_t& first = firstOperands_.try_emplace(identityOf(param), operand).first->second;
      first = std::min(first, operand);
    }
  };
  const Baseline& baseline = *former_.baseline();
  std::ranges::for_each(baseline.pools.assetSets, index);
  std::ranges::for_each(baseline.pools.overwriteSets, index);
  std::ranges::for_each(baseline.users, index, &StoredUser::params);
}

uint32_t ValuePools::refOf(const Param& param, size_t operand) const {
  if (param.kind == ValueKind::String) operand = names_.offset(param.string());
  if (param.kind == ValueKind::Arrange) operand = arrangeOffsets_[operand];
  if (operand > kMaxOperand) {
    throw Error(
        format("no room for the value of {}: a value must lie in the first 16 MiB of its "
               "pool",
               quoted(store_[param.name])));
  }
  return (refKindOf(param, store_) << kRefKindShift) | static_cast<uint32_t>(operand);
}

void ValuePools::writeRefs(ByteWriter& out, StoredSet set) const {
  uint32_t at = set.firstOperand;
  for (const Param& param : store_[set.params]) out.write(refOf(param, operands_[at++]));
}

void ValuePools::writeSets(ByteWriter& out, const SetPool& pool) const {
  for (const StoredSet& set : pool.sets) {
    uint64_t mask = 0;
    size_t bit = 0;
    for (const Param& param : store_[set.params]) {
      while (bit < pool.defines.size() && pool.defines[bit].name != param.name) ++bit;
      if (bit == pool.defines.size()) {
        throw Error(format("parameter {} is not defined", quoted(store_[param.name])));
      }
      mask |= uint64_t{1} << bit;
    }
    NewRecord(out, pool.mask.size).set(pool.mask, mask);
    writeRefs(out, set);
  }
}

void ValuePools::writeCurves(ByteWriter& out) const {
  const Layout::Curve& f = layout_.curve;
  size_t firstPoint = 0;
  for (const StoredCurve& stored : curves_) {
    const Curve& curve = store_.curves[stored.curve];
    const NewRecord record(out, f.size);
    record.set(f.firstPoint, firstPoint);
    record.set(f.pointCount, curve.points.size());
    record.set(f.type, curve.type);
    record.set(f.global, curve.property.scope == Scope::Global);
    record.set(f.property, names_.offset(curve.property.name));
    record.set(f.unknown, curve.unknown);
    record.set(f.propertyIndex, names_.propertyIndex(curve.property));
    record.set(f.update, stored.update);
    firstPoint += curve.points.size();
  }
  for (const StoredCurve& stored : curves_) {
    for (const CurvePoint& point : store_.curves[stored.curve].points) {
      out.write(point.x.bits);
      out.write(point.y.bits);
    }
  }
}

void ValuePools::writeArranges(ByteWriter& out) const {
  const Layout::ArrangeGroup& f = layout_.arrangeGroup;
  for (const StoredArrange& stored : arranges_) {
    const Arrange& groups = store_.arranges[stored.arrange];
    out.write(static_cast<uint32_t>(groups.size()));
    for (size_t i = 0; i < groups.size(); ++i) {
      const uint32_t at =
          stored.at == kNone ? kNone : stored.at + 4 + static_cast<uint32_t>(i * f.size);
      const NewRecord record(out, f.size, former_.bytes(at, f.size));
      record.set(f.name, names_.offset(groups[i].name));
      record.set(f.limitType, groups[i].limitType);
      record.set(f.threshold, static_cast<uint8_t>(groups[i].threshold));
      record.set(f.includeFading, groups[i].includeFading);
    }
  }
}

void ValuePools::write(ByteWriter& out, const NewRecord& header) const {
  const Layout::Header& f = layout_.header;
  header.set(f.assetSetCount, assets_.sets.size());
  header.set(f.assetRefTotal,
             (assets_.offsets.back() - (assets_.sets.size() * assets_.mask.size)) / 4);
  writeSets(out, assets_);

  header.set(f.overwriteSetCount, overwrites_.sets.size());
  header.set(f.overwritePosition, out.size());
  writeSets(out, overwrites_);

  header.set(f.propertyNamesPosition, out.size());
  header.set(f.propertyNameCount, names_.localProperties().size());
  header.set(f.enumNameCount, names_.localEnums().size());
  for (const auto* list : {&names_.localProperties(), &names_.localEnums()}) {
    for (const StringId name : *list) {
      NewRecord(out, layout_.wordSize).set(layout_.word, names_.offset(name));
    }
  }

  header.set(f.directCount, directValues_.size());
  for (const uint32_t value : directValues_) out.write(value);
  header.set(f.randomCount, ranges_.size());
  for (const StoredRange& range : ranges_) {
    out.write(range.min.bits);
    out.write(range.max.bits);
  }
  header.set(f.curveCount, curves_.size());
  header.set(f.pointCount, pointCount_);
  writeCurves(out);
  header.set(f.extraPosition, out.size());
  writeArranges(out);
}

}  // namespace lw::xlink
