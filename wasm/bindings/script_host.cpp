#include "script_host.h"

#include "base/problems.h"

namespace lw::wasm {
namespace {

using emscripten::val;

template <typename... Arguments>
val ask(const val& files, const char* what, Arguments... arguments) {
  const val answer = files.call<val>("ask", val(what), arguments...);
  if (answer.hasOwnProperty("error")) throw Error(answer["error"].as<std::string>());
  return answer["value"];
}

// JavaScript is handed all the changes at once, at the end.
class ScriptBatch final : public Batch {
 public:
  ScriptBatch(Host& host, val files) : host_(host), files_(std::move(files)) {}

  bool write(const std::string& path, const Producer& produce) override {
    Bytes bytes;
    produce([&](ByteView piece) { bytes += piece; });
    const bool replaces =
        host_.kindOf(path) == Host::Kind::File && host_.read(path, 0, Bytes::npos) != bytes;
    add(path, toScript(bytes));
    last_ = path;
    return replaces;
  }

  void keepReplacedAs(const std::string& backup) override {
    add(backup, toScript(host_.read(last_, 0, Bytes::npos)));
  }

  void remove(const std::string& path) override { add(path, val::null()); }

  // Nothing else runs while a request does.
  void expect(const std::string& /*path*/, std::optional<Bytes> /*bytes*/) override {}

  void commit() override {
    inFile(last_, [&] { ask(files_, "commit", changes_); });
  }

 private:
  void add(const std::string& path, const val& bytes) {
    changes_.call<void>("set", host_.resolve(path), bytes);
  }

  Host& host_;
  val files_;
  val changes_ = val::global("Map").new_();
  std::string last_;
};

}  // namespace

Host::Kind ScriptHost::kindOf(const std::string& path) {
  const val kind = ask(files_, "kindOf", path);
  if (kind.isNull()) return Kind::Absent;
  return kind.as<std::string>() == "file" ? Kind::File : Kind::Folder;
}

uint64_t ScriptHost::sizeOf(const std::string& path) {
  return static_cast<uint64_t>(ask(files_, "sizeOf", path).as<double>());
}

Bytes ScriptHost::read(const std::string& path, uint64_t offset, size_t most) {
  return ask(files_, "read", path, static_cast<double>(offset), static_cast<double>(most))
      .as<Bytes>();
}

std::vector<Host::Entry> ScriptHost::list(const std::string& folder) {
  std::vector<Entry> entries;
  for (const val& one : emscripten::vecFromJSArray<val>(ask(files_, "list", folder)))
    entries.push_back({one["name"].as<std::string>(), one["isFolder"].as<bool>()});
  return entries;
}

std::string ScriptHost::resolve(const std::string& path) {
  return ask(files_, "resolve", path).as<std::string>();
}

std::unique_ptr<Batch> ScriptHost::beginBatch() {
  return std::make_unique<ScriptBatch>(*this, files_);
}

void ScriptHost::requireKnown() {
  if (ask(files_, "isGuessing").isTrue()) throw Postponed();
}

ChoreAnswers ScriptHost::shareOut(int chore, std::span<const ChoreFiles> all) {
  val lists = val::array();
  for (const ChoreFiles& paths : all) lists.call<void>("push", val::array(paths));
  const val known = ask(files_, "shareOut", chore, lists);
  requireKnown();
  ChoreAnswers answers;
  for (const val& one : emscripten::vecFromJSArray<val>(known.isNull() ? val::array() : known))
    answers.push_back(one.isNull() ? std::nullopt : std::optional(one.as<Bytes>()));
  return answers;
}

val toScript(ByteView bytes) {
  const auto* data = reinterpret_cast<const uint8_t*>(bytes.data());
  return val::global("Uint8Array").new_(emscripten::typed_memory_view(bytes.size(), data));
}

}  // namespace lw::wasm
