#pragma once

#include <deque>
#include <memory>

#include "formats/xlink/edit/path.h"
#include "formats/xlink/games.h"

namespace lw::xlink {

// The overwrite hash of triggers that overwrite nothing. Each file has its own.
uint16_t usualOverwriteHash(std::span<const User> users);
uint16_t usualOverwriteHash(std::span<const User* const> users);

// A node of one of a draft's users.
struct Selected {
  size_t user = 0;
  NodeId node = kUserNode;
};

// A copy of a database, for reading by path and for editing. Users become trees when first asked.
class Draft {
 public:
  Draft(const Database& database, Encoding encoding, Store& store);

  Store& store() const { return *store_; }
  Encoding encoding() const { return encoding_; }
  Module module() const { return module_; }
  const ParamDefines& defines() const { return defines_; }

  // Removed users keep their indices.
  size_t userCount() const { return entries_.size(); }
  bool isRemoved(size_t user) const { return entries_[user].removed; }
  std::optional<size_t> findUser(uint32_t hash) const;

  // For its name and hash. Its content is in its tree.
  const User& identity(size_t user) const { return entries_[user].user; }
  const Tree& tree(size_t user);

  // `place` is where a patch asks for the edit, for reporting what comes of it.
  Tree& edit(size_t user, uint32_t place = 0);

  // Frees a user's tree, which is many times its size. Its nodes get new ids and lose their places.
  void fold(size_t user);

  // As it is now. `places`, if given, gets the place of each of its parts.
  User user(size_t index, Places* places = nullptr) const;

  // It must keep its hash. Its tree is made anew.
  void replaceUser(size_t index, User user) { entries_[index] = {std::move(user)}; }

  size_t addUser(const User& identity, Tree tree, uint32_t place = 0);
  void removeUser(size_t user);
  void renameUser(size_t user, const User& identity);

  void markCountAssigned(size_t user) { entries_[user].user.countSource = CountSource::Assigned; }

  // Fits every user to the new definitions, and returns the uses that this dropped.
  std::vector<std::string> setDefines(ParamDefines defines);

  uint16_t usualOverwriteHash() const { return usualOverwriteHash_; }

  std::string pathOf(Selected selected);

  // What a path names, ignoring its field. Throws Error, at the step at fault, if that is nothing.
  std::vector<Selected> select(const Path& path);
  Selected selectOne(const Path& path);
  NodeId selectChild(Selected parent, const PathStep& step);

  struct Edited {
    size_t user;  // in the finished database
    Places places;
  };
  Database finish(std::vector<Edited>* edited = nullptr) const;

 private:
  struct Entry {
    User user;
    std::unique_ptr<Tree> tree;
    std::optional<uint32_t> editedAt;
    bool removed = false;
  };

  std::vector<size_t> selectUsers(const PathStep& step) const;
  std::vector<NodeId> follow(const Tree& tree, const std::vector<NodeId>& from,
                             const PathStep& step, bool isLast) const;
  [[noreturn]] void failMissing(Selected parent, const PathStep& step);
  [[noreturn]] void failAmbiguous(const std::vector<Selected>& candidates, uint32_t offset);

  Store* store_;
  Encoding encoding_;
  Module module_;
  ParamDefines defines_;
  std::deque<Entry> entries_;
  HashMap<uint32_t, size_t> byHash_;
  uint16_t usualOverwriteHash_;
};

}  // namespace lw::xlink
