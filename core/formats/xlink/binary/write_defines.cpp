// The parameter definitions, which have a string pool of their own.

#include <algorithm>

#include "formats/xlink/binary/write_context.h"

namespace lw::xlink {
namespace {

std::vector<Param> concatenate(const ParamDefines& defines) {
  std::vector<Param> all = defines.user;
  all.insert(all.end(), defines.asset.begin(), defines.asset.end());
  all.insert(all.end(), defines.trigger.begin(), defines.trigger.end());
  return all;
}

uint64_t defaultBits(const Param& define, Field field) {
  if (define.kind == ValueKind::Int)
    return static_cast<uint64_t>(static_cast<int32_t>(define.data));
  if (define.kind == ValueKind::Float && field.size == sizeof(double)) {
    return std::bit_cast<uint64_t>(static_cast<double>(Float{define.data}.value()));
  }
  return define.data;
}

}  // namespace

void writeDefines(ByteWriter& out, const ParamDefines& defines, const Format& format,
                  const FormerFile& former, const Store& store) {
  const Layout& layout = layoutOf(format.generation);
  const std::vector<Param> all = concatenate(defines);
  std::map<std::string_view, size_t> offsets;
  for (const Param& define : all) {
    offsets[store[define.name]];
    if (define.kind == ValueKind::String) offsets[store[define.string()]];
  }
  Bytes pool;
  for (auto& [text, offset] : offsets) {
    offset = pool.size();
    pool += encodeOrFail(text, format.encoding);
    pool += '\0';
  }

  const Baseline* baseline = former.baseline();
  const std::vector<Param> before =
      baseline != nullptr ? concatenate(baseline->database.defines) : std::vector<Param>();
  const uint32_t formerAt = baseline != nullptr ? baseline->definesAt : kNone;
  const size_t start = out.size();
  const Layout::DefinesHeader& h = layout.definesHeader;
  const NewRecord header(out, h.size, former.bytes(formerAt, h.size));

  const Layout::Define& f = layout.define;
  for (size_t i = 0; i < all.size(); ++i) {
    const Param& define = all[i];
    // An unchanged definition keeps its record, and so a default more precise than the text's.
    const size_t same =
        i < before.size() && before[i] == define
            ? i
            : static_cast<size_t>(std::ranges::find(before, define) - before.begin());
    const ByteView old = former.bytes(
        same < before.size() ? formerAt + static_cast<uint32_t>(h.size + (same * f.size)) : kNone,
        f.size);
    const NewRecord record(out, f.size, old);
    record.set(f.label, offsets[store[define.name]]);
    record.set(f.type, define.kind);
    if (define.kind == ValueKind::String) {
      record.set(f.value, offsets[store[define.string()]]);
    } else if (old.empty()) {
      record.set(f.value, defaultBits(define, f.value));
    }
  }
  out.append(pool);
  out.padTo(layout.wordSize);

  header.set(h.totalSize, out.size() - start);
  header.set(h.userCount, defines.user.size());
  header.set(h.assetCount, defines.asset.size());
  header.set(h.customAssetCount, defines.asset.size() - defines.systemAssetCount);
  header.set(h.triggerCount, defines.trigger.size());
}

}  // namespace lw::xlink
