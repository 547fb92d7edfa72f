#include "formats/compression/zstd_frame.h"

#include <catch2/catch_test_macros.hpp>

#include "support/check_error.h"
#include "support/dictionary_builder.h"
#include "support/random_bytes.h"

namespace lw::archive {
namespace {

using namespace std::string_view_literals;
using test::buildDictionary;
using test::checkError;

constexpr ByteView kLastBlockXyz = "\x19\0\0xyz"sv;

Bytes frame(ByteView header, ByteView blocks) {
  return Bytes(zstd::kMagic).append(header) += blocks;
}

}  // namespace

TEST_CASE("a zstd frame has its size and dictionary id, and no checksum", "[archive]") {
  const Bytes content(0x8730 + 256, 'a');
  CHECK(zstd::compress(content, buildDictionary(3)).starts_with(frame("\x61\x03\x30\x87", "")));
  CHECK(zstd::compress(content, {}).starts_with(frame("\x60\x30\x87", "")));
}

TEST_CASE("zstd round-trips, with and without a dictionary", "[archive]") {
  test::RandomBytes random(6);
  for (const Bytes& dictionary : {Bytes(), buildDictionary(70000, random.compressible(2000))}) {
    for (const size_t size : {0, 1, 255, 256, 5000, 131072, 300000}) {
      const Bytes content = random.compressible(size);
      const Bytes file = zstd::compress(content, dictionary);
      CHECK(zstd::readHeader(file).size == size);
      CHECK(zstd::readHeader(file).dictionaryId == (dictionary.empty() ? 0U : 70000U));
      CHECK((zstd::decompress(file, dictionary) == content));
    }
  }
}

TEST_CASE("a zstd frame need not state its size", "[archive]") {
  CHECK(zstd::decompress(frame("\0\0"sv, kLastBlockXyz), {}) == "xyz");
  checkError([] { zstd::decompress(frame("\0\0"sv, "\x19\0\0x"sv), {}); }, 6, "cut short");
}

TEST_CASE("only padding may follow a zstd frame", "[archive]") {
  const Bytes file = frame("\x20\3", kLastBlockXyz);
  CHECK(zstd::decompress(file + Bytes(5, '\0'), {}) == "xyz");
  checkError([&] { zstd::decompress(file + file, {}); }, file.size(), "more data after");
}

TEST_CASE("damaged zstd is refused at the damage", "[archive]") {
  const auto check = [](const Bytes& file, size_t offset, const std::string& words) {
    checkError([&] { zstd::decompress(file, {}); }, offset, words);
  };
  check(frame("\xA0\1", ""), 6, "while reading the zstd header");
  check(frame("\x28\3", kLastBlockXyz), 4, "header is damaged");
  check(frame("\x20\3", "\x19\0\0x"sv), 9, "while reading a zstd block");
  check(frame("\x20\3", "\x1F\0\0xyz"sv), 6, "cannot be decoded");
  check(frame("\x20\3", "\1\0\0"sv), 9, "less data than the header says");
  check(frame("\x24\3", kLastBlockXyz) + "sum?", 12, "checksum");
}

TEST_CASE("a zstd header cannot claim more than is allowed or possible", "[archive]") {
  checkError([] { zstd::decompress(frame("\xA0\xFF\xFF\xFF\xFF", kLastBlockXyz), {}); }, 4,
             "the limit is 1 GiB");
  checkError([] { zstd::decompress(frame("\xA0\0\0\0\x10"sv, kLastBlockXyz), {}); }, 4,
             "more than the data can hold");
}

TEST_CASE("another dictionary with the same id is suspected", "[archive]") {
  const Bytes content = test::RandomBytes(7).noise(200);
  const Bytes file = zstd::compress(content, buildDictionary(1, content));
  checkError([&] { zstd::decompress(file, buildDictionary(1)); }, 10,
             "other games also have a dictionary 1");
}

TEST_CASE("the start of a zstd frame can be read alone", "[archive]") {
  const Bytes content = test::RandomBytes(8).compressible(500000);
  const Bytes start = zstd::decompress(zstd::compress(content, {}), {}, 4);
  CHECK(start.size() >= 4);
  CHECK(start.size() < content.size());
  CHECK(content.starts_with(start));
}

}  // namespace lw::archive
