#include "features/search/yaml_places.h"

#include "formats/byml/edit/select.h"
#include "formats/byml/tables/tag_table.h"
#include "formats/byml/yaml/parser.h"

namespace lw::search {
namespace {

Span linesOfEntry(std::string_view text, const byml::Place& place) {
  const size_t start = text.rfind('\n', place.key.offset) + 1;
  const size_t last = std::max<size_t>(place.key.end(), place.value.end());
  const size_t end = std::min(text.find('\n', last), text.size());
  return {static_cast<uint32_t>(start), static_cast<uint32_t>(end - start)};
}

void addTableRows(std::string_view text, const byml::ParsedYaml& parsed, byml::Value container,
                  const byml::TableRule& rule, const std::string& prefix,
                  std::vector<TableRow>& rows) {
  if (rule.isDerived || parsed.placeOf(container).style != byml::Style::Block) return;
  const bool isList = container.type() == byml::Type::Array;
  if (isList ? static_cast<bool>(rule.key) : rule.name == byml::kActorTags) {
    for (const byml::Value row : container) {
      const byml::Value field = isList ? row.find(rule.key.field) : byml::Value();
      const bool isNamed = field && byml::canIdentify(field.type());
      const std::string name = isNamed ? byml::edit::shownName(field) : std::string(row.key());
      rows.push_back({prefix + name, linesOfEntry(text, parsed.placeOf(row))});
    }
  } else if (!isList && rule.childCount > 0) {
    // Only GameDataList has lists so deep, and they differ in the type of their flags.
    const bool isInner = !rule.name.empty();
    for (const byml::Value part : container) {
      addTableRows(text, parsed, part, rule.under(part.key()),
                   isInner ? std::string(part.key()) + "/" : "", rows);
    }
  }
}

}  // namespace

Span placeInYaml(std::string_view text, std::string_view fileName, std::string_view path) {
  const byml::ParsedYaml parsed = byml::parseYaml(text);
  const byml::Value root = parsed.document.root();
  byml::edit::Draft top(root, byml::ruleOf(root, fileName));
  const byml::Value value = byml::edit::follow(top, byml::edit::parsePath(path)).last->value();
  const byml::Place& place = parsed.placeOf(value);
  return byml::isContainer(value.type()) && place.key.length > 0 ? place.key : place.value;
}

std::vector<TableRow> rowsInYaml(std::string_view text, std::string_view fileName) {
  const byml::ParsedYaml parsed = byml::parseYaml(text);
  const byml::Value root = parsed.document.root();
  std::vector<TableRow> rows;
  addTableRows(text, parsed, root, byml::ruleOf(root, fileName), "", rows);
  return rows;
}

}  // namespace lw::search
