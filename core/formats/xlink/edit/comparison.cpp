#include "formats/xlink/edit/comparison.h"

#include <algorithm>

#include "formats/xlink/compare.h"
#include "formats/xlink/edit/origin.h"
#include "formats/xlink/global_count.h"
#include "formats/xlink/words.h"

namespace lw::xlink {
namespace {

std::optional<std::vector<DefineEdit>> listDefineEdits(const ParamDefines& before,
                                                       const ParamDefines& after) {
  std::vector<DefineEdit> edits;
  for (size_t list = 0; list < words::kDefineLists.size(); ++list) {
    const std::span<const Param> old = before.list(list);
    const std::span<const Param> now = after.list(list);
    if (now.size() < old.size()) return std::nullopt;
    for (size_t i = 0; i < now.size(); ++i) {
      if (i >= old.size()) {
        edits.push_back({list, std::nullopt, now[i]});
      } else if (old[i].name != now[i].name || old[i].kind != now[i].kind) {
        return std::nullopt;
      } else if (old[i] != now[i]) {
        edits.push_back({list, old[i], now[i]});
      }
    }
  }
  return edits;
}

HashMap<uint32_t, const User*> byHash(const Database& database) {
  HashMap<uint32_t, const User*> users(database.users.size());
  for (const User& user : database.users) users.emplace(user.hash, &user);
  return users;
}

}  // namespace

Comparison::Comparison(const Database& before, const Database& after, Store& store) {
  const auto edits = listDefineEdits(before.defines, after.defines);
  replacesDefines = !edits;
  if (edits) defineEdits = *edits;

  const HashMap<uint32_t, const User*> had = byHash(before);
  HashMap<uint32_t, const User*> successors = byHash(after);
  const auto isGone = [&](const User& user) { return !successors.contains(user.hash); };
  const auto uncounted = [&](const User& user, Lineage lineage) -> const User* {
    std::optional<User> plain = withFormerCount(user, lineage, store);
    if (!plain) return &user;
    return recounted.emplace(user.hash, std::make_shared<const User>(std::move(*plain)))
        .first->second.get();
  };
  OriginFinder origins(before.users, isGone);
  for (const size_t index : orderByHash(after.users)) {
    const User& user = after.users[index];
    if (had.contains(user.hash)) continue;
    const User* origin = origins.find(user);
    if (origin != nullptr && isGone(*origin)) {
      successors.emplace(origin->hash, &user);
    } else {
      added.push_back({uncounted(user, {origin, true}), origin});
    }
  }

  Conformer conformer(after.defines, store);
  const bool sameDefines = before.defines == after.defines;
  for (const size_t index : orderByHash(before.users)) {
    const User& user = before.users[index];
    const auto found = successors.find(user.hash);
    const User* successor =
        found != successors.end() ? uncounted(*found->second, {&user}) : nullptr;
    const auto unchanged = [&] {
      if (sameDefines) return sameContent(user, *successor);
      UserContent fitted = user;
      conformer.conform(fitted);
      return sameContent(fitted, *successor);
    };
    if (successor == nullptr || successor->hash != user.hash || !unchanged()) {
      changed.push_back({&user, successor});
    }
  }
}

Tree treeUnder(const User& user, const ParamDefines& own, const ParamDefines& defines,
               Store& store) {
  Tree tree(user);
  if (own != defines) Conformer(defines, store).conform(tree);
  return tree;
}

}  // namespace lw::xlink
