#include <algorithm>

#include "base/format.h"
#include "features/references/by_format.h"
#include "formats/xlink/edit/fields.h"
#include "formats/xlink/file/database_model.h"

namespace lw::references {
namespace {

Kind userKindOf(const xlink::Database& database) {
  return database.module == xlink::Module::ELink ? Kind::ELinkUser : Kind::SLinkUser;
}

std::optional<Thing> thingInParameter(const xlink::Param& param, xlink::Module module,
                                      const xlink::Store& store) {
  if (param.kind != xlink::ValueKind::String) return std::nullopt;
  const std::string_view value = store[param.string()];
  if (value.empty() || value == kSilence) return std::nullopt;
  if (store[param.name] == kGroupParameter) return Thing{Kind::Group, std::string(value)};
  if (store[param.name] != kAssetParameter) return std::nullopt;
  return Thing{module == xlink::Module::ELink ? Kind::Effect : Kind::Sound, std::string(value)};
}

template <typename User, typename Visit>
void forEachParameterSet(User& user, const Visit& visit) {
  visit(user.params);
  for (auto& table : user.tables) visit(table.params);
}

// By their hashes, the names among `things` that users of this database may have.
HashMap<uint32_t, std::string> userNamesAmong(const xlink::DatabaseModel& model,
                                              std::span<const Thing> things) {
  HashMap<uint32_t, std::string> names;
  for (const Thing& thing : things) {
    if (thing.kind != userKindOf(model.database())) continue;
    if (const auto hash = xlink::hashName(thing.name, model.layout().encoding))
      names.emplace(*hash, thing.name);
  }
  return names;
}

}  // namespace

std::vector<Reference> listInDatabase(const xlink::DatabaseModel& model, const Wanted& wanted,
                                      std::span<const Thing> known) {
  const xlink::Database& database = model.database();
  const xlink::Store& store = model.store();
  const HashMap<uint32_t, std::string> names = userNamesAmong(model, known);
  const auto wantedIn = [&](const xlink::Param& param) {
    std::optional<Thing> thing = thingInParameter(param, database.module, store);
    return thing && wanted(*thing, Role::Use) ? thing : std::nullopt;
  };

  std::vector<Reference> found;
  for (const xlink::User& user : database.users) {
    const auto lent = names.find(user.hash);
    const std::string name = lent != names.end() ? lent->second : displayName(user, store);
    const std::string step = userStep(user, store);
    if (Thing self = {userKindOf(database), name}; wanted(self, Role::Definition))
      found.push_back({std::move(self), Role::Definition, false, name, step, name});

    bool hasAny = false;
    forEachParameterSet(user, [&](xlink::SetId set) {
      for (const xlink::Param& param : store[set]) hasAny = hasAny || wantedIn(param);
    });
    if (!hasAny) continue;
    const xlink::Tree tree(user);
    tree.walk(xlink::kUserNode, [&](xlink::NodeId id) {
      if (isTrigger(tree[id].kind)) return;
      for (const xlink::Param& param : store[tree[id].params()]) {
        const std::optional<Thing> thing = wantedIn(param);
        if (!thing) continue;
        found.push_back({*thing, Role::Use, false, thing->name,
                         format("{}{}:{}", step, pathWithin(tree, id, store),
                                fieldText(xlink::NodeField{nullptr, param.name}, store)),
                         name});
      }
    });
  }
  return found;
}

Redirected redirectDatabase(const xlink::DatabaseModel& model, const Renames& renames,
                            Reach reach) {
  std::vector<Thing> things;
  for (const auto& entry : renames) things.push_back(entry.first);
  const auto changes = [&](const Thing& thing, Role role) {
    return newNameOf(thing, role, renames, reach) != nullptr;
  };
  Redirected result = {model.shared_from_this()};
  for (Reference& one : listInDatabase(model, changes, things)) {
    result.changes.push_back(
        {.kind = one.role == Role::Use ? Change::Kind::Set : Change::Kind::Rename,
         .path = std::move(one.path),
         .before = std::move(one.spelling),
         .after = renames.at(one.thing)});
  }
  if (result.changes.empty()) return result;

  xlink::Database database = model.database();
  xlink::Store& store = model.store();
  const HashMap<uint32_t, std::string> names = userNamesAmong(model, things);
  for (xlink::User& user : database.users) {
    forEachParameterSet(user, [&](xlink::SetId& set) {
      std::vector<xlink::Param> params(store[set].begin(), store[set].end());
      for (xlink::Param& param : params) {
        const std::optional<Thing> thing = thingInParameter(param, database.module, store);
        if (thing && changes(*thing, Role::Use))
          param.data = static_cast<uint32_t>(store.intern(renames.at(*thing)));
      }
      set = store.intern(params);
    });
    const auto old = names.find(user.hash);
    if (old == names.end() || !changes({userKindOf(database), old->second}, Role::Definition))
      continue;
    const std::string& name = renames.at({userKindOf(database), old->second});
    const std::optional<uint32_t> hash = xlink::hashName(name, model.layout().encoding);
    if (!hash) throw Error(format("this database cannot hold the name {}", quoted(name)));
    if (std::ranges::count(database.users, *hash, &xlink::User::hash) != 0)
      throw Error(format("there is a user {} already", quoted(name)));
    user.origin = user.origin.value_or(user.hash);
    user.countSource = xlink::CountSource::Assigned;  // it reads what it did
    user.hash = *hash;
    user.name = store.intern(name);
  }
  Edited edited = model.editedInto(std::move(database), model.database(), {});
  result.model = std::move(edited.model);
  result.warnings = std::move(edited.warnings);
  return result;
}

}  // namespace lw::references
