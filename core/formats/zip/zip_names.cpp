#include "formats/zip/zip_names.h"

#include <algorithm>

#include "base/diagnostic.h"
#include "base/encoding.h"
#include "base/error.h"
#include "base/format.h"
#include "base/text_file.h"
#include "base/unpack_limits.h"

namespace lw::archive::zip {
namespace {

// The upper half of code page 437, which the format prescribes for names that are not UTF-8.
constexpr std::u16string_view kCodePage437 =
    u"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ"
    u"áíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
    u"└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀"
    u"αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00A0";
static_assert(kCodePage437.size() == 0x80);

std::string fromCodePage437(ByteView name) {
  std::string text;
  for (const char letter : name) {
    const auto byte = static_cast<uint8_t>(letter);
    appendUtf8(text, byte < 0x80 ? char32_t{byte} : char32_t{kCodePage437[byte - 0x80]});
  }
  return text;
}

bool isLetter(char c) { return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z'); }

// An accented letter and the one after it can pass for Japanese, but only within a Latin word.
bool hasCharacterOutsideWords(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    const size_t end = at + utf8SequenceLength(text.substr(at));
    const bool inWord =
        (at > 0 && isLetter(text[at - 1])) || (end < text.size() && isLetter(text[end]));
    if (end > at + 1 && !inWord) return true;
    at = end;
  }
  return false;
}

// Windows drops the dots and spaces that end a name, and takes "C:" for a drive.
bool leadsOut(std::string_view step) {
  return step.find_first_not_of(". ") == std::string_view::npos ||
         (step.size() > 1 && isLetter(step[0]) && step[1] == ':');
}

}  // namespace

void decodeNames(std::span<std::string* const> names) {
  Bytes together;
  for (const std::string* name : names) {
    if (findInvalidUtf8(*name)) together += '\n' + *name;
  }
  const DecodedText decoded = decodeText(std::move(together));
  const bool isJapanese = !decoded.fault && hasCharacterOutsideWords(decoded.text);
  for (std::string* name : names) {
    if (!findInvalidUtf8(*name)) continue;
    const std::optional<std::string> japanese = isJapanese ? fromShiftJis(*name) : std::nullopt;
    *name = japanese ? *japanese : fromCodePage437(*name);
  }
}

std::string pathOfName(std::string_view name) {
  const auto refusal = [&](std::string_view why) {
    return Error(format("the zip entry {} {}", quoted(name), why));
  };
  if (name.size() > kMaxMemberNameLength) {
    throw refusal(format("has a name longer than the limit of {} bytes", kMaxMemberNameLength));
  }
  if (name.find('\0') != std::string_view::npos) throw refusal("has a zero byte in its name");
  std::string path;
  for (size_t at = 0; at < name.size();) {
    const size_t end = std::min(name.find_first_of("/\\", at), name.size());
    const std::string_view step = name.substr(at, end - at);
    at = end + 1;
    if (end > 0 && (step.empty() || step == ".")) continue;
    if (leadsOut(step)) throw refusal("leads out of its folder, which no mod needs to do");
    if (!path.empty()) path += '/';
    path += step;
  }
  if (path.empty()) throw refusal("has no name");
  return path;
}

}  // namespace lw::archive::zip
