#include "formats/byml/type_changes.h"

#include "base/format.h"
#include "formats/byml/counterpart.h"
#include "formats/byml/yaml/printer.h"

namespace lw::byml {
namespace {

constexpr size_t kMostDiagnostics = 200;

std::string adviceFor(Value now, Type before) {
  if (before == Type::String) return "; put it in quotes to keep the type";
  if (now.type() != Type::Int || before != Type::Float) return {};
  return format("; write {}.0 to keep the type", printValue(now));
}

// Null stands in for any type, and maps give a scale or a rotation as one number or as three.
bool isSuspect(Type now, Type before) {
  if (now == before || now == Type::Null || before == Type::Null) return false;
  return !isContainer(before) || now == Type::String;
}

void compare(ParsedYaml& text, Value parent, Value base) {
  // Once items are added or removed, an index no longer says which is which.
  if (parent.type() == Type::Array && parent.size() != base.size()) return;
  for (const Value child : parent) {
    const Value former = counterpart(base, parent, child);
    const Place& place = text.placeOf(child);
    if (!former || text.diagnostics.size() >= kMostDiagnostics) continue;
    if (isContainer(child.type())) {
      if (place.style != Style::Alias) compare(text, child, former);
    } else if (isSuspect(child.type(), former.type())) {
      text.diagnostics.push_back(
          {Severity::Warning, place.value,
           format("this is {}, but the original has {} here{}", describe(child.type()),
                  describe(former.type()), adviceFor(child, former.type()))});
    }
  }
}

}  // namespace

void warnOfTypeChanges(ParsedYaml& text, Value base) {
  compare(text, text.document.root(), base);
  sortByPlace(text.diagnostics);
}

}  // namespace lw::byml
