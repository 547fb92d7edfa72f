#pragma once

#include <map>
#include <stdexcept>

#include "formats/zip/zip.h"

namespace lw::test {

using ZipFiles = std::map<std::string, Bytes>;

inline archive::ZipReader openZip(const Bytes& zip) {
  return {zip.size(), [zip](uint64_t offset, size_t size) {
            if (offset > zip.size() || size > zip.size() - offset) {
              throw std::logic_error("a read beyond the zip");
            }
            return zip.substr(offset, size);
          }};
}

inline ZipFiles unzip(const Bytes& zip) {
  const archive::ZipReader reader = openZip(zip);
  ZipFiles files;
  for (size_t i = 0; i < reader.entries().size(); ++i) {
    files[reader.entries()[i].path] = reader.read(i);
  }
  return files;
}

inline Bytes zipOf(const ZipFiles& files) {
  Bytes zip;
  archive::ZipWriter writer([&](ByteView piece) { zip += piece; });
  for (const auto& [path, bytes] : files) writer.add(path, bytes);
  writer.finish();
  return zip;
}

}  // namespace lw::test
