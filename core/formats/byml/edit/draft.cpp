#include "formats/byml/edit/draft.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/format.h"
#include "formats/byml/edit/value_numbers.h"
#include "formats/byml/limits.h"

namespace lw::byml::edit {

struct Draft::Index {
  enum class By : uint8_t { Key, Fields, Checksum, Outline };

  By by = By::Key;
  std::string field;
  std::string second;
  size_t uses = 0;
  bool isBuilt = false;
  std::set<std::pair<std::string, Draft*>> entries;
};

struct Draft::Inside {
  std::list<Draft> children;
  std::list<Draft> removed;
  std::vector<Draft*> first;
  std::vector<Draft*> byIndex;  // empty when it is out of date
  std::list<Index> indexes;
  std::optional<ListKey> key;
  std::optional<ChildNames> names;
};

namespace {

size_t heightOf(Value value) {
  size_t height = 0;
  for (const Value child : value) height = std::max(height, heightOf(child));
  return isContainer(value.type()) ? height + 1 : 0;
}

}  // namespace

Draft::Draft(Value value, const TableRule& rule) : value_(value), first_(value), rule_(&rule) {}
Draft::~Draft() = default;

Draft::Inside& Draft::inside() {
  if (inside_) return *inside_;
  inside_ = std::make_unique<Inside>();
  inside_->first.reserve(value_.size());
  for (const Value value : value_) {
    Draft& child = inside_->children.emplace_back(value, rule_->under(value.key()));
    child.key_ = value.key();
    child.parent_ = this;
    child.isNew_ = isNew_;
    child.self_ = std::prev(inside_->children.end());
    child.firstIndex_ = static_cast<uint32_t>(inside_->first.size());
    inside_->first.push_back(&child);
  }
  return *inside_;
}

uint32_t Draft::firstChecksum() {
  if (!checksum_) checksum_ = checksumOf(first_);
  return *checksum_;
}

uint32_t Draft::firstOutline() {
  if (!outline_) outline_ = outlineChecksumOf(first_);
  return *outline_;
}

const ListKey& Draft::listKey() {
  std::optional<ListKey>& key = inside().key;
  if (!key) key = keyUnder(*rule_, std::array{value_});
  return *key;
}

Value Draft::field(std::string_view name) {
  if (name.empty()) return {};
  if (name == kItself || !isChanged_) return keyField(value_, name);
  for (const Draft& child : children()) {
    if (child.key_ == name) return child.value_;
  }
  return {};
}

std::string Draft::path() {
  if (parent_ == nullptr) return "";
  const std::string above = parent_->path() + '/';
  const ListKey& key = parent_->listKey();
  if (parent_->firstAt(firstIndex_) == this) {
    std::optional<ChildNames>& names = parent_->inside().names;
    if (!names) names.emplace(parent_->value_, parent_->rule(), key);
    return above + names->step(firstIndex_);
  }
  if (parent_->type() != Type::Array) return above + keyStep(key_);
  const bool isPlain = static_cast<bool>(parent_->rule().key);
  return above + (key ? itemStep(key, field(key.field), field(key.second), isPlain) : "-");
}

std::list<Draft>& Draft::children() { return inside().children; }

Draft* Draft::at(size_t index) {
  Inside& in = inside();
  if (in.byIndex.empty()) {
    for (Draft& child : in.children) in.byIndex.push_back(&child);
  }
  return index < in.byIndex.size() ? in.byIndex[index] : nullptr;
}

Draft* Draft::firstAt(size_t index) {
  return index < inside().first.size() ? inside_->first[index] : nullptr;
}

Draft* Draft::next() {
  const auto after = std::next(self_);
  return after == parent_->children().end() ? nullptr : &*after;
}

std::optional<std::string> Draft::nameIn(const Index& index) {
  if (index.by == Index::By::Key) return std::string(key_);
  if (index.by == Index::By::Checksum) return std::to_string(firstChecksum());
  if (index.by == Index::By::Outline) return std::to_string(firstOutline());
  return comparedName({index.field, index.second}, field(index.field), field(index.second));
}

std::vector<Draft*> Draft::look(Index wanted, const std::string& name, size_t most) {
  constexpr size_t kShortList = 32;
  constexpr size_t kLooksWithoutIndex = 3;
  Inside& in = inside();
  Index* index = &wanted;
  if (in.children.size() > kShortList) {
    const auto known = std::ranges::find_if(in.indexes, [&](const Index& one) {
      return one.by == wanted.by && one.field == wanted.field && one.second == wanted.second;
    });
    index = known != in.indexes.end() ? &*known : &in.indexes.emplace_back(wanted);
  }
  if (++index->uses > kLooksWithoutIndex && !std::exchange(index->isBuilt, true)) {
    for (Draft& child : in.children) {
      if (auto own = child.nameIn(*index)) index->entries.emplace(std::move(*own), &child);
    }
  }
  std::vector<Draft*> found;
  if (index->isBuilt) {
    auto entry = index->entries.lower_bound({name, nullptr});
    for (; entry != index->entries.end() && entry->first == name && found.size() < most; ++entry) {
      found.push_back(entry->second);
    }
    if (most != kAll || found.size() < 2) return found;
    found.clear();
  }
  for (Draft& child : in.children) {
    if (found.size() < most && child.nameIn(*index) == name) found.push_back(&child);
  }
  return found;
}

std::vector<Draft*> Draft::withKey(std::string_view key, size_t most) {
  return look({Index::By::Key}, std::string(key), most);
}

std::vector<Draft*> Draft::withName(const ListKey& key, const std::string& name, size_t most) {
  return look({Index::By::Fields, std::string(key.field), std::string(key.second)}, name, most);
}

std::vector<Draft*> Draft::withChecksum(uint32_t checksum, size_t most) {
  return look({Index::By::Checksum}, std::to_string(checksum), most);
}

std::vector<Draft*> Draft::withOutline(uint32_t checksum, size_t most) {
  return look({Index::By::Outline}, std::to_string(checksum), most);
}

void Draft::list(bool isListed) {
  if (parent_ == nullptr || isRemoved_) return;
  for (Index& index : parent_->inside().indexes) {
    std::optional<std::string> name = index.isBuilt ? nameIn(index) : std::nullopt;
    if (!name) continue;
    if (isListed) {
      index.entries.emplace(std::move(*name), this);
    } else {
      index.entries.erase({std::move(*name), this});
    }
  }
}

// A child may be the key by which this is listed.
template <typename Edit>
void Draft::editChildren(const Edit& edit) {
  list(false);
  edit(inside());
  for (Draft* above = this; above != nullptr;
       above = above->isRemoved_ ? nullptr : above->parent_) {
    above->isChanged_ = true;
  }
  list(true);
}

void Draft::replace(Value value) {
  const auto edit = [&] {
    list(false);
    value_ = value;
    isNew_ = true;
    isChanged_ = false;
    if (inside_) {
      for (Draft& child : inside_->children) child.isRemoved_ = true;
      replaced_.push_back(std::move(inside_));
    }
    list(true);
  };
  if (parent_ == nullptr) {
    edit();
    return;
  }
  if (!isRemoved_) parent_->editChildren([&](const Inside&) { edit(); });
}

Draft& Draft::insert(std::string_view key, Value value, Draft* before) {
  Draft* child = nullptr;
  editChildren([&](Inside& in) {
    const auto place = before != nullptr ? before->self_ : in.children.end();
    const auto self = in.children.emplace(place, value, rule_->under(key));
    child = &*self;
    child->key_ = key;
    child->parent_ = this;
    child->isNew_ = true;
    child->self_ = self;
    child->list(true);
    in.byIndex.clear();
  });
  return *child;
}

void Draft::moveBefore(Draft* before) {
  parent_->editChildren([&](Inside& in) {
    in.children.splice(before != nullptr ? before->self_ : in.children.end(), in.children, self_);
    in.byIndex.clear();
  });
}

void Draft::remove() {
  if (isRemoved_) return;
  parent_->editChildren([&](Inside& in) {
    list(false);
    isRemoved_ = true;
    in.removed.splice(in.removed.end(), in.children, self_);
    in.byIndex.clear();
  });
}

Node Draft::build(Document& out, size_t depth) {
  if (isNew_ && depth + (isChanged_ ? 1 : heightOf(value_)) > kMaxDepth) {
    throw Error(format("the result would have containers more than {} deep", kMaxDepth));
  }
  if (!isChanged_) return out.copy(value_);
  std::vector<Node> nodes;
  nodes.reserve(children().size());
  for (Draft& child : children()) {
    const Node node = child.build(out, depth + 1);
    nodes.push_back(out.keyed(child.key_, node));
  }
  const auto isOdd = [&](const Node& n) {
    return n.type != nodes[0].type || n.form != nodes[0].form;
  };
  if (type() == Type::Array && value_.node().form == kUniformForm &&
      std::ranges::any_of(nodes, isOdd)) {
    throw Error(format("the items of {} must all have one type", shownPath(path())));
  }
  return containerLike(out, value_, nodes);
}

Node containerLike(Document& out, Value former, std::span<const Node> children) {
  const Node node = out.container(former.type(), children, former.node().form);
  if (!isMap(node.type) || hasOrder(former, kNoRule)) return node;
  for (uint32_t i = 1; i < former.size(); ++i) {
    if (former.at(i).key() < former.at(i - 1).key()) return node;
  }
  return sortedBy(out, out.add(node), [](Value entry) { return std::string(entry.key()); });
}

}  // namespace lw::byml::edit
