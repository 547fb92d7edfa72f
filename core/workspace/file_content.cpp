#include "workspace/file_content.h"

#include <algorithm>

#include "base/format.h"
#include "base/text_file.h"
#include "formats/byml/binary/reader.h"
#include "formats/byml/yaml/parser.h"
#include "formats/size_table/size_table.h"
#include "formats/xlink/binary/detect.h"
#include "workspace/target.h"

namespace lw {
namespace {

bool hasAny(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(
      parts, [text](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

bool hasAnyEnding(std::string_view name, std::initializer_list<std::string_view> endings) {
  if (hasEnding(name, ".zs")) name.remove_suffix(3);
  return std::ranges::any_of(endings,
                             [name](std::string_view ending) { return hasEnding(name, ending); });
}

Content contentOfText(const std::string& text) {
  if (!byml::startsLikeYaml(text)) {
    return hasAny(text, {"ModuleType", " = "}) ? Content::DatabaseText : Content::Text;
  }
  // Early versions of the reference tool wrote databases as YAML, and the XLink parser says so.
  const bool mayBeDatabase =
      hasAny("\n" + text, {"\nParamDefine", "\nModule: ELink", "\nModule: SLink",
                           "ModuleType = ", "ModuleType: ELink", "ModuleType: SLink"});
  return mayBeDatabase ? Content::DatabaseText : Content::Yaml;
}

}  // namespace

Content contentOf(ByteView bare) {
  if (byml::looksLikeByml(bare)) return Content::Byml;
  if (xlink::looksLikeDatabase(bare)) return Content::Database;
  if (archive::isArchive(bare)) return Content::Archive;
  if (!looksLikeText(bare)) return Content::Other;
  return contentOfText(decodeText(Bytes(bare.substr(0, kContentSample))).text);
}

Content contentOf(ByteView file, std::string_view member,
                  const archive::Dictionaries& dictionaries) {
  try {
    const Bytes start =
        member.empty()
            ? archive::peek(file, kContentSample, dictionaries)
            : archive::peel(Bytes(file), archive::splitMember(member), dictionaries).content;
    return contentOf(start);
  } catch (const archive::MissingDictionary&) {
    throw;
  } catch (const Error&) {
    return Content::Other;
  }
}

std::string_view describeFile(ByteView bare) {
  if (bare.empty()) return "empty";
  if (archive::isSizeTable(bare)) return "a resource size table";
  if (archive::isDictionaryFile(bare)) return "a zstd dictionary";
  for (const std::string_view magic : {"PK\x03\x04", "7z\xBC\xAF", "Rar!\x1A"}) {
    if (bare.starts_with(magic)) return "a zip, 7z or RAR file; unpack it first";
  }
  switch (contentOf(bare)) {
    case Content::Database: return "an XLink database";
    case Content::Byml: return "a BYML file";
    case Content::Archive: return "an archive";
    case Content::Other: return "a binary of another kind";
    default: return "text";
  }
}

void requireArchive(ByteView bare) {
  if (archive::isArchive(bare)) return;
  throw Error(0, lw::format("this is not an archive: it is {}", describeFile(bare)));
}

bool hasDatabaseName(std::string_view name) {
  return hasAnyEnding(name, {".belnk", ".bslnk", ".sbelnk", ".sbslnk"});
}

bool hasArchiveName(std::string_view name) {
  return hasAnyEnding(name, {".pack", ".sarc", ".ssarc", ".szs", ".bactorpack", ".sbactorpack",
                             ".beventpack", ".sbeventpack"});
}

}  // namespace lw
