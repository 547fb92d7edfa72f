#include "formats/compression/yaz0.h"

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <utility>

#include "base/byte_io.h"
#include "base/error.h"
#include "base/format.h"
#include "base/unpack_limits.h"

// After the header come groups: a flag byte, then an item for each of its bits from the top down.
// A set bit is one literal byte. A clear bit is a copy of earlier output, in two or three bytes.
namespace lw::archive::yaz0 {
namespace {

constexpr size_t kSizeOffset = 4;
constexpr size_t kAlignmentOffset = 8;
constexpr size_t kHeaderSize = 16;

constexpr size_t kWindow = 4096;
constexpr size_t kShortestCopy = 3;
constexpr size_t kShortestLongCopy = 18;
constexpr size_t kLongestCopy = kShortestLongCopy + 255;
constexpr size_t kLongCopyBytes = 3;

struct Copy {
  size_t length = 0;
  size_t distance = 0;
};

constexpr size_t kLongestGroup = 8 * kLongestCopy;

// Copies are made in chunks, so they need this much room to spare after their end.
constexpr size_t kChunk = 16;

void repeatOutput(char* to, Copy copy) {
  const char* from = to - copy.distance;
  if (copy.distance >= std::min(kChunk, copy.length)) {
    size_t i = 0;
    do {
      std::memmove(to + i, from + i, kChunk);
      i += kChunk;
    } while (i < copy.length);
  } else {
    for (size_t i = 0; i < copy.length; ++i) to[i] = from[i];
  }
}

[[noreturn]] void failCopy(size_t offset, std::string_view fault) {
  throw Error(offset, format("a Yaz0 copy reaches {} of the data; the file is damaged", fault));
}

class ItemReader {
 public:
  explicit ItemReader(ByteView file) : file_(file), reader_(file, ByteOrder::Big) {}

  size_t offset() const { return offset_; }

  uint8_t byte() { return reader_.read<uint8_t>(offset_++, "Yaz0 data"); }

  Copy copy() {
    const size_t first = byte();
    const size_t distance = (((first & 0xFU) << 8U) | byte()) + 1;
    return {first < 0x10 ? byte() + kShortestLongCopy : (first >> 4U) + 2, distance};
  }

  bool hasWholeGroup() const { return file_.size() - offset_ > 8 * kLongCopyBytes + kChunk; }

  // Unchecked, for where no copy can reach outside the output. Returns the output's new end.
  char* unpackGroup(char* to) {
    const char* from = file_.data() + offset_;
    // The clear bits that follow the flags end the last run of literals.
    uint32_t flags = uint32_t{static_cast<uint8_t>(*from++)} << 24U;
    for (int left = 8;; --left) {
      const int literals = std::countl_one(flags);
      std::memcpy(to, from, 8);
      to += literals;
      from += literals;
      left -= literals;
      if (left == 0) break;
      flags <<= literals + 1U;
      const size_t word = load<uint16_t>(from, ByteOrder::Big);
      const bool isLong = word < 0x1000;
      const size_t length =
          isLong ? static_cast<uint8_t>(from[2]) + kShortestLongCopy : (word >> 12U) + 2;
      from += isLong ? 3 : 2;
      repeatOutput(to, {length, (word & 0xFFFU) + 1});
      to += length;
    }
    offset_ = from - file_.data();
    return to;
  }

 private:
  ByteView file_;
  ByteReader reader_;
  size_t offset_ = kHeaderSize;
};

class ItemWriter {
 public:
  // `start` has room for the worst case: every byte a literal.
  explicit ItemWriter(char* start) : end_(start) {}

  const char* end() const { return end_; }

  void literal(char byte) {
    nextFlag();
    *flags_ = static_cast<char>(static_cast<uint8_t>(*flags_) | flag_);
    *end_++ = byte;
  }

  void copy(Copy copy) {
    nextFlag();
    const bool isLong = copy.length >= kShortestLongCopy;
    const size_t lengthBits = isLong ? 0 : (copy.length - 2) << 12U;
    store(end_, static_cast<uint16_t>(lengthBits | (copy.distance - 1)), ByteOrder::Big);
    end_ += 2;
    if (isLong) *end_++ = static_cast<char>(copy.length - kShortestLongCopy);
  }

 private:
  void nextFlag() {
    flag_ >>= 1U;
    if (flag_ != 0) return;
    flag_ = 0x80;
    flags_ = end_++;
  }

  char* end_;
  char* flags_ = nullptr;
  unsigned flag_ = 0;
};

// Finds earlier occurrences of the bytes at a position. Positions that start with the same four
// bytes are chained; of those that share only three, the latest is as good as any.
class CopyFinder {
 public:
  explicit CopyFinder(ByteView content) : content_(content) {}

  // The longest copy found that beats `lengthToBeat`, or an empty one. Positions must ascend.
  [[gnu::always_inline]] Copy find(size_t position, size_t lengthToBeat) {
    if (position + sizeof(uint32_t) > content_.size()) return {};
    if (position + kLongestCopy >= indexed_) indexBlock();

    const size_t longest = std::min(kLongestCopy, content_.size() - position);
    const uint32_t word = wordAt(position);
    Copy best{std::max(lengthToBeat, kShortestCopy), 0};
    size_t distance = 0;
    for (int tries = kTries; tries > 0 && best.length < longest; --tries) {
      // A better copy also has the four bytes that end just past the best so far. Those are
      // usually rarer than the first four, so it is their chain that is followed.
      const size_t probe = position + best.length - 3;
      distance += links_->ofFour[(probe - distance) % kRing] + size_t{1};
      if (distance > std::min(kWindow, position)) break;
      if (wordAt(position - distance) != word) continue;
      const size_t length = commonLength(position, distance, longest);
      if (length > best.length) best = {length, std::exchange(distance, 0)};
    }
    if (best.distance != 0) return best;
    if (lengthToBeat >= kShortestCopy) return {};

    distance = links_->ofThree[position % kRing] + size_t{1};
    if (distance > kWindow || (wordAt(position - distance) ^ word) << 8U != 0) return {};
    return {kShortestCopy, distance};
  }

 private:
  static constexpr int kTries = 16;
  static constexpr unsigned kHashBits = 14;
  static constexpr size_t kRing = 2 * kWindow;

  // Positions are kept in 16 bits. An old one may pass for a recent one, and then fails to match.
  struct Links {
    std::array<uint16_t, size_t{1} << kHashBits> latestOfThree;
    std::array<uint16_t, size_t{1} << kHashBits> latestOfFour;
    // By position: how many bytes lie between it and the last one with the same hash.
    std::array<uint16_t, kRing> ofThree;
    std::array<uint16_t, kRing> ofFour;
  };
  // Added to positions, so that at first an empty slot reads as one outside the window.
  static constexpr size_t kBias = 2 * kWindow;

  static size_t hash(uint32_t word) { return (word * 0x9E3779B1U) >> (32 - kHashBits); }

  uint32_t wordAt(size_t position) const {
    return load<uint32_t>(content_.data() + position, ByteOrder::Little);
  }

  // Many at once, since a loop as long as each copy would end in a mispredicted branch.
  void indexBlock() {
    const size_t end = std::min(indexed_ + kRing - kWindow - kLongestCopy, content_.size() - 3);
    Links& links = *links_;
    for (size_t position = indexed_; position < end; ++position) {
      const uint32_t word = wordAt(position);
      const auto link = [stored = static_cast<uint16_t>(position + kBias)](uint16_t& latest) {
        return static_cast<uint16_t>(stored - std::exchange(latest, stored) - 1);
      };
      links.ofFour[position % kRing] = link(links.latestOfFour[hash(word)]);
      links.ofThree[position % kRing] = link(links.latestOfThree[hash(word << 8U)]);
    }
    indexed_ = end;
  }

  size_t commonLength(size_t position, size_t distance, size_t longest) const {
    const char* here = content_.data() + position;
    const char* there = here - distance;
    size_t length = 0;
    for (; length + sizeof(uint64_t) <= longest; length += sizeof(uint64_t)) {
      const uint64_t difference = load<uint64_t>(here + length, ByteOrder::Little) ^
                                  load<uint64_t>(there + length, ByteOrder::Little);
      if (difference != 0) return length + std::countr_zero(difference) / 8;
    }
    while (length < longest && here[length] == there[length]) ++length;
    return length;
  }

  ByteView content_;
  size_t indexed_ = 0;
  std::unique_ptr<Links> links_ = std::make_unique<Links>();
};

// A browser optimises a function for its next call, so no one call goes through a whole file.
constexpr size_t kStretch = size_t{1} << 16U;

// These give the new position in the content.
[[gnu::noinline]] size_t unpackStretch(ItemReader& reader, char* output, size_t produced,
                                       size_t goal, size_t size) {
  ItemReader items = reader;  // which stays in registers
  for (const size_t end = std::min(goal, produced + kStretch); produced < end;) {
    if (produced >= kWindow && goal - produced >= kLongestGroup && items.hasWholeGroup()) {
      produced = items.unpackGroup(output + produced) - output;
      continue;
    }
    const unsigned flags = items.byte();
    for (unsigned flag = 0x80; flag != 0 && produced < goal; flag >>= 1U) {
      if ((flags & flag) != 0) {
        output[produced++] = static_cast<char>(items.byte());
        continue;
      }
      const size_t offset = items.offset();
      const Copy copy = items.copy();
      if (copy.distance > produced) failCopy(offset, "before the start");
      if (copy.length > size - produced) failCopy(offset, "past the end");
      repeatOutput(output + produced, copy);
      produced += copy.length;
    }
  }
  reader = items;
  return produced;
}

[[gnu::noinline]] size_t packStretch(ByteView content, size_t position, CopyFinder& finder,
                                     ItemWriter& writer) {
  ItemWriter items = writer;
  for (const size_t end = std::min(content.size(), position + kStretch); position < end;) {
    Copy copy = finder.find(position, 0);
    if (copy.length == 0) {
      items.literal(content[position++]);
      continue;
    }
    // A literal is worth its cost if a copy that starts one byte later is longer.
    while (true) {
      const Copy later = finder.find(position + 1, copy.length);
      if (later.length == 0) break;
      items.literal(content[position++]);
      copy = later;
    }
    items.copy(copy);
    position += copy.length;
  }
  writer = items;
  return position;
}

}  // namespace

Header readHeader(ByteView file) {
  const ByteReader reader(file, ByteOrder::Big);
  const ByteView header = reader.slice(0, kHeaderSize, "the Yaz0 header");
  if (!header.starts_with(kMagic)) throw Error(0, "this is not Yaz0 data");

  const auto size = load<uint32_t>(header.data() + kSizeOffset, ByteOrder::Big);
  checkUnpackedSize(size, kSizeOffset, "by its header, this Yaz0 data");
  if (size > uint64_t{file.size() - kHeaderSize} * kLongestCopy / kLongCopyBytes) {
    throw Error(kSizeOffset, format("the Yaz0 header claims {} bytes, more than the data can hold; "
                                    "the file is cut short or damaged",
                                    size));
  }
  return {size, load<uint32_t>(header.data() + kAlignmentOffset, ByteOrder::Big)};
}

Bytes decompress(ByteView file, size_t wanted) {
  const size_t size = readHeader(file).size;
  const size_t goal = std::min(size, wanted);
  Bytes content(goal + kLongestCopy + kChunk, '\0');
  ItemReader items(file);
  size_t produced = 0;
  while (produced < goal) produced = unpackStretch(items, content.data(), produced, goal, size);
  content.resize(produced);
  return content;
}

Bytes compress(ByteView content, uint32_t alignment) {
  checkUnpackedSize(content.size(), 0, "the new Yaz0 data");
  Bytes file(kMagic);
  file.resize(kHeaderSize + content.size() + roundUp(content.size(), 8) / 8);
  store(file.data() + kSizeOffset, static_cast<uint32_t>(content.size()), ByteOrder::Big);
  store(file.data() + kAlignmentOffset, alignment, ByteOrder::Big);

  ItemWriter items(file.data() + kHeaderSize);
  CopyFinder finder(content);
  for (size_t position = 0; position < content.size();)
    position = packStretch(content, position, finder, items);
  file.resize(items.end() - file.data());
  return file;
}

}  // namespace lw::archive::yaz0
