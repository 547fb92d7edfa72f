#pragma once

// Telling what a file holds from its first bytes.

#include "workspace/workspace.h"

namespace lw {

enum class Content : uint8_t {
  Database,  // XLink
  DatabaseText,
  Byml,
  Yaml,
  Text,  // of neither kind, as far as its start shows
  Archive,
  Other
};

// All that contentOf looks at.
inline constexpr size_t kContentSample = size_t{64} << 10U;

Content contentOf(ByteView bare);

// Looks through compression, and into the member. What is damaged is Other. Throws
// archive::MissingDictionary.
Content contentOf(ByteView file, std::string_view member,
                  const archive::Dictionaries& dictionaries);

inline Content contentOf(const InputFile& file, const archive::Dictionaries& dictionaries) {
  return contentOf(file.bytes, file.member, dictionaries);
}

// What ends the message for a file in the wrong place: "it is" ... "an archive".
std::string_view describeFile(ByteView bare);

// Throws Error.
void requireArchive(ByteView bare);

// Whether a file of this name is usually one: ".sbelnk", ".bslnk.zs"; ".pack.zs", ".sbactorpack".
bool hasDatabaseName(std::string_view name);
bool hasArchiveName(std::string_view name);

}  // namespace lw
