// Works out the field that tells the items of a list apart.

#include <algorithm>

#include "base/spelling.h"
#include "formats/byml/edit/matching.h"

namespace lw::byml {
namespace {

// How many fields are tried alone and in pairs, and how many that work are weighed.
constexpr size_t kMostKeyFields = 32;
constexpr size_t kMostPairedFields = 6;
constexpr size_t kMostWeighedKeys = 4;

constexpr std::array<std::string_view, 8> kIdentityFields = {
    "__RowId", "HashId", "Hash", "Name", "name", "FullTagId", "NameHash", "DataName"};

enum class KeyPromise : uint8_t { Identity, NamedLikeOne, Text, Number };

struct KeyField {
  std::string_view name;
  KeyPromise promise;
  size_t rank;
};

KeyField rateKeyField(Value field) {
  const std::string_view name = field.key();
  const auto rank =
      static_cast<size_t>(std::ranges::find(kIdentityFields, name) - kIdentityFields.begin());
  if (rank < kIdentityFields.size()) return {name, KeyPromise::Identity, rank};
  for (const std::string_view ending : {"Name", "Hash", "Key", "Id", "ID", "Guid", "Label"}) {
    if (name.ends_with(ending) || equalIgnoringCase(name, ending)) {
      return {name, KeyPromise::NamedLikeOne, rank};
    }
  }
  return {name, field.type() == Type::String ? KeyPromise::Text : KeyPromise::Number, rank};
}

// Those that the first item of every version has, the likeliest first.
std::vector<KeyField> possibleKeyFields(std::span<const Value> versions) {
  std::vector<Value> firsts;
  for (const Value list : versions) {
    if (list.type() == Type::Array && list.size() != 0) firsts.push_back(list.at(0));
  }
  std::vector<KeyField> fields;
  const auto isRow = [](Value item) {
    return item.type() == Type::Dictionary && !isOneValue(item);
  };
  if (firsts.empty() || !std::ranges::all_of(firsts, isRow)) return fields;
  for (const Value field : firsts[0]) {
    if (canIdentify(field.type()) && !field.key().empty()) fields.push_back(rateKeyField(field));
  }
  std::ranges::sort(fields, {},
                    [](const KeyField& f) { return std::tuple(f.promise, f.rank, f.name); });
  if (fields.size() > kMostKeyFields) fields.resize(kMostKeyFields);
  std::erase_if(fields, [&](const KeyField& field) {
    return std::ranges::any_of(firsts, [&](Value item) { return !item.find(field.name); });
  });
  return fields;
}

bool tellsApart(std::span<const Value> versions, const ListKey& key) {
  std::string identity;
  for (const Value list : versions) {
    if (list.type() != Type::Array) continue;
    InternTable seen;
    for (const Value item : list) {
      identity.clear();
      const size_t known = seen.size();
      if (!appendIdentity(identity, item, key) || seen.intern(identity) < known) return false;
    }
  }
  return true;
}

// How much of the original the other versions keep, if items are matched by this key.
size_t keptUnder(std::span<const Value> versions, const ListKey& key) {
  size_t kept = 0;
  for (const Value list : versions.subspan(1)) {
    const std::vector<uint32_t> matches = matchItems(versions[0], list, key);
    for (size_t i = 0; i < matches.size(); ++i) {
      if (matches[i] != kUnmatched) kept += countShared(versions[0].at(i), list.at(matches[i]));
    }
  }
  return kept;
}

struct KeyCandidate {
  ListKey key;
  bool needsEvidence;  // a number may differ from item to item by chance
};

ListKey bestKeyOf(std::span<const Value> versions, std::span<const KeyCandidate> candidates) {
  if (candidates.empty()) return {};
  if (candidates.size() == 1 && !candidates[0].needsEvidence) return candidates[0].key;
  const bool inDoubt = std::ranges::any_of(candidates, &KeyCandidate::needsEvidence);
  const size_t keptInSequence = inDoubt ? keptUnder(versions, {}) : 0;
  ListKey best;
  size_t most = 0;
  for (const KeyCandidate& candidate : candidates) {
    if (candidate.needsEvidence && best) break;
    const size_t kept = keptUnder(versions, candidate.key);
    if (candidate.needsEvidence && (kept < keptInSequence || versions[0].size() < 2)) continue;
    if (!best || kept > most) {
      best = candidate.key;
      most = kept;
    }
  }
  return best;
}

}  // namespace

bool canIdentify(Type type) {
  return type == Type::String || type == Type::Int || type == Type::UInt || type == Type::Int64 ||
         type == Type::UInt64;
}

Value keyField(Value item, std::string_view field) {
  if (field == kItself) return item;
  if (field.empty() || !isMap(item.type())) return {};
  // The keys of a binary are in order, and rows are wide.
  uint32_t first = 0;
  for (uint32_t end = item.size(); first < end;) {
    const uint32_t middle = (first + end) / 2;
    if (item.at(middle).key() < field) {
      first = middle + 1;
    } else {
      end = middle;
    }
  }
  return item.at(first).key() == field ? item.at(first) : item.find(field);
}

bool appendIdentity(std::string& out, Value item, const ListKey& key) {
  for (const std::string_view name : {key.field, key.second}) {
    if (name.empty()) continue;
    const Value field = keyField(item, name);
    if (!canIdentify(field.type())) return false;
    // Tools disagree on whether a hash is signed, so only its bits count.
    const bool isText = field.type() == Type::String;
    const uint64_t number = isText ? field.string().size() : field.node().bits;
    out += isText ? 's' : 'n';
    out.append(std::bit_cast<std::array<char, sizeof number>>(number).data(), sizeof number);
    out += field.string();
  }
  return true;
}

ListKey findListKey(std::span<const Value> versions) {
  const std::vector<KeyField> fields = possibleKeyFields(versions);
  std::vector<KeyCandidate> candidates;
  for (const KeyField& field : fields) {
    if (candidates.size() == kMostWeighedKeys) break;
    if (!tellsApart(versions, {field.name})) continue;
    if (field.promise == KeyPromise::Identity) return {field.name};
    candidates.push_back({{field.name}, field.promise == KeyPromise::Number});
  }
  if (const ListKey key = bestKeyOf(versions, candidates)) return key;

  candidates.clear();
  const size_t paired = std::min(fields.size(), kMostPairedFields);
  for (size_t second = 1; second < paired; ++second) {
    for (size_t first = 0; first < second && candidates.size() < kMostWeighedKeys; ++first) {
      const ListKey key{fields[first].name, fields[second].name};
      if (fields[first].promise != KeyPromise::Number && tellsApart(versions, key)) {
        candidates.push_back({key, true});
      }
    }
  }
  return bestKeyOf(versions, candidates);
}

}  // namespace lw::byml
