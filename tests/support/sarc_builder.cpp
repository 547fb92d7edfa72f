#include "support/sarc_builder.h"

#include <algorithm>

#include "base/byte_io.h"
#include "formats/sarc/sarc.h"

namespace lw::test {
namespace {

constexpr uint32_t kHashMultiplier = 101;

uint32_t hashOf(const SarcFile& file) {
  return archive::hashMemberName(file.name, kHashMultiplier);
}

}  // namespace

Bytes buildSarc(std::vector<SarcFile> files, ByteOrder order, size_t alignment) {
  std::ranges::stable_sort(files, {}, hashOf);
  ByteWriter entries(order);
  ByteWriter names(order);
  ByteWriter data(order);
  size_t dataAlignment = alignment;
  for (const SarcFile& file : files) {
    dataAlignment = std::max(dataAlignment, file.alignment);
    data.padTo(file.alignment != 0 ? file.alignment : alignment);
    entries.write(hashOf(file));
    entries.write(static_cast<uint32_t>(file.storeName ? 0x1000000 + names.size() / 4 : 0));
    entries.write(static_cast<uint32_t>(data.size()));
    data.append(file.content);
    entries.write(static_cast<uint32_t>(data.size()));
    if (!file.storeName) continue;
    names.append(file.name + '\0');
    names.padTo(4);
  }

  ByteWriter sarc(order);
  sarc.append("SARC");
  sarc.write<uint16_t>(0x14);
  sarc.write<uint16_t>(0xFEFF);
  sarc.appendZeros(8);  // the size and the data offset
  sarc.write<uint16_t>(0x100);
  sarc.appendZeros(2);
  sarc.append("SFAT");
  sarc.write<uint16_t>(0xC);
  sarc.write(static_cast<uint16_t>(files.size()));
  sarc.write(kHashMultiplier);
  sarc.append(entries.take());
  sarc.append("SFNT");
  sarc.write<uint16_t>(8);
  sarc.appendZeros(2);
  sarc.append(names.take());
  sarc.padTo(dataAlignment);
  sarc.writeAt(0xC, static_cast<uint32_t>(sarc.size()));
  sarc.append(data.take());
  sarc.writeAt(0x8, static_cast<uint32_t>(sarc.size()));
  return sarc.take();
}

}  // namespace lw::test
