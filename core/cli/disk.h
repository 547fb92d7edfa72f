#pragma once

// The file system, as the core's host. "-" is standard input or output.

#include "vfs/host.h"

namespace lw::cli {

class Disk final : public Host {
 public:
  Kind kindOf(const std::string& path) override;
  uint64_t sizeOf(const std::string& path) override;
  Bytes read(const std::string& path, uint64_t offset, size_t most) override;
  std::vector<Entry> list(const std::string& folder) override;
  std::string resolve(const std::string& path) override;
  bool isSpeltAs(const std::string& folder, std::string_view below) override;
  std::unique_ptr<Batch> beginBatch() override;
};

// Changes whenever a file under `folder` does, but for litter and what is under `apart`.
uint64_t fingerprintOf(const std::string& folder, const std::string& apart);

}  // namespace lw::cli
