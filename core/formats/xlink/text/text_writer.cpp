#include "formats/xlink/text/text_writer.h"

#include <charconv>
#include <utility>

#include "formats/xlink/text/literals.h"
#include "formats/xlink/words.h"

namespace lw::xlink {

TextWriter::TextWriter(const Store& store, PrintOptions options, TextSink sink)
    : store_(store), braces_(options.braces), brief_(options.brief), sink_(std::move(sink)) {
  makeRoom(0);
}

std::string TextWriter::take() { return {buffer_.data(), std::exchange(cursor_, buffer_.data())}; }

void TextWriter::makeRoom(size_t size) {
  const size_t used = this->size();
  if (used + size + kSlack <= buffer_.size()) return;
  buffer_.resize(2 * (used + size + kSlack));
  cursor_ = buffer_.data() + used;
  limit_ = buffer_.data() + buffer_.size() - kSlack;
}

bool TextWriter::repeat(SetId id) {
  const auto index = static_cast<size_t>(id);
  if (index >= passages_.size()) return false;
  const Passage& passage = passages_[index];
  if (passage.level != level_ + 1 || passage.spelling.length == 0) return false;
  put(passage.spelling);
  return true;
}

// Only a whole database, which goes to a sink, repeats enough to be worth it.
void TextWriter::remember(SetId id, size_t start) {
  constexpr size_t kMostKept = size_t{64} << 20U;
  if (!sink_ || spelledSize_ > kMostKept) return;
  passages_.resize(store_.setCount());
  Passage& passage = passages_[static_cast<size_t>(id)];
  if (passage.spelling.length > 0) return;
  if (passage.level == level_ + 1) passage.spelling = keep({buffer_.data() + start, cursor_});
  passage.level = static_cast<uint32_t>(level_ + 1);
}

void TextWriter::enter() {
  braces_ ? put(" {\n") : put("\n");
  ++level_;
}

void TextWriter::leave() {
  constexpr size_t kPieceSize = size_t{192} << 10U;
  --level_;
  if (braces_) line("}");
  if (size() < kPieceSize || holding_ || !sink_) return;
  sink_({buffer_.data(), std::exchange(cursor_, buffer_.data())});
}

void TextWriter::indent() {
  for (size_t left = 2 * level_; left > 0;) {
    const size_t width = std::min(left, kSlack);
    std::memset(cursor_, ' ', kSlack);
    advance(width);
    left -= width;
  }
}

void TextWriter::put(std::string_view text) {
  makeRoom(text.size());
  std::memcpy(cursor_, text.data(), text.size());
  advance(text.size());
}

void TextWriter::put(Spelling spelling) {
  const char* text = spelled_.data() + spelling.offset;
  if (spelling.length > kSlack) {
    put({text, spelling.length});
    return;
  }
  std::memcpy(cursor_, text, kSlack);
  advance(spelling.length);
}

void TextWriter::put(bool value) { value ? put("true") : put("false"); }

void TextWriter::putNumber(int64_t value) {
  if (value >= 0 && value <= 9) {
    putDigits(static_cast<uint32_t>(value), 4, 1);
  } else {
    advance(static_cast<size_t>(std::to_chars(cursor_, cursor_ + kSlack, value).ptr - cursor_));
  }
}

void TextWriter::putDigits(uint32_t value, uint32_t bitsPerDigit, uint32_t count) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  for (uint32_t left = count; left > 0; --left, value >>= bitsPerDigit) {
    cursor_[left - 1] = kDigits[value & ((1U << bitsPerDigit) - 1)];
  }
  advance(count);
}

void TextWriter::put(Bits bits) {
  put("0b");
  putDigits(bits.value, 1, std::bit_width(bits.value | 1U));
}

void TextWriter::put(Hex hex) {
  put("0x");
  putDigits(hex.value, 4, (std::bit_width(hex.value | 1U) + 3) / 4);
}

void TextWriter::put(Hash hash) {
  put("0x");
  putDigits(hash.value, 4, 8);
}

TextWriter::Spelling TextWriter::keep(std::string_view text) {
  const size_t offset = std::exchange(spelledSize_, spelledSize_ + text.size());
  if (spelledSize_ + kSlack > spelled_.size()) spelled_.resize(2 * (spelledSize_ + kSlack));
  text.copy(spelled_.data() + offset, text.size());
  return {static_cast<uint32_t>(offset), static_cast<uint32_t>(text.size())};
}

void TextWriter::put(Float value) {
  Spelling& spelling = floats_[value.bits];
  if (spelling.length == 0) spelling = keep(brief_ ? shortFloatText(value) : floatText(value));
  put(spelling);
}

TextWriter::Spelling TextWriter::spell(StringId text, bool quoted) {
  std::vector<Spelling>& spellings = quoted ? strings_ : names_;
  const auto index = static_cast<size_t>(text);
  const std::string_view view = store_[text];
  const Spelling spelling = quoted || needsQuotes(view) ? keep(stringText(view)) : keep(view);
  // Many writers print one value, so the table waits until it costs no more than the work so far.
  if (spelledSize_ >= store_.stringCount()) spellings.resize(store_.stringCount());
  if (index < spellings.size()) spellings[index] = spelling;
  return spelling;
}

void TextWriter::put(Name name) {
  const auto index = static_cast<size_t>(name.text);
  put(index < names_.size() && names_[index].length > 0 ? names_[index] : spell(name.text, false));
}

void TextWriter::put(Quoted string) {
  const auto index = static_cast<size_t>(string.text);
  put(index < strings_.size() && strings_[index].length > 0 ? strings_[index]
                                                            : spell(string.text, true));
}

void TextWriter::put(Property property) {
  if (property.scope == Scope::None) {
    put("<null>");
  } else {
    add(words::of(words::kScopes, property.scope), "::", Name{property.name});
  }
}

}  // namespace lw::xlink
