#include "formats/byml/edit/merge.h"

#include <algorithm>
#include <deque>

#include "base/error.h"
#include "formats/byml/edit/differences.h"
#include "formats/byml/edit/value_numbers.h"
#include "formats/byml/tables/tables.h"

namespace lw::byml {
namespace edit {
namespace {

// What several copies of a new file are compared with: the maps and the keyed lists that they all
// have, with nothing in them. So a key that only one has is added, and not removed by the others.
std::optional<Node> commonFrame(Document& out, std::span<const Value> copies,
                                const TableRule& rule) {
  const Value first = copies[0];
  if (rule.isDerived) return out.copy(std::ranges::min(copies, {}, fingerprint));
  const auto fits = [&](Value copy) {
    return copy && !isOneValue(copy) && copy.type() == first.type() &&
           copy.node().form == first.node().form;
  };
  if (!std::ranges::all_of(copies, fits) || (first.node().form != 0 && hasOrder(first, rule))) {
    return std::nullopt;
  }
  std::vector<Node> children;
  if (first.type() == Type::Array) {
    if (!keyUnder(rule, copies)) return std::nullopt;
  } else {
    std::vector<std::vector<uint32_t>> matches;
    for (const Value copy : copies) matches.push_back(matchEntries(first, copy));
    std::vector<Value> parts(copies.size());
    for (uint32_t i = 0; i < first.size(); ++i) {
      for (size_t c = 0; c < copies.size(); ++c) parts[c] = copies[c].at(matches[c][i]);
      const std::string_view key = first.at(i).key();
      if (const auto part = commonFrame(out, parts, rule.under(key))) {
        children.push_back(out.keyed(key, *part));
      }
    }
  }
  return out.container(first.type(), children, first.node().form);
}

}  // namespace
}  // namespace edit

struct Merge::State {
  Document build(const std::vector<bool>& wanted) const {
    Document out;
    out.setRoot(edit::buildMerged(out, original, differences.root, wanted));
    tidy(out, fileName);
    return out;
  }

  // All changes but those of the sides that are not chosen.
  std::vector<bool> choose(std::span<const size_t> sides) const {
    std::vector<bool> wanted(differences.changes.size(), true);
    for (size_t i = 0; i < sides.size(); ++i) {
      const std::vector<Conflict::Side>& all = differences.conflicts[i].sides;
      for (size_t side = 0; side < all.size(); ++side) {
        if (side == sides[i]) continue;
        for (const size_t change : all[side].changes) wanted[change] = false;
      }
    }
    return wanted;
  }

  std::string fileName;
  std::deque<Meaning> meanings;
  Document frame;
  Value original;
  edit::Differences differences;
};

Merge::Merge(const Document& original, std::span<const Document* const> mods,
             std::string_view fileName)
    : state_(std::make_unique<State>()) {
  State& state = *state_;
  state.fileName = fileName;
  state.original = state.meanings.emplace_back(original, fileName).root();
  std::vector<edit::Version> versions;
  std::vector<Value> roots;
  for (const Document* mod : mods) {
    roots.push_back(state.meanings.emplace_back(*mod, fileName).root());
    versions.push_back({versions.size(), roots.back()});
  }
  const bool isNewFile = state.original.type() == Type::Null;
  // The rules of a table hold only if every version is such a table.
  const TableRule* rule = &state.meanings.back().rule();
  for (size_t i = isNewFile ? 1 : 0; i < state.meanings.size(); ++i) {
    if (&state.meanings[i].rule() != rule) rule = &kNoRule;
  }
  const auto differs = [&](Value root) { return !sameValue(root, roots[0]); };
  if (isNewFile && std::ranges::any_of(roots, differs)) {
    std::ranges::sort(roots, {}, fingerprint);  // the first has most say in a list's key
    state.frame.setRoot(edit::commonFrame(state.frame, roots, *rule).value_or(Node()));
    state.original = state.frame.root();
  }
  state.differences = edit::compareVersions(state.original, *rule, std::move(versions));
}

Merge::Merge(Merge&&) noexcept = default;
Merge& Merge::operator=(Merge&&) noexcept = default;
Merge::~Merge() = default;

const std::vector<Change>& Merge::changes() const { return state_->differences.changes; }
const std::vector<Conflict>& Merge::conflicts() const { return state_->differences.conflicts; }

Document Merge::combine(std::span<const size_t> sides) const {
  const auto isSideOf = [](size_t side, const Conflict& one) { return side < one.sides.size(); };
  if (!std::ranges::equal(sides, conflicts(), isSideOf)) {
    throw Error("each conflict needs one of its sides");
  }
  return state_->build(state_->choose(sides));
}

Document Merge::without(size_t change) const {
  if (change >= changes().size()) throw Error("there is no such change");
  std::vector<size_t> sides;
  for (const Conflict& conflict : conflicts()) {
    sides.push_back(conflict.sides[0].changes == std::vector{change} ? 1 : 0);
  }
  std::vector<bool> wanted = state_->choose(sides);
  wanted[change] = false;
  return state_->build(wanted);
}

}  // namespace lw::byml
