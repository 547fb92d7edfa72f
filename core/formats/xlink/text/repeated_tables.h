#pragma once

#include "base/hash_map.h"
#include "formats/xlink/parts.h"
#include "formats/xlink/text/token_reader.h"

namespace lw::xlink {

// Nintendo's users are largely copies of one another: three quarters of a database's text is
// top-level call tables that stand earlier in it, byte for byte. This keeps what each was read as,
// so that a repeat costs one comparison. It serves one text, read with one set of definitions.
class RepeatedTables {
 public:
  // If a known call table comes next, adds it to `user` and moves past it.
  bool take(TokenReader& in, User& user, std::vector<uint32_t>& places) const;

  // Learns the call table just read, which began with `first` and ended with its own brace.
  void add(const TokenReader& in, const Token& first, std::span<const CallTable> tables,
           std::span<const uint32_t> places);

 private:
  struct Known {
    Token first;
    Token last;
    uint32_t firstTable;  // in tables_ and places_
    uint32_t earlier;     // the one before with the same heading, or kNone
  };

  HashMap<std::string_view, uint32_t> latestByHeading_;
  std::vector<Known> known_;
  std::vector<CallTable> tables_;
  std::vector<uint32_t> places_;
};

}  // namespace lw::xlink
