#pragma once

#include <random>

#include "base/bytes.h"

namespace lw::test {

// Inputs for property tests. A seed gives the same ones on every platform.
class RandomBytes {
 public:
  explicit RandomBytes(uint32_t seed) : engine_(seed) {}

  size_t below(size_t bound) { return engine_() % bound; }

  Bytes noise(size_t size) {
    Bytes bytes(size, '\0');
    for (char& byte : bytes) byte = static_cast<char>(engine_());
    return bytes;
  }

  // Noise mixed with runs and repeats, of every length and distance that matters to a compressor.
  Bytes compressible(size_t size) {
    Bytes bytes = noise(1);
    while (bytes.size() < size) {
      bytes += noise(below(6));
      const size_t distance = 1 + below(std::min<size_t>(bytes.size(), below(2) == 0 ? 12 : 5000));
      for (size_t length = below(below(4) == 0 ? 400 : 20); length > 0; --length) {
        bytes += bytes[bytes.size() - distance];
      }
    }
    bytes.resize(size);
    return bytes;
  }

  // Overwrites a few bytes, and sometimes cuts the end off.
  Bytes damaged(Bytes bytes) {
    for (size_t count = 1 + below(3); count > 0; --count) {
      const size_t offset = below(bytes.size());
      bytes[offset] = static_cast<char>(engine_());
    }
    if (below(4) == 0) bytes.resize(below(bytes.size()));
    return bytes;
  }

 private:
  std::mt19937 engine_;
};

}  // namespace lw::test
