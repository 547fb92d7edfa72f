#pragma once

// All that the user, trigger or call table at the cursor has or could have.

#include "formats/xlink/assist/navigation.h"
#include "formats/xlink/assist/plots.h"
#include "formats/xlink/assist/text_changes.h"
#include "formats/xlink/assist/values.h"

namespace lw::xlink::assist {

struct Field {
  std::string id;
  std::string name;
  FieldType type = FieldType::Code;
  std::optional<std::string> value;
  std::optional<std::string> fallback;
  std::string help;
  std::optional<Span> span;
  bool varies = false;
  Options options;
  std::vector<Field> members;
  std::optional<RandomPlot> random;
  std::optional<CurvePlot> curve;

  // Where it is, or would go. If the block for it is missing too, `holder` is null.
  const Item* item = nullptr;
  const Item* holder = nullptr;
  List list = List::None;
};

struct FieldGroup {
  std::string_view title;
  std::vector<Field> fields;
  std::vector<std::string> colorIds;  // Red, Green, Blue and perhaps Alpha; or none
  std::vector<float> color;
};

struct Inspection {
  const Item* item = nullptr;
  OutlineItem outline;
  std::string help;
  std::vector<FieldGroup> groups;
  std::optional<std::string> current;
};

// The id of the weight, case or range by which a container selects the call table.
constexpr std::string_view kSelectionId = "@Case";

std::optional<Inspection> inspect(const Syntax& syntax, size_t offset, const Context& context);

struct FieldValue {
  std::string id;
  std::optional<std::string> value;  // nothing unsets it
};

// For the inspection at `offset`. Throws Error if a value will not do.
Rewrite setValues(std::string_view text, size_t offset, std::span<const FieldValue> values,
                  const Context& context);

}  // namespace lw::xlink::assist
