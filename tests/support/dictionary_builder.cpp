#include "support/dictionary_builder.h"

#include "base/byte_io.h"
#include "formats/compression/zstd_frame.h"

namespace lw::test {

// A dictionary starts with entropy tables. These are the smallest that are valid.
Bytes buildDictionary(uint32_t id, ByteView content) {
  constexpr ByteView kHuffmanTableOfTwoSymbols = "\x80\x10";
  constexpr ByteView kFseTableOfOneSymbol = "\xF0\x03";
  ByteWriter dictionary(ByteOrder::Little);
  dictionary.append(archive::zstd::kDictionaryMagic);
  dictionary.write(id);
  dictionary.append(kHuffmanTableOfTwoSymbols);
  for (int table = 0; table < 3; ++table) dictionary.append(kFseTableOfOneSymbol);
  for (const uint32_t recentOffset : {1, 4, 8}) dictionary.write(recentOffset);
  dictionary.append(content);
  return dictionary.take();
}

}  // namespace lw::test
