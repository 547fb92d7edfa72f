#pragma once

#include "formats/xlink/assist/syntax.h"

namespace lw::xlink::assist {

enum class OutlineKind : uint8_t {
  User,
  Section,
  Slot,
  Action,
  Property,
  Trigger,
  Asset,
  Container,
  Parameter
};

struct OutlineItem {
  OutlineKind kind = OutlineKind::User;
  std::string title;
  std::string detail;
  Span span;
  Span heading;
  size_t depth = 0;
};

// Nothing for an item that an outline does not show.
std::optional<OutlineItem> describeItem(const Syntax& syntax, const Item& item);

std::vector<OutlineItem> outline(const Syntax& syntax);
std::vector<OutlineItem> breadcrumbs(const Syntax& syntax, size_t offset);

struct Definition {
  PageKind page = PageKind::User;
  Span span;
};

// `defines` is the page of ParamDefines.
std::optional<Definition> findDefinition(const Syntax& syntax, size_t offset,
                                         const Syntax& defines);

// In the order of the text, with the definition.
std::vector<Span> findReferences(const Syntax& syntax, size_t offset);

}  // namespace lw::xlink::assist
