#pragma once

#include <map>

#include "vfs/host.h"

namespace lw::test {

// Files in memory, by paths from the one folder that there is to start in. A folder is there as
// long as it holds a file.
class MemoryHost final : public Host {
 public:
  using Files = std::map<std::string, Bytes>;

  Kind kindOf(const std::string& path) override;
  uint64_t sizeOf(const std::string& path) override { return contentOf(path).size(); }
  Bytes read(const std::string& path, uint64_t offset, size_t most) override;
  std::vector<Entry> list(const std::string& folder) override;
  std::string resolve(const std::string& path) override;
  std::unique_ptr<Batch> beginBatch() override;

  Files files;                       // "mod/romfs/a"
  std::vector<std::string> written;  // each path that a batch was given, as it was spelt

 private:
  const Bytes& contentOf(const std::string& path) const;
};

}  // namespace lw::test
