#pragma once

// Linkwright as a C++ library. This header is all that is public.

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace linkwright {

// Whatever goes wrong. The message is as the xlink command would print it, places included.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The name is only for messages.
struct File {
  std::string name;
  std::string bytes;
};

struct OpenOptions {
  std::vector<File> dictionaries;  // ZsDic.pack.zs, or .zsdic files
  std::vector<File> names;         // lists of user names
  std::string member;              // for an archive that holds several databases

  // A text needs the binary that it was made from, or else a game and a platform.
  File base;
  std::string game;
  std::string platform;
};

struct Value {
  std::string path;
  std::string text;
};

enum class Prefer : std::uint8_t { Neither, First, Last };

// An XLink database, opened from a binary in any wrapping or from a text. A call that throws has
// changed nothing. Different objects may be used on different threads.
class Database {
 public:
  explicit Database(File file, const OpenOptions& options = {});
  Database(Database&& other) noexcept;
  Database& operator=(Database&& other) noexcept;
  ~Database();

  std::vector<Value> get(const std::string& path);

  // Gives how many values were set.
  std::size_t set(const std::string& path, const std::string& value);

  void apply(File patch);

  // The patch that turns this into `changed`, a binary or a text.
  std::string diff(File changed);

  // Takes in the changes of mods of this database, as binaries or texts. Throws at a conflict,
  // unless `prefer` settles it.
  void merge(std::vector<File> mods, Prefer prefer = Prefer::Neither);

  std::string text();

  // Wrapped as the opened binary, or the base, was. It has been read back and compared.
  std::string binary();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace linkwright
