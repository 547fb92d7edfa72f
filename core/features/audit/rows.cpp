#include "features/audit/rows.h"

#include "base/format.h"
#include "formats/byml/edit/path.h"
#include "formats/byml/file/byml_model.h"
#include "formats/byml/tables/rules.h"
#include "game/reference_rules.h"

namespace lw::audit {
namespace {

using RowsByKey = HashMap<std::string, std::vector<byml::Value>>;

RowsByKey groupRows(byml::Value table, std::string_view field) {
  RowsByKey rows;
  for (const byml::Value row : table) {
    if (const byml::Value key = row.find(field)) rows[byml::edit::shownName(key)].push_back(row);
  }
  return rows;
}

void reportRepeated(Overlay& overlay, const std::string& path, std::string_view field,
                    const std::string& key, std::span<const byml::Value> rows) {
  Finding finding = {{Severity::Warning, overlay.shown(path),
                      lw::format("there are {} rows {}, and the game may find either; keep one",
                                 rows.size(), lw::quoted(key))},
                     "row-repeated",
                     {},
                     path,
                     key};
  if (rows.size() == 2 && field == references::kRowKey && byml::sameValue(rows[0], rows[1])) {
    finding.fix = {
        lw::format("remove the second row {}", lw::quoted(key)),
        {{Mend::Kind::Edit, path, lw::format("{{remove: {}}}", yamlString(rowPath(key) + "~n2"))}}};
  }
  overlay.report(std::move(finding));
}

void checkKeys(Overlay& overlay, const std::string& path, byml::Value table, byml::Value original) {
  const std::string_view field = byml::ruleOf(table, path).key.field;
  if (table.type() != byml::Type::Array || field.empty()) return;
  const RowsByKey now = groupRows(table, field);
  const RowsByKey before = groupRows(original, field);
  for (const auto& [key, rows] : now) {
    const auto had = before.find(key);
    if (rows.size() > (had != before.end() ? had->second.size() : 1))
      reportRepeated(overlay, path, field, key, rows);
  }
  if (!fileNameOf(path).substr(0, fileNameOf(path).find('.')).ends_with("ActorInfo")) return;
  for (const auto& [key, rows] : before) {
    if (now.contains(key)) continue;
    overlay.report({{Severity::Warning, overlay.shown(path),
                     lw::format("the game's row {} is gone, so that actor may not appear or work; "
                                "if this table is from an older game, make the change again in "
                                "the game's own",
                                lw::quoted(key))},
                    "row-missing",
                    {},
                    path,
                    key});
  }
}

}  // namespace

std::string rowPath(std::string_view key) {
  byml::Document scratch;
  return "/" +
         byml::edit::itemStep({references::kRowKey}, scratch.add(scratch.string(key)), {}, true);
}

void checkRows(Overlay& overlay, const std::string& path, const Versions& table) {
  const auto* own = dynamic_cast<const byml::BymlModel*>(table.modded.get());
  const auto* theirs = dynamic_cast<const byml::BymlModel*>(table.original.get());
  if (own == nullptr) return;
  checkKeys(overlay, path, own->root(), theirs != nullptr ? theirs->root() : byml::Value());
  if (!own->tidied() || (theirs != nullptr && theirs->tidied())) return;
  const bool isList = own->root().type() == byml::Type::Array;
  overlay.report(
      {{Severity::Warning, overlay.shown(path),
        isList ? "the rows are out of order, so the game may not find some; sort them by their keys"
               : "the rows are out of order, or what is worked out from them is stale, so the game "
                 "may not find some; sort them, and work that out again"},
       "row-order",
       Fix{"sort the rows of " + std::string(fileNameOf(path)), {{Mend::Kind::Sort, path}}}});
}

}  // namespace lw::audit
