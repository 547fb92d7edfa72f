#pragma once

#include <string>

#include "formats/xlink/games.h"
#include "formats/xlink/store.h"

namespace lw::xlink {

// The hashes that a typed word may stand for: first as a name, then as a hash in hex.
std::vector<uint32_t> hashesFor(std::string_view word, Encoding encoding);

// Gives named users the hashes that their names have in `encoding`.
void rehashUsers(std::span<User> users, Encoding encoding, const Store& store);

// Names for users that a file holds only by hash.
class NameList {
 public:
  // One name to a line. Returns how many lines held one.
  size_t add(std::string_view text);

  // A name from the list replaces one that the file gave.
  void apply(std::span<User> users, Encoding encoding, Store& store) const;

 private:
  std::vector<std::string> names_;
};

}  // namespace lw::xlink
