#include <catch2/catch_test_macros.hpp>

#include "base/byte_io.h"
#include "base/crc32.h"
#include "base/format.h"
#include "support/check_error.h"
#include "support/random_bytes.h"
#include "support/seeds.h"
#include "support/zips.h"

namespace lw::test {
namespace {

// An entry of a zip that is laid out here, field by field.
struct Raw {
  std::string name;
  Bytes content = "content";
  uint16_t method = 0;
  uint16_t flags = 0;
  uint32_t attributes = 0;
  std::optional<uint64_t> claimedSize;
  std::optional<uint64_t> claimedOffset;
};

constexpr uint16_t kDeflate = 8;
constexpr uint16_t kHasDescriptor = 8;

Bytes packed(const Raw& entry) {
  if (entry.method != kDeflate) return entry.content;
  ByteWriter out(ByteOrder::Little);
  for (size_t at = 0; at == 0 || at < entry.content.size(); at += 0xFFFF) {
    const ByteView block = ByteView(entry.content).substr(at, 0xFFFF);
    out.write<uint8_t>(at + block.size() == entry.content.size() ? 1 : 0);
    out.write(static_cast<uint16_t>(block.size()));
    out.write(static_cast<uint16_t>(~block.size()));
    out.append(block);
  }
  return out.take();
}

void writeEnd(ByteWriter& out, uint64_t count, uint64_t directory, bool is64) {
  const uint64_t end = out.size();
  if (is64) {
    out.append("PK\6\6");
    out.write<uint64_t>(44);
    out.appendZeros(12);
    for (const uint64_t field : {count, count, end - directory, directory}) out.write(field);
    out.append("PK\6\7");
    out.appendZeros(4);
    out.write(end);
    out.write<uint32_t>(1);
  }
  out.append("PK\5\6");
  out.appendZeros(4);
  for (int i = 0; i < 2; ++i) out.write(static_cast<uint16_t>(is64 ? 0xFFFF : count));
  out.write(is64 ? ~0U : static_cast<uint32_t>(end - directory));
  out.write(is64 ? ~0U : static_cast<uint32_t>(directory));
  out.appendZeros(2);
}

Bytes rawZip(const std::vector<Raw>& entries, bool is64 = false) {
  ByteWriter out(ByteOrder::Little);
  ByteWriter list(ByteOrder::Little);
  for (const Raw& entry : entries) {
    const Bytes data = packed(entry);
    const uint64_t size = entry.claimedSize.value_or(entry.content.size());
    const uint64_t offset = entry.claimedOffset.value_or(out.size());
    const auto narrow = [&](uint64_t value) { return is64 ? ~0U : static_cast<uint32_t>(value); };
    ByteWriter sums(ByteOrder::Little);
    for (const uint32_t sum : {crc32(entry.content), narrow(data.size()), narrow(size)}) {
      sums.write(sum);
    }
    const Bytes sizes = sums.take();
    const auto writeFields = [&](ByteWriter& to, ByteView stated, uint16_t extra) {
      for (const uint16_t field : {uint16_t{20}, entry.flags, entry.method}) to.write(field);
      to.appendZeros(4);
      to.append(stated);
      to.write(static_cast<uint16_t>(entry.name.size()));
      to.write(extra);
    };
    const bool hasDescriptor = (entry.flags & kHasDescriptor) != 0;
    out.append("PK\3\4");
    writeFields(out, hasDescriptor ? Bytes(12, '\0') : sizes, 0);
    out.append(entry.name + data + (hasDescriptor ? "PK\7\x08" + sizes : ""));

    list.append("PK\1\2\x14\3");
    writeFields(list, sizes, is64 ? 28 : 0);
    list.appendZeros(6);
    list.write(entry.attributes);
    list.write(narrow(offset));
    list.append(entry.name);
    if (!is64) continue;
    list.write<uint32_t>(0x180001);
    for (const uint64_t field : {size, uint64_t{data.size()}, offset}) list.write(field);
  }
  const size_t directory = out.size();
  out.append(list.take());
  writeEnd(out, entries.size(), directory, is64);
  return out.take();
}

void checkRefused(const Bytes& zip, const std::string& words) {
  checkError([&] { openZip(zip); }, std::nullopt, words);
}

TEST_CASE("what is zipped comes back, whole or in part", "[zip]") {
  for (uint32_t seed = 0; seed < seedCount(20); ++seed) {
    INFO("seed " << seed);
    RandomBytes random(seed);
    ZipFiles files;
    for (size_t i = random.below(6); i > 0; --i) {
      const size_t size = seed == 1 ? 1'200'000 : random.below(size_t{1} << random.below(17));
      files[format("romfs/音{}/{}", random.below(2), seed == 1 ? 0 : i)] =
          random.below(3) == 0 ? random.noise(size) : random.compressible(size);
      if (seed == 1) break;
    }
    const Bytes zip = zipOf(files);
    CHECK(archive::looksLikeZip(zip));
    CHECK((unzip(zip) == files));
    CHECK((zipOf(files) == zip));
    const archive::ZipReader reader = openZip(zip);
    for (size_t i = 0; i < files.size(); ++i) {
      const size_t most = random.below(100);
      CHECK(reader.read(i, most) == files[reader.entries()[i].path].substr(0, most));
    }
  }
}

TEST_CASE("a zip stores what is compressed, and has sizes and a fixed date up front", "[zip]") {
  const Bytes frame = "\x28\xB5\x2F\xFD" + Bytes(1000, 'a');
  const Bytes zip = zipOf({{"a.zs", frame}});
  CHECK(zip.substr(34, frame.size()) == frame);
  CHECK(load<uint32_t>(zip.data() + 22, ByteOrder::Little) == frame.size());
  CHECK(load<uint32_t>(zip.data() + 10, ByteOrder::Little) == 0x28216000);
  CHECK(zipOf({{"a", Bytes(1000, 'a')}}).size() < 200);

  checkError([] { zipOf({{"../a", ""}}); }, std::nullopt, "leads out");
  checkError([] { zipOf({{"a\\b", ""}}); }, std::nullopt, "cannot be a path");
  checkError([] { zipOf({{"a", "1"}, {"a/b", "2"}}); }, std::nullopt, "would hold 'a' twice");
}

TEST_CASE("the start of an entry is read without the rest of the zip", "[zip]") {
  const Bytes zip = zipOf({{"a", RandomBytes(1).noise(400'000)}});
  size_t taken = 0;
  const archive::ZipReader reader(zip.size(), [&](uint64_t offset, size_t size) {
    taken += size;
    return zip.substr(offset, size);
  });
  CHECK(reader.read(0, 16) == RandomBytes(1).noise(16));
  CHECK(taken < 80'000);
}

TEST_CASE("zips are read as tools really make them", "[zip]") {
  const ZipFiles expected = {{"Mod/romfs/a", "1"}, {"Mod/romfs/b", "2"}, {"Mod/empty", ""}};
  for (const bool is64 : {false, true}) {
    const Bytes zip = rawZip({{"/", ""},
                              {"Mod\\", ""},
                              {"Mod/romfs", ""},
                              {"Mod\\romfs\\a", "1", kDeflate, kHasDescriptor},
                              {"./Mod//romfs/b", "2"},
                              {"Mod/empty", "", kDeflate}},
                             is64);
    CHECK(unzip(zip) == expected);
    CHECK(unzip("MZ, a program that unpacks it" + zip) == expected);
    CHECK(unzip(zip + "a comment with PK\5\6 in the middle of its many words") == expected);
  }
}

TEST_CASE("names in zips that are not UTF-8 are Shift-JIS or code page 437", "[zip]") {
  const auto pathOf = [](const Bytes& name) { return unzip(rawZip({{name}})).begin()->first; };
  CHECK(pathOf("\x83\x5C\x81\x5B\x83\x68\\a") == "ソード/a");
  CHECK(pathOf("Pok\x82mon/a") == "Pokémon/a");
  CHECK(pathOf("Caf\x82/a") == "Café/a");
}

TEST_CASE("entries that are unsafe or unreadable are refused by name", "[zip]") {
  for (const char* name :
       {"../a", "a/../../b", "..\\a", "/a", "\\\\host\\a", "C:\\a", "c:a", "Mod/C:/a", "a/.. /b"}) {
    checkRefused(rawZip({{name}}), "leads out of its folder");
  }
  checkRefused(rawZip({{Bytes("a\0b", 3)}}), "zero byte");
  checkRefused(rawZip({{Bytes(1025, 'a')}}), "limit of 1024");
  checkRefused(rawZip({{"a/b"}, {"./a\\b"}}), "'a/b' is there twice");
  checkRefused(rawZip({{"a"}, {"a.b"}, {"a/b"}}), "'a' is both a file and a folder");
  checkRefused(rawZip({{"a", "b", 0, 0, 0xA1FF0000}}), "'a' is a link");
  checkRefused(rawZip({{"a", "b", 99, 1}}), "'a' is encrypted");
  checkRefused(rawZip({{"a", "b", 9}}), "Deflate64");
  checkRefused(rawZip({{"a", "b", 14}}), "LZMA");
}

TEST_CASE("zip bombs and sizes that lie are refused", "[zip]") {
  checkRefused(rawZip({{"a"}, {.name = "b", .claimedOffset = 0}}), "overlaps");
  checkRefused(rawZip({{.name = "a", .method = kDeflate, .claimedSize = 1U << 30U}}), "cannot be");
  checkRefused(rawZip({{"a", Bytes(2'000'000, 'a'), kDeflate, 0, 0, 2'000'000'000}}),
               "would unpack to more than 1024 MiB");
  for (const uint64_t size : {0, 6, 8}) {
    checkError([&] { unzip(rawZip({{.name = "a", .method = kDeflate, .claimedSize = size}})); },
               std::nullopt, "does not have the size that it claims");
  }
}

TEST_CASE("a damaged zip is refused, and other archives are named", "[zip]") {
  Bytes zip = rawZip({{"a"}});
  checkRefused(zip.substr(0, zip.size() - 5), "cut short");
  checkRefused(zipOf({{"inner.zip", zip}}).substr(0, 39 + zip.size()), "cut short");
  zip[zip.find("content")] = 'C';
  checkError([&] { unzip(zip); }, std::nullopt, "'a' fails its checksum");
  checkRefused("", "not a zip");
  checkRefused("7z\xBC\xAF\x27\x1C", "7z archive, or a .bnp");
  checkRefused("Rar!\x1A\x07\x01", "RAR");
  checkRefused("TKMP", ".tkcl");
}

}  // namespace
}  // namespace lw::test
