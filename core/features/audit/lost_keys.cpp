#include "base/format.h"
#include "features/audit/banks.h"
#include "formats/xlink/parts.h"

namespace lw::audit {
namespace {

std::set<std::string_view> keysOf(const xlink::User& user, const xlink::Store& store) {
  std::set<std::string_view> keys;
  xlink::forEachChild(user.tables, xlink::kNone,
                      [&](uint32_t index) { keys.insert(store[user.tables[index].key]); });
  return keys;
}

}  // namespace

const xlink::DatabaseModel* openDatabase(Overlay& overlay, const Medium& medium, Side side) {
  return dynamic_cast<const xlink::DatabaseModel*>(
      overlay.open(overlay.find(std::string(medium.database)), side).get());
}

void checkLostKeys(Overlay& overlay, const Medium& medium) {
  const std::string& path = overlay.find(std::string(medium.database));
  if (!overlay.changed().contains(path)) return;
  const xlink::DatabaseModel* now = openDatabase(overlay, medium, Side::Modded);
  const xlink::DatabaseModel* before = openDatabase(overlay, medium, Side::Game);
  if (now == nullptr || before == nullptr) return;
  const xlink::Store& store = now->store();
  HashMap<uint32_t, const xlink::User*> users;
  for (const xlink::User& user : now->database().users) users.emplace(user.hash, &user);
  // The database's own check counts the users of a whole file that loses several.
  const Recipe* recipe = overlay.recipeOf(path);
  const bool isCounted = recipe != nullptr && recipe->patches.empty() &&
                         xlink::countLostUsers(before->database(), now->database()) > 1;

  for (const xlink::User& theirs : before->database().users) {
    const std::string name = xlink::displayName(theirs, store);
    const auto warn = [&](std::string_view rule, std::string_view lack) {
      overlay.report({{Severity::Warning, overlay.shown(path),
                       lw::format("{}, so where the game asks for that there would be no {}; put "
                                  "it back, with the asset @Blank if that is meant",
                                  lack, medium.asset)},
                      std::string(rule),
                      {},
                      path,
                      name});
    };
    const auto own = users.find(theirs.hash);
    if (own == users.end()) {
      if (!isCounted) warn("user-lost", lw::format("the game's user {} is gone", lw::quoted(name)));
      continue;
    }
    if (own->second->tables == theirs.tables) continue;
    const std::set<std::string_view> kept = keysOf(*own->second, store);
    std::vector<std::string> lost;
    for (const std::string_view key : keysOf(theirs, store)) {
      if (!kept.contains(key)) lost.push_back(lw::quoted(key));
    }
    if (lost.empty()) continue;
    warn("key-lost", lw::format("the user {} lacks the game's {} {}", lw::quoted(name),
                                lost.size() == 1 ? "key" : "keys", joined(lost, 3)));
  }
}

}  // namespace lw::audit
