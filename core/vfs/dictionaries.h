#pragma once

#include <map>

#include "base/bytes.h"
#include "base/error.h"

namespace lw::archive {

// Where the game keeps its zstd dictionaries, from the root of its files.
inline constexpr std::string_view kDictionaryPath = "Pack/ZsDic.pack.zs";

class MissingDictionary : public Error {
 public:
  explicit MissingDictionary(uint32_t id);

  uint32_t id() const { return id_; }

 private:
  uint32_t id_;
};

// The zstd dictionaries that the user has supplied, by the id that frames call them.
class Dictionaries {
 public:
  // Takes ZsDic.pack.zs, the bare archive in it, or one .zsdic. Throws Error for anything else,
  // and then changes nothing. A dictionary replaces an earlier one with the same id.
  void add(ByteView file);

  bool has(uint32_t id) const { return byId_.contains(id); }
  bool empty() const { return byId_.empty(); }

  // Id 0 means "no dictionary", and gives no bytes. Throws MissingDictionary.
  ByteView get(uint32_t id) const;

 private:
  std::map<uint32_t, Bytes> byId_;
};

// Whether `file` is of a kind that Dictionaries::add takes. Quick, and never throws Error.
bool isDictionaryFile(ByteView file);

}  // namespace lw::archive
