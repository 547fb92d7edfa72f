#include "support/zips.h"

#include "fuzz/targets/readers.h"

namespace lw::test::fuzz {

void tryZip(ByteView input) {
  const auto files = unlessRefused([&] { return unzip(Bytes(input)); });
  if (!files) return;
  require(files->size() == openZip(Bytes(input)).entries().size(), "no path is there twice");
  for (const auto& [path, bytes] : *files) {
    const std::string closed = '/' + path + '/';
    require(closed.find("/../") == std::string::npos && closed.find("//") == std::string::npos &&
                closed.find('\\') == std::string::npos,
            "no entry leaves its folder");
  }
  require(unzip(zipOf(*files)) == *files, "what was in a zip can be zipped again");
}

Seeds zipSeeds() {
  const Bytes zip =
      zipOf({{"romfs/a.txt", Bytes(300, 'a')}, {"romfs/音", "Yaz0 stored"}, {"b", ""}});
  return {zip, "before" + zip + "after", zipOf({})};
}

}  // namespace lw::test::fuzz
