#include "formats/xlink/edit/merge.h"

#include <algorithm>

#include "base/format.h"
#include "base/index_of.h"
#include "formats/xlink/edit/comparison.h"
#include "formats/xlink/edit/node_printer.h"
#include "formats/xlink/edit/user_merge.h"
#include "formats/xlink/words.h"

namespace lw::xlink {

struct Merge::State {
  struct DefineChange {
    size_t change;
    std::optional<DefineEdit> edit;  // nothing if the mod replaces ParamDefines as a whole
  };
  struct NewUser {
    size_t change;
    Comparison::Added added;
  };

  struct ChangedUser {
    const User* original = nullptr;
    std::vector<UserVersion> versions;
  };

  State(const Database& base, std::vector<const Database*> all, Store& values)
      : original(base), mods(std::move(all)), store(values), printer(values, true) {
    for (const Database* mod : mods) comparisons.emplace_back(original, *mod, store);
    listDefineChanges();
    listUserChanges();
    listNewUsers();
    claims.addConflicts(changes, conflicts);
    std::ranges::stable_sort(conflicts, {}, &Conflict::path);
  }

  // The mods in an order that does not depend on the order in which they were given.
  template <typename Item, typename Text>
  static void sortByText(std::vector<Item>& items, Text textOf) {
    if (items.size() < 2) return;
    std::multimap<std::string, Item> sorted;
    for (Item& item : items) {
      std::string text = textOf(item);
      sorted.emplace(std::move(text), std::move(item));
    }
    items.clear();
    for (auto& entry : sorted) items.push_back(std::move(entry.second));
  }

  void listDefineChanges() {
    const Claims::Thing whole = {"defines", "@ParamDefines",
                                 "rearranged by one mod and changed by another"};
    std::vector<size_t> order;
    while (order.size() < mods.size()) order.push_back(order.size());
    sortByText(order, [&](size_t mod) { return printer.defines(mods[mod]->defines); });
    for (const size_t mod : order) {
      if (comparisons[mod].replacesDefines) {
        defineChanges.push_back({changes.size()});
        changes.push_back({mod, Change::Kind::Set, std::nullopt, whole.path,
                           printer.defines(original.defines), printer.defines(mods[mod]->defines)});
        claims.add(whole, changes.back().after, changes.size() - 1);
      }
      for (const DefineEdit& edit : comparisons[mod].defineEdits) {
        const std::string name = pathName(store[edit.after.name]);
        const std::string path =
            format("@ParamDefines/{}:{}", words::kDefineLists[edit.list], name);
        const std::string value = printer.defaultOf(edit.after);
        claims.add(whole, "kept", changes.size());
        claims.add({format("define {} {}", edit.list / 2, name), path, "defined in different ways"},
                   format("{} {}", edit.list, value), changes.size());
        defineChanges.push_back({changes.size(), edit});
        changes.push_back({mod, edit.before ? Change::Kind::Set : Change::Kind::Add, std::nullopt,
                           path, edit.before ? printer.defaultOf(*edit.before) : "", value});
      }
    }
  }

  void claimName(const User& user, const std::string& value, size_t change) {
    claims.add({format("user {:08x}", user.hash), userStep(user, store),
                "one new user with different contents"},
               value, change);
  }

  // Gives the same edits each time.
  UserMerge align(const ChangedUser& user) const {
    UserMerge merge = {user.original};
    for (const UserVersion& version : user.versions) {
      Tree base = treeUnder(*user.original, original.defines, mods[version.mod]->defines, store);
      merge.sides.push_back({version, version.user != nullptr
                                          ? Alignment(std::move(base), Tree(*version.user), store)
                                          : Alignment(std::move(base))});
    }
    reconcileGuids(merge, store);
    signEdits(merge, store);
    return merge;
  }

  void listUserChanges() {
    for (size_t mod = 0; mod < mods.size(); ++mod) {
      for (const auto& [before, after] : comparisons[mod].changed) {
        ChangedUser& user = users[before->hash];
        user.original = before;
        user.versions.push_back({mod, after});
      }
    }
    for (auto& [hash, user] : users) {
      sortByText(user.versions, [&](const UserVersion& version) {
        return version.user != nullptr ? printer.user({}, Tree(*version.user)) : "";
      });
      UserMerge merge = align(user);
      describeEdits(merge, changes, store);
      user.versions.assign(merge.sides.begin(), merge.sides.end());
      Claims within;
      stakeClaims(merge, within, store);
      within.addConflicts(changes, conflicts);
      for (const UserVersion& version : user.versions) {
        if (version.renameChange) claimName(*version.user, hashText(hash), *version.renameChange);
      }
    }
  }

  void listNewUsers() {
    for (size_t mod = 0; mod < mods.size(); ++mod) {
      for (const Comparison::Added& added : comparisons[mod].added) {
        const User& user = *added.user;
        const Tree tree(user);
        if (mods.size() > 1) claimName(user, printer.user({}, tree), changes.size());
        newUsers.push_back({changes.size(), added});
        changes.push_back({mod, Change::Kind::Add, user.hash, userStep(user, store), "",
                           printer.user(user, tree)});
      }
    }
  }

  ParamDefines combineDefines(const std::vector<bool>& dropped) const {
    ParamDefines defines = original.defines;
    for (const auto& [change, edit] : defineChanges) {
      if (dropped[change]) continue;
      if (!edit) return mods[changes[change].mod]->defines;
      std::vector<Param>& group = defines.group(edit->list);
      if (const size_t at = indexOf(group, edit->after.name, &Param::name); at < group.size()) {
        group[at] = edit->after;
      } else {
        defines.append(edit->list, edit->after);
      }
    }
    return defines;
  }

  // Nothing if the user is removed. Its parameters are yet to be fitted to the definitions.
  std::optional<User> combineOne(const UserMerge& merge, std::vector<bool>& dropped,
                                 const ParamDefines& defines) const {
    User user = {{}, merge.original->hash, merge.original->name, merge.original->origin};
    for (const UserSide& side : merge.sides) {
      if (side.user == nullptr && !dropped[side.firstChange]) return std::nullopt;
      if (!side.renameChange || dropped[*side.renameChange]) continue;
      user = {{},
              side.user->hash,
              side.user->name,
              merge.original->origin.value_or(merge.original->hash)};
    }
    const Tree base = treeUnder(*merge.original, original.defines, defines, store);
    static_cast<UserContent&>(user) =
        combineUser(merge, base, dropped, defines, store).tree.toUser(store);
    return user;
  }

  // A rename is inferred, and many users are alike, so edits that follow one are worth a look.
  void noteRenames(const std::vector<bool>& dropped, std::vector<std::string>& notes) const {
    for (const auto& [hash, user] : users) {
      for (const UserVersion& side : user.versions) {
        const auto editsOldName = [](const UserVersion& other) {
          return other.user != nullptr && !other.renameChange;
        };
        if (!side.renameChange || dropped[*side.renameChange] ||
            std::ranges::none_of(user.versions, editsOldName))
          continue;
        const Change& rename = changes[*side.renameChange];
        notes.push_back(
            format("one mod has {0} in place of {1}; that is taken for a rename, so another mod's "
                   "edits to {1} are now in {0}",
                   quoted(rename.after), quoted(rename.before)));
      }
    }
  }

  Merged combine(std::vector<bool> dropped) const {
    Database merged = {original.module, combineDefines(dropped)};
    // A mod that drops a definition means to drop the original's uses of it, but not another mod's.
    Conformer intended(merged.defines, store);
    Conformer conformer(merged.defines, store);
    for (const User& user : original.users) {
      if (const auto found = users.find(user.hash); found == users.end()) {
        merged.users.push_back(user);
        if (!defineChanges.empty()) intended.conform(merged.users.back());
      } else if (std::optional<User> combined =
                     combineOne(align(found->second), dropped, merged.defines)) {
        conformer.conform(merged.users.emplace_back(std::move(*combined)));
      }
    }

    std::map<uint32_t, User> added;
    for (const auto& [change, one] : newUsers) {
      if (dropped[change]) continue;
      User& user = added.try_emplace(one.user->hash, *one.user).first->second;
      if (!user.name) user.name = one.user->name;
      user.origin = one.copyOf != nullptr ? std::optional(one.copyOf->hash) : std::nullopt;
    }
    for (auto& [hash, user] : added) conformer.conform(merged.users.emplace_back(std::move(user)));
    Merged result = {std::move(merged), conformer.losses()};
    noteRenames(dropped, result.notes);
    return result;
  }

  const Database& original;
  std::vector<const Database*> mods;
  Store& store;
  NodePrinter printer;
  std::vector<Comparison> comparisons;

  std::vector<Change> changes;
  std::vector<DefineChange> defineChanges;
  std::map<uint32_t, ChangedUser> users;
  std::vector<NewUser> newUsers;
  Claims claims;  // on definitions and on the names of users
  std::vector<Conflict> conflicts;
};

Merge::Merge(const Database& original, std::vector<const Database*> mods, Store& store)
    : state_(std::make_unique<State>(original, std::move(mods), store)) {}

Merge::~Merge() = default;

const std::vector<Change>& Merge::changes() const { return state_->changes; }
const std::vector<Conflict>& Merge::conflicts() const { return state_->conflicts; }

std::vector<size_t> Merge::prefer(bool last) const {
  std::vector<size_t> choices;
  for (const Conflict& conflict : conflicts()) {
    const auto latest = std::ranges::max_element(
        conflict.sides, {}, [](const Conflict::Side& side) { return side.mods.back(); });
    choices.push_back(last ? static_cast<size_t>(latest - conflict.sides.begin()) : 0);
  }
  return choices;
}

Merged Merge::combine(std::span<const size_t> choices) const {
  std::vector<bool> dropped(changes().size());
  for (size_t c = 0; c < conflicts().size(); ++c) {
    const std::vector<Conflict::Side>& sides = conflicts()[c].sides;
    const Conflict::Side& chosen = sides[choices[c]];
    for (const Conflict::Side& side : sides) {
      for (const size_t change : side.changes) {
        if (!contains(chosen.mods, changes()[change].mod)) dropped[change] = true;
      }
    }
  }
  return state_->combine(std::move(dropped));
}

Merged Merge::without(size_t change) const {
  std::vector<bool> dropped(changes().size());
  dropped[change] = true;
  return state_->combine(std::move(dropped));
}

}  // namespace lw::xlink
