#pragma once

#include <span>
#include <vector>

#include "base/bytes.h"

namespace lw::archive {

// A view of a SARC archive. The bytes must outlive it.
class Sarc {
 public:
  static constexpr ByteView kMagic = "SARC";

  struct Member {
    // A path with slashes. Without a readable one in the archive, the hash: "0x70A052ED".
    std::string name;
    bool hasName = false;
    ByteView storedName;  // the archive's own bytes, which need not be UTF-8; empty if it has none
    uint32_t hash = 0;
    size_t offset = 0;  // from the start of the archive
    ByteView content;
  };

  // Checks every table entry, and throws Error if one is damaged.
  explicit Sarc(ByteView bytes);

  // In the order of the archive's table.
  std::span<const Member> members() const { return members_; }

  // By its name or its stored name, and one that has only a hash also by the name that this was
  // made from. Null if there is none. Throws Error if there are several.
  const Member* find(std::string_view name) const;

  // The same, but throws an Error that offers the nearest names if there is no such member.
  const Member& member(std::string_view name) const;

  // The archive with new content for one member. Names, hashes and order stay as they are, and
  // the other members move only to make room, keeping their alignment.
  Bytes withMember(std::string_view name, ByteView content) const;

  struct NewMember {
    // One like "0x70A052ED" stands for a hash, unless the archive has a member of that name.
    std::string name;
    ByteView content;
    // For one that comes from another archive, under the same name: its stored name and hash stay.
    const Member* original = nullptr;
  };

  // The archive with exactly these members, in any order: this is how to add, remove, rename or
  // replace several. Byte order and alignment are kept, and so are the bytes if nothing differs.
  // Throws Error for a name that is empty, too long or given twice.
  Bytes withMembers(std::span<const NewMember> members) const;

  // A new archive. Tears of the Kingdom's are little-endian, with an alignment of 8.
  static Bytes create(std::span<const NewMember> members, ByteOrder order, size_t alignment);

  ByteOrder order() const { return order_; }
  // What every member's offset is a multiple of, as far as the padding tells.
  size_t alignment() const;

 private:
  // Those with this name or stored name: none, one, or the first two.
  std::vector<const Member*> called(std::string_view name) const;

  ByteView bytes_;
  ByteOrder order_;
  uint32_t hashMultiplier_ = 0;
  size_t declaredSize_ = 0;
  size_t dataOffset_ = 0;
  std::vector<Member> members_;
  std::vector<std::pair<uint64_t, size_t>> index_;  // each name's hashBytes and member, sorted
};

// Tools disagree on whether the bytes of a name have a sign, which matters outside ASCII.
enum class HashedBytes : uint8_t { Unsigned, Signed };

uint32_t hashMemberName(std::string_view name, uint32_t multiplier,
                        HashedBytes bytes = HashedBytes::Unsigned);

}  // namespace lw::archive
