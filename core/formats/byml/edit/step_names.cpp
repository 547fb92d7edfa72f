#include "formats/byml/edit/step_names.h"

#include <algorithm>

#include "base/format.h"
#include "formats/byml/edit/select.h"

namespace lw::byml::edit {
namespace {

// `step`, with ~n if that is needed to pick the child.
std::string pickingOnly(Draft& child, const std::string& step) {
  const PathStep parsed = parsePath('/' + step)[0];
  if (pick(*child.parent(), parsed).size() == 1) return step;
  const std::vector<Draft*> all = pick(*child.parent(), parsed, Draft::kAll);
  return format("{}~n{}", step, std::ranges::find(all, &child) - all.begin() + 1);
}

}  // namespace

std::string stepTo(Draft& child, const ListKey& key, bool isGuarded) {
  Draft& container = *child.parent();
  if (container.type() != Type::Array) return pickingOnly(child, keyStep(child.key()));
  const Value field = child.field(key.field);
  const Value second = child.field(key.second);
  if (key && comparedName(key, field, second)) {
    return pickingOnly(child,
                       itemStep(key, field, second, static_cast<bool>(container.rule().key)));
  }
  const bool isName = canIdentify(child.type()) && child.type() != Type::Int &&
                      container.rule().order != RowOrder::Slots;
  if (isName) {
    const std::string step = itemStep({kItself}, child.value(), {}, false);
    if (pick(container, parsePath('/' + step)[0]) == std::vector{&child}) return step;
  }
  if (child.firstIndex() == kUnmatched || (isGuarded && !key)) {
    size_t index = child.firstIndex() == kUnmatched ? 0 : child.firstIndex();
    while (container.at(index) != &child) ++index;
    return std::to_string(index);
  }
  // An outline still fits when another mod has edited what is deeper inside.
  const bool hasOwnOutline =
      !isOneValue(child.value()) && container.withOutline(child.firstOutline(), 2).size() == 1;
  return format("{}@{:08x}", child.firstIndex(),
                hasOwnOutline ? child.firstOutline() : child.firstChecksum());
}

}  // namespace lw::byml::edit
