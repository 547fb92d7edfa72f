#include "formats/byml/typing.h"

#include <algorithm>

#include "formats/byml/typing/settler.h"

namespace lw::byml {
namespace {

bool hasToolboxHeader(Value root) {
  return root.type() == Type::Dictionary && root.size() <= 5 && root.find("root") &&
         root.find("Version") && root.find("IsBigEndian");
}

// Gives each alias children of its own, since one place may want a float and another an integer.
// Says whether there was any.
bool writeOutAliases(ParsedYaml& text, Value value, bool isInAlias) {
  if (value.size() == 0) return false;
  isInAlias = isInAlias || text.placeOf(value).style == Style::Alias;
  if (isInAlias) {
    std::vector<Node> children;
    for (const Value child : value) {
      children.push_back(child.node());
      const Place place = text.placeOf(child);
      text.places.push_back(place);
    }
    text.document.replace(value.id(),
                          text.document.container(value.type(), children, value.node().form));
  }
  bool hasAlias = isInAlias;
  for (const Value child : value) hasAlias = writeOutAliases(text, child, isInAlias) || hasAlias;
  return hasAlias;
}

// A place keeps one message: ours, which knows more than the parser did.
void mergeDiagnostics(ParsedYaml& text, Diagnostics ours) {
  HashSet<uint32_t> reported;
  std::erase_if(ours, [&](const Diagnostic& one) {
    return one.severity == Severity::Error && !reported.insert(one.span.offset).second;
  });
  HashSet<uint32_t> unread;
  if (countErrors(text.diagnostics) > 0) {
    for (const Place& place : text.places) {
      if (place.style == Style::Invalid) unread.insert(place.value.offset);
    }
  }
  std::erase_if(text.diagnostics, [&](const Diagnostic& one) {
    const uint32_t offset = one.span.offset;
    if (one.rule == kTooLargeRule) return reported.contains(offset) || !unread.contains(offset);
    return one.severity == Severity::Warning && reported.contains(offset);
  });
  text.diagnostics.insert(text.diagnostics.end(), ours.begin(), ours.end());
  sortByPlace(text.diagnostics);
}

}  // namespace

void settleTypes(ParsedYaml& text, const TypeSources& sources) {
  const Value root = text.document.root();
  if (hasToolboxHeader(root) && !text.placeOf(root).isTagged && !hasToolboxHeader(sources.base)) {
    text.diagnostics = {
        {Severity::Error, text.placeOf(root.at(0)).key,
         "this is Switch Toolbox's YAML, which rounds floats and gives the tags other meanings; "
         "save the file as BYML in Toolbox, and convert that"}};
    return;
  }
  typing::Settlement settlement = typing::settle(text, sources);
  if (!settlement.numbers.empty() && writeOutAliases(text, root, false)) {
    settlement = typing::settle(text, sources);
  }
  for (const auto& [id, number] : settlement.numbers) {
    text.document.replace(id, number);
    if (text.places[id].style == Style::Invalid) text.places[id].style = Style::Scalar;
  }
  mergeDiagnostics(text, std::move(settlement.diagnostics));
}

}  // namespace lw::byml
