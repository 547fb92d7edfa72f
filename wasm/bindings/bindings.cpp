#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "session.h"

namespace {

// A copy, because a view of the module's memory is lost when the memory grows.
emscripten::val takeOutput(lw::wasm::Session& session) {
  const lw::Bytes bytes = session.takeOutput();
  const auto* data = reinterpret_cast<const uint8_t*>(bytes.data());
  return emscripten::val::global("Uint8Array")
      .new_(emscripten::typed_memory_view(bytes.size(), data));
}

}  // namespace

EMSCRIPTEN_BINDINGS(linkwright) {
  emscripten::class_<lw::wasm::Session>("Session")
      .constructor<>()
      .function("call", &lw::wasm::Session::call)
      .function("takeOutput", &takeOutput);
}
