#pragma once

#include <bit>
#include <cstring>

#include "base/bytes.h"

namespace lw {

template <typename T>
constexpr T inOrder(T value, ByteOrder order) {
  if ((order == ByteOrder::Little) == (std::endian::native == std::endian::little)) return value;
  T swapped = 0;
  for (size_t i = 0; i < sizeof(T); ++i) {
    swapped = static_cast<T>((uint64_t{swapped} << 8U) | ((uint64_t{value} >> (8 * i)) & 0xFFU));
  }
  return swapped;
}

// Unchecked: for bytes whose bounds the caller has already established.
template <typename T>
T load(const char* at, ByteOrder order) {
  T value;
  std::memcpy(&value, at, sizeof(T));
  return inOrder(value, order);
}

template <typename T>
void store(char* at, T value, ByteOrder order) {
  value = inOrder(value, order);
  std::memcpy(at, &value, sizeof(T));
}

// Random access to untrusted bytes. A read past the end throws an Error that names `what`.
class ByteReader {
 public:
  ByteReader(ByteView bytes, ByteOrder order) : bytes_(bytes), order_(order) {}

  size_t size() const { return bytes_.size(); }
  ByteOrder order() const { return order_; }

  ByteView slice(uint64_t offset, uint64_t length, std::string_view what) const {
    if (offset > bytes_.size() || length > bytes_.size() - offset) failPastEnd(offset, what);
    return {bytes_.data() + offset, static_cast<size_t>(length)};
  }

  template <typename T>
  T read(uint64_t offset, std::string_view what) const {
    return load<T>(slice(offset, sizeof(T), what).data(), order_);
  }

  // The NUL-terminated string at `offset`, without its terminator.
  ByteView string(uint64_t offset, std::string_view what) const;

 private:
  [[noreturn]] void failPastEnd(uint64_t offset, std::string_view what) const;

  ByteView bytes_;
  ByteOrder order_;
};

class ByteWriter {
 public:
  explicit ByteWriter(ByteOrder order) : order_(order) {}

  size_t size() const { return bytes_.size(); }
  ByteOrder order() const { return order_; }
  char* data() { return bytes_.data(); }
  void reserve(size_t size) { bytes_.reserve(size); }

  void append(ByteView bytes) { bytes_.append(bytes); }
  void appendZeros(size_t count) { bytes_.append(count, '\0'); }
  void padTo(size_t multiple) { bytes_.resize(roundUp(size(), multiple)); }

  template <typename T>
  void write(T value) {
    appendZeros(sizeof(T));
    writeAt(size() - sizeof(T), value);
  }

  template <typename T>
  void writeAt(size_t offset, T value) {
    store(bytes_.data() + offset, value, order_);
  }

  Bytes take() { return std::move(bytes_); }

 private:
  Bytes bytes_;
  ByteOrder order_;
};

}  // namespace lw
