#include "features/param/assist.h"

#include <algorithm>

#include "base/format.h"
#include "base/spelling.h"
#include "features/param/paths.h"
#include "formats/byml/yaml/printer.h"

namespace lw::param {
namespace {

using byml::Value;
using Kind = Effective::Kind;

bool contains(Span span, size_t offset) {
  return span.length > 0 && offset >= span.offset && offset <= span.end();
}

std::string shortened(Value value) {
  constexpr size_t kLongest = 160;
  const std::string text = byml::printValue(value);
  return text.size() > kLongest ? printable(text.substr(0, kLongest)) + "…" : text;
}

std::string describeInheritance(const Member& member) {
  std::string_view how = "replaces the parent's";
  if (member.assumedInheritance() != Inheritance::Replace) {
    how = member.shape == Shape::Buffer ? "is added after the parent's"
                                        : "is added to the parent's, and wins a shared key";
  }
  if (member.assumedInheritance() == Inheritance::Merge && member.holdsObjects()) {
    how = "is added to the parent's, and entries of one key inherit member by member";
  }
  return format("{} {}.", member.inheritance ? "It" : "The schema does not say, but most likely it",
                how);
}

std::string describeChoices(const std::vector<std::string>& names) {
  constexpr size_t kMost = 24;
  std::vector<std::string_view> shown(names.begin(), names.end());
  const std::string more = format("{} more", names.size() - kMost);
  if (shown.size() > kMost + 1) {
    shown.resize(kMost);
    shown.emplace_back(more);
  }
  return format("One of {}.", listChoices(shown));
}

std::vector<std::string> explain(const Effective& node) {
  std::vector<std::string> lines;
  if (node.ignored) return {"Its class has no such member, so the game ignores it."};
  const Effective* before = node.replaces;
  if (before != nullptr && before->file != nullptr) {
    const std::string_view source = lastSegment(before->file->resource);
    lines.push_back(before->kind == Kind::Value
                        ? format("Overrides {} from {}", shortened(before->written), source)
                        : format("Also set in {}", source));
  }
  const Member* member = node.member;
  if (member == nullptr) return lines;
  if (node.kind == Kind::Value) {
    const bool hasDefault = member->shape == Shape::Prop || member->shape == Shape::EnumMap;
    if (member->fallback && hasDefault) lines.push_back("Default: " + shortened(member->fallback));
    if (!member->type.names.empty()) lines.push_back(describeChoices(member->type.names));
  } else if (node.kind != Kind::Object) {
    lines.push_back(isKnownToMerge(node) ? "It is added to the parent's, and wins a shared key."
                                         : describeInheritance(*member));
  }
  return lines;
}

void collectLinks(const File& file, Value value, std::vector<Link>& links) {
  if (file.parsed.placeOf(value).style == byml::Style::Alias) return;
  for (const Value child : value) collectLinks(file, child, links);
  if (value.type() != byml::Type::String) return;
  const bool isParent = value.key() == kParentKey;
  if (isParent ? !parentResource(value.string(), file.resource).empty() : isLink(value)) {
    links.push_back({value, isParent});
  }
}

}  // namespace

std::optional<Hover> hoverAt(const Effective& root, size_t offset) {
  for (const Effective::Child& child : root.children) {
    if (!root.holds(child)) continue;
    const Effective& node = *child.node;
    const byml::Place& place = node.file->parsed.placeOf(node.written);
    const bool onKey = contains(place.key, offset);
    if (!onKey && !contains(place.value, offset)) continue;
    if (!onKey && node.kind != Kind::Value) return hoverAt(node, offset);
    const std::string type = describeType(node);
    Hover hover = {onKey ? place.key : place.value,
                   format("{}{}{}", child.key, child.key.empty() || type.empty() ? "" : ": ", type),
                   explain(node)};
    if (type.empty() && hover.lines.empty()) break;
    return hover;
  }
  return std::nullopt;
}

bool isLink(Value value) {
  return value.type() == byml::Type::String && !linkedResources(value.string()).empty();
}

std::vector<Link> linksIn(const File& file) {
  std::vector<Link> links;
  collectLinks(file, file.root(), links);
  return links;
}

}  // namespace lw::param
