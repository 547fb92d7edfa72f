#include "formats/sarc/sarc.h"

#include <algorithm>
#include <optional>
#include <ranges>

#include "base/byte_io.h"
#include "base/encoding.h"
#include "base/error.h"
#include "base/format.h"
#include "base/hash.h"
#include "base/unpack_limits.h"
#include "formats/sarc/sarc_layout.h"

namespace lw::archive {
namespace {

using namespace sarc;

ByteOrder readByteOrder(ByteView bytes) {
  if (!bytes.starts_with(Sarc::kMagic)) throw Error(0, "this is not a SARC archive");
  const auto mark =
      ByteReader(bytes, ByteOrder::Big).read<uint16_t>(kByteOrderOffset, "the SARC header");
  if (mark == 0xFEFF) return ByteOrder::Big;
  if (mark == 0xFFFE) return ByteOrder::Little;
  throw Error(kByteOrderOffset, "the SARC header has no byte order mark; the file is damaged");
}

void expectMagic(const ByteReader& reader, size_t offset, ByteView magic, std::string_view what) {
  if (reader.slice(offset, magic.size(), what) == magic) return;
  throw Error(offset, format("{} does not start with {}; the file is damaged", what, magic));
}

ByteView readName(const ByteReader& reader, size_t entry, size_t namesOffset, size_t dataOffset) {
  const auto word = reader.read<uint32_t>(entry + kEntryNameOffset, "the SARC file table");
  if (word == 0) return {};
  const size_t offset = namesOffset + (word & 0xFFFFFFU) * 4;
  const ByteView name = reader.string(offset, "the name of a SARC member");
  if (name.size() > kMaxMemberNameLength) {
    throw Error(offset, format("the name of a SARC member is longer than the limit of {} bytes",
                               kMaxMemberNameLength));
  }
  if (offset + name.size() >= dataOffset) {
    throw Error(offset, "the name of a SARC member runs into the data; the file is damaged");
  }
  return name;
}

Member readMember(const ByteReader& reader, size_t entry, size_t namesOffset, size_t dataOffset) {
  const auto field = [&](size_t offset) {
    return reader.read<uint32_t>(entry + offset, "the SARC file table");
  };
  Member member;
  member.hash = field(0);
  member.storedName = readName(reader, entry, namesOffset, dataOffset);
  member.hasName = !member.storedName.empty() && !findInvalidUtf8(member.storedName);
  member.name = member.hasName ? std::string(member.storedName) : nameOfHash(member.hash);

  const uint32_t start = field(kEntryStartOffset);
  const uint32_t end = field(kEntryEndOffset);
  if (end < start) {
    throw Error(entry + kEntryEndOffset,
                format("SARC member {} ends before it starts; the file is damaged", member.name));
  }
  const bool isCut = uint64_t{dataOffset} + end > reader.size();
  member.content = reader.slice(uint64_t{dataOffset} + start, end - start,
                                isCut ? "SARC member " + member.name : "");
  member.offset = dataOffset + start;
  return member;
}

// How much two names share at their two ends, whatever the case. That sees through a typing
// mistake, a forgotten folder and a forgotten extension alike.
size_t likeness(std::string_view a, std::string_view b) {
  const auto same = [](char x, char y) { return (x | 0x20) == (y | 0x20); };
  const auto sharedStart = [same](const auto& x, const auto& y) {
    return std::ranges::mismatch(x, y, same).in1 - x.begin();
  };
  return sharedStart(a, b) + sharedStart(std::views::reverse(a), std::views::reverse(b));
}

std::string offerMembers(std::span<const Member> members, std::string_view wanted) {
  constexpr size_t kMostOffered = 5;
  if (members.empty()) return "it is empty";
  std::vector<std::pair<size_t, std::string_view>> ranked;
  for (const Member& member : members)
    ranked.emplace_back(likeness(member.name, wanted), member.name);
  std::ranges::stable_sort(ranked, [](const auto& a, const auto& b) { return a.first > b.first; });

  std::string offer = members.size() <= kMostOffered
                          ? "it holds"
                          : format("the nearest of its {} members are", members.size());
  for (size_t i = 0; i < std::min(ranked.size(), kMostOffered); ++i) {
    offer += format("{} {}", i == 0 ? "" : ",", ranked[i].second);
  }
  return offer;
}

// Gives the archive up to the end of its last member, with `content` in `replaced`. The members
// are updated to match it; the table in the bytes is not.
Bytes layOut(ByteView archive, std::vector<Member>& members, Member& replaced, ByteView content) {
  const std::vector<Member*> inFileOrder = sortByOffset(members);
  const auto overlaps = [](const Member* member, const Member* next) {
    return endOf(*member) > next->offset;
  };
  const bool sharesBytes = std::ranges::adjacent_find(inFileOrder, overlaps) != inFileOrder.end();
  const std::optional<size_t> alignment = commonAlignment(inFileOrder);

  Bytes bytes;
  const auto place = [&](Member& member) {
    // Gaps that no alignment explains may have a purpose, so they are never closed.
    member.offset =
        alignment ? roundUp(bytes.size(), *alignment)
                  : roundUp(std::max(bytes.size(), member.offset), alignmentAt(member.offset));
    bytes.resize(member.offset);
    bytes += member.content;
  };

  if (sharesBytes) {
    // The old bytes may be another member's too, so they stay, and the new ones go last.
    bytes = archive;
    replaced.content = content;
    place(replaced);
    return bytes;
  }
  bytes = archive.substr(0, replaced.offset);
  replaced.content = content;
  std::for_each(std::ranges::find(inFileOrder, &replaced), inFileOrder.end(),
                [&](Member* member) { place(*member); });
  return bytes;
}

}  // namespace

uint32_t hashMemberName(std::string_view name, uint32_t multiplier, HashedBytes bytes) {
  uint32_t hash = 0;
  for (const char letter : name) {
    const auto byte = static_cast<uint8_t>(letter);
    hash = hash * multiplier + byte - (bytes == HashedBytes::Signed && byte >= 0x80 ? 0x100 : 0);
  }
  return hash;
}

Sarc::Sarc(ByteView bytes) : bytes_(bytes), order_(readByteOrder(bytes)) {
  const ByteReader reader(bytes, order_);
  declaredSize_ = reader.read<uint32_t>(kSizeOffset, "the SARC header");
  dataOffset_ = reader.read<uint32_t>(kDataOffsetOffset, "the SARC header");
  expectMagic(reader, kTableOffset, "SFAT", "the SARC file table");
  const size_t count = reader.read<uint16_t>(kCountOffset, "the SARC file table");
  hashMultiplier_ = reader.read<uint32_t>(kMultiplierOffset, "the SARC file table");
  expectMagic(reader, entryOffset(count), "SFNT", "the SARC name table");

  const size_t namesOffset = entryOffset(count) + kNamesHeaderSize;
  if (count > 0 && dataOffset_ < namesOffset) {
    throw Error(kDataOffsetOffset, "the SARC data starts inside its tables; the file is damaged");
  }
  members_.reserve(count);
  for (size_t index = 0; index < count; ++index) {
    const Member& member =
        members_.emplace_back(readMember(reader, entryOffset(index), namesOffset, dataOffset_));
    index_.emplace_back(hashBytes(member.name), index);
    if (!member.hasName && !member.storedName.empty()) {
      index_.emplace_back(hashBytes(member.storedName), index);
    }
  }
  std::ranges::sort(index_);
}

std::vector<const Member*> Sarc::called(std::string_view name) const {
  std::vector<const Member*> found;
  const uint64_t key = hashBytes(name);
  for (auto at = std::ranges::lower_bound(index_, std::pair(key, size_t{0}));
       at != index_.end() && at->first == key && found.size() < 2; ++at) {
    const Member& member = members_[at->second];
    if (member.name == name || member.storedName == name) found.push_back(&member);
  }
  return found;
}

const Member* Sarc::find(std::string_view name) const {
  std::vector<const Member*> found = called(name);
  for (const HashedBytes bytes : {HashedBytes::Unsigned, HashedBytes::Signed}) {
    if (!found.empty()) break;
    found = called(nameOfHash(hashMemberName(name, hashMultiplier_, bytes)));
    std::erase_if(found, [](const Member* member) { return !member->storedName.empty(); });
  }
  if (found.size() > 1) {
    throw Error(entryOffset(found[1] - members_.data()),
                format("the archive has more than one member {}; repack it with one", name));
  }
  return found.empty() ? nullptr : found[0];
}

const Member& Sarc::member(std::string_view name) const {
  if (const Member* found = find(name)) return *found;
  throw Error(format("the archive has no member {}; {}", name, offerMembers(members_, name)));
}

Bytes Sarc::withMember(std::string_view name, ByteView content) const {
  size_t oldEnd = 0;
  for (const Member& old : members_) oldEnd = std::max(oldEnd, endOf(old));

  std::vector<Member> members = members_;
  Member& replaced = members[&member(name) - members_.data()];
  Bytes bytes = layOut(bytes_.substr(0, oldEnd), members, replaced, content);

  // Some tools leave bytes after the last member, within the declared size or beyond it.
  const size_t size = bytes.size() + (std::clamp(declaredSize_, oldEnd, bytes_.size()) - oldEnd);
  checkUnpackedSize(size, 0, "the new archive");
  bytes += bytes_.substr(oldEnd);

  const auto put = [&](size_t offset, size_t value) {
    store(bytes.data() + offset, static_cast<uint32_t>(value), order_);
  };
  put(kSizeOffset, size);
  for (size_t index = 0; index < members.size(); ++index) {
    put(entryOffset(index) + kEntryStartOffset, members[index].offset - dataOffset_);
    put(entryOffset(index) + kEntryEndOffset, endOf(members[index]) - dataOffset_);
  }
  return bytes;
}

}  // namespace lw::archive
