#pragma once

#include <cstring>
#include <string>

#include "base/hash_map.h"
#include "formats/xlink/text/printer.h"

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
  TextWriter(const TextWriter&) = delete;
  TextWriter& operator=(const TextWriter&) = delete;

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
    enter();
    items();
    leave();
  }

  template <typename Heading, typename Items>
  void block(const Heading& heading, Items items) {
    begin(heading);
    open(items);
  }

  // Whole lines that depend on nothing but `id`. Those that recur are copied, not printed anew.
  template <typename Lines>
  void recurring(SetId id, Lines lines) {
    if (repeat(id)) return;
    const size_t start = size();
    holding_ = true;
    lines();
    holding_ = false;
    remember(id, start);
  }

  // What has been printed and not yet given to the sink, if there is one.
  std::string take();

 private:
  // Most pieces are short, and copying a fixed number of bytes is much the quickest. So the buffer
  // has this much room whenever a piece starts, and the spellings this much after the last.
  static constexpr size_t kSlack = 48;

  // A run of `spelled_`. No spelling is empty.
  struct Spelling {
    uint32_t offset = 0;
    uint32_t length = 0;
  };

  struct Passage {
    Spelling spelling;   // empty until it has been printed twice in a row at one level
    uint32_t level = 0;  // plus one
  };

  size_t size() const { return static_cast<size_t>(cursor_ - buffer_.data()); }
  bool repeat(SetId id);
  void remember(SetId id, size_t start);
  void enter();
  void leave();
  void indent();
  void makeRoom(size_t size);
  void advance(size_t size) {
    cursor_ += size;
    if (cursor_ > limit_) [[unlikely]]
      makeRoom(0);
  }

  template <size_t N>
  void put(const char (&text)[N]) {  // NOLINT(modernize-avoid-c-arrays): a literal's known length
    static_assert(N <= kSlack);
    std::memcpy(cursor_, text, N);
    advance(N - 1);
  }
  void put(std::string_view text);
  void put(Spelling spelling);
  void put(bool value);
  void put(int32_t value) { putNumber(value); }
  void put(uint32_t value) { putNumber(value); }
  void put(Bits bits);
  void put(Hex hex);
  void put(Hash hash);
  void put(Float value);
  void put(Name name);
  void put(Quoted string);
  void put(Property property);
  void putNumber(int64_t value);
  void putDigits(uint32_t value, uint32_t bitsPerDigit, uint32_t count);

  Spelling keep(std::string_view text);
  Spelling spell(StringId text, bool quoted);

  const Store& store_;
  bool braces_;
  bool brief_;
  TextSink sink_;
  std::string buffer_;
  char* cursor_ = buffer_.data();
  char* limit_ = cursor_;
  size_t level_ = 0;
  bool holding_ = false;

  std::string spelled_;
  size_t spelledSize_ = 0;
  std::vector<Spelling> names_;
  std::vector<Spelling> strings_;
  std::vector<Passage> passages_;
  HashMap<uint32_t, Spelling> floats_;
};

}  // namespace lw::xlink
