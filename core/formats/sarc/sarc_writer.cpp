// Laying out a whole archive, which adding, removing and renaming members call for.

#include <algorithm>
#include <array>
#include <charconv>

#include "base/byte_io.h"
#include "base/diagnostic.h"
#include "base/encoding.h"
#include "base/error.h"
#include "base/format.h"
#include "base/hash_map.h"
#include "base/unpack_limits.h"
#include "formats/sarc/sarc_layout.h"

namespace lw::archive {
namespace {

using namespace sarc;

constexpr uint32_t kUsualMultiplier = 101;
constexpr size_t kMostMembers = 0x3FFF;

struct Placed {
  Member member;
  size_t alignment = 1;
};

struct EndingAlignment {
  std::string_view ending;
  size_t alignment;
};

constexpr auto kAlignments = std::to_array<EndingAlignment>({
    {".baglenv", 8},
    {".baglblm", 8},
    {".bagldof", 8},
    {".baglccr", 8},
    {".bgsdw", 8},
    {".bksky", 8},
    {".baglmf", 0x80},
    {".sharc", 0x1000},
    {".sharcb", 0x1000},
    {".gtx", 0x2000},
    {".genvres", 0x2000},
    {".bofx", 0x2000},
});

// What the graphics code of the games asks of some kinds of file.
size_t neededAlignment(std::string_view name, ByteView content, ByteOrder order) {
  for (const auto& [ending, alignment] : kAlignments) {
    if (name.ends_with(ending)) return alignment;
  }
  if (name.ends_with(".bffnt")) return order == ByteOrder::Big ? 0x2000 : 0x1000;
  const size_t size = content.size();
  if (size > 0x28 && order == ByteOrder::Big && content.substr(size - 0x28, 4) == "FLIM") {
    const size_t stated = load<uint16_t>(content.data() + size - 8, ByteOrder::Big);
    return alignmentAt(stated == 0 ? 1 : stated);
  }
  // Nintendo's standard header: a byte order mark, the alignment, and the file's own size.
  if (size < 0x20) return 1;
  const ByteView mark = content.substr(0x0C, 2);
  const ByteOrder own = mark == "\xFE\xFF" ? ByteOrder::Big : ByteOrder::Little;
  const auto shift = static_cast<uint8_t>(content[0x0E]);
  const bool isStandard = (mark == "\xFE\xFF" || mark == "\xFF\xFE") &&
                          load<uint32_t>(content.data() + 0x1C, own) == size && shift <= 16;
  return isStandard ? size_t{1} << shift : 1;
}

void checkNames(std::span<const Sarc::NewMember> members, size_t most) {
  if (members.size() > most) throw Error(format("an archive can hold only {} members", most));
  HashSet<std::string_view> seen;
  for (const Sarc::NewMember& member : members) {
    const std::string& name = member.name;
    if (name.empty() || name.size() > kMaxMemberNameLength ||
        name.find('\0') != std::string::npos) {
      throw Error(format("{} cannot be the name of a member", quoted(name)));
    }
    if (!seen.insert(name).second) throw Error(format("two members are called {}", quoted(name)));
  }
}

std::optional<uint32_t> hashSpeltBy(std::string_view name) {
  uint32_t hash = 0;
  if (name.starts_with("0x")) std::from_chars(name.data() + 2, name.data() + name.size(), hash, 16);
  return name == nameOfHash(hash) ? std::optional(hash) : std::nullopt;
}

struct Hashing {
  uint32_t multiplier = kUsualMultiplier;
  HashedBytes bytes = HashedBytes::Unsigned;
};

// New names are hashed as those that the archive has were.
Hashing hashingOf(std::span<const Member> members, uint32_t multiplier) {
  const auto needsSign = [&](const Member& member) {
    return !isAscii(member.storedName) &&
           member.hash == hashMemberName(member.storedName, multiplier, HashedBytes::Signed);
  };
  return {multiplier,
          std::ranges::any_of(members, needsSign) ? HashedBytes::Signed : HashedBytes::Unsigned};
}

Placed placeNew(const Sarc::NewMember& fresh, Hashing hashing, ByteOrder order, size_t alignment) {
  Member member;
  if (fresh.original != nullptr && fresh.original->name == fresh.name) {
    member = *fresh.original;
    // An ASCII name has only one hash here, whatever the other archive's multiplier was.
    if (member.hasName && isAscii(member.name)) {
      member.hash = hashMemberName(member.name, hashing.multiplier);
    }
  } else if (const std::optional<uint32_t> hash = hashSpeltBy(fresh.name)) {
    member.hash = *hash;
  } else {
    member.storedName = fresh.name;
    member.hash = hashMemberName(fresh.name, hashing.multiplier, hashing.bytes);
  }
  member.name = fresh.name;
  member.content = fresh.content;
  return {std::move(member),
          std::max(alignment, neededAlignment(fresh.name, fresh.content, order))};
}

// A game could not tell such members apart.
void checkTwins(std::span<const Placed> sorted) {
  const auto areTwins = [](const Placed& one, const Placed& next) {
    return one.member.hash == next.member.hash &&
           (one.member.storedName.empty() || one.member.storedName == next.member.storedName);
  };
  const auto twin = std::ranges::adjacent_find(sorted, areTwins);
  if (twin == sorted.end()) return;
  throw Error(format("{} and {} stand for the same member; keep only one",
                     quoted(twin[0].member.name), quoted(twin[1].member.name)));
}

Bytes layOut(std::vector<Placed> members, ByteOrder order, uint32_t multiplier) {
  std::ranges::stable_sort(members, {}, [](const Placed& one) {
    return std::pair(one.member.hash, one.member.storedName);
  });
  checkTwins(members);
  ByteWriter out(order);
  out.append(Sarc::kMagic);
  out.write<uint16_t>(kTableOffset);
  out.write<uint16_t>(0xFEFF);
  out.appendZeros(8);
  out.write<uint16_t>(0x0100);
  out.appendZeros(2);
  out.append("SFAT");
  out.write<uint16_t>(kEntriesOffset - kTableOffset);
  out.write(static_cast<uint16_t>(members.size()));
  out.write(multiplier);
  out.appendZeros(members.size() * kEntrySize);
  out.append("SFNT");
  out.write<uint16_t>(kNamesHeaderSize);
  out.appendZeros(2);

  const auto put = [&](size_t at, size_t value) { out.writeAt(at, static_cast<uint32_t>(value)); };
  const size_t names = out.size();
  size_t largest = 1;
  size_t withThisHash = 0;
  for (size_t i = 0; i < members.size(); ++i) {
    const Member& member = members[i].member;
    largest = std::max(largest, members[i].alignment);
    withThisHash = i > 0 && members[i - 1].member.hash == member.hash ? withThisHash + 1 : 1;
    if (withThisHash > 0xFF) throw Error("too many names in this archive have the same hash");
    put(entryOffset(i), member.hash);
    if (member.storedName.empty()) continue;
    put(entryOffset(i) + kEntryNameOffset, withThisHash << 24U | (out.size() - names) / 4);
    out.append(member.storedName);
    out.appendZeros(1);
    out.padTo(4);
  }
  out.padTo(largest);
  const size_t data = out.size();
  for (size_t i = 0; i < members.size(); ++i) {
    out.padTo(members[i].alignment);
    checkUnpackedSize(uint64_t{out.size()} + members[i].member.content.size(), 0,
                      "the new archive");
    put(entryOffset(i) + kEntryStartOffset, out.size() - data);
    out.append(members[i].member.content);
    put(entryOffset(i) + kEntryEndOffset, out.size() - data);
  }
  put(kDataOffsetOffset, data);
  put(kSizeOffset, out.size());
  return out.take();
}

std::optional<size_t> sharedAlignment(std::vector<Member> members) {
  return members.empty() ? std::nullopt : commonAlignment(sortByOffset(members));
}

}  // namespace

size_t Sarc::alignment() const {
  if (members_.empty()) return order_ == ByteOrder::Little ? 8 : 4;
  size_t offsets = 0;
  for (const Member& member : members_) offsets |= member.offset;
  return sharedAlignment(members_).value_or(alignmentAt(offsets));
}

Bytes Sarc::withMembers(std::span<const NewMember> members) const {
  checkNames(members, std::max(kMostMembers, members_.size()));
  const Hashing hashing = hashingOf(members_, hashMultiplier_);
  const std::optional<size_t> shared = sharedAlignment(members_);
  const size_t usual = std::max<size_t>(alignment(), 4);

  std::vector<Placed> placed;
  std::vector<const NewMember*> replaced;
  HashSet<size_t> kept;
  for (const NewMember& member : members) {
    const std::vector<const Member*> found = called(member.name);
    if (found.empty()) {
      placed.push_back(placeNew(member, hashing, order_, usual));
      continue;
    }
    const Member& old = *found[0];
    kept.insert(static_cast<size_t>(&old - members_.data()));
    if (old.content != member.content) replaced.push_back(&member);
    placed.push_back({old, shared.value_or(alignmentAt(old.offset))});
    placed.back().member.content = member.content;
  }
  const bool sameNames = kept.size() == members_.size() && kept.size() == members.size();
  if (sameNames && replaced.empty()) return Bytes(bytes_);
  if (sameNames && replaced.size() == 1) return withMember(replaced[0]->name, replaced[0]->content);
  return layOut(std::move(placed), order_, hashMultiplier_);
}

Bytes Sarc::create(std::span<const NewMember> members, ByteOrder order, size_t alignment) {
  checkNames(members, kMostMembers);
  std::vector<Placed> placed;
  placed.reserve(members.size());
  for (const NewMember& member : members) {
    placed.push_back(placeNew(member, {}, order, alignment));
  }
  return layOut(std::move(placed), order, kUsualMultiplier);
}

}  // namespace lw::archive
