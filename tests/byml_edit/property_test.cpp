#include <set>

#include "base/format.h"
#include "byml_edit/documents.h"
#include "formats/byml/edit/query.h"
#include "formats/byml/tables/tables.h"
#include "support/random_document.h"
#include "support/seeds.h"

namespace lw::byml {
namespace {

using test::RandomBytes;

// Few names and values, so that lists have keys, near keys and repeats.
std::string crowdedYaml(RandomBytes& random, int depth) {
  const size_t kind = depth == 0 ? random.below(3) : random.below(depth > 2 ? 3 : 8) + 3;
  const size_t shape = kind > 5 ? kind % 3 : kind;
  if (kind == 3) return format("{}", random.below(4));
  if (kind == 4) return format("n{}", random.below(8));
  if (kind == 5) return format("{}.5", random.below(3));
  std::string text;
  for (size_t i = random.below(7); i > 0; --i) {
    const std::string value = crowdedYaml(random, depth + 1);
    if (shape == 0) text += format("k{}: {}, ", random.below(9), value);
    if (shape == 1) text += value + ", ";
    if (shape == 2) {
      text += format("{{A: 1, B: b, C: 0.5, D: d, Name: n{}, V: {}}}, ", random.below(30), value);
    }
  }
  return shape == 0 ? "{" + text + "}" : "[" + text + "]";
}

Document anyDocument(RandomBytes& random, uint32_t seed) {
  return seed % 3 == 0 ? test::randomDocument(random) : documentOf(crowdedYaml(random, 0));
}

Node mutated(Document& out, Value value, RandomBytes& random) {
  if (!isContainer(value.type())) {
    if (random.below(12) != 0) return out.copy(value);
    return random.below(2) == 0 ? Node::of(static_cast<int32_t>(random.below(4)))
                                : out.string(format("n{}", random.below(30)));
  }
  if (value.type() == Type::Array && value.node().form == kUniformForm) return out.copy(value);
  std::vector<Node> children;
  for (const Value child : value) {
    for (size_t count = random.below(10) == 0 ? 2 * random.below(2) : 1; count > 0; --count) {
      const bool isRenamed = count == 2 && value.type() == Type::Dictionary;
      if (count == 2 && value.type() == Type::HashMap) continue;
      const Node node = mutated(out, child, random);
      children.push_back(
          out.keyed(isRenamed ? format("k{}", random.below(20)) : std::string(child.key()), node));
    }
  }
  if (value.type() == Type::Array && !children.empty() && random.below(4) == 0) {
    const size_t one = random.below(children.size());
    std::swap(children[one], children[random.below(children.size())]);
  }
  return out.container(value.type(), children, value.node().form);
}

Document modOf(const Document& original, RandomBytes& random) {
  Document mod;
  mod.setRoot(mutated(mod, original.root(), random));
  return mod;
}

void collectLeaves(Value value, std::set<std::string>& leaves) {
  if (!isContainer(value.type()))
    leaves.insert(std::string(value.key()) + ": " + printValue(value));
  for (const Value child : value) collectLeaves(child, leaves);
}

TEST_CASE("a BYML diff or patch gives the mod", "[byml-edit]") {
  for (uint32_t seed = 0; seed < test::seedCount(150); ++seed) {
    RandomBytes random(seed);
    const Document original = anyDocument(random, seed);
    const Document mod = modOf(original, random);
    INFO(seed << "\n" << lineOf(original) << "\n" << lineOf(mod));
    const Merge diff = mergeOf(original, {&mod});
    REQUIRE(diff.changes().empty() == sameMeaning(original, mod, ""));
    REQUIRE(sameMeaning(diff.combine({}), mod, ""));
    const Merge twice = mergeOf(original, {&mod, &original, &mod});
    REQUIRE(twice.conflicts().empty());
    REQUIRE(sameMeaning(twice.combine({}), mod, ""));
    const std::string patch = writePatch(original, mod, "");
    REQUIRE(sameMeaning(applyPatch(original, "", patch, OnMismatch::Fail).document, mod, ""));
    for (const Change& change : diff.changes()) {
      INFO(change.path);
      const size_t end = change.kind == Change::Kind::Add ? change.path.rfind('/') : SIZE_MAX;
      REQUIRE_NOTHROW(getValues(original, "", change.path.substr(0, end)));
    }
  }
}

TEST_CASE("a BYML merge is the same in any order, and invents nothing", "[byml-edit]") {
  for (uint32_t seed = 0; seed < test::seedCount(150); ++seed) {
    RandomBytes random(seed);
    const Document original = anyDocument(random, seed);
    const std::array mods = {modOf(original, random), modOf(original, random),
                             modOf(original, random)};
    INFO(seed << "\n"
              << lineOf(original) << "\n"
              << lineOf(mods[0]) << "\n"
              << lineOf(mods[1]) << "\n"
              << lineOf(mods[2]));
    const Merge one = mergeOf(original, {mods.data(), &mods[1], &mods[2]});
    const Merge other = mergeOf(original, {&mods[2], mods.data(), &mods[1]});
    REQUIRE(one.conflicts().size() == other.conflicts().size());
    if (one.conflicts().empty())
      REQUIRE(sameValue(one.combine({}).root(), other.combine({}).root()));

    std::vector<size_t> sides;
    for (const Conflict& conflict : one.conflicts())
      sides.push_back(random.below(conflict.sides.size()));
    std::set<std::string> had;
    std::set<std::string> has;
    collectLeaves(original.root(), had);
    for (const Document& mod : mods) collectLeaves(mod.root(), had);
    collectLeaves(one.combine(sides).root(), has);
    REQUIRE(std::ranges::includes(had, has));
  }
}

// Each cell, row and new row belongs to one of two mods, or to neither.
std::string ownedTable(uint32_t seed, unsigned mods) {
  RandomBytes random(seed);
  const auto isDone = [&] { return (mods >> random.below(6) & 1U) != 0; };
  std::string text;
  for (int row = 0; row < 12; ++row) {
    const bool isRemoved = isDone();
    const bool price = isDone();
    const bool weight = isDone();
    const bool extra = isDone();
    if (row % 4 == 3 && !isRemoved) text += format("{{Thing: gone{}}}, ", row);
    text += format("{{Price: {}, Thing: t{}, W: {{Of: {}.5{}}}}}, ", price ? 100 + row : 1, row,
                   weight ? 7 : 0, extra ? ", Z: z" : "");
    if (isDone() && row % 4 == 0) text += format("{{Thing: new{}}}, ", row);
  }
  return "[" + text + "]";
}

TEST_CASE("disjoint BYML edits merge to both, and patch to both", "[byml-edit]") {
  for (uint32_t seed = 0; seed < test::seedCount(30); ++seed) {
    const std::string base = ownedTable(seed, 0);
    const std::vector mods = {ownedTable(seed, 1), ownedTable(seed, 2)};
    const std::string both = lineOf(documentOf(ownedTable(seed, 3)));
    REQUIRE(merged(base, mods) == both);
    REQUIRE(patched(mods[0], patchBetween(base, mods[1])) == both);
    REQUIRE(patched(mods[1], patchBetween(base, mods[0])) == both);
  }
}

TEST_CASE("get takes every path that find gives", "[byml-edit]") {
  for (uint32_t seed = 0; seed < test::seedCount(40); ++seed) {
    RandomBytes random(seed);
    const Document document = anyDocument(random, seed);
    findText(document, "", "", [&](const Found& one) {
      INFO(seed << " " << one.path);
      const FoundValues values = getValues(document, "", one.path);
      REQUIRE(values.found.at(0).path == one.path);
      if (!one.text.empty()) REQUIRE(values.found[0].text == one.text);
    });
  }
}

}  // namespace
}  // namespace lw::byml
