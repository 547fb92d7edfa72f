// The steps that add, copy and move.

#include "base/format.h"
#include "formats/byml/edit/patcher.h"
#include "formats/byml/edit/shown.h"
#include "formats/byml/edit/value_numbers.h"

namespace lw::byml::edit {
namespace {

// The field that a copy gets its new name in.
std::string_view namingField(Draft& list, const PatchStep& step) {
  const ListKey tested = step.path.steps.back().testedKey();
  const std::string_view field = tested ? tested.field : list.listKey().field;
  if (field.empty() || field == kItself) {
    throw StepError(step.path.span,
                    "say which field names the copy, by picking the item as FIELD=VALUE");
  }
  return field;
}

Draft* firstOf(const std::vector<Draft*>& found) { return found.empty() ? nullptr : found[0]; }

}  // namespace

Draft* findRepeat(Draft& container, std::string_view key, Value child, Document& scratch) {
  constexpr size_t kMostCompared = 4;
  if (container.type() != Type::Array) return firstOf(container.withKey(key, 1));
  if (const ListKey& listKey = container.listKey()) {
    const auto name =
        comparedName(listKey, keyField(child, listKey.field), keyField(child, listKey.second));
    if (name) return firstOf(container.withName(listKey, *name, 1));
  }
  if (const auto name = comparedName({kItself}, child, {})) {
    return firstOf(container.withName({kItself}, *name, 1));
  }
  for (Draft* other : container.withChecksum(checksumOf(child), kMostCompared)) {
    if (sameValue(other->now(scratch), child)) return other;
  }
  return nullptr;
}

Draft* Patcher::placeFor(Draft& container, const PatchStep& step) {
  const auto find = [&](const std::optional<PlacedPath>& neighbour) -> Draft* {
    if (!neighbour) return nullptr;
    const Reach reach = reachOf(container, *neighbour);
    const bool isThere = reach.missing == nullptr && reach.unsure == nullptr;
    return isThere && reach.last != &container ? reach.last : nullptr;
  };
  if (Draft* after = find(step.after)) return after->next();
  Draft* before = find(step.before);  // NOLINT(misc-const-correctness): it is returned
  if (before == nullptr && (step.after || step.before)) {
    const PlacedPath& neighbour = step.after ? *step.after : *step.before;
    warnings_.push_back({Severity::Warning, neighbour.span,
                         format("{} has no {}, so this goes last",
                                printable(shownPath(container.path())), quoted(neighbour.text))});
  }
  return before;
}

void Patcher::addChild(Draft& container, Value child, Draft* before, const PatchStep& step) {
  std::string_view key;
  if (container.type() != Type::Array) {
    const std::optional<std::string> stored = storedKey(container, std::string(child.key()));
    if (!stored) {
      throw StepError(step.value->span, "the keys of a hash map are numbers, such as 0x1a2b3c4d");
    }
    key = scratch_.strings()[scratch_.intern(*stored)];
  }
  if (container.rule().key.field == kItself && child.type() != Type::String) {
    throw StepError(step.value->span, "a tag is a name");
  }
  Draft* other = step.repeats ? nullptr : findRepeat(container, key, child, scratch_);
  if (other == nullptr) {
    container.insert(key, child, before);
    return;
  }
  const Value now = other->now(scratch_);
  if (sameValue(now, child)) return;
  const std::string message = format(
      "{} is there already, as {}{}", printable(other->path()), briefValue(now),
      container.type() == Type::Array ? " (to have both, give this step 'repeats: true')" : "");
  if (takesPatch(step.value->span, message)) other->replace(child);
}

void Patcher::add(Draft& container, const PatchStep& step) {
  const Literal& children = *step.value;
  if (!isContainer(container.type())) {
    throw StepError(step.path.span,
                    format("{} is {}; the path of 'add' is that of a map or a list",
                           printable(shownPath(container.path())), describe(container.type())));
  }
  const bool isList = container.type() == Type::Array;
  if (!children.text.ends_with(isList ? ']' : '}') || isBlob(children.value.type())) {
    throw StepError(children.span, isList ? "the items for a list are a list, such as [One, Two]"
                                          : "the items for a map are a map, such as {Price: 3}");
  }
  const Value items = atSpan(children.span, [&] { return typist_.joining(container, children); });
  weigh(items, children.span);
  Draft* before = placeFor(container, step);
  for (const Value item : items) addChild(container, item, before, step);
}

void Patcher::editCopy(Draft& copy, const PatchStep& step) {
  for (const PlacedPath& path : step.without) {
    const Reach reach = reachOf(copy, path);
    if (reach.missing == nullptr) {
      reach.last->remove();
    } else {
      warnings_.push_back({Severity::Warning, path.span, describeMissing(reach)});
    }
  }
  for (const auto& [path, literal] : step.with) {
    const Reach reach = reachOf(copy, path);
    if (reach.missing == nullptr) {
      reach.last->replace(typed(*reach.last, literal));
    } else if (reach.isNearly && isMap(reach.last->type())) {
      create(reach, path, literal);
    } else {
      throw StepError(path.spanAt(reach.missing->offset), describeMissing(reach));
    }
  }
}

void Patcher::copy(Draft& source, const PatchStep& step) {
  if (source.parent() == nullptr)
    throw StepError(step.path.span, "the whole file cannot be copied");
  Draft& container = *source.parent();
  const Literal& name = *step.value;
  const Value value = source.now(scratch_);
  weigh(value, step.span);
  Draft* other = nullptr;
  Draft* copy = nullptr;
  if (container.type() == Type::Array) {
    const std::string_view field = namingField(container, step);
    Draft* oldName = firstOf(source.withKey(field, 1));
    const Value newName = oldName != nullptr ? typed(*oldName, name) : Value();
    const std::optional<std::string> compared = comparedName({field}, newName, {});
    if (!compared)
      throw StepError(name.span, format("this cannot be the item's {}", quoted(field)));
    other = firstOf(container.withName({field}, *compared, 1));
    copy = &container.insert("", value, placeFor(container, step));
    copy->withKey(field, 1)[0]->replace(newName);
  } else {
    const std::optional<std::string> key =
        name.bare ? storedKey(container, *name.bare) : std::nullopt;
    if (!key) throw StepError(name.span, "this cannot be a key of that map");
    other = firstOf(container.withKey(*key, 1));
    copy = &container.insert(scratch_.strings()[scratch_.intern(*key)], value,
                             placeFor(container, step));
  }
  editCopy(*copy, step);
  if (other == nullptr) return;
  const Value made = copy->now(scratch_);
  copy->remove();
  if (!sameValue(made, other->now(scratch_)) &&
      takesPatch(name.span,
                 format("{} is there already, with other contents", printable(other->path())))) {
    other->replace(made);
  }
}

void Patcher::move(Draft& item, const PatchStep& step) {
  if (item.parent() == nullptr || !hasOrder(item.parent()->value(), item.parent()->rule())) {
    throw StepError(step.path.span, "this is not in a list whose order has meaning");
  }
  item.moveBefore(placeFor(*item.parent(), step));
}

}  // namespace lw::byml::edit
