#pragma once

// The fields of nodes, parameters included: by name, by value and as text.

#include "formats/xlink/edit/path.h"

namespace lw::xlink {

class TokenReader;
struct FieldSpec;

// A fixed field, or else a parameter.
struct NodeField {
  const FieldSpec* spec = nullptr;
  StringId param = StringId::Empty;

  bool is(std::string_view name) const;
  bool operator==(const NodeField&) const = default;
};

constexpr std::string_view kKeyField = "@Key";
constexpr std::string_view kGuidField = "@GUID";
constexpr std::string_view kCaseField = "@Case";
constexpr std::string_view kTargetField = "Asset";
// Its value is a call table's whole body, descendants and all, and so is not a FieldValue.
constexpr std::string_view kBodyField = "Execute";

// Each field uses one member. A parameter that is unset has none.
struct FieldValue {
  uint32_t number = 0;
  Condition condition;
  std::optional<Param> param;

  bool operator==(const FieldValue&) const = default;
};

// The fixed fields that a node has where it stands.
std::vector<NodeField> fixedFieldsOf(const Tree& tree, NodeId id);

// Nothing if the node has no such field.
std::optional<NodeField> findField(const Tree& tree, NodeId id, const FieldName& name,
                                   const ParamDefines& defines, const Store& store);
std::string describeMissingField(const Tree& tree, NodeId id, const FieldName& name,
                                 const ParamDefines& defines, const Store& store);

// As a path or a patch spells it.
std::string fieldText(NodeField field, const Store& store);

FieldValue getField(const NodeContent& node, NodeField field, const Store& store);
void setField(NodeContent& node, NodeField field, const FieldValue& value,
              const ParamDefines& defines, Store& store);

// Whether it is a fixed field that can have any value, whatever else the user holds. No check and
// no index reads such a field.
bool isFreeField(NodeField field);

// Whether the field takes a name or a string, which a command line would give without its quotes.
bool takesText(const NodeContent& node, NodeField field, const ParamDefines& defines);

// Reads a value for any fixed field but Asset and Execute, or for a parameter.
FieldValue parseFieldValue(TokenReader& in, const Tree& tree, NodeId id, NodeField field,
                           const ParamDefines& defines);

// The text of a fixed field that is one number or one word.
std::optional<std::string> scalarText(NodeField field, uint32_t number, const Store& store);

// The names of the fields of a random or a curve. Empty for other values.
std::span<const std::string_view> membersOf(const FieldValue& value);

// The property that a node's @Case tests.
Property testedBy(const Tree& tree, NodeId id);

}  // namespace lw::xlink
