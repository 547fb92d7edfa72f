#include "formats/xlink/edit/draft.h"

#include <algorithm>

#include "formats/xlink/edit/conform.h"

namespace lw::xlink {

Draft::Draft(const Database& database, Encoding encoding, Store& store)
    : store_(&store),
      encoding_(encoding),
      module_(database.module),
      defines_(database.defines),
      usualOverwriteHash_(xlink::usualOverwriteHash(database.users)) {
  for (const User& user : database.users) {
    byHash_.emplace(user.hash, entries_.size());
    entries_.push_back({user});
  }
}

std::optional<size_t> Draft::findUser(uint32_t hash) const {
  const auto found = byHash_.find(hash);
  return found != byHash_.end() ? std::optional(found->second) : std::nullopt;
}

const Tree& Draft::tree(size_t user) {
  Entry& entry = entries_[user];
  if (!entry.tree) entry.tree = std::make_unique<Tree>(entry.user);
  return *entry.tree;
}

Tree& Draft::edit(size_t user, uint32_t place) {
  tree(user);
  entries_[user].editedAt = place;
  return *entries_[user].tree;
}

void Draft::fold(size_t user) {
  Entry& entry = entries_[user];
  if (entry.tree) static_cast<UserContent&>(entry.user) = entry.tree->toUser(*store_);
  entry.tree.reset();
}

User Draft::user(size_t index, Places* places) const {
  const auto& [user, tree, editedAt, removed] = entries_[index];
  if (!tree) return user;
  return {tree->toUser(*store_, places, editedAt.value_or(0)), user.hash, user.name, user.origin,
          user.countSource};
}

size_t Draft::addUser(const User& identity, Tree tree, uint32_t place) {
  byHash_.emplace(identity.hash, entries_.size());
  entries_.push_back({{{}, identity.hash, identity.name, identity.origin, identity.countSource},
                      std::make_unique<Tree>(std::move(tree)),
                      place});
  return entries_.size() - 1;
}

void Draft::removeUser(size_t user) {
  byHash_.erase(entries_[user].user.hash);
  entries_[user].removed = true;
}

void Draft::renameUser(size_t user, const User& identity) {
  User& renamed = entries_[user].user;
  byHash_.erase(renamed.hash);
  byHash_.emplace(identity.hash, user);
  renamed.origin = renamed.origin.value_or(renamed.hash);
  renamed.hash = identity.hash;
  renamed.name = identity.name;
}

std::vector<std::string> Draft::setDefines(ParamDefines defines) {
  defines_ = std::move(defines);
  Conformer conformer(defines_, *store_);
  for (Entry& entry : entries_) {
    if (entry.removed) continue;
    if (entry.tree) {
      conformer.conform(*entry.tree);
    } else {
      conformer.conform(entry.user);
    }
  }
  return conformer.losses();
}

uint16_t usualOverwriteHash(std::span<const User> users) {
  std::vector<const User*> all;
  all.reserve(users.size());
  for (const User& user : users) all.push_back(&user);
  return usualOverwriteHash(all);
}

uint16_t usualOverwriteHash(std::span<const User* const> users) {
  std::map<uint16_t, size_t> counts = {{0, 0}};
  for (const User* user : users) {
    forEachTrigger(*user, [&](const Trigger& trigger, Part, const Property*) {
      if (trigger.overwrites == SetId::Empty) ++counts[trigger.overwriteHash];
    });
  }
  return std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })
      ->first;
}

std::string Draft::pathOf(Selected selected) {
  return userStep(identity(selected.user), *store_) +
         pathWithin(tree(selected.user), selected.node, *store_);
}

Database Draft::finish(std::vector<Edited>* edited) const {
  Database database = {module_, defines_};
  for (size_t i = 0; i < entries_.size(); ++i) {
    const Entry& entry = entries_[i];
    if (entry.removed) continue;
    Places* places = nullptr;
    if (edited != nullptr && entry.tree && entry.editedAt) {
      places = &edited->emplace_back(Edited{database.users.size()}).places;
    }
    database.users.push_back(user(i, places));
  }
  return database;
}

}  // namespace lw::xlink
