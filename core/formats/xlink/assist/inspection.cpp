#include "formats/xlink/assist/inspection.h"

#include <cmath>

#include "base/format.h"
#include "base/index_of.h"
#include "formats/xlink/known_values.h"
#include "formats/xlink/text/literals.h"
#include "formats/xlink/words.h"

namespace lw::xlink::assist {
namespace {

FieldType typeOfParam(const Param& define, const KnownValues& known) {
  if (!known.values.empty()) return known.flags ? FieldType::Flags : FieldType::Choice;
  switch (define.kind) {
    case ValueKind::Int: return FieldType::Int;
    case ValueKind::Float: return FieldType::Float;
    case ValueKind::Bool: return FieldType::Bool;
    case ValueKind::String: return FieldType::String;
    default: return FieldType::Code;
  }
}

class Inspector {
 public:
  Inspector(const Syntax& syntax, const Item* cursor, const Context& context)
      : syntax_(syntax), cursor_(cursor), context_(context) {}

  std::optional<Inspection> inspect() {
    for (const Item* item = cursor_; item != nullptr; item = syntax_.parent(*item)) {
      std::optional<OutlineItem> outline = describeItem(syntax_, *item);
      if (!outline || outline->kind == OutlineKind::Section) continue;
      out_.item = item;
      out_.outline = std::move(*outline);
      describe(*item);
      return std::move(out_);
    }
    return std::nullopt;
  }

 private:
  void describe(const Item& item) {
    const WordInfo info = describeItemsOf(item.in);
    out_.outline.detail = info.word;
    out_.help = info.help;
    if (item.in == List::Page) {
      addParams("Parameters", "UserParams", syntax_.child(item, "UserParams"), List::UserParams);
      addGroup("User", fields(item, ""));
    } else if (holdsTriggers(item.in)) {
      out_.outline.title = syntax_.word(item.name);
      addGroup("Trigger", fields(item, ""));
      addParams("Overwrites", "OverwriteParams", syntax_.child(item, "OverwriteParams"),
                List::TriggerParams);
    } else if (item.in == List::Tables) {
      describeCallTable(item);
    }
  }

  void describeCallTable(const Item& table) {
    const Item* execute = syntax_.child(table, "Execute");
    const std::optional<Body> body = syntax_.bodyOf(execute);
    if (body) {
      out_.outline.detail = spell(syntax_, execute->value, execute->headingEnd);
      out_.help = bodyWords()[static_cast<size_t>(*body)].help;
    }
    if (body == Body::Asset) addParams("Parameters", "Execute", execute, List::AssetParams);
    std::vector<Field> own = fields(table, "");
    std::erase_if(own, [&](const Field& field) {
      return field.name == "@Unknown" && !field.value && !(body && hasSubject(*body));
    });
    if (table.name > table.first + 1 && syntax_.kind(table.name - 1) == TokenKind::Arrow) {
      own.insert(own.begin(), selection(table));
    }
    addGroup("Call table", std::move(own));
  }

  Field selection(const Item& table) const {
    const bool weight = table.name == table.first + 2;
    return {.id = std::string(kSelectionId),
            .name = weight ? "Weight" : "Case",
            .type = weight ? FieldType::Float : FieldType::Code,
            .value = spell(syntax_, table.first, table.name - 1),
            .help = weight ? "Its chance is this over the sum of its container's weights."
                           : "When its container chooses it.",
            .span = syntax_.span(table.first, table.name - 1),
            .item = &table};
  }

  void addGroup(std::string_view title, std::vector<Field> fields) {
    if (!fields.empty()) out_.groups.push_back({title, std::move(fields)});
  }

  Field begin(const Item* holder, List list, std::string_view prefix, std::string_view name) {
    Field field = {.id = format("{}{}{}", prefix, prefix.empty() ? "" : ":", name),
                   .name = std::string(name),
                   .item = holder != nullptr ? syntax_.child(*holder, name) : nullptr,
                   .holder = holder,
                   .list = list};
    const Item* item = field.item;
    if (item == nullptr) return field;
    if (item->first <= cursor_->first && cursor_->first < item->end) out_.current = field.id;
    field.value = spell(syntax_, item->value, item->headingEnd);
    field.span = item->value != kNone ? syntax_.span(item->value, item->end) : syntax_.span(*item);
    return field;
  }

  void tidyValue(Field& field) const {
    const Item& item = *field.item;
    if (item.holds == List::Points) {
      const uint32_t first = item.headingEnd + (item.braces ? 1 : 0);
      field.value = spell(syntax_, first, item.end - (item.closed ? 1 : 0));
      return;
    }
    if (item.value == kNone || item.value + 1 != item.headingEnd) return;
    field.value = syntax_.name(item.value);
    const Literal literal = classify(*field.value);
    if (field.type == FieldType::Bool && literal.kind == LiteralKind::Bool) {
      field.value = literal.integer != 0 ? "true" : "false";
    }
    const std::optional<Float> real = realOf(*field.value);
    if (real && (field.type == FieldType::Float || field.type == FieldType::Choice)) {
      field.value = shortFloatText(*real);
    }
  }

  void addTargets(Field& field) const {
    field.type = FieldType::Choice;
    const std::optional<Guid> target =
        field.item != nullptr ? syntax_.guidAfter(field.item->target) : std::nullopt;
    for (const Item* table : syntax_.itemsIn(List::Tables)) {
      const std::optional<Guid> guid = syntax_.guidAfter(table->name);
      if (!guid || (guid != target && syntax_.containerOf(*table) != nullptr)) continue;
      field.options.push_back(
          {referenceTo(syntax_, *table), syntax_.name(table->name), "", guid == target});
    }
    if (field.value && !contains(field.options, true, &Option::active)) {
      field.options.push_back({*field.value, *field.value, "There is no such call table.", true});
    }
  }

  std::vector<Field> fields(const Item& holder, std::string_view prefix) {
    std::vector<Field> all;
    for (const FieldInfo& info : fieldsOf(holder.holds)) {
      if (info.since > context_.format.generation || info.name == "Execute" ||
          (info.type == FieldType::Block && info.holds != List::Points)) {
        continue;
      }
      Field& field = all.emplace_back(begin(&holder, holder.holds, prefix, info.name));
      field.type = info.type == FieldType::Block ? FieldType::Code : info.type;
      field.fallback = info.fallback;
      field.help = info.help;
      if (field.item != nullptr) tidyValue(field);
      const std::string effective = field.value.value_or(field.fallback.value_or(""));
      field.options = optionsFor(info.choices, effective, context_.format);
      if (info.name == "Asset") addTargets(field);
      for (uint32_t bit = 0; info.type == FieldType::Flags && bit < 8; ++bit) {
        field.options.push_back(
            {format("{}", 1U << bit), format("Bit {}", bit), "",
             (static_cast<uint32_t>(classify(effective).integer) & (1U << bit)) != 0});
      }
    }
    return all;
  }

  // Also gives the value that holds, if the text's is a valid one.
  std::optional<Param> describeParam(Field& field, const Param& define) {
    const Store& store = context_.store;
    field.type = typeOfParam(define, knownValues(field.name, define.kind,
                                                 field.list == List::UserParams, context_.format));
    field.fallback =
        field.type == FieldType::Flags ? bitsText(define.data) : valueText(define, store);
    field.help = helpFor(define, field.list, context_);
    if (field.list == List::TriggerParams) field.help += "\nLeft out, each asset keeps its own.";
    field.varies = define.kind == ValueKind::Float;
    const std::optional<Param> value =
        field.item != nullptr ? readValue(syntax_, *field.item, define, context_) : define;
    field.options =
        optionsFor(define, field.list, context_, value ? std::optional(value->data) : std::nullopt);
    if (field.item == nullptr) return value;
    field.members = fields(*field.item, field.id);
    if (!value) return value;
    field.value = valueText(*value, store);
    if (value->kind == ValueKind::Random) field.random = plot(store.randoms[value->data]);
    if (value->kind == ValueKind::Curve) field.curve = plot(store.curves[value->data], store);
    return value;
  }

  // A random or a curve stands in a swatch as its mean, or its last point.
  static float typicalValue(const Field& field, const std::optional<Param>& value,
                            const Param& define) {
    if (field.random) return static_cast<float>(field.random->summary.mean);
    if (field.curve && !field.curve->points.empty()) return field.curve->points.back().y.value();
    const float plain =
        Float{value && value->kind == ValueKind::Float ? value->data : define.data}.value();
    return std::isfinite(plain) ? plain : 0;
  }

  void addParams(std::string_view title, std::string_view section, const Item* holder, List list) {
    static constexpr auto kChannels = words::list("Red", "Green", "Blue", "Alpha");
    FieldGroup group = {title, {}, std::vector<std::string>(4), std::vector<float>(4)};
    for (const Param& define : context_.definesOf(list)) {
      Field& field =
          group.fields.emplace_back(begin(holder, list, section, context_.store[define.name]));
      const std::optional<Param> value = describeParam(field, define);
      const size_t channel = indexOf(kChannels, field.name);
      if (channel == kChannels.size() || !field.varies) continue;
      group.colorIds[channel] = field.id;
      group.color[channel] = typicalValue(field, value, define);
    }
    const size_t channels = indexOf(group.colorIds, "");
    group.colorIds.resize(channels >= 3 ? channels : 0);
    group.color.resize(group.colorIds.size());
    if (!group.fields.empty()) out_.groups.push_back(std::move(group));
  }

  const Syntax& syntax_;
  const Item* cursor_;
  const Context& context_;
  Inspection out_;
};

}  // namespace

std::optional<Inspection> inspect(const Syntax& syntax, size_t offset, const Context& context) {
  if (syntax.page() != PageKind::User) return std::nullopt;
  return Inspector(syntax, syntax.itemAt(offset), context).inspect();
}

}  // namespace lw::xlink::assist
