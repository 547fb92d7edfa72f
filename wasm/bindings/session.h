#pragma once

#include <map>
#include <utility>

#include "workspace/document.h"

namespace lw::wasm {

// Answers the calls of wasm/src/bridge.ts. No exception leaves it: one would reach JavaScript
// without its message.
class Session {
 public:
  // Takes and gives JSON. `payload` is the file or the text, for the calls that have one.
  std::string call(const std::string& method, const std::string& request, Bytes payload);

  // The file or the text that the last call produced.
  Bytes takeOutput() { return std::exchange(state_.output, {}); }

  struct State {
    Workspace workspace;
    std::map<int, Document> documents;
    int nextId = 1;
    Bytes output;
  };

 private:
  State state_;
};

}  // namespace lw::wasm
