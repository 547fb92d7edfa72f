#include "xlink/text/text_writer.h"

#include <charconv>
#include <utility>

#include "xlink/text/literals.h"
#include "xlink/words.h"

namespace lw::xlink {

TextWriter::TextWriter(const Store& store, PrintOptions options, TextSink sink)
    : store_(store), braces_(options.braces), brief_(options.brief), sink_(std::move(sink)) {}

std::string TextWriter::take() { return buffer_.substr(0, std::exchange(used_, 0)); }

void TextWriter::flush() {
  sink_(std::string_view(buffer_.data(), used_));
  used_ = 0;
}

void TextWriter::putNumber(int64_t value, int base) {
  constexpr size_t kLongest = 40;
  char* at = room(kLongest);
  if (value == 0 || value == 1) {
    *at = static_cast<char>('0' + value);
    ++used_;
  } else {
    used_ += static_cast<size_t>(std::to_chars(at, at + kLongest, value, base).ptr - at);
  }
}

void TextWriter::put(Bits bits) {
  put("0b");
  putNumber(bits.value, 2);
}

void TextWriter::put(Hex hex) {
  put("0x");
  putNumber(hex.value, 16);
}

void TextWriter::put(Hash hash) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  put("0x");
  char* at = room(8);
  for (uint32_t i = 0; i < 8; ++i) at[i] = kDigits[(hash.value >> (28 - (4 * i))) & 0xFU];
  used_ += 8;
}

void TextWriter::put(Float value) {
  const auto [entry, added] = floats_.try_emplace(value.bits);
  if (added) entry->second = brief_ ? shortFloatText(value) : floatText(value);
  put(entry->second);
}

TextWriter::Spelling TextWriter::spellingOf(StringId text) {
  if (static_cast<size_t>(text) >= spellings_.size()) spellings_.resize(store_.stringCount());
  Spelling& spelling = spellings_[static_cast<size_t>(text)];
  if (!spelling.known) {
    const std::string_view view = store_[text];
    spelling = {true, !needsQuotes(view), stringText(view).size() != view.size() + 2};
  }
  return spelling;
}

void TextWriter::put(Name name) {
  if (spellingOf(name.text).bare) {
    put(store_[name.text]);
  } else {
    put(Quoted{name.text});
  }
}

void TextWriter::put(Quoted string) {
  if (spellingOf(string.text).escaped) {
    put(stringText(store_[string.text]));
  } else {
    add("\"", store_[string.text], "\"");
  }
}

void TextWriter::put(Property property) {
  if (property.scope == Scope::None) {
    put("<null>");
  } else {
    add(words::of(words::kScopes, property.scope), "::", Name{property.name});
  }
}

}  // namespace lw::xlink
