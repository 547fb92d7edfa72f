#include "workspace/workspace.h"

#include <algorithm>

#include "base/format.h"
#include "base/text_file.h"
#include "formats/size_table/size_table.h"
#include "formats/xlink/binary/detect.h"
#include "formats/xlink/binary/layout.h"
#include "formats/xlink/binary/reader.h"
#include "formats/xlink/edit/patch.h"
#include "formats/xlink/text_size.h"
#include "workspace/file_content.h"

namespace lw {
namespace {

std::string listMembers(const std::string& file, const std::vector<std::string>& members) {
  std::string list;
  for (const std::string& member : members) {
    list += lw::format("{} {}//{}", list.empty() ? "" : " or", file, member);
  }
  return lw::format("this archive holds {} databases; name one:{}", members.size(), list);
}

TextFile decode(std::string name, Bytes bytes) {
  DecodedText decoded = decodeText(std::move(bytes));
  if (const auto& fault = decoded.fault) {
    throw InvalidFile(problemsInText(
        name, decoded.text,
        {{Severity::Error, {static_cast<uint32_t>(fault->offset), 1}, fault->message}}));
  }
  return {std::move(name), std::move(decoded.text)};
}

// Size tables are compressed without a dictionary.
bool holdsSizeTable(ByteView bytes) {
  try {
    constexpr size_t kStartSize = 16;
    // Only a whole one counts, but most files can be told from their start.
    return archive::isSizeTable(archive::peek(bytes, kStartSize, {})) &&
           archive::isSizeTable(archive::peel(Bytes(bytes), {}, {}).content);
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

AmbiguousArchive::AmbiguousArchive(const std::string& file, std::vector<std::string> choices)
    : InvalidFile(file, Error(listMembers(file, choices))), members(std::move(choices)) {}

FileKind Workspace::identify(ByteView bytes) {
  if (archive::isDictionaryFile(bytes)) return FileKind::Dictionary;
  if (holdsSizeTable(bytes)) return FileKind::Sizes;
  if (archive::isLayer(bytes) || xlink::looksLikeDatabase(bytes)) return FileKind::Database;
  if (bytes.empty() || !looksLikeText(bytes)) return FileKind::Unknown;
  const std::string text = decodeText(Bytes(bytes.substr(0, size_t{1} << 20U))).text;
  if (xlink::looksLikePatch(text)) return FileKind::Patch;
  const bool structured =
      contentOf(bytes) == Content::DatabaseText || text.find("ModuleType") != std::string::npos ||
      text.find('{') != std::string::npos || text.find(" = ") != std::string::npos;
  return structured ? FileKind::Database : FileKind::Names;
}

void Workspace::addDictionary(const InputFile& file) {
  try {
    dictionaries_.add(file.bytes);
  } catch (const Error& error) {
    throw InvalidFile(file.name, error);
  }
}

TextFile Workspace::readText(InputFile file, std::string_view what) {
  if (!looksLikeText(file.bytes)) {
    throw InvalidFile(file.name, Error(lw::format("{} must be text, and this is {}", what,
                                                  describeFile(file.bytes))));
  }
  return decode(std::move(file.name), std::move(file.bytes));
}

size_t Workspace::addNames(InputFile file) {
  return names_.add(readText(std::move(file), "a list of names, with one name to a line,").text);
}

void Workspace::applyNames(std::span<xlink::User> users, Encoding encoding) {
  names_.apply(users, encoding, store_);
}

// An archive that holds just one database stands for it.
archive::Peeled Workspace::peelToDatabase(InputFile& file) const {
  archive::Peeled peeled =
      archive::peel(std::move(file.bytes), archive::splitMember(file.member), dictionaries_);
  if (!file.member.empty()) file.name += "//" + file.member;
  if (!archive::isArchive(peeled.content)) return peeled;

  const std::vector<archive::MemberPath> found =
      archive::findMembers(peeled.content, xlink::kMagic, dictionaries_);
  if (found.empty()) throw Error("this archive holds no XLink database");
  if (found.size() > 1) {
    std::vector<std::string> members(found.size());
    std::ranges::transform(found, members.begin(), archive::joinMember);
    throw AmbiguousArchive(file.name, std::move(members));
  }
  archive::Peeled inner = archive::peel(std::move(peeled.content), found.front(), dictionaries_);
  std::ranges::move(inner.layers, std::back_inserter(peeled.layers));
  peeled.content = std::move(inner.content);
  return peeled;
}

OpenedFile Workspace::open(InputFile file) {
  archive::Peeled peeled;
  try {
    if (file.bytes.size() > kMaxFileSize) throw Error("the file is larger than 1 GiB");
    peeled = peelToDatabase(file);
    if (xlink::looksLikeDatabase(peeled.content)) {
      auto binary = std::make_shared<BinaryFile>();
      binary->baseline = xlink::readBinary(std::move(peeled.content), store_);
      if (xlink::hasExcessiveText(binary->baseline.database, store_)) {
        throw Error("this database repeats so much that its text would be larger than 1 GiB");
      }
      binary->name = std::move(file.name);
      binary->layers = std::move(peeled.layers);
      applyNames(binary->baseline.database.users, binary->baseline.format.encoding);
      return {std::move(binary), std::nullopt};
    }
    // The wrong dictionary can give its own words in the place of a binary.
    const bool mayBeGarbled = !archive::wrongDictionaryHint(peeled.layers).empty() &&
                              contentOf(peeled.content) != Content::DatabaseText;
    if (mayBeGarbled || !looksLikeText(peeled.content)) {
      throw Error(
          0, lw::format("this is not an XLink database: it is {}", describeFile(peeled.content)));
    }
    return {nullptr, decode(std::move(file.name), std::move(peeled.content))};
  } catch (const archive::MissingDictionary&) {
    throw;
  } catch (const InvalidFile&) {
    throw;
  } catch (const Error& error) {
    const std::string_view unwrapped =
        peeled.layers.empty() ? "" : " (counting in the unwrapped bytes)";
    throw InvalidFile(file.name, error,
                      std::string(unwrapped) + archive::wrongDictionaryHint(peeled.layers));
  }
}

}  // namespace lw
