#pragma once

#include <functional>
#include <map>

#include "base/bytes.h"
#include "base/error.h"

namespace lw::archive {

// Where the game keeps its zstd dictionaries, from the root of its files.
inline constexpr std::string_view kDictionaryPath = "Pack/ZsDic.pack.zs";

// It is no Error, since nothing is wrong with the file: supply the dictionary, and try again.
class MissingDictionary : public std::runtime_error {
 public:
  explicit MissingDictionary(uint32_t id);

  uint32_t id() const { return id_; }

  std::string neededBy;
  bool toWrite = false;

 private:
  uint32_t id_;
};

// The zstd dictionaries that the user has supplied, by the id that frames call them.
class Dictionaries {
 public:
  // Takes ZsDic.pack.zs, the bare archive in it, or one .zsdic. Throws Error for anything else,
  // and then changes nothing. A dictionary replaces an earlier one with the same id.
  void add(ByteView file);
  void addMissing(ByteView file);

  bool has(uint32_t id) const { return byId_.contains(id); }

  // Called before `get` gives up, so that the dictionary can be looked for and added.
  std::function<void(uint32_t id)> onMissing;

  // Id 0 means "no dictionary", and gives no bytes. Throws MissingDictionary. Several
  // threads may call it at once.
  ByteView get(uint32_t id) const;

 private:
  std::map<uint32_t, Bytes> byId_;
};

// Whether `file` is of a kind that Dictionaries::add takes. Quick, and never throws Error.
bool isDictionaryFile(ByteView file);

}  // namespace lw::archive
