#include "features/search/raw_places.h"

#include <charconv>

#include "base/encoding.h"
#include "base/format.h"

namespace lw::search {
namespace {

constexpr std::string_view kLinePlace = "line:";
constexpr std::string_view kBytePlace = "byte:0x";

// Shorter ones come about by chance, and longer ones are no names.
constexpr size_t kShortestString = 4;
constexpr size_t kLongestString = 1024;

std::optional<size_t> numberAfter(std::string_view start, std::string_view path, int radix) {
  if (!path.starts_with(start)) return std::nullopt;
  size_t number = 0;
  const char* end = path.data() + path.size();
  const auto [stop, error] = std::from_chars(path.data() + start.size(), end, number, radix);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

std::string unindented(std::string_view line) {
  return std::string(line.substr(std::min(line.find_first_not_of(" \t"), line.size())));
}

bool isInString(char byte) { return static_cast<uint8_t>(byte) >= ' ' && byte != '\x7F'; }

size_t endOfString(ByteView bytes, size_t at) {
  while (at < bytes.size() && isInString(bytes[at])) ++at;
  return at;
}

}  // namespace

Hits hitsInLines(const Query& query, std::string_view text) {
  Hits hits;
  for (size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = takeLine(text);
    if (query.isIn(line)) hits.push_back({{format("{}{}", kLinePlace, number), unindented(line)}});
  }
  return hits;
}

Hits hitsInBytes(const Query& query, ByteView bare) {
  Hits hits;
  for (size_t at = findIgnoringCase(bare, query.text()); at != ByteView::npos;) {
    size_t start = at;
    while (start > 0 && isInString(bare[start - 1])) --start;
    const size_t end = endOfString(bare, at);
    // What comes before a string may look like a part of it.
    while (start < at && at - start < kLongestString &&
           findInvalidUtf8(bare.substr(start, at - start))) {
      ++start;
    }
    const ByteView string = bare.substr(start, end - start);
    if (string.size() >= kShortestString && string.size() <= kLongestString &&
        (end == bare.size() || bare[end] == '\0') && !findInvalidUtf8(string) &&
        query.isIn(string)) {
      hits.push_back({{format("{}{:x}", kBytePlace, start), std::string(string)}});
    }
    at = findIgnoringCase(bare, query.text(), end + 1);
  }
  return hits;
}

bool isRawPlace(std::string_view path) {
  return numberAfter(kLinePlace, path, 10) || numberAfter(kBytePlace, path, 16);
}

std::string textAtRawPlace(Bytes bare, std::string_view path) {
  if (const std::optional<size_t> at = numberAfter(kBytePlace, path, 16)) {
    if (endOfString(bare, *at) == *at) throw Error(format("there is no string at {}", path));
    return bare.substr(*at, endOfString(bare, *at) - *at);
  }
  if (!looksLikeText(bare)) throw Error("this is no text, so it has no lines");
  const std::string text = decodeText(std::move(bare)).text;
  const std::optional<size_t> wanted = numberAfter(kLinePlace, path, 10);
  size_t count = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = takeLine(rest);
    if (++count == wanted) return unindented(line);
  }
  throw Error(format("there is no {}, as this has {}", path, counted(count, "line")));
}

}  // namespace lw::search
