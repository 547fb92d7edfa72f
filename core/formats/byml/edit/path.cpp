#include "formats/byml/edit/path.h"

#include <algorithm>
#include <charconv>

#include "base/error.h"
#include "base/format.h"
#include "base/hash_map.h"
#include "formats/byml/limits.h"

namespace lw::byml::edit {
namespace {

constexpr size_t kNotInStep = std::string_view::npos;

template <typename Number>
std::optional<Number> wholeNumber(std::string_view text, int radix = 10) {
  Number number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number, radix);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

size_t findUnescaped(std::string_view text, char wanted) {
  for (size_t i = 0; i < text.size(); i += text[i] == '~' ? 2 : 1) {
    if (text[i] == wanted) return i;
  }
  return kNotInStep;
}

Pattern readPattern(std::string_view text, size_t offset) {
  constexpr std::string_view kEscapes = "01*=,@_";
  constexpr std::string_view kEscaped = "~/*=,@";
  Pattern pattern;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '*') {
      pattern.pieces.emplace_back();
    } else if (text[i] != '~') {
      pattern.pieces.back() += text[i];
    } else if (const size_t known = ++i < text.size() ? kEscapes.find(text[i]) : kNotInStep;
               known != kNotInStep) {
      pattern.pieces.back() += kEscaped.substr(known, 1);
    } else {
      throw Error(offset + i - 1, "in a path, write ~0 for a ~ and ~1 for a /");
    }
  }
  return pattern;
}

void readTests(std::string_view text, PathStep& step) {
  const size_t comma = findUnescaped(text, ',');
  const bool hasTwo = comma != kNotInStep &&
                      findUnescaped(text.substr(0, comma), '=') != kNotInStep &&
                      findUnescaped(text.substr(comma), '=') != kNotInStep;
  std::vector<std::string_view> parts = {text};
  if (hasTwo) parts = {text.substr(0, comma), text.substr(comma + 1)};
  for (const std::string_view part : parts) {
    const size_t sign = findUnescaped(part, '=');
    if (sign == kNotInStep) return;
    const Pattern field = readPattern(part.substr(0, sign), step.offset);
    if (field.isWild()) {
      step.tests.clear();
      return;
    }
    step.tests.push_back({sign == 0 ? std::string(kItself) : field.text(),
                          readPattern(part.substr(sign + 1), step.offset)});
  }
}

PathStep readStep(std::string_view text, size_t offset) {
  PathStep step{.offset = offset, .isEmpty = text.empty(), .descends = text == "**"};
  if (const size_t mark = text.rfind("~n"); mark != kNotInStep) {
    step.nth = wholeNumber<uint32_t>(text.substr(mark + 2)).value_or(0);
    if (step.nth != 0) text = text.substr(0, mark);
  }
  step.name = readPattern(text, offset);
  const size_t at = text.find('@');
  if (at != kNotInStep && text.size() == at + 9) {
    step.checksum = wholeNumber<uint32_t>(text.substr(at + 1), 16);
  }
  step.index = wholeNumber<uint32_t>(step.checksum ? text.substr(0, at) : text);
  if (!step.index) step.checksum.reset();
  readTests(text, step);
  return step;
}

std::string escapeStep(std::string_view text, std::string_view special) {
  std::string step;
  for (const char c : text) {
    if (c == '~' || c == '/') {
      step += c == '~' ? "~0" : "~1";
      continue;
    }
    if (special.find(c) != kNotInStep) step += '~';
    step += c;
  }
  return step;
}

}  // namespace

bool Pattern::fits(std::string_view text) const {
  if (!isWild()) return text == pieces[0];
  if (!text.starts_with(pieces[0])) return false;
  text.remove_prefix(pieces[0].size());
  for (size_t i = 1; i + 1 < pieces.size(); ++i) {
    const size_t at = text.find(pieces[i]);
    if (at == kNotInStep) return false;
    text.remove_prefix(at + pieces[i].size());
  }
  return text.ends_with(pieces.back());
}

ListKey PathStep::testedKey() const {
  if (tests.empty()) return {};
  return {tests[0].field, tests.size() > 1 ? std::string_view(tests[1].field) : ""};
}

Path parsePath(std::string_view text) {
  Path path;
  for (size_t at = text.starts_with('/') ? 1 : 0; !text.empty() && at <= text.size();) {
    if (path.size() > kMaxDepth) throw Error(at, "this path is deeper than any file can be");
    const size_t end = std::min(text.find('/', at), text.size());
    path.push_back(readStep(text.substr(at, end - at), at));
    at = end + 1;
  }
  return path;
}

bool hasWildcard(const Path& path) {
  return std::ranges::any_of(path, [](const PathStep& step) { return step.name.isWild(); });
}

std::string keyStep(std::string_view key) { return key.empty() ? "~_" : escapeStep(key, "*"); }

std::string itemStep(const ListKey& key, Value field, Value second, bool isPlain) {
  const std::string name = shownName(field);
  // A plain number would be taken for an index.
  if (isPlain && key.second.empty() && !name.empty() && !wholeNumber<uint32_t>(name)) {
    return escapeStep(name, "*=@");
  }
  const auto test = [](std::string_view fieldName, std::string_view value) {
    return (fieldName == kItself ? "" : escapeStep(fieldName, "*=,")) + '=' +
           escapeStep(value, "*,");
  };
  return test(key.field, name) +
         (key.second.empty() ? "" : ',' + test(key.second, shownName(second)));
}

std::string shownName(Value field) {
  switch (field.type()) {
    case Type::String: return std::string(field.string());
    case Type::Int: return format("{}", field.integer());
    case Type::UInt: return format("{:#010x}", field.node().bits);
    default: return format("{}", field.node().bits);
  }
}

std::optional<std::string> comparedName(const ListKey& key, Value field, Value second) {
  const auto nameOf = [](Value one) {
    return one.type() == Type::String ? std::string(one.string()) : std::to_string(one.node().bits);
  };
  if (!canIdentify(field.type())) return std::nullopt;
  if (key.second.empty()) return nameOf(field);
  if (!canIdentify(second.type())) return std::nullopt;
  return nameOf(field) + '\0' + nameOf(second);
}

std::optional<uint64_t> parseKeyNumber(std::string_view text) {
  if (text.starts_with("0x") || text.starts_with("0X")) {
    return wholeNumber<uint64_t>(text.substr(2), 16);
  }
  if (!text.starts_with('-')) return wholeNumber<uint64_t>(text);
  if (const auto narrow = wholeNumber<int32_t>(text)) return static_cast<uint32_t>(*narrow);
  const auto wide = wholeNumber<int64_t>(text);
  return wide ? std::optional(static_cast<uint64_t>(*wide)) : std::nullopt;
}

std::optional<std::string> ChildNames::nameOf(Value child) const {
  if (isMap(container_.type())) return std::string(child.key());
  return comparedName(key_, keyField(child, key_.field), keyField(child, key_.second));
}

std::string ChildNames::step(uint32_t index) {
  const Value child = container_.at(index);
  const bool isList = container_.type() == Type::Array;
  if (isList && (!key_ || !nameOf(child))) return std::to_string(index);
  if (nth_.empty()) {
    nth_.resize(container_.size());
    HashMap<std::string, uint32_t> lastWith;
    for (uint32_t i = 0; i < nth_.size(); ++i) {
      std::optional<std::string> name = nameOf(container_.at(i));
      if (!name) continue;
      const auto [last, isNew] = lastWith.try_emplace(std::move(*name), i);
      if (isNew) continue;
      nth_[last->second] = std::max(nth_[last->second], 1U);
      nth_[i] = nth_[last->second] + 1;
      last->second = i;
    }
  }
  const std::string name =
      isList ? itemStep(key_, keyField(child, key_.field), keyField(child, key_.second), isPlain_)
             : keyStep(child.key());
  return nth_[index] == 0 ? name : format("{}~n{}", name, nth_[index]);
}

}  // namespace lw::byml::edit
