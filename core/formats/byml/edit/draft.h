#pragma once

#include <list>

#include "formats/byml/edit/path.h"

namespace lw::byml::edit {

// A value that is being edited. Only the containers that are looked into are unfolded, and finding,
// adding or removing a child does not cost more in a longer list. A pointer to a draft stays valid
// while its root lives. The values and keys that it is given must live as long.
class Draft {
 public:
  Draft(Value value, const TableRule& rule);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  // What it was last given as a whole, without the edits inside it.
  Value value() const { return value_; }
  Type type() const { return value_.type(); }
  std::string_view key() const { return key_; }
  Draft* parent() const { return parent_; }
  const TableRule& rule() const { return *rule_; }
  bool isRemoved() const { return isRemoved_; }

  // Its index and its checksums before any edit. What was added has the index kUnmatched.
  uint32_t firstIndex() const { return firstIndex_; }
  uint32_t firstChecksum();
  uint32_t firstOutline();

  // Of a list, from value() alone.
  const ListKey& listKey();
  // A key field, as it is now.
  Value field(std::string_view name);
  // As before any edit.
  std::string path();

  std::list<Draft>& children();
  Draft* at(size_t index);
  // Even if it has been removed.
  Draft* firstAt(size_t index);

  // These give at most `most` children, in no order; or with kAll, all of them in order.
  static constexpr size_t kAll = SIZE_MAX;
  std::vector<Draft*> withKey(std::string_view key, size_t most);
  std::vector<Draft*> withName(const ListKey& key, const std::string& name, size_t most);
  std::vector<Draft*> withChecksum(uint32_t checksum, size_t most);
  std::vector<Draft*> withOutline(uint32_t checksum, size_t most);

  void replace(Value value);
  // A null `before` is the end.
  Draft& insert(std::string_view key, Value value, Draft* before);
  void moveBefore(Draft* before);
  void remove();
  Draft* next();

  // With all edits. Throws Error if no file could hold that.
  Node build(Document& out, size_t depth = 0);
  Value now(Document& scratch) { return isChanged_ ? scratch.add(build(scratch)) : value_; }

 private:
  struct Index;
  struct Inside;

  Inside& inside();
  std::optional<std::string> nameIn(const Index& index);
  std::vector<Draft*> look(Index wanted, const std::string& name, size_t most);
  // Takes this out of its parent's indexes, or puts it in.
  void list(bool isListed);
  template <typename Edit>
  void editChildren(const Edit& edit);

  Value value_;
  Value first_;
  std::string_view key_;
  const TableRule* rule_;
  Draft* parent_ = nullptr;
  std::list<Draft>::iterator self_;
  uint32_t firstIndex_ = kUnmatched;
  std::optional<uint32_t> checksum_;
  std::optional<uint32_t> outline_;
  bool isNew_ = false;  // it is, or is in, a value that an edit gave
  bool isRemoved_ = false;
  bool isChanged_ = false;  // inside
  std::unique_ptr<Inside> inside_;
  std::vector<std::unique_ptr<Inside>> replaced_;
};

// A container with new children. A map whose keys were in order stays so.
Node containerLike(Document& out, Value former, std::span<const Node> children);

}  // namespace lw::byml::edit
