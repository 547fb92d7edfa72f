// The calls that read and set by path.

#include "call.h"
#include "workspace/by_path.h"

namespace lw::wasm {
namespace {

Json get(Call& call) {
  Json list = Json::array();
  for (const auto& [path, value] : getByPath(call.document(), call.text("path"))) {
    addObject(list, {{"path", path}, {"value", value}});
  }
  return list;
}

Json set(Call& call) { return setByPath(call.document(), call.text("path"), call.text("value")); }

const Commands kPathsCalls = {{"get", get}, {"set", set}};

}  // namespace
}  // namespace lw::wasm
