#include "base/crc32.h"

#include <catch2/catch_test_macros.hpp>

namespace lw {

TEST_CASE("CRC-32 is zlib's", "[base]") {
  CHECK(crc32("") == 0);
  CHECK(crc32("123456789") == 0xCBF43926);
  CHECK(crc32("\xFF\xFF\xFF\xFF") == 0xFFFFFFFF);
  CHECK(crc32(Bytes(4, '\0')) == 0x2144DF1C);
}

}  // namespace lw
