#include "formats/byml/edit/lone_values.h"

#include <algorithm>

#include "base/error.h"
#include "formats/byml/edit/literal.h"
#include "formats/byml/edit/select.h"
#include "formats/byml/edit/shown.h"
#include "formats/byml/tables/tables.h"

namespace lw::byml {
namespace {

// Where a list has no rule, any field of its rows may turn out to be their key.
bool mayNameAnItem(const edit::Draft& value) {
  if (!canIdentify(value.type())) return false;
  if (value.parent()->type() == Type::Array) return true;
  const edit::Draft* list = value.parent()->parent();
  if (list == nullptr || list->type() != Type::Array) return false;
  const ListKey& key = list->rule().key;
  return !key || value.key() == key.field || value.key() == key.second;
}

}  // namespace

// Null for all but one plain value. A checksum is of an item as it was before any edit.
edit::Draft* LoneValues::reach(std::string_view path) {
  try {
    const edit::Path steps = edit::parsePath(path);
    const auto hasChecksum = [](const edit::PathStep& step) { return step.checksum.has_value(); };
    if (edit::hasWildcard(steps) || std::ranges::any_of(steps, hasChecksum)) return nullptr;
    const edit::Reach reach = edit::follow(root_, steps);
    const Type type = reach.last->type();
    const bool isPlain = reach.missing == nullptr && reach.last != &root_ && !isContainer(type) &&
                         !isBlob(type) && !reach.last->rule().isDerived;
    return isPlain ? reach.last : nullptr;
  } catch (const Error&) {
    return nullptr;
  }
}

std::optional<Found> LoneValues::get(std::string_view path) {
  edit::Draft* value = reach(path);
  if (value == nullptr) return std::nullopt;
  return Found{value->path(), edit::yamlOf(value->value())};
}

bool LoneValues::set(std::string_view path, std::string_view value) {
  // The sizes of a save follow from many fields of its flags.
  edit::Draft* target = isGameDataRule(meaning_.rule()) ? nullptr : reach(path);
  if (target == nullptr || mayNameAnItem(*target)) return false;
  try {
    const ParsedYaml yaml = parseYaml(value);
    Document scratch;
    const Value typed = edit::Typist(meaning_.root(), scratch, {})
                            .replacing(*target, edit::Literal::given(yaml, value));
    if (typed.type() != target->type()) return false;
    target->replace(values_.add(values_.copy(typed)));
    return true;
  } catch (const Error&) {
    return false;
  }
}

Document LoneValues::finish() {
  Document out;
  out.setRoot(root_.build(out));
  tidy(out, fileName_);
  return out;
}

}  // namespace lw::byml
