#include "session.h"

#include "call.h"
#include "formats/xlink/words.h"

namespace lw::wasm {
namespace {

namespace words = xlink::words;

std::map<std::string_view, Handler>& handlers() {
  static std::map<std::string_view, Handler> all;
  return all;
}

Json describeFailure() {
  const auto failure = [](std::string_view kind, const std::exception& error, JsonMembers more) {
    Json result = object(more);
    put(result, {{"kind", kind}, {"message", error.what()}});
    return result;
  };
  try {
    throw;
  } catch (const archive::MissingDictionary& error) {
    return failure("needs-file", error, {{"path", archive::kDictionaryPath}});
  } catch (const NeedsTarget& error) {
    return failure("needs-target", error, {{"module", words::of(words::kModules, error.module)}});
  } catch (const NeedsBase& error) {
    return failure("needs-base", error, {});
  } catch (const AmbiguousArchive& error) {
    return failure("needs-member", error, {{"members", error.members}});
  } catch (const HasErrors& error) {
    return failure("has-errors", error, {});
  } catch (const InvalidFile& error) {
    return failure("invalid", error, {{"problems", toJson(error.problems)}});
  } catch (const std::bad_alloc&) {
    return failure("invalid", Error("out of memory"), {{"problems", Json::array()}});
  } catch (const std::exception& error) {
    return failure("invalid", error, {{"problems", Json::array()}});
  }
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): without memory for this, the module cannot start
Commands::Commands(std::initializer_list<Entry> entries) noexcept {
  for (const auto& [method, handler] : entries) handlers().emplace(method, handler);
}

Target Call::target() const {
  Target target;
  if (request.contains("base")) target = document("base").target();
  if (request.contains("game")) {
    target.game = findGame(text("game"));
    if (target.game == nullptr) throw Error("unknown game " + lw::quoted(text("game")));
  }
  if (request.contains("platform")) {
    target.platform = findPlatform(text("platform"));
    if (target.platform == nullptr) throw Error("unknown platform " + lw::quoted(text("platform")));
  }
  return target;
}

std::string Session::call(const std::string& method, const std::string& request, Bytes payload) {
  try {
    Call call = {state_, Json::parse(request), std::move(payload)};
    const Handler handler = handlers().at(method);
    return toText(object({{"ok", true}, {"value", handler(call)}}));
  } catch (const std::exception&) {
    return toText(object({{"ok", false}, {"error", describeFailure()}}));
  }
}

}  // namespace lw::wasm
