#pragma once

#include "base/byte_io.h"
#include "formats/xlink/binary/layout.h"

namespace lw::xlink {

// One record of a file, whose bounds have been checked.
class Record {
 public:
  Record(const ByteReader& file, uint64_t offset, uint64_t size, std::string_view what)
      : bytes_(file.slice(offset, size, what)),
        offset_(static_cast<uint32_t>(offset)),
        order_(file.order()) {}

  uint32_t offset() const { return offset_; }
  uint32_t end() const { return offset_ + static_cast<uint32_t>(bytes_.size()); }
  uint32_t offsetOf(Field field) const { return offset_ + field.offset; }

  uint64_t operator[](Field field) const {
    const char* at = bytes_.data() + field.offset;
    switch (field.size) {
      case 4: return load<uint32_t>(at, order_);
      case 8: return load<uint64_t>(at, order_);
      case 2: return load<uint16_t>(at, order_);
      case 1: return load<uint8_t>(at, order_);
      default: return 0;
    }
  }

  // Of an 8-byte word, the low half.
  uint32_t u32(Field field) const { return static_cast<uint32_t>((*this)[field]); }

  int32_t s32(Field field) const {
    const uint32_t bits = u32(field);
    return field.size == 2 ? static_cast<int16_t>(bits) : static_cast<int32_t>(bits);
  }

  // The game tests only the low half of a word for "nothing".
  bool isNone(Field field) const { return u32(field) == kNone; }

 private:
  ByteView bytes_;
  uint32_t offset_;
  ByteOrder order_;
};

// The game skips a negative start only in a slot. Elsewhere it would read entry -1.
inline bool isEmptyRange(const Record& record, const Layout::Range& f, bool isSlot) {
  return record.s32(f.last) < record.s32(f.first) || (isSlot && record.s32(f.first) < 0);
}

// A record being written. It stays valid while the output grows.
class NewRecord {
 public:
  // `old` is the record that this one replaces, if any. Starting from it keeps its padding.
  NewRecord(ByteWriter& out, size_t size, ByteView old = {}) : out_(&out), offset_(out.size()) {
    if (old.size() == size) {
      out.append(old);
    } else {
      out.appendZeros(size);
    }
  }

  size_t offsetOf(Field field) const { return offset_ + field.offset; }

  // A negative value fills the whole field.
  template <typename T>
  void set(Field field, T value) const {
    const auto bits = static_cast<uint64_t>(value);
    switch (field.size) {
      case 4: out_->writeAt(offsetOf(field), static_cast<uint32_t>(bits)); break;
      case 8: out_->writeAt(offsetOf(field), bits); break;
      case 2: out_->writeAt(offsetOf(field), static_cast<uint16_t>(bits)); break;
      case 1: out_->writeAt(offsetOf(field), static_cast<uint8_t>(bits)); break;
      default: break;
    }
  }

  // For a word of which the game reads only the low half. If that is right, the rest is kept.
  void setLowHalf(Field field, uint32_t value) const {
    const ByteReader written({out_->data(), out_->size()}, out_->order());
    if (Record(written, offset_, field.offset + field.size, {}).u32(field) != value) {
      set(field, value);
    }
  }

  // kNone stands for nothing.
  void setOffset(Field field, uint32_t offset) const {
    if (offset == kNone) {
      setLowHalf(field, offset);
    } else {
      set(field, offset);
    }
  }

 private:
  ByteWriter* out_;
  size_t offset_;
};

}  // namespace lw::xlink
