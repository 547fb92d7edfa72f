#include "formats/byml/binary/tables.h"

#include <algorithm>

#include "base/error.h"
#include "base/format.h"
#include "formats/byml/binary/node_types.h"
#include "formats/byml/limits.h"

namespace lw::byml {
namespace {

constexpr std::string_view kHeader = "the BYML header";

// The first table comes straight after the header.
bool hasLongHeader(const ByteReader& in) {
  if (in.size() < kLongHeaderSize) return false;
  for (const size_t slot : {4, 8}) {
    const auto offset = in.read<uint32_t>(slot, kHeader);
    if (offset != 0) return offset == kLongHeaderSize;
  }
  // Without strings, this is the blob table or nothing, where a short header has the root.
  const auto offset = in.read<uint32_t>(12, kHeader);
  return offset == 0 || in.read<uint8_t>(offset, "the root") == kBlobTable;
}

std::vector<ByteView> readTable(const ByteReader& in, size_t slot, uint8_t type,
                                std::string_view what, size_t& end) {
  uint64_t start = in.read<uint32_t>(slot, kHeader);
  if (start == 0) return {};
  if (in.read<uint8_t>(start, what) == kRelocatedTable) start += in.read<uint64_t>(start + 4, what);
  const ByteView head = in.slice(start, 4, what);
  if (static_cast<uint8_t>(head[0]) != type) {
    throw Error(slot, format("the header points to no table for {}; the file is damaged", what));
  }
  const size_t count = loadNarrow(head.data() + 1, 3, in.order());
  end = std::max(end, static_cast<size_t>(start) + 4 * (count + 2));
  if (count == 0) return {};
  const ByteView offsets = in.slice(start + 4, 4 * (count + 1), what);
  std::vector<ByteView> items(count);
  uint64_t total = 0;
  for (size_t i = 0; i < count; ++i) {
    const auto from = load<uint32_t>(offsets.data() + 4 * i, in.order());
    const auto to = load<uint32_t>(offsets.data() + 4 * i + 4, in.order());
    items[i] = type == kBlobTable ? in.slice(start + from, to - from, what)
                                  : in.string(start + from, what);
    end = std::max(end, roundUp(static_cast<size_t>(start) + from + items[i].size() +
                                    (type == kBlobTable ? 0 : 1),
                                4));
    total += items[i].size();
    if (total > kMaxWeight) throw Error(slot, format("{} overlap; the file is damaged", what));
  }
  return items;
}

// Older games use Shift-JIS, and nothing in a file says so.
Encoding detectEncoding(ByteView file, std::span<const ByteView> keys,
                        std::span<const ByteView> strings) {
  const ByteView* notUtf8 = nullptr;
  for (const auto table : {keys, strings}) {
    for (const ByteView& item : table) {
      if (notUtf8 == nullptr && findInvalidUtf8(item)) notUtf8 = &item;
    }
  }
  if (notUtf8 == nullptr) return Encoding::Utf8;
  for (const auto table : {keys, strings}) {
    for (const ByteView item : table) {
      const std::optional<std::string> text = fromShiftJis(item);
      if (text && toShiftJis(*text) == item) continue;
      throw Error(notUtf8->data() - file.data(),
                  format("the string {} is not UTF-8, and the file is not all Shift-JIS either",
                         quoted(*notUtf8)));
    }
  }
  return Encoding::ShiftJis;
}

std::vector<StringId> internAll(std::span<const ByteView> items, Baseline& baseline) {
  std::vector<StringId> ids;
  ids.reserve(items.size());
  for (const ByteView item : items) {
    ids.push_back(baseline.format.encoding == Encoding::Utf8
                      ? baseline.document.intern(item)
                      : baseline.document.intern(*fromShiftJis(item)));
  }
  return ids;
}

}  // namespace

Tables readTables(ByteView bytes, Baseline& baseline) {
  if (!bytes.starts_with("BY") && !bytes.starts_with("YB")) {
    throw Error(0, "this is not a BYML file: it does not start with BY or YB");
  }
  Format& f = baseline.format;
  f.order = bytes.starts_with("BY") ? ByteOrder::Big : ByteOrder::Little;
  const ByteReader in(bytes, f.order);
  f.version = in.read<uint16_t>(2, kHeader);
  if (f.version == 0 || f.version > kLastVersion) {
    throw Error(2, format("this BYML file has version {}, and only 1 to {} are supported",
                          f.version, kLastVersion));
  }
  f.hasBlobTable = f.version == 1 && hasLongHeader(in);

  Tables tables;
  const std::vector<ByteView> keys = readTable(in, 4, kStringTable, "the keys", tables.end);
  const std::vector<ByteView> strings = readTable(in, 8, kStringTable, "the strings", tables.end);
  f.encoding = detectEncoding(bytes, keys, strings);
  baseline.layout.hasEmptyKeyTable = keys.empty() && in.read<uint32_t>(4, kHeader) != 0;
  baseline.layout.hasEmptyStringTable = strings.empty() && in.read<uint32_t>(8, kHeader) != 0;

  tables.keys = internAll(keys, baseline);
  tables.strings = internAll(strings, baseline);
  if (f.hasBlobTable) tables.blobs = readTable(in, 12, kBlobTable, "the blobs", tables.end);
  tables.keysAreSorted = std::ranges::adjacent_find(keys, std::greater_equal()) == keys.end();
  tables.rootSlot = (f.hasBlobTable ? kLongHeaderSize : kHeaderSize) - 4;
  return tables;
}

}  // namespace lw::byml
