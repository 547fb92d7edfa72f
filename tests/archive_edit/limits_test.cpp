// Small archives that stand for more than could ever be read.

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "base/byte_io.h"
#include "formats/compression/zstd_frame.h"
#include "project/delta.h"
#include "project/file_merge.h"
#include "support/sarc_builder.h"
#include "support/studio.h"

namespace lw::test {
namespace {

// Every member is the same bytes of the archive.
Bytes sharing(const Bytes& content, size_t width) {
  std::vector<SarcFile> files;
  files.reserve(width);
  for (size_t i = 0; i < width; ++i) files.push_back({std::to_string(i), i == 0 ? content : ""});
  Bytes archive = buildSarc(files, ByteOrder::Little, 1);
  for (size_t i = 0; i < width; ++i) {
    store(&archive[0x28 + (16 * i)], 0U, ByteOrder::Little);
    store(&archive[0x2C + (16 * i)], static_cast<uint32_t>(content.size()), ByteOrder::Little);
  }
  return archive;
}

Bytes nested(Bytes content, size_t width, size_t depth) {
  for (; depth > 0; --depth) content = sharing(content, width);
  return content;
}

Bytes excessive(std::string_view shape, char filling) {
  if (shape == "wide") return sharing(Bytes(size_t{1} << 20U, filling), 2000);
  if (shape == "compressed")
    return sharing(archive::zstd::compress(Bytes(size_t{4} << 20U, filling), {}), 4000);
  return shape == "deep" ? nested({filling}, 1, 200) : nested({filling}, 16, 10);
}

TEST_CASE("an archive that multiplies or nests without end is refused", "[archive_edit]") {
  const std::string_view shape = GENERATE("wide", "compressed", "deep", "multiplying");
  CAPTURE(shape);
  const Studio studio;
  const Catalogue& catalogue = studio.catalogue();
  const Bytes original = excessive(shape, 'a');
  const Bytes one = excessive(shape, 'b');
  const Bytes other = excessive(shape, 'c');
  const auto read = [&] { return catalogue.archives().read("a.pack", original); };
  const auto refusal = Catch::Matchers::ContainsSubstring("holds too much, or nests too deep");
  CHECK_THROWS_WITH(read()->check({}, Scrutiny::All), refusal);
  CHECK_THROWS_WITH(read()->find("absent", [](const Found&) {}), refusal);
  CHECK_THROWS_WITH(deltaOf(catalogue, "a.pack", original, one, {}), refusal);
  CHECK_THROWS_WITH(FileMerge(catalogue, "a.pack", original, {{0, one}, {1, other}}), refusal);
  CHECK_THROWS_WITH(FileMerge(catalogue, "a.pack", std::nullopt, {{0, one}, {1, other}}), refusal);
}

TEST_CASE("members may share their bytes, within reason", "[archive_edit]") {
  const Studio studio;
  const ModelPtr model = studio.catalogue().archives().read("a.pack", nested("content", 4, 3));
  size_t found = 0;
  model->find("3", [&](const Found&) { ++found; });
  CHECK(found == 1 + 4 + 16);
  CHECK(model->check({}, Scrutiny::All).empty());
}

}  // namespace
}  // namespace lw::test
