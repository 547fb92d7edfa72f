#pragma once

#include <emscripten/val.h>

#include "vfs/host.h"

namespace lw::wasm {

// The files that JavaScript gives: a `FileDoor` of wasm/src/files.ts, which does not throw.
class ScriptHost final : public Host {
 public:
  explicit ScriptHost(emscripten::val files) : files_(std::move(files)) {}

  Kind kindOf(const std::string& path) override;
  uint64_t sizeOf(const std::string& path) override;
  Bytes read(const std::string& path, uint64_t offset, size_t most) override;
  std::vector<Entry> list(const std::string& folder) override;
  std::string resolve(const std::string& path) override;
  std::unique_ptr<Batch> beginBatch() override;
  void requireKnown() override;
  ChoreAnswers shareOut(int chore, std::span<const ChoreFiles> all) override;

 private:
  emscripten::val files_;
};

// A copy, because a view of the module's memory is lost when the memory grows.
emscripten::val toScript(ByteView bytes);

}  // namespace lw::wasm
