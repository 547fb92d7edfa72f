#include "formats/xlink/edit/path.h"

#include <algorithm>

#include "base/error.h"
#include "base/format.h"
#include "formats/xlink/text/characters.h"
#include "formats/xlink/text/lexer.h"
#include "formats/xlink/text/literals.h"
#include "formats/xlink/words.h"

namespace lw::xlink {
namespace {

class PathParser {
 public:
  PathParser(std::string_view text, PathEnd end, uint32_t offset)
      : text_(text), spacesInNames_(end == PathEnd::AtEndOfText), offset_(offset) {}

  Path parse() {
    Path path;
    do {
      path.steps.push_back(parseStep());
    } while (take("/"));
    if (take(":")) path.field = parseField();
    const bool ended =
        at_ == text_.size() ||
        (!spacesInNames_ && (classOf(text_[at_]) != CharClass::Delimiter ||
                             std::string_view("{}#=").find(text_[at_]) != std::string_view::npos));
    if (!ended) {
      fail(format("{} cannot stand here in a path; put quotes around a name that holds it",
                  quoted(text_.substr(at_, 1))));
    }
    path.length = at_;
    return path;
  }

 private:
  uint32_t here() const { return offset_ + static_cast<uint32_t>(at_); }
  [[noreturn]] void fail(const std::string& message) const { throw Error(here(), message); }

  bool take(std::string_view start) {
    const bool found = text_.substr(at_).starts_with(start);
    if (found) at_ += start.size();
    return found;
  }

  bool isNameByte(char c) const {
    return c != '/' && c != '*' && (classOf(c) == CharClass::Word || (spacesInNames_ && c == ' '));
  }

  std::optional<Pattern> parsePattern() {
    const size_t start = at_;
    Pattern pattern;
    while (at_ < text_.size()) {
      if (take("*")) {
        pattern.pieces.emplace_back();
      } else if (text_[at_] == '"') {
        const Lexer string(text_.substr(at_));
        if (string.token().kind != TokenKind::String) fail("this name has no closing quote");
        pattern.pieces.back() += unescape(string.text().substr(1, string.text().size() - 2));
        pattern.quoted = true;
        at_ += string.text().size();
      } else if (isNameByte(text_[at_])) {
        pattern.pieces.back() += text_[at_++];
      } else {
        break;
      }
    }
    return at_ > start ? std::optional(std::move(pattern)) : std::nullopt;
  }

  Guid parseGuid() {
    const size_t end = text_.find(']', at_);
    const Literal guid = classify(text_.substr(at_, end - at_));
    if (end == std::string_view::npos || !guid.isInteger() || guid.integer < 0 ||
        guid.integer > int64_t{kNone}) {
      fail("expected a GUID such as [0x0123abcd]; put quotes around a name that holds '['");
    }
    at_ = end + 1;
    return static_cast<Guid>(guid.integer);
  }

  PathStep parseStep() {
    PathStep step = {.offset = here()};
    if (take("@")) step.kind = PathStep::Kind::Section;
    if (take("Local::")) step.scope = Scope::Local;
    if (!step.scope && take("Global::")) step.scope = Scope::Global;
    const size_t start = at_;
    step.name = parsePattern();
    if (step.kind == PathStep::Kind::Name && text_.substr(start, at_ - start) == "**") {
      step.kind = PathStep::Kind::AnyDepth;
    } else if (step.kind == PathStep::Kind::Name && take("[")) {
      step.guid = parseGuid();
    }
    if (!step.name && !step.guid)
      fail("expected a name in this path; an empty name is written \"\"");
    return step;
  }

  Pattern parsePlainName() {
    const std::optional<Pattern> name = parsePattern();
    if (!name || name->isWild()) fail("expected the name of a field or a parameter, without *");
    return *name;
  }

  FieldName parseField() {
    FieldName field = {.offset = here()};
    if (take("@")) field.name = "@";
    const Pattern name = parsePlainName();
    field.name += name.pieces.front();
    field.quoted = name.quoted;
    if (take(":")) field.member = parsePlainName().pieces.front();
    return field;
  }

  std::string_view text_;
  bool spacesInNames_;
  uint32_t offset_;
  size_t at_ = 0;
};

}  // namespace

bool Pattern::matches(std::string_view name) const {
  if (!isWild()) return name == pieces.front();
  if (!name.starts_with(pieces.front())) return false;
  name.remove_prefix(pieces.front().size());
  for (size_t i = 1; i + 1 < pieces.size(); ++i) {
    const size_t found = name.find(pieces[i]);
    if (found == std::string_view::npos) return false;
    name.remove_prefix(found + pieces[i].size());
  }
  return name.ends_with(pieces.back());
}

bool Path::isWild() const {
  return std::ranges::any_of(steps,
                             [](const PathStep& step) { return step.name && step.name->isWild(); });
}

bool Path::startsWithSection(std::string_view name) const {
  return steps.front().kind == PathStep::Kind::Section &&
         steps.front().name->pieces.front() == name;
}

Path parsePath(std::string_view text, PathEnd end, uint32_t offset) {
  return PathParser(text, end, offset).parse();
}

std::string pathName(std::string_view name) {
  const bool special =
      name.find_first_of("/*") != std::string_view::npos || wideSpaceLength(name) > 0;
  return special ? stringText(name) : nameText(name);
}

std::string userStep(const User& user, const Store& store) {
  if (!user.name) return hashText(user.hash);
  const std::string_view name = store[*user.name];
  return classify(name).kind == LiteralKind::Hex ? stringText(name) : pathName(name);
}

std::string stepTo(const Tree& tree, NodeId id, const Store& store) {
  const Node& node = tree[id];
  if (id < kFirstItemNode) return format("@{}", kSectionNames[id - 1]);
  if (isTrigger(node.kind)) return format("[{}]", hashText(node.guid()));
  std::string step = pathName(store[node.name()]);
  if (node.kind == NodeKind::Watch) {
    return format("{}::{}", words::of(words::kScopes, node.plain.scope), step);
  }
  if (node.kind == NodeKind::Table && tree.isShared(node.parent, Label::ofName(node.name()))) {
    step += format("[{}]", hashText(node.guid()));
  }
  return step;
}

std::string pathWithin(const Tree& tree, NodeId id, const Store& store) {
  if (id == kUserNode) return "";
  return pathWithin(tree, tree[id].parent, store) + "/" + stepTo(tree, id, store);
}

}  // namespace lw::xlink
