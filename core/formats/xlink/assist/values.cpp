#include "formats/xlink/assist/values.h"

#include "base/format.h"
#include "base/index_of.h"
#include "formats/xlink/known_values.h"
#include "formats/xlink/text/value_parser.h"
#include "formats/xlink/words.h"

namespace lw::xlink::assist {
namespace {

KnownValues knownFor(const Param& define, List list, const Context& context) {
  return knownValues(context.store[define.name], define.kind, list == List::UserParams,
                     context.format);
}

bool isSymbol(const Syntax& syntax, uint32_t word) {
  return syntax.kind(word - 1) == TokenKind::Less && syntax.kind(word + 1) == TokenKind::Greater;
}

bool touchesPrevious(const Syntax& syntax, uint32_t at) {
  using enum TokenKind;
  constexpr std::array kOpening = {OpenParen, OpenBracket, At, Scope};
  constexpr std::array kClosing = {CloseParen, CloseBracket, Comma, Colon, Scope};
  return contains(kOpening, syntax.kind(at - 1)) || contains(kClosing, syntax.kind(at)) ||
         (syntax.kind(at) == OpenBracket && syntax.isName(at - 1)) || isSymbol(syntax, at) ||
         isSymbol(syntax, at - 1);
}

}  // namespace

std::optional<Param> readValue(const Syntax& syntax, const Item& item, const Param& define,
                               const Context& context) {
  if (item.value == kNone) return std::nullopt;
  Diagnostics diagnostics;
  TokenReader in(syntax.text(syntax.span(item.value, item.end)), context.store,
                 context.format.encoding, diagnostics);
  std::optional<Param> value;
  in.readToEnd([&] { value = parseValue(in, define); });
  return countErrors(diagnostics) == 0 ? value : std::nullopt;
}

std::optional<Float> realOf(std::string_view word) {
  const LiteralKind kind = classify(word).kind;
  return kind == LiteralKind::Float || kind == LiteralKind::Decimal ? parseFloat(word)
                                                                    : std::nullopt;
}

std::string bitsText(uint32_t bits) { return format("{:#b}", bits); }

std::string valueText(const Param& param, const Store& store) {
  switch (param.kind) {
    case ValueKind::Int: return format("{}", static_cast<int32_t>(param.data));
    case ValueKind::Float: return shortFloatText({param.data});
    case ValueKind::Bool: return param.data != 0 ? "true" : "false";
    case ValueKind::Enum: return format("{:#x}", param.data);
    case ValueKind::String: return std::string(store[param.string()]);
    case ValueKind::Bits: return bitsText(param.data);
    case ValueKind::Random: return "RANDOM";
    case ValueKind::Curve: return "CURVE";
    default: return "ARRANGE";
  }
}

std::string describeDefine(const Param& define, const Store& store) {
  static constexpr auto kTypes = words::list("integer", "float", "boolean", "choice", "string");
  if (define.kind == ValueKind::Arrange) return "ARRANGE";
  const std::string value = valueText(define, store);
  return format("{} = {}", words::of(kTypes, typeOf(define.kind)),
                define.kind == ValueKind::String ? stringText(value) : value);
}

std::string describeField(const FieldInfo& field) {
  static constexpr auto kTypes =
      words::list("integer", "float", "boolean", "name", "choice", "flags");
  if (!field.fallback) return "";
  return format("{} = {}", words::of(kTypes, field.type), nameText(*field.fallback));
}

std::string helpFor(const Param& define, List list, const Context& context) {
  std::string help(parameterHelp(context.store[define.name], list, context.format.module));
  if (help.empty()) help = "What this game does with it is not documented.";
  if (const std::string_view caveat = knownFor(define, list, context).caveat; !caveat.empty()) {
    help.append("\n").append(caveat);
  }
  return help;
}

Options optionsFor(const Param& define, List list, const Context& context,
                   std::optional<uint32_t> value) {
  constexpr std::string_view kUndocumented = "Not documented.";
  const KnownValues known = knownFor(define, list, context);
  Options options;
  const auto add = [&](uint32_t number, std::string name, std::string_view help) {
    options.push_back({known.flags ? format("{}", number) : format("{:#x}", number),
                       std::move(name), help,
                       known.flags ? (value.value_or(0) & number) != 0 : value == number});
  };
  for (const KnownValue& one : known.values) add(one.value, std::string(one.name), one.help);
  const std::optional<uint32_t> other = value ? known.undocumented(*value) : std::nullopt;
  if (other && !known.flags) add(*other, "Unknown", kUndocumented);
  for (uint32_t bit = 0; other && known.flags && bit < 32; ++bit) {
    if (((*other >> bit) & 1U) != 0) add(1U << bit, format("Bit {}", bit), kUndocumented);
  }
  return options;
}

Options optionsFor(WordInfos words, std::string_view value, const Format& format) {
  Options options;
  for (const WordInfo& one : words) {
    if (one.since > format.generation) continue;
    options.push_back({std::string(one.word), std::string(one.word), one.help, one.word == value});
  }
  return options;
}

std::string referenceTo(const Syntax& syntax, const Item& table) {
  return format("{}[{}]", nameText(syntax.name(table.name)), syntax.word(table.name + 2));
}

std::string describeTable(const Syntax& syntax, const Item& table) {
  const Item* execute = syntax.child(table, "Execute");
  if (execute == nullptr) return "";
  if (execute->holds != List::AssetParams)
    return spell(syntax, execute->value, execute->headingEnd);
  const Item* resource = syntax.child(*execute, "RuntimeAssetName");
  return resource != nullptr ? syntax.name(resource->value) : "";
}

std::string spell(const Syntax& syntax, uint32_t first, uint32_t end) {
  std::string text;
  for (uint32_t at = first; at < std::min(end, syntax.tokenCount()); ++at) {
    if (at > first && !touchesPrevious(syntax, at)) text += ' ';
    text += syntax.word(at);
  }
  return text;
}

}  // namespace lw::xlink::assist
