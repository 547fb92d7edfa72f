#include "formats/xlink/preview/assets.h"

#include <algorithm>

#include "base/format.h"
#include "formats/xlink/text/literals.h"

namespace lw::xlink {
namespace {

constexpr std::string_view kRuntimeName = "RuntimeAssetName";
constexpr std::string_view kEditorName = "AssetName";

const Param* findParam(const CallTable& asset, std::string_view name, const Store& store) {
  for (const Param& param : store[asset.params]) {
    if (store[param.name] == name) return &param;
  }
  return nullptr;
}

std::string roundedText(double value) { return format("{:.4g}", value); }

void evaluateCurve(PlayedValue& value, const Curve& curve, const Settings& settings,
                   const Store& store) {
  const Setting* setting = settingOf(settings, curve.property);
  const std::string_view property = store[curve.property.name];
  const bool follows = curve.type == CurveType::Standard && curve.unknown >= 0;
  value.approximate = follows;
  if (!follows || (setting != nullptr && setting->number)) {
    value.number = valueOf(curve, follows ? *setting->number : 0);
  }
  if (value.number) {
    value.text = roundedText(*value.number);
    if (follows) value.text += format(" at {} = {}", property, setting->name);
  } else if (curve.points.empty()) {
    value.text = "a curve without points";
  } else {
    const auto [least, greatest] =
        std::ranges::minmax(curve.points, {}, [](const CurvePoint& one) { return one.y.value(); });
    value.text = format("{} to {}, by {}", numberText(least.y.value()),
                        numberText(greatest.y.value()), property);
  }
}

PlayedValue evaluate(const Param& param, const Settings& settings, const Store& store) {
  PlayedValue value = {param.name};
  switch (param.kind) {
    case ValueKind::Int: value.text = std::to_string(static_cast<int32_t>(param.data)); break;
    case ValueKind::Bits: value.text = format("0b{:b}", param.data); break;
    case ValueKind::Enum: value.text = format("0x{:x}", param.data); break;
    case ValueKind::Bool: value.text = param.data != 0 ? "true" : "false"; break;
    case ValueKind::String: value.text = stringText(store[param.string()]); break;
    case ValueKind::Arrange: value.text = "a list of limits"; break;
    case ValueKind::Curve: evaluateCurve(value, store.curves[param.data], settings, store); break;
    case ValueKind::Float:
      value.number = Float{param.data}.value();
      value.text = numberText(*value.number);
      break;
    case ValueKind::Random:
      value.random = summarize(store.randoms[param.data]);
      value.text = format("{} to {} at random, {} on average", numberText(value.random->least),
                          numberText(value.random->greatest), roundedText(value.random->mean));
      break;
  }
  return value;
}

}  // namespace

std::string_view assetNameOf(const CallTable& asset, const Store& store) {
  const Param* name = findParam(asset, kRuntimeName, store);
  return name != nullptr && name->kind == ValueKind::String ? store[name->string()] : "";
}

bool isForcedToLoop(const CallTable& asset, const Format& format, const Store& store) {
  const Param* flags = findParam(asset, "BitFlag", store);
  const uint32_t bit = format.module == Module::ELink ? 3 : 6;
  return format.generation == Generation::D && flags != nullptr &&
         typeOf(flags->kind) == ValueKind::Int && (flags->data >> bit & 1U) != 0;
}

std::vector<PlayedValue> valuesOf(const CallTable& asset, SetId overwrites,
                                  const Settings& settings, const Store& store) {
  std::vector<PlayedValue> values;
  for (const Param& param : store[asset.params]) {
    const bool isName = store[param.name] == kRuntimeName || store[param.name] == kEditorName;
    if (!isName) values.push_back(evaluate(param, settings, store));
  }
  for (const Param& param : store[overwrites]) {
    auto place = std::ranges::find(values, param.name, &PlayedValue::name);
    if (place == values.end()) place = values.emplace(place);
    *place = evaluate(param, settings, store);
    place->overwritten = true;
  }
  return values;
}

bool hasDuration(std::span<const PlayedValue> values, const Store& store) {
  return std::ranges::any_of(values, [&](const PlayedValue& value) {
    return store[value.name] == "Duration" &&
           (value.random ? value.random->least : value.number.value_or(0)) > 0;
  });
}

}  // namespace lw::xlink
