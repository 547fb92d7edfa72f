#pragma once

// Which item of a list is which in other versions of that list.

#include <array>

#include "base/line_match.h"
#include "formats/byml/model.h"

namespace lw::byml {

// The field, or the two, that tell the maps of a list apart.
struct ListKey {
  std::string_view field;  // empty if the list has no key
  std::string_view second;

  explicit operator bool() const { return !field.empty(); }
};

// In place of a field: the key of a list of names is the item itself. It is never worked out.
inline constexpr std::string_view kItself = "\xFF";

// None for an empty name.
Value keyField(Value item, std::string_view field);

// Strings and integers can.
bool canIdentify(Type type);

// Works the key out from all the versions at hand, the original first. The order of the others
// makes no difference, and any may be none. Its names are those of the documents, and live as long.
ListKey findListKey(std::span<const Value> versions);

// Appends bytes that are equal for items whose keys are. False if the item lacks the key.
bool appendIdentity(std::string& out, Value item, const ListKey& key);

// For each item of the list `from`, its index in `to`, or kUnmatched. No index is given twice, but
// they do not rise where items have moved. A pair need not be equal: the item was edited.
//
// With a key, items pair off by that alone. Without, equal items pair off in order, and then what
// stands in the place of an item is that item if it resembles it.
std::vector<uint32_t> matchItems(Value from, Value to, const ListKey& key);

inline std::vector<uint32_t> matchItems(Value from, Value to) {
  return matchItems(from, to, findListKey(std::array{from, to}));
}

// The same for the entries of two maps. Those of a repeated key pair off in order.
std::vector<uint32_t> matchEntries(Value from, Value to);

// For each of the `count` items of `to`, its index in `from`, or kUnmatched.
std::vector<uint32_t> invertMatches(std::span<const uint32_t> matches, size_t count);

// Whether its parts mean nothing apart: a scalar, a blob, a vector or a colour.
bool isOneValue(Value value);

// How many children two containers have in common: by key in maps, and by index in lists.
size_t countShared(Value a, Value b);

}  // namespace lw::byml
