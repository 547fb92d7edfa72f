// Carries the requests of wasm/src/bridge.ts to the table. JSON cannot hold bytes, so those travel
// beside it, and each has {"$bytes": index} in its place.

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "api/table/table.h"
#include "script_host.h"

namespace lw::wasm {
namespace {

using emscripten::val;

constexpr const char* kBytesKey = "$bytes";

void takeInBytes(Json& json, const val& parts) {
  if (json.is_object() && json.contains(kBytesKey)) {
    json = parts[json[kBytesKey].get<size_t>()].as<std::string>();
  } else if (json.is_structured()) {
    for (Json& child : json) takeInBytes(child, parts);
  }
}

void handOutBytes(Json& json, val& parts) {
  if (json.is_binary()) {
    const Json::binary_t& bytes = json.get_binary();
    const auto count = parts.call<size_t>(
        "push", toScript({reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
    json = {{kBytesKey, count - 1}};
  } else if (json.is_structured()) {
    for (Json& child : json) handOutBytes(child, parts);
  }
}

// No exception leaves it: one would reach JavaScript without its message.
class Door {
 public:
  explicit Door(val files) : host_(std::move(files)), session_(host_) {}

  // The bytes of the reply are added to `replyParts`.
  std::string call(const std::string& name, const std::string& request, const val& parts,
                   val replyParts) {
    try {
      Json asked = Json::parse(request);
      takeInBytes(asked, parts);
      Json reply = table_.answer(session_, name, asked);
      handOutBytes(reply, replyParts);
      return toText(reply);
    } catch (const std::exception&) {
      return toText(api::describeFailure());
    }
  }

  // `listener` must not throw.
  void onProgress(const val& listener) {
    session_.project.onProgress = [=](std::string_view task, size_t done, size_t all) {
      listener(std::string(task), done, all);
    };
  }

 private:
  ScriptHost host_;
  api::Session session_;
  api::Table table_;
};

}  // namespace
}  // namespace lw::wasm

EMSCRIPTEN_BINDINGS(linkwright) {
  emscripten::class_<lw::wasm::Door>("Door")
      .constructor<emscripten::val>()
      .function("call", &lw::wasm::Door::call)
      .function("onProgress", &lw::wasm::Door::onProgress);
}
