// The pools of values, and the parameter sets that point into them.

#include "base/format.h"
#include "formats/xlink/binary/read_context.h"
#include "formats/xlink/limits.h"
#include "formats/xlink/words.h"

namespace lw::xlink {
namespace {

constexpr Field kFirstFloat = {0, 4};
constexpr Field kSecondFloat = {4, 4};

std::vector<StringId> readNames(const ReadContext& in, const RecordArray& records,
                                std::string_view what) {
  std::vector<StringId> names;
  names.reserve(records.count());
  for (size_t i = 0; i < records.count(); ++i) {
    names.push_back(in.name(records[i], in.layout.word, what));
  }
  return names;
}

// In generation A the field is padding, so any value is taken.
CurveUpdate readUpdate(const ReadContext& in, const Record& record, Scope scope) {
  const Field field = in.layout.curve.update;
  if (scope == Scope::Global || record.s32(field) == -1) return CurveUpdate::Global;
  if (in.out.format.generation == Generation::A && record[field] > 1) return {};
  return static_cast<CurveUpdate>(ReadContext::choice(record, field, 2, "curve update type"));
}

void readCurves(ReadContext& in, const RecordArray& records, const RecordArray& points) {
  const Layout::Curve& f = in.layout.curve;
  size_t pointsUsed = 0;
  for (size_t i = 0; i < records.count(); ++i) {
    const Record record = records[i];
    Curve curve;
    curve.type = static_cast<CurveType>(
        ReadContext::choice(record, f.type, words::kCurveTypes.size(), "curve type"));
    curve.property = in.property(record, f.property, f.propertyIndex, record[f.global] == 1);
    curve.unknown = record.s32(f.unknown);
    curve.update = readUpdate(in, record, curve.property.scope);

    const size_t first = record.u32(f.firstPoint);
    const size_t count = record.u32(f.pointCount);
    if (first + count > points.count()) {
      ReadContext::fail(record.offset(), "a curve has more points than the file holds");
    }
    // Curves may share points, but each gets its own when the file is written.
    if (count > 0 && pointsUsed > kMaxCurvePoints) {
      ReadContext::fail(record.offset(), "the curves have too many points between them");
    }
    pointsUsed += count;
    for (size_t p = first; p < first + count; ++p) {
      curve.points.push_back(
          {shownFloat(points[p].u32(kFirstFloat)), shownFloat(points[p].u32(kSecondFloat))});
    }
    in.out.pools.curves.push_back(
        {in.store.curves.intern(std::move(curve)), static_cast<int16_t>(record.s32(f.update))});
  }
}

void readArranges(ReadContext& in, uint64_t start, uint64_t end) {
  const Layout::ArrangeGroup& f = in.layout.arrangeGroup;
  for (uint64_t at = start; at < end;) {
    const RecordArray groups(in.file, at + 4, in.file.read<uint32_t>(at, "an arrange list"), f.size,
                             "an arrange list");
    if (groups.end() > end) {
      ReadContext::fail(static_cast<size_t>(at), "an arrange list runs into the users");
    }
    Arrange arrange;
    for (size_t i = 0; i < groups.count(); ++i) {
      const Record group = groups[i];
      arrange.push_back(
          {in.name(group, f.name, "the name of an arrange group"),
           ReadContext::choice(group, f.limitType, words::kLimitTypes.size(), "limit type"),
           static_cast<int8_t>(group[f.threshold]), group[f.includeFading] != 0});
    }
    in.arranges.add(static_cast<size_t>(at - start));
    in.out.pools.arranges.push_back(
        {in.store.arranges.intern(std::move(arrange)), static_cast<uint32_t>(at)});
    at = groups.end();
  }
}

ValueKind kindOfRef(uint32_t refKind, ValueKind type) {
  switch (static_cast<RefKind>(refKind)) {
    case RefKind::Direct: return type <= ValueKind::Enum ? type : ValueKind::Int;
    case RefKind::String: return ValueKind::String;
    case RefKind::Curve: return ValueKind::Curve;
    case RefKind::Arrange: return ValueKind::Arrange;
    case RefKind::Bits: return ValueKind::Bits;
    default: return ValueKind::Random;
  }
}

Random randomOf(uint32_t refKind, StoredRange range) {
  if (static_cast<RefKind>(refKind) == RefKind::Linear) return {{}, {}, range.min, range.max};
  const uint32_t form = refKind - static_cast<uint32_t>(RefKind::FirstPolynomial);
  return {static_cast<RandomType>(1 + (form / 4)), static_cast<RandomPower>(form % 4), range.min,
          range.max};
}

Param readRef(ReadContext& in, const Record& record, const Param& define) {
  Pools& pools = in.out.pools;
  const uint32_t refKind = record.u32(kU32) >> kRefKindShift;
  uint32_t operand = record.u32(kU32) & kMaxOperand;
  const auto fail = [&](std::string_view problem) {
    ReadContext::fail(record.offset(), format("the value of parameter {} {}",
                                              quoted(in.store[define.name]), problem));
  };
  const auto entryOf = [&](const auto& pool) {
    if (operand >= pool.size()) fail("points outside its pool");
    return pool[operand];
  };

  Param param = {define.name, kindOfRef(refKind, define.kind)};
  if (refKind > kLastRefKind || typeOf(param.kind) != define.kind) fail("does not suit its type");
  switch (param.kind) {
    case ValueKind::String:
      param.data =
          static_cast<uint32_t>(in.stringAt(operand, record.offset(), "a parameter's value").text);
      break;
    case ValueKind::Curve: param.data = entryOf(pools.curves).curve; break;
    case ValueKind::Random:
      param.data = in.store.randoms.intern(randomOf(refKind, entryOf(pools.ranges)));
      break;
    case ValueKind::Arrange:
      operand = in.arranges.find(operand);
      param.data = entryOf(pools.arranges).arrange;
      break;
    case ValueKind::Float: param.data = shownFloat(entryOf(pools.directValues)).bits; break;
    case ValueKind::Bool: param.data = entryOf(pools.directValues) != 0 ? 1 : 0; break;
    default: param.data = entryOf(pools.directValues); break;
  }
  pools.operands.push_back(operand);
  return param;
}

struct SetPool {
  uint64_t start;
  uint64_t count;
  Field mask;
  std::span<const Param> defines;
};

std::vector<StoredSet> readSets(ReadContext& in, const SetPool& pool, OffsetIndex& index) {
  std::vector<StoredSet> sets;
  for (uint64_t at = pool.start; sets.size() < pool.count;) {
    const Record head(in.file, at, pool.mask.size, "a parameter set");
    const uint64_t mask = head[pool.mask];
    if (static_cast<size_t>(std::bit_width(mask)) > pool.defines.size()) {
      ReadContext::fail(head.offset(), "a parameter set holds a parameter that is not defined");
    }
    const RecordArray refs(in.file, head.end(), std::popcount(mask), 4, "a parameter set");
    index.add(static_cast<size_t>(at - pool.start));
    sets.push_back(readSet(in, refs, pool.defines, mask));
    at = refs.end();
  }
  return sets;
}

}  // namespace

StoredSet readSet(ReadContext& in, const RecordArray& refs, std::span<const Param> defines,
                  std::optional<uint64_t> mask) {
  const auto firstOperand = static_cast<uint32_t>(in.out.pools.operands.size());
  std::vector<Param>& params = in.scratchParams;
  params.clear();
  for (size_t i = 0; i < refs.count(); ++i) {
    params.push_back(readRef(in, refs[i], defines[mask ? std::countr_zero(*mask) : i]));
    if (mask) *mask &= *mask - 1;
  }
  return {in.store.intern(params), firstOperand};
}

void readPools(ReadContext& in, uint32_t assetSetsAt, uint64_t firstUserAt) {
  const Layout::Header& f = in.layout.header;
  const Record& header = in.header;
  const size_t word = in.layout.wordSize;
  const RecordArray properties(in.file, header[f.propertyNamesPosition],
                               header[f.propertyNameCount], word, "the local property names");
  const RecordArray enums(in.file, properties.end(), header[f.enumNameCount], word,
                          "the local enum names");
  const RecordArray directs(in.file, enums.end(), header[f.directCount], 4, "the direct values");
  const RecordArray ranges(in.file, directs.end(), header[f.randomCount], 8, "the random ranges");
  const RecordArray curves(in.file, ranges.end(), header[f.curveCount], in.layout.curve.size,
                           "the curves");
  const RecordArray points(in.file, curves.end(), header[f.pointCount], 8, "the curve points");

  Pools& pools = in.out.pools;
  in.out.localProperties = readNames(in, properties, "a local property name");
  in.out.localEnums = readNames(in, enums, "a local enum name");
  for (size_t i = 0; i < directs.count(); ++i) pools.directValues.push_back(directs[i].u32(kU32));
  for (size_t i = 0; i < ranges.count(); ++i) {
    pools.ranges.push_back(
        {shownFloat(ranges[i].u32(kFirstFloat)), shownFloat(ranges[i].u32(kSecondFloat))});
  }
  readCurves(in, curves, points);
  readArranges(in, header[f.extraPosition], firstUserAt);

  const ParamDefines& defines = in.out.database.defines;
  pools.assetSets =
      readSets(in, {assetSetsAt, header[f.assetSetCount], {0, 8}, defines.asset}, in.assetSets);
  pools.overwriteSets = readSets(
      in, {header[f.overwritePosition], header[f.overwriteSetCount], kU32, defines.trigger},
      in.overwriteSets);
}

}  // namespace lw::xlink
