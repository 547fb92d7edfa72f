// The patch of an archive.

#include "fuzz/targets/readers.h"
#include "project/archive/archive_patch.h"
#include "support/random_archive.h"
#include "support/studio.h"

namespace lw::test::fuzz {
namespace {

ModelPtr readSketch(const Catalogue& catalogue, Sketch archive) {
  archive.compression = 0;
  return catalogue.archives().read("a.sarc", storedFormOf(catalogue, archive, ByteOrder::Little));
}

bool isSameStep(const MemberStep& one, const MemberStep& other) {
  return one.kind == other.kind && one.member == other.member && one.source == other.source &&
         one.content == other.content;
}

}  // namespace

void tryArchivePatch(ByteView input) {
  const auto patch = unlessRefused([&] { return decodeFile("patch", Bytes(input)); });
  const auto steps =
      patch ? unlessRefused([&] { return parseArchivePatch(*patch); }) : std::nullopt;
  if (!steps) return;
  require(looksLikeArchivePatch(patch->text), "a patch is recognised");
  const std::string printed = printArchivePatch(*steps);
  require(std::ranges::equal(parseArchivePatch({"printed", printed}), *steps, isSameStep),
          "a printed patch has the same steps:\n" + printed);

  const Studio studio;
  static const Bytes kOriginal(*readSketch(studio.catalogue(), randomArchive(1))->binary());
  const ModelPtr original = studio.catalogue().archives().read("a.sarc", kOriginal);
  const auto edited = unlessRefused([&] { return original->apply(*patch, OnMismatch::Fail); });
  if (!edited) return;
  const TextFile again = {"again", original->patchTo(*edited->model)};
  require(original->apply(again, OnMismatch::Fail).model->means(*edited->model),
          "the result can be written as a patch");
}

Seeds archivePatchSeeds() {
  Seeds seeds = {
      "# A note\r\nArchivePatch 1\r\nText New\\a%3F.byml\r\n  | A: 1\r\nBytes b\r\n|AAEC\r\n",
      "ArchivePatch 1\nFrom Pack/A.pack\nTake Pack/B.pack -> a\nCopy a -> b\n"};
  const Studio studio;
  const ModelPtr original = readSketch(studio.catalogue(), randomArchive(1));
  for (uint32_t seed = 0; seed < 6; ++seed) {
    const Sketch mod = modded(randomArchive(1), seed % kOwners, seed);
    seeds.push_back(original->patchTo(*readSketch(studio.catalogue(), mod)));
  }
  return seeds;
}

}  // namespace lw::test::fuzz
