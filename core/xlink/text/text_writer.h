#pragma once

#include <cstring>
#include <string>

#include "base/hash_map.h"
#include "xlink/text/printer.h"

namespace lw::xlink {

// Spells lines, blocks and single values. It remembers each spelling, since databases repeat them.
class TextWriter {
 public:
  // How to spell a number or a string.
  struct Hash {
    uint32_t value;
  };
  struct Bits {
    uint32_t value;
  };
  struct Hex {
    uint32_t value;
  };
  struct Name {
    StringId text;
  };
  struct Quoted {
    StringId text;
  };

  TextWriter(const Store& store, PrintOptions options, TextSink sink);

  bool braces() const { return braces_; }

  template <typename... Piece>
  void add(const Piece&... piece) {
    (put(piece), ...);
  }

  // Starts a line, to be finished by the caller.
  template <typename... Piece>
  void begin(const Piece&... piece) {
    indent();
    add(piece...);
  }

  template <typename... Piece>
  void line(const Piece&... piece) {
    begin(piece..., "\n");
  }

  // Finishes a heading, prints `items` one level deeper, and closes the block.
  template <typename Items>
  void open(Items items) {
    if (braces_) put(" {");
    put("\n");
    ++level_;
    items();
    --level_;
    if (braces_) line("}");
    if (used_ > kFlushSize && sink_) flush();
  }

  template <typename Heading, typename Items>
  void block(const Heading& heading, Items items) {
    begin(heading);
    open(items);
  }

  // What has been printed and not yet given to the sink, if there is one.
  std::string take();

 private:
  void flush();
  static constexpr size_t kFlushSize = size_t{256} << 10U;

  char* room(size_t size) {
    if (buffer_.size() - used_ < size) buffer_.resize(2 * (used_ + size));
    return buffer_.data() + used_;
  }

  void indent() {
    constexpr size_t kStep = 32;
    const size_t width = 2 * level_;
    char* at = room(width + kStep);
    for (size_t done = 0; done < width; done += kStep) std::memset(at + done, ' ', kStep);
    used_ += width;
  }

  void put(std::string_view text) {
    std::memcpy(room(text.size()), text.data(), text.size());
    used_ += text.size();
  }
  template <size_t N>
  void put(const char (&text)[N]) {  // NOLINT(modernize-avoid-c-arrays): a literal's known length
    put(std::string_view(text, N - 1));
  }
  void put(bool value) { value ? put("true") : put("false"); }
  void put(int32_t value) { putNumber(value, 10); }
  void put(uint32_t value) { putNumber(value, 10); }
  void put(Bits bits);
  void put(Hex hex);
  void put(Hash hash);
  void put(Float value);
  void put(Name name);
  void put(Quoted string);
  void put(Property property);
  void putNumber(int64_t value, int base);

  struct Spelling {
    bool known = false;
    bool bare = false;
    bool escaped = false;
  };
  Spelling spellingOf(StringId text);

  const Store& store_;
  bool braces_;
  bool brief_;
  TextSink sink_;
  std::string buffer_;
  size_t used_ = 0;
  size_t level_ = 0;
  std::vector<Spelling> spellings_;
  HashMap<uint32_t, std::string> floats_;
};

}  // namespace lw::xlink
