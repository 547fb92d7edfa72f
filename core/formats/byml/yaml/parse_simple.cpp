// A short way through "Key: word" and "- word", which is nearly all of a game's file. It takes only
// what the full grammar would read in the same way without a remark, and leaves the rest to that.

#include <array>
#include <utility>

#include "formats/byml/yaml/grammar.h"

namespace lw::byml {
namespace {

constexpr auto kIsInWord = [] {
  std::array<bool, 256> table{};
  for (int c = 'a'; c <= 'z'; ++c) table[c] = table[c - 'a' + 'A'] = true;
  for (const char c : std::string_view("0123456789_-+./")) table[static_cast<uint8_t>(c)] = true;
  return table;
}();

std::string_view wordAt(std::string_view text) {
  size_t length = 0;
  while (length < text.size() && kIsInWord[static_cast<uint8_t>(text[length])]) ++length;
  return {text.data(), length};
}

// Whether a word that `rest` follows is over, and does not go on in the next line.
bool endsScalar(std::string_view rest, Context context) {
  if (rest.empty()) return false;
  if (context.inBrackets) return rest[0] == ',' || rest[0] == ']' || rest[0] == '}';
  const size_t nextLine = rest[0] == '\r' ? 2 : 1;
  if (rest.size() <= nextLine || rest[nextLine - 1] != '\n') return false;
  size_t at = nextLine;
  while (at < rest.size() && rest[at] == ' ') ++at;
  return at < rest.size() && !isSeparator(rest[at]) &&
         std::cmp_less_equal(at - nextLine, context.indent);
}

}  // namespace

std::optional<Key> Parser::takeSimpleKey() {
  const std::string_view rest = in_.rest();
  const auto hasColonAt = [rest](size_t at) {
    return at + 1 < rest.size() && rest[at] == ':' && isSeparator(rest[at + 1]);
  };
  // Dictionaries tend to have the keys of earlier ones, in the same order.
  if (keysAfter_.size() <= lastKey_) keysAfter_.resize(2 * size_t{lastKey_} + 1);
  std::array<StringId, 2>& guesses = keysAfter_[lastKey_];
  std::string_view name;
  const auto isHere = [&](StringId guess) {
    name = composer_.document().strings()[guess];
    return !name.empty() && hasColonAt(name.size()) && rest.starts_with(name);
  };
  if (!isHere(guesses[0])) {
    if (!isHere(guesses[1])) {
      name = wordAt(rest);
      if (name.empty() || !hasColonAt(name.size())) return std::nullopt;
      guesses[1] = composer_.document().intern(name);
    }
    std::swap(guesses[0], guesses[1]);
  }
  lastKey_ = guesses[0];
  const Key key{lastKey_, spanOf(in_.offset(), in_.offset() + name.size())};
  in_.advance(name.size() + 1);
  return key;
}

bool Parser::takeSimpleValue(const Key& key, Context context) {
  std::string_view rest = in_.rest();
  const size_t gap = rest.starts_with(' ') ? 1 : 0;
  rest.remove_prefix(gap);
  constexpr std::string_view kUnsignedTag = "!u ";
  const size_t tagLength = rest.starts_with(kUnsignedTag) ? kUnsignedTag.size() : 0;
  rest.remove_prefix(tagLength);
  const std::string_view word = wordAt(rest);
  if (word.empty() || word == "-" || !endsScalar(rest.substr(word.size()), context)) return false;
  const Resolved resolved = tagLength != 0 ? resolveTagged(word, {Type::UInt}, composer_.document())
                                           : resolvePlain(word, composer_.document());
  if (!resolved.problem.empty()) return false;
  const size_t start = in_.offset() + gap;
  in_.moveTo(start + tagLength + word.size());
  if (tagLength == 0) composer_.keepDigits(resolved.node, word, start);
  composer_.add(key, {resolved.node, spanOf(start, in_.offset()), Style::Scalar, tagLength != 0});
  return true;
}

}  // namespace lw::byml
