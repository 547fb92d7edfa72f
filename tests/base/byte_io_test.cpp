#include "base/byte_io.h"

#include <catch2/catch_test_macros.hpp>

#include "support/check_error.h"

namespace lw {

using namespace std::string_view_literals;
using test::checkError;

TEST_CASE("numbers are read in either byte order, at any offset", "[base]") {
  constexpr ByteView kBytes = "\x01\x02\x03\x04\x05\x06\x07\x08\xF9";
  const ByteReader little(kBytes, ByteOrder::Little);
  const ByteReader big(kBytes, ByteOrder::Big);
  CHECK(little.read<uint16_t>(1, "") == 0x0302);
  CHECK(big.read<uint16_t>(1, "") == 0x0203);
  CHECK(little.read<uint64_t>(1, "") == 0xF908070605040302);
  CHECK(big.read<uint64_t>(1, "") == 0x02030405060708F9);
  CHECK(big.read<uint8_t>(8, "") == 0xF9);
}

TEST_CASE("a read past the end says where, and what was being read", "[base]") {
  const ByteReader reader("abcdef", ByteOrder::Little);
  CHECK(reader.slice(6, 0, "nothing").empty());
  checkError([&] { reader.read<uint32_t>(3, "a count"); }, 3, "while reading a count");
  checkError([&] { reader.slice(UINT64_MAX, 2, "a table"); }, 6, "a table");
  checkError([&] { reader.slice(2, UINT64_MAX, "a table"); }, 2, "a table");
}

TEST_CASE("a string needs its terminator", "[base]") {
  const ByteReader reader("ab\0cd"sv, ByteOrder::Little);
  CHECK(reader.string(0, "a name") == "ab");
  CHECK(reader.string(2, "a name").empty());
  checkError([&] { reader.string(3, "a name"); }, 3, "a name");
  checkError([&] { reader.string(5, "a name"); }, 5, "a name");
}

TEST_CASE("the writer appends, pads and patches", "[base]") {
  ByteWriter writer(ByteOrder::Big);
  writer.write<uint16_t>(0);
  writer.append("abc");
  writer.padTo(4);
  writer.padTo(4);
  writer.write<uint32_t>(0x01020304);
  writer.writeAt<uint16_t>(0, 0x0506);
  CHECK(writer.take() == "\5\6abc\0\0\0\1\2\3\4"sv);
}

}  // namespace lw
