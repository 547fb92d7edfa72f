#include "formats/byml/binary/plainly_same.h"

#include <vector>

#include "base/byte_io.h"
#include "base/error.h"
#include "formats/byml/binary/node_types.h"
#include "formats/byml/binary/reader.h"
#include "formats/byml/limits.h"

namespace lw::byml {
namespace {

constexpr std::string_view kAnyPart = "a BYML file";

// The keys or the strings of one file.
class RawTable {
 public:
  RawTable(const ByteReader& in, size_t slot) : in_(in), start_(in.read<uint32_t>(slot, kAnyPart)) {
    if (start_ == 0) return;
    const ByteView head = in.slice(start_, 4, kAnyPart);
    if (static_cast<uint8_t>(head[0]) != kStringTable) throw Error("this is no plain table");
    const size_t count = loadNarrow(head.data() + 1, 3, in.order());
    offsets_ = in.slice(start_ + 4, 4 * count, kAnyPart);
  }

  size_t size() const { return offsets_.size() / 4; }
  ByteView operator[](size_t index) const {
    return in_.string(start_ + load<uint32_t>(offsets_.data() + 4 * index, in_.order()), kAnyPart);
  }

 private:
  ByteReader in_;
  uint64_t start_;
  ByteView offsets_;
};

template <ByteOrder Order>
class Lockstep {
 public:
  Lockstep(ByteView one, ByteView other)
      : a_(one, Order),
        b_(other, Order),
        keys_(a_, b_, 4),
        strings_(a_, b_, 8),
        budget_(kEffortForEachByte * (uint64_t{one.size()} + other.size())) {}

  bool run() {
    const auto a = a_.read<uint32_t>(kHeaderSize - 4, kAnyPart);
    const auto b = b_.read<uint32_t>(kHeaderSize - 4, kAnyPart);
    return sameContainer(static_cast<Type>(a_.read<uint8_t>(a, kAnyPart)), a, b, 1);
  }

 private:
  // Shared containers are walked each time that they are reached.
  static constexpr uint64_t kEffortForEachByte = 4;

  struct TablePair {
    TablePair(const ByteReader& one, const ByteReader& other, size_t slot)
        : a(one, slot), b(other, slot), known(a.size(), UINT32_MAX) {}

    RawTable a;
    RawTable b;
    std::vector<uint32_t> known;  // for each of a's, the one of b's that it was found to equal
  };

  static uint32_t wordAt(const char* at) { return load<uint32_t>(at, Order); }

  bool spend(uint64_t effort) {
    budget_ -= std::min(budget_, effort);
    return budget_ > 0;
  }

  bool sameText(TablePair& tables, uint32_t a, uint32_t b) {
    if (a >= tables.known.size() || b >= tables.b.size()) return false;
    if (tables.known[a] == b) return true;
    tables.known[a] = b;
    const ByteView text = tables.a[a];
    return spend(text.size()) && text == tables.b[b];
  }

  bool sameBytes(uint32_t a, uint32_t b, uint64_t length) {
    return spend(length) && a_.slice(a, length, kAnyPart) == b_.slice(b, length, kAnyPart);
  }

  bool sameSlot(char typeByte, uint32_t a, uint32_t b, size_t depth) {
    const auto type = static_cast<Type>(typeByte);
    if ((type >= Type::Bool && type <= Type::UInt) || type == Type::Null) return a == b;
    if (type == Type::String) return sameText(strings_, a, b);
    if (is64Bits(type)) return sameBytes(a, b, 8);
    if (!isBlob(type)) return sameContainer(type, a, b, depth + 1);
    const uint64_t head = type == Type::Binary ? 4 : 8;
    return sameBytes(a, b, head + a_.read<uint32_t>(a, kAnyPart));
  }

  bool sameContainer(Type type, uint64_t a, uint64_t b, size_t depth) {
    const ByteView head = a_.slice(a, 4, kAnyPart);
    const size_t count = loadNarrow(head.data() + 1, 3, Order);
    if (head != b_.slice(b, 4, kAnyPart) || static_cast<Type>(head[0]) != type ||
        depth > kMaxDepth || !spend(count + 1)) {
      return false;
    }
    if (type != Type::Array && type != Type::Dictionary) return false;
    const size_t size = type == Type::Array ? roundUp(count, 4) + (4 * count) : 8 * count;
    const char* x = a_.slice(a + 4, size, kAnyPart).data();
    const char* y = b_.slice(b + 4, size, kAnyPart).data();
    for (size_t i = 0; i < count; ++i) {
      const size_t typeAt = type == Type::Array ? i : (8 * i) + 3;
      const size_t slot = type == Type::Array ? roundUp(count, 4) + (4 * i) : typeAt + 1;
      const bool isSameKey =
          type == Type::Array ||
          sameText(keys_, loadNarrow(x + (8 * i), 3, Order), loadNarrow(y + (8 * i), 3, Order));
      if (!isSameKey || x[typeAt] != y[typeAt] ||
          !sameSlot(x[typeAt], wordAt(x + slot), wordAt(y + slot), depth)) {
        return false;
      }
    }
    return true;
  }

  ByteReader a_;
  ByteReader b_;
  TablePair keys_;
  TablePair strings_;
  uint64_t budget_;
};

// The first version may have another header.
bool hasPlainHeader(ByteView file) {
  if (file.size() < kHeaderSize || !looksLikeByml(file)) return false;
  const char version = file[file.starts_with("BY") ? 3 : 2];
  return version >= 2 && version <= kLastVersion;
}

}  // namespace

bool arePlainlySame(ByteView one, ByteView other) {
  if (!hasPlainHeader(one) || !hasPlainHeader(other) || one[0] != other[0]) return false;
  const bool isBig = one.starts_with("BY");
  try {
    return isBig ? Lockstep<ByteOrder::Big>(one, other).run()
                 : Lockstep<ByteOrder::Little>(one, other).run();
  } catch (const Error&) {
    return false;
  }
}

}  // namespace lw::byml
