// BYML and its YAML.

#include "base/hash.h"
#include "formats/byml/binary/plainly_same.h"
#include "formats/byml/binary/reader.h"
#include "formats/byml/binary/writer.h"
#include "formats/byml/file/byml_model.h"
#include "formats/byml/typing.h"
#include "formats/byml/yaml/printer.h"
#include "fuzz/targets/readers.h"
#include "support/random_document.h"
#include "support/studio.h"

namespace lw::test::fuzz {
namespace {

// Shared nodes can make a document that is within the limits, but takes seconds to print.
bool isQuickToPrint(byml::Value value, size_t& budget) {
  const size_t cost = 32 + value.key().size() + value.string().size();
  if (cost > budget) return false;
  budget -= cost;
  for (const byml::Value child : value) {
    if (!isQuickToPrint(child, budget)) return false;
  }
  return true;
}

bool isQuickToPrint(byml::Value root) {
  size_t budget = 200'000;
  return isQuickToPrint(root, budget);
}

void requireYamlMeans(const std::string& text, byml::Value wanted) {
  const byml::ParsedYaml parsed = byml::parseYaml(text);
  require(countErrors(parsed.diagnostics) == 0, "printed YAML has no errors:\n" + text);
  require(sameValue(parsed.document.root(), wanted), "printed YAML means the same:\n" + text);
}

void requireBinaryMeans(ByteView saved, byml::Value wanted) {
  require(sameValue(byml::readBinary(saved).document.root(), wanted), "a binary means the same");
}

}  // namespace

void tryByml(ByteView input) {
  const auto base = unlessRefused([&] { return byml::readBinary(input); });
  Bytes other(input);
  if (!other.empty()) other[hashBytes(input) % other.size()] ^= 1;
  if (byml::arePlainlySame(input, other) && base) {
    const auto twin = unlessRefused([&] { return byml::readBinary(other); });
    require(!twin || twin->format != base->format ||
                sameValue(twin->document.root(), base->document.root()),
            "binaries that are plainly the same have the same values");
  }
  if (!base || !isQuickToPrint(base->document.root())) return;
  const byml::Value root = base->document.root();
  requireBinaryMeans(byml::writeBinary(base->document, base->format, &*base, true), root);
  requireBinaryMeans(byml::writeBinary(base->document, base->format, nullptr, true), root);
  // A repeated key is shown in the YAML, as an error, so that neither value is lost.
  const bool repeatsKey = std::ranges::any_of(base->flaws, [](const Diagnostic& flaw) {
    return flaw.message.find("is repeated") != std::string::npos;
  });
  const std::string yaml = byml::printYaml(root);
  if (repeatsKey) {
    require(countErrors(byml::parseYaml(yaml).diagnostics) > 0, "a repeated key is an error");
  } else {
    requireYamlMeans(yaml, root);
  }
}

Seeds bymlSeeds() {
  Seeds seeds;
  for (uint32_t seed = 0; seed < 42; ++seed) {
    RandomBytes random(seed);
    const byml::Format format{static_cast<uint16_t>(1 + seed % 7),
                              seed % 2 == 0 ? ByteOrder::Little : ByteOrder::Big, Encoding::Utf8,
                              seed % 21 == 0};
    byml::Baseline style;
    style.layout.valuesAmongContainers = seed % 3 == 0;
    seeds.push_back(byml::writeBinary(randomDocument(random), format, &style, seed % 4 < 2));
  }
  return seeds;
}

void tryYaml(ByteView input) {
  Studio studio;
  const auto file =
      unlessRefused([&] { return studio.project.readText({"a", Bytes(input)}, "YAML"); });
  if (!file) return;
  const byml::ParsedYaml parsed = byml::parseYaml(file->text);
  require(parsed.places.size() == parsed.document.nodes().size(), "each node has a place");
  for (const byml::Place& place : parsed.places) {
    require(std::max(place.key.end(), place.value.end()) <= file->text.size(), "places are inside");
  }
  const byml::Value root = parsed.document.root();
  const Problems problems = problemsInText("a", file->text, parsed.diagnostics);
  if (!isQuickToPrint(root)) return;
  const ModelPtr model = studio.catalogue().get<byml::BymlFormat>().parse(*file, {});
  if (countErrors(model->check({}, Scrutiny::All)) > 0) return;
  require(countErrors(problems) == 0, "a model keeps the errors of its text");
  requireBinaryMeans(byml::writeBinary(parsed.document, {}, nullptr, true), root);
  const std::string printed = byml::printYaml(root);
  requireYamlMeans(printed, root);
  byml::ParsedYaml again = byml::parseYaml(printed);
  byml::settleTypes(again, {});
  require(sameValue(again.document.root(), root), "printed YAML keeps its types:\n" + printed);
  requireYamlMeans(byml::printValue(root), root);
}

Seeds yamlSeeds() {
  Seeds seeds = {
      "%YAML 1.1\n---\nk: &x [1, {m: n}] # c\nl:\n- a: 'b\n    c'\n  f: >\n    g\n\n     h\n- - "
      "*x\n"
      "  - i\n    j\n? o\n: |-\n  p\n\"\\u9234\\n\": !!str 0x1F\n...\n"};
  for (uint32_t seed = 0; seed < 30; ++seed) {
    RandomBytes random(seed);
    seeds.push_back(byml::printYaml(randomDocument(random).root()));
  }
  return seeds;
}

}  // namespace lw::test::fuzz
