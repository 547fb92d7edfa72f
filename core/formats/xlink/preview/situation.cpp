#include "formats/xlink/preview/situation.h"

#include "base/format.h"
#include "formats/xlink/text/literals.h"
#include "formats/xlink/words.h"

namespace lw::xlink {
namespace {

template <typename Number>
bool compare(Number left, Operator op, Number right) {
  switch (op) {
    case Operator::Equal: return left == right;
    case Operator::Greater: return left > right;
    case Operator::GreaterOrEqual: return left >= right;
    case Operator::Less: return left < right;
    case Operator::LessOrEqual: return left <= right;
    default: return left != right;
  }
}

Verdict verdictOf(bool holds) { return holds ? Verdict::Taken : Verdict::PassedOver; }

std::string operandText(const Condition& comparison, const Store& store) {
  switch (comparison.operand) {
    case Operand::Name: return std::string(store[comparison.name()]);
    case Operand::Int: return std::to_string(static_cast<int32_t>(comparison.value));
    case Operand::Float: return shortFloatText(Float{comparison.value});
    default: return comparison.value != 0 ? "true" : "false";
  }
}

}  // namespace

Setting Setting::parse(std::string_view text) {
  Setting setting = {std::string(text)};
  const Literal literal = classify(text);
  if (literal.kind == LiteralKind::Float) {
    if (const std::optional<Float> parsed = parseFloat(text)) setting.number = parsed->value();
  } else if (literal.kind != LiteralKind::Word) {
    setting.number = static_cast<float>(literal.integer);
  }
  return setting;
}

const Setting* settingOf(const Settings& settings, Property property) {
  const auto found = settings.find(property);
  return found != settings.end() ? &found->second : nullptr;
}

Verdict test(const Condition& comparison, const Setting* setting, const Store& store) {
  if (setting == nullptr) return Verdict::Possible;
  if (comparison.operand == Operand::Name) {
    if (setting->name == store[comparison.name()]) return verdictOf(compare(0, comparison.op, 0));
    const bool ordered = comparison.op != Operator::Equal && comparison.op != Operator::NotEqual;
    return ordered ? Verdict::Possible : verdictOf(comparison.op == Operator::NotEqual);
  }
  if (!setting->number) return Verdict::Possible;
  if (comparison.operand == Operand::Float) {
    return verdictOf(compare(*setting->number, comparison.op, Float{comparison.value}.value()));
  }
  // A float cannot hold every whole number.
  const Literal literal = classify(setting->name);
  const double value =
      literal.isInteger() ? static_cast<double>(literal.integer) : *setting->number;
  return verdictOf(compare<double>(value, comparison.op, static_cast<int32_t>(comparison.value)));
}

std::optional<Setting> onlyMatch(const Condition& comparison, const Store& store) {
  if (comparison.kind != ConditionKind::Compare || comparison.op != Operator::Equal) {
    return std::nullopt;
  }
  return Setting::parse(operandText(comparison, store));
}

std::string describe(Property property, const Store& store) {
  return format("{}::{}", words::of(words::kScopes, property.scope), store[property.name]);
}

std::string describe(const Condition& comparison, Property tested, const Store& store) {
  return format("{} {} {}", store[tested.name], words::of(words::kOperators, comparison.op),
                operandText(comparison, store));
}

std::string numberText(float value) {
  std::string text = shortFloatText(Float::of(value));
  if (text.ends_with(".0")) text.resize(text.size() - 2);
  return text;
}

}  // namespace lw::xlink
