#pragma once

// The one front door: files come in here, and the command and the bindings know nothing deeper
// than what it hands out.

#include <memory>

#include "base/problems.h"
#include "base/text_file.h"
#include "base/unpack_limits.h"
#include "formats/xlink/binary/baseline.h"
#include "formats/xlink/names.h"
#include "formats/xlink/store.h"
#include "vfs/layers.h"

namespace lw {

struct InputFile {
  std::string name;
  Bytes bytes;
  std::string member;  // within an archive; "a//b" within an archive in an archive
};

struct BinaryFile {
  std::string name;
  std::vector<archive::Layer> layers;
  xlink::Baseline baseline;
};

// Exactly one of the two is set.
struct OpenedFile {
  std::shared_ptr<BinaryFile> binary;
  std::optional<TextFile> text;
};

// The archive holds several databases, and the caller must say which.
class AmbiguousArchive : public InvalidFile {
 public:
  AmbiguousArchive(const std::string& file, std::vector<std::string> choices);

  std::vector<std::string> members;
};

enum class FileKind : uint8_t { Database, Dictionary, Names, Patch, Sizes, Unknown };

// What all open files share. Functions that read or write a compressed file may throw
// archive::MissingDictionary; nothing has changed then, and the call can be repeated.
class Workspace {
 public:
  // A quick guess at which function takes a file.
  static FileKind identify(ByteView bytes);

  // These throw InvalidFile.
  void addDictionary(const InputFile& file);
  size_t addNames(InputFile file);
  OpenedFile open(InputFile file);
  static TextFile readText(InputFile file, std::string_view what);

  // Gives users the names that the lists have for their hashes.
  void applyNames(std::span<xlink::User> users, Encoding encoding);

  xlink::Store& store() { return store_; }
  const archive::Dictionaries& dictionaries() const { return dictionaries_; }

 private:
  archive::Peeled peelToDatabase(InputFile& file) const;

  xlink::Store store_;
  archive::Dictionaries dictionaries_;
  xlink::NameList names_;
};

}  // namespace lw
