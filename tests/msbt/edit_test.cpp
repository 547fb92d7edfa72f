#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <map>

#include "base/format.h"
#include "support/messages.h"
#include "support/random_bytes.h"
#include "support/seeds.h"

namespace lw::test {
namespace {

using Texts = std::map<std::string, std::string>;

ModelPtr modelOf(const Texts& texts, const std::string& header = "") {
  std::string text = "MSBT 1\n" + header;
  for (const auto& [label, body] : texts) text += format("\n[{}]\n| {}", label, body);
  return readMsbt(parseMsbt(text)->build({}));
}

Edited patched(const ModelPtr& model, const std::string& steps, OnMismatch on = OnMismatch::Fail) {
  return model->apply({"p.txt", "MSBT patch 1\n" + steps}, on);
}

constexpr std::string_view kWithStrings = "Sections = LBL1 ATR1 TXT2\nAttribute = string\n";

// Changes, adds and removes labels whose number is `share` modulo `shares`, here and in `all`.
Texts editShare(Texts texts, Texts& all, RandomBytes& random, size_t share, size_t shares) {
  constexpr auto kBodies = std::to_array<std::string_view>(
      {"", "a", "b{space}\n|\n| c", "{color 2}# d", "{9:9 0102}", "a\nattribute = \"e\""});
  for (size_t i = random.below(8); i > 0; --i) {
    const std::string label = format("L{}", random.below(4) * shares + share);
    if (random.below(3) == 0) {
      texts.erase(label);
      all.erase(label);
    } else {
      all[label] = texts[label] = kBodies[random.below(kBodies.size())];
    }
  }
  return texts;
}

TEST_CASE("a patch of messages holds only what changed", "[msbt]") {
  const ModelPtr before = modelOf({{"A", "same"}, {"B", "old"}, {"C", "gone"}});
  CHECK(before->patchTo(*modelOf({{"A", "same"}, {"B", "new\n| lines"}, {"D", "added"}})) ==
        "MSBT patch 1\n\nRemove [C]\nwas | gone\n\nEdit [B]\n| new\n| lines\nwas | old\n\n"
        "Add [D]\n| added\n");
  CHECK(before->patchTo(*modelOf({{"A", "same"}, {"B", "old"}, {"C", "gone"}}, "Slots = 9")) ==
        "MSBT patch 1\n");
}

TEST_CASE("a patch of messages is guarded by what they were", "[msbt]") {
  const ModelPtr model = modelOf({{"A", "now"}});
  for (const char* steps : {"Edit [A]\n| new\nwas | old", "Add [A]\n| new"}) {
    CHECK_THROWS_WITH(patched(model, steps), Catch::Matchers::StartsWith("conflict: "));
    CHECK(patched(model, steps, OnMismatch::KeepFile).model->means(*model));
    const Edited taken = patched(model, steps, OnMismatch::TakePatch);
    CHECK(taken.warnings.size() == 1);
    CHECK(taken.model->means(*modelOf({{"A", "new"}})));
    CHECK(patched(taken.model, steps).warnings.empty());
  }
  CHECK_THROWS_AS(patched(model, "Remove [A]\nwas | old"), InvalidFile);
  CHECK_THROWS_AS(patched(model, "Edit [B]\n| new"), InvalidFile);
  CHECK_THROWS_AS(patched(model, "Edit [A]\nwas | now"), InvalidFile);
  CHECK_THROWS_AS(patched(model, "[A]\n| new"), InvalidFile);
  CHECK(patched(model, "Remove [B]").warnings.size() == 1);
}

TEST_CASE("a wildcard in a patch of messages reports its count", "[msbt]") {
  const ModelPtr model = modelOf({{"A1", "a"}, {"A2", "b"}, {"B1", "c"}});
  const Edited edited = patched(model, "Edit [A*]\n| x\n\nRemove [*1]");
  CHECK(edited.model->means(*modelOf({{"A2", "x"}})));
  REQUIRE(edited.counts.size() == 2);
  CHECK((edited.counts[1].line == 5 && edited.counts[1].count == 2));
  CHECK_THROWS_WITH(patched(model, "Remove [C*]"), "no label fits 'C*'");
}

TEST_CASE("the first attribute of a file is patched and merged with its header", "[msbt]") {
  const std::string without = "Sections = LBL1 ATR1 TXT2\n";
  const ModelPtr original = modelOf({{"A", "a"}}, without);
  const ModelPtr spoken = modelOf({{"A", "a\nattribute = \"Cook\""}}, std::string(kWithStrings));
  const TextFile patch{"p.txt", original->patchTo(*spoken)};
  CHECK(original->apply(patch, OnMismatch::Fail).model->build({}) == spoken->binary());
  CHECK(spoken->apply(patch, OnMismatch::Fail).model->means(*spoken));
  CHECK(original->merge({spoken, modelOf({{"A", "a"}, {"B", "b"}}, without)})
            ->combine({})
            .model->means(*modelOf({{"A", "a\nattribute = \"Cook\""}, {"B", "b"}},
                                   std::string(kWithStrings))));
}

TEST_CASE("conflicts between messages are named, and can be settled", "[msbt]") {
  const ModelPtr one = modelOf({{"A", "1"}, {"N", "1"}, {"S", "same"}});
  const ModelPtr two = modelOf({{"A", "2"}, {"B", "2"}, {"N", "2"}, {"S", "same"}});
  const auto merging = modelOf({{"A", ""}, {"B", ""}})->merge({one, two, one});
  std::string named;
  for (const Conflict& conflict : merging->conflicts()) {
    named += format("{}: {}\n", conflict.path, conflict.reason);
    CHECK(conflict.sides.at(0).mods == std::vector<size_t>{0, 2});
  }
  CHECK(named ==
        "A: changed in different ways\nB: removed by one mod and changed by another\n"
        "N: added in different ways\n");
  CHECK(merging->combine(std::vector<size_t>{1, 0, 0})
            .model->means(*modelOf({{"A", "2"}, {"N", "1"}, {"S", "same"}})));
  CHECK(modelOf({{"A", ""}})->merge({one})->without(0).model->get("A").found.at(0).text.empty());
}

TEST_CASE("mods that each add a message file merge alike in any order", "[msbt]") {
  const ModelPtr one = modelOf({{"B", "1"}}, "Slots = 3");
  const ModelPtr two = modelOf({{"A", "2"}}, "Slots = 5");
  const ModelPtr merged = modelOf({}, "Slots = 3")->merge({one, two})->combine({}).model;
  CHECK(merged->means(*modelOf({{"A", "2"}, {"B", "1"}})));
  CHECK(modelOf({}, "Slots = 5")->merge({two, one})->combine({}).model->build({}) ==
        merged->build({}));
  CHECK(modelOf({})->merge({one, modelOf({}, "Encoding = UTF-8")})->conflicts().at(0).path ==
        "@Header");
}

TEST_CASE("diffs of messages apply, and disjoint edits merge in any order", "[msbt]") {
  const std::string header(kWithStrings);
  for (uint32_t seed = 0; seed < seedCount(60); ++seed) {
    INFO("seed " << seed);
    RandomBytes random(seed);
    Texts all;
    for (size_t share = 0; share < 3; ++share) editShare({}, all, random, share, 3);
    const Texts before = all;
    const ModelPtr original = modelOf(before, header);
    std::vector<ModelPtr> mods;
    for (size_t share = 0; share < 3; ++share) {
      mods.push_back(modelOf(editShare(before, all, random, share, 3), header));
      const TextFile patch{"p.txt", original->patchTo(*mods.back())};
      CHECK(original->apply(patch, OnMismatch::Fail).model->means(*mods.back()));
    }
    const Bytes merged = original->merge(mods)->combine({}).model->build({});
    CHECK(readMsbt(merged)->means(*modelOf(all, header)));
    std::swap(mods[0], mods[1 + seed % 2]);
    CHECK(original->merge(mods)->combine({}).model->build({}) == merged);
  }
}

TEST_CASE("a merge of messages never holds a value that no side had", "[msbt]") {
  const std::string header(kWithStrings);
  const auto valueAt = [](const Model& model, const std::string& label) -> std::string {
    try {
      return model.get(label).found.at(0).text + model.get(label + ":attribute").found.at(0).text;
    } catch (const Error&) {
      return "absent";
    }
  };
  for (uint32_t seed = 0; seed < seedCount(60); ++seed) {
    INFO("seed " << seed);
    RandomBytes random(seed);
    Texts unused;
    const Texts before = editShare({}, unused, random, 0, 1);
    const ModelPtr original = modelOf(before, header);
    const ModelPtr one = modelOf(editShare(before, unused, random, 0, 1), header);
    const ModelPtr two = modelOf(editShare(before, unused, random, 0, 1), header);
    const auto merging = original->merge({one, two});
    const ModelPtr merged =
        merging->combine(std::vector<size_t>(merging->conflicts().size(), 1)).model;
    for (const std::string label : {"L0", "L1", "L2", "L3"}) {
      const bool twoChangedIt = valueAt(*two, label) != valueAt(*original, label);
      CHECK(valueAt(*merged, label) == valueAt(twoChangedIt ? *two : *one, label));
    }
  }
}

}  // namespace
}  // namespace lw::test
