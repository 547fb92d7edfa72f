#include "formats/xlink/edit/field_editor.h"

#include "base/format.h"
#include "base/index_of.h"
#include "formats/xlink/edit/digest.h"
#include "formats/xlink/edit/guid_supply.h"
#include "formats/xlink/edit/node_printer.h"
#include "formats/xlink/edit/query.h"
#include "formats/xlink/limits.h"
#include "formats/xlink/words.h"

namespace lw::xlink {

FieldName FieldEditor::parseName() {
  const Store& store = draft_.store();
  FieldName name = {.offset = in_.token().span.offset};
  if (in_.accept(TokenKind::At)) name.name = "@";
  name.quoted = in_.at(TokenKind::String);
  name.name += store[in_.name("the name of a field or a parameter")];
  if (in_.accept(TokenKind::Colon)) name.member = store[in_.name("a field of a RANDOM or a CURVE")];
  return name;
}

std::optional<FieldEditor::Resolved> FieldEditor::resolve(Selected at, const FieldName& name) {
  const Tree& tree = draft_.tree(at.user);
  const std::optional<NodeField> field =
      findField(tree, at.node, name, draft_.defines(), draft_.store());
  if (!field) return std::nullopt;
  if (name.member.empty()) return Resolved{*field};
  if (field->spec != nullptr) return std::nullopt;
  const auto members = membersOf(getField(tree[at.node], *field, draft_.store()));
  const size_t member = indexOf(members, name.member);
  return member < members.size() ? std::optional(Resolved{*field, member}) : std::nullopt;
}

FieldValue FieldEditor::parseValue(Selected at, const Resolved& resolved) {
  const Tree& tree = draft_.tree(at.user);
  if (resolved.member) {
    const Param whole = *getField(tree[at.node], resolved.field, draft_.store()).param;
    return {.param = parseMember(in_, whole, *resolved.member)};
  }
  if (!resolved.field.is(kTargetField)) {
    return parseFieldValue(in_, tree, at.node, resolved.field, draft_.defines());
  }
  GuidSupply supply(in_, draft_, tree, at.node);
  return {supply.read([&] {
    User unused;
    Places places;
    return UserParser(in_, draft_.defines(), unused, places, &supply).parseTarget();
  })};
}

// The result has one top-level call table, which has the body.
Tree FieldEditor::parseBody(Selected at) {
  GuidSupply supply(in_, draft_, draft_.tree(at.user), draft_.tree(at.user)[at.node].parent);
  return supply.read([&] {
    const CallTable& table = draft_.tree(at.user)[at.node].table;
    User user;
    Places places;
    user.tables.push_back({.key = table.key, .guid = supply.tableGuid(table.key, table.guid, 0)});
    places[PartKind::Table].push_back(in_.token().span.offset);
    UserParser(in_, draft_.defines(), user, places, &supply).parseBody(0);
    user.tables.front().descendants = static_cast<uint32_t>(user.tables.size() - 1);
    if (hasSubject(user.tables.front().body)) user.tables.front().unknown = table.unknown;
    return Tree(user, &places);
  });
}

bool FieldEditor::acceptWas() {
  return inPatch_ && in_.atWord("was") && !in_.followedBy(TokenKind::Assign) &&
         in_.acceptWord("was");
}

bool FieldEditor::settleConflict(Span was, const std::string& conflict) {
  const bool keeps = onMismatch_ == OnMismatch::KeepFile;
  if (onMismatch_ == OnMismatch::Fail) {
    in_.error(was, "conflict: " + conflict);
  } else {
    in_.warn(was, format("{}; the edit is {}", conflict, keeps ? "left out" : "made all the same"));
  }
  return !keeps;
}

bool FieldEditor::settleValue(Span was, const std::string& path, const std::string& current) {
  return settleConflict(in_.since(was),
                        format("{} is now {}, which is neither this nor the new value",
                               printable(path), printable(current)));
}

// Reads the "was" of a body, if it has one, and says whether to replace the body.
bool FieldEditor::passesBodyCheck(Selected at, const Tree& parsed) {
  if (!acceptWas()) return true;
  const Span was = in_.token().span;
  const auto expected = static_cast<Body>(in_.choice(words::kBodies, "a kind of call table"));
  std::optional<uint32_t> digest;
  if (!in_.token().startsLine && in_.literal().kind == LiteralKind::Hex)
    digest = in_.integer<uint32_t>("a checksum");

  Tree both;
  const NodeId old = both.graft(draft_.tree(at.user), at.node, kUserNode);
  const Body had = both[old].table.body;
  if (had == expected && (!digest || digest == digestOfBody(both, old, draft_.store())))
    return true;
  const NodeId wanted = both.add(draft_.tree(at.user)[at.node], kUserNode);
  both.replaceBody(wanted, parsed, kFirstItemNode);
  return sameSubtree(both, old, both, wanted) ||
         settleValue(
             was, draft_.pathOf(at) + ":Execute",
             format("{}{}", had == expected ? "another " : "", words::of(words::kBodies, had)));
}

void FieldEditor::assignBody(Selected at) {
  const Span start = in_.token().span;
  const Tree parsed = parseBody(at);
  Tree& tree = draft_.edit(at.user, start.offset);
  if (tree.depthOf(at.node) + parsed.heightOf(kFirstItemNode) - 1 > kMaxNesting) {
    in_.fail(start, format("call tables would be nested more than {} deep", kMaxNesting));
  }
  if (!passesBodyCheck(at, parsed)) return;
  tree.replaceBody(at.node, parsed, kFirstItemNode);
  tree[at.node].place = start.offset;
  tree.declareProperties(at.node, draft_.store());
}

std::optional<std::string> FieldEditor::assign(Selected at, const FieldName& name) {
  Store& store = draft_.store();
  const std::optional<Resolved> resolved = resolve(at, name);
  if (!resolved) {
    const Tree& tree = draft_.tree(at.user);
    const std::string what =
        findField(tree, at.node, name, draft_.defines(), store)
            ? format("no RANDOM or CURVE with a {} in {}", quoted(name.member), quoted(name.name))
            : describeMissingField(tree, at.node, name, draft_.defines(), store);
    return format("{} has {}", quoted(draft_.pathOf(at)), what);
  }
  const NodeField field = resolved->field;
  const Span start = in_.token().span;
  if (field.is(kBodyField)) {
    assignBody(at);
    return std::nullopt;
  }

  const FieldValue current = getField(draft_.tree(at.user)[at.node], field, store);
  const FieldValue value = parseValue(at, *resolved);
  if (acceptWas()) {
    const Span was = in_.token().span;
    if (parseValue(at, *resolved) != current && value != current) {
      NodePrinter printer(store, true);
      printer.findKeysIn({&draft_.tree(at.user)});
      if (!settleValue(was, draft_.pathOf(at) + ":" + fieldText(field, store),
                       printer.field(draft_.tree(at.user), at.node, field))) {
        return std::nullopt;
      }
    }
  }
  Tree& tree = draft_.edit(at.user, start.offset);
  if (field.is("PreviousAction") && tree[at.node].trigger.type != TriggerType::Previous &&
      value.number != 0) {
    in_.fail(start, "PreviousAction needs 'Type = Previous' first");
  }
  if (field.is(kGuidField) && tree[at.node].kind == NodeKind::Table) {
    tree.changeGuid(current.number, value.number, store);
  } else {
    setField(tree[at.node], field, value, draft_.defines(), store);
    tree.relabel(at.node);
  }
  tree[at.node].place = start.offset;
  if (at.node == kUserNode) draft_.markCountAssigned(at.user);
  if (value.param && value.param->kind == ValueKind::Curve) tree.declareProperties(at.node, store);
  return std::nullopt;
}

void FieldEditor::assignDefault(ParamDefines& defines, size_t list, const FieldName& name) {
  Param& define = defines.group(list)[findDefinition(defines, list, name, draft_.store())];
  const auto parseDefault = [&] {
    const Span start = in_.token().span;
    Param value = xlink::parseValue(in_, define);
    if (value.kind == ValueKind::Bits) value.kind = ValueKind::Int;
    if (value.kind > ValueKind::String) in_.fail(start, "a default must be a single value");
    return value;
  };
  const Param value = parseDefault();
  if (acceptWas()) {
    const Span was = in_.token().span;
    if (parseDefault() != define && value != define &&
        !settleValue(was, "the default of " + name.name,
                     NodePrinter(draft_.store(), true).defaultOf(define))) {
      return;
    }
  }
  define = value;
}

std::optional<bool> FieldEditor::holds(Selected at, const FieldName& name) {
  const std::optional<Resolved> resolved = resolve(at, name);
  if (!resolved) return std::nullopt;
  const Node& node = draft_.tree(at.user)[at.node];
  if (resolved->field.is(kBodyField)) {
    return node.table.body == static_cast<Body>(in_.choice(words::kBodies, "a kind of call table"));
  }
  // Most users lack a given key, and that must not be an error.
  if (resolved->field.is(kTargetField) && !in_.followedBy(TokenKind::OpenBracket)) {
    const StringId key = in_.name("a key");
    const Tree& tree = draft_.tree(at.user);
    return contains(tree.findAll(Lookup::TableGuid, node.trigger.target), key,
                    [&](NodeId id) { return tree[id].name(); });
  }
  return parseValue(at, *resolved) == getField(node, resolved->field, draft_.store());
}

}  // namespace lw::xlink
