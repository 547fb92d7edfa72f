#include "support/memory_host.h"

#include <algorithm>
#include <filesystem>

namespace lw::test {
namespace {

std::string keyOf(const std::string& path) {
  std::string key = std::filesystem::path("/" + path).lexically_normal().generic_string();
  if (key.ends_with('/')) key.pop_back();
  return key.erase(0, 1);
}

std::string prefixOf(const std::string& folder) {
  const std::string key = keyOf(folder);
  return key.empty() ? key : key + '/';
}

class MemoryBatch final : public Batch {
 public:
  explicit MemoryBatch(MemoryHost& host) : host_(&host) {}

  bool write(const std::string& path, const Producer& produce) override {
    Bytes bytes;
    produce([&](ByteView piece) { bytes += piece; });
    host_->written.push_back(path);
    replaced_ = find(keyOf(path));
    changes_[keyOf(path)] = bytes;
    return replaced_ && *replaced_ != bytes;
  }

  void keepReplacedAs(const std::string& backup) override { changes_[keyOf(backup)] = replaced_; }
  void remove(const std::string& path) override { changes_[keyOf(path)] = std::nullopt; }

  void expect(const std::string& path, std::optional<Bytes> bytes) override {
    expected_[keyOf(path)] = std::move(bytes);
  }

  void commit() override {
    for (const auto& [key, bytes] : expected_) {
      if (find(key) != bytes) throw ChangedMeanwhile(key);
    }
    for (const auto& [key, bytes] : changes_) {
      host_->files.erase(key);
      if (bytes) host_->files.emplace(key, *bytes);
    }
  }

 private:
  std::optional<Bytes> find(const std::string& key) const {
    const auto found = host_->files.find(key);
    return found != host_->files.end() ? std::optional(found->second) : std::nullopt;
  }

  MemoryHost* host_;
  std::map<std::string, std::optional<Bytes>> changes_;
  std::map<std::string, std::optional<Bytes>> expected_;
  std::optional<Bytes> replaced_;
};

}  // namespace

Host::Kind MemoryHost::kindOf(const std::string& path) {
  if (path.empty()) return Kind::Absent;
  if (files.contains(keyOf(path))) return Kind::File;
  const std::string prefix = prefixOf(path);
  const auto first = files.lower_bound(prefix);
  return first != files.end() && first->first.starts_with(prefix) ? Kind::Folder : Kind::Absent;
}

const Bytes& MemoryHost::contentOf(const std::string& path) const {
  const auto found = files.find(keyOf(path));
  if (found == files.end()) throw Error("there is no such file");
  return found->second;
}

Bytes MemoryHost::read(const std::string& path, uint64_t offset, size_t most) {
  const Bytes& content = contentOf(path);
  return content.substr(std::min<size_t>(offset, content.size()), most);
}

// Backwards, since a host promises no order.
std::vector<Host::Entry> MemoryHost::list(const std::string& folder) {
  const std::string prefix = prefixOf(folder);
  std::vector<Entry> entries;
  for (auto at = files.lower_bound(prefix); at != files.end() && at->first.starts_with(prefix);
       ++at) {
    const size_t end = at->first.find('/', prefix.size());
    std::string name = at->first.substr(0, end).substr(prefix.size());
    if (entries.empty() || entries.back().name != name)
      entries.push_back({std::move(name), end != std::string::npos});
  }
  if (entries.empty() && !prefix.empty()) throw Error("there is no such folder");
  std::ranges::reverse(entries);
  return entries;
}

std::string MemoryHost::resolve(const std::string& path) { return '/' + keyOf(path); }

std::unique_ptr<Batch> MemoryHost::beginBatch() { return std::make_unique<MemoryBatch>(*this); }

}  // namespace lw::test
