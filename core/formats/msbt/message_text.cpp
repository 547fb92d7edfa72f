#include <algorithm>

#include "base/byte_io.h"
#include "base/diagnostic.h"
#include "base/encoding.h"
#include "base/error.h"
#include "base/format.h"
#include "base/spelling.h"
#include "formats/msbt/tags.h"
#include "formats/msbt/values.h"

namespace lw::msbt {
namespace {

// Each is followed by a group and a type, and the first also by a size and parameters.
constexpr char32_t kOpenTag = 0x0E;
constexpr char32_t kCloseTag = 0x0F;

struct Piece {
  Character character;
  size_t size = 0;  // with the tag that the character starts; may be more than there is
};

Piece firstPiece(ByteView bytes, Coding coding) {
  const Character character = firstCharacter(bytes, coding);
  size_t size = character.size;
  if (character.code == kCloseTag) size += 4;
  if (character.code == kOpenTag) {
    size += 6;
    if (size <= bytes.size()) size += load<uint16_t>(bytes.data() + size - 2, coding.order);
  }
  return {character, size};
}

// Editors would hide, change or drop these.
bool needsNumber(char32_t code) {
  return (code < 0x20 && code != '\n') || (code >= 0x7F && code < 0xA0) || code == 0x2028 ||
         code == 0x2029 || (code >= 0xE000 && code < 0xF900) || code == 0xFEFF ||
         (code >= 0xFFFD && code <= 0xFFFF);
}

void spellLastSpace(std::string& spelt) {
  if (spelt.ends_with(' ')) spelt.replace(spelt.size() - 1, 1, "{space}");
}

void spellPiece(std::string& spelt, ByteView bytes, Character character, Coding coding) {
  const char32_t code = character.code;
  if (code == kOpenTag || code == kCloseTag) {
    bytes.remove_prefix(coding.unit);
    const auto group = load<uint16_t>(bytes.data(), coding.order);
    const auto type = load<uint16_t>(bytes.data() + 2, coding.order);
    spelt += code == kCloseTag
                 ? format("{{/{}:{}}}", group, type)
                 : '{' + spellTag({group, type, Bytes(bytes.substr(6))}, coding) + '}';
  } else if (!character.isValid && coding.unit == 1) {
    spelt += format("{{byte 0x{:02X}}}", uint32_t{code});
  } else if (!character.isValid || needsNumber(code)) {
    spelt += format("{{U+{:04X}}}", uint32_t{code});
  } else {
    if (code == '\n') spellLastSpace(spelt);
    if (code == '{') spelt += '{';
    appendUtf8(spelt, code);
  }
}

char32_t numberedCharacter(std::string_view name, const Words& words, Coding coding) {
  const std::optional<uint32_t> code = hexNumber(name.substr(2));
  const bool fits =
      code && (coding.unit == 4 || isCharacter(*code) || (coding.unit == 2 && *code <= kMostU16));
  if (!fits) words.fail(format("{} is not a character", quoted(name)));
  if (*code == kOpenTag || *code == kCloseTag) words.fail("this character only starts tags");
  return *code;
}

void encodeTag(Bytes& bytes, std::string_view name, Words& words, Coding coding) {
  const bool closes = name.size() > 1 && name[0] == '/';
  if (closes && (name[1] < '0' || name[1] > '9')) {
    words.fail("only numbered tags are closed; go back with {color default} or {size 100}");
  }
  const Tag tag = readTag(name.substr(closes ? 1 : 0), words, coding);
  if (closes && !tag.parameters.empty()) words.fail("a closing tag holds no bytes");
  ByteWriter out(coding.order);
  out.write(tag.group);
  out.write(tag.type);
  if (!closes) out.write(static_cast<uint16_t>(tag.parameters.size()));
  appendCharacter(bytes, closes ? kCloseTag : kOpenTag, coding);
  bytes += out.take() + tag.parameters;
}

// Gives where the text goes on after the braces that open at `start`.
size_t encodeBraces(Bytes& bytes, std::string_view spelt, size_t start, Coding coding) {
  const size_t close = spelt.find_first_of("}\n", start);
  if (close == std::string_view::npos || spelt[close] != '}') {
    throw Error(start, "this tag is not closed on its line; write {{ for a brace that is text");
  }
  Words words(spelt, start + 1);
  const std::string_view name = words.word("the name of a tag");
  if (equalIgnoringCase(name, "space") || equalIgnoringCase(name, "newline")) {
    appendCharacter(bytes, equalIgnoringCase(name, "space") ? ' ' : '\n', coding);
  } else if (equalIgnoringCase(name.substr(0, 2), "U+")) {
    appendCharacter(bytes, numberedCharacter(name, words, coding), coding);
  } else if (equalIgnoringCase(name, "byte")) {
    if (coding.unit != 1) words.fail("only a UTF-8 file can hold a single byte");
    bytes += static_cast<char>(words.number(0x80, 0xFF));
  } else {
    encodeTag(bytes, name, words, coding);
  }
  const std::string_view rest = skipBlanks(spelt.substr(words.position()));
  if (!rest.starts_with('}')) throw Error(spelt.size() - rest.size(), "expected } here");
  return spelt.size() - rest.size() + 1;
}

}  // namespace

std::optional<size_t> textLength(ByteView bytes, Coding coding) {
  std::optional<size_t> length;
  for (size_t at = 0; at + coding.unit <= bytes.size();) {
    const Piece piece = firstPiece(bytes.substr(at), coding);
    if (piece.character.code == 0) length = at;
    at += piece.size;
  }
  return length;
}

std::string spellText(ByteView bytes, Coding coding) {
  std::string spelt;
  spelt.reserve(bytes.size() / coding.unit);
  while (!bytes.empty()) {
    const Piece piece = firstPiece(bytes, coding);
    spellPiece(spelt, bytes.substr(0, piece.size), piece.character, coding);
    bytes.remove_prefix(piece.size);
  }
  spellLastSpace(spelt);
  return spelt;
}

Bytes encodeText(std::string_view spelt, Coding coding) {
  Bytes bytes;
  bytes.reserve(spelt.size() * coding.unit);
  for (size_t at = 0; at < spelt.size();) {
    const Character next = firstCharacter(spelt.substr(at), {.unit = 1});
    const char32_t code = next.code;
    if (code == '{' && !spelt.substr(at).starts_with("{{")) {
      at = encodeBraces(bytes, spelt, at, coding);
      continue;
    }
    if (!next.isValid) throw Error(at, "this is not UTF-8");
    if (code < 0x20 && code != '\n' && code != '\t') {
      throw Error(at, format("this is a control character; remove it, or write {{U+{:04X}}}",
                             uint32_t{code}));
    }
    appendCharacter(bytes, code, coding);
    at += code == '{' ? 2 : next.size;
  }
  return bytes;
}

std::string withoutTags(std::string_view spelt) {
  std::string plain;
  for (size_t at = 0; at < spelt.size(); ++at) {
    if (spelt[at] != '{' || spelt.substr(at).starts_with("{{")) {
      plain += spelt[at] == '\n' ? ' ' : spelt[at];
      if (spelt[at] == '{') ++at;
      continue;
    }
    Words words(spelt, at + 1);
    if (words.accept("pageBreak")) plain += ' ';
    while (!words.atEnd()) words.word("");
    at = words.position();
  }
  return plain;
}

}  // namespace lw::msbt
