// The name table, and the encoding of a file's strings.

#include "base/format.h"
#include "base/hash_map.h"
#include "formats/xlink/binary/read_context.h"

namespace lw::xlink {
namespace {

// Much UTF-8 is also valid Shift-JIS, so the order of the two tests matters.
Encoding detectEncoding(const ReadContext& in, ByteView names, ByteView defineStrings) {
  for (const ByteView table : {names, defineStrings}) {
    const std::optional<size_t> invalid = findInvalidUtf8(table);
    if (!invalid) continue;
    if (in.out.format.generation == Generation::A && fromShiftJis(names) &&
        fromShiftJis(defineStrings)) {
      return Encoding::ShiftJis;
    }
    ReadContext::fail(static_cast<size_t>(table.data() - in.out.bytes.data()) + *invalid,
                      "a string is in no encoding that this version of the format uses");
  }
  return Encoding::Utf8;
}

// Shift-JIS has two spellings for a few characters. The text could not keep such strings apart.
void findSecondSpellings(ReadContext& in) {
  HashMap<StringId, ByteView> spellings;
  for (const StoredString& string : in.out.strings) {
    const ByteView bytes = in.bytesOf(string);
    in.secondSpellings.push_back(spellings.try_emplace(string.text, bytes).first->second != bytes);
  }
}

}  // namespace

StringId ReadContext::decode(ByteView bytes, size_t offset) {
  if (out.format.encoding == Encoding::Utf8) {
    if (!findInvalidUtf8(bytes)) return store.intern(bytes);
  } else if (const std::optional<std::string> text = fromShiftJis(bytes)) {
    return store.intern(*text);
  }
  fail(offset, "a string starts in the middle of a character");
}

const StoredString& ReadContext::stringAt(uint64_t offset, size_t from,
                                          std::string_view what) const {
  const uint32_t index = strings.find(offset);
  if (index == kNone) {
    fail(from, format("{} does not point at a string of the name table", what));
  }
  if (!secondSpellings.empty() && secondSpellings[index]) {
    fail(from, format("{} differs from another string only in its Shift-JIS spelling, which the "
                      "text could not show",
                      what));
  }
  return out.strings[index];
}

void readNameTable(ReadContext& in, ByteView defineStrings) {
  const uint64_t position = in.header[in.layout.header.namePosition];
  const ByteView table = in.file.slice(position, in.file.size() - position, "the name table");
  const auto tableAt = static_cast<uint32_t>(position);
  in.out.format.encoding = detectEncoding(in, table, defineStrings);

  // Zeros after the last terminator are padding. A table of zeros alone holds the empty string.
  const size_t lastText = table.find_last_not_of('\0');
  const size_t end = lastText == ByteView::npos ? std::min<size_t>(table.size(), 1) : lastText + 1;
  for (uint32_t offset = 0; offset < end;) {
    const ByteView bytes = in.file.string(tableAt + offset, "a string of the name table");
    const auto length = static_cast<uint32_t>(bytes.size());
    in.strings.add(offset);
    in.out.strings.push_back({in.decode(bytes, tableAt + offset), {tableAt + offset, length}});
    offset += length + 1;
  }
  if (in.out.format.encoding == Encoding::ShiftJis) findSecondSpellings(in);
}

}  // namespace lw::xlink
