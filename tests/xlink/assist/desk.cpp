#include "desk.h"

#include "base/format.h"

namespace lw::test {
namespace {

constexpr std::string_view kEffectUser = "CustomUserParams { Leaves = 0 }";
constexpr std::string_view kSoundUser = R"(SystemUserParams {
  GroupName = "" DistanceParamSetName = "" LimitType = 0x0 PlayableLimitNum = -1 Priority = 0.5
  DopplerFactor = -1.0 ArrangeGroupParams = <custom> BitFlag = 0 })";
constexpr std::string_view kRest = R"(
  SystemAssetParams {
    AssetName = "" RuntimeAssetName = "" Clip = 0x0 Matrix = 0x1 RotateSource = 0x0 Bone = ""
    Scale = 1.0 Red = 1.0 Green = 1.0 Blue = 1.0 Alpha = 1.0 BitFlag = 0
  }
  CustomAssetParams { Bounces = 0 Wet = false }
  TriggerParams { Bone = "" Scale = 1.0 }
}
Users {
U { }
Neighbour {
  LocalProperties { 状態 }
  ActionSlots { Act { 投擲 { 0x1 { Unknown2 = 777 Asset = Hum[0x2] } } } }
  AssetCallTables {
    Hum[0x2] { Execute = Switch (Local::状態) {
      (<value> == 状態::Calm) => A[0x3] { Execute = Asset { RuntimeAssetName = "Soft Hum" Bone = "Lid" } }
      (_) => B[0x4] { Execute = Switch (Global::Weather) {
        (<value> == Weather::Rain) => C[0x5] { Execute = Asset { RuntimeAssetName = "Drip" } }
        (_) => D[0x6] { Execute = Asset { RuntimeAssetName = "Drip" } }
      } }
    } }
  }
}
})";

std::string fileOf(xlink::Module module) {
  const bool effects = module == xlink::Module::ELink;
  return lw::format("Metadata {{ ModuleType = {} }}\nParamDefines {{ {}{}",
                    effects ? "ELink" : "SLink", effects ? kEffectUser : kSoundUser, kRest);
}

}  // namespace

Desk::Desk(std::string_view game, xlink::Module module)
    : document(studio.openPages("a.txt", fileOf(module), forGame(*findGame(game)))) {}

PageAssist Desk::write(std::string text) {
  constexpr std::string_view kMark = "§";
  cursors.clear();
  for (size_t at = text.find(kMark); at != std::string::npos; at = text.find(kMark)) {
    cursors.push_back(at);
    text.erase(at, kMark.size());
  }
  document.setText(kPage, std::move(text));
  return {document, kPage};
}

std::string Desk::apply(const Outcome& outcome) {
  for (const auto& [page, text] : outcome.edits) document.setText(page, text);
  return document.textOf(kPage);
}

std::string Desk::problems(std::optional<Severity> only) {
  std::string all;
  for (const Diagnostic& one : document.diagnostics(kPage)) {
    if (only.value_or(one.severity) != one.severity) continue;
    all += lw::format("{}: {}\n", severityName(one.severity), one.message);
  }
  return all;
}

std::string userWith(std::string_view tables, std::string_view sections) {
  return lw::format("U {{\n  {}\n  AssetCallTables {{\n    {}\n  }}\n}}\n", sections, tables);
}

std::string playing(std::string_view reference, std::string_view params) {
  return lw::format("{} {{ Execute = Asset {{ RuntimeAssetName = \"R\"{}{} }} }}", reference,
                    params.empty() ? "" : " ", params);
}

std::string expandSnippet(std::string_view snippet) {
  std::string text(snippet);
  for (size_t at = text.find("${"); at != std::string::npos; at = text.find("${", at)) {
    const size_t close = text.find('}', at);
    const size_t start = std::min(text.find(':', at), close - 1) + 1;
    text.replace(at, close + 1 - at, text.substr(start, close - start));
  }
  return text;
}

}  // namespace lw::test
