#pragma once

#include "formats/changes.h"
#include "formats/xlink/edit/draft.h"
#include "formats/xlink/edit/fields.h"
#include "formats/xlink/text/token_reader.h"

namespace lw::xlink {

// Reads values from a patch or a command line, and gives them to fields.
class FieldEditor {
 public:
  // `inPatch` lets values say what they replace, and keeps their places for later errors.
  FieldEditor(TokenReader& in, Draft& draft, bool inPatch, OnMismatch onMismatch = OnMismatch::Fail)
      : in_(in), draft_(draft), inPatch_(inPatch), onMismatch_(onMismatch) {}

  // Reads "Volume", "@Case" or "Scale:Min".
  FieldName parseName();

  // Reads "VALUE [was VALUE]". If the node lacks the field it reads nothing and gives the reason.
  std::optional<std::string> assign(Selected at, const FieldName& name);

  // Reads a value for a field that the node has, other than its body, and changes nothing.
  FieldValue read(Selected at, const FieldName& name) {
    return parseValue(at, resolve(at, name).value());
  }

  // As `assign`, for a default in ParamDefines.
  void assignDefault(ParamDefines& defines, size_t list, const FieldName& name);

  // Reads a value and says whether the field has it. Nothing if the node lacks the field.
  std::optional<bool> holds(Selected at, const FieldName& name);

  // Whether the node has the field, without the cost of saying why not.
  bool has(Selected at, const FieldName& name) { return resolve(at, name).has_value(); }

  // Reports a "was" that does not hold, and says whether to make the edit.
  bool settleConflict(Span was, const std::string& conflict);

 private:
  struct Resolved {
    NodeField field;
    std::optional<size_t> member;
  };

  std::optional<Resolved> resolve(Selected at, const FieldName& name);
  FieldValue parseValue(Selected at, const Resolved& resolved);
  Tree parseBody(Selected at);
  void assignBody(Selected at);
  bool acceptWas();
  bool settleValue(Span was, const std::string& path, const std::string& current);
  bool passesBodyCheck(Selected at, const Tree& parsed);

  TokenReader& in_;
  Draft& draft_;
  bool inPatch_;
  OnMismatch onMismatch_;
};

}  // namespace lw::xlink
