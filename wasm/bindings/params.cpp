// The calls on parameter files and actors.

#include <algorithm>

#include "base/text_file.h"
#include "param_state.h"
#include "workspace/param_report.h"

namespace lw::wasm {

ParamState& ParamState::of(Call& call) {
  static ParamState state(call.state.workspace);
  return state;
}

void ParamState::supply(const std::string& path, std::optional<Bytes> bytes) {
  // What was read from the former bytes is out of date.
  if (supplied_.contains(path)) {
    files_.emplace(*workspace_, [this](const std::string& wanted) { return read(wanted); });
  }
  supplied_[path] = std::move(bytes);
}

void ParamState::forget() {
  supplied_.clear();
  files_.emplace(*workspace_, [this](const std::string& wanted) { return read(wanted); });
}

HostFile ParamState::read(const std::string& path) {
  const auto found = supplied_.find(path);
  if (found == supplied_.end()) {
    if (std::ranges::find(needs_, path) == needs_.end()) needs_.push_back(path);
    return {HostFile::State::Pending};
  }
  return found->second ? HostFile{HostFile::State::Present, path, *found->second} : HostFile();
}

Json ParamState::answer(Call& call, Handler work) {
  needs_.clear();
  try {
    Json reply = Json::object();
    put(reply, {{"answer", work(call)}});
    if (needs_.empty()) return reply;
  } catch (const Error&) {
    if (needs_.empty()) throw;
  }
  return object({{"needs", needs_}});
}

namespace {

Json describeSchema(Call& call) {
  const param::Schema& schema = ParamState::of(call).schema();
  Json missing = Json::array();
  for (const std::string_view name : schema.missingFiles()) missing.push_back(name);
  return object({{"classes", schema.classes().size()},
                 {"hasResolveTypes", schema.hasResolveTypes()},
                 {"missing", std::move(missing)}});
}

Json addSchema(Call& call) {
  addToSchema(ParamState::of(call).schema(), {call.text("name"), std::move(call.payload)});
  return describeSchema(call);
}

Json isSchema(Call& call) {
  return looksLikeText(call.payload) &&
         param::Schema::looksLikeSchema(decodeText(std::move(call.payload)).text);
}

Json supply(Call& call) {
  std::optional<Bytes> bytes;
  if (!call.request.value("absent", false)) bytes = std::move(call.payload);
  ParamState::of(call).supply(call.text("path"), std::move(bytes));
  return nullptr;
}

Json forget(Call& call) {
  ParamState::of(call).forget();
  return nullptr;
}

Json resolve(Call& call) {
  ParamState& state = ParamState::of(call);
  const Resolution resolution(state.files(), state.schema(), ParamPath::split(call.text("path")));
  return toJson(resolution, LargeIntegers::AsStrings);
}

Json actor(Call& call) {
  return toJson(resolveActor(ParamState::of(call).files(), call.text("path")));
}

Json actorRows(Call& call) {
  Json rows = Json::array();
  for (const ActorRow& row : readActorInfo({call.text("name"), std::move(call.payload)},
                                           call.state.workspace.dictionaries())) {
    addObject(rows, {{"actor", row.actor}, {"elink", row.elink}, {"slink", row.slink}});
  }
  return rows;
}

const Commands kParamsCalls = {
    {"addSchema", addSchema},         {"describeSchema", describeSchema},
    {"isSchema", isSchema},           {"supplyParamFile", supply},
    {"forgetParamFiles", forget},     {"resolveParams", withFiles<resolve>},
    {"actorUsers", withFiles<actor>}, {"actorRows", actorRows},
};

}  // namespace
}  // namespace lw::wasm
