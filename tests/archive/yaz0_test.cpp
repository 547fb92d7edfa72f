#include "formats/compression/yaz0.h"

#include <catch2/catch_test_macros.hpp>

#include "base/byte_io.h"
#include "support/check_error.h"
#include "support/random_bytes.h"

namespace lw::archive {
namespace {

using namespace std::string_view_literals;
using test::checkError;

Bytes yaz0File(uint32_t size, ByteView groups) {
  ByteWriter file(ByteOrder::Big);
  file.append("Yaz0");
  file.write(size);
  file.appendZeros(8);
  file.append(groups);
  return file.take();
}

}  // namespace

TEST_CASE("Yaz0 has literals, short copies and long copies", "[archive]") {
  CHECK(yaz0::decompress(yaz0File(0, "")).empty());
  CHECK(yaz0::decompress(yaz0File(7, "\xC0xy\x30\x01")) == "xyxyxyx");
  CHECK(yaz0::decompress(yaz0File(274, "\x80z\0\0\xFF"sv)) == Bytes(274, 'z'));
}

TEST_CASE("Yaz0 ignores what follows a full output", "[archive]") {
  CHECK(yaz0::decompress(yaz0File(2, "\xFFxyz and more")) == "xy");
}

TEST_CASE("damaged Yaz0 is refused at the damage", "[archive]") {
  checkError([] { yaz0::decompress("Yaz0\0\0"sv); }, 0, "the Yaz0 header");
  checkError([] { yaz0::decompress(yaz0File(5, "\xFFxy")); }, 19, "while reading Yaz0 data");
  checkError([] { yaz0::decompress(yaz0File(4, "\x80x\x10\x01")); }, 18, "before the start");
  checkError([] { yaz0::decompress(yaz0File(3, "\x80x\x10\0"sv)); }, 18, "past the end");
}

TEST_CASE("a Yaz0 header cannot claim more than is allowed or possible", "[archive]") {
  checkError([] { yaz0::decompress(yaz0File(0xFFFFFFFF, "\xFFx")); }, 4, "the limit is 1 GiB");
  checkError([] { yaz0::decompress(yaz0File(1000000, "\xFFx")); }, 4,
             "more than the data can hold");
}

TEST_CASE("Yaz0 is written with its size and alignment", "[archive]") {
  CHECK(yaz0::compress("xyxyxyx", 0x20) == "Yaz0\0\0\0\7\0\0\0\x20\0\0\0\0\xC0xy\x30\x01"sv);
}

TEST_CASE("Yaz0 round-trips", "[archive]") {
  test::RandomBytes random(3);
  for (size_t round = 0; round < 400; ++round) {
    const size_t size = round < 300 ? round : random.below(30000);
    for (const Bytes& content : {random.compressible(size), random.noise(size), Bytes(size, 'a')}) {
      REQUIRE((yaz0::decompress(yaz0::compress(content, 0)) == content));
    }
  }
}

TEST_CASE("Yaz0 copies reach to the edge of the window and no further", "[archive]") {
  const auto sizeOfTwoCopies = [](size_t period) {
    const Bytes once = test::RandomBytes(4).noise(period);
    const Bytes file = yaz0::compress(once + once, 0);
    CHECK((yaz0::decompress(file) == once + once));
    return file.size();
  };
  CHECK(sizeOfTwoCopies(4096) < 4700);
  CHECK(sizeOfTwoCopies(4097) > 9000);
}

TEST_CASE("long Yaz0 data round-trips, whatever the distance of its repeats", "[archive]") {
  test::RandomBytes random(7);
  for (const size_t period : {1, 2, 7, 15, 16, 17, 4096, 4097, 65535, 65536, 65537}) {
    Bytes content;
    while (content.size() < 200000) {
      const bool repeats = content.size() >= period && random.below(20) != 0;
      content += repeats ? content[content.size() - period] : static_cast<char>(random.below(256));
    }
    INFO("period " << period);
    CHECK((yaz0::decompress(yaz0::compress(content, 0)) == content));
  }
}

TEST_CASE("the start of Yaz0 data can be read alone", "[archive]") {
  const Bytes content = test::RandomBytes(5).compressible(10000);
  const Bytes start = yaz0::decompress(yaz0::compress(content, 0).substr(0, 200), 4);
  CHECK(start.size() >= 4);
  CHECK(content.starts_with(start));
}

}  // namespace lw::archive
