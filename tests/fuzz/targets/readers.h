#pragma once

// The two halves of each target, and what they share.

#include <optional>
#include <vector>

#include "base/bytes.h"
#include "base/error.h"
#include "vfs/dictionaries.h"

namespace lw::test::fuzz {

using Seeds = std::vector<Bytes>;

// A binary database.
void tryXlnk(ByteView input);
Seeds xlnkSeeds();

// These four may start with a comment that chooses the database to work on: "# UKing ELink".
// A text is built over that database.
void tryText(ByteView input);
Seeds textSeeds();
// A path, and on the next lines a value to set it to.
void tryPath(ByteView input);
Seeds pathSeeds();
void tryPatch(ByteView input);
Seeds patchSeeds();
// A page in the editor, with the cursor at its first $.
void tryAssist(ByteView input);
Seeds assistSeeds();

void tryByml(ByteView input);
Seeds bymlSeeds();
void tryYaml(ByteView input);
Seeds yamlSeeds();
// YAML, a line of "===", and then a patch, another version, or a path with a value under it.
void tryBymlEdit(ByteView input);
Seeds bymlEditSeeds();

// Schemas, then a parameter file and its parent, with a line of "===" after each but the last.
void trySchema(ByteView input);
Seeds schemaSeeds();

void tryMsbt(ByteView input);
Seeds msbtSeeds();
// The text of an MSBT file, or a patch of one.
void tryMessages(ByteView input);
Seeds messagesSeeds();

void trySarc(ByteView input);
Seeds sarcSeeds();
// A patch of an invented archive.
void tryArchivePatch(ByteView input);
Seeds archivePatchSeeds();
void tryZip(ByteView input);
Seeds zipSeeds();
void tryYaz0(ByteView input);
Seeds yaz0Seeds();
void trySizes(ByteView input);
Seeds sizesSeeds();

inline void require(bool holds, std::string_view promise) {
  if (!holds) throw std::logic_error("it does not hold that " + std::string(promise));
}

// What `read` gives, or nothing if it refuses.
template <typename Read>
auto unlessRefused(const Read& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const Error& error) {
    require(*error.what() != '\0', "a refusal has a message");
    return std::nullopt;
  } catch (const archive::MissingDictionary&) {
    return std::nullopt;
  }
}

}  // namespace lw::test::fuzz
