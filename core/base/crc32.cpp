#include "base/crc32.h"

#include <array>

#include "base/byte_io.h"

namespace lw {
namespace {

// Table n gives the effect of a byte with n more after it, so four are taken in one step.
using CrcTables = std::array<std::array<uint32_t, 256>, 4>;

CrcTables makeCrcTables() {
  CrcTables tables{};
  for (uint32_t byte = 0; byte < 256; ++byte) {
    uint32_t crc = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) != 0 ? 0xEDB88320U : 0U);
      table[byte] = crc;
    }
  }
  return tables;
}

}  // namespace

uint32_t crc32(ByteView bytes) {
  static const CrcTables kTables = makeCrcTables();
  uint32_t crc = ~0U;
  for (; bytes.size() >= 4; bytes.remove_prefix(4)) {
    crc ^= load<uint32_t>(bytes.data(), ByteOrder::Little);
    crc = kTables[3][crc & 0xFFU] ^ kTables[2][(crc >> 8U) & 0xFFU] ^
          kTables[1][(crc >> 16U) & 0xFFU] ^ kTables[0][crc >> 24U];
  }
  for (const char byte : bytes) {
    crc = kTables[0][(crc ^ static_cast<uint8_t>(byte)) & 0xFFU] ^ (crc >> 8U);
  }
  return ~crc;
}

}  // namespace lw
