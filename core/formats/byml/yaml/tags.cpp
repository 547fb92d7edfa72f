#include "formats/byml/yaml/tags.h"

#include <array>

#include "base/diagnostic.h"
#include "base/format.h"
#include "base/spelling.h"

namespace lw::byml {
namespace {

struct NamedTag {
  std::string_view name;
  Tag tag;
};

constexpr auto kTags = std::to_array<NamedTag>({
    {"!u", {Type::UInt}},
    {"!ul", {Type::UInt64}},
    {"!l", {Type::Int64}},
    {"!f64", {Type::Double}},
    {"!!binary", {Type::Binary}},
    {"!!file", {Type::AlignedBinary}},
    {"!h32", {Type::HashMap}},
    {"!h64", {Type::HashMap, 1}},
    // No other tool has a tag for these.
    {"!ordered", {Type::Dictionary, kOrderedForm}},
    {"!uniform", {Type::Array, kUniformForm}},
    {"!f32bits", {Type::Float, 0, true}},
    {"!f64bits", {Type::Double, 0, true}},
    // Other tools' tags.
    {"!binary_aligned", {Type::AlignedBinary}},
    {"!h", {Type::HashMap}},
    {"!d", {Type::Double}},
    {"!s", {Type::Int}},
    {"!s32", {Type::Int}},
    {"!u32", {Type::UInt}},
    {"!s64", {Type::Int64}},
    {"!u64", {Type::UInt64}},
    {"!f", {Type::Float}},
    {"!f32", {Type::Float}},
    // YAML's own.
    {"!", {Type::String}},
    {"!!str", {Type::String}},
    {"!!int", {Type::Int}},
    {"!!float", {Type::Float}},
    {"!!bool", {Type::Bool}},
    {"!!null", {Type::Null}},
    {"!!seq", {Type::Array}},
    {"!!map", {Type::Dictionary}},
});

constexpr uint8_t kHashMapForms = 16;

}  // namespace

std::optional<Tag> findTag(std::string_view name) {
  for (const NamedTag& known : kTags) {
    if (known.name == name) return known.tag;
  }
  for (uint8_t form = 2; form < kHashMapForms; ++form) {
    if (name == containerTag({Type::HashMap, form})) return Tag{Type::HashMap, form};
  }
  // A tag spelt out in full.
  if (!name.starts_with("!<") || !name.ends_with('>')) return std::nullopt;
  constexpr std::string_view kStandard = "tag:yaml.org,2002:";
  name = name.substr(2, name.size() - 3);
  if (name.starts_with(kStandard))
    return findTag("!!" + std::string(name.substr(kStandard.size())));
  return name.starts_with("!<") ? std::nullopt : findTag(name);
}

std::string describeUnknownTag(std::string_view name) {
  if (name == "!vh") {
    return "!vh is how roead and TotkBits misread a 64-bit hash map, and the text has lost data; "
           "convert the original binary again";
  }
  if (name == "!io" || name == "!obj" || name == "!list") {
    return format("{} is a tag of AAMP parameter files, which are not BYML", name);
  }
  std::array<std::string_view, kTags.size()> names;
  for (size_t i = 0; i < kTags.size(); ++i) names[i] = kTags[i].name;
  const std::string hint = didYouMean(name, names);
  return format("unknown tag {}{}", quoted(name),
                hint.empty() ? "; a string or a key that starts with ! needs quotes" : hint);
}

std::string containerTag(const Node& node) {
  if (node.type == Type::HashMap) return format("!h{}", 32 * (node.form + 1));
  if (node.form == 0) return {};
  return node.type == Type::Array ? "!uniform" : "!ordered";
}

}  // namespace lw::byml
