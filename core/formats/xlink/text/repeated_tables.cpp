#include "formats/xlink/text/repeated_tables.h"

#include "base/byte_runs.h"

namespace lw::xlink {
namespace {

// Users adjust what they copy, so one heading has several versions. Only the latest are tried.
constexpr size_t kVersionsToTry = 8;

std::string_view headingAt(std::string_view text, Span key) {
  return text.substr(key.offset, key.length + std::string_view("[0x12345678]").size());
}

}  // namespace

bool RepeatedTables::take(TokenReader& in, User& user, std::vector<uint32_t>& places) const {
  const Token here = in.token();
  const auto latest = latestByHeading_.find(headingAt(in.source(), here.span));
  uint32_t index = latest != latestByHeading_.end() ? latest->second : kNone;
  for (size_t tried = 0; index != kNone && tried < kVersionsToTry; ++tried) {
    const Known& known = known_[index];
    index = known.earlier;
    const uint32_t start = known.first.span.offset;
    const std::string_view text = in.source().substr(start, known.last.span.end() - start);
    if (known.first.depth != here.depth || !sameBytes(in.rest().substr(0, text.size()), text))
      continue;

    const uint32_t distance = here.span.offset - start;
    const uint32_t last = known.firstTable + tables_[known.firstTable].descendants;
    for (uint32_t i = known.firstTable; i <= last; ++i) {
      user.tables.push_back(tables_[i]);
      places.push_back(places_[i] + distance);
    }
    Token closing = known.last;
    closing.span.offset += distance;
    in.skipPast(closing);
    return true;
  }
  return false;
}

void RepeatedTables::add(const TokenReader& in, const Token& first,
                         std::span<const CallTable> tables, std::span<const uint32_t> places) {
  uint32_t& latest =
      latestByHeading_.try_emplace(headingAt(in.source(), first.span), kNone).first->second;
  known_.push_back({first, in.previous(), static_cast<uint32_t>(tables_.size()), latest});
  latest = static_cast<uint32_t>(known_.size() - 1);
  for (size_t i = 0; i < tables.size(); ++i) {
    tables_.push_back(tables[i]);
    places_.push_back(places[i]);
  }
}

}  // namespace lw::xlink
