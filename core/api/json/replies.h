#pragma once

// Replies as JSON: what JavaScript is given, and what the command prints with --json.

#include "api/json/json.h"
#include "api/requests.h"

namespace lw::api {

// JavaScript is given these as a Uint8Array, or decodes them as a text that is too long for JSON.
Json bytesToJson(ByteView bytes);

Json toJson(const Problems& problems);
Json toJson(const std::vector<Fact>& facts);
Json toJson(const std::vector<Found>& found);
Json toJson(const Change& change);
Json toJson(const Combination& outcome, bool written);
Json toJson(const std::vector<Conflict>& conflicts);
Json toJson(const ModComparison& comparison);
Json toJson(const Assembly& assembly);
Json toJson(const SizeUpdate& update);
Json toJson(const Actor& actor);
Json toJson(const Played& played);
Json toJson(const std::vector<xlink::PageEdit>& edits);

// JavaScript would round an integer above 2^53.
enum class LargeIntegers : uint8_t { AsNumbers, AsStrings };

Json toJson(const Resolution& resolution, LargeIntegers largeIntegers);

// The effective values of a parameter file, among the files around it.
Json resolveAround(Session& session, const ParamFile& request, LargeIntegers largeIntegers);

}  // namespace lw::api
