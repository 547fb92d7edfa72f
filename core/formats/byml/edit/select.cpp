#include "formats/byml/edit/select.h"

#include <algorithm>
#include <set>

#include "base/diagnostic.h"
#include "base/error.h"
#include "base/format.h"
#include "base/spelling.h"
#include "formats/byml/binary/node_types.h"
#include "formats/byml/hash_key.h"

namespace lw::byml::edit {
namespace {

// What a plain name is looked for in.
ListKey plainKey(Draft& list) { return list.listKey() ? list.listKey() : ListKey{kItself}; }

// A text may stand for a string or for a number.
std::vector<std::string> spellings(const std::string& text) {
  const std::optional<uint64_t> number = parseKeyNumber(text);
  if (!number || std::to_string(*number) == text) return {text};
  return {text, std::to_string(*number)};
}

std::vector<Draft*> pickNamed(Draft& list, const ListKey& key, const std::string& first,
                              const std::string& second, size_t most) {
  for (const std::string& one : spellings(first)) {
    for (const std::string& other : spellings(second)) {
      std::vector<Draft*> found =
          list.withName(key, key.second.empty() ? one : format("{}{}{}", one, '\0', other), most);
      if (!found.empty()) return found;
    }
  }
  return {};
}

std::vector<Draft*> pickItems(Draft& list, const PathStep& step, size_t most) {
  if (step.checksum) {
    Draft* item = list.firstAt(*step.index);
    if (item != nullptr && item->firstChecksum() == *step.checksum) {
      return item->isRemoved() ? std::vector<Draft*>() : std::vector{item};
    }
    std::vector<Draft*> elsewhere = list.withOutline(*step.checksum, 2);
    if (elsewhere.empty()) elsewhere = list.withChecksum(*step.checksum, 2);
    if (elsewhere.size() > 1) elsewhere.clear();
    return elsewhere;
  }
  if (!step.tests.empty()) {
    return pickNamed(list, step.testedKey(), step.tests[0].value.text(),
                     step.tests.back().value.text(), most);
  }
  if (Draft* item = step.index ? list.at(*step.index) : nullptr) return {item};
  // A number past the end of a list of numbers is a slip, and no search for that number.
  if (step.index && !list.listKey()) return {};
  return pickNamed(list, {plainKey(list).field}, step.name.text(), "", most);
}

bool fitsField(const Pattern& pattern, Value field) {
  if (!canIdentify(field.type())) return false;
  return pattern.fits(shownName(field)) || (!pattern.isWild() && field.type() != Type::String &&
                                            parseKeyNumber(pattern.text()) == field.node().bits);
}

bool fitsWildcard(Draft& container, Draft& child, const PathStep& step) {
  if (container.type() != Type::Array) return step.name.fits(child.key());
  if (step.tests.empty()) {
    return step.name.fits("") || fitsField(step.name, child.field(plainKey(container).field));
  }
  return std::ranges::all_of(step.tests, [&](const PathStep::Test& test) {
    return fitsField(test.value, child.field(test.field));
  });
}

class Selector {
 public:
  explicit Selector(const Path& path)
      : path_(&path), mayRepeat_(std::ranges::count_if(path, &PathStep::descends) > 1) {}

  std::vector<Hit> take() { return std::move(hits_); }

  void visit(Draft& draft, size_t depth, Draft* wild) {
    if (mayRepeat_ && !seen_.emplace(&draft, depth).second) return;
    if (depth == path_->size()) {
      hits_.push_back({&draft, wild});
      return;
    }
    const PathStep& step = (*path_)[depth];
    if (step.descends) visit(draft, depth + 1, &draft);
    if (!step.name.isWild()) {
      const std::vector<Draft*> found = pick(draft, step, Draft::kAll);
      if (found.empty() && step.isEmpty) visit(draft, depth + 1, wild);
      for (Draft* child : found) visit(*child, depth + 1, wild);
      return;
    }
    if (!isContainer(draft.type())) return;
    for (Draft& child : draft.children()) {
      if (step.descends) {
        visit(child, depth, wild);
      } else if (fitsWildcard(draft, child, step)) {
        visit(child, depth + 1, &child);
      }
    }
  }

 private:
  const Path* path_;
  bool mayRepeat_;
  std::set<std::pair<Draft*, size_t>> seen_;
  std::vector<Hit> hits_;
};

}  // namespace

std::optional<std::string> storedKey(const Draft& map, const std::string& typed) {
  if (map.type() != Type::HashMap) return typed;
  const std::optional<Bytes> bytes =
      parseHashKey(typed, hashKeySize(map.value().node().form), ByteOrder::Big);
  return bytes ? std::optional(hashKeyOf(*bytes, ByteOrder::Big)) : std::nullopt;
}

std::vector<Draft*> pick(Draft& container, const PathStep& step, size_t most) {
  if (step.nth != 0) most = Draft::kAll;
  std::vector<Draft*> found;
  if (container.type() == Type::Array) {
    if (!step.isEmpty) found = pickItems(container, step, most);
  } else if (isMap(container.type())) {
    const std::optional<std::string> key = storedKey(container, step.name.text());
    if (key) found = container.withKey(*key, most);
  }
  if (step.nth == 0) return found;
  if (step.nth > found.size()) return {};
  return {found[step.nth - 1]};
}

Reach follow(Draft& from, const Path& path) {
  Reach reach{&from};
  for (const PathStep& step : path) {
    std::vector<Draft*> found = pick(*reach.last, step);
    if (found.size() > 1) {
      throw Error(step.offset,
                  format("{} has {} more than once; end this step with ~n1 for the first, ~n2 for "
                         "the second, and so on",
                         shownPath(reach.last->path()), quoted(step.name.text())));
    }
    if (found.empty() && step.checksum && reach.last->type() == Type::Array) {
      Draft* item = reach.last->firstAt(*step.index);
      if (item != nullptr && !item->isRemoved()) found = {item};
      reach.unsure = &step;
    }
    if (!found.empty()) {
      reach.last = found[0];
    } else if (!step.isEmpty) {
      reach.missing = &step;
      reach.isNearly = &step == &path.back();
      break;
    }
  }
  return reach;
}

std::string describeMissing(const Reach& reach) {
  Draft& container = *reach.last;
  const PathStep& step = *reach.missing;
  const std::string place = printable(shownPath(container.path()));
  if (!isContainer(container.type())) {
    return format("{} is {}, with nothing in it", place, describe(container.type()));
  }
  const bool isList = container.type() == Type::Array;
  if (isList && step.index && !step.checksum) {
    return format("{} has {}, and the first is 0", place,
                  counted(container.children().size(), "item"));
  }
  const bool isTested = isList && !step.tests.empty();
  const std::string_view field = (isTested ? step.testedKey() : plainKey(container)).field;
  std::vector<std::string_view> known;
  for (Draft& child : container.children()) {
    const std::string_view name = isList ? child.field(field).string() : child.key();
    if (!name.empty()) known.push_back(name);
  }
  std::string hint = didYouMean(isTested ? step.tests[0].value.text() : step.name.text(), known);
  if (isList && known.empty() && !isTested) hint = "; pick an item by its index, or by FIELD=VALUE";
  return format("{} has no {}{}", place, quoted(step.name.text()), hint);
}

std::vector<Hit> selectAll(Draft& from, const Path& path) {
  Selector selector(path);
  selector.visit(from, 0, &from);
  return selector.take();
}

}  // namespace lw::byml::edit
