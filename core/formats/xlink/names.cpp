#include "formats/xlink/names.h"

#include <algorithm>

#include "base/hash_map.h"
#include "formats/xlink/text/characters.h"
#include "formats/xlink/text/literals.h"

namespace lw::xlink {

std::vector<uint32_t> hashesFor(std::string_view word, Encoding encoding) {
  std::vector<uint32_t> hashes;
  if (const std::optional<uint32_t> hash = hashName(word, encoding)) hashes.push_back(*hash);
  if (const Literal hex = classify(word);
      hex.kind == LiteralKind::Hex && hex.integer <= int64_t{kNone}) {
    hashes.push_back(static_cast<uint32_t>(hex.integer));
  }
  return hashes;
}

void rehashUsers(std::span<User> users, Encoding encoding, const Store& store) {
  for (User& user : users) {
    if (user.name) user.hash = hashName(store[*user.name], encoding).value_or(user.hash);
  }
}

size_t NameList::add(std::string_view text) {
  size_t count = 0;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    // Lists in circulation are indented, but a name may also start or end with a space.
    const std::string_view trimmed = trimSpaces(line);
    if (trimmed.empty()) continue;
    ++count;
    if (trimmed != line) names_.emplace_back(line);
    names_.emplace_back(trimmed);
  }
  return count;
}

void NameList::apply(std::span<User> users, Encoding encoding, Store& store) const {
  if (names_.empty()) return;
  HashMap<uint32_t, User*> byHash(users.size());
  for (User& user : users) byHash.emplace(user.hash, &user);
  for (const std::string& name : names_) {
    const std::optional<uint32_t> hash = hashName(name, encoding);
    const auto found = hash ? byHash.find(*hash) : byHash.end();
    if (found != byHash.end()) found->second->name = store.intern(name);
  }
}

}  // namespace lw::xlink
