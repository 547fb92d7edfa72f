// Finding what a step is about, its guards, and the steps that set and remove.

#include <algorithm>

#include "base/format.h"
#include "base/spelling.h"
#include "formats/byml/edit/patcher.h"
#include "formats/byml/edit/shown.h"
#include "formats/byml/edit/value_numbers.h"
#include "formats/byml/limits.h"
#include "formats/byml/tables/tables.h"

namespace lw::byml::edit {
namespace {

// Each suggestion looks at every name of its container.
constexpr size_t kMostSuggestions = 50;

std::string placeName(Draft& draft) { return printable(shownPath(draft.path())); }

uint64_t weightOf(Value value) {
  uint64_t weight = kNodeWeight + value.key().size() + value.string().size();
  for (const Value child : value) weight += weightOf(child);
  return weight;
}

bool isGuarded(const PatchStep& step) { return step.was || step.wasChecksum; }

}  // namespace

Reach Patcher::reachOf(Draft& from, const PlacedPath& path) {
  try {
    return follow(from, path.steps);
  } catch (const Error& error) {
    throw StepError(path.spanAt(error.offset().value_or(0)), error.what());
  }
}

Value Patcher::typed(Draft& former, const Literal& literal) {
  const Value value = atSpan(literal.span, [&] { return typist_.replacing(former, literal); });
  weigh(value, literal.span);
  return value;
}

void Patcher::weigh(Value value, Span span) {
  weight_ += weightOf(value);
  if (weight_ > kMaxWeight) throw StepError(span, "this would add more than 512 MiB to the file");
}

bool Patcher::has(Draft& draft, const Literal& literal) {
  try {
    const Value now = draft.now(scratch_);
    if (literal.value && sameValue(now, literal.value)) return true;
    return sameValue(now, typist_.replacing(draft, literal));
  } catch (const Error&) {
    return false;  // it cannot be of that type, so it is not that value
  }
}

bool Patcher::isAsItWas(Draft& draft, const PatchStep& step) {
  return (!step.was || has(draft, *step.was)) &&
         (!step.wasChecksum || checksumOf(draft.now(scratch_)) == *step.wasChecksum);
}

bool Patcher::takesPatch(Span span, const std::string& message, bool canTake) {
  if (onMismatch_ == OnMismatch::Fail) throw StepError(span, "conflict: " + message);
  const bool takes = canTake && onMismatch_ == OnMismatch::TakePatch;
  warnings_.push_back({Severity::Warning, span,
                       message + (takes ? "; the patch was followed" : "; the file was left so")});
  return takes;
}

std::optional<size_t> Patcher::run(const PatchStep& step) {
  if (!hasWildcard(step.path.steps)) {
    const Reach reach = reachOf(root_, step.path);
    if (reach.last->rule().isDerived) {
      throw StepError(step.path.span,
                      format("{} is computed from the rest of the file", placeName(*reach.last)));
    }
    if (reach.missing != nullptr) {
      runWithoutTarget(reach, step);
    } else {
      runOn(*reach.last, step, reach.unsure != nullptr);
    }
    return std::nullopt;
  }
  std::vector<Hit> hits = selectAll(root_, step.path.steps);
  std::erase_if(hits, [&](const Hit& hit) {
    return hit.draft->rule().isDerived || std::ranges::any_of(step.where, [&](const auto& test) {
             const Reach reach = reachOf(*hit.wild, test.first);
             return reach.missing != nullptr || !has(*reach.last, test.second);
           });
  });
  if (hits.empty()) throw StepError(step.path.span, "nothing in the file fits this");
  // What is inside something comes before it.
  for (size_t i = hits.size(); i-- > 0;) runOn(*hits[i].draft, step, false);
  return hits.size();
}

void Patcher::runOn(Draft& target, const PatchStep& step, bool isUnsure) {
  if (target.isRemoved()) return;
  if (step.verb == PatchStep::Verb::Set && isUnsure && has(target, *step.value)) return;
  if (isUnsure && !takesPatch(step.path.span, "no item of the list is as this checksum says"))
    return;
  switch (step.verb) {
    case PatchStep::Verb::Set: set(target, step); break;
    case PatchStep::Verb::Remove: remove(target, step); break;
    case PatchStep::Verb::Add: add(target, step); break;
    case PatchStep::Verb::Copy: copy(target, step); break;
    case PatchStep::Verb::Move: move(target, step); break;
  }
}

void Patcher::runWithoutTarget(const Reach& reach, const PatchStep& step) {
  Draft& holder = *reach.last;
  const bool sets = step.verb == PatchStep::Verb::Set;
  const bool canCreate = sets && reach.isNearly && isMap(holder.type());
  const bool isSure = reach.unsure == nullptr;

  if (canCreate && !isGuarded(step) && isSure) {
    create(reach, step.path, *step.value);
    return;
  }
  // An item that is named by its value has another name once it is set.
  if (sets && reach.isNearly && reach.missing->testedKey().field == kItself && step.value->value &&
      findRepeat(holder, "", step.value->value, scratch_) != nullptr) {
    return;
  }
  const Span span = step.path.spanAt(reach.missing->offset);
  const std::string message =
      warnings_.size() < kMostSuggestions
          ? describeMissing(reach)
          : format("{} has no {}", placeName(holder), quoted(reach.missing->name.text()));
  if (step.verb == PatchStep::Verb::Remove && isGuarded(step) && isSure) {
    warnings_.push_back({Severity::Warning, span, "nothing to remove: " + message});
    return;
  }
  if (onMismatch_ == OnMismatch::Fail) throw StepError(span, message);
  if (takesPatch(span, message, canCreate)) create(reach, step.path, *step.value);
}

void Patcher::create(const Reach& reach, const PlacedPath& path, const Literal& literal) {
  constexpr size_t kMostNearKeys = 256;
  Draft& map = *reach.last;
  const Span span = path.spanAt(reach.missing->offset);
  const std::optional<std::string> key = storedKey(map, reach.missing->name.text());
  if (!key) throw StepError(span, "the keys of a hash map are numbers, such as 0x1a2b3c4d");
  if (map.value().size() <= kMostNearKeys) {
    std::vector<std::string_view> known;
    for (const Value entry : map.value()) known.push_back(entry.key());
    if (const std::string hint = didYouMean(*key, known);
        !hint.empty() && map.type() != Type::HashMap) {
      warnings_.push_back(
          {Severity::Warning, span, format("{} is a new key{}", quoted(*key), hint)});
    }
  }
  const Value value = atSpan(literal.span, [&] { return typist_.joining(map, *key, literal); });
  weigh(value, literal.span);
  map.insert(scratch_.strings()[scratch_.intern(*key)], value, nullptr);
}

void Patcher::set(Draft& target, const PatchStep& step) {
  if (!isAsItWas(target, step)) {
    if (has(target, *step.value)) return;
    const std::string message = format("{} is now {}, which is neither this nor the new value",
                                       placeName(target), briefValue(target.now(scratch_)));
    if (!takesPatch(step.guardSpan, message)) return;
  }
  const Value value = typed(target, *step.value);
  if (target.parent() == nullptr && !isContainer(value.type()) && value.type() != Type::Null) {
    throw StepError(step.value->span, "a whole file is a map or a list");
  }
  target.replace(value);
}

void Patcher::remove(Draft& target, const PatchStep& step) {
  if (target.parent() == nullptr)
    throw StepError(step.path.span, "the whole file cannot be removed");
  if (isAsItWas(target, step) ||
      takesPatch(step.guardSpan, format("{} has been changed, and is now {}", placeName(target),
                                        briefValue(target.now(scratch_))))) {
    target.remove();
  }
}

Document Patcher::finish() {
  Document out;
  out.setRoot(root_.build(out));
  tidy(out, fileName_);
  return out;
}

}  // namespace lw::byml::edit
