#pragma once

// What reading and writing a SARC archive both know of it.

#include <algorithm>
#include <bit>
#include <optional>

#include "base/format.h"
#include "formats/sarc/sarc.h"

namespace lw::archive::sarc {

using Member = Sarc::Member;

constexpr size_t kByteOrderOffset = 0x06;
constexpr size_t kSizeOffset = 0x08;
constexpr size_t kDataOffsetOffset = 0x0C;
constexpr size_t kTableOffset = 0x14;
constexpr size_t kCountOffset = 0x1A;
constexpr size_t kMultiplierOffset = 0x1C;
constexpr size_t kEntriesOffset = 0x20;
constexpr size_t kNamesHeaderSize = 8;

// An entry: the name's hash, its place in the name table, and a range within the data area.
constexpr size_t kEntryNameOffset = 4;
constexpr size_t kEntryStartOffset = 8;
constexpr size_t kEntryEndOffset = 12;
constexpr size_t kEntrySize = 16;

constexpr size_t kLargestAlignment = 0x2000;

constexpr size_t entryOffset(size_t index) { return kEntriesOffset + index * kEntrySize; }

inline std::string nameOfHash(uint32_t hash) { return format("0x{:08X}", hash); }

inline size_t endOf(const Member& member) { return member.offset + member.content.size(); }

// The most that whoever put a member at `offset` can have been asking for.
inline size_t alignmentAt(size_t offset) {
  return size_t{1} << static_cast<unsigned>(std::countr_zero(offset | kLargestAlignment));
}

// Alignments are not stored, so they are told from the padding. Where several explain all of it
// the largest is taken: it is a multiple of the true one, which a smaller one need not be.
inline std::optional<size_t> commonAlignment(std::span<Member* const> inFileOrder) {
  for (size_t alignment = alignmentAt(inFileOrder[0]->offset); alignment > 0; alignment /= 2) {
    const auto disagrees = [alignment](const Member* member, const Member* next) {
      return roundUp(endOf(*member), alignment) != next->offset;
    };
    if (std::ranges::adjacent_find(inFileOrder, disagrees) == inFileOrder.end()) return alignment;
  }
  return std::nullopt;
}

inline std::vector<Member*> sortByOffset(std::vector<Member>& members) {
  std::vector<Member*> inFileOrder;
  inFileOrder.reserve(members.size());
  for (Member& member : members) inFileOrder.push_back(&member);
  std::ranges::stable_sort(inFileOrder, {}, [](const Member* member) {
    return std::pair(member->offset, endOf(*member));
  });
  return inFileOrder;
}

}  // namespace lw::archive::sarc
