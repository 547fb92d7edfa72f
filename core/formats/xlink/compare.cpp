#include "formats/xlink/compare.h"

#include <algorithm>
#include <numeric>

#include "formats/xlink/parts.h"

namespace lw::xlink {
namespace {

SetId asShown(SetId set, Store& store) {
  std::vector<Param> params(store[set].begin(), store[set].end());
  for (Param& param : params) {
    if (param.kind != ValueKind::Curve) continue;
    Curve curve = store.curves[param.data];
    if (curve.property.scope == Scope::Global) curve.update = CurveUpdate::Global;
    param.data = store.curves.intern(std::move(curve));
  }
  return store.intern(params);
}

// A binary shows every global curve as Global, and a start frame only in a frame window.
UserContent asShown(UserContent user, Store& store) {
  user.params = asShown(user.params, store);
  for (CallTable& table : user.tables) table.params = asShown(table.params, store);
  forEachTrigger(user, [&](Trigger& trigger, Part, const Property*) {
    trigger.overwrites = asShown(trigger.overwrites, store);
    if (trigger.type != TriggerType::FrameWindow) trigger.start = 0;
  });
  return user;
}

template <typename Same>
std::optional<std::string> findDifference(const Database& a, const Database& b, Same same) {
  if (a.module != b.module) return "the module";
  if (a.defines != b.defines) return "the parameter definitions";
  if (a.users.size() != b.users.size()) return "the number of users";
  const std::vector<size_t> aOrder = orderByHash(a.users);
  const std::vector<size_t> bOrder = orderByHash(b.users);
  for (size_t i = 0; i < aOrder.size(); ++i) {
    const User& left = a.users[aOrder[i]];
    const User& right = b.users[bOrder[i]];
    if (left.hash != right.hash || !same(left, right)) return "user " + hashText(left.hash);
  }
  return std::nullopt;
}

}  // namespace

std::vector<size_t> orderByHash(std::span<const User> users) {
  std::vector<size_t> order(users.size());
  std::iota(order.begin(), order.end(), size_t{0});
  std::ranges::stable_sort(order, {}, [&](size_t i) { return users[i].hash; });
  return order;
}

bool sameContent(const Database& a, const Database& b) {
  return !findDifference(a, b, [](const User& x, const User& y) { return sameContent(x, y); });
}

std::optional<std::string> findReadBackDifference(const Database& written, const Database& read,
                                                  Store& store) {
  return findDifference(written, read, [&](const User& before, const User& after) {
    return sameContent(before, after) || sameContent(asShown(before, store), after);
  });
}

}  // namespace lw::xlink
