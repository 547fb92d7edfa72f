// What `xlink info` says of a database.

#include <algorithm>

#include "base/format.h"
#include "base/version.h"
#include "formats/xlink/binary/writer.h"
#include "formats/xlink/file/database_model.h"

namespace lw::xlink {
namespace {

void addLayout(std::vector<Fact>& facts, const Format& format) {
  const std::string generation(1, static_cast<char>('A' + static_cast<int>(format.generation)));
  facts.push_back({"version",
                   lw::format("{} (generation {})", format.version, generation),
                   {{"version", uint64_t{format.version}}, {"generation", generation}}});
  const std::string order(orderName(format.order));
  facts.push_back({"platform",
                   lw::format("{} ({}-endian)", platformOf(format.order).title, order),
                   {{"byteOrder", order}}});
  const std::string encoding(encodingName(format.encoding));
  facts.push_back({"strings", encoding, {{"encoding", encoding}}});
  std::vector<std::string> family;
  for (const Game* game : gamesOf(format)) family.emplace_back(game->codeName);
  facts.push_back({"games", "one of " + joined(family), {{"games", family}}});
}

// Whether our writer, with no shortcut, gives the file's own bytes. This one line says all we need
// to know about a game whose files we have not seen.
Fact tryRebuild(const Baseline& baseline, Store& store) {
  std::string outcome = "exact";
  try {
    const Bytes again = writeVerified(baseline.database, baseline.format, &baseline, store);
    if (again != baseline.bytes) {
      outcome = lw::format(
          "same meaning, other bytes from {:#x}, {} in all; saving an edit will tidy the layout",
          std::ranges::mismatch(again, baseline.bytes).in1 - again.begin(), again.size());
    }
  } catch (const Error& error) {
    outcome = lw::format("failed: {}", error.what());
  }
  const Format& format = baseline.format;
  const std::string report =
      lw::format("{} [{} {}, {}, {} bytes, xlink {}]", outcome, moduleName(format.module),
                 format.version, platformOf(format.order).title, baseline.bytes.size(), version());
  return {"rebuild", report, {{"rebuildsExactly", outcome == "exact"}, {"rebuild", report}}};
}

}  // namespace

std::vector<Fact> DatabaseModel::facts() const {
  const std::string module(moduleName(database().module));
  const std::string kind = baseline_ ? "binary" : "text";
  std::vector<Fact> facts = {
      {"kind",
       lw::format("{} ({}), {}", module, database().module == Module::ELink ? "effects" : "sounds",
                  kind),
       {{"module", module}, {"kind", kind}}}};
  if (baseline_) {
    addLayout(facts, baseline_->format);
    facts.push_back({std::string(kWrappingFacts)});
  }

  const uint64_t users = database().users.size();
  uint64_t named = 0;
  uint64_t tables = 0;
  uint64_t triggers = 0;
  for (const User& user : database().users) {
    named += user.name ? 1 : 0;
    tables += user.tables.size();
    forEachTrigger(user, [&](const auto&...) { ++triggers; });
  }
  facts.push_back({"users",
                   lw::format("{} ({} named)", users, named),
                   {{"users", users}, {"namedUsers", named}}});
  facts.push_back({"call tables", std::to_string(tables), {{"callTables", tables}}});
  facts.push_back({"triggers", std::to_string(triggers), {{"triggers", triggers}}});
  if (baseline_) facts.push_back(tryRebuild(*baseline_, store()));
  return facts;
}

}  // namespace lw::xlink
