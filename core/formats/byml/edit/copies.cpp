#include "formats/byml/edit/copies.h"

#include <algorithm>

#include "formats/byml/edit/matching.h"
#include "formats/byml/edit/value_numbers.h"

namespace lw::byml::edit {
namespace {

// Rows that share less are alike by chance, and a copy would only hide what they hold.
constexpr size_t kFewestSharedFields = 4;
// For each field of the new rows, how many old rows that have it are remembered.
constexpr size_t kMostHolders = 32;
constexpr size_t kMostModelsTried = 16;

bool isPlainRow(Value value) {
  return value.type() == Type::Dictionary && value.node().form == 0 && !isOneValue(value);
}

uint64_t fieldPrint(Value field) { return hashBytes(field.key()) + fingerprint(field); }

using Holders = HashMap<uint64_t, std::vector<uint32_t>>;

// A field that few rows share says most.
std::vector<uint32_t> likeliestModels(Value row, const Holders& holders) {
  HashMap<uint32_t, size_t> votes;
  for (const Value field : row) {
    const std::vector<uint32_t>& rows = holders.at(fieldPrint(field));
    for (const uint32_t index : rows) votes[index] += kMostHolders * kMostHolders / rows.size();
  }
  std::vector<std::pair<size_t, uint32_t>> ranked;
  for (const auto& [index, count] : votes) ranked.emplace_back(SIZE_MAX - count, index);
  std::ranges::sort(ranked);
  std::vector<uint32_t> models;
  for (size_t i = 0; i < std::min(ranked.size(), kMostModelsTried); ++i) {
    models.push_back(ranked[i].second);
  }
  return models;
}

void collectEdits(Value from, Value to, std::vector<std::string_view>& keys,
                  std::vector<CopyEdit>& edits) {
  if (from && to && sameValue(from, to)) return;
  if (!isPlainRow(from) || !isPlainRow(to)) {
    edits.push_back({keys, to});
    return;
  }
  const auto descend = [&](std::string_view key, Value a, Value b) {
    keys.push_back(key);
    collectEdits(a, b, keys, edits);
    keys.pop_back();
  };
  const std::vector<uint32_t> inNew = matchEntries(from, to);
  const std::vector<uint32_t> inOld = invertMatches(inNew, to.size());
  for (uint32_t i = 0; i < from.size(); ++i) {
    if (inNew[i] == kUnmatched) descend(from.at(i).key(), from.at(i), {});
  }
  for (uint32_t j = 0; j < to.size(); ++j) descend(to.at(j).key(), from.at(inOld[j]), to.at(j));
}

}  // namespace

bool holdsRepeatedKey(Value value) {
  bool rises = true;
  for (uint32_t i = 0; i < value.size(); ++i) {
    if (holdsRepeatedKey(value.at(i))) return true;
    rises = rises && (i == 0 || value.at(i - 1).key() < value.at(i).key());
  }
  if (rises || !isMap(value.type())) return false;
  const std::vector<Value> entries = sortedByKey(value);
  return std::ranges::adjacent_find(entries, {}, &Value::key) != entries.end();
}

std::vector<uint32_t> findModels(Value container, std::span<const Value> rows) {
  const auto mayBeCopy = [](Value row) {
    return isPlainRow(row) && row.size() >= kFewestSharedFields && !holdsRepeatedKey(row);
  };
  Holders holders;
  for (const Value row : rows) {
    if (!mayBeCopy(row)) continue;
    for (const Value field : row) holders[fieldPrint(field)];
  }
  for (uint32_t i = 0; i < container.size() && !holders.empty(); ++i) {
    if (!isPlainRow(container.at(i))) continue;
    for (const Value field : container.at(i)) {
      const auto known = holders.find(fieldPrint(field));
      if (known != holders.end() && known->second.size() < kMostHolders) known->second.push_back(i);
    }
  }
  std::vector<uint32_t> models(rows.size(), kUnmatched);
  for (size_t r = 0; r < rows.size(); ++r) {
    if (!mayBeCopy(rows[r])) continue;
    size_t fewestEdits = SIZE_MAX;
    for (const uint32_t index : likeliestModels(rows[r], holders)) {
      const Value model = container.at(index);
      const size_t shared = countShared(model, rows[r]);
      const size_t edits = std::max(model.size(), rows[r].size()) - shared;
      if (shared >= std::max(kFewestSharedFields, edits) && edits < fewestEdits &&
          !holdsRepeatedKey(model)) {
        fewestEdits = edits;
        models[r] = index;
      }
    }
  }
  return models;
}

std::vector<CopyEdit> editsOfCopy(Value model, Value row) {
  std::vector<std::string_view> keys;
  std::vector<CopyEdit> edits;
  collectEdits(model, row, keys, edits);
  return edits;
}

}  // namespace lw::byml::edit
