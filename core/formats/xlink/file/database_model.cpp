// Reading, printing and building.

#include "formats/xlink/file/database_model.h"

#include <algorithm>

#include "base/advice.h"
#include "base/format.h"
#include "base/spelling.h"
#include "formats/xlink/binary/writer.h"
#include "formats/xlink/compare.h"
#include "formats/xlink/edit/origin.h"
#include "formats/xlink/pages/pages.h"
#include "formats/xlink/text/printer.h"

namespace lw::xlink {

DatabaseModel::DatabaseModel(const DatabaseFormat& format, std::string name,
                             std::shared_ptr<Baseline> baseline)
    : Model(format, name), aim_{baseline, std::move(name)}, baseline_(std::move(baseline)) {}

DatabaseModel::DatabaseModel(const DatabaseFormat& format, TextFile text, Aim aim)
    : Model(format, text.name), aim_(std::move(aim)), text_(std::move(text)) {}

DatabaseModel::DatabaseModel(const DatabaseFormat& format, std::string name, Database database,
                             Aim aim)
    : Model(format, std::move(name)), aim_(std::move(aim)), edited_(std::move(database)) {}

const DatabaseModel& DatabaseModel::of(const Model& model) {
  if (const auto* database = dynamic_cast<const DatabaseModel*>(&model)) return *database;
  throw InvalidFile(model.name(), Error(lw::format("this is not an XLink database: it is {}",
                                                   model.format().naming().noun)));
}

const DatabaseFormat& DatabaseModel::xlinkFormat() const {
  return dynamic_cast<const DatabaseFormat&>(format());
}

const Database& DatabaseModel::database() const {
  if (baseline_) return baseline_->database;
  return edited_ ? *edited_ : parsed().database;
}

const DatabaseModel::Parse& DatabaseModel::parsed() const {
  if (parse_) return *parse_;
  const std::string& text = text_.value().text;
  ParsedText read = parseText(text, store(), {aim_.encoding(), aim_.baseDatabase()});
  const Span moduleType = read.moduleType.value_or(Span{});
  aim_.requireModule(read.database.module,
                     problemsInText(name(), text, {{Severity::Error, moduleType, {}}}).front());

  Parse parse = {std::move(read.database), std::move(read.users), std::move(read.diagnostics),
                 std::move(read.notices)};
  parse.isFragment = read.isFragment();
  if (parse.isFragment && aim_.base == nullptr && countErrors(parse.diagnostics) == 0) {
    parse.diagnostics.push_back({Severity::Error,
                                 {},
                                 lw::format("{}; {}", kFragmentNeedsBase,
                                            advice("give it with --base", "open that first"))});
  }
  parse.definesAreWhole =
      !parse.isFragment && std::ranges::none_of(parse.diagnostics, [&](const Diagnostic& one) {
        return one.severity == Severity::Error &&
               one.span.offset < read.defineSections.back().end();
      });
  if (!parse.isFragment) parse.definesAt = read.defineSections.front().offset;
  if (aim_.base != nullptr) {
    if (parse.isFragment) layOverBase(parse);
    inferOrigins(parse.database.users, aim_.base->database.users);
  }
  return parse_.emplace(std::move(parse));
}

// A fragment's users replace those of the base, in their places, or follow them.
void DatabaseModel::layOverBase(Parse& fragment) const {
  Database whole = aim_.base->database;
  rehashUsers(whole.users, aim_.encoding(), store());
  std::vector<UserSource> sources(whole.users.size());
  HashMap<uint32_t, size_t> unreplaced;
  for (size_t i = 0; i < whole.users.size(); ++i) unreplaced.emplace(whole.users[i].hash, i);
  for (size_t i = 0; i < fragment.database.users.size(); ++i) {
    User& user = fragment.database.users[i];
    size_t at = whole.users.size();
    if (const auto found = unreplaced.find(user.hash); found != unreplaced.end()) {
      at = found->second;
      unreplaced.erase(found);
      if (!user.name) user.name = whole.users[at].name;
    } else {
      whole.users.emplace_back();
      sources.emplace_back();
    }
    whole.users[at] = std::move(user);
    sources[at] = std::move(fragment.sources[i]);
  }
  fragment.database = std::move(whole);
  fragment.sources = std::move(sources);
}

const Database& DatabaseModel::databaseIn(Encoding encoding, std::optional<Database>& room) const {
  if (encoding == aim_.encoding()) return database();
  rehashUsers(room.emplace(database()).users, encoding, store());
  return *room;
}

// A target that says nothing leaves a database as it is.
Aim DatabaseModel::aimFor(const Target& target) const {
  Aim aim = Aim::of(target);
  if (aim.base != nullptr) return aim;
  if (aim.edition == Edition() && !aim.example) return aim_;
  aim.base = aim_.base;
  aim.baseName = aim_.baseName;
  return aim;
}

std::optional<ByteView> DatabaseModel::binary() const {
  return baseline_ ? std::optional<ByteView>(baseline_->bytes) : std::nullopt;
}

Variant DatabaseModel::variant(const Target& target) const {
  const Format built = aimFor(target).format(database().module);
  return {std::string(moduleName(built.module)), built.version, built.order};
}

// A binary's users have been given their names already.
const Database& DatabaseModel::named(std::optional<Database>& room) const {
  if (baseline_ || std::ranges::all_of(database().users,
                                       [](const User& user) { return user.name.has_value(); })) {
    return database();
  }
  xlinkFormat().applyNames(room.emplace(database()).users, aim_.encoding());
  return *room;
}

User DatabaseModel::findUser(std::string_view userName) const {
  const std::vector<User>& users = database().users;
  for (const uint32_t hash : hashesFor(userName, aim_.encoding())) {
    const auto found = std::ranges::find(users, hash, &User::hash);
    if (found == users.end()) continue;
    User user = *found;
    xlinkFormat().applyNames({&user, 1}, aim_.encoding());
    if (hashName(userName, aim_.encoding()) == hash) user.name = store().intern(userName);
    return user;
  }
  std::vector<std::string_view> names;
  for (const User& user : users) {
    if (user.name) names.push_back(store()[*user.name]);
  }
  throw InvalidFile(name(), Error(lw::format("there is no user {}{}", lw::quoted(userName),
                                             didYouMean(userName, names))));
}

void DatabaseModel::print(const TextStyle& style, const TextWriter& write) const {
  std::optional<Database> room;
  if (!style.only.empty()) {
    std::vector<User>& chosen = room.emplace(Database{database().module}).users;
    for (const std::string& userName : style.only) {
      User user = findUser(userName);
      if (std::ranges::count(chosen, user.hash, &User::hash) == 0)
        chosen.push_back(std::move(user));
    }
  } else if (edited_) {
    std::ranges::stable_sort(room.emplace(*edited_).users, {}, &User::hash);
  }
  printDatabase(room ? *room : named(room), store(), {style.braces, !style.only.empty()}, write);
}

Bytes DatabaseModel::build(const Target& target) const {
  const Aim aim = aimFor(target);
  return write(aim.format(database().module), aim.base.get());
}

Bytes DatabaseModel::write(const Format& built, const Baseline* base) const {
  std::optional<Database> room;
  const Database& content = databaseIn(built.encoding, room);
  if (base != nullptr && base->format == built && sameContent(content, base->database)) {
    return base->bytes;
  }
  try {
    return writeVerified(content, built, base, store());
  } catch (const UnwritableUser& error) {
    throw InvalidFile({place({.part = error.part, .message = error.what()}, error.user)});
  } catch (const Error& error) {
    throw InvalidFile(name(), error);
  }
}

bool DatabaseModel::means(const Model& other) const {
  std::optional<Database> room;
  return sameContent(database(), of(other).databaseIn(aim_.encoding(), room));
}

bool DatabaseModel::resembles(const Model& other) const {
  const Database& theirs = of(other).database();
  return (text_ && parsed().isFragment) || database().defines == theirs.defines ||
         2 * countLostUsers(theirs, database()) < theirs.users.size();
}

ModelPtr DatabaseModel::emptied() const {
  return std::make_shared<DatabaseModel>(xlinkFormat(), name(),
                                         Database{database().module, database().defines}, aim_);
}

std::unique_ptr<Editor> DatabaseModel::edit(const Target& target) const {
  return std::make_unique<Pages>(std::static_pointer_cast<const DatabaseModel>(shared_from_this()),
                                 aimFor(target));
}

}  // namespace lw::xlink
