// The calls between BYML and YAML. They keep nothing: bytes go in, and bytes come out.

#include "parts.h"
#include "positions.h"
#include "workspace/byml_file.h"
#include "workspace/pack_files.h"

namespace lw::wasm {
namespace {

// Of errors, and again of the rest.
constexpr size_t kMaxYamlProblems = 1000;
constexpr int kLatestVersion = 7;

// The parts are the text and, if there is one, its base.
std::optional<BymlFile> baseOf(const Call& call, std::span<const ByteView> parts) {
  if (parts.size() < 2) return std::nullopt;
  return openByml({"the base", Bytes(parts[1])}, call.state.workspace.dictionaries());
}

Json bymlToYaml(Call& call) {
  const BymlFile file =
      openByml({call.text("name"), std::move(call.payload)}, call.state.workspace.dictionaries());
  Json layers = Json::array();
  for (const archive::Layer& layer : file.layers) layers.push_back(archive::describe(layer));
  call.state.output = toYaml(file);
  const byml::Format& format = file.baseline.format;
  return object({{"version", format.version},
                 {"byteOrder", format.order == ByteOrder::Big ? "big" : "little"},
                 {"layers", std::move(layers)},
                 {"notices", toJson(problemsInBinary(file.name, file.baseline.flaws))}});
}

Json decodeYaml(Call& call) {
  archive::Peeled peeled =
      unwrap({call.text("name"), std::move(call.payload)}, call.state.workspace.dictionaries());
  call.state.output =
      Workspace::readText({call.text("name"), std::move(peeled.content)}, "YAML").text;
  return binaryNameOfYaml(call.text("name"));
}

Json describeProblems(std::string_view text, Diagnostics diagnostics) {
  sortByPlace(diagnostics);
  Json list = Json::array();
  ProblemDescriber describe(text);
  size_t errors = 0;
  size_t others = 0;
  for (const Diagnostic& one : diagnostics) {
    if (++(one.severity == Severity::Error ? errors : others) > kMaxYamlProblems) continue;
    list.push_back(describe(one));
  }
  return list;
}

Json checkText(Call& call) {
  const std::vector<ByteView> parts = partsOf(call);
  const std::optional<BymlFile> base = baseOf(call, parts);
  return describeProblems(parts.at(0), checkYaml(parts[0], base ? &*base : nullptr).diagnostics);
}

Json yamlToByml(Call& call) {
  const std::vector<ByteView> parts = partsOf(call);
  const std::optional<BymlFile> base = baseOf(call, parts);
  const std::string name = call.text("name");
  BymlTarget target = {base ? &*base : nullptr};
  if (!base) {
    const int version = call.request.value("version", 0);
    const std::string order = call.text("byteOrder");
    if (version < 1 || version > kLatestVersion || (order != "big" && order != "little")) {
      throw Error(R"(give a base, or a version from 1 to 7 and "little" or "big")");
    }
    target.format = {static_cast<uint16_t>(version),
                     order == "big" ? ByteOrder::Big : ByteOrder::Little};
  }
  const TextFile text = {name, std::string(parts.at(0))};
  call.state.output = call.request.value("bare", false)
                          ? buildYaml(text, target, name).bytes
                          : saveYaml(text, target, name, call.state.workspace.dictionaries()).bytes;
  return nullptr;
}

const Commands kBymlCalls = {{"bymlToYaml", bymlToYaml},
                             {"decodeYaml", decodeYaml},
                             {"checkYaml", checkText},
                             {"yamlToByml", yamlToByml}};

}  // namespace
}  // namespace lw::wasm
