// The parameter definitions, which have a string pool of their own.

#include <algorithm>
#include <cmath>

#include "base/format.h"
#include "formats/xlink/binary/read_context.h"
#include "formats/xlink/limits.h"

namespace lw::xlink {
namespace {

constexpr std::string_view kDefinitions = "the parameter definitions";

Record definesHeader(const ReadContext& in) {
  return {in.file, in.out.definesAt, in.layout.definesHeader.size, kDefinitions};
}

RecordArray defineRecords(const ReadContext& in) {
  const Layout::DefinesHeader& f = in.layout.definesHeader;
  const Record header = definesHeader(in);
  return {in.file, header.end(),
          header[f.userCount] + header[f.assetCount] + header[f.triggerCount],
          in.layout.define.size, kDefinitions};
}

StringId poolString(ReadContext& in, ByteView pool, const Record& record, Field field) {
  const uint64_t offset = record[field];
  const size_t end =
      offset < pool.size() ? pool.find('\0', static_cast<size_t>(offset)) : ByteView::npos;
  if (end == ByteView::npos) {
    ReadContext::fail(record.offsetOf(field), "a parameter definition points outside its strings");
  }
  return in.decode(pool.substr(0, end).substr(static_cast<size_t>(offset)), record.offsetOf(field));
}

uint32_t floatDefault(const Record& record, Field field) {
  if (field.size == sizeof(float)) return record.u32(field);
  const auto wide = std::bit_cast<double>(record[field]);
  if (std::isfinite(wide) && std::abs(wide) > std::numeric_limits<float>::max()) {
    ReadContext::fail(record.offsetOf(field), "a parameter's default is too large for a float");
  }
  return Float::of(static_cast<float>(wide)).bits;
}

Param readDefine(ReadContext& in, ByteView pool, const Record& record) {
  const Layout::Define& f = in.layout.define;
  Param define;
  define.name = poolString(in, pool, record, f.label);
  define.kind = static_cast<ValueKind>(ReadContext::choice(
      record, f.type, static_cast<size_t>(ValueKind::Arrange) + 1, "parameter type"));
  switch (define.kind) {
    case ValueKind::Float: define.data = shownFloat(floatDefault(record, f.value)).bits; break;
    case ValueKind::Bool: define.data = record.u32(f.value) != 0 ? 1 : 0; break;
    case ValueKind::String:
      define.data = static_cast<uint32_t>(poolString(in, pool, record, f.value));
      break;
    case ValueKind::Arrange: break;
    default: define.data = record.u32(f.value); break;
  }
  return define;
}

}  // namespace

ByteView findDefineStrings(const ReadContext& in) {
  const uint64_t end = in.out.definesAt + definesHeader(in)[in.layout.definesHeader.totalSize];
  const uint32_t start = defineRecords(in).end();
  return in.file.slice(start, end - start, "the strings of the parameter definitions");
}

uint32_t readDefines(ReadContext& in) {
  const Layout::DefinesHeader& f = in.layout.definesHeader;
  const Record header = definesHeader(in);
  const RecordArray records = defineRecords(in);
  const ByteView pool = findDefineStrings(in);

  size_t next = 0;
  const auto readList = [&](Field countField, size_t fewest, size_t most) {
    const uint32_t count = header.u32(countField);
    if (count < fewest || count > most) {
      ReadContext::fail(
          header.offsetOf(countField),
          format("a list of {} parameter definitions; it must have {} to {}", count, fewest, most));
    }
    std::vector<Param> list;
    while (list.size() < count) {
      const Record record = records[next++];
      const Param define = readDefine(in, pool, record);
      if (std::ranges::find(list, define.name, &Param::name) != list.end()) {
        ReadContext::fail(record.offset(),
                          format("parameter {} is defined twice", quoted(in.store[define.name])));
      }
      list.push_back(define);
    }
    return list;
  };

  ParamDefines& defines = in.out.database.defines;
  const uint32_t customAssets = header.u32(f.customAssetCount);
  defines.systemUserCount = systemUserParamCount(in.out.format.module);
  defines.user = readList(f.userCount, defines.systemUserCount, kMaxUserDefines);
  defines.asset = readList(f.assetCount, customAssets, kMaxAssetDefines);
  defines.trigger = readList(f.triggerCount, 0, kMaxTriggerDefines);
  defines.systemAssetCount = defines.asset.size() - customAssets;
  return records.end() + static_cast<uint32_t>(pool.size());
}

}  // namespace lw::xlink
